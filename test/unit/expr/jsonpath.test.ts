import fc from "fast-check";
import { expect, it } from "vitest";
import { runFieldTest } from "../../../capabilities/expr/field-test";
import { evaluate } from "../../../capabilities/expr/jsonpath/evaluate";
import { parseJsonPath } from "../../../capabilities/expr/jsonpath/parse";
import { SyntaxProblem } from "../../../capabilities/expr/syntax";

const find = (path: string, object: unknown) => evaluate(parseJsonPath(path), object, () => {});

function nested(depth: number) {
  let object: unknown = { leaf: 1 };
  for (let level = 0; level < depth; level++) object = { inner: object };
  return object;
}

it.each([
  ["n[*]", [0, 1, 2, 3, 4]],
  ["n[1:4]", [1, 2, 3]],
  ["n[-2:]", [3, 4]],
  ["n[::2]", [0, 2, 4]],
  ["n[9:9]", []],
  ["n[4, 0:2]", [4, 0, 1]],
  ["n[?(@>=3)]", [3, 4]],
  ["n[?(@!=3)]", [0, 1, 2, 4]],
])("finds at %s the values %j", (path, values) => {
  expect(find(path, { n: [0, 1, 2, 3, 4] })).toEqual(values);
});

it("reaches any key once its punctuation is escaped", () => {
  const key = fc.string({ minLength: 1 }).filter(text => !/[\\{}]/.test(text));
  fc.assert(
    fc.property(key, fc.jsonValue(), (name, value) => {
      const path = `{.top.${name.replace(/\W/g, "\\$&")}}`;
      expect(find(path, { top: { [name]: value } })).toEqual([value]);
    }),
    { seed: 2 },
  );
});

it("filters integers as arithmetic does", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -5, max: 5 })), fc.nat(5), (n, limit) => {
      expect(find(`n[?(@<${limit})]`, { n })).toEqual(n.filter(value => value < limit));
      expect(find(`n[?(@<=-${limit})]`, { n })).toEqual(n.filter(value => value <= -limit));
    }),
    { seed: 3 },
  );
});

it("searches an object far deeper than the call stack", () => {
  expect(find("{..leaf}", nested(100_000))).toEqual([1]);
});

it("searches a list far longer than an argument list", () => {
  expect(find("{..leaf}", { n: [...Array(300_000).fill(0), { leaf: 1 }] })).toEqual([1]);
});

it.each([
  ["unions that double", `inner${"['inner','inner']".repeat(60)}`, nested(100)],
  ["repeated descent", `{${"..inner".repeat(20)}}`, nested(200)],
  ["the bytes of a long string", "s['*','*']", { s: "x".repeat(900_000) }],
  ["comparing long strings", "n[?(@<@)]", { n: Array(5000).fill("x".repeat(900_000)) }],
])("gives up on %s", (_, path, object) => {
  const test = {
    type: "jsonpath",
    path: parseJsonPath(path),
    value: undefined,
    text: path,
  } as const;
  expect(runFieldTest(test, object, { secret: false })).toEqual({
    verdict: "cannotTell",
    overBudget: true,
    message: expect.stringContaining("past its budget"),
  });
});

it.each(["[", "[?(", '[?("', '[?("\\"', "'", "[0,", "[?(@)]["])(
  "refuses a long run of %s",
  part => {
    expect(() => parseJsonPath(`a ${part.repeat(1001)}`)).toThrow(SyntaxProblem);
  },
);
