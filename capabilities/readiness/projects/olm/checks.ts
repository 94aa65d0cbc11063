import { equals } from "ramda";
import { listAt, textAt } from "../../../base/json";
import { check, field, has, predicate, shows } from "../../custom/checks";
import { pending } from "../../result";

// OLM retries a Failed ClusterServiceVersion, but never a Failed InstallPlan.
const csvSucceeded = field("status.phase", "Succeeded");

// A Subscription is AtLatestKnown as soon as its ClusterServiceVersion exists.
export const followsCsv = check("its installedCSV has Succeeded", (object, related) => {
  if (!related?.clusterServiceVersions) return undefined;
  const name = textAt(object, "status", "installedCSV");
  const csv = related.clusterServiceVersions.find(
    item => textAt(item, "metadata", "name") === name,
  );
  if (!csv) return pending("NotReady", `ClusterServiceVersion ${name} does not exist`);
  const result = csvSucceeded(csv);
  return result && { ...result, message: `ClusterServiceVersion ${name}: ${result.message}` };
});

// This is how a version is pinned: the next one is offered, and never approved.
export const pinned = predicate(
  "it runs its startingCSV, and an upgrade awaits manual approval",
  object =>
    has("spec.installPlanApproval", "Manual")(object) &&
    shows("InstallPlanPending", "True", "RequiresApproval")(object) &&
    textAt(object, "spec", "startingCSV") === textAt(object, "status", "installedCSV"),
);

export const targetsResolved = check("status.namespaces matches spec.targetNamespaces", object => {
  const wanted = listAt(object, "spec", "targetNamespaces");
  const resolved = listAt(object, "status", "namespaces");
  if (wanted.length === 0 || equals(new Set(wanted), new Set(resolved))) return undefined;
  return pending("StaleStatus", "status.namespaces does not match spec.targetNamespaces yet");
});
