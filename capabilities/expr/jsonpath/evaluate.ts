import { at, isRecord } from "../../base/json";
import type { Spend } from "../budget";
import type { JsonPath } from "./parse";
import type { Filter, Operand, Scalar, Slice, Step } from "./steps";
import { compare, scalarOf, ShapeProblem, shapeOf } from "./values";

const CHARACTERS_PER_UNIT = 64;

/**
 * Every value at the path; none if a key is missing. Throws ShapeProblem where kubectl would abort.
 * Unions and ".." can multiply without end, so all work goes through `spend`.
 */
export function evaluate(path: JsonPath, object: unknown, spend: Spend): unknown[] {
  return follow(path.steps, [object], spend);
}

/**
 * As `evaluate`, for a test that any value can meet. Where kubectl would abort or stop at a list
 * that is null or too short, this passes over that list, so that the others still count.
 */
export function evaluateAll({ steps }: JsonPath, object: unknown, spend: Spend): unknown[] {
  const searches = steps.some(({ type }) => type === "descend" || type === "wildcard");
  const followAll = (rest: Step[], start: unknown[]): unknown[] =>
    rest.reduce((values, step) => {
      spend(values.length + 1);
      if (step.type === "union") return step.branches.flatMap(branch => followAll(branch, values));
      if (step.type === "field" && !searches && values.some(Array.isArray)) {
        throw new ShapeProblem("a list has no fields: put [*] after its name");
      }
      return takeAll(step, values, spend);
    }, start);
  return followAll(steps, [object]);
}

function takeAll(step: Step, values: unknown[], spend: Spend): unknown[] {
  const present = values.filter(value => value !== null);
  if (step.type === "index") {
    return present.map(value => list(value).at(step.index)).filter(found => found !== undefined);
  }
  if (step.type !== "slice") return take(step, present, spend);
  return present.flatMap(value => {
    const items = list(value).slice(step.start, step.end);
    spend(items.length);
    return items.filter((_, place) => place % step.stride === 0);
  });
}

function follow(steps: Step[], start: unknown[], spend: Spend): unknown[] {
  return steps.reduce((values, step) => {
    spend(values.length + 1);
    return take(step, values, spend);
  }, start);
}

function take(step: Step, values: unknown[], spend: Spend): unknown[] {
  switch (step.type) {
    case "field":
      return values.map(value => at(value, step.name)).filter(value => value !== undefined);
    case "wildcard":
      return values.flatMap(value => members(value, spend));
    case "descend":
      return descend(values, spend);
    case "index":
      return values.filter(value => value !== null).map(value => item(list(value), step.index));
    case "slice":
      return slices(step, values, spend);
    case "union":
      return step.branches.flatMap(branch => follow(branch, values, spend));
    case "filter":
      return values.flatMap(value => list(value).filter(entry => passes(step, entry, spend)));
  }
}

/** To kubectl, the members of a string are its bytes. */
function members(value: unknown, spend: Spend): unknown[] {
  if (typeof value === "string") {
    spend(value.length);
    return [...Buffer.from(value)];
  }
  const found = isRecord(value) ? Object.values(value) : Array.isArray(value) ? value : [];
  spend(found.length);
  return found;
}

/** Everything that has members, parents first. A loop, because objects can outgrow the call stack. */
function descend(values: unknown[], spend: Spend): unknown[] {
  const found: unknown[] = [];
  const ahead = values.toReversed();
  while (ahead.length > 0) {
    const value = ahead.pop();
    const inner = typeof value === "string" ? [] : members(value, spend);
    if (inner.length > 0 || (typeof value === "string" && value !== "")) found.push(value);
    for (const member of inner.toReversed()) ahead.push(member);
  }
  return found;
}

function list(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  throw new ShapeProblem(`brackets need a list, but found ${shapeOf(value)}`);
}

function item(items: unknown[], index: number): unknown {
  if (index >= -items.length && index < items.length) return items.at(index);
  throw new ShapeProblem(`the list is ${items.length === 0 ? "empty" : "too short for the index"}`);
}

function slices(slice: Slice, values: unknown[], spend: Spend): unknown[] {
  const found: unknown[][] = [];
  for (const value of values) {
    if (value === null) continue;
    const items = list(value);
    const [start, end] = bounds(slice, items.length);
    // kubectl drops the remaining lists too, once one slice is empty.
    if (start === end) break;
    if (start < 0 || start > end || end > items.length) {
      throw new ShapeProblem("the slice does not fit the list");
    }
    spend(end - start);
    found.push(items.slice(start, end).filter((_, place) => place % slice.stride === 0));
  }
  return found.flat();
}

function bounds({ start, end }: Slice, length: number): [number, number] {
  const fromFront = (index: number): number => (index < 0 ? index + length : index);
  return [fromFront(start), fromFront(end ?? length)];
}

function passes({ left, comparison }: Filter, entry: unknown, spend: Spend): boolean {
  spend(1);
  // kubectl counts an error in here as a match. We abort, as an error is never success.
  if (!comparison) return !Array.isArray(left) || follow(left, [entry], spend).length > 0;
  const first = side(left, entry, spend);
  const second = first && side(comparison.right, entry, spend);
  // A missing side fails every comparison, even "!=".
  if (!first || !second) return false;
  const [a, b] = [first(), second()];
  spend((String(a.value).length + String(b.value).length) / CHARACTERS_PER_UNIT);
  return compare(a, comparison.operator, b);
}

/** Lazy, because a value that cannot be compared is an error only if the other side exists. */
function side(operand: Operand, entry: unknown, spend: Spend): (() => Scalar) | undefined {
  if (!Array.isArray(operand)) return () => operand;
  const found = follow(operand, [entry], spend);
  if (found.length > 1) throw new ShapeProblem("one side of a filter matches several values");
  return found.length === 0 ? undefined : () => scalarOf(found[0]);
}
