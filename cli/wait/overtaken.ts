// Whether a run that began before this command still speaks for its targets. Pure.
import type { Plan, PlannedTarget } from "../../capabilities/api/plan";
import type { Status, TargetStatus } from "../../capabilities/api/status";
import { listAt, textAt } from "../../capabilities/base/json";
import { awaitsJobs } from "../../capabilities/controller/rerun";
import { PASSED } from "../../capabilities/engine/run";
import { NOT_STARTED } from "../../capabilities/engine/run-status";
import type { KubeObject } from "../../capabilities/kube/objects";
import { isAfter, versionOf, type Version } from "../../capabilities/kube/version";
import { namesOf, type ResourceSpec } from "../../capabilities/targets/resource/schema";
import type { Sight } from "./look";

export interface Evidence {
  plan: Plan;
  namespace: string;
  /** Undefined if the run has yet to write one. */
  status?: Status;
  /** The request's resourceVersion. An object with a later one has changed since the status. */
  version: Version;
  /** The request was written after its status, so `version` is later than the status is. */
  touched: boolean;
  /** The verdict came while this command followed the run, so only a contradiction undoes it. */
  witnessed: boolean;
  /** What this command has created or changed, requests apart. */
  written: KubeObject[];
  sights: (Sight | undefined)[];
}

interface Target {
  planned: PlannedTarget;
  stored: TargetStatus;
  sight?: Sight;
}

/** Why the request needs a new run, if it does. */
export function whyOvertaken(evidence: Evidence): string | undefined {
  const { status, written, touched } = evidence;
  const ended = status !== undefined && status.phase !== "Waiting";
  const [first] = written;
  // A run that is going may have judged the files half applied, and its deadline is the last release's.
  if (!ended && first) return `${first.kind}/${first.metadata.name} has changed`;
  const reasons = targetsOf(evidence)
    .filter(({ stored }) => ended || stored.state !== "Pending")
    .map(target => changeOf(target, evidence) ?? doubtOf(target, evidence));
  const edited = ended && touched ? "the request was edited after its verdict" : undefined;
  return reasons.find(Boolean) ?? edited;
}

/** The indexes of the targets whose memory a new run takes over. */
export function worthKeeping(evidence: Evidence): number[] {
  return targetsOf(evidence).flatMap((target, index) =>
    target.stored.memory && keepsMemory(target, evidence) ? [index] : [],
  );
}

/** Whether another tool wrote the request after its status. The API server's clock stamps both. */
export function wasTouched(request: KubeObject): boolean {
  const entries = listAt(request, "metadata", "managedFields");
  const latest = (pick: (entry: unknown) => boolean): number =>
    Math.max(0, ...entries.filter(pick).map(each => Date.parse(textAt(each, "time") ?? "") || 0));
  return (
    latest(entry => !textAt(entry, "manager")?.startsWith("waitrequest")) >
    latest(entry => textAt(entry, "subresource") === "status")
  );
}

function targetsOf({ plan, status, sights }: Evidence): Target[] {
  return plan.targets.flatMap((planned, index) => {
    const stored = status?.targets?.[index];
    return stored ? [{ planned, stored, sight: sights[index] }] : [];
  });
}

function changeOf(target: Target, evidence: Evidence): string | undefined {
  const { stored, sight } = target;
  const newer = !evidence.witnessed && newerObjects(target, evidence).length > 0;
  if (newer || hasNewJob(target, evidence) || lostMember(target))
    return `${stored.name} has changed`;
  if (!sight || stored.reason === NOT_STARTED || sight.result.state === stored.state) return;
  // After a run that was followed to its end, a target that is met a moment too late changes nothing.
  if (evidence.witnessed && stored.state === "Pending") return;
  return `${stored.name} is now ${sight.result.state}`;
}

function doubtOf({ stored, sight }: Target, { status, witnessed }: Evidence): string | undefined {
  // A run that is going looks again by itself, except at what InOrder has passed.
  const rechecked = status?.phase === "Waiting" && stored.memory !== PASSED;
  if (sight || witnessed || rechecked) return undefined;
  return `only the operator can tell whether ${stored.name} has changed`;
}

function newerObjects({ sight }: Target, { version }: Evidence): KubeObject[] {
  return (sight?.objects ?? []).filter(object => {
    const cleanUp = object.kind === "Job" && object.metadata.deletionTimestamp;
    return !cleanUp && (!version || !versionOf(object) || isAfter(versionOf(object), version));
  });
}

/** A member that was removed leaves no version behind, but the count differs. */
function lostMember({ planned, stored, sight }: Target): boolean {
  if (!sight || awaitsJobs(planned) || stored.state !== "Met") return false;
  return !namesOf(planned.spec as ResourceSpec) && stored.members !== sight.result.members;
}

/** A Job that this command made may have failed and been cleaned up before the look. */
function hasNewJob({ planned }: Target, evidence: Evidence): boolean {
  if (!awaitsJobs(planned)) return false;
  const spec = planned.spec as ResourceSpec;
  if (spec.cluster) return false;
  const { namespace = evidence.namespace } = spec;
  const labels = Object.entries(spec.selector?.matchLabels ?? {});
  return evidence.written.some(
    ({ kind, metadata }) =>
      kind === "Job" &&
      ["*", metadata.namespace].includes(namespace) &&
      (namesOf(spec)?.includes(metadata.name) ??
        labels.every(([key, value]) => metadata.labels?.[key] === value)),
  );
}

function keepsMemory(target: Target, evidence: Evidence): boolean {
  const { planned, stored } = target;
  if (!awaitsJobs(planned)) return stored.state === "Met" && !changeOf(target, evidence);
  if (hasNewJob(target, evidence)) return false;
  const spec = planned.spec as ResourceSpec;
  const names = namesOf(spec);
  const renewed = newerObjects(target, evidence).filter(({ kind }) => kind === "Job");
  if (names) return renewed.length < names.length;
  // Under atLeast, the last release's Jobs would stand in for this one's.
  if (renewed.length > 0 && spec.atLeast !== undefined) return false;
  // A failed member that is gone would fail every later release.
  return stored.state === "Met" || evidence.status?.phase === "Waiting";
}
