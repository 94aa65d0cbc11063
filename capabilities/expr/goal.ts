import { quote, trim } from "../base/text";
import { WeakCache } from "../base/weak-cache";
import { compileCel, type CelProgram } from "./cel";
import { parseDuration } from "./duration";
import { formHint } from "./form-hint";
import { parseJsonPath, type JsonPath } from "./jsonpath/parse";
import { SyntaxProblem } from "./syntax";

/** `text` is what the user wrote. It can hold a Secret's value, so take care where it is shown. */
export type FieldTest =
  | { type: "condition"; condition: string; status: string; text: string }
  /** With `anyMatch`, one value of several is enough. Without it, the path must match just one. */
  | { type: "jsonpath"; path: JsonPath; value: string | undefined; anyMatch?: true; text: string }
  | { type: "cel"; program: CelProgram; text: string };

/** `available` is `ready`, but one replica or endpoint is enough. */
export type Goal = { type: "ready"; available?: true } | { type: "create" | "delete" } | FieldTest;

export type FailTest = FieldTest | { type: "delete" } | Stuck;

/** `after`: milliseconds for which any cause that does not pass by itself may stand. */
type Stuck = { type: "stuck"; after?: number };

const MAX_BYTES = 4096;
const FIELD_FORMS = "condition=Type[=Status], jsonpath={.path}[=value] or cel=expression";
const CEL_FORM = 'write it like cel=status.phase == "Running"';
const JSONPATH_FORM = "write it like jsonpath={.status.phase}=Running";

const READY = { type: "ready" } as const;
const AVAILABLE = { type: "ready", available: true } as const;
const CREATE = { type: "create" } as const;
const DELETE = { type: "delete" } as const;

const parsed = new WeakCache<FieldTest>();

export function parseGoal(text: string): Goal {
  switch (text.toLowerCase()) {
    case "ready":
      return READY;
    case "available":
      if (text === "available") return AVAILABLE;
      // A Deployment's condition of that name asks for more, so a guess could pass too early.
      throw new SyntaxProblem(
        `${quote(text)} is not a known form: write available for at least one replica; or did you mean condition=Available?`,
      );
    case "create":
    case "exists":
      return CREATE;
    case "delete":
    case "deleted":
      return DELETE;
    default:
      return parseFieldTest(text, `available, ready, create, delete, ${FIELD_FORMS}`);
  }
}

export function parseFailTest(text: string): FailTest {
  if (/^stuck=/i.test(text))
    return { type: "stuck", after: parseDuration(splitAtEquals(text)[1]!) };
  switch (text.toLowerCase()) {
    case "stuck":
      return { type: "stuck" };
    case "delete":
    case "deleted":
      return DELETE;
    default:
      return parseAlarm(text, `delete, stuck, ${FIELD_FORMS}`);
  }
}

export function parseFieldTest(text: string, forms: string = FIELD_FORMS): FieldTest {
  return parsed.obtain(text, () => parseAnew(text, forms));
}

/** A test for bad news, of which any is enough. */
export function parseAlarm(text: string, forms?: string): FieldTest {
  const test = parseFieldTest(text, forms);
  return test.type === "jsonpath" ? { ...test, anyMatch: true } : test;
}

function parseAnew(text: string, forms: string): FieldTest {
  if (Buffer.byteLength(text) > MAX_BYTES) {
    throw new SyntaxProblem(`the expression is longer than the limit of ${MAX_BYTES} bytes`);
  }
  const [keyword, rest] = splitAtEquals(text);
  if (rest !== undefined && keyword.toLowerCase() === "condition") {
    const [condition, status = "True"] = splitAtEquals(rest);
    if (condition === "") {
      throw new SyntaxProblem("the condition has no type: write it like condition=Available");
    }
    return { type: "condition", condition, status, text };
  }
  if (rest !== undefined && keyword.toLowerCase() === "jsonpath") {
    return { type: "jsonpath", ...parsePathAndValue(rest), text };
  }
  if (rest !== undefined && keyword.toLowerCase() === "cel") {
    return { type: "cel", program: parseCel(rest), text };
  }
  const shown = rest === undefined ? keyword : `${keyword}=...`;
  const hint = formHint(keyword, rest !== undefined, forms);
  throw new SyntaxProblem(`${quote(shown)} is not a known form: use ${forms}${hint}`);
}

function parseCel(source: string): CelProgram {
  try {
    return compileCel(source, ["metadata", "spec", "status"]);
  } catch (error) {
    if (!(error instanceof SyntaxProblem)) throw error;
    throw new SyntaxProblem(`bad CEL: ${error.message}; ${CEL_FORM}`);
  }
}

function splitAtEquals(text: string): [string, string | undefined] {
  const place = text.indexOf("=");
  return place < 0 ? [text, undefined] : [text.slice(0, place), text.slice(place + 1)];
}

function parsePathAndValue(text: string): { path: JsonPath; value: string | undefined } {
  try {
    // A lone "=" splits and "==" does not. kubectl wait also splits inside a filter, which leaves
    // it unable to read the !=, <= and >= that kubectl get takes. We step over filters.
    const [split, extra] = [...text.matchAll(/\[\?\(.*?\)\]|==?/g)].filter(([it]) => it === "=");
    const path = parseJsonPath(text.slice(0, split?.index));
    if (!split) return { path, value: undefined };
    if (extra) throw new SyntaxProblem('the value cannot hold a lone "="');
    const value = trim(text.slice(split.index + 1), /["']/);
    if (value === "") throw new SyntaxProblem('no value follows "="');
    return { path, value };
  } catch (error) {
    if (!(error instanceof SyntaxProblem)) throw error;
    throw new SyntaxProblem(`bad JSONPath: ${error.message}; ${JSONPATH_FORM}`);
  }
}
