// The statuses of a request that follows a release, at times when no run speaks for it. Pure.
import type { Plan } from "../api/plan";
import { nameOf } from "../api/release";
import type { TargetStatus } from "../api/status";
import { plainText } from "../base/text";
import { begin, type RunState } from "./decide";
import { PASSED } from "./run";
import { runStateOf, runStatus, type RunStatus } from "./run-status";

/** The reason of every target while the release is not known. */
export const NO_RELEASE = "NoRelease";
const LOOKING = { reason: "Looking", message: "no answer to the first look yet" };

/** Whether it says only that the release was not known. Such a TimedOut lasts until it is. */
export function lacksRelease({ targets = [] }: { targets?: TargetStatus[] }): boolean {
  return targets.some(({ reason }) => reason === NO_RELEASE);
}

/** `last` is how the run stood, if it may yet go on. It then keeps its release and its memory. */
export function withoutRelease(
  plan: Plan,
  state: RunState,
  why: string,
  last: RunStatus | undefined,
): RunStatus {
  const shown = { reason: NO_RELEASE, message: plainText(`the release is not known: ${why}`) };
  const targets = blank(plan, last, state.startTime).map(target => ({ ...target, ...shown }));
  return { ...runStatus(state, targets), message: shown.message, release: last?.release };
}

/** What is shown of a verdict until the source has confirmed its release. */
export function asWaiting(
  plan: Plan,
  { targets, message, release }: RunStatus,
  now: number,
): RunStatus {
  return { ...runStatus(begin(plan, now), targets), message, release };
}

/** What a run starts from. `held` is from `withoutRelease`, and about the same release. */
export function seed(plan: Plan, held: RunStatus | undefined, now: number): RunStatus {
  const state = held?.phase === "Waiting" ? runStateOf(held) : begin(plan, now);
  return runStatus(state, blank(plan, held, state.startTime));
}

function blank(plan: Plan, last: RunStatus | undefined, since: number): TargetStatus[] {
  return plan.targets.map((target, index) => {
    const { name = plainText(nameOf(target)), memory, strikes } = last?.targets[index] ?? {};
    const times = { since: new Date(since).toISOString() };
    // InOrder shows a target that it has passed as it was stored.
    if (memory === PASSED)
      return { name, state: "Met", reason: "Passed", message: "was met", ...times, memory };
    const kept = { ...(memory && { memory }), ...(strikes && { strikes }) };
    return { name, state: "Pending", ...LOOKING, ...times, ...kept };
  });
}

/** Equal for two statuses that rest on the same confirmation of the release. */
export function claimOf(status: RunStatus | undefined): string {
  return `${status?.phase} ${status?.startTime} ${status?.completionTime} ${status?.validUntil}`;
}
