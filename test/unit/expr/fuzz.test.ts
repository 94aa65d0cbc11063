import fc from "fast-check";
import { expect, it } from "vitest";
import { parseDuration } from "../../../capabilities/expr/duration";
import { runFieldTest } from "../../../capabilities/expr/field-test";
import { parseFailTest, parseGoal } from "../../../capabilities/expr/goal";
import { SyntaxProblem } from "../../../capabilities/expr/syntax";
import { gadget } from "./kubectl-cases";

const noise = fc.string({ unit: "binary", maxLength: 3 });
const objects = fc.oneof(fc.constant(gadget), fc.jsonValue());

function soup(words: string) {
  const word = fc.oneof({ weight: 12, arbitrary: fc.constantFrom(...words.split(" ")) }, noise);
  return fc.array(word, { maxLength: 8 }).map(parts => parts.join(""));
}

const { cel } = fc.letrec<{ cel: string }>(tie => {
  const forms = (
    "A==B|A<B|A&&B|A+B|A/B|A in B|A[B]|[A,B]|{A:B}|A?B:A|!A|-A|size(A)|int(A)|has(A.a)|" +
    "A.all(x,B)|A.map(x,B)|A.split(B)|A.matches(B)|A.format(B)|A.join(B)|timestamp(A)"
  ).split("|");
  const fill = ([form, a, b]: [string, string, string]) =>
    `(${form.replace(/[AB]/g, slot => (slot === "A" ? a : b))})`;
  return {
    cel: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(..."self status status.conditions x 0 1.5 2u 'a' b'a' true null".split(" ")),
      fc.tuple(fc.constantFrom(...forms), tie("cel"), tie("cel")).map(fill),
    ),
  };
});

function refusedOr<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof SyntaxProblem) return undefined;
    throw error;
  }
}

it.each([
  ["JSONPath", "jsonpath=", soup(`{ } . .. [ ] [?( )] @ * , : ' " \\ = == < -1 0 status .status`)],
  ["CEL tokens", "cel=", soup(`self true 1 . ( ) [ ] { } ' " r \\ , ? : ! == || // .all(x, 1e999`)],
  ["well-formed CEL", "cel=", cel],
  ["any test", "", soup("condition= jsonpath= cel= = ready delete stuck Ready true {.status}")],
])("refuses or judges random %s, and never crashes", (_, prefix, texts) => {
  const seen = new Set<boolean | string>();
  const parsers = fc.constantFrom(parseGoal, parseFailTest);
  fc.assert(
    fc.property(texts, objects, parsers, (text, object, parse) => {
      const test = refusedOr(() => parse(prefix + text));
      if (!test) seen.add("refused");
      else if ("text" in test)
        seen.add(runFieldTest(test, object, { secret: false }).verdict === "holds");
    }),
    { seed: 31, numRuns: 4000 },
  );
  expect(seen).toEqual(new Set(["refused", true, false]));
});

it("refuses a random duration, or reads it as a finite length", () => {
  let read = 0;
  fc.assert(
    fc.property(soup(`0 1 15 ${"9".repeat(400)} . - e ns µs ms s m h d 1s 2h`), text => {
      const ms = refusedOr(() => parseDuration(text));
      if (ms !== undefined) read++;
      return ms === undefined || (ms >= 0 && ms <= Number.MAX_SAFE_INTEGER);
    }),
    { seed: 32, numRuns: 4000 },
  );
  expect(read).toBeGreaterThan(20);
});
