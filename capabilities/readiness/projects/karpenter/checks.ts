import { textAt } from "../../../base/json";
import { conditionsOf } from "../../../expr/conditions";
import { predicate } from "../../custom/checks";

// Pools and node classes gained their conditions shortly before v1.
export const beforeConditions = predicate(
  "it is older than v1 and has no conditions",
  object =>
    /\/v1(alpha|beta)\d$/.test(textAt(object, "apiVersion") ?? "") &&
    conditionsOf(object).length === 0,
);
