import { at, numberAt } from "../../../base/json";
import { conditionsOf, describeCondition } from "../../../expr/conditions";
import { check, predicate, type Predicate } from "../../custom/checks";
import { staleStatus } from "../../staleness";

const REQUESTED = "reconcile.fluxcd.io/requestedAt";

// Flux leaves status.observedGeneration behind for as long as a new spec fails, so the reason has
// to be taken from a Ready condition that is about that spec.
export const generationObserved = check("status.observedGeneration is current", object => {
  const stale = staleStatus(object);
  const generation = numberAt(object, "metadata", "generation");
  const why = conditionsOf(object).find(
    c => c.type === "Ready" && c.status !== "True" && c.observedGeneration === generation,
  );
  return stale && why
    ? { ...stale, message: `${describeCondition(why)}; ${stale.message}` }
    : stale;
});

/** Flux acts on forceAt or resetAt only if it has the same value as requestedAt. */
function paired(name: string): Predicate {
  return predicate(`${name} equals requestedAt`, object => {
    const annotations = at(object, "metadata", "annotations");
    return at(annotations, `reconcile.fluxcd.io/${name}`) === at(annotations, REQUESTED);
  });
}

export const forceRequested = paired("forceAt");

export const resetRequested = paired("resetAt");
