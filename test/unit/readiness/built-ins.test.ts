import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseFailTest, parseGoal } from "../../../capabilities/expr/goal";
import { BUILT_IN_RULES } from "../../../capabilities/readiness/built-ins";
import { judgeObject } from "../../../capabilities/readiness/object";
import { resultLookups } from "../../../capabilities/targets/resource/lookups";
import { walkOver } from "./world";

function object(qualified, spec, status, metadata = {}) {
  const [kind, ...group] = qualified.split(".");
  const apiVersion = group.length ? `${group.join(".")}/v1` : "v1";
  return {
    apiVersion,
    kind,
    metadata: { name: "x", uid: "x", generation: 2, ...metadata },
    spec,
    status,
  };
}

const conditions = (...texts) => ({
  conditions: texts.map(text => {
    const [type, status, reason] = text.split(/[=:]/);
    return { type, status, reason };
  }),
});
const pods = (replicas, updatedReplicas, availableReplicas, rest) => ({
  observedGeneration: 2,
  replicas,
  updatedReplicas,
  availableReplicas,
  ...rest,
});
const daemons = (desired, scheduled, updated, available) => ({
  observedGeneration: 2,
  desiredNumberScheduled: desired,
  currentNumberScheduled: scheduled,
  updatedNumberScheduled: updated,
  numberAvailable: available,
});
const READY = { goal: parseGoal("ready"), named: true, ignoreGeneration: false };
const two = { replicas: 2 };
const partitioned = { replicas: 3, updateStrategy: { rollingUpdate: { partition: 2 } } };
const onDelete = { ...two, updateStrategy: { type: "OnDelete" } };
const overdue = conditions("Progressing=False:ProgressDeadlineExceeded");
const address = { loadBalancer: { ingress: [{ hostname: "lb" }] } };
const CRD = "CustomResourceDefinition.apiextensions.k8s.io";
const CSR = "CertificateSigningRequest.certificates.k8s.io";

describe("ready", () => {
  it.each([
    ["Deployment.apps", two, pods(2, 2, 2), "Met", "2 of 2"],
    ["Deployment.apps", two, pods(3, 2, 2), "Pending", "surplus"],
    ["Deployment.apps", two, pods(2, 1, 2), "Pending", "1 of 2 updated"],
    [
      "Deployment.apps",
      two,
      pods(2, 2, 2, { observedGeneration: 1 }),
      "Pending",
      "generation 2, observedGeneration 1",
    ],
    ["Deployment.apps", { replicas: 0 }, {}, "Pending", "not observed"],
    ["Deployment.apps", { replicas: 0 }, pods(), "Met", "0 replicas"],
    ["Deployment.apps", two, pods(2, 2, 0, overdue), "Failed", "ProgressDeadlineExceeded"],
    [
      "Deployment.apps",
      two,
      pods(2, 2, 0, { ...overdue, observedGeneration: 1 }),
      "Pending",
      "out of date",
    ],
    ["StatefulSet.apps", partitioned, pods(3, 1, 3), "Met", "3 of 3"],
    ["StatefulSet.apps", partitioned, pods(3, 0, 3), "Pending", "0 of 1 updated"],
    ["StatefulSet.apps", onDelete, pods(2, 2, 0), "Pending", "0 of 2 available"],
    ["StatefulSet.apps", onDelete, pods(2, 1, 2), "Pending", "OnDelete"],
    ["DaemonSet.apps", {}, daemons(0, 0, 0, 0), "Met", "0 pods desired"],
    ["DaemonSet.apps", {}, { desiredNumberScheduled: 0 }, "Pending", "not observed"],
    ["DaemonSet.apps", {}, daemons(3, 3, 2, 3), "Pending", "2 of 3 updated"],
    ["ReplicaSet.apps", two, pods(2, 0, 2), "Met", "2 of 2"],
    ["Pod", {}, { phase: "Succeeded" }, "Met", "completed"],
    ["Pod", {}, { phase: "Failed", reason: "Evicted" }, "Failed", "Evicted"],
    ["Job.batch", {}, { active: 1 }, "Pending", "1 active"],
    ["Job.batch", {}, conditions("Failed=True:DeadlineExceeded"), "Failed", "DeadlineExceeded"],
    ["Node", {}, conditions("Ready=Unknown:NodeStatusUnknown"), "Pending", "NodeStatusUnknown"],
    ["Service", { type: "ExternalName" }, {}, "Met", "exists"],
    ["Service", { type: "LoadBalancer" }, {}, "Pending", "no address"],
    ["Service", { type: "LoadBalancer" }, address, "Pending", "needs other objects"],
    ["Ingress.networking.k8s.io", {}, address, "Met", "ready"],
    ["Ingress.networking.k8s.io", {}, { loadBalancer: { ingress: [{}] } }, "Pending", "no address"],
    ["PersistentVolumeClaim", {}, { phase: "Lost" }, "Failed", "Lost"],
    ["PersistentVolume", {}, { phase: "Released" }, "Pending", "Released"],
    [CRD, {}, conditions("NamesAccepted=False:KindConflict"), "Failed", "KindConflict"],
    [CRD, {}, conditions("Established=True"), "Met", "established"],
    [CSR, {}, conditions("Approved=True"), "Pending", "not issued"],
    [CSR, {}, conditions("Denied=True"), "Failed", "Denied"],
    [
      "HorizontalPodAutoscaler.autoscaling",
      {},
      conditions("AbleToScale=True", "ScalingActive=False"),
      "Pending",
      "ScalingActive",
    ],
    ["PodDisruptionBudget.policy", {}, pods(0, 0, 0, { desiredHealthy: 1 }), "Pending", "0 of 1"],
    ["ResourceQuota", { hard: { pods: "1" } }, {}, "Pending", "not enforced"],
    ["CronJob.batch", {}, {}, "Met", "exists"],
    ["ConfigMap", undefined, undefined, "Met", "exists"],
    ["Novelty.apps", {}, undefined, "Pending", "Ready"],
    ["Deployment.example.com", two, pods(2, 2, 2), "Pending", "Ready"],
  ])("%s with %j and %j is %s", (kind, spec, status, state, words) => {
    expect(judgeObject(object(kind, spec, status), READY)).toMatchObject({
      state,
      message: expect.stringContaining(words),
    });
  });

  it("never holds for an object that is being deleted", () => {
    const going = { deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: ["example.com/hold"] };
    expect(judgeObject(object("ConfigMap", {}, undefined, going), READY)).toMatchObject({
      state: "Pending",
      message: expect.stringContaining("example.com/hold"),
    });
  });
});

