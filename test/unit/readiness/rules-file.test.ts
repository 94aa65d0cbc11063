import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { applyRule } from "../../../capabilities/readiness/custom/apply";
import { rulesJsonSchema } from "../../../capabilities/readiness/custom/format";
import { projects } from "../../../capabilities/readiness/custom/projects";
import { ruleSet } from "../../../capabilities/readiness/custom/rule-set";
import { parseRules } from "../../../capabilities/readiness/custom/rules-file";

/** The first check is on line 4. */
const file = (checks: string[], rest = "") =>
  `rules:\n  - kinds: Database.example.com\n    checks:\n${checks.map(each => `      - ${each}\n`).join("")}    ${rest}\n`;

const having = (...texts: string[]) => ({
  conditions: texts
    .map(text => text.split(/[=:]/))
    .map(([type, status, reason]) => ({ type, status, reason })),
});

function stateOf(text: string, status?: object) {
  const rule = ruleSet([parseRules(text)])("Database.example.com")!;
  return applyRule(rule, { spec: { shards: 3 }, status }).result.state;
}

describe("a rule", () => {
  const ready = having("Ready=True");
  const shards = "{ cel: status.shards == spec.shards, message: moving }";

  it.each([
    [["{ is: Ready, reasons: [Up] }"], having("Ready=True:Up"), having("Ready=True:Accepted")],
    [[shards], { shards: 3 }, { shards: 2 }],
    [[shards], { shards: 3 }, { other: 3 }],
    [["is: Progressing"], having("Progressing=True"), having("Progressing=Unknown")],
    [["{ field: status.phase, in: Paused }"], { phase: "Paused" }, { phase: "Running" }],
  ])("with %j passes only what it lists", (checks, good, bad) => {
    expect([good, bad].map(status => stateOf(file(checks), status))).toEqual(["Met", "Pending"]);
  });

  it.each([
    ["status", "isNot: Moving", undefined],
    ["condition=Moving", "isNot: Moving", having("Moving=Unknown")],
    ["condition=Moving", "{ heldBy: Moving, reasons: Up }", having("Moving=True:Down")],
    [
      "condition=Moving",
      "{ each: status.a, checks: [isNot: Moving] }",
      { a: [having("Moving=Unknown")] },
    ],
    ["status.mode", "{ fieldNot: status.mode, in: Broken }", { mode: "RESTARTING" }],
    ["condition=Degraded", "is: Ready", having("Ready=True", "Degraded=True")],
    ["condition=Ready", "is: Synced", having("Ready=False", "Synced=True")],
    ["status.state", "is: Ready", { ...ready, state: "RESTARTING" }],
    ["status.parts", "is: Ready", { ...ready, parts: [{ phase: "Failed" }] }],
    ["contradictions", "is: Ready", { ...ready, ready: false }],
  ])("needs the waiver %s beside %s", (waiver, check, status) => {
    expect(stateOf(file([check]), status)).toBe("Pending");
    expect(stateOf(file([check], `waives: { ${waiver}: It is so. }`), status)).toBe("Met");
  });
});

describe("a rules file", () => {
  const withRest = (rest: string) => file(["is: Ready"], rest);

  it.each([
    [
      file(["is: Ready", "isnt: Moving"]),
      /^line 5: rules\[0\].checks\[1\].isnt: did you mean isNot/,
    ],
    [file(["Ready"]), /^line 4: .*a key and a value.* is, /],
    [file(["is: Ready\n        isNot: Moving"]), /^line 5: .*isNot: .*start a new item/],
    [file(["is: Ready\n        is: Synced"]), /^line 5: is is given twice/],
    [file(["is: Ready=True"]), /^line 4: .*write it like Ready/],
    [file(["is: []"]), /^line 4: .*it is empty/],
    [file(["cel: status.a == 1"]), /^line 4: .*message: it is missing/],
    [file(["{ cel: status.a ==, message: a }"]), /^line 4: .*bad CEL/],
    [file(["field: '{.status.phase}'"]), /^line 4: .*like status.phase/],
    [file(["when: { has: spec.a }\n        then:\n          - iss: A"]), /^line 6: .*then\[0\]/],
    [file(["is: Ready", "named: constructor"]), /^line 5: .*use one of .*lastIsReady/],
    [file(["named: namesParents"]), /^line 4: .*no check has that name/],
    [withRest("waives: { count: It is so. }"), /^line 5: .*one of .*counts/],
    [withRest("waives: { counts: }"), /^line 5: .*give the reason/],
    [
      withRest("evidence: { level: controller, repository: a/b, path: c }"),
      /commit: it is missing/,
    ],
    [withRest("evidence: { level: read }"), /^line 5: .*use run, controller or docs/],
    [`${file(["is: A"])}  - { kinds: Database.example.com, checks: [] }`, /^line 6: .*already/],
    ["rules:\n  - kinds: *.example.com\n", /^line 2: not valid YAML.*quote/],
    ["rules:\n  - { kinds: Deployment, checks: [] }", /^line 2: .*like Database.example.com/],
    ["rules: []\n---\nrules: []", /^line 2: a second document/],
    ["", /^line 1: the file is empty/],
  ])("is refused with its line and the fix (%#)", (text, message) => {
    expect(() => parseRules(text)).toThrow(message);
  });

  it("may have a byte-order mark and Windows line ends", () => {
    const text = file(["is: Ready"]);
    expect(parseRules(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(parseRules(text));
  });

  it("is shown in the manual as it is read", () => {
    const [, example] = /```yaml\n(.*?)```/s.exec(readFileSync("docs/add-a-rule.md", "utf8"))!;
    expect(parseRules(example!).rules).toHaveLength(2);
  });

  it("has a current JSON Schema, which takes the projects' rules and no slip", () => {
    const schema = JSON.parse(readFileSync("crds/schema/rules.schema.json", "utf8"));
    expect(schema).toEqual(rulesJsonSchema());
    const valid = new Ajv().compile(schema);
    expect(projects().filter(({ rules }) => !valid({ rules }))).toEqual([]);
    expect(valid(parse(file(["isnt: Ready"])))).toBe(false);
    expect(valid(parse(withRest("evidence: { level: controller }")))).toBe(false);
  });
});

it("gives each project a name of its own", () => {
  const names = projects().map(({ project }) => project);
  expect(new Set(names).size).toBe(names.length);
});
