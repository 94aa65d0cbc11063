import { Capability } from "pepr";
import { readSpec } from "./api/plan";
import { WaitRequestModel } from "./model";

/** Refuses what the schema cannot. The API server calls it only when `spec` changes. */
export function admissionCapability(): Capability {
  const capability = new Capability({
    name: "admission",
    description: "Validates WaitRequests",
  });
  capability
    .When(WaitRequestModel)
    .IsCreatedOrUpdated()
    .Validate(request => {
      const read = readSpec(request.Raw.spec);
      return "problems" in read ? request.Deny(read.problems.join("; ")) : request.Approve();
    });
  return capability;
}
