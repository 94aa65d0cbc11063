import { at, listAt, textAt } from "../../../base/json";
import { attached, check, each } from "../../custom/checks";

// The alpha CRD puts in a placeholder parent of the kind Status, which not every controller removes.
export const realParents = check("each parent has accepted it", object => {
  const parents = listAt(object, "status", "parent").filter(
    entry => textAt(entry, "parentRef", "kind") !== "Status",
  );
  return each(
    "status.parent",
    attached,
  )({ metadata: at(object, "metadata"), status: { parent: parents } });
});
