import { listAt } from "../../../base/json";
import { check } from "../../custom/checks";
import { failed } from "../../result";

export const noErrors = check("status.errors is empty", object => {
  const errors = listAt(object, "status", "errors").filter(text => typeof text === "string");
  return errors.length > 0 ? failed("TerminalState", errors.join("; ")) : undefined;
});
