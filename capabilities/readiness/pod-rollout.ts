// Whether the pods of a set are the ones that their workload is meant to have.
import { at, textAt } from "../base/json";
import { selects, type LabelSelector } from "../expr/selector";
import { currentPods } from "./causes/current-pods";
import { ownerBehind, ownerMayReplace, type Owner } from "./custom-owner";
import { controllerOf, isTerminating, kindOf, nameOf, namespaceOf } from "./identity";
import { awaitsReadiness, type Tests } from "./object";
import { pending, type Result } from "./result";
import type { Related } from "./related";
import { staleStatus, unobserved } from "./staleness";
import { rolloutOf, withOnDelete } from "./workloads";

const WORKLOADS = ["Deployment", "ReplicaSet", "StatefulSet", "DaemonSet"];

/** The built-in workload that manages a pod or a ReplicaSet. */
export function workloadOf(object: unknown): Owner | undefined {
  const reference = controllerOf(object);
  const [kind = "", name] = [textAt(reference, "kind"), textAt(reference, "name")];
  const builtIn = textAt(reference, "apiVersion") === "apps/v1" && WORKLOADS.includes(kind);
  return builtIn && name ? { kind, namespace: namespaceOf(object), name } : undefined;
}

/** Pending while the topmost owner among `related` has yet to bring its pods in line with its spec. */
export function unfinishedRollout(related: Related, tests: Tests): Result | undefined {
  const behind = ownerBehind(related, tests);
  if (behind) return heldBy(related.customOwners?.[0], behind);
  const workload = related.workloads?.[0] ?? related.replicaSets?.[0];
  if (!workload || isTerminating(workload)) return undefined;
  const stale = tests.ignoreGeneration
    ? undefined
    : (unobserved(workload) ?? staleStatus(workload));
  const held = stale ?? unfinished(workload, tests);
  return held && heldBy(workload, held);
}

function heldBy(workload: unknown, held: Result): Result {
  const label = `${textAt(workload, "kind")}/${nameOf(workload)}`;
  return pending("RolloutUnfinished", `the rollout of ${label} is not finished: ${held.message}`);
}

/** The first unfinished rollout among the workloads whose pods `selector` will pick. */
export function unfinishedAmong(
  workloads: unknown[],
  selector: LabelSelector,
  tests: Tests,
): Result | undefined {
  const labelsOf = (workload: unknown): Record<string, string> | undefined =>
    at(workload, "spec", "template", "metadata", "labels") as Record<string, string> | undefined;
  return workloads
    .filter(workload => selects(selector, labelsOf(workload)))
    .flatMap(workload => unfinishedRollout({ workloads: [workload] }, tests) ?? [])
    .sort((a, b) => (a.message < b.message ? -1 : 1))[0];
}

/** Whether the pod is, or for all that can be told may be, from before the workload's present spec. */
export function mayBeSuperseded(pod: unknown, related: Related, tests: Tests): boolean {
  const [workload] = related.workloads ?? [];
  if (!workload || isTerminating(workload)) return ownerMayReplace(related, tests);
  if (!tests.ignoreGeneration && (unobserved(workload) ?? staleStatus(workload))) return true;
  return currentPods(workload, { ...related, pods: [pod] }).length === 0;
}

function unfinished(workload: unknown, tests: Tests): Result | undefined {
  const { desired, total, updated, toUpdate } = rolloutOf(workload);
  // An ordered StatefulSet makes its next pod only once this one is ready, which may be the very
  // thing that waits for another goal to be met.
  const paced = kindOf(workload) === "StatefulSet.apps" && !awaitsReadiness(tests);
  const [wanted, due] = paced
    ? [Math.min(desired, total), Math.min(toUpdate, total)]
    : [desired, toUpdate];
  if (updated < due)
    return withOnDelete(workload, pending("Updating", `${updated} of ${due} updated`));
  return total === wanted ? undefined : pending("Scaling", `${total} pods for ${desired} desired`);
}
