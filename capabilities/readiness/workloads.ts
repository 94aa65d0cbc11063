import { at, numberAt, textAt } from "../base/json";
import { causeOf, conditionOf, isTrue, type Condition } from "../expr/conditions";
import { currentPods } from "./causes/current-pods";
import { steady } from "./causes/events";
import { kindOf, nameOf } from "./identity";
import { nodeToCome } from "./nodes";
import { failed, met, pending, withNote, type Result } from "./result";
import type { Related } from "./related";
import type { ReadyRule } from "./rule";
import { unobserved } from "./staleness";

export const PAUSED = "the rollout is paused";

export function replicaFailure(object: unknown): string | undefined {
  const failure = conditionOf(object, "ReplicaFailure");
  return failure?.status === "True" ? steady(causeOf(failure)) : undefined;
}

function count(object: unknown, field: string): number {
  return numberAt(object, "status", field) ?? 0;
}

function isOnDelete(object: unknown): boolean {
  return textAt(object, "spec", "updateStrategy", "type") === "OnDelete";
}

function partitionOf(object: unknown): number {
  if (isOnDelete(object)) return 0;
  return numberAt(object, "spec", "updateStrategy", "rollingUpdate", "partition") ?? 0;
}

export interface Rollout {
  desired: number;
  total: number;
  available: number;
  updated: number;
  /** How many must be updated, where that is not all of them. */
  toUpdate: number;
}

export function rolloutOf(workload: unknown): Rollout {
  const kind = kindOf(workload);
  if (kind === "DaemonSet.apps") {
    const desired = count(workload, "desiredNumberScheduled");
    return {
      desired,
      total: count(workload, "currentNumberScheduled"),
      available: count(workload, "numberAvailable"),
      updated: count(workload, "updatedNumberScheduled"),
      toUpdate: desired,
    };
  }
  const desired = numberAt(workload, "spec", "replicas") ?? 1;
  // After a revert, the pods below the partition count as updated too.
  const revision = textAt(workload, "status", "updateRevision");
  const reverted = revision && revision === textAt(workload, "status", "currentRevision");
  const hasRevisions = kind === "Deployment.apps" || kind === "StatefulSet.apps";
  return {
    desired,
    total: count(workload, "replicas"),
    available: count(workload, "availableReplicas"),
    updated: hasRevisions ? count(workload, "updatedReplicas") : desired,
    toUpdate: reverted ? desired : Math.max(0, desired - partitionOf(workload)),
  };
}

function judgeRollout({ desired, total, available, updated, toUpdate }: Rollout): Result {
  const availability = `${Math.min(available, desired)} of ${desired} available`;
  if (updated < toUpdate) {
    return pending("Updating", `${availability}, ${updated} of ${toUpdate} updated`);
  }
  if (total > desired) {
    return pending("Replacing", `${total} pods for ${desired} desired; the surplus has yet to go`);
  }
  if (available !== desired || total !== desired) return pending("Unavailable", availability);
  return met("Ready", desired === 0 ? "ready, with 0 replicas desired" : availability);
}

/** Counts mean nothing until the controller has seen the object. */
export function observed(rule: (object: unknown, related?: Related) => Result): ReadyRule {
  return (object, { ignoreGeneration, related }) =>
    (ignoreGeneration ? undefined : unobserved(object)) ?? rule(object, related);
}

function withCause(result: Result, cause: string | undefined | false): Result {
  return withNote(result, result.state !== "Met" && cause);
}

/** The Deployment's Progressing condition, if it says that the rollout ran out of time. */
export function missedDeadline(deployment: unknown): Condition | undefined {
  const progressing = conditionOf(deployment, "Progressing");
  return progressing?.reason === "ProgressDeadlineExceeded" ? progressing : undefined;
}

export const deployment = observed(object => {
  const rollout = judgeRollout(rolloutOf(object));
  if (rollout.state === "Met") return rollout;
  const result = withCause(rollout, replicaFailure(object));
  if (at(object, "spec", "paused") === true) {
    return pending("Paused", `${PAUSED}; ${result.message}`);
  }
  return missedDeadline(object)
    ? failed("ProgressDeadlineExceeded", `ProgressDeadlineExceeded: ${result.message}`)
    : result;
});

export const replicaSet = observed(object =>
  withCause(judgeRollout(rolloutOf(object)), replicaFailure(object)),
);

export const statefulSet = observed((object, related = {}) => {
  const rollout = rolloutOf(object);
  const byPods = isPartlyUpdated(object) && related.pods?.length;
  return withOnDelete(
    object,
    judgeRollout(byPods ? { ...rollout, ...abovePartition(object, related) } : rollout),
  );
});

/** A StatefulSet counts its updated pods, but does not say on which side of the partition they are. */
export function isPartlyUpdated(statefulSet: unknown): boolean {
  const { updated, desired } = rolloutOf(statefulSet);
  return partitionOf(statefulSet) > 0 && updated < desired;
}

function abovePartition(statefulSet: unknown, related: Related): Partial<Rollout> {
  const { desired, available } = rolloutOf(statefulSet);
  const partition = partitionOf(statefulSet);
  const start = numberAt(statefulSet, "spec", "ordinals", "start") ?? 0;
  const updated = currentPods(statefulSet, related).filter(pod => {
    const index = Number(nameOf(pod).split("-").at(-1)) - start;
    return index >= partition && index < desired;
  });
  // The pods can be newer than the status, which then still counts the ones that they replaced.
  const unready = updated.filter(pod => !isTrue(pod, "Ready")).length;
  return {
    updated: updated.length,
    toUpdate: Math.max(0, desired - partition),
    available: unready > 0 ? Math.min(available, desired - unready) : available,
  };
}

export const daemonSet = observed((object, related) => {
  const result = judgeRollout(rolloutOf(object));
  if (result.state !== "Met" || !wantsNoPods(object)) return withOnDelete(object, result);
  if (!related?.nodes)
    return met("Ready", "ready, with 0 pods desired: no node matches, or none is ready");
  const toCome = nodeToCome(object, related.nodes);
  return toCome
    ? pending("NoNodes", `0 pods desired, but ${toCome}`)
    : met("Ready", "ready, with 0 pods desired: no node matches");
});

export function wantsNoPods(daemonSet: unknown): boolean {
  return count(daemonSet, "desiredNumberScheduled") === 0;
}

export function withOnDelete(object: unknown, result: Result): Result {
  const { total, updated } = rolloutOf(object);
  const held = result.reason === "Updating" && isOnDelete(object) && updated < total;
  return withNote(result, held && "with OnDelete, a pod is updated only when it is deleted");
}
