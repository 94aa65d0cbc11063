import { expect, it } from "vitest";
import { parseGoal } from "../../../capabilities/expr/goal";
import { explain } from "../../../capabilities/readiness/explain";
import { resultLookups } from "../../../capabilities/targets/resource/lookups";
import { goalsOf } from "../../../cli/for/goals";

const tests = (goal, related?) => ({
  goal: parseGoal(goal),
  named: true,
  ignoreGeneration: false,
  related,
});
const object = (kind, spec, status?, metadata?) => ({
  apiVersion: /Service|Pod|Controller/.test(kind) ? "v1" : "apps/v1",
  kind,
  metadata: { name: "x", namespace: "a", uid: "x", generation: 2, ...metadata },
  spec,
  status,
});
const counts = (availableReplicas, rest?) => ({
  ...{ observedGeneration: 2, replicas: 2, updatedReplicas: 1, availableReplicas },
  ...rest,
});
const states = (subject, related?) =>
  ["available", "ready"].map(goal => explain(subject, tests(goal, related)).result.state).join(" ");
const overdue = {
  conditions: [{ type: "Progressing", status: "False", reason: "ProgressDeadlineExceeded" }],
};
const deleted = { deletionTimestamp: "2026-01-01T00:00:00Z" };

it.for(["Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"])(
  "G3: a %s is available while one replica serves",
  kind => {
    const of = (replicas, status, metadata?) =>
      states(object(kind, { replicas }, status, metadata));
    expect(of(2, counts(1))).toBe("Met Pending");
    expect(of(2, counts(1, { observedGeneration: 1, replicas: 1 }))).toBe("Met Pending");
    expect(of(2, counts(0))).toBe("Pending Pending");
    expect(of(2, {})).toBe("Pending Pending");
    expect(of(2, counts("1"))).toBe("Pending Pending");
    expect(of(2, counts(2), deleted)).toBe("Pending Pending");
    expect(of(0, counts(2, { observedGeneration: 1 }))).toBe("Pending Pending");
    expect(of(0, { observedGeneration: 2 })).toBe("Pending Met");
  },
);

it("an overdue or paused rollout neither closes it nor fails it", () => {
  const of = (spec, status) => states(object("Deployment", { replicas: 2, ...spec }, status));
  expect(of({}, counts(1, overdue))).toBe("Met Failed");
  expect(of({}, counts(0, overdue))).toBe("Pending Failed");
  expect(of({ paused: true }, counts(1))).toBe("Met Pending");
});

it("a DaemonSet is available with one pod, and not with none desired", () => {
  const of = status => states(object("DaemonSet", {}, { observedGeneration: 2, ...status }));
  expect(of({ desiredNumberScheduled: 3, numberAvailable: 1 })).toBe("Met Pending");
  expect(of({ desiredNumberScheduled: 0 })).toBe("Pending Met");
});

it("a Service is available with one ready endpoint, and its pods are not read", () => {
  const service = object("Service", { type: "LoadBalancer", selector: { app: "x" } });
  const slices = ready => ({
    endpointSlices: [
      { endpoints: [{ conditions: { ready }, targetRef: { kind: "Pod", name: "p" } }] },
    ],
  });
  expect(states(service, slices(true))).toBe("Met Pending");
  expect(states(service, slices(false))).toBe("Pending Pending");
  expect(states(service)).toBe("Pending Pending");
  const lookups = resultLookups(service, tests("available"), slices(true));
  expect(lookups.map(({ role }) => role)).toEqual(["endpointSlices"]);
});

it("for other kinds it is ready", () => {
  expect(states(object("Service", { type: "ExternalName" }))).toBe("Met Met");
  expect(states(object("Pod", {}, { phase: "Failed" }))).toBe("Failed Failed");
  expect(states(object("Pod", {}, { phase: "Pending" }))).toBe("Pending Pending");
});

it("is not mistaken for the condition, and is not dropped beside another goal", () => {
  expect(() => parseGoal("Available")).toThrow(/write available .* condition=Available/);
  expect(parseGoal("condition=available").type).toBe("condition");
  expect(goalsOf(["create", "condition=A", "available"], "--for")).toEqual({
    for: "available",
    alsoFor: ["condition=A"],
  });
  expect(() => goalsOf(["available", "ready"], "--for")).toThrow("not both");
});
