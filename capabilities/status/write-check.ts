import { PEPR_NAMESPACE } from "../api/pepr-store";
import { WAIT_REQUESTS } from "../api/wait-request";
import { sleep } from "../base/clock";
import { hasCode } from "../kube/errors";
import { pathOf } from "../kube/objects";
import type { WriterContext } from "./known-requests";
import { dryRunOf } from "./patch";

const EVERY = 2_000;
const NOWHERE = pathOf({ resource: WAIT_REQUESTS, namespace: PEPR_NAMESPACE }, "write-check");

export interface Failing {
  since: number;
  error?: unknown;
}

/**
 * Tells a tenant's trouble from the operator's. A tenant's webhook or quota can refuse or hang its
 * own writes in any way. A write to a request that does not exist meets neither, and gets a 404
 * only if the API server is up and the operator has the right.
 */
export class WriteCheck {
  #failing?: Failing;
  #passed = false;

  constructor(private readonly context: WriterContext) {}

  get failing(): Failing | undefined {
    return this.#passed ? undefined : this.#failing;
  }

  /** To be called when a status write fails. It checks until `reset`. */
  suspect(error: unknown): void {
    if (this.#failing) this.#failing.error = error;
    else void this.#check((this.#failing = { since: this.context.clock.now(), error }));
  }

  /** To be called when a status write succeeds, or none is left. */
  reset(): void {
    this.#failing = undefined;
  }

  async #check(failing: Failing): Promise<void> {
    const { client, clock } = this.context;
    await sleep(clock, EVERY);
    while (this.#failing === failing) {
      this.#passed = await client.call(dryRunOf(NOWHERE)).then(
        () => true,
        (error: unknown) => hasCode(error, 404),
      );
      await sleep(clock, EVERY);
    }
  }
}
