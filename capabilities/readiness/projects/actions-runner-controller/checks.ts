import { textAt } from "../../../base/json";
import { check, has } from "../../custom/checks";
import { pending } from "../../result";

// Releases without a phase may write no status while there are no runners. They set this annotation
// once GitHub knows the scale set.
export const registered = check("it is registered with GitHub", object =>
  textAt(object, "metadata", "annotations", "runner-scale-set-id") ||
  has("status.currentRunners")(object)
    ? undefined
    : pending("NotReady", "it is not registered with GitHub yet"),
);
