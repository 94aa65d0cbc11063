import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { runFieldTest } from "../../../capabilities/expr/field-test";
import { parseFailTest, parseFieldTest } from "../../../capabilities/expr/goal";
import { judgementOf, parseTests } from "../../../capabilities/readiness/judgement";
import { judgeObject } from "../../../capabilities/readiness/object";
import { judge as judgeReply } from "../../../capabilities/targets/http/judge";

const judge = (object: unknown, texts: object, annotations?: object) => {
  const crd = { metadata: { name: "widgets.example.com", annotations } };
  const crds = new Map(annotations ? [["Widget.example.com", crd]] : []);
  return judgementOf(object, parseTests(texts, String), { crds });
};
const ready = { type: "Ready", status: "True" };
const widget = (status: unknown) => ({
  apiVersion: "example.com/v1",
  kind: "Widget",
  metadata: { name: "w", generation: 2, labels: { status: "live" } },
  status,
});

const pod = {
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "web" },
  spec: {
    containers: [
      { image: "app:good", ports: [] },
      { image: "app:bad", ports: [{ containerPort: 80 }] },
      { image: "app:bad" },
    ],
  },
  status: {
    phase: "Running",
    conditions: [ready],
    containerStatuses: [
      { restartCount: 5, state: { running: {} } },
      { restartCount: 0, state: { waiting: { reason: "Bad" } } },
    ],
  },
};

describe("failOn on a ready pod", () => {
  it.each([
    ["D1", "jsonpath={.spec.containers[*].image}=app:bad", "Failed"],
    ["D1", "jsonpath={..image}", "Failed"],
    ["D1", "jsonpath={.spec.containers[*].ports[*].containerPort}=80", "Failed"],
    ["D1", "jsonpath={.spec.containers[*].ports[0].containerPort}=80", "Failed"],
    ["D1", "jsonpath={.spec.containers[*].image}=app:worse", "Met"],
    ["D1", "jsonpath={.spec.containers[7].image}=app:bad", "Met"],
    ["D1", "jsonpath={.spec.containers.image}=app:bad", "Pending"],
    ["D1", "jsonpath={$.status.phase}=Running", "Pending"],
    ["D2", 'jsonpath={.status.containerStatuses[?(@.restartCount>"3")]}', "Pending"],
    ["D2", 'cel=status.containerStatuses[0].restartCount > "3"', "Pending"],
    ["D2", "cel=status.containerStatuses.restartCount > 3", "Pending"],
    ["D2", "cel=status.phase", "Pending"],
    ["D2", 'cel=status.reason == "Evicted" || status.phase > 3', "Pending"],
    ["D2", 'cel=(status.reason == "Evicted" || status.phase) || false', "Pending"],
    [
      "D2",
      'cel=status.containerStatuses.exists_one(c, c.state.waiting.reason == "Bad")',
      "Pending",
    ],
    ["D2", 'cel="Bad" in status.containerStatuses.map(c, c.state.waiting.reason)', "Pending"],
    ["D2", 'cel=status.containerStatuses.exists(c, c.state.waiting.reason == "Bad")', "Failed"],
    ["D2", "cel=size(status.containerStatuses.filter(c, c.state.terminated.code > 0)) > 0", "Met"],
    ["D2", 'cel=status.reason == "Evicted"', "Met"],
    ["D2", "cel=status.containerStatuses[2].restartCount > 3", "Met"],
    ["D2", "jsonpath={.metadata.managedFields[*].manager}=kubectl-edit", "Pending"],
    ["D2", "condition=Absent", "Met"],
  ])("%s: %s leaves it %s", (_, test, state) => {
    expect(judge(pod, { for: "condition=Ready", failOn: [test] }).state).toBe(state);
  });

  it("D2: says why it cannot tell", () => {
    expect(judge(pod, { failOn: ["cel=status.phase > 3"] })).toMatchObject({
      reason: "CannotTell",
      message: expect.stringMatching(/^failOn: .*no matching overload for > on \(string, int\)/),
    });
  });
});

