import { numberAt, textAt } from "../../base/json";
import { isTrue } from "../../expr/conditions";
import { endingOf, lastEnding } from "../../readiness/ended-jobs";
import { failed, type Result } from "../../readiness/result";
import { jobHasFailed } from "../../readiness/runs";
import type { JobMemory } from "./memory";

/** Well within the hour for which a cluster keeps Events by default. */
const EVENTS_LAST = 45 * 60_000;

export const DELETED = failed("Deleted", "it was deleted before it was seen to end");
const STOPPED = failed(
  "Removed",
  "cannot tell whether it passed: its pod was stopped, and it is gone. Change spec.runId to run it again",
);

/**
 * Whether a Job that is being deleted had ended by itself. A Job controller that lags also completes
 * such a Job, if its pod exits with 0 on SIGTERM.
 */
export function endedBeforeDeletion(job: unknown): boolean {
  if (!isTrue(job, "Complete")) return jobHasFailed(job);
  const lead =
    Date.parse(textAt(job, "metadata", "deletionTimestamp") ?? "") -
    Date.parse(textAt(job, "status", "completionTime") ?? "");
  // Both are dated to the second. Only a TTL of 0 explains a deletion within the same one.
  return lead > 0 || (lead === 0 && numberAt(job, "spec", "ttlSecondsAfterFinished") === 0);
}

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
  const result = ending ? endingOf(ending) : undefined;
  if (result?.state === "Met" && events.some(event => stopsPodOf(job, event))) return STOPPED;
  if (result) return result;
  if (uid || own.length > 0) return DELETED;
  if (unseenFor < EVENTS_LAST) return undefined;
  return failed(
    "Removed",
    "cannot tell whether it ran while no operator was there. Change spec.runId to run it again",
  );
}

/** No Event records a deletion, but the kubelet's shows its SIGTERM. Sidecars get one at every end. */
function stopsPodOf(job: string, event: unknown): boolean {
  const about = (field: string): string => textAt(event, "involvedObject", field) ?? "";
  return (
    about("name").startsWith(`${job}-`) &&
    about("fieldPath").startsWith("spec.containers") &&
    /^Stopping container/.test(textAt(event, "message") ?? "")
  );
}