describe("the end of a run", () => {
  const ofSet = { ownerReferences: [{ kind: "StatefulSet", controller: true }] };
  const going = { deletionTimestamp: "2026-01-01T00:00:00Z" };
  const FLOW = "Workflow.argoproj.io";

  it.each([
    ["Pod", { phase: "Succeeded" }, {}, "condition=Ready", "Failed"],
    ["Pod", { phase: "Succeeded" }, ofSet, "condition=Ready", "Pending"],
    ["Pod", { phase: "Failed" }, ofSet, "ready", "Pending"],
    ["Pod", { phase: "Failed" }, going, "ready", "Pending"],
    ["Job.batch", conditions("FailureTarget=True"), {}, "ready", "Failed"],
    ["Job.batch", conditions("FailureTarget=True"), {}, "condition=Failed", "Pending"],
    ["Job.batch", conditions("Complete=True"), {}, "jsonpath={.status.failed}=1", "Failed"],
    ["Job.batch", conditions("Complete=True"), {}, "jsonpath={.metadata.labels.seen}", "Pending"],
    [FLOW, { phase: "Error" }, {}, "jsonpath={.status.phase}=Succeeded", "Failed"],
    [FLOW, { phase: "Error" }, {}, "jsonpath={.status.phase}=Error", "Met"],
    [FLOW, { phase: "Running" }, {}, "jsonpath={.status.phase}=Succeeded", "Pending"],
  ])("%s with %j %j, for %s, is %s", (kind, status, metadata, goal, state) => {
    const tests = { ...READY, goal: parseGoal(goal) };
    expect(judgeObject(object(kind, {}, status, metadata), tests).state).toBe(state);
  });
});

