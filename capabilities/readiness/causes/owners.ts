// From an owner down to what it owns.
import { groupBy, sortBy, uniq } from "ramda";
import { at, numberAt, textAt } from "../../base/json";
import { isTrue } from "../../expr/conditions";
import { groupOf, qualifiedName, type Catalog } from "../../kube/kinds";
import { isCustom, isTerminating, kindOf, nameOf, namespaceOf, uidOf } from "../identity";
import { failed, pending } from "../result";
import { PAUSED, replicaFailure } from "../workloads";
import type { Cause, Fault } from "./cause";
import { currentPods, ownPods, podSelector } from "./current-pods";
import { eventsOf, lastWarning } from "./events";
import { sinceOf } from "./own-fault";
import { lastCrash, troubleOf, WEIGHT } from "./pod";
import { troubleId } from "./scheduling";
import type { Visit } from "./world";

export const WORKLOADS = ["Deployment.apps", "StatefulSet.apps", "DaemonSet.apps"];
const OWNED = [...WORKLOADS, "ReplicaSet.apps", "Job.batch", "Pod", "PersistentVolumeClaim"];
/** Each kind that is tried costs a list. */
const MOST_KINDS = 12;
/** See `World.mostParts`. */
export const MOST_PARTS = 200;
/** Of the pods of one owner. */
const MOST_TROUBLES = 10;

/**
 * Nothing says which kinds an object owns. Besides workloads, they tend to be of its own project, as
 * a Certificate's Order is. Where the project has many kinds, only those of the same group are tried.
 */
export function kindsNear({ resources }: Catalog, group: string): string[] {
  const project = (name: string): string => name.split(".").slice(-2).join(".");
  const near = resources.filter(it => it.namespaced && project(it.group) === project(group));
  const choices = [near, near.filter(it => it.group === group)];
  const names = choices.map(each => uniq(each.map(qualifiedName)));
  return names.find(each => each.length <= MOST_KINDS) ?? [];
}

/** The causes below the objects that a custom kind or a CronJob owns. */
export function belowOwner(visit: Visit): Cause[] {
  const { object, world } = visit;
  const [owner, namespace] = [uidOf(object), namespaceOf(object)];
  const owned = (kinds: string[], named: boolean): (readonly unknown[] | undefined)[] =>
    owner
      ? kinds.map(kind => visit.read({ kind, namespace, query: { owner }, named, guess: true }))
      : [];
  if (kindOf(object) === "CronJob.batch") return belowChildren(visit, owned(["Job.batch"], false));
  if (!isCustom(object)) return [];
  if (!namespace) return belowChildren(visit, owned(WORKLOADS, true));
  const lists = owned(OWNED, false);
  const causes = belowChildren(visit, lists);
  if (causes.length > 0 || !lists.some(Boolean)) return causes;
  const near = world.kindsNear?.(groupOf(textAt(object, "apiVersion") ?? "")) ?? [];
  return belowChildren(visit, owned(near, true));
}

function belowChildren(visit: Visit, lists: (readonly unknown[] | undefined)[]): Cause[] {
  const children = lists.flatMap(list => newestFirst(list ?? []));
  const newestJob = children.find(child => kindOf(child) === "Job.batch");
  // Argo Rollouts names the ReplicaSet of its present template. Other Jobs are earlier runs.
  const hash = textAt(visit.object, "status", "currentPodHash");
  const isCurrent = (child: unknown): boolean => {
    if (kindOf(child) === "Job.batch") return child === newestJob || !isTrue(child, "Failed");
    return kindOf(child) !== "ReplicaSet.apps" || !hash || nameOf(child).endsWith(`-${hash}`);
  };
  const { pods = [], others = [] } = groupBy(
    child => (kindOf(child) === "Pod" ? "pods" : "others"),
    children.filter(isCurrent),
  );
  return [
    ...belowPods(visit, pods),
    ...others
      .slice(0, visit.world.mostParts ?? MOST_PARTS)
      .flatMap(child => belowPart(visit, child)),
  ];
}

/** For a part of a whole. One that gives no sign either way, like a ServiceMonitor, is not to blame. */
export function belowPart(visit: Visit, part: unknown): Cause[] {
  return visit
    .down(part)
    .filter(({ reason }) => !["NoReadyCondition", "NeedsOtherObjects"].includes(reason));
}

