import { listAt, textAt } from "../../../base/json";
import { check } from "../../custom/checks";
import { pending } from "../../result";

// KEDA records no generation. The types of the triggers show some edits.
export const triggersSeen = check("status.triggersTypes has every trigger's type", object => {
  const seen = textAt(object, "status", "triggersTypes");
  const unseen = listAt(object, "spec", "triggers")
    .map(trigger => textAt(trigger, "type"))
    .find(type => seen && type && !seen.split(",").includes(type));
  return unseen
    ? pending("StaleStatus", `status is out of date: status.triggersTypes lacks ${unseen}`)
    : undefined;
});
