import { at, isRecord } from "../../../base/json";
import { check, valueAt } from "../../custom/checks";
import { pending } from "../../result";

export const noCephError = check("status.ceph.health is not HEALTH_ERR", object => {
  if (valueAt(object, "status.ceph.health") !== "HEALTH_ERR") return undefined;
  const details = at(object, "status", "ceph", "details");
  const codes = Object.keys(isRecord(details) ? details : {}).join(", ");
  return pending("NotReady", `status.ceph.health is HEALTH_ERR${codes && ` (${codes})`}`);
});
