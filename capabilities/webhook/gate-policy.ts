// Refuses a pod whose gate would not work. The API server does it alone, so it needs no webhook.
import { GATE_PREFIX, MOST_GATES } from "../readiness/causes/pod";
import { GATE_LABEL, NOT_THE_OPERATOR, NEW_PODS } from "./gate-configuration";

const API = { group: "admissionregistration.k8s.io", version: "v1" };
export const POLICIES = { resource: { ...API, plural: "validatingadmissionpolicies" } };
export const POLICY_BINDINGS = {
  resource: { ...API, plural: "validatingadmissionpolicybindings" },
};

export interface Validation {
  expression: string;
  message: string;
}

const GATES = "object.spec.?schedulingGates.orValue([])";
const LABEL = `object.metadata.?labels[?'${GATE_LABEL}']`;
/** A policy sees a pod after the webhooks have changed it. */
export const LABEL_HAS_GATE = `!${LABEL}.hasValue() || ${GATES}.exists(g, g.name == '${GATE_PREFIX}' + ${LABEL}.value())`;
export const USES_NO_GATE = `!${LABEL}.hasValue() && !${GATES}.exists(g, g.name.startsWith('${GATE_PREFIX}'))`;

/** Kubernetes sets no limit, and takes no new gate on a pod that exists. */
const FEW_GATES = {
  expression: `${GATES}.filter(g, g.name.startsWith('${GATE_PREFIX}')).size() <= ${MOST_GATES}`,
  message: `a pod may have at most ${MOST_GATES} ${GATE_PREFIX} scheduling gates: let one WaitRequest wait for several targets`,
};

export function gatePolicy(name: string, validation: Validation): object {
  return {
    apiVersion: `${API.group}/${API.version}`,
    kind: "ValidatingAdmissionPolicy",
    metadata: { name },
    spec: {
      failurePolicy: "Fail",
      matchConstraints: { resourceRules: [NEW_PODS] },
      matchConditions: [NOT_THE_OPERATOR],
      validations: [validation, FEW_GATES],
    },
  };
}

export function gatePolicyBinding(name: string): object {
  return {
    apiVersion: `${API.group}/${API.version}`,
    kind: "ValidatingAdmissionPolicyBinding",
    metadata: { name },
    spec: { policyName: name, validationActions: ["Deny"] },
  };
}
