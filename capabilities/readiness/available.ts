// The goal `available`: something serves, whatever rollout or scaling is under way.
import { numberAt, textAt } from "../base/json";
import { stillThere } from "./deletion";
import { isTerminating, kindOf } from "./identity";
import type { Explanation } from "./ready";
import { met, pending, withNote } from "./result";
import type { ReadyRule, RuleContext } from "./rule";
import { someEndpoint } from "./services";
import { observed, replicaFailure, rolloutOf } from "./workloads";

const WITH_REPLICAS = [
  "Deployment.apps",
  "StatefulSet.apps",
  "DaemonSet.apps",
  "ReplicaSet.apps",
  "ReplicationController",
];

/** A status that is a generation behind still counts pods that serve, and every scale-up has one. */
const someReplica = observed(workload => {
  // Its last pods are about to go, even if the status still counts them.
  if (numberAt(workload, "spec", "replicas") === 0) return pending("Unavailable", "scaled to zero");
  const { available, desired } = rolloutOf(workload);
  // With no count, so that scaling changes no message and causes no write.
  if (available >= 1) return met("Available", "at least one replica is available");
  return withNote(pending("Unavailable", `0 of ${desired} available`), replicaFailure(workload));
});

function ruleFor(object: unknown): [ReadyRule, check: string] | undefined {
  const kind = kindOf(object);
  if (WITH_REPLICAS.includes(kind)) return [someReplica, "a replica is available"];
  const hasEndpoints = kind === "Service" && textAt(object, "spec", "type") !== "ExternalName";
  return hasEndpoints ? [someEndpoint, "an endpoint is ready"] : undefined;
}

/** Undefined where it means the same as `ready`. */
export function judgeAvailable(object: unknown, context: RuleContext): Explanation | undefined {
  const [judge, check] = ruleFor(object) ?? [];
  if (!judge) return undefined;
  const rule = `the built-in rule for an available ${kindOf(object)}`;
  if (isTerminating(object))
    return { rule, result: stillThere(object), check: "not being deleted" };
  return { rule, result: judge(object, context), check };
}
