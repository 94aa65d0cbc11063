// The floor is a bare relay: a watch event in, one status patch out.
// It writes to a copy of the CRD in another group, so that the operator leaves its objects alone.
import { fileURLToPath } from "node:url";
import { waitRequestCrd } from "../../capabilities/api/crd";
import { Api, ref, type KubeObject } from "../harness/api";

const GROUP = "floor.example.com";
export const FLOOR_NAMESPACE = "floor";
export const RELAY = fileURLToPath(import.meta.url);

export const floorRef = (name?: string) =>
  ref(`${GROUP}/v1alpha1`, "WaitRequest", { namespace: FLOOR_NAMESPACE, name });

export function floorCrd(): KubeObject {
  const crd = waitRequestCrd() as KubeObject;
  return {
    ...crd,
    metadata: { name: `waitrequests.${GROUP}` },
    spec: { ...crd.spec, group: GROUP },
  };
}

/** A merge patch of what a gate reads: the phase and the three conditions. */
export function bareStatus(phase: "Waiting" | "Succeeded") {
  const trueOne = phase === "Waiting" ? "Reconciling" : "Ready";
  const conditions = ["Ready", "Reconciling", "Stalled"].map(type => ({
    type,
    status: type === trueOne ? "True" : "False",
    reason: phase,
    message: "",
    observedGeneration: 1,
    lastTransitionTime: "2026-01-01T00:00:00Z",
  }));
  return { phase, observedGeneration: 1, conditions };
}

if (process.argv[1] === RELAY) {
  const api = new Api(JSON.parse(process.env.CONNECTION));
  await api.list(floorRef());
  await api.watch(ref("apps/v1", "Deployment", { namespace: FLOOR_NAMESPACE }), ({ object }) => {
    if (object.status?.availableReplicas)
      void api.patchStatus(floorRef(object.metadata.name), bareStatus("Succeeded"));
  });
  console.log("relaying");
}
