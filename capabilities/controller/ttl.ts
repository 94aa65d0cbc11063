import { isOverridden } from "../api/override";
import { currentPhase, requestPath, type WaitRequest } from "../api/wait-request";
import { withLatest, type WriterContext } from "../status/known-requests";

/** Lets the verdict's Event go first. */
const DELAY = 100;

/** Deletes a request `ttlSecondsAfterFinished` after its verdict. Returns when to call it again. */
export function expire(context: WriterContext, request: WaitRequest): number {
  const { client, clock, requests, queue } = context;
  const { uid, namespace } = request.metadata;
  const expiry = expiryOf(request);
  const left = expiry - clock.wall();
  if (left > 0) return clock.now() + left;
  const remove = async (latest: WaitRequest): Promise<void> => {
    // An edit or a new release may have started a run meanwhile. Its reconcile calls this again.
    if (expiryOf(latest) > expiry) return;
    const preconditions = { uid, resourceVersion: latest.metadata.resourceVersion };
    const body = { apiVersion: "v1", kind: "DeleteOptions", preconditions };
    await client.call({ method: "DELETE", path: requestPath(latest), body });
  };
  queue.add(`expire ${uid}`, () => withLatest(requests, uid, remove), { delay: DELAY, namespace });
  return Infinity;
}

/** On the wall clock, as for a Job. It runs from a verdict that is stored, so that nobody misses it. */
function expiryOf(request: WaitRequest): number {
  const { metadata, spec, status } = request;
  const ttl = spec.ttlSecondsAfterFinished;
  if (ttl === undefined || !currentPhase(request) || !status?.completionTime) return Infinity;
  if (metadata.deletionTimestamp || isOverridden(status)) return Infinity;
  return Date.parse(status.completionTime) + ttl * 1000;
}
