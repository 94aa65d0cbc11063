import { at, listAt, textAt } from "../../../base/json";
import { check, predicate } from "../../custom/checks";
import { pending } from "../../result";

function domainList(domains: unknown[]): string {
  const names = domains.filter(name => typeof name === "string");
  return [...new Set(names.map(name => name.toLowerCase().replace(/\.$/, "")))].sort().join(", ");
}

// The old certificate stays Active in the status until the controller replaces it.
export const sameDomains = check("status.domainStatus lists spec.domains", object => {
  const wanted = domainList(listAt(object, "spec", "domains"));
  const seen = domainList(
    listAt(object, "status", "domainStatus").map(entry => at(entry, "domain")),
  );
  return wanted && seen && wanted !== seen
    ? pending("StaleStatus", `status is out of date: it is about ${seen}, not ${wanted}`)
    : undefined;
});

export const domainsActive = check("each domain is Active", object => {
  const domain = listAt(object, "status", "domainStatus").find(
    entry => textAt(entry, "status") !== "Active",
  );
  if (!domain) return undefined;
  return pending(
    "NotReady",
    `domain ${textAt(domain, "domain")} is ${textAt(domain, "status") ?? "not reported"}`,
  );
});

export const hasAncestors = predicate(
  "it lists ancestors",
  object => listAt(object, "status", "ancestors").length > 0,
);
