// Kinds without a status. A controller fills some of them in after they are created.
import { equals } from "ramda";
import { at, listAt, textAt } from "../base/json";
import { nameOf } from "./identity";
import { met, needsOtherObjects, pending } from "./result";
import type { ReadyRule } from "./rule";

export const exists: ReadyRule = () => met("Exists", "exists; this kind has no readiness");

export const secret: ReadyRule = (object, context) => {
  const isToken = textAt(object, "type") === "kubernetes.io/service-account-token";
  if (!isToken || at(object, "data", "token")) return exists(object, context);
  return pending("NotReady", "its token has not been issued yet");
};

export const configMap: ReadyRule = (object, context) => {
  const asks = [
    textAt(object, "metadata", "annotations", "service.beta.openshift.io/inject-cabundle"),
    textAt(object, "metadata", "labels", "config.openshift.io/inject-trusted-cabundle"),
  ].includes("true");
  if (!asks || Object.keys(at(object, "data") ?? {}).length > 0) return exists(object, context);
  return pending("NotReady", "its CA bundle has not been injected yet");
};

export function aggregationSelectors(role: unknown): unknown[] {
  return listAt(role, "aggregationRule", "clusterRoleSelectors");
}

export const clusterRole: ReadyRule = (object, context) => {
  if (aggregationSelectors(object).length === 0) return exists(object, context);
  const own = listAt(object, "rules");
  const selected = context.related?.clusterRoles;
  if (!selected) {
    return own.length > 0
      ? exists(object, context)
      : needsOtherObjects("the roles that it aggregates");
  }
  const missing = selected.find(role =>
    listAt(role, "rules").some(rule => !own.some(equals(rule))),
  );
  return missing
    ? pending("NotReady", `the rules of ${nameOf(missing)} have not been aggregated yet`)
    : met("Ready", "its rules are aggregated");
};
