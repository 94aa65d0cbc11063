// Objects whose main signal is good, while the rest of their status shows that the spec is not in force.
import { describe, expect, it } from "vitest";
import { parseGoal } from "../../../capabilities/expr/goal";
import { stripManagedFields } from "../../../capabilities/kube/objects";
import { TRIMMED } from "../../../capabilities/kube/informer/transform";
import { judgeObject } from "../../../capabilities/readiness/object";

const READY = { goal: parseGoal("ready"), named: true, ignoreGeneration: false };

/** As the cache keeps it. */
function stateOf(qualified, { metadata = {}, spec = {}, status = {} }, related?) {
  const [kind, group = ""] = qualified.split(/\.(.*)/);
  const apiVersion = group ? `${group}/v1` : "v1";
  const whole = { apiVersion, kind, metadata: { name: "x", uid: "x", ...metadata }, spec, status };
  const kept = stripManagedFields(whole);
  TRIMMED.apply(kept);
  return judgeObject(kept, { ...READY, related }).state;
}

const conditions = (...texts) => ({
  conditions: texts
    .map(text => text.split(/[=:]/))
    .map(([type, status, reason]) => ({ type, status, reason })),
});

describe("D14: a Ready pod", () => {
  const second = n => `2030-01-01T00:00:0${n}Z`;
  const wrote = (n, field = "f:image", rest = {}) => ({
    time: second(n),
    fieldsV1: { "f:spec": { "f:containers": { 'k:{"name":"app"}': { [field]: {} } } } },
    ...rest,
  });
  const pod = (image, reported, metadata) => ({
    metadata: { creationTimestamp: second(0), ...metadata },
    spec: { containers: [{ name: "app", image }] },
    status: {
      ...conditions("Ready=True"),
      containerStatuses: [
        { name: "app", state: { running: { startedAt: second(0) } }, ...reported },
      ],
    },
  });

  it.each([
    ["app:2", { image: "docker.io/library/app:1" }, "Pending"],
    ["app:2", { image: "docker.io/library/myapp:2" }, "Pending"],
    ["app", { image: "docker.io/library/app:1" }, "Pending"],
    ["app@sha256:b", { image: "sha256:c", imageID: "app@sha256:a" }, "Pending"],
    ["app:2", { image: "docker.io/library/app:2" }, "Met"],
    ["app", { image: "docker.io/library/app:latest" }, "Met"],
    ["index.docker.io/app:2", { image: "docker.io/library/app:2" }, "Met"],
    ["registry:5000/app", { image: "registry:5000/app:latest" }, "Met"],
    ["app:2@sha256:b", { image: "sha256:c", imageID: "docker.io/library/app@sha256:b" }, "Met"],
  ])("whose image was changed to %s, with %j, is %s", (image, reported, state) => {
    for (const generation of [2, undefined]) {
      const edited = pod(image, reported, { generation, managedFields: [wrote(5)] });
      expect(stateOf("Pod", edited)).toBe(state);
    }
  });

  const restarted = n => ({ restartCount: 1, state: { running: { startedAt: second(n) } } });
  const resize = wrote(5, "f:resources", { subresource: "resize" });

  it.each([
    ["was never edited", 1, [wrote(5)], {}, "Met"],
    ["was never edited, on 1.31", undefined, [wrote(0)], {}, "Met"],
    ["was only resized", 2, [wrote(0), resize], {}, "Met"],
    ["was restarted after the edit", 2, [wrote(5)], restarted(6), "Met"],
    ["was restarted in the second of the edit", 2, [wrote(5)], restarted(5), "Met"],
    ["was restarted before the edit", 2, [wrote(5)], restarted(4), "Pending"],
    ["was edited in the second of its start", 2, [wrote(0)], {}, "Pending"],
    ["was edited, and has no managed fields", 2, undefined, {}, "Pending"],
  ])("that reports another tag, and %s", (_, generation, managedFields, rest, state) => {
    const object = pod("app:2", { image: "app:1", ...rest }, { generation, managedFields });
    expect(stateOf("Pod", object)).toBe(state);
  });

  it.each([
    [{ running: {} }, "Pending"],
    [{ terminated: { exitCode: 0 } }, "Met"],
  ])("whose init container has an old image and is %j is %s", (state, expected) => {
    const spec = { initContainers: [{ name: "proxy", image: "proxy:2" }] };
    const initContainerStatuses = [{ name: "proxy", image: "proxy:1", state }];
    const status = { ...conditions("Ready=True"), initContainerStatuses };
    expect(stateOf("Pod", { metadata: { generation: 2 }, spec, status })).toBe(expected);
  });
});

