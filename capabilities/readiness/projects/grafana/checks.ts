import { textAt } from "../../../base/json";
import { conditionsOf } from "../../../expr/conditions";
import { check, is, predicate } from "../../custom/checks";
import { pending } from "../../result";

export const noLastMessage = check("no status.lastMessage", object => {
  const message = textAt(object, "status", "lastMessage");
  return message ? pending("NotReady", `status.lastMessage is ${message}`) : undefined;
});

// Each kind has its own name for it, such as DashboardSynchronized or AlertGroupSynchronized.
export const synchronized = check("its Synchronized condition is True", object => {
  const types = conditionsOf(object)
    .map(({ type }) => type)
    .filter(type => type.endsWith("Synchronized"));
  return types.length > 0
    ? is(...types)(object)
    : pending("NotReady", "no Synchronized condition yet");
});

// Early releases of version 5 record only a hash of what they applied, and the last error.
export const onlyHash = predicate(
  "it has status.hash and no conditions",
  object => Boolean(textAt(object, "status", "hash")) && conditionsOf(object).length === 0,
);
