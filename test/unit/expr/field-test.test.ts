import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { conditionOf } from "../../../capabilities/expr/conditions";
import { runFieldTest } from "../../../capabilities/expr/field-test";
import { parseGoal } from "../../../capabilities/expr/goal";
import { SyntaxProblem } from "../../../capabilities/expr/syntax";
import { agreements, anyCase, falseGreens, gadget, widerFilters } from "./kubectl-cases";

function run(expression: string, object: unknown = gadget, secret = false) {
  const goal = parseGoal(expression);
  if (!("text" in goal)) throw new Error(`${expression} is not a field test`);
  return runFieldTest(goal, object, { secret });
}

function outcome(expression: string, object: unknown = gadget) {
  try {
    return run(expression, object).verdict === "holds" ? "met" : "unmet";
  } catch (error) {
    if (error instanceof SyntaxProblem) return "refused";
    throw error;
  }
}

describe("a verdict", () => {
  it.each([...agreements, ...anyCase, ...falseGreens])(
    "on $expression is $ours",
    ({ expression, ours }) => {
      expect(outcome(expression)).toBe(ours);
    },
  );

  it.each(widerFilters)("on $path follows kubectl get", ({ path, prints }) => {
    expect(outcome(prints ? `jsonpath=${path}=${prints}` : `jsonpath=${path}`)).toBe(
      prints ? "met" : "unmet",
    );
  });

  it("never rests on an integer that JSON.parse has rounded", () => {
    const result = run("jsonpath={.n}=9007199254740992", JSON.parse('{"n":9007199254740993}'));
    expect(result).toEqual({
      verdict: "cannotTell",
      message: expect.stringContaining("too large"),
    });
  });

  it("is unmet when the conditions are not objects in a list", () => {
    const ready = { type: "Ready", status: "True" };
    for (const conditions of [ready, ["Ready", ready]]) {
      expect(run("condition=Ready", { status: { conditions } })).toEqual({
        verdict: "cannotTell",
        message: "status.conditions is not a list of conditions",
      });
    }
  });

  it("rests on the condition that readiness rules read", () => {
    expect(conditionOf(gadget, "late")).toMatchObject({ type: "Late", text: "True" });
    expect(conditionOf(gadget, "Boolean")).toMatchObject({ status: "True", text: undefined });
  });

  it("is reached for any object and any string of JSONPath's parts", () => {
    const parts = String.raw`. .. .* .status .ports .zones .port [0] [-1] [*] [1:] [0,1] ['port']
      [?( )] @ == != < >= = " ' "a" 80 1.5 true \ [ ] , $ [?(@.port>80)] [?(@)]`.split(/\s+/);
    const path = fc.array(fc.constantFrom(...parts), { maxLength: 6 }).map(it => it.join(""));
    const object = fc.oneof(fc.constant(gadget), fc.jsonValue());
    const seen = new Set<string>();
    fc.assert(
      fc.property(path, object, (tail, it) => void seen.add(outcome(`jsonpath=status${tail}`, it))),
      { seed: 1, numRuns: 3000 },
    );
    expect([...seen].sort()).toEqual(["met", "refused", "unmet"]);
  });
});

describe("a message", () => {
  it.each([
    ["condition=Ready", "condition Ready is True"],
    ["condition=Synced", "condition Synced is False (Drift: two fields differ)"],
    ["condition=Ready=False", "condition Ready is True, want False"],
    ["condition=Boolean", 'condition Boolean has no status in text form, such as "True"'],
    ["jsonpath=status.phase=Done", '{.status.phase} is "Running", want "Done"'],
    ["jsonpath=status.phase=Running", '{.status.phase} is "Running"'],
    ["jsonpath=status.absent=1", '{.status.absent} is not set, want "1"'],
    ["jsonpath=status.zones[*]", "{.status.zones[*]} matches 3 values, but must match one"],
    ["jsonpath=status.none[0]", "{.status.none[0]} cannot be judged: the list is empty"],
    ["jsonpath=status.only=x", "{.status.only} cannot be judged: an object cannot be compared"],
    ["jsonpath={$.kind}", "{.$.kind} is not set; start the path with a field, like {.status}"],
  ])("for %s reads %s", (expression, message) => {
    expect(run(expression).message).toBe(message);
  });

  it("lists the conditions that there are, in a fixed order", () => {
    const conditions = [{ type: "Synced" }, { type: "Ready" }];
    expect(run("condition=Foo", { status: { conditions } }).message).toBe(
      "no condition Foo; it has Ready, Synced",
    );
    expect(run("condition=Foo", {}).message).toBe("no condition Foo; it has none");
  });

  it("stays one short, well-formed line whatever the object holds", () => {
    const long = `\u001b[2J\n${"😀".repeat(5000)}`;
    const conditions = Array(50).fill({ type: long, status: long });
    conditions.push({ type: "Ready", status: long, reason: long, message: long });
    for (const expression of ["condition=Ready", "condition=Foo", "jsonpath=long=x"]) {
      const { message } = run(expression, { long, status: { conditions } });
      expect(message.length).toBeLessThan(600);
      expect(message).not.toMatch(/[\p{Cc}\p{Cs}]/u);
    }
  });

  it.each([
    "jsonpath={.data.key}=VALUE",
    "jsonpath={.data.key}=VALUEx",
    "jsonpath={.data.absent}=VALUE",
    "jsonpath={.data.key.*}",
    "jsonpath={.data.key[0]}",
    'jsonpath={.data.key[?(@=="VALUE")]}',
    'jsonpath={.list[?(@=="VALUE")]}=VALUE',
    'jsonpath={.list[0,?(@=="VALUE")]}',
    "condition=Ready=VALUE",
    "condition=Absent",
  ])("about a Secret is the same whatever the value, for %s", expression => {
    const message = (value: string) => {
      const conditions = [{ type: "Ready", status: value, reason: value }, { type: value }];
      const object = { data: { key: value }, list: [value], status: { conditions } };
      return run(expression.replaceAll("VALUE", value), object, true).message;
    };
    expect(message("aHVudGVyMg")).toBe(message("c3dvcmRmaXNoIQ"));
  });
});
