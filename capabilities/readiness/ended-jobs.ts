// What the cluster still shows of a Job that ended before the wait: its Events, or its pods.
import { numberAt, textAt } from "../base/json";
import { clip } from "../base/text";
import { isTrue } from "../expr/conditions";
import type { LabelSelector } from "../expr/selector";
import { controllerOf, jobOf, isTerminating, nameOf, podHasEnded, uidOf } from "./identity";
import type { Tests } from "./object";
import type { Related } from "./related";
import { hookEvents, isDeletedOnFailure } from "./release";
import { failed, met, withNote, type Result } from "./result";

const COMPLETED = "Completed";
/** The reasons of the Event that the Job controller records as a Job ends. */
const ENDINGS = [
  ...[COMPLETED, "BackoffLimitExceeded", "DeadlineExceeded"],
  ...["PodFailurePolicy", "FailedIndexes", "MaxFailedIndexesExceeded"],
];
/** A Job that was cleaned up longer before the wait than this is taken for an earlier release's. */
const RECENT = 10 * 60_000;
/** Events are dated to the second, and by another clock. */
const SKEW = 5_000;
const JOB_LABEL = /^(batch\.kubernetes\.io\/)?(job-name|controller-uid)$/;

export interface AbsentJob {
  /** Its apiVersion, kind, namespace and name. */
  job: unknown;
  /** Set if it was seen earlier in this wait. */
  uid?: string;
  /** The result without its Events. */
  result: Result;
  wall: number;
}

const timeOf = (event: unknown): string => textAt(event, "lastTimestamp") ?? "";
const subjectOf = (event: unknown): string | undefined => textAt(event, "involvedObject", "uid");

/** An Event does not say which spec its Job had, so it mostly only adds to the message. */
export function byEvents({ job, uid, result, wall }: AbsentJob, tests: Tests): Result {
  const event = lastEnding(nameOf(job), tests.related?.events ?? []);
  if (!event || (uid && uid !== subjectOf(event))) return result;
  const how = asksHowItEnded(tests) && cleanUpOf(job, event, tests, wall);
  if (!how) return withNote(result, endingOf(event, "a Job of this name").message);
  return endingOf(event, "the Job", how);
}

/** What the Event of its end says of a Job that has been removed. */
export function endingOf(event: unknown, subject = "it", when = ""): Result {
  const reason = textAt(event, "reason")!;
  const how = reason === COMPLETED ? "completed" : "failed";
  const why = reason === COMPLETED ? "" : `: ${reason}: ${clip(textAt(event, "message") ?? "")}`;
  const message = `${subject} ${how} at ${timeOf(event)}, and was removed${when}${why}`;
  return reason === COMPLETED ? met("CleanedUp", message) : failed(reason, message);
}

/** The end of the last Job of that name. An Event's own name ends in its time, in nanoseconds. */
export function lastEnding(name: string, events: unknown[]): unknown {
  const own = events
    .filter(event => textAt(event, "involvedObject", "name") === name)
    .sort((a, b) => timeOf(a).localeCompare(timeOf(b)) || (nameOf(a) < nameOf(b) ? -1 : 1));
  const last = subjectOf(own.at(-1));
  return own.find(
    each => subjectOf(each) === last && ENDINGS.includes(textAt(each, "reason") ?? ""),
  );
}

function asksHowItEnded({ goal, when, alsoFor, failOn = [], compares }: Tests): boolean {
  const isComplete =
    goal.type === "condition" && /^complete=true$/i.test(`${goal.condition}=${goal.status}`);
  const readsMore =
    compares || when?.length || alsoFor?.length || failOn.some(test => test.type !== "stuck");
  return (goal.type === "ready" || isComplete) && !readsMore;
}

/** What removed it. One that went before its TTL was over was deleted by someone, perhaps to make way for the next. */
function cleanUpOf(job: unknown, event: unknown, { release }: Tests, wall: number): string | false {
  const manifest = release?.manifestOf(job);
  const hookFailed = textAt(event, "reason") !== COMPLETED && hookEvents(manifest).length > 0;
  if (hookFailed && isDeletedOnFailure(manifest)) return " by its hook's delete policy";
  const ttl = numberAt(manifest, "spec", "ttlSecondsAfterFinished");
  if (!release || ttl === undefined) return false;
  const due = Date.parse(timeOf(event)) + ttl * 1000;
  // A hook that is absent is skipped, so to forget its failure would pass the release.
  const counts = hookFailed || due >= release.since - RECENT;
  return counts && due <= wall + SKEW && " after its TTL";
}

/** Whether it picks the pods of one Job. Of two, the first to end would speak for both. */
export function picksJobPods(selector: LabelSelector | undefined): boolean {
  const listed = (selector?.matchExpressions ?? []).filter(
    ({ operator, values }) => operator === "In" && values?.length === 1,
  );
  const keys = [...Object.keys(selector?.matchLabels ?? {}), ...listed.map(({ key }) => key)];
  return keys.some(key => JOB_LABEL.test(key));
}

/** The name of its Job. A Job that is deleted through the API leaves its pods, with only the label. */
export function jobNamedBy(pod: unknown): string | undefined {
  const label = (key: string): string | undefined => textAt(pod, "metadata", "labels", key);
  return controllerOf(pod)
    ? jobOf(pod)
    : (label("batch.kubernetes.io/job-name") ?? label("job-name"));
}

/** Until its Job has ended in the same way, more pods may follow. */
export function endedWithItsJob(pod: unknown, { jobs = [] }: Related = {}): boolean {
  if (!podHasEnded(pod) || isTerminating(pod)) return false;
  const [owner, [job]] = [controllerOf(pod), jobs];
  if (!owner && !job) return true;
  if (owner && textAt(owner, "uid") !== uidOf(job)) return false;
  const ending = textAt(pod, "status", "phase") === "Succeeded" ? "Complete" : "Failed";
  return isTrue(job, ending) && !isTerminating(job);
}