export function belowWorkload(visit: Visit): Cause[] {
  const { object } = visit;
  const [kind, namespace] = [kindOf(object), namespaceOf(object)];
  const query = { selector: podSelector(object)! };
  const pods = visit.read({ kind: "Pod", namespace, query })?.slice();
  const replicaSets =
    kind === "Deployment.apps" && pods?.length
      ? visit.read({ kind: "ReplicaSet.apps", namespace, query })?.slice()
      : [];
  const own = workloadFaults(visit, pods).map(visit.here);
  const related = { pods, replicaSets };
  const current = belowPods(visit, currentPods(object, related));
  if (current.length > 0) return [...own, ...current];
  // A Deployment replaces a broken old pod. Other workloads can be held up by one.
  const old = kind === "Deployment.apps" ? [] : belowPods(visit, ownPods(object, related));
  const leaving = old.length + own.length > 0 ? [] : (pods ?? []).filter(isTerminating);
  return [...own, ...old.map(cause => ofOldPod(object, cause)), ...belowPods(visit, leaving)];
}

/** Pods with the same trouble are one cause, and only one of them is walked. */
export function belowPods(visit: Visit, pods: unknown[]): Cause[] {
  const isJob = kindOf(visit.object) === "Job.batch";
  const hasFailed = visit.result.state === "Failed";
  // A Job's pod blocks by running, even though it is ready. Other workloads replace a failed pod.
  const blocking = (isJob ? newestFirst(pods) : sortBy(nameOf, pods)).filter(pod => {
    const phase = textAt(pod, "status", "phase");
    if (phase === "Failed") return isJob || (hasFailed && isCustom(visit.object));
    return phase !== "Succeeded" && (isJob || isTerminating(pod) || !isTrue(pod, "Ready"));
  });
  const weight = ([pod]: unknown[]): number => troubleOf(pod)?.weight ?? 0;
  return (Object.values(groupBy(troubleId, blocking)) as unknown[][])
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, MOST_TROUBLES)
    .flatMap(([pod, ...rest]) => {
      const runs = isJob && isTrue(pod, "Ready") && !isTerminating(pod);
      const isRetried = textAt(pod, "status", "phase") === "Failed" && !hasFailed;
      // Under OnFailure, a Job that gives up deletes the pod. That is the effect, and not the cause.
      const crash = isJob && hasFailed && isTerminating(pod) && lastCrash(pod);
      const crashed = crash ? failed("PodFailed", crash) : undefined;
      return visit
        .down(pod, runs ? pending("Running", "still running") : crashed)
        .map(cause => ({ ...cause, count: rest.length + 1, passing: cause.passing || isRetried }));
    });
}

/** An ordered StatefulSet updates no pod while one is unready, even the one that the update would mend. */
function ofOldPod(workload: unknown, cause: Cause): Cause {
  const old = { ...cause, stuck: false };
  if (kindOf(workload) !== "StatefulSet.apps" || cause.path.length > 2) return old;
  const partition = numberAt(workload, "spec", "updateStrategy", "rollingUpdate", "partition") ?? 0;
  const isOrdered = textAt(workload, "spec", "podManagementPolicy") !== "Parallel";
  const ordinal = Number(cause.object.name.split("-").at(-1));
  if (!isOrdered || ordinal < partition || cause.weight <= WEIGHT.starting) return old;
  const message =
    "is of an earlier revision and not ready, so it is never replaced: delete that pod";
  return { ...old, reason: "NeverReplaced", message, weight: WEIGHT.stuck };
}

function workloadFaults(visit: Visit, pods: unknown[] | undefined): Fault[] {
  const { object } = visit;
  const isPaused = kindOf(object) === "Deployment.apps" && at(object, "spec", "paused") === true;
  const faults = {
    Paused: isPaused && PAUSED,
    FailedCreate: replicaFailure(object) ?? (pods && failedCreate(visit, pods)),
  };
  return Object.entries(faults).flatMap(([reason, message]) =>
    message
      ? { reason, message, passing: false, weight: WEIGHT.broken, since: sinceOf(object) }
      : [],
  );
}

/** A StatefulSet, DaemonSet or Job reports a pod that it could not create only as an Event. */
function failedCreate(visit: Visit, pods: unknown[]): string | undefined {
  const { object, result } = visit;
  const wanted = new Map([
    ["StatefulSet.apps", numberAt(object, "spec", "replicas") ?? 1],
    ["DaemonSet.apps", numberAt(object, "status", "desiredNumberScheduled")],
    ["Job.batch", numberAt(object, "status", "active") || result.state === "Failed" ? 0 : Infinity],
  ]);
  if (ownPods(object, { pods }).length >= (wanted.get(kindOf(object)) ?? 0)) return undefined;
  return lastWarning(object, eventsOf(visit), ["SuccessfulCreate"]);
}

function newestFirst(objects: readonly unknown[]): unknown[] {
  const age = (object: unknown): string =>
    `${textAt(object, "metadata", "creationTimestamp")} ${nameOf(object)}`;
  return sortBy(age, objects).reverse();
}
