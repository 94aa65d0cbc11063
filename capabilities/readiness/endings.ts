// States that an object never leaves, in which a test that does not hold never will.
import { textAt } from "../base/json";
import { isTrue } from "../expr/conditions";
import type { FieldTest } from "../expr/goal";
import { mayRead } from "../expr/reads";
import { isCustom, kindOf } from "./identity";
import { judgeReady } from "./ready";
import { failed, type Result } from "./result";
import type { RuleContext } from "./rule";
import { jobFailure, podFailure, podMayReturn } from "./runs";

/** A failed Job or named Pod will never change, so nothing is gained by waiting on. */
export function endedBadly(object: unknown, { named }: RuleContext): Result | undefined {
  const kind = kindOf(object);
  if (kind === "Job.batch") return jobFailure(object);
  return kind === "Pod" && named ? podFailure(object) : undefined;
}

/** For a test that the object does not meet, with the result `unmet`. */
export function neverHolds(
  object: unknown,
  test: FieldTest,
  unmet: Result,
  context: RuleContext,
): Result | undefined {
  // Labels and annotations can change after the end.
  if (!mayRead(test, "status") || mayRead(test, "metadata")) return undefined;
  const ending = endingOf(object, context);
  return ending
    ? failed("NeverHolds", `${ending}, so this cannot change: ${unmet.message}`)
    : undefined;
}

function endingOf(object: unknown, context: RuleContext): string | undefined {
  const kind = kindOf(object);
  if (kind === "Job.batch") return isTrue(object, "Complete") ? "the Job is complete" : undefined;
  if (kind === "Pod") {
    const done = textAt(object, "status", "phase") === "Succeeded";
    return done && context.named && !podMayReturn(object) ? "the pod has completed" : undefined;
  }
  if (!isCustom(object)) return undefined;
  const { result } = judgeReady(object, context);
  return result.reason === "TerminalState" ? result.message : undefined;
}
