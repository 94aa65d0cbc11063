import { groupOf } from "../../cluster/kinds";
import { runFieldTest } from "../../lang/field-test";
import type { FieldTest, Goal } from "../../lang/goal";
import { at, listAt, textAt } from "../../lang/json";
import { met, pending, type Verdict } from "../verdict";
import { conditionsOf, type Condition } from "./conditions";
import { judgeReady } from "./ready";
import type { Circumstances } from "./ready/rule";
import { jobFailure, podFailure } from "./ready/runs";
import { staleStatus, withoutGeneration } from "./staleness";

export interface Tests extends Circumstances {
  goal: Goal;
}

/** `Kind.group`, or `Kind` alone in the core group. */
export function kindOf(object: unknown): string {
  const group = groupOf(textAt(object, "apiVersion") ?? "");
  return `${textAt(object, "kind") ?? ""}${group && `.${group}`}`;
}

export function isTerminating(object: unknown): boolean {
  return Boolean(at(object, "metadata", "deletionTimestamp"));
}

/** The verdict on one object that exists. Pure, and safe on JSON of any shape. */
export function judgeObject(object: unknown, tests: Tests): Verdict {
  const { goal } = tests;
  if (goal.type === "create") return met("Exists", "exists");
  if (goal.type === "delete") return stillThere(object);
  const verdict = "text" in goal ? fieldVerdict(object, goal, tests) : readyVerdict(object, tests);
  return verdict.state === "Pending" ? (endedBadly(object, tests) ?? verdict) : verdict;
}

/** The object as the stale-status check should see it. */
function dated(object: unknown, { ignoreGeneration }: Tests): unknown {
  return ignoreGeneration ? withoutGeneration(object) : object;
}

function readyVerdict(object: unknown, tests: Tests): Verdict {
  if (isTerminating(object)) return stillThere(object);
  const subject = dated(object, tests);
  return staleStatus(subject) ?? judgeReady(kindOf(object), subject, tests);
}

function fieldVerdict(object: unknown, test: FieldTest, tests: Tests): Verdict {
  const stale = staleStatus(dated(object, tests), conditionsRead(object, test));
  if (stale) return stale;
  const { holds, message } = runFieldTest(test, object, { secret: kindOf(object) === "Secret" });
  const subject = test.type === "condition" ? "Condition" : "Test";
  return holds ? met(`${subject}Met`, message) : pending(`${subject}NotMet`, message);
}

/** The conditions that a test may rest on: those that it names, or else all that it could reach. */
function conditionsRead(object: unknown, test: FieldTest): Condition[] {
  const conditions = conditionsOf(object);
  if (test.type === "condition") {
    return conditions.filter(({ type }) => type.toLowerCase() === test.condition.toLowerCase());
  }
  if (!test.text.includes("conditions")) return [];
  const named = conditions.filter(({ type }) =>
    [`"${type}"`, `'${type}'`].some(literal => test.text.includes(literal)),
  );
  return named.length > 0 ? named : conditions;
}

/** A failed Job or named Pod will never change, so nothing is gained by waiting on. */
function endedBadly(object: unknown, { named }: Tests): Verdict | undefined {
  const kind = kindOf(object);
  if (kind === "Job.batch") return jobFailure(object);
  return kind === "Pod" && named ? podFailure(object) : undefined;
}

function stillThere(object: unknown): Verdict {
  const finalizers = [
    ...listAt(object, "metadata", "finalizers"),
    ...(isTerminating(object) && kindOf(object) === "Namespace"
      ? listAt(object, "spec", "finalizers")
      : []),
  ].filter(name => typeof name === "string");
  const names = `finalizer${finalizers.length > 1 ? "s" : ""} ${finalizers.join(", ")}`;
  if (!isTerminating(object)) {
    return pending("Exists", `still exists${finalizers.length > 0 ? `, with ${names}` : ""}`);
  }
  return pending(
    "Terminating",
    `being deleted${finalizers.length > 0 ? `, held by ${names}` : ""}`,
  );
}
