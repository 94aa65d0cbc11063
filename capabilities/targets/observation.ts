import type { KubeObject } from "../kube/objects";

/** The reason of a look that failed because the target is now about something else. No count outlasts it. */
export const CLUSTER_CHANGED = "ClusterChanged";

/**
 * What was seen of a target, stamped with what the rule of evidence needs:
 *
 * 1. Evidence about a moment was asked for at or after that moment.
 * 2. A gap breaks a streak. A streak completes only once the watch has caught up with the read
 *    that confirms it.
 * 3. What was not seen did not succeed.
 */
export interface Observation<Seen> {
  value: Seen;
  /** `live`: the answer to a look. `watch`: a change that arrived unasked. */
  source: "live" | "watch";
  /**
   * The value was true at some time after this, on the monotonic clock. A shared reply keeps the
   * time of its own call. A watch that is not synced gives -Infinity.
   */
  askedAt: number;
  /** History before this was lost: a relist, a restart, an inferred deletion. */
  gap: boolean;
  /**
   * The value may never have held as a whole, or only in passing. If it is Met, it counts once a
   * look that is asked for this many milliseconds from now agrees.
   */
  settle?: number;
  /** The Continuous requests whose success it reports. That is hearsay until they have looked too. */
  gates?: KubeObject[];
}
