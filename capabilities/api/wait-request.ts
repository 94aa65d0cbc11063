import { pathOf, type KubeObject, type ObjectMeta } from "../kube/objects";
import type { Spec } from "./spec";
import type { Phase, Status } from "./status";

export const WAIT_REQUESTS = {
  group: "waitrequest.dev",
  version: "v1alpha1",
  plural: "waitrequests",
  kind: "WaitRequest",
};

export const API_VERSION = `${WAIT_REQUESTS.group}/${WAIT_REQUESTS.version}`;
export const CACHE_ID_LABEL = "waitrequest.dev/cacheID";
/** The request's resourceVersion as its status was written. The write of the label moves it on. */
export const STATUS_VERSION_ANNOTATION = "waitrequest.dev/statusVersion";

/** Between the API server, which stamps a creation, and the operator, which stamps a start. */
const CLOCK_SKEW = 60_000;

export interface WaitRequest extends KubeObject {
  metadata: ObjectMeta & { namespace: string; generation: number };
  spec: Spec;
  status?: Status;
}

export function requestPath({ metadata: { namespace, name } }: WaitRequest): string {
  return pathOf({ resource: WAIT_REQUESTS, namespace }, name);
}

/** Identifies one status write. It starts with the UID, which ties the status to its object. */
export function cacheID(uid: string, write: string): string {
  return `${uid.slice(0, 8)}.${write}`;
}

/** The status, unless it was written for another object: a backup tool restores it under a new UID. */
export function ownStatus({ metadata, status }: WaitRequest): Status | undefined {
  if (status?.cacheID?.includes(".")) {
    return status.cacheID.startsWith(cacheID(metadata.uid, "")) ? status : undefined;
  }
  // The first release put no UID there, so only a run that began before its object shows a restore.
  const early = Date.parse(metadata.creationTimestamp ?? "") - Date.parse(status?.startTime ?? "");
  return early > CLOCK_SKEW ? undefined : status;
}

/** The phase, unless it is about an earlier generation or another object. */
export function currentPhase(request: WaitRequest): Phase | undefined {
  const status = ownStatus(request);
  return status?.observedGeneration === request.metadata.generation ? status.phase : undefined;
}

/** Enough of a request to tell which one it is, and which version. */
export function identityOf({ metadata }: WaitRequest): WaitRequest {
  const { name, namespace, uid, resourceVersion } = metadata;
  return { metadata: { name, namespace, uid, resourceVersion } } as WaitRequest;
}

export function isLabelled({ metadata, status }: WaitRequest): boolean {
  return !status?.cacheID || metadata.labels?.[CACHE_ID_LABEL] === status.cacheID;
}
