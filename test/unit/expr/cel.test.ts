import { describe, expect, it } from "vitest";
import { compileCel } from "../../../capabilities/expr/cel";
import { runFieldTest } from "../../../capabilities/expr/field-test";
import { parseFailTest, parseGoal } from "../../../capabilities/expr/goal";
import { SyntaxProblem } from "../../../capabilities/expr/syntax";
import { large, runaways } from "./cel-runaways";

const shop = {
  metadata: { name: "shop", labels: { "app.kubernetes.io/name": "shop" } },
  spec: { replicas: 3, ratio: 0.5, huge: 1e30, none: null, constructor: "x", $typeName: "a.B" },
  status: {
    ready: 3,
    since: "2024-05-01T10:00:00Z",
    conditions: [
      { type: "Synced", status: "False" },
      { type: "Ready", status: "True" },
    ],
  },
};

function run(source: string, object: unknown = shop, secret = false) {
  const test = parseGoal(`cel=${source}`);
  if (test.type !== "cel") throw new Error(`${source} is not CEL`);
  return runFieldTest(test, object, { secret });
}

describe("a CEL test", () => {
  it.each([
    "status.ready == spec.replicas && self.metadata.name == 'shop'",
    "spec.replicas / 2 == 1 && type(spec.replicas) == int",
    "spec.replicas > 2.5 && spec.ratio < 1 && spec.replicas == 3.0 && spec.huge > 1",
    "spec.none == null && spec.constructor == 'x' && !has(status.toString)",
    "status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')",
    "status.conditions.exists_one(c, c.status == 'True')",
    "status.conditions.map(c, c.type) == ['Synced', 'Ready']",
    "status.conditions.filter(c, c.status == 'True')[0].type == 'Ready'",
    "[1, 2].map(a, [3, 4].map(b, a * b)) + [[]] == [[3, 4], [6, 8], []]",
    "status.conditions[1] == {'status': 'True', 'type': 'Ready'}",
    "metadata.labels['app.kubernetes.io/name'] in ['shop', 'cart']",
    "metadata.labels.all(key, metadata.labels[key] == 'shop')",
    "status.missing == 1 || true",
    "double('1e-3') == 0.001 && int('-3') == -3 && uint('3') == 3u && int('3\\n'.trim()) == 3",
    "double('+Inf') > spec.huge && double('-Inf') < 0 && double('NaN') != double('NaN')",
    "timestamp(status.since) + duration('1h') > timestamp('2024-05-01T10:30:00Z')",
    "metadata.name.upperAscii().substring(1).matches('^H[A-Z]{2}$')",
    "'a:b:c'.split(':', 2) == ['a', 'b:c'] && 'a:b'.split(':', -1).join('-') == 'a-b'",
    "'aaa'.replace('a', 'b', 2) == 'bba' && 'aaa'.replace('a', '$&', -1) == '$&$&$&'",
    "'ab'.replace('', '-') == '-a-b-' && 'ab'.replace('a', 'x', 0) == 'ab'",
    "'%s/%d'.format([metadata.name, spec.replicas]) == 'shop/3' && strings.quote('a') == '\"a\"'",
    `'${"(".repeat(50)}' != '' // a comment`,
  ])("finds %s true, and its opposite false", source => {
    expect(run(source)).toEqual({ verdict: "holds", message: expect.stringMatching(/ is true$/) });
    expect(run(`!(${source}\n)`)).toEqual({
      verdict: "doesNotHold",
      message: expect.stringMatching(/ is false$/),
    });
  });

  it.each([
    ["status.phase != 'Failed'", shop, "field not found: phase"],
    ["status.phase != 'Failed'", {}, "field not found: status"],
    ["!has(status.error)", {}, "field not found: status"],
    ["status.conditions[5].type != ''", shop, "nothing is at [5]"],
    ["status.conditions[-1].type != ''", shop, "a whole number from 0"],
    ["status.ready > '2'", shop, "no matching overload"],
    ["double('') < 0.01", shop, "not a number"],
    ["!(double('n/a') > 0.01)", shop, "not a number"],
    ["int('') == 0", shop, "not a number"],
    ["uint(' ') == 0u", shop, "not a number"],
    ["int('9223372036854775808') != 0", shop, "out of range"],
    ["uint('-1') != 0u", shop, "not a number"],
    ["status.ready", shop, "of type int, not true or false"],
    ["'true'", shop, "of type string, not true or false"],
  ])("does not hold for %s, and says why", (source, object, why) => {
    const verdict = /not found|nothing is at/.test(why) ? "doesNotHold" : "cannotTell";
    expect(run(source, object)).toEqual({ verdict, message: expect.stringContaining(why) });
  });

  it.each([
    "self.data.key == 'hunter2'",
    "self.data.key != 'hunter2'",
    "int(self.data.key) > 0",
    "self.data[self.data.key] == ''",
    "''.matches(self.data.key + '(')",
    "self.data.key",
  ])("shows no value of a Secret for %s", source => {
    const { message } = run(source, { data: { key: "hunter2" } }, true);
    expect(message).toMatch(/^the CEL expression /);
    expect(message).not.toContain("hunter2");
  });

  it.each([
    [" ", "is empty"],
    ["status.phase = 'hunter2'", "at 1:14"],
    ["status.phase == hunter2", "unknown variable: use self, metadata, spec, status"],
    ["[1].all(x, true) && x == 1", "unknown variable"],
    ["x.all(x, true)", "unknown variable"],
    ["status.phase.startWith('hunter2')", '"startWith" is not a known function'],
    ["status.phase.startsWith()", "must be called like"],
    ["status.list.all(true)", "list.all(item, expression)"],
    ["status.?phase == 1", "use has()"],
    ["status.phase.matches('(?=hunter2)')", "RE2 syntax"],
    ["status.phase.matches('(hunter2hunter2){1000}')", "too large"],
    ["google.protobuf.Any{} == 1", "cannot be built"],
    [`${"(".repeat(33)}true${")".repeat(33)}`, "nest over 32 deep"],
    [`${"1+".repeat(200)}1 > 0`, "nests over 100 deep"],
  ])("refuses %s", (source, advice) => {
    expect(() => run(source)).toThrow(SyntaxProblem);
    expect(() => run(source)).toThrow(advice);
    expect(() => run(source)).not.toThrow("hunter2");
  });

  it.each(runaways)("stops %s, and calls the result unknown", (_, source) => {
    expect(run(source, large)).toEqual({
      verdict: "cannotTell",
      overBudget: true,
      message: expect.stringContaining("past its budget"),
    });
  });

  it.each([
    "self.n.map(x, x * 2).filter(x, x > 0).size() == 999",
    "self.long[29999] == self.keys.key9999 + 20000",
    "!self.text.contains('b')",
    "!self.text.substring(0, 5000).matches('^(a+)+b$')",
  ])("has room for %s on a large object", source => {
    expect(run(source, large).verdict).toBe("holds");
  });

  it("is a failOn test too", () => {
    expect(parseFailTest("CEL=true")).toMatchObject({ type: "cel", text: "CEL=true" });
  });
});

describe("a CEL program", () => {
  it.each([
    ["self == null", null],
    ["self == 'ok'", "ok"],
    ["self + 1 == 3", 2],
    ["self[0].up", [{ up: true }]],
  ])("finds %s true of %j", (source, self) => {
    expect(compileCel(source).evaluate(self)).toEqual({ type: "answer", holds: true });
  });

  it("knows only self unless it is given fields", () => {
    expect(() => compileCel("status.up")).toThrow("unknown variable: use self,");
  });

  it("is compiled once, however many others are compiled while it is held", () => {
    const first = compileCel("self == 0");
    expect(compileCel("self == 0")).toBe(first);
    for (let other = 1; other <= 300; other++) compileCel(`self == ${other}`);
    expect(compileCel("self == 0")).toBe(first);
  });
});
