import { numberAt, textAt } from "../../../base/json";
import { check } from "../../custom/checks";
import { pending } from "../../result";

const VERSION = "consul.hashicorp.com/peering-version";

// Raising the annotation asks for a new token, or for a new connection.
export const peeringCurrent = check(`annotation ${VERSION} is handled`, object => {
  const asked = Number(textAt(object, "metadata", "annotations", VERSION));
  return asked > (numberAt(object, "status", "latestPeeringVersion") ?? 0)
    ? pending("StaleStatus", `annotation ${VERSION}=${asked} has not been handled yet`)
    : undefined;
});
