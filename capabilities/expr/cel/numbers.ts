// Numbers as the API server has them. The library converts text with JavaScript's Number and
// BigInt, which read "" as 0 and "0x10" as 16, and "+Inf", as Prometheus writes it, as NaN.
import {
  celFunc,
  CelScalar,
  celUint,
  isCelList,
  isCelMap,
  isCelUint,
  type CelValue,
} from "@bufbuild/cel";
import { decimalText } from "../jsonpath/values";
import { current } from "./evaluation";

const { DOUBLE, INT, STRING, UINT } = CelScalar;

/** `/` between two numbers from the data. Put in by instrument.ts. */
export const RATIO = "@/";

const COMPARISON = /^_(<|<=|>|>=|==|!=)_$/;
/** More than a double can be off from the 64-bit integer that it was rounded from. */
const ROUNDING = 4096;

function toDouble(text: string): number {
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return NaN;
  if (!/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text)) throw notANumber(text);
  if (!Number.isFinite(Number(text))) throw new Error("the number is out of range");
  return Number(text);
}

function toWhole(text: string, form: RegExp, wrap: typeof BigInt.asIntN): bigint {
  if (!form.test(text)) throw notANumber(text);
  const number = BigInt(text);
  if (wrap(64, number) !== number) throw new Error("the number is out of range");
  return number;
}

function notANumber(text: string): Error {
  const hint = text.trim() && text.trim() !== text ? "; trim() removes the space around it" : "";
  return new Error(`the text is not a number${hint}`);
}

/** As Go's %g. */
function toText(number: number): string {
  if (number === 0) return Object.is(number, -0) ? "-0" : "0";
  if (Math.abs(number) === Infinity) return number < 0 ? "-Inf" : "+Inf";
  return decimalText(number);
}

export const numbers = [
  celFunc("double", [STRING], DOUBLE, toDouble),
  celFunc("int", [STRING], INT, text => toWhole(text, /^[+-]?\d+$/, BigInt.asIntN)),
  celFunc("uint", [STRING], UINT, text => celUint(toWhole(text, /^\d+$/, BigInt.asUintN))),
  celFunc("string", [DOUBLE], STRING, toText),
];

/** Why the result of this call could not be trusted, if it could not. */
export function numberProblem(name: string, operands: CelValue[]): string | undefined {
  const [left, right] = operands.map(it => (isCelUint(it) ? it.value : it));
  if (mayHideNaN(name, left)) return "lists and maps cannot be compared beside a NaN";
  if (COMPARISON.test(name)) return comparisonProblem(name, left, right);
  if (/^(_.*_|string|@in|@\/)$/.test(name) && operands.some(isRounded)) return TOO_LARGE;
  return divisionProblem(name, left, right);
}

function divisionProblem(name: string, left: unknown, right: unknown): string | undefined {
  if (typeof left !== "bigint" || typeof right !== "bigint" || right === 0n) return undefined;
  if ((name === "_/_" || name === RATIO) && left % right !== 0n) return remainderProblem(name);
  return name === "_%_" && left === -(2n ** 63n) && right === -1n ? "integer overflow" : undefined;
}

/** Outside the built-in kinds, a whole number may well be a double that was written with no point. */
function remainderProblem(name: string): string | undefined {
  current().truncated = true;
  return name === RATIO && !current().typed
    ? "the division would drop a remainder: write double(a) / double(b), or int(a) / int(b)"
    : undefined;
}

/** The library finds a list equal to itself, even if it holds a NaN. */
function mayHideNaN(name: string, left: unknown): boolean {
  const compares = name === "@in" || COMPARISON.test(name);
  return compares && current().nan === true && (isCelList(left) || isCelMap(left));
}

const TOO_LARGE = "a number is too large to use exactly";

function comparisonProblem(name: string, left: unknown, right: unknown): string | undefined {
  const { truncated } = current();
  current().truncated = false;
  const both = [left, right];
  if (!both.every(it => typeof it === "number" || typeof it === "bigint")) return undefined;
  // Go and JavaScript write the double 50.0 as 50, so two ints may well have been meant as doubles.
  if (truncated && both.some(it => typeof it === "number")) {
    return "dividing two ints drops the remainder: write double(a) / double(b)";
  }
  if (both.some(Number.isNaN) && /[<>]/.test(name)) return "NaN cannot be ordered";
  const inexact = both.some(isRounded) || (typeof left !== typeof right && both.some(isLarge));
  return inexact && Math.abs(Number(left) - Number(right)) < ROUNDING ? TOO_LARGE : undefined;
}

function isRounded(value: unknown): boolean {
  return current().rounded.has(value);
}

function isLarge(value: unknown): boolean {
  return typeof value === "bigint" && !Number.isSafeInteger(Number(value));
}
