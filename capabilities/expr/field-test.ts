import { at, isRecord } from "../base/json";
import { clip, quote, trim } from "../base/text";
import { OVER_BUDGET, withinBudget, type Spend } from "./budget";
import type { CelProgram } from "./cel";
import { causeOf, conditionOf, conditionsOf, equalFold, type Condition } from "./conditions";
import type { FieldTest } from "./goal";
import { evaluate, evaluateAll } from "./jsonpath/evaluate";
import { printed, ShapeProblem } from "./jsonpath/values";

/**
 * "cannotTell" holds success back, wherever the test stands. A test of a field that is just absent
 * does not hold.
 */
export type Verdict = "holds" | "doesNotHold" | "cannotTell";

export interface FieldResult {
  verdict: Verdict;
  /** What was seen, or why it cannot tell. */
  message: string;
  overBudget?: true;
}

function told(holds: boolean, message: string): FieldResult {
  return { verdict: holds ? "holds" : "doesNotHold", message };
}

function cannotTell(message: string): FieldResult {
  return { verdict: "cannotTell", message };
}

type ConditionTest = Extract<FieldTest, { type: "condition" }>;
type PathTest = Extract<FieldTest, { type: "jsonpath" }>;

interface Subject {
  secret: boolean;
  /** Its whole numbers are known to be ints, as those of a built-in kind are. */
  typed?: boolean;
}

const TYPES_SHOWN = 8;

/** Bytes of an expression before a cause, which must survive when several share one message. */
const BRIEF = 60;

/**
 * What `kubectl wait` would say of this object, leaving out whether its status is stale.
 * With `secret`, the message holds no value from the object or from the test.
 */
export function runFieldTest(
  test: FieldTest,
  object: unknown,
  { secret, typed }: Subject,
): FieldResult {
  if (test.type === "cel") return runCel(test.program, object, { secret, typed });
  return test.type === "condition"
    ? runCondition(test, object, secret)
    : runPath(test, object, secret);
}

function runCondition(test: ConditionTest, object: unknown, secret: boolean): FieldResult {
  const name = clip(test.condition);
  const found = conditionOf(object, test.condition);
  const status = found?.text;
  if (
    malformedBefore(
      at(object, "status", "conditions"),
      status === undefined ? undefined : found?.index,
    )
  ) {
    return cannotTell("status.conditions is not a list of conditions");
  }
  if (!found || status === undefined) {
    const message = secret ? `no condition ${name}` : absence(test, object);
    return found ? cannotTell(message) : told(false, message);
  }
  const holds = equalFold(status, test.status);
  if (secret) return told(holds, `condition ${name} ${hasOrLacks(holds)} status`);
  const want = holds || equalFold(test.status, "True") ? "" : `, want ${word(test.status)}`;
  return told(holds, `condition ${name} is ${word(status)}${cause(found)}${want}`);
}

/** kubectl reads the conditions in order, and aborts at one that is not an object. */
function malformedBefore(conditions: unknown, index: number | undefined): boolean {
  if (!Array.isArray(conditions)) return conditions !== undefined && conditions !== null;
  return !conditions.slice(0, index).every(isRecord);
}

function absence({ condition }: ConditionTest, object: unknown): string {
  const name = clip(condition);
  if (conditionOf(object, condition)) {
    return `condition ${name} has no status in text form, such as "True"`;
  }
  const types = conditionsOf(object).map(({ type }) => type);
  // Sorted, so that a controller that reorders its conditions causes no write.
  const shown = types.toSorted().slice(0, TYPES_SHOWN).map(word).join(", ") || "none";
  const more = types.length > TYPES_SHOWN ? ` and ${types.length - TYPES_SHOWN} more` : "";
  return `no condition ${name}; it has ${shown}${more}`;
}

function cause({ reason = "", message = "" }: Condition): string {
  const text = causeOf({ reason: clip(reason), message: clip(message, 200) });
  return text && ` (${text})`;
}

function word(text: string): string {
  return clip(text, 60) || '""';
}

function hasOrLacks(holds: boolean): string {
  return holds ? "has the given" : "does not have the given";
}

function runCel(program: CelProgram, object: unknown, { secret, typed }: Subject): FieldResult {
  const name = secret ? "the CEL expression" : clip(program.source.replace(/\s+/g, " "), 160);
  const outcome = program.evaluate(object, { typed });
  if (outcome.type === "cutOff") return cutOff(name);
  if (outcome.type === "answer") return told(outcome.holds, `${name} is ${outcome.holds}`);
  const why = secret ? outcome.problem : (outcome.detail ?? outcome.problem);
  const message = `${clip(name, BRIEF)} cannot be judged: ${why}`;
  return outcome.type === "absent" ? told(false, message) : cannotTell(message);
}

function cutOff(name: string): FieldResult {
  return {
    ...cannotTell(`${clip(name, BRIEF)} cannot be judged: ${OVER_BUDGET}`),
    overBudget: true,
  };
}

function runPath(test: PathTest, object: unknown, secret: boolean): FieldResult {
  // Only a filter can hold a literal, and every filter starts "?(".
  const name = secret && test.path.text.includes("?(") ? "the JSONPath" : clip(test.path.text, 160);
  const result = withinBudget(spend => judgePath(test, object, secret, spend));
  return result ? { ...result, message: `${name} ${result.message}` } : cutOff(name);
}

function judgePath(test: PathTest, object: unknown, secret: boolean, spend: Spend): FieldResult {
  return unlessMisshapen(() => {
    const found = (test.anyMatch ? evaluateAll : evaluate)(test.path, object, spend);
    if (found.length === 0) return notSet(test, secret);
    if (found.length === 1) return judgeMatch(test, found[0], secret);
    const count = secret ? "several" : found.length;
    if (!test.anyMatch) return cannotTell(`matches ${count} values, but must match one`);
    const each = found.map(match => {
      spend(4 + (typeof match === "string" ? match.length / 16 : 0));
      return unlessMisshapen(() => judgeMatch(test, match, secret));
    });
    const first = (wanted: Verdict): FieldResult | undefined =>
      each.find(({ verdict }) => verdict === wanted);
    return first("holds") ?? first("cannotTell") ?? each[0]!;
  });
}

function unlessMisshapen(judge: () => FieldResult): FieldResult {
  try {
    return judge();
  } catch (error) {
    if (!(error instanceof ShapeProblem)) throw error;
    return cannotTell(`cannot be judged: ${error.message}`);
  }
}

function wanted({ value }: PathTest, secret: boolean): string {
  return value === undefined || secret ? "" : `, want ${quote(value)}`;
}

function notSet(test: PathTest, secret: boolean): FieldResult {
  const message = `is not set${wanted(test, secret)}`;
  // kubectl puts a dot before these, and so looks for a key with no name.
  return /^\{\.[$@[]/.test(test.path.text)
    ? cannotTell(`${message}; start the path with a field, like {.status}`)
    : told(false, message);
}

function judgeMatch(test: PathTest, found: unknown, secret: boolean): FieldResult {
  if (test.value === undefined) return told(true, "is set");
  const seen = printed(found);
  const holds = trim(seen, /\p{White_Space}/u) === trim(test.value, /\p{White_Space}/u);
  if (secret) return told(holds, `${hasOrLacks(holds)} value`);
  return told(holds, `is ${quote(seen)}${holds ? "" : wanted(test, secret)}`);
}
