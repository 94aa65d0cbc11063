import { isEmpty } from "ramda";
import { AUTHOR_ANNOTATION } from "../api/author";
import { OVERRIDER_ANNOTATION } from "../api/override";
import { API_VERSION, WAIT_REQUESTS } from "../api/wait-request";
import { at, listAt, textAt } from "../base/json";

export const WEBHOOK_CONFIGURATIONS = {
  resource: {
    group: "admissionregistration.k8s.io",
    version: "v1",
    plural: "validatingwebhookconfigurations",
  },
};

export const INSTALLED_WEBHOOK = "waitrequest";
export const LOCAL_WEBHOOK = "waitrequest-local";
export const WEBHOOK_NAME = "validate.waitrequest.dev";

const SPEC_CHANGED = "oldObject == null || object.spec != oldObject.spec";

const RECORD_CHANGED = `['${AUTHOR_ANNOTATION}', '${OVERRIDER_ANNOTATION}'].exists(key, object.metadata.?annotations[?key].orValue('') != oldObject.metadata.?annotations[?key].orValue(''))`;

/** A webhook of its own, since a watcher of an earlier release stands still if the first differs. */
const ONLY_RECORD_CHANGED = `oldObject != null && object.spec == oldObject.spec && ${RECORD_CHANGED}`;

const VALIDATING = [
  { name: WEBHOOK_NAME, match: { name: "spec-changed", expression: SPEC_CHANGED } },
  {
    name: "keep-author.waitrequest.dev",
    match: { name: "author-changed", expression: ONLY_RECORD_CHANGED },
  },
];

type Hook = (typeof VALIDATING)[number];

/** The name of the MutatingWebhookConfiguration that goes with this validating one. */
export function authorWebhookOf(name: string): string {
  return `${name}-author`;
}

/** Sends every create, and every change of `spec` or of the author, to `clientConfig`. It fails closed. */
export function webhookConfiguration(name: string, clientConfig: object): object {
  return {
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: "ValidatingWebhookConfiguration",
    metadata: { name },
    webhooks: VALIDATING.map(hook => ({
      ...onRequests(hook, clientConfig),
      failurePolicy: "Fail",
      timeoutSeconds: 10,
    })),
  };
}

/** Records the author. It may fail open, since the validating webhooks refuse a wrong record. */
export function authorConfiguration(name: string, clientConfig: object): object {
  const match = {
    name: "spec-or-author-changed",
    expression: `${SPEC_CHANGED} || ${RECORD_CHANGED}`,
  };
  return {
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: "MutatingWebhookConfiguration",
    metadata: { name: authorWebhookOf(name) },
    webhooks: [
      {
        ...onRequests({ name: "author.waitrequest.dev", match }, clientConfig),
        failurePolicy: "Ignore",
        reinvocationPolicy: "IfNeeded",
        timeoutSeconds: 10,
      },
    ],
  };
}

function onRequests({ name, match }: Hook, clientConfig: object): object {
  const { group, plural } = WAIT_REQUESTS;
  return {
    name,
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
    matchConditions: [match],
    sideEffects: "None",
    admissionReviewVersions: ["v1"],
  };
}

/** How a request could get past this configuration unchecked, if one could. */
export function webhookGap(configuration: unknown): string | undefined {
  if (!configuration) return "does not exist";
  return VALIDATING.map(hook => gapIn(configuration, hook)).find(Boolean);
}

function gapIn(configuration: unknown, { name, match: own }: Hook): string | undefined {
  const webhook = listAt(configuration, "webhooks").find(hook => textAt(hook, "name") === name);
  if (!webhook) return `has no webhook ${name}`;
  if (textAt(webhook, "failurePolicy") !== "Fail") return "does not fail closed";
  const narrowing = ["namespaceSelector", "objectSelector"].find(
    field => !isEmpty(at(webhook, field) ?? {}),
  );
  if (narrowing) return `is narrowed by its ${narrowing}`;
  if (
    listAt(webhook, "matchConditions").some(
      match => textAt(match, "expression")?.trim() !== own.expression,
    )
  ) {
    return "is narrowed by its matchConditions";
  }
  const missed = ["CREATE", "UPDATE"].find(
    verb => !listAt(webhook, "rules").some(rule => covers(rule, verb)),
  );
  return missed && `does not cover ${missed}`;
}

function covers(rule: unknown, operation: string): boolean {
  const { group, version, plural } = WAIT_REQUESTS;
  const wanted = {
    apiGroups: group,
    apiVersions: version,
    resources: plural,
    operations: operation,
  };
  return (
    textAt(rule, "scope") !== "Cluster" &&
    Object.entries(wanted).every(([field, value]) =>
      listAt(rule, field).some(v => v === value || v === "*"),
    )
  );
}

/** A request that only the webhook refuses, to learn whether the API server calls it. */
export const CANARY = {
  apiVersion: API_VERSION,
  kind: WAIT_REQUESTS.kind,
  metadata: { generateName: "webhook-check-" },
  spec: { targets: [{ resource: { kind: "Pod", name: "any", for: "nonsense" } }] },
};
