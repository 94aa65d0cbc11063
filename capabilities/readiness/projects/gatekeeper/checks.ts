import { listAt, textAt } from "../../../base/json";
import { check } from "../../custom/checks";
import { pending } from "../../result";

export const noErrors = check("no errors", pod => {
  const [error] = ["errors", "connectionErrors"].flatMap(key => listAt(pod, "status", key));
  if (error === undefined) return undefined;
  return pending("NotReady", textAt(error, "message") || "it reports an error");
});
