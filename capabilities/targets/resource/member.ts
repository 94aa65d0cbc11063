import { clip } from "../../base/text";
import type { KubeObject } from "../../kube/objects";
import { troubleOf } from "../../readiness/causes/pod";
import { endedWithItsJob } from "../../readiness/ended-jobs";
import { isTerminating, kindOf, podHasEnded } from "../../readiness/identity";
import {
  awaitsReadiness,
  judgeObject,
  judgeVersion,
  otherVersion,
  type Tests,
} from "../../readiness/object";
import { failed, met, pending, type Result } from "../../readiness/result";
import { jobFinished } from "../../readiness/runs";
import { within } from "./label";

const END_NOT_SEEN = pending(
  "Removed",
  "removed, and its end was not seen: cannot tell how it ended",
);

const DELETED = { ...failed("Deleted", "failOn holds: it was deleted"), alarm: true };

export const NOT_APPEARED = pending("NotFound", "has yet to appear, before it goes");

/** What is remembered about one name, across restarts. */
export interface Recollection {
  /** The object first seen under it, or the Job that this is about. */
  uid: string;
  /** How that Job ended. */
  result?: Result;
  /** That Job had not ended when it was last seen. */
  running?: true;
}

/** How one name stands. */
export interface Member {
  /** Undefined when the name is no member of the set. */
  result?: Result;
  /** How bad a pod's trouble is. See `Trouble.weight`. */
  weight?: number;
  /** A pod that matches, but is left out. */
  ignored?: true;
  recollection?: Recollection;
}

function failsOnDelete({ failOn }: Tests): boolean {
  return failOn?.some(test => test.type === "delete") ?? false;
}

/** Judges one name, given what is there now and what was there before. Pure. */
export function judgeMember(
  object: KubeObject | undefined,
  recollection: Recollection | undefined,
  tests: Tests,
): Member {
  if (tests.goal.type === "delete") return judgeDeletion(object, recollection, tests);
  const same = recollection?.uid === object?.metadata.uid;
  const past = recollection && fromThePast(object, recollection, tests);
  if (past) return { result: past, recollection };
  if (!object && tests.ifPresent) return { result: met("Skipped", "does not exist, and need not") };
  if (!object) return tests.named ? { result: notFound(tests) } : {};
  return judgePresent(object, same ? recollection : undefined, testsFor(object, tests));
}

function notFound({ namespace }: Tests): Result {
  return pending("NotFound", `not found${within(namespace)}`);
}

/** The last pods of a Job have no replacements, so they are judged as if they had been named. */
function testsFor(object: KubeObject, tests: Tests): Tests {
  const isLast = tests.ofJob && awaitsReadiness(tests) && endedWithItsJob(object, tests.related);
  return isLast ? { ...tests, named: true } : tests;
}

/** What is left to remember once an event has shown the object go, so that nothing was missed. */
export function afterRemoval(
  recollection: Recollection | undefined,
  how: "deleted" | "unselected",
  tests: Tests,
): Recollection | undefined {
  if (how === "unselected") return undefined;
  return recollection?.running && !failsOnDelete(tests) ? undefined : recollection;
}

/** The result that stands because of what was seen earlier, whatever is there now. */
function fromThePast(
  object: KubeObject | undefined,
  { uid, result, running }: Recollection,
  tests: Tests,
): Result | undefined {
  const gone = uid !== object?.metadata.uid;
  // Clean-up begins with a deletion timestamp, which must not undo a Job's result.
  if (result) return !object || (!gone && isTerminating(object)) ? result : undefined;
  if (gone && failsOnDelete(tests)) return DELETED;
  return running && !object ? END_NOT_SEEN : undefined;
}

function judgePresent(
  object: KubeObject,
  recollection: Recollection | undefined,
  tests: Tests,
): Member {
  if (isLeftOut(object, tests)) return { ignored: true, recollection };
  const other = otherVersion(object, tests);
  if (other) return { result: other, recollection };
  const result = judgeVersion(object, tests);
  const weight = weightOf(object, result);
  const next = recollect(object, result, tests);
  const known =
    next &&
    recollection?.result?.state === next.result?.state &&
    recollection?.running === next.running;
  return { result, weight, recollection: known ? (recollection ?? next) : next };
}

function weightOf(object: KubeObject, { state }: Result): number | undefined {
  return state === "Pending" && kindOf(object) === "Pod" ? troubleOf(object)?.weight : undefined;
}

function recollect(object: KubeObject, result: Result, tests: Tests): Recollection | undefined {
  const { uid } = object.metadata;
  if (kindOf(object) === "Job.batch") {
    const unfinished = !jobFinished(object) && !isTerminating(object);
    if (result.state !== "Met" && unfinished) return { uid, running: true };
    if (result.state !== "Pending" && jobFinished(object))
      return { uid, result: { ...result, message: clip(result.message, 200) } };
  }
  return failsOnDelete(tests) ? { uid } : undefined;
}

function judgeDeletion(
  object: KubeObject | undefined,
  recollection: Recollection | undefined,
  tests: Tests,
): Member {
  if (!tests.named) return { result: object && judgeObject(object, tests) };
  if (!object && !recollection && tests.mustAppear) return { result: NOT_APPEARED };
  if (!object) return { result: met("Deleted", "does not exist"), recollection };
  const first = recollection ?? { uid: object.metadata.uid };
  const result =
    first.uid === object.metadata.uid
      ? judgeObject(object, tests)
      : met("Replaced", "deleted, and replaced by a new object");
  return { result, recollection: first };
}

/** Finished and terminating pods linger beside their replacements, and will never be ready. */
function isLeftOut(object: KubeObject, tests: Tests): boolean {
  if (tests.named || kindOf(object) !== "Pod") return false;
  return awaitsReadiness(tests) && (podHasEnded(object) || isTerminating(object));
}
