import { readdirSync, readFileSync } from "node:fs";
import Ajv from "ajv";
import { describe, expect, it } from "vitest";
import { waitRequestJsonSchema } from "../../../capabilities/api/json-schema";
import { readSpec } from "../../../capabilities/api/plan";
import { parseDocuments } from "../../../cli/input/documents";
import { isMeantAsRequest } from "../../../cli/input/identity";
import { located, problemText } from "../../../cli/input/problems";
import { problemsOf } from "../../../cli/lint/problems";
import { BAD, GOOD, HEAD, resource, spec } from "./bad-requests";

const schema = JSON.parse(readFileSync("crds/schema/waitrequest.schema.json", "utf8"));
const validate = new Ajv({ strictKeywords: true }).compile(schema);

function lint(text: string, crds: unknown[] = []) {
  return parseDocuments(text)
    .filter(({ value }) => isMeantAsRequest(value))
    .flatMap(({ value, locator }) => {
      const origin = { source: "a.yaml", locator, path: [] };
      const problems = located(origin, problemsOf({ value, origin }, crds));
      return problems.map(problem => problemText(origin, problem));
    });
}

function schemaErrors(text: string) {
  return parseDocuments(text)
    .filter(({ value }) => isMeantAsRequest(value))
    .flatMap(({ value }) => (validate(value) ? [] : validate.errors));
}

it.each(BAD)("refuses bad request %#, with the fix", (text, said, bySchema = true) => {
  const output = lint(text).join("\n");
  expect(output).toMatch(said);
  expect(output).not.toMatch(/Invalid|expected|Too (big|small)|\^|undefined/);
  expect(schemaErrors(text).length > 0).toBe(bySchema);
});

it("reports a credential in a header, without its value", () => {
  const targets = [{ http: { url: "http://api", headers: { Authorization: "hunter2" } } }];
  const type = { apiVersion: "waitrequest.dev/v1alpha1", kind: "WaitRequest" };
  expect(lint(JSON.stringify({ ...type, metadata: { name: "a" }, spec: { targets } }))).toEqual([
    expect.stringMatching(/^(?!.*hunter2).*http\.headers: .*headersFrom or basicAuth$/),
  ]);
});

const examples = readdirSync("examples", { recursive: true })
  .filter(name => name.endsWith(".yaml"))
  .map(name => readFileSync(`examples/${name}`, "utf8"))
  .filter(text => /^kind: WaitRequest$/m.test(text) && !text.includes("{{"));

it.each([...GOOD, ...examples])("passes good request %#, as the schema does", text => {
  expect(lint(text)).toEqual([]);
  expect(schemaErrors(text)).toEqual([]);
});

it("finds the examples", () => expect(examples.length).toBeGreaterThan(10));

it("has the schema that make generate writes", () => {
  expect(schema).toEqual(waitRequestJsonSchema());
});

it("reports every problem once, in the file's order", () => {
  const text = `${HEAD}spec:
  runId: 42
  stableFor: 1h
  targets:
    - resource:
        kind: deployment/api
        name: 123
        for: Available
    # a comment
    - resource:
        kind: Deploymnet
        selector: app=web
        fieldSelector: a=b
        failOn:
          - stuck
          - broken
    - tcp: {address: "a:1"}
      tcp: {address: "b:1"}
`;
  expect(
    lint(text).map(line => /line (\d+): \S*?([\w[\]]+):/.exec(line).slice(1).join(" ")),
  ).toEqual([
    "5 runId",
    "6 stableFor",
    "9 kind",
    "10 name",
    "11 for",
    "14 kind",
    "15 selector",
    "19 failOn[1]",
    "21 tcp",
  ]);
});

it("finds the line in JSON that follows other JSON", () => {
  const [{ value }] = parseDocuments(spec("runId: 42"));
  const text = `{\n}\n${JSON.stringify(value, null, "\t")}`;
  const line = text.split("\n").findIndex(each => each.includes("runId")) + 1;
  expect(lint(text)).toEqual([expect.stringContaining(`line ${line}: spec.runId`)]);
});

it("leaves another project's WaitRequest alone", () => {
  expect(lint("apiVersion: example.com/v1\nkind: WaitRequest\nspec: {a: 1}")).toEqual([]);
});

describe("with a CRD", () => {
  const version = (name: string, field: string) => ({
    name,
    schema: { openAPIV3Schema: { properties: { status: { properties: { [field]: {} } } } } },
  });
  const crd = {
    spec: {
      group: "example.com",
      names: { kind: "Rule", plural: "rules" },
      versions: [version("v2beta1", "phase"), version("v1", "state")],
    },
  };
  const failOn = (fields: string, field: string) =>
    lint(resource(`${fields}, name: a, failOn: ['jsonpath={.status.${field}}=Bad']`), [crd]);

  it("checks a test's fields against the version that would be served", () => {
    expect(failOn("kind: Rule", "state")).toEqual([]);
    expect(failOn("kind: rules, apiVersion: example.com/v2beta1", "phase")).toEqual([]);
    expect(failOn("kind: Rule", "staet")).toEqual([
      expect.stringMatching(/failOn\[0\]: Rule has no field status.staet.*did you mean state\?/),
    ]);
  });
});

it("opens a stored request with unknown fields, and words admission's refusals alike", () => {
  const targets = [{ resource: { kind: "Pod", name: "a", later: 1 } }];
  expect(readSpec({ targets, later: 1 })).toHaveProperty("plan");
  expect(readSpec({ targets, mode: "once" })).toEqual({
    problems: ['spec.mode: "once" is not one of Once, Continuous; did you mean Once?'],
  });
});

it.each([
  [
    "postgres",
    { address: "db:5432", user: "app", query: "SELECT 1" },
    { query: "DROP TABLE a" },
    "query",
  ],
  ["mysql", { address: "db:3306", user: "app", query: "SELECT 1" }, { address: "db" }, "address"],
  ["redis", { address: "cache:6379", key: "warm" }, { cel: "self.role ==" }, "cel"],
  [
    "dryRun",
    { object: { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" } } },
    { object: { kind: "A" } },
    "object",
  ],
  ["job", { cronJob: "smoke" }, { cronJob: "Smoke Test" }, "cronJob"],
  ["time", { from: "09:00", until: "17:00" }, { timeZone: "Berlin" }, "timeZone"],
])("checks a %s target", (type, good, fault, field) => {
  const request = (target: object) =>
    JSON.stringify({
      apiVersion: "waitrequest.dev/v1alpha1",
      kind: "WaitRequest",
      metadata: { name: "a" },
      spec: { targets: [{ [type]: target }] },
    });
  expect([...lint(request(good)), ...schemaErrors(request(good))]).toEqual([]);
  expect(lint(request({ ...good, ...fault })).join()).toContain(`${type}.${field}`);
});
