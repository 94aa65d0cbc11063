import { textAt } from "../../../base/json";
import { predicate } from "../../custom/checks";

export const isData = predicate("it is a template or an identity", object =>
  /(Template|Identity)$/.test(textAt(object, "kind") ?? ""),
);
