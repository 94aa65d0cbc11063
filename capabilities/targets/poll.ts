import { LookError } from "../kube/errors";
import { withTimeout } from "../kube/timeout";
import type { Result } from "../readiness/result";
import type { Observation } from "./observation";
import { ReferenceCache, type SecretCheck } from "./shared/references";
import { LOOK_LIMIT, type Look, type Observer, type PolledType, type Scope } from "./target";

/** `enqueue` has the run work out its status again. */
type PollScope = Scope & { enqueue?(): void };

/** Observes a target that has to be asked each time. */
export class Poller<Spec, Seen> implements Observer<Seen> {
  readonly hasSynced = false;
  readonly #type: PolledType<Spec, Seen>;
  readonly #spec: Spec;
  readonly #scope: PollScope;
  readonly #references: ReferenceCache;
  queued?: string;
  busy?: Result;

  constructor(type: PolledType<Spec, Seen>, spec: Spec, scope: PollScope, check?: SecretCheck) {
    this.#type = type;
    this.#spec = spec;
    this.#scope = scope;
    this.#references = new ReferenceCache(scope.cluster.informers, scope.namespace, check);
  }

  look(look: Look): Promise<Observation<Seen>> {
    const ask = (): Promise<Observation<Seen>> => this.#ask(look);
    this.queued = undefined;
    const { limiter } = this.#type;
    return (
      limiter?.run(this.#scope.namespace, look.signal, ask, why => (this.queued = why)) ?? ask()
    );
  }

  close(): void {
    this.#references.close();
  }

  async #ask(look: Look): Promise<Observation<Seen>> {
    const { namespace, cluster, allowLoopback } = this.#scope;
    const { clock } = cluster;
    const began = clock.now();
    const shared: number[] = [];
    let queuedWithin: string | undefined;
    const observe = (signal: AbortSignal): Promise<Seen> =>
      this.#type.observe(this.#spec, {
        ...look,
        ...{ namespace, cluster, allowLoopback, clock, signal },
        references: { read: (kind, name) => this.#references.read(kind, name, signal) },
        onSharedReply: askedAt => shared.push(askedAt),
        onBusy: doing => {
          this.busy = doing;
          this.#scope.enqueue?.();
        },
        onQueued: why => (this.queued = queuedWithin = why),
      });
    const value = await withTimeout(observe, this.#type.limit ?? LOOK_LIMIT, {
      ...look,
      clock,
    }).catch((error: unknown) => {
      if (!queuedWithin || !(error instanceof LookError) || error.reason !== "LookTimedOut")
        throw error;
      throw new LookError(error.reason, `${error.message}; it was ${queuedWithin}`);
    });
    const askedAt = shared.length > 0 ? Math.min(...shared) : began;
    return { value, source: "live", askedAt, gap: false };
  }
}
