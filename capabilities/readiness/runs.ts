import { at, numberAt, textAt } from "../base/json";
import { causeOf, conditionOf, isTrue } from "../expr/conditions";
import { troubleOf } from "./causes/pod";
import { controllerOf, isTerminating } from "./identity";
import { unfinishedChange } from "./pod-changes";
import { failed, met, pending, type Result } from "./result";
import type { ReadyRule } from "./rule";
import { staleConditions } from "./staleness";

/** Pods and Jobs: the kinds that run to an end. */

/** A pod that is being deleted, or is a StatefulSet's, may come back under the same name. */
export function podMayReturn(object: unknown): boolean {
  return isTerminating(object) || textAt(controllerOf(object), "kind") === "StatefulSet";
}

export function podFailure(object: unknown): Result | undefined {
  if (textAt(object, "status", "phase") !== "Failed" || podMayReturn(object)) return undefined;
  const why =
    causeOf({
      reason: textAt(object, "status", "reason"),
      message: textAt(object, "status", "message"),
    }) ||
    (troubleOf(object)?.text ?? "");
  return failed("PodFailed", `the pod failed${why && `: ${why}`}`);
}

export const pod: ReadyRule = (object, { named }) => {
  const phase = textAt(object, "status", "phase");
  const failure = podFailure(object);
  if (failure) return failure;
  if (phase === "Succeeded")
    return (named && !podMayReturn(object) ? met : pending)("Completed", "completed");
  const ready = phase === "Unknown" ? undefined : readyPod(object);
  if (ready) return ready;
  return pending("NotReady", troubleOf(object)?.text ?? `not ready (${phase ?? "no status yet"})`);
};

/** Undefined unless the pod says that it is Ready. */
function readyPod(object: unknown): Result | undefined {
  const ready = conditionOf(object, "Ready");
  if (ready?.status !== "True") return undefined;
  return staleConditions(object, [ready]) ?? unfinishedChange(object) ?? met("Ready", "ready");
}

export function jobFailure(object: unknown, type = "Failed"): Result | undefined {
  const condition = conditionOf(object, type);
  if (condition?.status !== "True") return undefined;
  const reason = /^[A-Z]\w*$/.test(condition.reason ?? "") ? condition.reason : undefined;
  const why = causeOf(condition);
  return failed(reason ?? "JobFailed", `the Job failed${why && `: ${why}`}`);
}

export function jobFinished(object: unknown): boolean {
  return isTrue(object, "Complete") || isTrue(object, "Failed");
}

export function jobHasFailed(object: unknown): boolean {
  return isTrue(object, "Failed") || isTrue(object, "FailureTarget");
}

/** Its result is known, though its pods may still be stopping. */
export function jobHasOutcome(object: unknown): boolean {
  return isTrue(object, "Complete") || jobHasFailed(object);
}

export const job: ReadyRule = object => {
  // FailureTarget is never withdrawn. Failed follows it once the pods have stopped.
  const failure = jobFailure(object) ?? jobFailure(object, "FailureTarget");
  if (failure) return failure;
  if (isTrue(object, "Complete")) return met("Complete", "complete");
  if (at(object, "spec", "suspend") === true) return pending("Suspended", "the Job is suspended");
  const [active, succeeded, failures] = ["active", "succeeded", "failed"].map(
    field => numberAt(object, "status", field) ?? 0,
  );
  const wanted = numberAt(object, "spec", "completions") ?? 1;
  const failedPods = failures ? `, ${failures} failed` : "";
  return pending("Running", `${succeeded} of ${wanted} complete, ${active} active${failedPods}`);
};
