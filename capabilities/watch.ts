import { Capability } from "pepr";
import type { RequestCache } from "./api/request-cache";
import type { WaitRequest } from "./api/wait-request";
import { WaitRequestModel } from "./model";

/** Records each request as it changes; the cache's listeners queue its key. */
export function watchCapability(requests: RequestCache): Capability {
  const capability = new Capability({
    name: "watch",
    description: "Reconciles WaitRequests through the poll queue",
  });
  capability
    .When(WaitRequestModel)
    .IsCreatedOrUpdated()
    // It must not await: Pepr then delivers events out of order.
    .Reconcile((object, phase: string) => {
      const request = object as unknown as WaitRequest;
      if (phase === "DELETED") requests.recordDeletion(request);
      else if (phase === "ADDED" || phase === "MODIFIED") requests.record(request);
    });
  // A second binding for deletes would list and cache every request a second time.
  for (const binding of capability.bindings) Object.assign(binding, { event: "*" });
  return capability;
}
