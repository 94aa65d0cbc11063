import { a, Capability } from "pepr";
import { identityOf, WAIT_REQUESTS, type WaitRequest } from "./api/wait-request";
import type { RequestCache } from "./controller/request-cache";
import { REQUEST_IDENTITIES } from "./manager/pepr-relay";

/**
 * How changes to requests arrive. The cache tells the controller, which enqueues the request.
 * A callback must not await: Pepr then delivers events out of order.
 */
export function watchCapability(requests: RequestCache): Capability {
  const capability = new Capability({
    name: "watch",
    description: "Reconciles WaitRequests through the poll queue",
  });
  const { When } = capability;

  When(a.GenericKind, WAIT_REQUESTS)
    .IsCreatedOrUpdated()
    .Reconcile(object => {
      const request = object as WaitRequest;
      requests.record({ ...request });
      // Pepr keeps this object for as long as the request exists, outside any namespace's limit.
      Object.assign(request, identityOf(request), { spec: undefined, status: undefined });
    });

  When(a.GenericKind, REQUEST_IDENTITIES)
    .IsDeleted()
    .Reconcile(object => requests.recordDeletion(object as WaitRequest));

  return capability;
}