describe("a status that is out of date", () => {
  const behind = widget({ observedGeneration: 1, lastAppliedRevision: "a" });

  it.each([
    "jsonpath={..lastAppliedRevision}",
    "jsonpath={.*.lastAppliedRevision}",
    'cel=self["sta" + "tus"].lastAppliedRevision == "a"',
    'cel=[self].all(it, it["\\x73tatus"].lastAppliedRevision == "a")',
  ])("D3: cannot answer %s", test => {
    for (const texts of [{ for: test }, { when: [test] }, { failOn: [test] }]) {
      expect(judge(behind, { for: "create", ...texts })).toMatchObject({
        state: "Pending",
        message: expect.stringContaining("out of date"),
      });
    }
  });

  it("D3: does not bear on a label that is called status", () => {
    const when = ["jsonpath={.metadata.labels.status}=live"];
    expect(judge(behind, { for: "create", when }).state).toBe("Met");
  });

  const conditions = [
    { ...ready, observedGeneration: 1 },
    { type: "Degraded", status: "False", observedGeneration: 2 },
  ];
  it.each([
    ['cel=status.conditions.all(c, c.status == "True" || c.type == "Degraded")', "Pending"],
    ['cel=status.conditions.exists(c, c.type != "Degraded" && c.status == "True")', "Pending"],
    ['jsonpath={.status.conditions[?(@.type!="Degraded")].status}=True', "Pending"],
    ['jsonpath={.status.parents[0].conditions[?(@.type=="Ready")].status}=True', "Pending"],
    ['cel=status.parents.all(p, p.conditions.exists(c, c.type == "Ready"))', "Pending"],
    ['cel=status.parents.all(p, p.conditions.exists(c, c.type == "Degraded"))', "Met"],
    ['jsonpath={.status.conditions[?(@.type=="Degraded")].status}=False', "Met"],
    ['cel=status.conditions.all(c, c.type != "Degraded" || c.status == "False")', "Met"],
    ['cel=status.conditions.filter(c, c.type in ["Degraded"])[0].status == "False"', "Met"],
    ['cel=has(self.status) && status.conditions.exists(c, "Degraded" == c.type)', "Met"],
  ])("D4: with a stale Ready and a fresh Degraded, %s is %s", (test, state) => {
    expect(
      judge(widget(test.includes("parents") ? { parents: [{ conditions }] } : { conditions }), {
        for: test,
      }).state,
    ).toBe(state);
  });
});

it.each([
  ['{"errors":50.0,"total":100.0}', "self.errors / self.total < 0.01", "Pending"],
  ['{"errors":50,"total":100}', "self.errors / self.total < 0.01", "Pending"],
  ['{"errors":50,"total":100}', "self.errors / self.total * 100 < 1", "Pending"],
  ['{"errors":5e1,"total":1E2}', "self.errors / self.total == 0.5", "Met"],
  ['{"errors":1.0,"total":1000.0}', "self.errors / self.total < 0.01", "Met"],
  ['{"n":3.0,"s":"\\\\\\" 1.0"}', "self.n == 3 && self.s.endsWith(' 1.0')", "Met"],
  ['{"n":3}', "self.n == 3 && self.n / 2 == 1", "Met"],
  ['{"id":9007199254740993}', "self.id == 9007199254740992", "Pending"],
  ['{"id":9007199254740993}', "self.id > 0", "Met"],
  ['{"rate":"NaN"}', "!(double(self.rate) > 0.01)", "Pending"],
])("D5: for the body %s, %s is %s", (body, cel, state) => {
  const reply = { status: 200, body: Buffer.from(body) };
  expect(judgeReply({ url: "http://app/", cel } as never, reply as never).state).toBe(state);
});

