import { PEPR_NAMESPACE } from "../api/pepr-store";

export const GATE_CONFIGURATIONS = {
  resource: {
    group: "admissionregistration.k8s.io",
    version: "v1",
    plural: "mutatingwebhookconfigurations",
  },
};

export const GATE_LABEL = "waitrequest.dev/gate";
export const GATE_WEBHOOK_NAME = "gate.waitrequest.dev";

const OWN_ACCOUNTS = "['waitrequest-admission', 'waitrequest-watcher']";

export const NEW_PODS = {
  apiGroups: [""],
  apiVersions: ["v1"],
  resources: ["pods"],
  operations: ["CREATE"],
  scope: "Namespaced",
};

/** The operator's pods must be admitted while nothing answers. */
export const NOT_THE_OPERATOR = {
  name: "not-the-operator",
  expression: `request.namespace != '${PEPR_NAMESPACE}' || !(object.spec.?serviceAccountName.orValue('') in ${OWN_ACCOUNTS})`,
};

/** Sends each new pod that has the label to `clientConfig`. */
export function gateConfiguration(name: string, clientConfig: object): object {
  return {
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: "MutatingWebhookConfiguration",
    metadata: { name },
    webhooks: [
      {
        name: GATE_WEBHOOK_NAME,
        clientConfig,
        rules: [NEW_PODS],
        objectSelector: { matchExpressions: [{ key: GATE_LABEL, operator: "Exists" }] },
        matchConditions: [NOT_THE_OPERATOR],
        failurePolicy: "Fail",
        reinvocationPolicy: "IfNeeded",
        sideEffects: "None",
        admissionReviewVersions: ["v1"],
        timeoutSeconds: 10,
      },
    ],
  };
}
