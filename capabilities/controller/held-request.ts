// The parts of a request that the operator keeps in memory, and what they cost its namespace.
import { pick } from "ramda";
import { expressionBytes, jsonBytes } from "../api/limits";
import { OVERRIDER_ANNOTATION } from "../api/override";
import type { Spec } from "../api/spec";
import { API_VERSION, CACHE_ID_LABEL, WAIT_REQUESTS, type WaitRequest } from "../api/wait-request";
import { listAt } from "../base/json";
import { targetNames } from "./unrun";

/** A run takes far more than its JSON: compiled CEL was measured at 50 to 190 bytes a character. */
const WEIGHT = { run: 2_500, expressionByte: 140, target: 2_000, name: 400 };
const SETTINGS = [
  "timeout",
  "mode",
  "release",
  "cancel",
  "rerun",
  "override",
  "ttlSecondsAfterFinished",
] as const;

/** The bytes that an open request is charged for its spec and its run. */
export function costOf(spec: Spec): number {
  const targets = listAt(spec, "targets");
  const names = targets.flatMap(target => listAt(target, "resource", "names"));
  return (
    jsonBytes(spec) +
    WEIGHT.run +
    WEIGHT.expressionByte * expressionBytes(spec) +
    WEIGHT.target * (targets.length + (spec.release ? 1 : 0)) +
    WEIGHT.name * names.length
  );
}

/** Without the labels, annotations and owners that nothing reads. */
export function slim({ metadata, spec, status }: WaitRequest): WaitRequest {
  const label = metadata.labels?.[CACHE_ID_LABEL];
  const overrider = spec.override && metadata.annotations?.[OVERRIDER_ANNOTATION];
  return {
    apiVersion: API_VERSION,
    kind: WAIT_REQUESTS.kind,
    metadata: {
      name: metadata.name,
      namespace: metadata.namespace,
      uid: metadata.uid,
      resourceVersion: metadata.resourceVersion,
      generation: metadata.generation,
      creationTimestamp: metadata.creationTimestamp,
      deletionTimestamp: metadata.deletionTimestamp,
      labels: label ? { [CACHE_ID_LABEL]: label } : undefined,
      ...(overrider && { annotations: { [OVERRIDER_ANNOTATION]: overrider } }),
    },
    spec,
    status,
  };
}

/** Enough of a spec to show its targets as Pending, and to time it out, cancel it or expire it. */
export function outline(spec: Spec): Spec {
  return { ...settingsOf(spec), targets: targetNames(spec).map(name => ({ name })) };
}

/** Enough of a request with a final verdict to label it, announce it and expire it. */
export function remains(request: WaitRequest): WaitRequest {
  const { spec, status } = request;
  return {
    ...request,
    spec: settingsOf(spec),
    status: status && { ...status, targets: undefined, conditions: status.conditions?.slice(0, 1) },
  };
}

function settingsOf(spec: Spec): Spec {
  return { ...pick(SETTINGS, spec), targets: [] };
}
