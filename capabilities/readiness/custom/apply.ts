import { met, type Result } from "../result";
import type { Related } from "../related";
import type { Check } from "./checks";
import type { Rule } from "./rule-set";
import { pauseCheck } from "./vetoes";

/** A result, and the check that gave it. A Met has none. */
export interface Finding {
  result: Result;
  check?: string;
}

export function firstObjection(
  checks: Check[],
  object: unknown,
  related?: Related,
): Finding | undefined {
  for (const check of checks) {
    const result = check(object, related);
    if (result) return { result, check: check.says };
  }
  return undefined;
}

/** Judges an object whose status has been found to be current. */
export function applyRule(
  { checks, defaults, waives }: Rule,
  object: unknown,
  related?: Related,
): Finding {
  const found = firstObjection(checks, object, related);
  // A terminal failure, as of a Workflow, stays Failed even if the object is also suspended.
  if (found?.result.state === "Failed" && found.result.reason !== "Stalled") return found;
  return (
    firstObjection([pauseCheck(waives)], object) ??
    found ??
    firstObjection(defaults, object) ?? { result: met("Ready", "ready") }
  );
}
