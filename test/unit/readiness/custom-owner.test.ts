import { expect, it } from "vitest";
import { parseGoal } from "../../../capabilities/expr/goal";
import { unfinishedRollout } from "../../../capabilities/readiness/pod-rollout";

const stamped = (...generations) =>
  generations.map((observedGeneration, i) => ({
    type: `T${i}`,
    status: "False",
    observedGeneration,
  }));
const partition = { updateStrategy: { rollingUpdate: { partition: 2 } } };

it.each([
  ["has no status", undefined, {}, false],
  ["has only old conditions", { conditions: stamped(1, 1) }, {}, true],
  ["has one condition of this generation", { conditions: stamped(1, 2) }, {}, false],
  ["has pods left to update", { replicas: 3, updatedReplicas: 1 }, {}, true],
  ["keeps a partition", { replicas: 3, updatedReplicas: 1 }, partition, false],
  ["expects no more updates", { updatedReplicas: 1, expectedUpdatedReplicas: 1 }, {}, false],
  [
    "is paused on these pods as its canary",
    { currentPodHash: "abc", updatedReplicas: 1 },
    {},
    false,
  ],
  ["is paused on another canary", { currentPodHash: "def", updatedReplicas: 1 }, {}, true],
])("pods whose custom owner %s", (_, status, spec, held) => {
  const owner = {
    apiVersion: "example.com/v1",
    kind: "Fleet",
    metadata: { name: "web", generation: 2 },
    spec: { replicas: 3, ...spec },
    status,
  };
  const replicaSet = {
    apiVersion: "apps/v1",
    kind: "ReplicaSet",
    metadata: { name: "web-abc", generation: 1 },
    spec: { replicas: 1 },
    status: { observedGeneration: 1, replicas: 1 },
  };
  const tests = { goal: parseGoal("ready"), named: false, ignoreGeneration: false };
  const result = unfinishedRollout({ customOwners: [owner], replicaSets: [replicaSet] }, tests);
  expect(result?.reason).toBe(held ? "RolloutUnfinished" : undefined);
});
