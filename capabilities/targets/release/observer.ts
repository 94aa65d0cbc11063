import { equals } from "ramda";
import { parseJsonPath, type JsonPath } from "../../expr/jsonpath/parse";
import { hasCode } from "../../kube/errors";
import type { Subscription } from "../../kube/informer/subscription";
import type { Update } from "../../kube/informer/view";
import { nearestKind, qualifiedName } from "../../kube/kinds";
import { isTooLarge } from "../../kube/tenant";
import { withTimeout } from "../../kube/timeout";
import type { Observation } from "../observation";
import { judgeResource } from "../resource/judge";
import { LOOK_LIMIT, type Look, type Observer, type ObserverScope } from "../target";
import { readRelease, type Reading } from "./reading";
import { NO_SECRET, type SourceSpec } from "./schema";

/** Follows the object that names the release. An observation says only how recent `reading` is. */
export class SourceObserver implements Observer<void> {
  /** Undefined until a look has been answered. */
  reading?: Reading;
  /** Goes up with each change of release, so that A, B, A between two steps is not missed. */
  changes = 0;
  readonly #path?: JsonPath;
  #release?: string;
  #subscription?: Subscription;
  /** Set while the kind is not served. Discovery is polled only for those who listen. */
  #stopListening?: () => void;
  #askedAt = -Infinity;

  constructor(
    private readonly spec: SourceSpec,
    private readonly scope: ObserverScope<void>,
    /** The one that followed the source over an earlier connection to its cluster. */
    before?: SourceObserver,
  ) {
    if (before) [this.changes, this.#release] = [before.changes, before.#release];
    this.#path = spec.path === undefined ? undefined : parseJsonPath(spec.path);
  }

  get hasSynced(): boolean {
    return this.#subscription?.hasSynced ?? false;
  }

  async look({ signal }: Look): Promise<Observation<void>> {
    const { clock } = this.scope.cluster;
    const askedAt = clock.now();
    await withTimeout(signal => this.#read(signal), LOOK_LIMIT, { clock, signal });
    this.#askedAt = askedAt;
    return { value: undefined, source: "live", askedAt, gap: false };
  }

  close(): void {
    this.#subscription?.close();
    this.#stopListening?.();
    this.#subscription = this.#stopListening = undefined;
  }

  async #read(signal: AbortSignal, fresh = false): Promise<void> {
    if (!this.#subscription) await this.#subscribe(signal, fresh);
    try {
      await this.#subscription?.read(signal);
    } catch (error) {
      // On a list, 404 means that the kind is not served there.
      if (hasCode(error, 404) || isTooLarge(error)) this.close();
      if (!hasCode(error, 404) || fresh) throw error;
      return this.#read(signal, true);
    }
    signal.throwIfAborted();
    if (this.#subscription) this.#take();
  }

  async #subscribe(signal: AbortSignal, fresh: boolean): Promise<void> {
    const { spec, scope } = this;
    const { discovery, informers } = scope.cluster;
    const { candidates, catalog } = await discovery.resolve(spec, { fresh, signal });
    signal.throwIfAborted();
    const [resource, another] = candidates;
    if (!resource || another) {
      this.#stopListening ??= discovery.onChange(() => scope.unsynced());
      const { message } = judgeResource(spec, {
        candidates: candidates.map(qualifiedName),
        unavailable: catalog.unavailable,
        nearMiss: nearestKind(catalog, spec),
      });
      this.reading = { type: "unknown", why: message };
    } else if (qualifiedName(resource) === "secrets") {
      this.reading = { type: "none", why: `it ${NO_SECRET}` };
    } else {
      this.close();
      const namespace = resource.namespaced ? (spec.namespace ?? scope.namespace) : undefined;
      const source = { resource, namespace, watchable: resource.watchable };
      this.#subscription = informers.subscribeByName(source, spec.name, it => this.#onUpdate(it));
    }
  }

  #onUpdate({ changes, gap }: Update): void {
    const differs = this.#take();
    if (changes.length === 0 && !gap && !this.hasSynced) return this.scope.unsynced();
    if (changes.length > 0 && !gap && !differs) return;
    const askedAt = this.hasSynced ? this.#askedAt : -Infinity;
    this.scope.observed({ value: undefined, source: "watch", askedAt, gap });
  }

  /** Returns whether the reading has changed. */
  #take(): boolean {
    const next = readRelease(this.#subscription!.objects.get(this.spec.name), this.#path);
    if (equals(next, this.reading)) return false;
    this.reading = next;
    if (next.type === "unknown") return true;
    const release = next.type === "known" ? next.release : undefined;
    if (release !== this.#release) this.changes++;
    this.#release = release;
    return true;
  }
}
