import { listAt, textAt } from "../../../base/json";
import { check, valueAt } from "../../custom/checks";
import { pending } from "../../result";

/** The level is written as a name, or as its number. */
const ERROR = /^(error|3)$/i;

export const analysisPassed = check("status.validationMessages has no error", object => {
  const error = listAt(object, "status", "validationMessages").find(message =>
    ERROR.test(String(valueAt(message, "level"))),
  );
  if (!error) return undefined;
  const names = [
    textAt(error, "type", "code") ?? textAt(error, "code"),
    textAt(error, "type", "name"),
  ];
  return pending(
    "NotReady",
    ["Istio's analysis found an error", ...names].filter(Boolean).join(" "),
  );
});
