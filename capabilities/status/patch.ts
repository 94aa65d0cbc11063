import jsonPatch, { type Operation } from "fast-json-patch";
import type { Status } from "../api/status";
import { requestPath, type WaitRequest } from "../api/wait-request";
import { JSON_PATCH, type Call } from "../kube/client";
import type { DesiredStatus } from "./desired-status";

/** Short, so that a write that hangs cannot hold back the verdict behind it. */
const WRITE_TIMEOUT = 4_000;
const KEPT = ["memory", "strikes"] as const;

/** In order of precedence. `state` is what a restart or a reader relies on. Only progress is put off. */
export type Urgency = "verdict" | "state" | "progress";

/** The tests fail on a recreated request, a newer generation, or a status that another wrote. */
export function writeOf(request: WaitRequest, status: Status): Call {
  return patch(requestPath(request), [
    { op: "test", path: "/metadata/uid", value: request.metadata.uid },
    { op: "test", path: "/metadata/generation", value: request.metadata.generation },
    // The API server takes null to mean that the field is absent.
    { op: "test", path: "/status/cacheID", value: request.status?.cacheID ?? null },
    ...changes(request.status, status),
  ]);
}

/**
 * A change of phase touches most fields, and one operation costs the API server less than one for
 * each. Progress touches few, and need not send `memory` again.
 */
function changes(stored: Status | undefined, status: Status): Operation[] {
  const sameState =
    stored?.targets &&
    stored.phase === status.phase &&
    stored.observedGeneration === status.observedGeneration;
  if (sameState) return jsonPatch.compare({ status: stored }, { status });
  return [{ op: "add", path: "/status", value: status }];
}

export function dryRunOf(path: string): Call {
  return patch(path, [], { dryRun: "All" });
}

function patch(path: string, body: Operation[], query?: Call["query"]): Call {
  return {
    method: "PATCH",
    path: `${path}/status`,
    query,
    contentType: JSON_PATCH,
    body,
    timeout: WRITE_TIMEOUT,
  };
}

export function urgencyOf(desired: DesiredStatus, stored: Status | undefined): Urgency {
  if (leavesRelease(desired, stored)) return "verdict";
  const sameRun =
    desired.observedGeneration === stored?.observedGeneration &&
    desired.startTime === stored.startTime;
  if (!sameRun)
    return desired.phase === "Waiting" && stored?.phase !== "Succeeded" ? "state" : "verdict";
  if (desired.phase !== stored.phase) return "verdict";
  const changesState =
    desired.unmetSince !== stored.unmetSince ||
    desired.validUntil !== stored.validUntil ||
    desired.targets.some((it, i) => KEPT.some(key => it[key] !== stored.targets?.[i]?.[key]));
  return changesState ? "state" : "progress";
}

/** Until that write lands, readers get the last release's status. */
function leavesRelease(desired: DesiredStatus, stored: Status | undefined): boolean {
  return stored?.release !== undefined && desired.release !== stored.release;
}
