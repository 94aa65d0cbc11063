// Checks of single fields.
import { at, textAt } from "../../../base/json";
import { conditionsOf, describeCondition } from "../../../expr/conditions";
import { failed, pending } from "../../result";
import {
  all,
  check,
  either,
  predicate,
  when,
  type Check,
  type Predicate,
  type Scalar,
} from "./check";

const EXPLANATIONS = [
  "message",
  "reason",
  "phaseReason",
  "error",
  "error.message",
  "errorMessage",
  "failureMessage",
];

export function valueAt(object: unknown, path: string): Scalar | undefined {
  const value = at(object, ...path.split("."));
  const scalar = typeof value === "string" || typeof value === "number";
  return (scalar || typeof value === "boolean") && value !== "" ? value : undefined;
}

/** `status.phase is Failed (why)`, with whatever explanation sits beside the field. */
export function describeField(object: unknown, path: string): string {
  const parent = at(object, ...path.split(".").slice(0, -1));
  const value = valueAt(object, path);
  const beside = EXPLANATIONS.map(key => valueAt(parent, key)).find(text => text && text !== value);
  const ready = conditionsOf(object).find(c => c.type === "Ready" && c.status !== "True");
  const why = beside ?? (ready && describeCondition(ready));
  return `${path} is ${value ?? "not set"}${why ? ` (${why})` : ""}`;
}

/** Adds the texts at `paths` to the message, for APIs that explain themselves in unusual fields. */
export function explained(inner: Check, ...paths: string[]): Check {
  return check(inner.says, object => {
    const result = inner(object);
    if (!result) return undefined;
    const texts = paths
      .flatMap(path => at(object, ...path.split(".")))
      .filter(text => typeof text === "string" && !result.message.includes(text));
    return { ...result, message: [result.message, ...texts].join("; ") };
  });
}

export function has(path: string, ...values: Scalar[]): Predicate {
  return predicate(`${path} is ${either(values) || "set"}`, object =>
    values.length > 0
      ? values.some(value => value === valueAt(object, path))
      : (at(object, ...path.split(".")) ?? "") !== "",
  );
}

export function annotated(name: string, value: string): Predicate {
  return predicate(
    `annotation ${name} is ${value}`,
    object => textAt(object, "metadata", "annotations", name) === value,
  );
}

/** The field has one of `values`, or any value if none is given. */
export function field(path: string, ...values: Scalar[]): Check {
  const wanted = values.length > 0 ? `; waiting for ${either(values)}` : "";
  const holds = has(path, ...values);
  return check(holds.says, object =>
    holds(object) ? undefined : pending("NotReady", `${describeField(object, path)}${wanted}`),
  );
}

/** The field, if it is set, has one of `values`. */
export function fieldIfSet(path: string, ...values: Scalar[]): Check {
  return when(has(path), field(path, ...values));
}

/** The field has none of `values`, or no value if none is given. */
export function fieldNot(path: string, ...values: Scalar[]): Check {
  const holds = has(path, ...values);
  return check(`${path} is not ${either(values) || "set"}`, object =>
    holds(object) ? pending("NotReady", describeField(object, path)) : undefined,
  );
}

/** One of these values of the field is terminal. */
export function failsAt(path: string, ...values: Scalar[]): Check {
  const holds = has(path, ...values);
  return check(`fails if ${holds.says}`, object =>
    holds(object) ? failed("TerminalState", describeField(object, path)) : undefined,
  );
}

/** Waits until the field is one of `good`. One of `terminal` means Failed. */
export function ends(path: string, good: Scalar[], terminal: Scalar[]): Check {
  const wanted = field(path, ...good);
  const says = `${wanted.says} (fails on ${either(terminal)})`;
  return check(says, all(failsAt(path, ...terminal), wanted));
}

/** Two fields agree. */
export function same(path: string, other: string): Check {
  return check(`${path} equals ${other}`, object => {
    const [a, b] = [valueAt(object, path), valueAt(object, other)];
    if (a === b) return undefined;
    return pending("NotReady", `${path} is ${a ?? "not set"}, but ${other} is ${b ?? "not set"}`);
  });
}

/** Two fields agree, if both are set. */
export function sameIfSet(path: string, other: string): Check {
  const agree = when(has(path), when(has(other), same(path, other)));
  return check(`${path} equals ${other} if both are set`, agree);
}
