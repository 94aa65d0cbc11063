import { textAt } from "../../../base/json";
import { check } from "../../custom/checks";
import { pending } from "../../result";

// A Fluentd stays active while any one of its configurations is valid.
export const noneInvalid = check("status.messages names nothing invalid", object => {
  const messages = textAt(object, "status", "messages") ?? "";
  return /\binvalid\b/i.test(messages) ? pending("NotReady", messages) : undefined;
});
