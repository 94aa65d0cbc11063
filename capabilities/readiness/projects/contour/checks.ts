import { listAt, textAt } from "../../../base/json";
import { check } from "../../custom/checks";
import { pending } from "../../result";

// The condition's own message only says to look at its list of errors.
export const noErrors = check("its conditions list no errors", object => {
  const [error] = listAt(object, "status", "conditions").flatMap(entry => listAt(entry, "errors"));
  const why = [textAt(error, "reason"), textAt(error, "message")].filter(Boolean).join(": ");
  return why ? pending("NotReady", `it is invalid (${why})`) : undefined;
});
