import { API_VERSION, WAIT_REQUESTS } from "../api/wait-request";

export const WEBHOOK_CONFIGURATIONS = {
  resource: {
    group: "admissionregistration.k8s.io",
    version: "v1",
    plural: "validatingwebhookconfigurations",
  },
};

export const WEBHOOK_NAME = "validate.waitrequest.dev";

/** Sends every create, and every change of `spec`, to `clientConfig`. It fails closed. */
export function webhookConfiguration(name: string, clientConfig: object): object {
  const { group, plural } = WAIT_REQUESTS;
  return {
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: "ValidatingWebhookConfiguration",
    metadata: { name },
    webhooks: [
      {
        name: WEBHOOK_NAME,
        clientConfig,
        rules: [
          {
            apiGroups: [group],
            apiVersions: ["*"],
            resources: [plural],
            operations: ["CREATE", "UPDATE"],
            scope: "*",
          },
        ],
        matchConditions: [
          {
            name: "spec-changed",
            expression: "oldObject == null || object.spec != oldObject.spec",
          },
        ],
        failurePolicy: "Fail",
        sideEffects: "None",
        admissionReviewVersions: ["v1"],
        timeoutSeconds: 10,
      },
    ],
  };
}

/** A request that only the webhook refuses, to learn whether the API server calls it. */
export const CANARY = {
  apiVersion: API_VERSION,
  kind: WAIT_REQUESTS.kind,
  metadata: { generateName: "webhook-check-" },
  spec: { targets: [{ resource: { kind: "Pod", name: "any", for: "nonsense" } }] },
};
