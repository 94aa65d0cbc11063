// Whether a custom kind has yet to replace the pods that it controls. Its own readiness plays no
// part: it may depend on the very thing that waits for those pods.
import { at, listAt, numberAt, textAt } from "../base/json";
import { conditionsOf } from "../expr/conditions";
import { groupOf, isBuiltIn } from "../kube/kinds";
import { staleFinding } from "./custom/stamps";
import { isTerminating, nameOf, namespaceOf } from "./identity";
import { awaitsReadiness, type Tests } from "./object";
import { pending, type Result } from "./result";
import type { Related } from "./related";
import { staleConditions } from "./staleness";

export interface Owner {
  /** Set for a custom kind. */
  group?: string;
  kind: string;
  namespace?: string;
  name: string;
}

/** The object of a custom kind that controls a pod or a ReplicaSet. */
export function customOwnerOf(object: unknown): Owner | undefined {
  const reference = listAt(object, "metadata", "ownerReferences").find(each =>
    at(each, "controller"),
  );
  const [kind, name] = [textAt(reference, "kind"), textAt(reference, "name")];
  const group = groupOf(textAt(reference, "apiVersion") ?? "");
  if (!kind || !name || isBuiltIn(group)) return undefined;
  return { group, kind, namespace: namespaceOf(object), name };
}

/** Pending while the owner has not seen its spec, or says that it has pods left to update. */
export function ownerBehind(related: Related, tests: Tests): Result | undefined {
  const [owner] = related.customOwners ?? [];
  if (!owner || isTerminating(owner)) return undefined;
  return stale(owner, tests) ?? (isCurrent(related) ? undefined : notUpdated(owner, tests));
}

/** Whether these pods are, or may be, from before the owner's present spec. */
export function ownerMayReplace(related: Related, tests: Tests): boolean {
  const [owner] = related.customOwners ?? [];
  if (!owner || isTerminating(owner)) return false;
  return stale(owner, tests) !== undefined || isCurrent(related) === false;
}

function stale(owner: unknown, tests: Tests): Result | undefined {
  if (tests.ignoreGeneration) return undefined;
  if (at(owner, "status", "observedGeneration") !== undefined)
    return staleFinding(owner, tests)?.result;
  // One condition of this generation shows that the controller has seen it.
  const stamps = conditionsOf(owner)
    .filter(({ observedGeneration }) => observedGeneration !== undefined)
    .map(condition => staleConditions(owner, [condition]));
  return stamps.every(Boolean) ? stamps[0] : undefined;
}

/** Argo Rollouts names the ReplicaSet of its present template. Undefined where nothing does. */
function isCurrent({ customOwners, replicaSets }: Related): boolean | undefined {
  const hash = textAt(customOwners?.[0], "status", "currentPodHash");
  return hash && replicaSets?.[0] ? nameOf(replicaSets[0]).endsWith(`-${hash}`) : undefined;
}

function notUpdated(owner: unknown, tests: Tests): Result | undefined {
  // Argo Rollouts leaves out a count of zero.
  const none = textAt(owner, "status", "currentPodHash") ? 0 : undefined;
  const updated = numberAt(owner, "status", "updatedReplicas") ?? none;
  if (updated === undefined) return undefined;
  const due = dueOf(owner, tests);
  return updated < due ? pending("Updating", `${updated} of ${due} updated`) : undefined;
}

/** OpenKruise's kinds keep a partition of old pods, in one of two ways. */
function dueOf(owner: unknown, tests: Tests): number {
  const total = numberAt(owner, "status", "replicas") ?? 0;
  const desired = numberAt(owner, "spec", "replicas") ?? total;
  const kept = numberAt(owner, "spec", "updateStrategy", "rollingUpdate", "partition") ?? 0;
  const due = numberAt(owner, "status", "expectedUpdatedReplicas") ?? desired - kept;
  // It may make its next pod only once this one is ready.
  return awaitsReadiness(tests) ? due : Math.min(due, total);
}
