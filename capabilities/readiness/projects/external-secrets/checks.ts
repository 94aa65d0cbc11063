import { numberAt, textAt } from "../../../base/json";
import { check, predicate, valueAt } from "../../custom/checks";
import { pending } from "../../result";

// The field is `GENERATION-HASH`. Only a sync that succeeds writes it, so it says nothing about a
// failure.
export const syncedThisGeneration = check(
  "status.syncedResourceVersion is of this generation",
  object => {
    const generation = numberAt(object, "metadata", "generation") ?? 0;
    const synced = /^(\d+)-/.exec(textAt(object, "status", "syncedResourceVersion") ?? "")?.[1];
    if (synced === undefined || Number(synced) >= generation) return undefined;
    const numbers = `generation ${generation}, syncedResourceVersion is of ${synced}`;
    return pending("StaleStatus", `status is out of date: ${numbers}`);
  },
);

// A secret that is fetched only once is not synced again after an edit.
export const followsEdits = predicate("it syncs more than once", object => {
  const policy = textAt(object, "spec", "refreshPolicy");
  const noInterval = /^0[0a-z]*$/.test(String(valueAt(object, "spec.refreshInterval")));
  return policy === "OnChange" || (policy !== "CreatedOnce" && !noInterval);
});
