import { at, isRecord } from "../../../base/json";
import { check, each, field } from "../../custom/checks";

export const copiesReady = check("it has copies, and each is ready", object => {
  const map = at(object, "status", "diskFileStatusMap");
  const files = Object.values(isRecord(map) ? map : {});
  return each("copies", field("status.state", "ready"))({ copies: files });
});
