import { listAt, textAt } from "../../../base/json";
import { check } from "../../custom/checks";
import { pending } from "../../result";

export const noErrors = check("no errors", pod => {
  const [error] = listAt(pod, "status", "errors");
  if (error === undefined) return undefined;
  return pending("NotReady", textAt(error, "message") || "it reports an error");
});
