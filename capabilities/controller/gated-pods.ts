import type { Caller } from "../kube/client";
import { ignoreNotFound } from "../kube/errors";
import type { Transform } from "../kube/informer/transform";
import { pathOf, type KubeObject } from "../kube/objects";
import { GATE_PREFIX, gatesOf, MOST_GATES } from "../readiness/causes/pod";

export const PODS = { group: "", version: "v1", plural: "pods" };
/** The nearest that a field selector gets to "has a gate". */
export const UNSCHEDULED = "spec.nodeName=,status.phase=Pending";
/** Any user can make large pods, and no cap covers these, so only what `heldBy` reads is kept. */
export const ONLY_GATES: Transform = {
  id: "gates",
  apply(pod) {
    const { name, namespace, uid, resourceVersion, deletionTimestamp } = pod.metadata;
    const metadata = { name, namespace, uid, resourceVersion, deletionTimestamp };
    // One more than the limit shows that the pod is over it.
    const ours = heldBy(pod).slice(0, MOST_GATES + 1);
    const spec = { schedulingGates: ours.map(request => ({ name: GATE_PREFIX + request })) };
    Object.assign(pod, { metadata, spec, status: undefined });
  },
};

/** The names of the requests that hold a pod. */
export function heldBy(pod: KubeObject): string[] {
  if (pod.metadata.deletionTimestamp) return [];
  return gatesOf(pod)
    .filter(gate => gate.startsWith(GATE_PREFIX))
    .map(gate => gate.slice(GATE_PREFIX.length));
}

/** Removes these requests' gates and no other. False if the pod has gone. */
export async function removeGates(
  client: Caller,
  { metadata: { namespace, name, uid } }: KubeObject,
  requests: string[],
  { dryRun = false } = {},
): Promise<boolean> {
  const schedulingGates = requests.map(each => ({ name: GATE_PREFIX + each, $patch: "delete" }));
  const call = client.call({
    method: "PATCH",
    path: pathOf({ resource: PODS, namespace }, name),
    query: { dryRun: dryRun ? "All" : undefined },
    contentType: "application/strategic-merge-patch+json",
    body: { metadata: { uid }, spec: { schedulingGates } },
  });
  return (await call.catch(ignoreNotFound)) !== undefined;
}
