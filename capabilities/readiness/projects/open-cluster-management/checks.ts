import { listAt, textAt } from "../../../base/json";
import { check } from "../../custom/checks";
import { pending } from "../../result";

// On the hub, a policy lists its placements, and in `status.status` the clusters that they chose.
export const placed = check("its placement chose a cluster", object =>
  listAt(object, "status", "placement").length > 0 &&
  listAt(object, "status", "status").length === 0 &&
  !textAt(object, "status", "compliant")
    ? pending("NotReady", "its placement has chosen no cluster")
    : undefined,
);
