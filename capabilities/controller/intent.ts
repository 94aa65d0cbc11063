import { OVERRIDDEN } from "../api/override";
import type { Spec } from "../api/spec";
import { ownStatus, type WaitRequest } from "../api/wait-request";
import { toDesired, type DesiredStatus } from "../status/desired-status";

export type Intent =
  /** Start a new run. */
  | { action: "begin"; stored?: undefined }
  /** Go on with the stored run, to the same deadline. */
  | { action: "resume"; stored: DesiredStatus }
  /** The stored verdict is final. */
  | { action: "stand"; stored: DesiredStatus }
  | { action: "cancel"; stored?: DesiredStatus };

/** What a request asks for, given the stored status if that is about the same run. Pure. */
export function intentOf(request: WaitRequest, shown: DesiredStatus | undefined): Intent {
  // The run beneath an override has no verdict.
  const stored: typeof shown =
    shown?.reason === OVERRIDDEN
      ? { ...shown, phase: "Waiting", completionTime: undefined, validUntil: undefined }
      : shown;
  const cancelled = request.spec.cancel === true || Boolean(request.metadata.deletionTimestamp);
  if (!stored) return { action: cancelled ? "cancel" : "begin" };
  if (stored.phase === "Cancelled")
    return cancelled ? { action: "stand", stored } : { action: "begin" };
  // A refusal has no targets to follow.
  const follows = keepsFollowing(request.spec) && stored.reason === stored.phase;
  if (stored.phase !== "Waiting" && !follows) return { action: "stand", stored };
  return { action: cancelled ? "cancel" : "resume", stored };
}

/** Whether a verdict can give way to another while the spec stays the same. */
export function keepsFollowing({ mode, release }: Spec): boolean {
  return mode === "Continuous" || release?.from !== undefined;
}

/** Whether its stored verdict is final, and needs no further write. */
export function hasEnded(request: WaitRequest, hash: string): boolean {
  const { metadata, spec } = request;
  const stored = toDesired(ownStatus(request));
  if (stored?.specHash !== hash) return false;
  // Argo CD deletes a hook through a finalizer, which must not give the run a second verdict.
  // Deletion raises the generation, so no reader takes the first for the next release's.
  if (metadata.deletionTimestamp && spec.mode !== "Continuous" && keepsFollowing(spec))
    return stored.phase !== "Waiting";
  const current = stored.observedGeneration === metadata.generation;
  return current && intentOf(request, stored).action === "stand";
}
