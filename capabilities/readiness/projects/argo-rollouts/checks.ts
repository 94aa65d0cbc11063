import { generationAt } from "../../../expr/conditions";
import { check, has } from "../../custom/checks";
import { pending } from "../../result";

// A change to the Deployment behind workloadRef leaves the Rollout's own generation alone.
export const workloadObserved = check("the generation of its workloadRef is observed", object => {
  const wanted = generationAt(
    object,
    "metadata",
    "annotations",
    "rollout.argoproj.io/workload-generation",
  );
  const seen = generationAt(object, "status", "workloadObservedGeneration");
  if (!has("spec.workloadRef")(object) || wanted === undefined || wanted === seen) return undefined;
  return pending("StaleStatus", `generation ${wanted} of its workload has not been observed yet`);
});
