import { sortBy } from "ramda";
import { at, isRecord, textAt } from "../../base/json";
import { generationAt } from "../../expr/conditions";
import type { LabelSelector } from "../../expr/selector";
import { readSelector } from "../../expr/selector-schema";
import {
  controllerOf,
  isCustom,
  isTerminating,
  kindOf,
  nameOf,
  namespaceOf,
  uidOf,
} from "../identity";
import type { Related } from "../related";

const REVISION = ["metadata", "annotations", "deployment.kubernetes.io/revision"];
const BY_SELECTOR = [
  "Deployment.apps",
  "StatefulSet.apps",
  "DaemonSet.apps",
  "ReplicaSet.apps",
  "Job.batch",
];
const BY_LABELS = ["Service", "ReplicationController"];

/** The selector of a built-in kind that has pods. */
export function podSelector(object: unknown): LabelSelector | undefined {
  const kind = kindOf(object);
  const raw = at(object, "spec", "selector");
  if (!isRecord(raw) || ![...BY_SELECTOR, ...BY_LABELS].includes(kind)) return undefined;
  return readSelector(BY_LABELS.includes(kind) ? { matchLabels: raw } : raw);
}

/**
 * Whether `failOn: [stuck]` has pods to look at. For a custom kind, those are the pods that it owns
 * directly.
 */
export function mayHavePods(object: unknown): boolean {
  if ([...BY_SELECTOR, "ReplicationController"].includes(kindOf(object))) return true;
  if (kindOf(object) === "Service") return isRecord(at(object, "spec", "selector"));
  return isCustom(object) && namespaceOf(object) !== undefined;
}

/** The object's pods of every revision, sorted by name. */
export function ownPods(object: unknown, { pods = [], replicaSets = [] }: Related): unknown[] {
  const kind = kindOf(object);
  const owners = [object, ...replicaSets.filter(set => ownerOf(set) === uidOf(object))].map(uidOf);
  // A workload adopts the orphans that its selector matches.
  const adopts = BY_SELECTOR.includes(kind);
  return pods
    .filter(pod => !isTerminating(pod))
    .filter(pod => kind === "Service" || (ownerOf(pod) ? owners.includes(ownerOf(pod)) : adopts))
    .sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
}

/**
 * The pods of the revision being rolled out. An older revision's pods say nothing about this one.
 */
export function currentPods(object: unknown, related: Related): unknown[] {
  const pods = ownPods(object, related);
  switch (kindOf(object)) {
    case "Deployment.apps":
      return pods.filter(ofNewestReplicaSet(object, related.replicaSets ?? []));
    case "StatefulSet.apps":
      return withLabel(
        pods,
        "controller-revision-hash",
        textAt(object, "status", "updateRevision"),
      );
    case "DaemonSet.apps": {
      const generation = textAt(
        object,
        "metadata",
        "annotations",
        "deprecated.daemonset.template.generation",
      );
      return withLabel(pods, "pod-template-generation", generation);
    }
    case "Service":
      return withoutReplaced(pods);
    default:
      return pods;
  }
}

/**
 * A Deployment keeps a broken pod until the next revision is ready. Pods alone tell which that is:
 * their ReplicaSets are named DEPLOYMENT-HASH, and the newest pod is of the latest.
 */
export function withoutReplaced(pods: readonly unknown[]): unknown[] {
  const deploymentOf = (pod: unknown): string | undefined => {
    const hash = textAt(pod, "metadata", "labels", "pod-template-hash");
    return hash && textAt(controllerOf(pod), "name")?.slice(0, -hash.length);
  };
  const oldestFirst = sortBy(pod => textAt(pod, "metadata", "creationTimestamp") ?? "", pods);
  const latest = new Map(oldestFirst.map(pod => [deploymentOf(pod), ownerOf(pod)]));
  return pods.filter(pod => !deploymentOf(pod) || latest.get(deploymentOf(pod)) === ownerOf(pod));
}

function ofNewestReplicaSet(
  deployment: unknown,
  replicaSets: unknown[],
): (pod: unknown) => boolean {
  const revision = (object: unknown): number => generationAt(object, ...REVISION) ?? 0;
  const owned = replicaSets.filter(set => ownerOf(set) === uidOf(deployment));
  const newest = Math.max(revision(deployment), ...owned.map(revision));
  const current = owned.filter(set => revision(set) === newest).map(uidOf);
  return pod => !ownerOf(pod) || current.includes(ownerOf(pod));
}

function withLabel(pods: unknown[], label: string, value: string | undefined): unknown[] {
  return pods.filter(
    pod => !value || (textAt(pod, "metadata", "labels", label) ?? value) === value,
  );
}

function ownerOf(object: unknown): string | undefined {
  return textAt(controllerOf(object), "uid");
}
