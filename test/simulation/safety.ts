import { seconds } from "./clock";
import type { Period, Run, Write } from "./history";
import { holdOf, isWatched, type Target } from "./scenario";
import { stateAt } from "./things";
import { clip, intersect, mayBeTrue, type Span } from "./truth";

/** What must never be stored, whatever the faults. Each check yields what it found wrong. */
export function* checkSafety(run: Run, periods: Period[]): Generator<string> {
  if (!run.request.continuous && !run.request.overrides && periods.length > 1)
    yield `it started again at ${seconds(periods[1]?.writes[0].at ?? 0)}`;
  if (run.expiredAt && !periods[0]?.verdict) yield "it was deleted before it had a verdict";
  if (run.overruled) yield* checkOverruled(run.overruled);
  for (const period of periods) {
    if (period.from === undefined)
      yield `the startTime written at ${seconds(period.writes[0].at)} is not from this run`;
    for (const [index, write] of period.writes.entries()) {
      const problem = checkWrite(period, write, period.writes[index - 1]);
      if (problem) yield `${write.status.phase} at ${seconds(write.at)} ${problem}`;
    }
  }
}

function* checkOverruled({ status: theirs, later }: Run["overruled"]): Generator<string> {
  for (const { at, status } of later) {
    const undone = theirs.phase !== "Waiting" && status.phase !== theirs.phase;
    if (undone || status.startTime !== theirs.startTime)
      yield `${status.phase} at ${seconds(at)} does not go on from another writer's status`;
  }
}

function checkWrite(period: Period, write: Write, before?: Write): string | false {
  const { run } = period;
  const { phase, observedGeneration, completionTime } = write.status;
  if (observedGeneration !== write.generation) return "is about another generation";
  const was = before?.status.phase ?? "Waiting";
  if (was !== "Waiting") {
    const same = phase === was && completionTime === before?.status.completionTime;
    const mayFollow = run.request.continuous && phase !== "Waiting" && phase !== "TimedOut";
    if (!same && !mayFollow) return `replaced the verdict ${was}`;
  }
  if (phase === was) return false;
  if (phase === "Succeeded") return !wasTrue(period, write) && "was never true in its run";
  if (phase === "Failed") return !hadFailed(run, write) && "has no failure behind it";
  return phase === "Cancelled" && run.cancelledAt === undefined && "was not asked for";
}

function hadFailed({ request, from }: Run, { at }: Write): boolean {
  // A failure by failureThreshold has a check of its own.
  const failed = ({ things, failureThreshold }: Target): boolean =>
    failureThreshold !== undefined ||
    things.some(
      thing =>
        stateAt(thing, from) === "failed" ||
        thing.steps.some(([time, state]) => state === "failed" && from <= time && time <= at),
    );
  return request.require === "Any" ? request.targets.every(failed) : request.targets.some(failed);
}

/** The first and the last time at which something was true. */
type Hull = [first: number, last: number];
const NEVER: Hull = [Infinity, -Infinity];

function overlap(hulls: Hull[]): Hull {
  return [Math.max(...hulls.map(([first]) => first)), Math.min(...hulls.map(([, last]) => last))];
}

function exists([first, last]: Hull): boolean {
  return first <= last;
}

function wasTrue({ run, from = run.from }: Period, verdict: Write): boolean {
  const { require, continuous, targets } = run.request;
  const hold = holdOf(run.request);
  const start = continuous ? from : run.from;
  const judged = targets.map((target, index) => {
    const names = mayBeTrue(run, index, verdict);
    const held = (since: number): Span[] =>
      heldSpans(clip(intersect(names), since, verdict.at), hold, isWatched(target));
    return {
      /** From `since` on. In a later period of Continuous, a streak may date from an earlier one. */
      hull(since: number): Hull {
        const hulls = names.map(spans => hullOf(clip(spans, since, verdict.at)));
        if (hold === 0) return overlap(hulls);
        const [firstHeld] = hullOf(held(continuous ? run.from : since));
        return overlap([...hulls, [firstHeld, Infinity]]);
      },
      heldInPeriod: hold === 0 || clip(held(run.from), start, verdict.at).length > 0,
    };
  });
  if (require === "Any") return judged.some(each => each.heldInPeriod && exists(each.hull(start)));
  if (!judged.some(each => each.heldInPeriod)) return false;
  if (require === "All") return exists(overlap(judged.map(each => each.hull(start))));
  let turn = start;
  return judged.every(each => {
    const hull = each.hull(turn);
    turn = hull[0];
    return exists(hull);
  });
}

function hullOf(spans: Span[]): Hull {
  return spans.length > 0 ? [spans[0]?.[0] ?? 0, spans.at(-1)?.[1] ?? 0] : NEVER;
}

/** When a streak is complete. A probe is only sampled, so what lies between samples is unknown. */
function heldSpans(spans: Span[], hold: number, watched: boolean): Span[] {
  if (!watched) return clip(spans, hullOf(spans)[0] + hold, Infinity);
  return spans.flatMap(span => clip([span], span[0] + hold, Infinity));
}