describe("a DaemonSet that wants no pods", () => {
  const node = (labels, ...taints) => object("Node", { taints }, {}, { labels });
  const gpu = { key: "gpu", value: "yes", effect: "NoSchedule" };
  const needing = (...matchExpressions) => ({
    affinity: {
      nodeAffinity: {
        requiredDuringSchedulingIgnoredDuringExecution: {
          nodeSelectorTerms: [{ matchExpressions }],
        },
      },
    },
  });

  it.each([
    [{}, [], "Pending"],
    [{ nodeSelector: { os: "windows" } }, [], "Met"],
    [{}, [node({}, { key: "node.kubernetes.io/not-ready", effect: "NoSchedule" })], "Pending"],
    [{}, [node({}, { key: "node.cilium.io/agent-not-ready", effect: "NoExecute" })], "Pending"],
    [{}, [node({}, gpu)], "Met"],
    [{ tolerations: [{ key: "gpu", value: "no" }] }, [node({}, gpu)], "Met"],
    [{ tolerations: [{ operator: "Exists" }] }, [node({}, gpu)], "Pending"],
    [needing({ key: "os", operator: "In", values: ["windows"] }), [node({ os: "linux" })], "Met"],
    [needing({ key: "cores", operator: "Gt", values: ["4"] }), [node({ cores: "16" })], "Pending"],
  ])("with %j and nodes %j is %s", (spec, nodes, state) => {
    const agent = object("DaemonSet.apps", { template: { spec } }, daemons(0, 0, 0, 0));
    expect(judgeObject(agent, { ...READY, related: { nodes } }).state).toBe(state);
  });
});

describe("failOn", () => {
  const widget = status => object("Widget.example.com", {}, status);
  const tests = { ...READY, failOn: [parseFailTest("condition=Broken")] };

  it("outranks the goal", () => {
    expect(judgeObject(widget(conditions("Ready=True", "Broken=True")), tests).state).toBe(
      "Failed",
    );
  });

  it("can hold while a generation that moves on success is behind, though a goal cannot", () => {
    const behind = type => widget({ ...conditions(type), reconciledGeneration: 1 });
    const ready = { ...tests, goal: parseGoal("condition=Ready") };
    expect(judgeObject(behind("Ready=True"), ready).reason).toBe("StaleStatus");
    expect(judgeObject(behind("Broken=True"), ready).state).toBe("Failed");
  });

  it("does not hold on a stale status", () => {
    const status = { ...conditions("Broken=True"), observedGeneration: "1" };
    expect(judgeObject(widget(status), tests).state).toBe("Pending");
  });

  it("holds back success while the pods for stuck are unknown", () => {
    const stuck = { ...READY, failOn: [parseFailTest("stuck")] };
    const ready = object("Deployment.apps", two, pods(2, 2, 2));
    expect(judgeObject(ready, stuck).reason).toBe("NeedsOtherObjects");
    expect(judgeObject(ready, { ...stuck, related: { pods: [] } }).state).toBe("Met");
  });
});

it("gives any JSON a verdict, under every rule", () => {
  const words =
    `spec status metadata conditions type phase reason message replicas selector matchLabels
    matchExpressions observedGeneration generation containerStatuses state waiting terminated name uid
    ownerReferences endpoints health sync True False Ready Failed constructor __proto__`.split(
      /\s+/,
    );
  const word = fc.constantFrom(...words);
  const { json } = fc.letrec(tie => ({
    json: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(word, fc.integer(), fc.boolean(), fc.constant(null)),
      fc.array(tie("json"), { maxLength: 3 }),
      fc.dictionary(word, tie("json"), { maxKeys: 6 }),
    ),
  }));
  const custom = ["Application.argoproj.io", "Gateway.gateway.networking.k8s.io", "X.example.com"];
  const shaped = fc
    .tuple(fc.constantFrom(...BUILT_IN_RULES.keys(), ...custom), json, json, json)
    .map(([kind, spec, status, metadata]) => ({ ...object(kind, spec, status), metadata }));
  const goal = fc.constantFrom(
    "ready",
    "delete",
    "condition=Ready",
    "jsonpath={..phase}",
    "cel=status.phase == 1",
  );
  const few = fc.array(json, { maxLength: 2 });
  const related = fc.record({
    pods: few,
    events: few,
    endpointSlices: few,
    services: few,
    nodes: few,
    clusterRoles: few,
    requests: few,
  });
  const property = fc.property(
    fc.oneof(shaped, shaped, json),
    goal,
    related,
    fc.boolean(),
    (value, text, others, ignoreGeneration) => {
      const tests = {
        ...READY,
        goal: parseGoal(text),
        failOn: [parseFailTest("stuck")],
        related: others,
        ignoreGeneration,
      };
      expect(judgeObject(value, tests)).toMatchObject({
        state: expect.stringMatching(/^(Met|Pending|Failed)$/),
        reason: expect.stringMatching(/^[A-Z]\w*$/),
        message: expect.any(String),
      });
      for (const { message } of walkOver(Object.values(others).flat()).causesOf(value))
        expect(message).toBeTypeOf("string");
      for (const { source } of resultLookups(value, tests)) expect(source.resource).toBeDefined();
    },
  );
  fc.assert(property, { seed: 3, numRuns: 3000 });
});
