import { pick } from "ramda";
import type { Condition, Phase, Status } from "../api/status";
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

/** What is stored just as it is desired. */
const FIELDS = [
  "observedGeneration",
  "specHash",
  "phase",
  "startTime",
  "deadline",
  "completionTime",
  "validUntil",
  "release",
  "unmetSince",
] as const;
const TARGET_FIELDS = ["state", "message", "reason", "name", "since", "memory", "strikes"] as const;

/** The status that says `desired`, written over `stored` at `time`. It keeps the stored cacheID. */
export function toStatus(desired: DesiredStatus, stored: Status | undefined, time: number): Status {
  const { observedGeneration, phase, reason, message, targets } = desired;
  const now = wholeSeconds(time);
  const conditions = Object.entries(TRUE_IN).map(([type, phases]): Condition => {
    const status = phases.includes(phase) ? "True" : "False";
    const before = stored?.conditions?.find(condition => condition.type === type);
    const lastTransitionTime = before?.status === status ? before.lastTransitionTime : now;
    return { type, status, reason, message, observedGeneration, lastTransitionTime };
  });
  const met = targets.filter(target => target.state === "Met").length;
  return {
    ...pick(FIELDS, desired),
    cacheID: stored?.cacheID,
    message,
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
    FIELDS.every(field => a[field] === b[field]) &&
    (a.message ?? "") === b.message &&
    (a.targets?.length ?? 0) === b.targets.length &&
    b.targets.every((target, index) =>
      TARGET_FIELDS.every(field => a.targets![index]![field] === target[field]),
    )
  );
}

/** The desired status behind a stored status, if the operator wrote one. */
export function toDesired(status: Status | undefined): DesiredStatus | undefined {
  if (!status?.phase || !status.specHash || !status.startTime || !status.deadline) return undefined;
  return {
    ...(pick(FIELDS, status) as Pick<DesiredStatus, (typeof FIELDS)[number]>),
    reason: status.conditions?.[0]?.reason ?? status.phase,
    message: status.message ?? "",
    targets: status.targets ?? [],
  };
}

export function wholeSeconds(time: number): string {
  return `${new Date(time).toISOString().slice(0, -5)}Z`;
}
