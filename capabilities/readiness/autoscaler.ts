import { numberAt, textAt } from "../base/json";
import { conditionOf, describeCondition } from "../expr/conditions";
import { met, pending, type Result } from "./result";
import type { ReadyRule } from "./rule";

/** Its controller writes no `observedGeneration`, so only the counts show that an edit is in force. */
export const autoscaler: ReadyRule = object => {
  const reported = withConditions(object);
  const able = notTrue(reported, "AbleToScale");
  if (able) return able;
  // It leaves a target with no replicas alone. The reason outlives that by one round.
  const disabled = conditionOf(reported, "ScalingActive")?.reason === "ScalingDisabled";
  if (disabled && !numberAt(object, "status", "currentReplicas"))
    return met("Ready", "ready, with its target scaled to zero");
  return outOfBounds(object) ?? notTrue(reported, "ScalingActive") ?? met("Ready", "ready");
};

function notTrue(object: unknown, type: string): Result | undefined {
  const condition = conditionOf(object, type);
  if (condition?.status === "True") return undefined;
  return pending("NotReady", condition ? describeCondition(condition) : `no ${type} condition yet`);
}

function outOfBounds(object: unknown): Result | undefined {
  const least = numberAt(object, "spec", "minReplicas") ?? 1;
  const most = numberAt(object, "spec", "maxReplicas") ?? Infinity;
  for (const field of ["currentReplicas", "desiredReplicas"]) {
    const count = numberAt(object, "status", field);
    if (count === undefined || (count >= least && count <= most)) continue;
    const bound = count < least ? `below minReplicas ${least}` : `above maxReplicas ${most}`;
    return pending("Scaling", `${field} is ${count}, ${bound}`);
  }
  return undefined;
}

/** autoscaling/v1 has no field for conditions, so the API server puts them in an annotation. */
function withConditions(object: unknown): unknown {
  const text = textAt(
    object,
    "metadata",
    "annotations",
    "autoscaling.alpha.kubernetes.io/conditions",
  );
  if (!text || conditionOf(object, "AbleToScale")) return object;
  try {
    return { status: { conditions: JSON.parse(text) as unknown } };
  } catch {
    return object;
  }
}
