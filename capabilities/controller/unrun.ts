// The statuses that no run gives: a spec that is refused or does not fit, and a wait that is cancelled.
import { OVERRIDDEN } from "../api/override";
import { readSettings } from "../api/plan";
import { DEFAULTS, type Spec } from "../api/spec";
import type { TargetStatus } from "../api/status";
import type { WaitRequest } from "../api/wait-request";
import { plainText } from "../base/text";
import { begin, type RunState } from "../engine/decide";
import { PASSED } from "../engine/run";
import { endedAs, NOT_STARTED, runStateOf, runStatus, type RunStatus } from "../engine/run-status";
import { parseDuration } from "../expr/duration";
import type { LookError } from "../kube/errors";

export function refusal(
  request: WaitRequest,
  reason: string,
  message: string,
  now: number,
): RunStatus {
  return endedAs({ phase: "Failed", reason, message }, { targets: notLookedAt(request.spec) }, now);
}

export function cancellation(
  request: WaitRequest,
  running: RunStatus | undefined,
  now: number,
): RunStatus {
  const how = request.metadata.deletionTimestamp ? "deleted" : "cancelled";
  const message = running ? `${how} at: ${running.message}` : `${how} before it began`;
  const last = running ?? { targets: notLookedAt(request.spec) };
  return endedAs({ phase: "Cancelled", message }, last, now);
}

/**
 * `from`, with `tooLarge` as the reason of every target that InOrder has not passed. As with a look
 * that fails, that undoes a Continuous success, and not a failure.
 */
export function withoutRoom(
  spec: Spec,
  from: RunStatus | undefined,
  { tooLarge, overridden }: { tooLarge: LookError; overridden: boolean },
  now: number,
): RunStatus {
  if (from?.phase === "Failed" && !overridden) return from;
  const targets = (from?.targets ?? notLookedAt(spec, now)).map((target): TargetStatus => {
    if (target.memory === PASSED) return target;
    return {
      ...target,
      state: "Pending",
      reason: tooLarge.reason,
      message: plainText(tooLarge.message),
      ...(target.state !== "Pending" && { since: new Date(now).toISOString() }),
    };
  });
  const status = runStatus(stateWithoutRoom(spec, from, overridden, now), targets);
  return { ...status, release: from?.release, ...(overridden && { reason: OVERRIDDEN }) };
}

/** As a run does, it waits anew when an override begins or ends, and has no deadline in between. */
function stateWithoutRoom(
  spec: Spec,
  from: RunStatus | undefined,
  overridden: boolean,
  now: number,
): RunState {
  const goesOn = from && from.phase !== "Succeeded" && (from.reason === OVERRIDDEN) === overridden;
  const state = goesOn ? runStateOf(from) : begin({ timeout: timeoutOf(spec) }, now);
  const ends = state.phase === "Waiting" && now >= state.deadline && !overridden;
  return ends ? { ...state, phase: "TimedOut", completionTime: now } : state;
}

/** Of a spec whose targets have not been read. With bad settings it is refused once they are. */
export function timeoutOf({ targets, ...settings }: Spec): number {
  const read = readSettings(settings);
  return "settings" in read ? read.settings.timeout : parseDuration(DEFAULTS.timeout);
}

/** A target with no name of its own goes by its place, since to label it would take reading it. */
export function notLookedAt({ targets = [] }: Spec, since?: number): TargetStatus[] {
  return targets.map(({ name }, index) => ({
    name: plainText(name ?? `targets[${index}]`),
    state: "Pending",
    reason: NOT_STARTED,
    message: "not checked",
    ...(since !== undefined && { since: new Date(since).toISOString() }),
  }));
}
