import { clip } from "../base/text";
import { isTrue } from "../expr/conditions";
import type { FailTest, FieldTest, Goal } from "../expr/goal";
import { judgeAvailable } from "./available";
import { currentPods, mayHavePods } from "./causes/current-pods";
import { troubleOf } from "./causes/pod";
import { staleFinding } from "./custom/stamps";
import { stillThere } from "./deletion";
import { endedBadly, neverHolds } from "./endings";
import { alarmResult, alarmTest, fieldResult, goalResult, OVER_BUDGET } from "./field-result";
import { idleResult } from "./idle";
import { kindOf, nameOf } from "./identity";
import { mistyped } from "./mistyped";
import { judgeReady, type Explanation } from "./ready";
import { failed, met, pending, type Result, type State } from "./result";
import type { RuleContext } from "./rule";

export interface Tests extends RuleContext {
  /** Which version of the object is meant. */
  when?: FieldTest[];
  /** Set if this version is known not to be the one. */
  notMeant?: Result;
  goal: Goal;
  /** They must hold on the same version as `goal`. */
  alsoFor?: FieldTest[];
  /** With the goal `delete`: it must be seen to exist first. */
  mustAppear?: boolean;
  /** A name that does not exist counts as met. */
  ifPresent?: boolean;
  failOn?: FailTest[];
  /** It counts only once the cluster holds its manifest. */
  compares?: boolean;
  /** A set of pods that is picked by their Job. */
  ofJob?: boolean;
  /** Where the objects are sought: `*` for everywhere, and unset for a kind without namespaces. */
  namespace?: string;
}

/** The result for one object that exists. Pure, and safe on JSON of any shape. */
export function judgeObject(object: unknown, tests: Tests): Result {
  return otherVersion(object, tests) ?? judgeVersion(object, tests);
}

/** Pending unless every `when` test holds. */
export function otherVersion(object: unknown, tests: Tests): Result | undefined {
  if (tests.notMeant) return tests.notMeant;
  for (const [index, test] of (tests.when ?? []).entries()) {
    const { verdict, result } = fieldResult(object, test, tests);
    if (verdict === "holds") continue;
    const { reason, message } = result;
    // A test on a Secret can hold its value.
    const name = kindOf(object) === "Secret" ? "" : ` (${clip(test.text, 160)})`;
    const why = `when[${index}]${name} does not hold yet: ${message}`;
    return pending(reason === OVER_BUDGET ? reason : "WhenNotMet", why);
  }
  return undefined;
}

/** As `judgeObject`, for the version that is meant. */
export function judgeVersion(object: unknown, tests: Tests): Result {
  const alarms = (tests.failOn ?? []).map(test => alarm(object, test, tests));
  const failure = alarms.find(result => result?.state === "Failed");
  if (failure) return { ...failure, alarm: true };
  const result = judgeGoals(object, tests);
  if (result.state === "Pending" && alarms.length > 0 && !alarms.some(Boolean))
    return { ...result, alarm: false };
  // failOn outranks the goal, so one that could not be checked holds back success.
  return result.state === "Met" ? (alarms.find(Boolean) ?? mistyped(object) ?? result) : result;
}

function judgeGoals(object: unknown, tests: Tests): Result {
  if (!tests.alsoFor) return judgeGoal(object, tests.goal, tests);
  const results = [tests.goal, ...tests.alsoFor].map(goal => judgeGoal(object, goal, tests));
  const inState = (wanted: State): Result | undefined =>
    results.find(({ state }) => state === wanted);
  const together = met(results[0]!.reason, results.map(({ message }) => message).join(", and "));
  return inState("Failed") ?? inState("Pending") ?? together;
}

function judgeGoal(object: unknown, goal: Goal, tests: Tests): Result {
  if (goal.type === "create") return met("Exists", "exists");
  if (goal.type === "delete") return stillThere(object);
  const result =
    "text" in goal ? goalResult(object, goal, tests) : judgeUsable(object, tests).result;
  if (result.state !== "Pending") return result;
  const answered = "text" in goal && result.reason.endsWith("NotMet");
  return (
    endedBadly(object, tests) ??
    (mayBeIdle(object, goal) ? idleResult(object, result, tests) : undefined) ??
    (answered ? neverHolds(object, goal, result, tests) : undefined) ??
    result
  );
}

/** An available Service is one that serves. */
function mayBeIdle(object: unknown, goal: Goal): boolean {
  return goal.type === "ready" && !("available" in goal && kindOf(object) === "Service");
}

/** For the goals `ready` and `available`. */
export function judgeUsable(object: unknown, tests: Tests): Explanation {
  const available = "available" in tests.goal ? judgeAvailable(object, tests) : undefined;
  return available ?? judgeReady(object, tests);
}

/** Failed if the test holds, Pending if that cannot be told, and nothing if it does not hold. */
function alarm(object: unknown, test: FailTest, tests: Tests): Result | undefined {
  if (test.type === "delete") return undefined;
  if (test.type === "stuck") {
    const stale = tests.ignoreGeneration
      ? undefined
      : staleFinding(object, tests, { stamps: false });
    return stale?.result ?? stuck(object, tests);
  }
  return alarmResult(alarmTest(object, test, tests), "failOn", why => failed("FailOn", why));
}

/** Of the object's own pods, which can hold back its success. The walk finds those further down. */
function stuck(object: unknown, { related }: Tests): Result | undefined {
  const isPod = kindOf(object) === "Pod";
  if (!isPod && !mayHavePods(object)) return undefined;
  if (!isPod && !related?.pods) {
    return pending("NeedsOtherObjects", "failOn stuck needs other objects: its pods");
  }
  const pod = (isPod ? [object] : currentPods(object, related ?? {})).find(
    each => !isTrue(each, "Ready") && troubleOf(each)?.stuck,
  );
  const trouble = troubleOf(pod);
  return (
    trouble &&
    failed(trouble.reason, `stuck: ${isPod ? "" : `pod ${nameOf(pod)}: `}${trouble.text}`)
  );
}

/** Whether the goal is that a pod be ready, in either spelling. */
export function awaitsReadiness({ goal, alsoFor = [] }: Tests): boolean {
  return [goal, ...alsoFor].some(test =>
    test.type === "condition"
      ? /^ready=true$/i.test(`${test.condition}=${test.status}`)
      : test.type === "ready",
  );
}
