import { at, textAt } from "../../../base/json";
import { all, check, heldBy, isNot, predicate, type Check } from "../../custom/checks";

const steady = all(
  isNot("RollingOut", "ScalingUp", "ScalingDown", "Remediating"),
  notFalse(
    "Available",
    "TopologyReconciled",
    "MachinesReady",
    "MachinesUpToDate",
    "ControlPlaneMachinesReady",
    "ControlPlaneMachinesUpToDate",
    "WorkerMachinesReady",
    "WorkerMachinesUpToDate",
  ),
);

// Read as v1beta1, an object keeps its newer conditions under status.v1beta2.
export const steadyInV1beta2 = check("the same in status.v1beta2", object =>
  steady({ status: at(object, "status", "v1beta2") }),
);

export const isData = predicate("it is a template or an identity", object =>
  /(Template|Identity)$/.test(textAt(object, "kind") ?? ""),
);

/** None of these conditions is False. Unknown passes, and so does an old stamp. */
function notFalse(...types: string[]): Check {
  const holds = types.map(type => heldBy(type, "False"));
  return check(`${types.join(", ")} not False`, all(...holds));
}
