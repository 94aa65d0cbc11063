import { equals } from "ramda";
import type { Timer } from "../../base/clock";
import { errorText } from "../../base/text";
import type { Cluster } from "../../kube/cluster";
import { hasCode } from "../../kube/errors";
import type { Update } from "../../kube/informer/view";
import type { KubeObject } from "../../kube/objects";
import { blockingPod, rootCauses } from "../../readiness/causes/root-cause";
import { causeLookups, type Lookup } from "./lookups";
import { RelatedObjects } from "./related-objects";
import { timeSliceOf } from "./time-slice";

/** A big rollout changes many pods a second, and each update goes over all of them. */
const DEBOUNCE = 200;

const NO_CAUSES: readonly string[] = [];

export interface CauseListener {
  /** The request's. */
  readonly namespace: string;
  onCause(): void;
}

/** Follows the root cause behind one blocking object, in the background. No result rests on it. */
export class RootCauseWatcher {
  /** Of the member that it explains. */
  readonly key: string;
  readonly #cluster: Cluster;
  readonly #related: RelatedObjects;
  readonly #listener: CauseListener;
  #object?: KubeObject;
  #causes = NO_CAUSES;
  #weight?: number;
  #timer?: Timer;
  /** Set while it awaits its tenant's turn. `report`: the listener hears even if nothing changes. */
  #due?: "report" | "compare";

  constructor(key: string, cluster: Cluster, listener: CauseListener) {
    this.key = key;
    this.#cluster = cluster;
    this.#listener = listener;
    this.#related = new RelatedObjects(cluster.informers, this.#onUpdate.bind(this));
  }

  get causes(): readonly string[] {
    return this.#causes;
  }

  /** How bad the trouble of its worst pod is. */
  get weight(): number | undefined {
    return this.#weight;
  }

  get loading(): boolean {
    const unread = this.#related.subscriptions.some(({ hasRead, error }) => !hasRead && !error);
    return unread || this.#due === "report";
  }

  follow(object: KubeObject): void {
    if (object === this.#object) return;
    this.#object = object;
    this.#explain(object);
  }

  close(): void {
    this.#cluster.clock.cancel(this.#timer);
    this.#due = undefined;
    this.#related.close();
  }

  #onUpdate({ source }: Update): void {
    if (source === "live") return this.#schedule("report");
    this.#timer ??= this.#cluster.clock.after(DEBOUNCE, () => {
      this.#timer = undefined;
      this.#schedule("compare");
    });
  }

  #schedule(due: "report" | "compare"): void {
    const waiting = this.#due !== undefined;
    if (this.#due !== "report") this.#due = due;
    if (!waiting) timeSliceOf(this.#cluster).run(() => this.#refresh());
  }

  #refresh(): void {
    const [before, due] = [this.#causes, this.#due];
    if (!due) return;
    this.#due = undefined;
    this.#explain(this.#object!);
    if (due === "report" || !equals(this.#causes, before)) this.#listener.onCause();
  }

  /** Another namespace's request quotes values that were read with its own author's rights. */
  #mayQuote({ role, source }: Lookup): boolean {
    return role !== "requests" || source.namespace === this.#listener.namespace;
  }

  #explain(object: KubeObject): void {
    const related = this.#related;
    const lookups = causeLookups(object, related.objects).filter(each => this.#mayQuote(each));
    for (const added of related.hold(lookups)) added.keepSynced();
    const refusal = related.subscriptions.find(({ error }) => hasCode(error, 403))?.error;
    const causes = rootCauses(object, related.objects);
    if (refusal) causes.push(`cannot look for the cause: ${errorText(refusal)}`);
    this.#causes = causes.length > 0 ? causes : NO_CAUSES;
    this.#weight = blockingPod(object, related.objects)?.weight;
  }
}
