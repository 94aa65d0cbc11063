import type { Verdict } from "../expr/field-test";
import type { KindDefinition } from "./definition";
import type { Result } from "./result";

/** Other objects that bear on one object. A missing list has not been read. */
export interface Related {
  pods?: unknown[];
  replicaSets?: unknown[];
  /** Deployments, StatefulSets and DaemonSets. */
  workloads?: unknown[];
  /** The object of a custom kind that controls some pods, or their ReplicaSet. */
  customOwners?: unknown[];
  services?: unknown[];
  endpointSlices?: unknown[];
  nodes?: unknown[];
  clusterRoles?: unknown[];
  clusterServiceVersions?: unknown[];
  events?: unknown[];
  storageClasses?: unknown[];
  /** The WaitRequests whose gates hold a pod. */
  requests?: unknown[];
}

export interface TestResult {
  verdict: Verdict;
  /** As the result of a goal: Met if the test holds, and else Pending. */
  result: Result;
}

export interface RuleContext {
  /** False for a member of a live set. */
  named: boolean;
  ignoreGeneration: boolean;
  definition?: KindDefinition;
  related?: Related;
}

/** Judges whether an object is usable. Pure, and safe on JSON of any shape. */
export type ReadyRule = (object: unknown, context: RuleContext) => Result;
