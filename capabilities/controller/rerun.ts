// `spec.rerun` starts a new run of an unchanged spec. No manifest holds it, so no tool sees drift.
import { planTarget, type PlannedTarget } from "../api/plan";
import type { TargetStatus } from "../api/status";
import { ownStatus, type WaitRequest } from "../api/wait-request";
import { begin } from "../engine/decide";
import { PASSED } from "../engine/run";
import { runStatus, type RunStatus } from "../engine/run-status";
import { met } from "../readiness/result";
import { Memory } from "../targets/resource/memory";
import { MOST_NAMES, namesOf, type ResourceSpec } from "../targets/resource/schema";
import { notLookedAt, timeoutOf } from "./unrun";

const CLEANED_UP = met("Complete", "met in the run before, and since removed");

/** Whether `spec.rerun` has ended the run that `generation` was part of. */
export function isSuperseded(generation: number, { metadata, spec }: WaitRequest): boolean {
  const after = spec.rerun?.after ?? -Infinity;
  // A request that was restored from a copy counts its generations from 1 again.
  return generation <= after && after < metadata.generation;
}

/** What a rerun starts from: a new deadline, no evidence, and the memory that it was told to keep. */
export function seedOf(request: WaitRequest, hash: string, now: number): RunStatus | undefined {
  const { after = NaN, keep = [] } = request.spec.rerun ?? {};
  if (keep.length === 0 || request.metadata.generation !== after + 1) return undefined;
  const before = ownStatus(request);
  if (before?.specHash !== hash) return undefined;
  const targets = notLookedAt(request.spec, now).map((target, index): TargetStatus => {
    const stored = before.targets?.[index];
    const [planned] = planTarget(request.spec.targets[index]!);
    const memory = keep.includes(index) ? memoryOf(planned, stored) : undefined;
    return { ...target, name: stored?.name ?? target.name, ...(memory && { memory }) };
  });
  const state = begin({ timeout: timeoutOf(request.spec) }, now);
  return { ...runStatus(state, targets), release: before.release };
}

export function awaitsJobs({ typeName, spec }: PlannedTarget): boolean {
  if (typeName !== "resource") return false;
  const { kind, for: goal = "" } = spec as ResourceSpec;
  return /^jobs?(\.(v1\.)?batch)?$/i.test(kind) && !/^deleted?$/i.test(goal);
}

/** Of a target that InOrder has passed, status holds only that it was met. For Jobs that is enough. */
export function memoryOf(
  target: PlannedTarget | undefined,
  stored?: TargetStatus,
): string | undefined {
  // A new run makes a Job of its own.
  if (target?.type.hasSideEffects) return undefined;
  if (stored?.memory !== PASSED) return stored?.memory;
  if (!target || !awaitsJobs(target)) return undefined;
  const spec = target.spec as ResourceSpec;
  const needed = Math.max(spec.minCount ?? 1, Number(spec.atLeast) || 1);
  const keys =
    namesOf(spec) ??
    Array.from({ length: Math.min(needed, MOST_NAMES) }, (_, index) => `earlier Job ${index + 1}`);
  const memory = new Memory(undefined, Infinity);
  for (const key of keys) memory.remember(key, { uid: "", result: CLEANED_UP });
  return memory.toText();
}
