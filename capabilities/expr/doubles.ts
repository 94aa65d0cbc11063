// To CEL, 50.0 is a double and 50 an int, and they divide differently. JavaScript has one 50.
import { numberAt } from "../base/json";

const KEY = "\0double";
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

export class WholeDouble {
  constructor(readonly value: number) {}
}

/** What CEL reads as a double, even if it is whole. */
export function asDouble(value: number): number | WholeDouble {
  return Number.isInteger(value) ? new WholeDouble(value) : value;
}

/** As JSON.parse, but a number with a point or an exponent stays a double. */
export function parseKeepingDoubles(text: string): unknown {
  // The pattern is linear, and finds the right tokens, only in well-formed JSON.
  const plain: unknown = JSON.parse(text);
  const marked = text.replace(STRING_OR_NUMBER, token =>
    /^-?\d+[.eE]/.test(token) && Number.isInteger(Number(token))
      ? `{${JSON.stringify(KEY)}:${token}}`
      : token,
  );
  if (marked === text) return plain;
  return JSON.parse(marked, (_, json: unknown) => {
    const value = numberAt(json, KEY);
    return value === undefined ? json : asDouble(value);
  });
}
