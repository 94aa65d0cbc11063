import { quote } from "../../../base/text";
import { compileCel } from "../../../expr/cel";
import { asDouble, WholeDouble } from "../../../expr/doubles";
import { met, pending, type Result } from "../../../readiness/result";
import { NotThere } from "../network/failures";

export type Row = Record<string, unknown>;

/** How far a session got, or the query's rows. */
export type Answer = "listens" | "loggedIn" | Row[];

/** An integer that a double would round stays text. */
export function numberOrText(text: string): number | string {
  if (!/^-?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(text)) return text;
  const value = Number(text);
  return /^-?\d+$/.test(text) && !Number.isSafeInteger(value) ? text : value;
}

/** A value of a floating-point column, or one written with a point, is a double even if whole. */
export function cellOf(text: string, { float = false } = {}): unknown {
  if (!/^-?[\d.]/.test(text) || !(float || /[.e]/i.test(text))) return numberOrText(text);
  return Number.isFinite(Number(text)) ? asDouble(Number(text)) : text;
}

export function rowsOf(columns: { name: string }[], rows: unknown[][]): Row[] {
  if (new Set(columns.map(({ name }) => name)).size < columns.length) {
    throw new NotThere("BadQuery", "two columns of the query have one name; rename one with AS");
  }
  return rows.map(row => Object.fromEntries(columns.map(({ name }, at) => [name, row[at]])));
}

export function judgeCel(cel: string, self: unknown): Result {
  const outcome = compileCel(cel).evaluate(self);
  if (outcome.type !== "answer") {
    return pending("NotMatched", `cel has no answer: ${outcome.problem}`);
  }
  return outcome.holds
    ? met("Matched", `cel ${quote(cel)} is true`)
    : pending("NotMatched", `cel ${quote(cel)} is false`);
}

export function judgeAnswer({ cel }: { cel?: string }, answer: Answer): Result {
  if (answer === "listens")
    return met("Accepting", "the listener answers; no user was given to try it");
  if (answer === "loggedIn") return met("LoggedIn", "the login works, and a query is answered");
  if (cel !== undefined) return judgeCel(cel, { rows: answer });
  if (answer.length === 0) return pending("NoRows", "the query returns no row");
  return answer.every(saysNo)
    ? pending(
        "NoRows",
        "the query returns only false, 0, NULL or off; set cel if that should count",
      )
    : met("RowFound", "the query returns a row");
}

/** count(*), EXISTS, max() and SHOW return a row even when the answer is no. */
function saysNo(row: Row): boolean {
  // MySQL's SHOW VARIABLES and SHOW STATUS put the name beside each value.
  const values = "Variable_name" in row && "Value" in row ? [row.Value] : Object.values(row);
  return values.length > 0 && values.every(isNo);
}

/** SHOW gives every setting as text. */
function isNo(value: unknown): boolean {
  if (typeof value === "string") return /^(off|false|0)$/i.test(value);
  if (value instanceof WholeDouble) return value.value === 0;
  return value === false || value === 0 || value === null;
}
