// A gate that is Succeeded while its targets are not met: within its `closeAfter`, or overridden.
import { isOverridden } from "../../capabilities/api/override";
import { blindSpans, deafSpans, dueAfter } from "./calm";
import { EPOCH, seconds } from "./clock";
import type { Fault } from "./faults";
import { storedAt, type Run, type Write } from "./history";
import type { Duty } from "./liveness";
import { clip, complement, intersect, mayBeTrue, type Span } from "./truth";
import type { World } from "./world";

export const HELD = "held";
/** An override is stored, or gone, within this long. */
const PROMPT = 2_000;
/** A pod's release, or a request's verdict, can land this long after the look behind it. */
const LATE = 2_500;

const timeOf = (stored: string | undefined): number => Date.parse(stored ?? "") - EPOCH;

export function* checkHeldOpen(world: World): Generator<string> {
  const run = world.runs.find(({ request }) => request.name === HELD);
  if (!run) return;
  for (const [index, write] of run.writes.entries()) {
    const check = run.request.overrides ? checkOverride : checkCloseAfter;
    const problem = check(run, write, run.writes[index - 1], world.scenario.faults);
    if (problem) yield `${HELD}: ${write.status.phase} at ${seconds(write.at)} ${problem}`;
  }
  yield* checkFollowers(run, world);
}

function checkOverride(
  { request }: Run,
  { status, generation }: Write,
  before?: Write,
): string | false {
  if (!isOverridden(status)) return false;
  // Each override is one edit, and there are no others.
  const { until } = request.overrides![generation - 2] ?? {};
  if (timeOf(status.validUntil) !== until) return "does not end when its override does";
  return before?.generation === generation && !isOverridden(before.status) && "is overridden again";
}

function checkCloseAfter(
  run: Run,
  write: Write,
  before: Write | undefined,
  faults: Fault[],
): string | false {
  const { closeAfter = 0, interval } = run.request;
  const { at, status } = write;
  if (status.phase !== "Succeeded") {
    const left = before?.status.phase === "Succeeded" && faults.length === 0;
    const waited = at >= timeOf(before?.status.unmetSince) + closeAfter;
    return left && !waited && "came before closeAfter had passed";
  }
  if (!status.unmetSince) return false;
  const lastMet = clip(metSpans(run, write), 0, at).at(-1)?.[1] ?? 0;
  // A new leader has no excuse: it counts from the last look that status shows.
  const hiding = faults.filter(({ kind }) => kind !== "crash" && kind !== "stop");
  const noticed = dueAfter(lastMet, interval + 1_000, blindSpans(hiding, run.request));
  const tooLong = timeOf(status.validUntil) > noticed + closeAfter;
  return tooLong && `outlasts closeAfter, with targets unmet since ${seconds(lastMet)}`;
}

function metSpans(run: Run, write: Write): Span[] {
  const each = run.request.targets.map((_, index) => intersect(mayBeTrue(run, index, write)));
  return run.request.require === "Any"
    ? complement(intersect(each.map(complement)))
    : intersect(each);
}

/** Pods and requests pass while status shows the gate open. Otherwise they pass only if its targets are met. */
function* checkFollowers(run: Run, { scenario, passed }: World): Generator<string> {
  const { writes } = run;
  const met = writes[0] ? metSpans(run, writes[0]) : [];
  const open = writes.flatMap(({ at, status }, index): Span[] => {
    const to = Math.min(writes[index + 1]?.at ?? Infinity, timeOf(status.validUntil) || Infinity);
    return status.phase === "Succeeded" ? [[at, to]] : [];
  });
  const calm = scenario.faults.length === 0;
  for (const { name, createdAt } of scenario.followers) {
    const at = passed.get(name) ?? Infinity;
    const since = calm ? Math.max(createdAt, at - LATE) : createdAt;
    if (at < Infinity && clip([...open, ...met], since, at).length === 0)
      yield `${name} passed at ${seconds(at)}, though its gate was shut since ${seconds(since)}`;
    const by = createdAt + LATE;
    if (calm && at > by && open.some(([from, to]) => from <= createdAt && by <= to))
      yield `${name} had not passed at ${seconds(by)}, though its gate was open`;
  }
}

/** Each override opens the gate, and each ends. */
export function overrideDuties(run: Run, faults: Fault[]): Duty[] {
  const { overrides = [] } = run.request;
  const due = (time: number): number => dueAfter(time, PROMPT, deafSpans(faults));
  const shows = (time: number): boolean => isOverridden(storedAt(run, time)?.status);
  return overrides.flatMap(({ at, until = at }, index): Duty[] => {
    const next = overrides[index + 1]?.at ?? Infinity;
    const [opens, ends] = [due(at), due(until)];
    const duties: (Duty | false)[] = [
      opens < until && {
        kind: "override",
        by: opens,
        done: shows(opens),
        failure: "it was not overridden",
      },
      {
        ...{ kind: "override", by: ends, failure: "it was still overridden" },
        done: run.writes.some(write => write.at >= at) && !shows(ends),
      },
    ];
    return duties.filter((duty): duty is Duty => duty && duty.by < next);
  });
}
