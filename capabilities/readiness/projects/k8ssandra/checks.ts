import { at, listAt, textAt } from "../../../base/json";
import { all, check, field, has, is, isIfPresent, isNot, judgePart } from "../../custom/checks";
import { failed, pending } from "../../result";

const datacenterReady = all(
  isNot(
    "Stopped",
    "ScalingUp",
    "ScalingDown",
    "Updating",
    "RollingRestart",
    "ReplacingNodes",
    "Resuming",
    "Decommission",
    "ResizingVolumes",
  ),
  is("Ready"),
  isIfPresent("Valid", "Healthy"),
  field("status.cassandraOperatorProgress", "Ready"),
);

// The cluster's own condition, CassandraInitialized, never changes once it is True.
export const datacentersReady = check("each datacenter in the spec is ready", object =>
  listAt(object, "spec", "cassandra", "datacenters")
    .map(datacenter => {
      const name = textAt(datacenter, "metadata", "name") ?? "";
      if (at(datacenter, "stopped") === true)
        return pending("Paused", `paused: datacenter ${name} is stopped`);
      const status = at(object, "status", "datacenters", name, "cassandra");
      return judgePart(`datacenter ${name}`, status, datacenterReady);
    })
    .find(Boolean),
);

export const noNodeFailed = check("fails if it finished with failed nodes", object => {
  const nodes = listAt(object, "status", "failed").filter(node => typeof node === "string");
  return nodes.length > 0 && has("status.finishTime")(object)
    ? failed("TerminalState", `it failed on ${nodes.join(", ")}`)
    : undefined;
});
