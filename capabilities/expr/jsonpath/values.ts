// How kubectl, a Go program, compares and prints JSON values.
import type { Operator, Scalar } from "./steps";

/** The path does not fit this object. The message never holds a value from the object or the path. */
export class ShapeProblem extends Error {
  override readonly name = "ShapeProblem";
}

const KIND_NAMES = {
  text: "text",
  boolean: "a boolean",
  integer: "an integer",
  decimal: "a decimal number",
};

export function shapeOf(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (typeof value === "string") return KIND_NAMES.text;
  if (typeof value === "boolean") return KIND_NAMES.boolean;
  if (typeof value === "number") return "a number";
  return value === null || value === undefined ? "null" : "an object";
}

export function scalarOf(value: unknown): Scalar {
  if (typeof value === "string") return { kind: "text", value };
  if (typeof value === "boolean") return { kind: "boolean", value };
  if (typeof value !== "number") throw new ShapeProblem(`${shapeOf(value)} cannot be compared`);
  if (Number.isSafeInteger(value)) return { kind: "integer", value };
  // Go holds an int64 exactly, but JSON.parse has rounded it, so two different numbers could match.
  if (Number.isInteger(value) && Math.abs(value) <= 2 ** 63) {
    throw new ShapeProblem("a number is too large to compare exactly");
  }
  return { kind: "decimal", value };
}

export function compare(left: Scalar, operator: Operator, right: Scalar): boolean {
  if (left.kind !== right.kind) {
    throw new ShapeProblem(
      `a filter compares ${KIND_NAMES[left.kind]} with ${KIND_NAMES[right.kind]}`,
    );
  }
  if (operator === "==") return left.value === right.value;
  if (operator === "!=") return left.value !== right.value;
  if (left.kind === "boolean") throw new ShapeProblem("booleans have no order");
  const order =
    left.kind === "text"
      ? Buffer.compare(Buffer.from(left.value), Buffer.from(String(right.value)))
      : left.value - Number(right.value);
  return { "<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0 }[operator];
}

/** The text that `=value` is compared with. */
export function printed(found: unknown): string {
  if (found === null) return "<nil>";
  const { kind, value } = scalarOf(found);
  return kind === "decimal" ? decimalText(value) : String(value);
}

/** As Go's %g, for a number that is not zero. */
export function decimalText(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e-4 && size < 1e6) return String(value);
  return value.toExponential().replace(/(e[-+])(\d)$/, "$10$2");
}
