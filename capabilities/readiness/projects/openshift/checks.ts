import { conditionsOf, describeCondition } from "../../../expr/conditions";
import { check } from "../../custom/checks";
import { pending } from "../../result";

// These conditions are a log, oldest first, and older releases write a failure as Failure=False.
export const lastSyncSucceeded = check("its last condition is Success", object => {
  const last = conditionsOf(object).at(-1);
  if (last?.type === "Success" && last.status === "True") return undefined;
  return pending("NotReady", last ? describeCondition(last) : "no Success condition yet");
});
