import { equals, omit } from "ramda";
import { judgeObject, judgeUsable, otherVersion, type Tests } from "./object";
import type { Explanation } from "./ready";

/** As `judgeObject`, with the rule that decided and, unless it is Met, the check that held it. */
export function explain(object: unknown, tests: Tests): Explanation {
  const result = judgeObject(object, tests);
  const { goal } = tests;
  const ready = goal.type === "ready" ? judgeUsable(object, tests) : undefined;
  const own = {
    rule: "the given tests",
    check: `for: ${"text" in goal ? goal.type + "=..." : goal.type}`,
  };
  if (result.state === "Met") return { result, rule: ready?.rule ?? own.rule };
  if (ready && equals(ready.result, result)) return ready;
  if (otherVersion(object, tests)) return { ...own, result, check: "when" };
  const byGoal = equals(omit(["alarm"], result), judgeObject(object, { ...tests, failOn: [] }));
  return { ...own, result, ...(!byGoal && { check: "failOn" }) };
}
