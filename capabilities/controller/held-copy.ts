// The parts of a request that the operator keeps in memory.
import type { Spec } from "../api/spec";
import type { Status } from "../api/status";
import { API_VERSION, CACHE_ID_LABEL, WAIT_REQUESTS, type WaitRequest } from "../api/wait-request";
import { targetNames } from "./unrun";

/** Strings that the process holds already, each equal to the request's own. */
export interface Known {
  uid: string;
  name: string;
  namespace: string;
  hash: string;
}

/** Without the labels, annotations and owners that nothing reads. */
export function slim(request: WaitRequest, spec: Spec, known: Known): WaitRequest {
  const { metadata, status } = request;
  const label = metadata.labels?.[CACHE_ID_LABEL];
  if (status) shareStrings(status, known.hash);
  return {
    apiVersion: API_VERSION,
    kind: WAIT_REQUESTS.kind,
    metadata: {
      name: known.name,
      namespace: known.namespace,
      uid: known.uid,
      resourceVersion: metadata.resourceVersion,
      generation: metadata.generation,
      creationTimestamp: metadata.creationTimestamp,
      deletionTimestamp: metadata.deletionTimestamp,
      // With a computed key, the object would be made with room to spare.
      labels: label ? { "waitrequest.dev/cacheID": same(label, status?.cacheID) } : undefined,
    },
    spec,
    status,
  };
}

/** Enough of a spec to show its targets as Pending, and to time it out, cancel it or expire it. */
export function outline(spec: Spec): Spec {
  return { ...settingsOf(spec), targets: targetNames(spec).map(name => ({ name })) };
}

/** Enough of a request with a final verdict to label it, announce it and expire it. */
export function remains(request: WaitRequest): WaitRequest {
  const { spec, status } = request;
  return {
    ...request,
    spec: settingsOf(spec),
    status: status && { ...status, targets: undefined, conditions: status.conditions?.slice(0, 1) },
  };
}

function settingsOf({ timeout, mode, cancel, rerun, ttlSecondsAfterFinished }: Spec): Spec {
  return { timeout, mode, cancel, rerun, ttlSecondsAfterFinished, targets: [] };
}

/** `JSON.parse` makes a string of its own for each repeat. */
function shareStrings(status: Status, hash: string): void {
  if (status.specHash === hash) status.specHash = hash;
  const { conditions = [], targets = [], message, startTime } = status;
  for (const condition of conditions) {
    condition.message = same(condition.message, message);
    condition.type = same(condition.type, "Reconciling");
    condition.lastTransitionTime = same(
      condition.lastTransitionTime,
      conditions[0]?.lastTransitionTime,
    );
  }
  for (const target of targets) {
    target.message = same(target.message, targets[0]?.message);
    if (target.since) target.since = same(target.since, startTime);
  }
}

function same(text: string, held: string | undefined): string {
  return text === held ? held : text;
}
