// Puts what the schema refuses into words that give the fix.
import * as z from "zod";
import { isRecord } from "../base/json";
import { nearest } from "../base/nearest";
import { quote } from "../base/text";
import { parseSelector } from "../expr/selector-text";
import { SyntaxProblem } from "../expr/syntax";
import type { FieldError } from "../targets/target";
import { fieldOf } from "./field-path";
import { formProblem } from "./forms";
import { bare, fieldsOf, schemaAt } from "./shape";

type Issue = z.core.$ZodIssue;

interface Subject {
  value: unknown;
  schema: z.ZodType;
  /** The value of a header or a label. A header's may be a credential, so it is never shown. */
  inMap: boolean;
}

/** One problem for each field of `raw` that `root` refuses. */
export function worded(root: z.ZodType, raw: unknown, issues: Issue[]): FieldError[] {
  const problems = new Map<string, string>();
  for (const issue of issues) {
    const { path } = issue;
    if (problems.has(fieldOf(path))) continue;
    const value = path.reduce(
      (outer, step) => (outer as Record<PropertyKey, unknown>)?.[step],
      raw,
    );
    const inMap = bare(schemaAt(root, path.slice(0, -1)) ?? root) instanceof z.ZodRecord;
    const subject = { value, schema: schemaAt(root, path) ?? root, inMap };
    problems.set(fieldOf(path), value === undefined ? missing(subject) : wrong(issue, subject));
  }
  return [...problems].map(([field, message]) => ({ field, message }));
}

function missing({ schema }: Subject): string {
  const about = schema.description ?? bare(schema).description;
  return `is missing: add it${about ? `. ${about.replace(/\.$/, "")}` : ""}`;
}

function wrong(issue: Issue, subject: Subject): string {
  const { value, schema } = subject;
  switch (issue.code) {
    case "invalid_type":
      return wrongType(issue, subject);
    case "invalid_value":
      return notAChoice(value, issue.values.map(String));
    case "invalid_union":
      return 'must be a whole number, or a percentage like "80%"';
    case "too_big":
      return `is over the limit of ${issue.maximum}${UNITS[issue.origin] ?? ""}`;
    case "too_small":
      return UNITS[issue.origin] && issue.minimum === 1
        ? "is empty: it needs at least 1" + UNITS[issue.origin]!.slice(0, -1)
        : `must be at least ${issue.minimum}${UNITS[issue.origin] ?? ""}`;
    case "invalid_format":
      return formProblem(String(value), issue.path, schema);
    default:
      return issue.message;
  }
}

const UNITS: Record<string, string> = { string: " characters", array: " items" };

function wrongType({ expected, message }: z.core.$ZodIssueInvalidType, subject: Subject): string {
  const { value, schema, inMap } = subject;
  switch (expected) {
    case "string": {
      // Only a duration words its own type error.
      if (!bare(schema).def.error) return notText(value, inMap);
      return typeof value === "number" && value >= 0 ? `${message}: write ${value}s` : message;
    }
    case "boolean":
      return `must be true or false${typeof value === "string" ? ", without quotes" : ""}`;
    case "array":
      return isRecord(value)
        ? 'must be a list: start each item with "- "'
        : `must be a list, not ${kindOf(value)}: write it like [first, second]`;
    case "object":
      return notAnObject(subject);
    case "record":
      return `must be a map, not ${kindOf(value)}: write it like {key: value}`;
    default:
      return notANumber(subject);
  }
}

function notANumber({ value, schema }: Subject): string {
  const inner = bare(schema);
  if (!(inner instanceof z.ZodNumber) || inner.isInt)
    return `must be a whole number${/^\d+$/.test(String(value)) ? ", without quotes" : ""}`;
  const isQuoted = typeof value === "string" && value.trim() !== "" && Number.isFinite(+value);
  return isQuoted ? "must be a number, without quotes" : "must be a plain number, like 0.01";
}

export function notText(value: unknown, hidden = false): string {
  if (value === null) return 'is empty: give it a value, or write ""';
  if (Array.isArray(value)) return "must be one text, not a list";
  if (isRecord(value)) return 'must be text: put it in quotes if it holds ": " or starts with "{"';
  // 1.30 has already become 1.3, so a fraction is not repeated.
  const like = Number.isSafeInteger(value) && !hidden ? `, like "${String(value)}"` : "";
  return `must be text, not ${kindOf(value)}: put it in quotes${like}`;
}

function notAnObject({ value, schema }: Subject): string {
  const fields = [...fieldsOf(schema).keys()];
  const selector = fields.includes("matchLabels") && selectorFor(value);
  if (selector) return `must be a map, not text: write ${selector}`;
  return `must be a map, not ${kindOf(value)}: its fields are ${fields.join(", ")}`;
}

function selectorFor(value: unknown): string | undefined {
  try {
    if (typeof value !== "string" || value.length > 256) return undefined;
    return JSON.stringify(parseSelector(value), null, 1)
      .replace(/"([a-zA-Z]+)":/g, "$1:")
      .replace(/(,?)\n */g, (_, comma) => (comma ? ", " : ""));
  } catch (error) {
    if (error instanceof SyntaxProblem) return "{matchLabels: {key: value}}";
    throw error;
  }
}

function notAChoice(value: unknown, choices: string[]): string {
  const meant = typeof value === "string" && nearest(value, choices);
  const shown = typeof value === "string" ? quote(value) : kindOf(value);
  return `${shown} is not one of ${choices.join(", ")}${meant ? `; did you mean ${meant}?` : ""}`;
}

function kindOf(value: unknown): string {
  if (value === null) return "empty";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a map";
  return typeof value === "string" ? "text" : `a ${typeof value}`;
}