it.each([
  ["example.com/v1", "status.a / status.b * 100 < 1", "Pending"],
  ["example.com/v1", "status['a'] / (status.a + status.b) == 0", "Pending"],
  ["example.com/v1", "(has(status.a) ? status.a : 0) / status.b == 0", "Pending"],
  ["example.com/v1", "status.b / status.a == 2", "Met"],
  ["example.com/v1", "status.half / status.half == 1.0", "Met"],
  ["example.com/v1", "int(status.a) / int(status.b) == 0", "Met"],
  ["example.com/v1", "status.a / 2 == 1 && status.a * 100 / status.c == 42", "Met"],
  ["apps/v1", "status.a / status.b == 0", "Met"],
])("in %s, where a whole number may be a double, %s is %s", (apiVersion, cel, state) => {
  const object = { ...widget({ a: 3, b: 6, c: 7, half: 0.5 }), apiVersion };
  expect(judge(object, { for: `cel=${cel}` }).state).toBe(state);
});

it.each([
  ["False", 2, "Met"],
  ["True", 2, "Pending"],
  ["False", 1, "Pending"],
  ["False", undefined, "Pending"],
])(
  "failOn of an old Tripped=%s, with observedGeneration %s, is %s",
  (status, observedGeneration, state) => {
    const conditions = [ready, { type: "Tripped", status, observedGeneration: 1 }];
    const tests = { for: "create", failOn: ["condition=Tripped"] };
    expect(judge(widget({ observedGeneration, conditions }), tests).state).toBe(state);
  },
);

it("never lets a test that cannot tell lead to Met, wherever it stands", () => {
  const path = fc.constantFrom("status.a", "status.a.b", "status.a[0]", "status.a[0].b");
  const literal = fc.constantFrom("1", '"x"', "true");
  const comparison = fc
    .tuple(path, fc.constantFrom("==", ">", "in"), literal)
    .map(parts => parts.join(" "));
  const tests = fc.oneof(
    fc.constantFrom("condition=Ready", "condition=Other=False"),
    fc
      .array(fc.oneof(comparison, path), { minLength: 1, maxLength: 3 })
      .chain(parts =>
        fc.constantFrom(" || ", " && ").map(operator => `cel=${parts.join(operator)}`),
      ),
    fc
      .tuple(path, fc.constantFrom("", "[*]", "[?(@.b>0)]", "..b"), fc.constantFrom("", "=1"))
      .map(([start, step, value]) => `jsonpath={.${start}${step}}${value}`),
  );
  const { value } = fc.letrec(tie => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(1, 0, "x", true, null),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.record({ b: tie("value") }),
    ),
  }));
  const statuses = fc.record({
    a: value,
    observedGeneration: fc.constantFrom(2, 2, 2, 1),
    conditions: fc.constantFrom([ready], [ready], [ready, { type: "Other", status: false }], ready),
  });
  const seen = { doubted: 0, met: 0 };
  fc.assert(
    fc.property(tests, statuses, (text, status) => {
      const object = widget(status);
      const exists = parseTests({ for: "create" }, String);
      const always = { "waitrequest.dev/ready": "cel=true" };
      const asGoal = [
        judge(object, { for: text }),
        judge(object, { for: "create", when: [text] }),
        judgeObject(object, { ...exists, alsoFor: [parseFieldTest(text)] }),
        judge(object, {}, { "waitrequest.dev/ready": text }),
      ];
      const asAlarm = [
        judge(object, { for: "create", failOn: [text] }),
        judge(object, {}, { ...always, "waitrequest.dev/failed": text }),
      ];
      for (const [test, results] of [
        [parseFieldTest(text), asGoal],
        [parseFailTest(text), asAlarm],
      ] as const) {
        const { verdict } = runFieldTest(test as never, object, { secret: false });
        const states = results.map(({ state }) => state);
        if (states.includes("Met")) seen.met++;
        if (verdict !== "cannotTell" && status.observedGeneration === 2) continue;
        seen.doubted++;
        expect(new Set(states)).toEqual(new Set(["Pending"]));
      }
    }),
    { seed: 18, numRuns: 600 },
  );
  expect(Math.min(seen.doubted, seen.met)).toBeGreaterThan(200);
});
