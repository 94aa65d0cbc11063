// Text as the API server has it. Go counts and orders code points, and the library UTF-16 units.
import { celEnv, celFunc, celList, celMethod, CelScalar, isCelUint, listType } from "@bufbuild/cel";
import type { CelList, CelValue } from "@bufbuild/cel";
import { strings } from "@bufbuild/cel/ext";
import { current } from "./evaluation";

const { BOOL, BYTES, DYN, INT, STRING } = CelScalar;
const LIST = listType(DYN);
const { funcs } = celEnv({ funcs: strings });

const SURROGATE = /[\ud800-\udfff]/;

/** As Go's SplitN: the last part holds the rest. The library's drops it. */
function split(text: string, separator: string, most = -1n): string[] {
  if (most === 0n) return [];
  const parts = separator === "" ? [...text] : text.split(separator);
  current().spend(parts.length);
  if (most < 0n || parts.length <= most) return parts;
  const kept = Number(most) - 1;
  return [...parts.slice(0, kept), parts.slice(kept).join(separator)];
}

/** The library's `replace` takes quadratic time, and replaces nothing for a count of -1. */
function replace(this: string, old: string, fresh: string, most = -1n): string {
  const parts = old === "" ? ["", ...split(this, ""), ""] : split(this, old);
  const count = most < 0n ? parts.length : Math.min(Number(most) + 1, parts.length);
  current().spend((count * fresh.length) / 16);
  return [parts.slice(0, count).join(fresh), ...parts.slice(count)].join(old);
}

function codePoints(text: string): string | string[] {
  if (!SURROGATE.test(text)) return text;
  current().spend(text.length / 4);
  return [...text];
}

/** Where a code point starts, in UTF-16 units. */
function unitAt(text: string, place: bigint): number {
  const points = codePoints(text);
  if (place < 0n || place > points.length) throw new Error(`index ${place} is out of range`);
  return typeof points === "string"
    ? Number(place)
    : points.slice(0, Number(place)).join("").length;
}

function substring(this: string, start: bigint, end?: bigint): string {
  if (end !== undefined && start > end) throw new Error("the substring ends before it starts");
  return this.slice(unitAt(this, start), end === undefined ? undefined : unitAt(this, end));
}

const searches = (["indexOf", "lastIndexOf"] as const).flatMap(name => {
  function search(this: string, part: string, start?: bigint): bigint {
    const from = start === undefined ? undefined : unitAt(this, start);
    // Versions of the API server disagree on this one.
    if (from === this.length) throw new Error(`index ${start} is out of range`);
    const found = this[name](part, from);
    return BigInt(found < 0 ? found : codePoints(this.slice(0, found)).length);
  }
  return [
    celMethod(name, STRING, [STRING], INT, search),
    celMethod(name, STRING, [STRING, INT], INT, search),
  ];
});

function order(left: string, right: string): number {
  if (SURROGATE.test(left + right)) return Buffer.compare(Buffer.from(left), Buffer.from(right));
  return left < right ? -1 : Number(left > right);
}

/** The API server prints other values by rules of its own, such as 1,000.00 for "%.2f". */
function isPrintedAlike(clause: string, value: CelValue | undefined): boolean {
  if (/^%(\.\d)?f$/.test(clause)) {
    return typeof value === "number" && Math.abs(value) < 999 && !Object.is(value, -0);
  }
  if (clause.length > 2 || clause === "%e") return false;
  return isCelUint(value) || ["string", "bigint", "boolean"].includes(typeof value);
}

/** Go rounds the exact value, so 2.675 gives 2.67. Intl does that only for a true tie. */
function roundedFor(clause: string | undefined, value: CelValue): CelValue {
  if (typeof value !== "number") return value;
  const digits = Number(clause?.match(/\d/)?.[0] ?? 6);
  return Number.isInteger(value * 2 ** (digits + 1)) ? value : Number(value.toFixed(digits));
}

function format(this: string, values: CelList): string {
  const clauses = (this.match(/%[.\d]*[^]/g) ?? []).filter(clause => clause !== "%%");
  if (!clauses.every((clause, place) => isPrintedAlike(clause, values.get(place)))) {
    throw new Error("format takes text, ints and bools, and with %f a double below 999");
  }
  const rounded = [...values].map((value, place) => roundedFor(clauses[place], value));
  const result = funcs.find("format")!.call(0, this, [celList(rounded)]);
  if (typeof result !== "string") throw result as Error;
  return result;
}

function quote(text: string): string {
  // The library escapes NUL, and Go does not.
  const pieces = text.split("\0").map(it => funcs.find("strings.quote")!.call(0, undefined, [it]));
  return `"${pieces.map(piece => (piece as string).slice(1, -1)).join("\0")}"`;
}

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export const text = [
  ...strings,
  ...searches,
  celMethod("split", STRING, [STRING], LIST, function (separator) {
    return split(this, separator);
  }),
  celMethod("split", STRING, [STRING, INT], LIST, function (separator, most) {
    return split(this, separator, most);
  }),
  celMethod("replace", STRING, [STRING, STRING], STRING, replace),
  celMethod("replace", STRING, [STRING, STRING, INT], STRING, replace),
  celMethod("substring", STRING, [INT], STRING, substring),
  celMethod("substring", STRING, [INT, INT], STRING, substring),
  celMethod("charAt", STRING, [INT], STRING, function (place) {
    const start = unitAt(this, place);
    return [...this.slice(start, start + 2)][0] ?? "";
  }),
  celMethod("format", STRING, [LIST], STRING, format),
  celFunc("strings.quote", [STRING], STRING, quote),
  celFunc("string", [BYTES], STRING, bytes => utf8.decode(bytes)),
  celFunc("_<_", [STRING, STRING], BOOL, (left, right) => order(left, right) < 0),
  celFunc("_<=_", [STRING, STRING], BOOL, (left, right) => order(left, right) <= 0),
  celFunc("_>_", [STRING, STRING], BOOL, (left, right) => order(left, right) > 0),
  celFunc("_>=_", [STRING, STRING], BOOL, (left, right) => order(left, right) >= 0),
];
