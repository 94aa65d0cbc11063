import { listAt, textAt } from "../../../base/json";
import { check } from "../../custom/checks";
import { pending } from "../../result";

// A router's entry names the host that it judged, and nothing else of the spec.
export const hostSeen = check("a router has judged spec.host", object => {
  const host = textAt(object, "spec", "host");
  const seen = listAt(object, "status", "ingress").flatMap(entry => textAt(entry, "host") ?? []);
  return host && seen.length > 0 && !seen.includes(host)
    ? pending("StaleStatus", `status is out of date: no router has judged the host ${host}`)
    : undefined;
});
