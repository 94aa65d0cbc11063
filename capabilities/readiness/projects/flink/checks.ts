import { at, parseJson, textAt } from "../../../base/json";
import { check, has } from "../../custom/checks";
import { staleStatus } from "../../staleness";

// Operators that write no observedGeneration keep the generation in a JSON copy of the spec.
export const specReconciled = check("the generation in lastReconciledSpec is current", object => {
  if (has("status.observedGeneration")(object)) return undefined;
  const copy = parseJson(
    textAt(object, "status", "reconciliationStatus", "lastReconciledSpec") ?? "",
  );
  const observedGeneration = at(copy, "resource_metadata", "metadata", "generation");
  return staleStatus({ metadata: at(object, "metadata"), status: { observedGeneration } });
});
