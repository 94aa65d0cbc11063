import { textAt } from "../../base/json";
import { endingOf, lastEnding } from "../../readiness/ended-jobs";
import { failed, type Result } from "../../readiness/result";
import type { JobMemory } from "./memory";

/** Well within the hour for which a cluster keeps Events by default. */
const EVENTS_LAST = 45 * 60_000;

export const DELETED = failed("Deleted", "it was deleted before it was seen to end");

/**
 * The result for a Job that is not there, or undefined if it was never made. `unseenFor` is how long
 * it could have come and gone with nobody looking. Pure.
 */
export function resultOfRemoved(
  { job, uid }: JobMemory,
  events: unknown[],
  unseenFor: number,
): Result | undefined {
  const own = events.filter(event => !uid || textAt(event, "involvedObject", "uid") === uid);
  const ending = lastEnding(job, own);
  if (ending) return endingOf(ending);
  if (uid || own.length > 0) return DELETED;
  if (unseenFor < EVENTS_LAST) return undefined;
  return failed(
    "Removed",
    "cannot tell whether it ran while no operator was there. Change spec.runId to run it again",
  );
}
