import { equals } from "ramda";
import { at, listAt, numberAt, textAt } from "../base/json";
import { conditionOf, describeCondition } from "../expr/conditions";
import { autoscaler } from "./autoscaler";
import { keysOf } from "./custom/kind-keys";
import { clusterRole, configMap, exists, secret } from "./filled-in";
import { generic } from "./generic";
import { resizeNote, unfinishedEdit } from "./claims";
import { failed, met, pending, withNote, type Result } from "./result";
import type { ReadyRule } from "./rule";
import { job, pod } from "./runs";
import { endpoints, endpointSlice, ingress, service, webhookConfiguration } from "./services";
import { staleConditions } from "./staleness";
import { daemonSet, deployment, observed, replicaSet, statefulSet } from "./workloads";

/** Ready when `type` is true. `fatal` lists conditions, like `Denied=True`, that never heal. */
function byCondition(type: string, ...fatal: string[]): ReadyRule {
  return object => {
    for (const [badType = "", status] of fatal.map(text => text.split("="))) {
      const bad = conditionOf(object, badType);
      if (bad && bad.status === status) return failed("Refused", describeCondition(bad));
    }
    const condition = conditionOf(object, type);
    if (!condition) return pending("NotReady", `no ${type} condition yet`);
    if (condition.status !== "True") return pending("NotReady", describeCondition(condition));
    return staleConditions(object, [condition]) ?? met("Ready", type.toLowerCase());
  };
}

function byPhase(good: string[], fatal?: string): ReadyRule {
  return object => {
    const phase = textAt(object, "status", "phase");
    if (phase === undefined) return pending("NotReady", "no status yet");
    if (good.includes(phase)) return met("Ready", phase);
    return phase === fatal
      ? failed(fatal, `phase is ${phase}`)
      : pending("NotReady", `phase is ${phase}`);
  };
}

function check(holds: unknown, blocker: string): Result {
  return holds ? met("Ready", "ready") : pending("NotReady", blocker);
}

const disruptionBudget = observed(object => {
  const healthy = numberAt(object, "status", "currentHealthy") ?? 0;
  const desired = numberAt(object, "status", "desiredHealthy") ?? 0;
  const allowed = conditionOf(object, "DisruptionAllowed");
  // A budget that allows no disruption is still in force.
  if (allowed && allowed.status !== "True" && allowed.reason !== "InsufficientPods")
    return pending("NotReady", describeCondition(allowed));
  return check(healthy >= desired, `${healthy} of ${desired} pods healthy`);
});

const signingRequest: ReadyRule = (object, context) => {
  const approval = byCondition("Approved", "Denied=True", "Failed=True")(object, context);
  if (approval.state !== "Met") return approval;
  return check(at(object, "status", "certificate"), "approved, but not issued yet");
};

const attachment: ReadyRule = object =>
  check(
    at(object, "status", "attached") === true,
    textAt(object, "status", "attachError", "message") ?? "not attached yet",
  );

const quota: ReadyRule = object =>
  check(
    equals(at(object, "spec", "hard"), at(object, "status", "hard")),
    "its limits are not enforced yet",
  );

const flowSchema: ReadyRule = object => {
  const dangling = conditionOf(object, "Dangling");
  if (!dangling) return pending("NotReady", "no Dangling condition yet");
  return check(dangling.status === "False", describeCondition(dangling));
};

const node: ReadyRule = (object, context) => {
  const ready = byCondition("Ready")(object, context);
  const network = conditionOf(object, "NetworkUnavailable");
  if (ready.state !== "Met") return ready;
  return network && network.status !== "False"
    ? pending("NotReady", describeCondition(network))
    : ready;
};

const claim: ReadyRule = (object, context) => {
  const bound = byPhase(["Bound"], "Lost")(object, context);
  return bound.state === "Met"
    ? (unfinishedEdit(object) ?? withNote(bound, resizeNote(object)))
    : bound;
};

// Established stays True while a new short name or category waits to be accepted.
const definition: ReadyRule = (object, context) => {
  const established = byCondition("Established", "NamesAccepted=False")(object, context);
  const accepted = at(object, "status", "acceptedNames");
  const behind = ["shortNames", "categories"].some(
    key => accepted && !equals(listAt(object, "spec", "names", key), listAt(accepted, key)),
  );
  if (established.state !== "Met" || !behind) return established;
  return pending("StaleStatus", "its new names are not accepted yet");
};

const waitRequest: ReadyRule = object => {
  const { result } = generic(object);
  if (result.state === "Met" && conditionOf(object, "Ready")?.reason === "Overridden")
    return withNote(result, `overridden by hand until ${textAt(object, "status", "validUntil")}`);
  const recovers =
    textAt(object, "spec", "mode") === "Continuous" &&
    ["Failed", "TimedOut"].includes(conditionOf(object, "Stalled")?.reason ?? "");
  if (result.state !== "Failed" || !recovers) return result;
  return withNote(pending("NotReady", result.message), "it is Continuous, so it can recover");
};

/**
 * Kinds that are ready once they exist. They are listed, not inferred from a missing status, so
 * that an unknown kind is never Met by mistake.
 */
