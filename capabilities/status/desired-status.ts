import type { Condition, Phase, Status, TargetStatus } from "../api/status";
import type { RunStatus } from "../engine/run-status";

/** What a run wants its status to say. The conditions and the cacheID follow from it. */
export interface DesiredStatus extends RunStatus {
  observedGeneration: number;
  specHash: string;
  /** Leaves out the conditions that are false. */
  barest?: true;
}

const TRUE_IN: Record<string, Phase[]> = {
  Ready: ["Succeeded"],
  Reconciling: ["Waiting"],
  Stalled: ["Failed", "TimedOut", "Cancelled"],
};

const CONDITIONS = Object.entries(TRUE_IN);

/** The status that says `desired`, written over `stored` at `time`. It keeps the stored cacheID. */
export function toStatus(desired: DesiredStatus, stored: Status | undefined, time: number): Status {
  const { observedGeneration, phase, reason, message, targets } = desired;
  const now = wholeSeconds(time);
  const conditions = CONDITIONS.map(([type, phases]): Condition => {
    const status = phases.includes(phase) ? "True" : "False";
    const before = stored?.conditions?.find(condition => condition.type === type);
    const lastTransitionTime = before?.status === status ? before.lastTransitionTime : now;
    return { type, status, reason, message, observedGeneration, lastTransitionTime };
  });
  const met = targets.filter(target => target.state === "Met").length;
  return {
    observedGeneration,
    specHash: desired.specHash,
    cacheID: stored?.cacheID,
    phase,
    message,
    startTime: desired.startTime,
    deadline: desired.deadline,
    completionTime: desired.completionTime,
    validUntil: desired.validUntil,
    progress: targets.length > 0 ? `${met}/${targets.length}` : undefined,
    targets: targets.length > 0 ? targets : undefined,
    conditions: desired.barest ? conditions.filter(({ status }) => status === "True") : conditions,
  };
}

/** Whether two say the same. It runs at each reconcile, where a deep comparison is too slow. */
export function isSame(a: DesiredStatus, b: DesiredStatus): boolean {
  return a.reason === b.reason && hasFieldsOf(a, b);
}

/** Whether `stored` already says `desired`. */
export function says(stored: Status | undefined, desired: DesiredStatus): boolean {
  return stored?.conditions?.[0]?.reason === desired.reason && hasFieldsOf(stored, desired);
}

/** Whether `desired` differs from `stored` in nothing but `validUntil`. */
export function onlyRenews(stored: Status | undefined, desired: DesiredStatus): boolean {
  return says(stored, { ...desired, validUntil: stored?.validUntil });
}

function hasFieldsOf(a: Status, b: DesiredStatus): boolean {
  return (
    a.phase === b.phase &&
    (a.message ?? "") === b.message &&
    a.observedGeneration === b.observedGeneration &&
    a.specHash === b.specHash &&
    hasTimesOf(a, b) &&
    (a.targets?.length ?? 0) === b.targets.length &&
    b.targets.every((target, index) => isSameTarget(a.targets![index]!, target))
  );
}

function hasTimesOf(a: Status, b: DesiredStatus): boolean {
  return (
    a.startTime === b.startTime &&
    a.deadline === b.deadline &&
    a.completionTime === b.completionTime &&
    a.validUntil === b.validUntil
  );
}

function isSameTarget(a: TargetStatus, b: TargetStatus): boolean {
  return (
    a.state === b.state &&
    a.message === b.message &&
    a.reason === b.reason &&
    a.name === b.name &&
    a.since === b.since &&
    a.memory === b.memory
  );
}

/** The desired status behind a stored status, if the operator wrote one. */
export function toDesired(status: Status | undefined): DesiredStatus | undefined {
  const { phase, specHash, startTime, deadline } = status ?? {};
  if (!status || !phase || !specHash || !startTime || !deadline) return undefined;
  return {
    observedGeneration: status.observedGeneration,
    specHash,
    phase,
    reason: status.conditions?.[0]?.reason ?? phase,
    message: status.message ?? "",
    startTime,
    deadline,
    completionTime: status.completionTime,
    validUntil: status.validUntil,
    targets: status.targets ?? [],
  };
}

export function wholeSeconds(time: number): string {
  return `${new Date(time).toISOString().slice(0, -5)}Z`;
}