const HPA = "HorizontalPodAutoscaler.autoscaling";
const FLOWS = "FlowSchema.flowcontrol.apiserver.k8s.io";
const bounds = { minReplicas: 5, maxReplicas: 9 };
const scaling = (currentReplicas, desiredReplicas, active = "True") => ({
  ...{ currentReplicas, desiredReplicas },
  ...conditions("AbleToScale=True", `ScalingActive=${active}`),
});
const bound = (...texts) => ({ phase: "Bound", ...conditions(...texts) });
const balanced = error => ({ loadBalancer: { ingress: [{ ip: "a", ports: [{ error }] }] } });
const budget = condition => ({ observedGeneration: 1, ...conditions(condition) });

it.each([
  [HPA, bounds, scaling(1, 1), "Pending"],
  [HPA, bounds, scaling(1, 5), "Pending"],
  [HPA, bounds, scaling(12, 12), "Pending"],
  [HPA, bounds, scaling(5, 7), "Met"],
  [HPA, bounds, scaling(undefined, 0, "False:ScalingDisabled"), "Met"],
  [HPA, bounds, scaling(1, 5, "False:ScalingDisabled"), "Pending"],
  [HPA, { ...bounds, minReplicas: 0 }, scaling(undefined, 0), "Met"],
  ["Pod", {}, conditions("Ready=True", "PodResizePending=True:Infeasible"), "Pending"],
  ["Pod", {}, conditions("Ready=True", "PodResizeInProgress=True"), "Pending"],
  ["Pod", {}, { ...conditions("Ready=True"), resize: "Infeasible" }, "Pending"],
  ["Pod", {}, { ...conditions("Ready=True"), phase: "Unknown" }, "Pending"],
  ["Node", {}, conditions("Ready=True", "NetworkUnavailable=Unknown"), "Pending"],
  ["Node", {}, conditions("Ready=True", "NetworkUnavailable=False"), "Met"],
  [FLOWS, {}, {}, "Pending"],
  [FLOWS, {}, conditions("Dangling=False"), "Met"],
  ["PersistentVolumeClaim", {}, bound("Resizing=True"), "Pending"],
  ["PersistentVolumeClaim", {}, bound("ControllerResizeError=True"), "Pending"],
  ["PersistentVolumeClaim", {}, { ...bound(), modifyVolumeStatus: { status: "New" } }, "Pending"],
  ["PersistentVolumeClaim", {}, bound("Resizing=True", "FileSystemResizePending=True"), "Met"],
  ["Ingress.networking.k8s.io", {}, balanced("example.com/NoCertificate"), "Pending"],
  ["Ingress.networking.k8s.io", {}, balanced(undefined), "Met"],
  ["PodDisruptionBudget.policy", {}, budget("DisruptionAllowed=Unknown"), "Pending"],
  ["PodDisruptionBudget.policy", {}, budget("DisruptionAllowed=False:InsufficientPods"), "Met"],
])("%s with %j and %j is %s", (kind, spec, status, state) => {
  expect(stateOf(kind, { spec, status })).toBe(state);
});

describe("D13: a StatefulSet of 4 with partition 2, and 2 pods at revision b", () => {
  const set = (currentRevision, start = 0) => ({
    spec: { replicas: 4, ordinals: { start }, updateStrategy: { rollingUpdate: { partition: 2 } } },
    status: {
      ...{ observedGeneration: 1, replicas: 4, availableReplicas: 4, updatedReplicas: 2 },
      ...{ currentRevision, updateRevision: "b" },
    },
  });
  /** A capital letter is a pod that is not ready. */
  const podsAt = (revisions, start) =>
    [...revisions].map((revision, index) => ({
      metadata: {
        name: `x-${start + index}`,
        labels: { "controller-revision-hash": revision.toLowerCase() },
      },
      status: conditions(`Ready=${revision === revision.toLowerCase() ? "True" : "False"}`),
    }));

  it.each([
    ["aabb", 0, "Met"],
    ["aabb", 5, "Met"],
    ["abcb", 0, "Pending"],
    ["abcb", 5, "Pending"],
    ["aaBb", 0, "Pending"],
  ])("with pods at %s from ordinal %i is %s", (revisions, start, state) => {
    const related = { pods: podsAt(revisions, start) };
    expect(stateOf("StatefulSet.apps", set("a", start), related)).toBe(state);
  });

  it("is held after a revert even where its pods cannot be read", () => {
    expect(stateOf("StatefulSet.apps", set("a"))).toBe("Met");
    expect(stateOf("StatefulSet.apps", set("b"))).toBe("Pending");
  });
});