const WITHOUT_READINESS: Record<string, string> = {
  "": "ServiceAccount Event LimitRange PodTemplate",
  ".admissionregistration.k8s.io":
    "ValidatingAdmissionPolicyBinding MutatingAdmissionPolicy MutatingAdmissionPolicyBinding",
  ".apps": "ControllerRevision",
  ".batch": "CronJob",
  ".certificates.k8s.io": "ClusterTrustBundle",
  ".coordination.k8s.io": "Lease LeaseCandidate",
  ".events.k8s.io": "Event",
  ".flowcontrol.apiserver.k8s.io": "PriorityLevelConfiguration",
  ".networking.k8s.io": "NetworkPolicy IngressClass IPAddress",
  ".node.k8s.io": "RuntimeClass",
  ".rbac.authorization.k8s.io": "Role RoleBinding ClusterRoleBinding",
  ".resource.k8s.io": "DeviceClass ResourceClaimTemplate ResourceSlice",
  ".scheduling.k8s.io": "PriorityClass",
  ".storage.k8s.io": "StorageClass CSIDriver CSINode CSIStorageCapacity VolumeAttributesClass",
};

const EXISTS = "It exists";
const OBSERVED = "Generation observed";

/** `ready` and `fails` are for the table of kinds and `judge --explain`. */
export interface BuiltInRule {
  kinds: string[];
  rule: ReadyRule;
  ready: string;
  fails?: string;
}

function row(kinds: string, rule: ReadyRule, ready: string, fails?: string): BuiltInRule {
  return { kinds: keysOf({ kinds }), rule, ready, fails };
}

// prettier-ignore
export const BUILT_INS: BuiltInRule[] = [
  row("Deployment.apps", deployment, `${OBSERVED}; updated, total and available at desired`, "ProgressDeadlineExceeded"),
  row("StatefulSet.apps", statefulSet, `${OBSERVED}; all available; no surplus; each pod from the partition up is updated (OnDelete: all)`),
  row("DaemonSet.apps", daemonSet, `${OBSERVED}; scheduled, updated and available at desired; if that is 0, no node is still to come`),
  row("ReplicaSet.apps", replicaSet, `${OBSERVED}; total and available at desired`),
  row("ReplicationController", replicaSet, `${OBSERVED}; total and available at desired`),
  row("Pod", pod, "Ready, on the images of its spec, with no resize unfinished; a named pod also when Succeeded", "Phase Failed, unless a StatefulSet will make it again"),
  row("Job.batch", job, "Complete", "Failed or FailureTarget"),
  row("Node", node, "Ready; NetworkUnavailable is False if published"),
  row("Service", service, "Each port has a serving endpoint of the present selector; a LoadBalancer has an address, and no port has an error. ExternalName: it exists"),
  row("Endpoints", endpoints, "It has a ready address"),
  row("EndpointSlice.discovery.k8s.io", endpointSlice, "It has a serving endpoint"),
  row("Ingress.networking.k8s.io", ingress, "It has an IP address or a hostname, and no port has an error"),
  row("MutatingWebhookConfiguration,ValidatingWebhookConfiguration.admissionregistration.k8s.io", webhookConfiguration, "Each webhook's Service has a serving endpoint, and a CA that an annotation asks for is injected"),
  row("PersistentVolumeClaim", claim, "Bound; no resize or change of class is under way or has failed. A step that awaits a pod is only noted", "Lost"),
  row("PersistentVolume", byPhase(["Available", "Bound"], "Failed"), "Available or Bound", "Failed"),
  row("Namespace", byPhase(["Active"]), "Active"),
  row("Secret", secret, "It exists; a ServiceAccount's token is filled in"),
  row("ConfigMap", configMap, "It exists; a CA bundle that it asks OpenShift for is injected"),
  row("ClusterRole.rbac.authorization.k8s.io", clusterRole, "It exists; an aggregated one holds the rules of the roles that it selects"),
  row("CustomResourceDefinition.apiextensions.k8s.io", definition, "Established, under its present names", "NamesAccepted=False"),
  row("APIService.apiregistration.k8s.io", byCondition("Available"), "Available"),
  row("ComponentStatus", object => check(listAt(object, "conditions").some(isHealthy), "not healthy"), "Healthy"),
  row("HorizontalPodAutoscaler.autoscaling", autoscaler, "AbleToScale; ScalingActive with current and desired replicas within its bounds, or its target is scaled to zero"),
  row("PodDisruptionBudget.policy", disruptionBudget, `${OBSERVED}; as many pods healthy as desired`),
  row("ResourceQuota", quota, "Its limits are enforced"),
  row("CertificateSigningRequest.certificates.k8s.io", signingRequest, "Approved and issued", "Denied or Failed"),
  row("VolumeAttachment.storage.k8s.io", attachment, "Attached"),
  row("ResourceClaim.resource.k8s.io", object => check(at(object, "status", "allocation"), "not allocated yet"), "Allocated"),
  row("FlowSchema.flowcontrol.apiserver.k8s.io", flowSchema, "Dangling=False"),
  row("ValidatingAdmissionPolicy.admissionregistration.k8s.io", observed(() => met("Ready", "ready")), OBSERVED),
  row("StorageVersionMigration.storagemigration.k8s.io", byCondition("Succeeded", "Failed=True"), "Succeeded", "Failed"),
  row("WaitRequest.waitrequest.dev", waitRequest, "Succeeded", "Failed, TimedOut or Cancelled. A Continuous one can recover from the first two"),
  ...Object.entries(WITHOUT_READINESS).map(([group, kinds]) => row(kinds.replaceAll(" ", ",") + group, exists, EXISTS)),
];

export const BUILT_IN_RULES = new Map(
  BUILT_INS.flatMap(entry => entry.kinds.map(kind => [kind, entry] as const)),
);

function isHealthy(condition: unknown): boolean {
  return textAt(condition, "type") === "Healthy" && textAt(condition, "status") === "True";
}
