// What is refused when it is written. A request that is stored already is never held to these.
import { omit } from "ramda";
import { at, isRecord } from "../base/json";
import type { FieldError } from "../targets/target";
import { expressionsOf } from "./expressions";

const MOST_SPEC_BYTES = 256 * 1024;
const MOST_EXPRESSION_BYTES = 64 * 1024;

/** Fields are relative to the object. It compiles nothing, and takes a spec of any shape. */
export function sizeProblems(spec: unknown): FieldError[] {
  const whole = jsonBytes(spec);
  if (whole > MOST_SPEC_BYTES) {
    const message = `${over(whole, "as JSON", MOST_SPEC_BYTES)}; shorten ${largestPart(spec)}, or split the request`;
    return [{ field: "spec", message }];
  }
  const tests = expressionBytes(spec);
  if (tests <= MOST_EXPRESSION_BYTES) return [];
  const message = `${over(tests, "of expressions in all", MOST_EXPRESSION_BYTES)}; use fewer or shorter tests, or split the request`;
  return [{ field: "spec.targets", message }];
}

/** Whether an edit does no more than cancel the request or change its TTL. To clear `cancel` starts a run. */
export function onlyWindsDown(before: unknown, after: unknown): boolean {
  if (!isRecord(before) || !isRecord(after)) return false;
  if (at(before, "cancel") === true && at(after, "cancel") !== true) return false;
  // The API server sorts the keys of both.
  const rest = (spec: Record<string, unknown>): string =>
    JSON.stringify(omit(["cancel", "ttlSecondsAfterFinished"], spec));
  return rest(before) === rest(after);
}

export function expressionBytes(spec: unknown): number {
  return expressionsOf(spec).reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
}

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value) ?? "");
}

function over(bytes: number, what: string, limit: number): string {
  return `${bytes} bytes ${what} is over the limit of ${limit} bytes (${limit / 1024} KiB)`;
}

/** Like `spec.targets[3].resource.selector`: as deep as one part holds most of the bytes. */
function largestPart(spec: unknown): string {
  let [field, value] = ["spec", spec];
  for (let depth = 0; depth < 4 && typeof value === "object" && value; depth++) {
    const half = jsonBytes(value) / 2;
    const found = Object.entries(value).find(([, part]) => jsonBytes(part) > half);
    if (!found || !/^\w{1,40}$/.test(found[0])) break;
    field += Array.isArray(value) ? `[${found[0]}]` : `.${found[0]}`;
    value = found[1];
  }
  return field;
}
