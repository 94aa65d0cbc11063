import { listAt, textAt } from "../../../base/json";
import { check } from "../../custom/checks";
import { pending } from "../../result";

const FEATURES = { helmCharts: "Helm", policyRefs: "Resources", kustomizationRefs: "Kustomize" };

export const everyFeature = check("each feature in its spec is reported", object => {
  const reported = listAt(object, "status", "featureSummaries").map(f => textAt(f, "featureID"));
  const missing = Object.entries(FEATURES).find(
    ([key, id]) =>
      listAt(object, "spec", "clusterProfileSpec", key).length > 0 && !reported.includes(id),
  );
  return missing && pending("NotReady", `feature ${missing[1]} is not reported yet`);
});
