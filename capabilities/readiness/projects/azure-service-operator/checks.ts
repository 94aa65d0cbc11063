import { listAt, textAt } from "../../../base/json";
import { predicate } from "../../custom/checks";

// The operator retries a Warning. After an Error it waits for the spec to change.
export const gaveUp = predicate("Ready has severity Error", object =>
  listAt(object, "status", "conditions").some(
    condition => textAt(condition, "type") === "Ready" && textAt(condition, "severity") === "Error",
  ),
);
