// Since when a request has been blocked, and by what. Pure.
import { ownStatus, type WaitRequest } from "../api/wait-request";
import { at, textAt } from "../base/json";
import { NOT_STARTED } from "../engine/run-status";
import { wholeSeconds, type DesiredStatus } from "./desired-status";

const BLOCKED: unknown[] = ["Waiting", "Failed", "TimedOut"];
/** Waits that go to plan. The chart's alert passes over them, so they must not hide another target's reason. */
const PLANNED = ["Stabilizing", "TooEarly", "OutsideWindow"];

function isContinuous(request: WaitRequest): boolean {
  return textAt(request, "spec", "mode") === "Continuous";
}

/** Undefined if it is not blocked. A status from an earlier release lacks the field. */
export function blockedSince(request: WaitRequest): string | undefined {
  const status = ownStatus(request);
  if (!status || !BLOCKED.includes(status.phase)) return undefined;
  const unready = isContinuous(request) ? status.conditions?.[0] : undefined;
  return status.blockedSince ?? unready?.lastTransitionTime ?? status.startTime;
}

/** What to store with `desired`. A request that begins new runs by itself stays blocked through them. */
export function nextBlockedSince(
  request: WaitRequest,
  desired: DesiredStatus,
  now: number,
): string | undefined {
  if (!BLOCKED.includes(desired.phase) || desired.barest) return undefined;
  const sameRun = desired.startTime === request.status?.startTime;
  const follows = isContinuous(request) || at(request, "spec", "release", "from");
  const kept = sameRun || follows ? blockedSince(request) : undefined;
  return kept ?? (sameRun ? wholeSeconds(now) : desired.startTime);
}

/** The reason of the first target that blocks, or else of the request, such as InvalidSpec. */
export function blockingReason({ status }: WaitRequest): string | undefined {
  const blamed = status?.phase === "Failed" ? "Failed" : "Pending";
  const targets = (status?.targets ?? []).filter(
    it => it.state === blamed && it.reason !== NOT_STARTED,
  );
  const worst = targets.find(({ reason }) => !PLANNED.includes(reason)) ?? targets[0];
  return (worst ?? status?.conditions?.[0])?.reason;
}
