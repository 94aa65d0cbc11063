// What the rules, the root causes and the lookups read of each kind. Whoever makes one of them
// read another field has to add it here, or that field will always seem to be unset.
import { paths, WHETHER_EMPTY, type Path } from "../kube/parts";
import { BUILT_IN_RULES } from "./built-ins";
import { FAILED_ANNOTATION, READY_ANNOTATION } from "./definition";
import { exists } from "./filled-in";
import type { Related } from "./rule";

const EVERYTHING: Path[] = [[]];

/** Of an object that only has to exist, or to go. */
export const PRESENCE = paths("metadata.{generation,deletionTimestamp,finalizers}");

const label = (key: string): Path => ["metadata", "labels", key];
const annotation = (key: string): Path => ["metadata", "annotations", key];

const OWNER = paths("metadata.ownerReferences.{apiVersion,kind,name,uid,controller}");
const REVISION = annotation("deployment.kubernetes.io/revision");
const WORKLOAD = paths("spec.{replicas,selector,updateStrategy} status");

const POD = [
  ...OWNER,
  label("controller-revision-hash"),
  label("pod-template-generation"),
  ...paths(`
    spec.{schedulingGates,restartPolicy}
    spec.containers.{name,image,readinessProbe.exec,livenessProbe.exec,startupProbe.exec}
    spec.initContainers.{name,image,readinessProbe.exec,livenessProbe.exec,startupProbe.exec}
    status.{phase,reason,message,resize}
    status.containerStatuses.{name,ready,restartCount,state,lastState,image,imageID}
    status.initContainerStatuses.{name,ready,restartCount,state,lastState,image,imageID}`),
];

const BY_KIND = new Map<string, Path[]>(
  Object.entries({
    "Deployment.apps": [...WORKLOAD, REVISION, ["spec", "paused"]],
    "ReplicaSet.apps": [...WORKLOAD, REVISION, ...OWNER],
    ReplicationController: WORKLOAD,
    "StatefulSet.apps": [...WORKLOAD, ...paths("spec.{podManagementPolicy,ordinals}")],
    "DaemonSet.apps": [
      ...WORKLOAD,
      annotation("deprecated.daemonset.template.generation"),
      ...paths("spec.template.spec.{nodeSelector,nodeName,affinity.nodeAffinity,tolerations}"),
    ],
    "Job.batch": paths("spec.{selector,suspend,completions} status"),
    Pod: POD,
    Node: [],
    Secret: [["type"], ["data", "token", WHETHER_EMPTY]],
    ConfigMap: [
      annotation("service.beta.openshift.io/inject-cabundle"),
      label("config.openshift.io/inject-trusted-cabundle"),
      ["data", WHETHER_EMPTY],
    ],
    "CustomResourceDefinition.apiextensions.k8s.io": paths("spec.names status"),
  }),
);

/** For any goal, beside what the user's own tests name. Everything, for a kind that is not listed. */
export function pathsJudged(kind: string): Path[] {
  const own = BY_KIND.get(kind) ?? (BUILT_IN_RULES.get(kind)?.rule === exists ? [] : EVERYTHING);
  return [...PRESENCE, ...paths("status.{observedGeneration,conditions}"), ...own];
}

/** Of the objects that bear on another. */
export const RELATED_PATHS: Record<keyof Related, Path[]> = {
  pods: pathsJudged("Pod"),
  replicaSets: pathsJudged("ReplicaSet.apps"),
  workloads: [
    ...["Deployment.apps", "StatefulSet.apps", "DaemonSet.apps"].flatMap(pathsJudged),
    ...paths("spec.template.metadata.labels"),
  ],
  customOwners: EVERYTHING,
  services: paths("spec.type"),
  endpointSlices: paths(
    "metadata.labels ports endpoints.{conditions,targetRef.kind,targetRef.name}",
  ),
  nodes: paths("metadata.labels spec.taints status.conditions"),
  clusterRoles: paths("rules"),
  clusterServiceVersions: EVERYTHING,
  events: paths("involvedObject.uid lastTimestamp eventTime reason message"),
  storageClasses: paths("volumeBindingMode"),
  requests: paths("status.phase status.targets.{name,state,message}"),
};

const SCHEMA = ["spec", "versions", "schema", "openAPIV3Schema"];
const STATUS_SCHEMA = [...SCHEMA, "properties", "status"];

/** Of a CustomResourceDefinition, by `definitionOf`. */
export const DEFINITION_PATHS: Path[] = [
  ...[READY_ANNOTATION, FAILED_ANNOTATION].map(annotation),
  ...paths("spec.{preserveUnknownFields,versions.name}"),
  ...[SCHEMA, STATUS_SCHEMA].flatMap(schema =>
    ["type", "x-kubernetes-preserve-unknown-fields", "additionalProperties"].map(key => [
      ...schema,
      key,
    ]),
  ),
  [...STATUS_SCHEMA, "properties", WHETHER_EMPTY],
];
