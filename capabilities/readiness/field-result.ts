import { at, isRecord } from "../base/json";
import { conditionsOf, equalFold, type Condition } from "../expr/conditions";
import { runFieldTest, type Verdict } from "../expr/field-test";
import type { FieldTest } from "../expr/goal";
import { mayRead, overlaps, readsOf } from "../expr/reads";
import { staleFinding, staleSuccess } from "./custom/stamps";
import { isCustom, kindOf } from "./identity";
import { met, pending, type Result } from "./result";
import type { RuleContext, TestResult } from "./rule";
import { staleConditions, unobserved } from "./staleness";

export const OVER_BUDGET = "OverBudget";

/** A test of the status cannot tell while that status is out of date. */
export function fieldResult(object: unknown, test: FieldTest, context: RuleContext): TestResult {
  const stale =
    !context.ignoreGeneration &&
    mayRead(test, "status") &&
    (staleFinding(object, context)?.result ??
      staleConditions(object, conditionsRead(object, test)));
  return stale ? { verdict: "cannotTell", result: stale } : testResult(object, test);
}

/**
 * As `fieldResult`, for a test that says that something is wrong. Many controllers rewrite such a
 * condition only when it changes, so an old "all is well" stands once the status says that it is current.
 */
export function alarmTest(object: unknown, test: FieldTest, context: RuleContext): TestResult {
  const answer = fieldResult(object, test, context);
  if (answer.result.reason !== "StaleStatus" || unobserved(object) || staleFinding(object, context))
    return answer;
  const plain = testResult(object, test);
  return plain.verdict === "doesNotHold" ? plain : answer;
}

export function testResult(object: unknown, test: FieldTest): TestResult {
  if (namesManagedFields(test) && at(object, "metadata", "managedFields") === undefined) {
    const result = pending(
      "TestNotMet",
      "metadata.managedFields is not kept, so no test can read it",
    );
    return { verdict: "cannotTell", result };
  }
  const secret = kindOf(object) === "Secret";
  const typed = !isCustom(object);
  const { verdict, message, overBudget } = runFieldTest(test, object, { secret, typed });
  const what = test.type === "condition" ? "Condition" : "Test";
  if (verdict === "holds") return { verdict, result: met(`${what}Met`, message) };
  return { verdict, result: pending(overBudget ? OVER_BUDGET : `${what}NotMet`, message) };
}

function namesManagedFields(test: FieldTest): boolean {
  return readsOf(test).some(({ path }) => path[0] === "metadata" && path[1] === "managedFields");
}

/** Those of the status, and of its parts, such as a route's parents. */
function conditionsRead(object: unknown, test: FieldTest): Condition[] {
  const status = at(object, "status");
  const parts = Object.entries(isRecord(status) ? status : {});
  const holders = [
    { path: ["status", "conditions"], values: [status] },
    ...parts.map(([key, part]) => ({ path: ["status", key, "conditions"], values: [part].flat() })),
  ];
  const all = readsOf(test);
  return holders.flatMap(({ path, values }) => {
    const reads = all.filter(read => overlaps(read, path));
    if (reads.length === 0) return [];
    return values
      .flatMap(value => conditionsOf(value, ["conditions"]))
      .filter(({ observedGeneration }) => observedGeneration !== undefined)
      .filter(({ type }) => reads.some(it => it.types?.some(one => equalFold(type, one)) ?? true));
  });
}

/** For a test that says that the object is as it should be. Met only if it holds. */
export function goalResult(object: unknown, test: FieldTest, context: RuleContext): Result {
  if (context.ignoreGeneration) return testResult(object, test).result;
  const ofStatus = mayRead(test, "status");
  // kubectl waits for the controller whatever the test reads.
  const behind = ofStatus ? undefined : staleFinding(object, context, { stamps: false });
  if (behind) return behind.result;
  const { verdict, result } = fieldResult(object, test, context);
  return (verdict === "holds" && ofStatus ? staleSuccess(object, context) : undefined) ?? result;
}

/**
 * For a test that says that something is wrong: `failure` if it holds, Pending if it cannot tell,
 * and nothing only if it does not hold.
 */
export function alarmResult(
  { verdict, result }: TestResult,
  name: string,
  failure: (message: string) => Result,
): Result | undefined {
  const reason = result.reason.endsWith("NotMet") ? "CannotTell" : result.reason;
  const results: Record<Verdict, Result | undefined> = {
    holds: failure(`${name} holds: ${result.message}`),
    cannotTell: pending(reason, `${name}: ${result.message}`),
    doesNotHold: undefined,
  };
  return results[verdict];
}
