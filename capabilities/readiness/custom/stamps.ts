import { at } from "../../base/json";
import { conditionsOf } from "../../expr/conditions";
import { isCustom } from "../identity";
import type { Result, State } from "../result";
import { staleStatus } from "../staleness";
import { firstObjection, type Finding } from "./apply";
import { ruleOf, type RuleSource } from "./rule-of";
import { keepsOwnGeneration, ownGenerationBehind, type Veto } from "./vetoes";

/** Objects if the status is about an earlier spec. `stamps`: also by the kind's own signs of that. */
export function staleFinding(
  object: unknown,
  source: RuleSource,
  { stamps = true } = {},
): Finding | undefined {
  const rule = ruleOf(object, source);
  const result = rule?.waives.includes("observedGeneration") ? undefined : staleStatus(object);
  if (result) return { result, check: "status.observedGeneration is current" };
  return stamps && rule ? firstObjection(rule.stamps, object) : undefined;
}

/** For a test of the user's that is met. A controller may keep such a generation only on success. */
export function staleSuccess(object: unknown, source: RuleSource): Result | undefined {
  const behind = isCustom(object) ? ownGenerationBehind(object) : undefined;
  return behind && !waives(object, source, "otherStamps") ? behind : undefined;
}

/**
 * The results that could be about the spec before an edit, with no sign of that in the object.
 * `byConditions`: the result rests on conditions, so that their own stamps are checked.
 */
export function unstampedStates(
  object: unknown,
  source: RuleSource,
  { byConditions }: { byConditions: boolean },
): State[] {
  const rule = ruleOf(object, source);
  const hasStamps = Boolean(rule?.stamps.length);
  const trusted = hasStamps || !waives(object, source, "observedGeneration");
  if (trusted && at(object, "status", "observedGeneration") !== undefined) return [];
  if (trusted && byConditions && hasStampedCondition(object)) return [];
  // Other stamps may move only on success, which leaves an old error looking current.
  return hasStamps || keepsOwnGeneration(object) ? ["Failed"] : ["Met", "Failed"];
}

function waives(object: unknown, source: RuleSource, veto: Veto): boolean {
  return ruleOf(object, source)?.waives.includes(veto) ?? false;
}

/** In the status, or in one of its parts, such as a route's parents. */
function hasStampedCondition(object: unknown): boolean {
  const parts = Object.values(at(object, "status") ?? {}).flatMap(value =>
    Array.isArray(value) ? (value as unknown[]) : [],
  );
  return [object, ...parts.map(status => ({ status }))].some(each =>
    conditionsOf(each).some(({ observedGeneration }) => observedGeneration !== undefined),
  );
}
