import { textAt } from "../../base/json";
import { readSelector } from "../../expr/selector-schema";
import type { Query, Source } from "../../kube/informer/source";
import { TRIMMED } from "../../kube/informer/transform";
import type { APIResource } from "../../kube/kinds";
import { mayHavePods, podSelector } from "../../readiness/causes/current-pods";
import type { Owner } from "../../readiness/custom-owner";
import { aggregationSelectors } from "../../readiness/filled-in";
import { isTerminating, kindOf, nameOf, namespaceOf } from "../../readiness/identity";
import { nodeSelectorOf } from "../../readiness/nodes";
import type { Tests } from "../../readiness/object";
import { workloadOf } from "../../readiness/pod-rollout";
import type { Related } from "../../readiness/related";
import { SERVICE_LABEL, servingPods, webhookServices } from "../../readiness/services";
import { isPartlyUpdated, wantsNoPods } from "../../readiness/workloads";

export interface Lookup {
  role: keyof Related;
  source: Source;
  query: Query;
  /** The rule does without it where it may not be read. */
  optional?: true;
}

type Role = Exclude<
  keyof Related,
  "workloads" | "customOwners" | "jobs" | "configs" | "events" | "storageClasses"
>;

/** Group, version and plural. */
const RESOURCES: Record<Role, [string, string, string]> = {
  pods: ["", "v1", "pods"],
  replicaSets: ["apps", "v1", "replicasets"],
  services: ["", "v1", "services"],
  endpointSlices: ["discovery.k8s.io", "v1", "endpointslices"],
  nodes: ["", "v1", "nodes"],
  clusterRoles: ["rbac.authorization.k8s.io", "v1", "clusterroles"],
  clusterServiceVersions: ["operators.coreos.com", "v1alpha1", "clusterserviceversions"],
};

function lookup(role: Role, namespace: string | undefined, query: Query): Lookup {
  const [group, version, plural] = RESOURCES[role];
  return {
    role,
    source: { resource: { group, version, plural }, namespace, transform: TRIMMED },
    query,
  };
}

function podLookups(object: unknown, withReplicaSets: boolean): Lookup[] {
  const query = { selector: podSelector(object) ?? {} };
  const viaReplicaSets = withReplicaSets && kindOf(object) === "Deployment.apps";
  return [
    lookup("pods", namespaceOf(object), query),
    ...(viaReplicaSets ? [lookup("replicaSets", namespaceOf(object), query)] : []),
  ];
}

function slicesOf(namespace: string | undefined, service: string): Lookup {
  return lookup("endpointSlices", namespace, {
    selector: { matchLabels: { [SERVICE_LABEL]: service } },
  });
}

/** What a member's result rests on. It asks for more as what is `known` gives reason to. */
export function resultLookups(object: unknown, tests: Tests, known: Related = {}): Lookup[] {
  const stuck = tests.failOn?.some(test => test.type === "stuck") && mayHavePods(object);
  const forReady =
    tests.goal.type === "ready" && !tests.definition?.ready && !isTerminating(object);
  return [
    ...(forReady ? goalLookups(object, tests, known) : []),
    // Last, so that these take the place of the same lookups where those are optional.
    ...(stuck ? podLookups(object, true) : []),
  ];
}

function goalLookups(object: unknown, { goal }: Tests, known: Related): Lookup[] {
  // Pods and nodes only tell how far a change has come, which does not matter to `available`.
  return readyLookups(object, known).filter(
    ({ role }) => !("available" in goal && (role === "pods" || role === "nodes")),
  );
}

function readyLookups(object: unknown, known: Related): Lookup[] {
  switch (kindOf(object)) {
    case "Service":
      return serviceLookups(object, known);
    case "MutatingWebhookConfiguration.admissionregistration.k8s.io":
    case "ValidatingWebhookConfiguration.admissionregistration.k8s.io":
      return webhookServices(object).flatMap(({ namespace, name }) => [
        lookup("services", namespace, { name }),
        slicesOf(namespace, name),
      ]);
    case "StatefulSet.apps":
      return partitionLookups(object);
    case "DaemonSet.apps":
      return wantsNoPods(object) ? [nodeLookup(object)] : [];
    case "ClusterRole.rbac.authorization.k8s.io":
      return aggregationSelectors(object)
        .flatMap(raw => readSelector(raw) ?? [])
        .map(selector => lookup("clusterRoles", undefined, { selector }));
    case "Subscription.operators.coreos.com": {
      const name = textAt(object, "status", "installedCSV");
      return name ? [lookup("clusterServiceVersions", namespaceOf(object), { name })] : [];
    }
    default:
      return [];
  }
}

function serviceLookups(service: unknown, { endpointSlices }: Related): Lookup[] {
  if (textAt(service, "spec", "type") === "ExternalName") return [];
  const hasPods = servingPods(service, endpointSlices).length > 0;
  return [
    slicesOf(namespaceOf(service), nameOf(service)),
    ...(hasPods ? podLookups(service, false) : []),
  ];
}

function partitionLookups(statefulSet: unknown): Lookup[] {
  if (!isPartlyUpdated(statefulSet)) return [];
  return podLookups(statefulSet, false).map(pods => ({ ...pods, optional: true }));
}

function nodeLookup(daemonSet: unknown): Lookup {
  const selector = readSelector({ matchLabels: nodeSelectorOf(daemonSet) }) ?? {};
  return { ...lookup("nodes", undefined, { selector }), optional: true };
}

function workloadLookup(kind: string, namespace: string | undefined, query: Query): Lookup {
  const resource = { group: "apps", version: "v1", plural: `${kind.toLowerCase()}s` };
  return { role: "workloads", source: { resource, namespace, transform: TRIMMED }, query };
}

/** Every workload that could add pods to a set. */
export function workloadLookups(namespace: string | undefined): Lookup[] {
  return ["Deployment", "StatefulSet", "DaemonSet"].map(kind => ({
    ...workloadLookup(kind, namespace, { selector: {} }),
    optional: true,
  }));
}

/** The owner of some pods and, if that is a ReplicaSet, its Deployment. */
export function ownerLookups({ kind, namespace, name }: Owner, known: Related): Lookup[] {
  if (kind !== "ReplicaSet") return [workloadLookup(kind, namespace, { name })];
  const parent = workloadOf(known.replicaSets?.[0]);
  return [
    lookup("replicaSets", namespace, { name }),
    ...(parent?.kind === "Deployment" ? ownerLookups(parent, known) : []),
  ];
}

export function customOwnerLookup({ namespace, name }: Owner, resource: APIResource): Lookup {
  const { namespaced, watchable } = resource;
  const source = {
    resource,
    namespace: namespaced ? namespace : undefined,
    watchable,
    transform: TRIMMED,
  };
  return { role: "customOwners", source, query: { name }, optional: true };
}
