import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { judge, waitFor } from "../../../index";

const text = readFileSync("examples/rules/rules.yaml", "utf8");
const database = parse(readFileSync("examples/rules/database.yaml", "utf8"));
const rule = (kinds: string, ...checks: object[]) => ({ kinds, checks });
const ready = rule("Database.example.com", { is: "Ready" });
const crd = (annotations: object) => ({
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { annotations },
  spec: { group: "example.com", names: { kind: "Database" } },
});

test.each([text, parse(text).rules].map(rules => ({ rules })))(
  "rules count for one call only %#",
  ({ rules }) => {
    expect(judge(database, { rules, explain: true })).toMatchObject({
      state: "Pending",
      message: "shards are still moving",
      rule: "options.rules: Database.example.com",
    });
    expect(judge(database).state).toBe("Met");
  },
);

test.each([
  { "waitrequest.dev/ready": "condition=Never" },
  { "waitrequest.dev/failed": "condition=Ready" },
  { "waitrequest.dev/ready": "nonsense" },
])("a rule outranks %j", annotations => {
  expect(judge(database, { rules: [crd(annotations)] }).state).not.toBe("Met");
  expect(judge(database, { rules: [crd(annotations), ready] }).state).toBe("Met");
});

test("a rule replaces the project's, with its stamps", () => {
  const metadata = { name: "a", annotations: { "argocd.argoproj.io/refresh": "hard" } };
  const app = { ...database, apiVersion: "argoproj.io/v1alpha1", kind: "Application", metadata };
  expect(judge(app).state).toBe("Pending");
  expect(judge(app, { rules: [rule("*.argoproj.io", { is: "Ready" })] }).state).toBe("Met");
});

test("its stamps hold back a test of the status", () => {
  const rules = [{ ...ready, stamps: [{ same: ["status.shards", "spec.shards"] }] }];
  expect(judge(database, { for: "condition=Ready", rules }).state).toBe("Pending");
});

test("the most specific rule wins, in any case of letters", () => {
  const rules = [
    rule("*.example.com", { is: "Ready" }),
    rule("database.example.com", { is: "Up" }),
  ];
  expect(judge(database, { rules }).state).toBe("Pending");
});

test("a domain's rule leaves built-in kinds alone", () => {
  const lease = { apiVersion: "coordination.k8s.io/v1", kind: "Lease", metadata: { name: "a" } };
  expect(judge(lease, { rules: [rule("**.k8s.io", { is: "Up" })] })).toEqual(judge(lease));
});

test.each([
  [text.replace("isNot", "isNott"), /^options.rules: line 7: .*did you mean isNot/],
  ["```yaml\n" + text + "```", /line 1: .*remove the Markdown fence/],
  [text.replace("kinds: ", "kinds:\u00a0"), /line 4: .*no-break spaces/],
  ["rules.yaml", /give the file's text, not its path/],
  ["", /the file is empty/],
  [{ rules: [] }, /^options.rules: must be a list of rules/],
  [[null], /^options.rules\[0\]: it must be a map/],
  [[ready, ready], /^options.rules\[1\].kinds: Database.example.com has a rule already/],
  [[rule("Deployment.apps")], /a built-in kind takes no rule/],
  [[rule("Ingress.networking.k8s.io")], /a built-in kind takes no rule/],
  [[rule("Database")], /add the group/],
  [[rule("databases.example.com")], /not the CRD's name/],
])("bad rules are refused %#", async (rules, said) => {
  expect(() => judge(database, { rules } as never)).toThrow(said);
  const spec = { targets: [{ command: ["true"] }] };
  const { status } = await waitFor(spec, { rules } as never).catch(error => error);
  expect(status.message).toMatch(said);
  expect(status.conditions[0].reason).toBe("InvalidOptions");
});

test("a fault keeps its place in a list with CRDs, which only judge takes", async () => {
  const rules = [crd({}), rule("Database.example.com", { iss: "Ready" })];
  expect(() => judge(database, { rules })).toThrow("options.rules[1].checks[0].iss");
  await expect(waitFor({ targets: [{ command: ["true"] }] }, { rules })).rejects.toThrow(
    "a wait reads CRDs from the cluster",
  );
});
