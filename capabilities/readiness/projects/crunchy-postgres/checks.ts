import { listAt, textAt } from "../../../base/json";
import { check, counts } from "../../custom/checks";
import { pending } from "../../result";

// No condition sums up the cluster. A set with no name is named after its place in the list.
export const instancesReady = check("each instance set is ready and updated", object => {
  const reported = listAt(object, "status", "instances");
  if (reported.length === 0) return pending("NotReady", "status.instances is empty");
  for (const [index, set] of listAt(object, "spec", "instances").entries()) {
    const name = textAt(set, "name") || String(index).padStart(2, "0");
    const status = reported.find(entry => textAt(entry, "name") === name);
    const short = counts(
      "spec.replicas",
      "status.readyReplicas",
      "status.updatedReplicas",
    )({ spec: set, status });
    if (short) return { ...short, message: `instance set ${name}: ${short.message}` };
  }
  return undefined;
});
