import { blindSpans, deafSpans, dueAfter, faultsOnTargets, tail, writeOutages } from "./calm";
import { seconds } from "./clock";
import { CALL_FAULTS, isOneOf, type Fault } from "./faults";
import { overrideDuties } from "./held-open";
import { storedAt, type Period, type Run } from "./history";
import { holdOf, isWatched, type Request, type Target } from "./scenario";
import {
  clip,
  complement,
  intersect,
  mayBeTrue,
  mustBeTrue,
  removals,
  SETTLE,
  type Span,
} from "./truth";

/** The promise: a verdict is stored within this long of its deadline. */
const PROMPT = 5_000;
const LONGEST_SETTLE = 10_000;
const PAUSE_PER_FLAP = 250;
/** A cloud is asked about one resource at most this often. */
const CLOUD_SPACING = 5_000;

/** Something that the operator owes by a certain time. */
export interface Duty {
  kind:
    | "start"
    | "deadline"
    | "notEarly"
    | "report"
    | "finalLook"
    | "relapse"
    | "doubt"
    | "override";
  by: number;
  done: boolean;
  /** What is wrong if it is not done. */
  failure: string;
}

/** What the operator owes a run, given what it has stored so far. */
export function dutiesOf(run: Run, periods: Period[], faults: Fault[]): Duty[] {
  const startBy = dueAfter(run.from, PROMPT, deafSpans(faults));
  const duties: Duty[] = [
    {
      kind: "start",
      by: startBy,
      done: (run.writes[0]?.at ?? Infinity) <= startBy,
      failure: "it had no status",
    },
    ...overrideDuties(run, faults),
    ...outsideOverrides(run, faults, [
      ...periods.flatMap(period => [...timeliness(period, faults), ...finalLook(period, faults)]),
      ...reports(run, periods, faults),
      ...relapses(run, faults),
      ...doubts(run, faults),
    ]),
  ];
  return duties.filter(duty => duty.by < run.to);
}

/** From the first override on, a run owes only the verdict of a wait that began after the last. */
function outsideOverrides(run: Run, faults: Fault[], duties: Duty[]): Duty[] {
  const { overrides = [], timeout } = run.request;
  const [first, last] = [overrides[0], overrides.at(-1)];
  if (!first || !last) return duties;
  const anew = dueAfter(last.until ?? last.at, PROMPT, deafSpans(faults)) + timeout;
  return duties.filter(
    ({ kind, by }) => by < first.at || (kind === "deadline" && by > anew - PROMPT),
  );
}

function timeliness({ run, from = run.from, writes, verdict }: Period, faults: Fault[]): Duty[] {
  const outages = writeOutages(faults);
  const deadline = from + run.request.timeout;
  // A leader that takes over after a step of the wall clock has only the stored deadline to go by.
  const step = faults.find(fault => fault.kind === "clockStep" && fault.from > from - 1);
  const misled = step && clip(outages, step.from, verdict?.at ?? Infinity).length > 0;
  const other = misled ? Math.max(step.from, deadline - step.amount) : deadline;
  const by = dueAfter(Math.max(deadline, other), PROMPT, outages);
  const at = verdict?.at ?? Infinity;
  const failure = `it had no verdict, with a deadline of ${seconds(deadline)}`;
  // Continuous may leave a verdict before it is stored. The next period then stands in for it.
  const replaced = run.writes.some(write => write.at <= by && write.at > (writes.at(-1)?.at ?? 0));
  const duties: Duty[] = [{ kind: "deadline", by, done: at <= by || replaced, failure }];
  if (verdict?.status.phase !== "TimedOut") return duties;
  const done = at >= Math.min(deadline, other);
  const early = `it timed out, before its deadline of ${seconds(deadline)}`;
  return [...duties, { kind: "notEarly", by: at, done, failure: early }];
}

/** When all that the request needs is true, and the operator has no excuse for not knowing it. */
function metSpans(run: Run, faults: Fault[]): Span[][] {
  const blind = blindSpans(faults, run.request);
  const since = run.writes[0]?.at ?? Infinity;
  const witnessed = (at: number): boolean =>
    at > since && clip(blind, Math.min(since, at - 1_000), at + 1_000).length === 0;
  const each = run.request.targets.map(target => mustBeTrue(run, target, witnessed));
  return run.request.require === "Any" ? each : [intersect(each)];
}

/** Continuous leaves Succeeded while every look at a probe fails, however the probe stands. */
function doubts(run: Run, faults: Fault[]): Duty[] {
  const { continuous, targets, interval, closeAfter = 0 } = run.request;
  const [fault, ...others] = faultsOnTargets(faults, run.request);
  const probed = targets.every(({ things }) => things[0]?.kind === "Probe");
  if (!continuous || !probed || !fault || others.length > 0) return [];
  if (!isOneOf(["500", "429", "hang"], fault) || fault.rate < 1) return [];
  const failsIn = Math.max(...targets.map(lookTime)) + (fault.kind === "hang" ? tail(fault) : 0);
  const by = dueAfter(
    fault.from,
    interval + 2 * failsIn + 1_000 + closeAfter,
    writeOutages(faults),
  );
  if (by > fault.to) return [];
  const done = storedAt(run, by)?.status.phase !== "Succeeded";
  const failure = `it was still Succeeded, though no look had worked since ${seconds(fault.from)}`;
  return [{ kind: "doubt", by, done, failure }];
}

/** The longest that one look can take when nothing is wrong. */
function lookTime(target: Target): number {
  if (isWatched(target)) return 200;
  const [{ kind, latency }] = target.things as [Target["things"][0]];
  return latency + (kind === "Cloud" ? CLOUD_SPACING : 0);
}

/** How long a calm operator may take to report targets that stay met. */
function reportTime(request: Request): number {
  const { require, targets, interval, threshold } = request;
  const times = targets.map(target => {
    const notice = isWatched(target) ? (target.set ? SETTLE : 0) : interval + lookTime(target);
    const hold = holdOf(request) > 0 ? holdOf(request) + interval + PROMPT : 0;
    return notice + hold + (threshold + 1) * lookTime(target);
  });
  const confirm = 2 * Math.max(...targets.map(lookTime));
  const all = require === "InOrder" ? times.reduce((a, b) => a + b) : Math.max(...times);
  return all + confirm + 1_000;
}

/** Each further removal from a set starts its settling again. */
function unsettledFor({ request }: Run, from: number): number {
  const removed = request.targets
    .flatMap(({ set, things }) => (set ? things : []))
    .flatMap(thing => removals(thing, from, from + LONGEST_SETTLE - SETTLE));
  return Math.max(0, ...removed.map(([at]) => at - from));
}

/** The longest that a Continuous run may pause, given how often its targets can have flapped by `time`. */
function flapPause({ request, from }: Run, faults: Fault[], time: number): number {
  if (!request.continuous) return 0;
  const changes = request.targets
    .flatMap(({ things }) => things.flatMap(({ steps }) => steps))
    .filter(([at]) => from < at && at <= time).length;
  // A fault can make each look fail, and so each that works a return.
  const flaps = changes + 10 * faults.filter(fault => fault.from < time).length;
  return Math.max(0, flaps - 2) * PAUSE_PER_FLAP;
}

/** The parts of `spans` in which the run is being followed, and no fault is at work. */
function whileCalm(run: Run, spans: Span[], faults: Fault[]): Span[] {
  const calm = complement(blindSpans(faults, run.request));
  return clip(intersect([spans, calm]), run.writes[0]?.at ?? Infinity, run.cancelledAt ?? Infinity);
}

function reports(run: Run, [period]: Period[], faults: Fault[]): Duty[] {
  const { continuous, timeout } = run.request;
  const deadline = continuous ? Infinity : (period?.from ?? 0) + timeout;
  return metSpans(run, faults)
    .flatMap(spans => whileCalm(run, spans, faults))
    .map(([from, to]) => {
      const need = reportTime(run.request) + unsettledFor(run, from);
      return [from, to, need + flapPause(run, faults, from + need)] as const;
    })
    .filter(([from, to, need]) => from + need <= Math.min(to, deadline))
    .map(([from, , need]) => {
      const phase = storedAt(run, from + need)?.status.phase;
      return {
        kind: "report",
        by: from + need,
        // Whether another verdict was right is for the other checks to say.
        done: continuous ? phase === "Succeeded" : phase !== "Waiting",
        failure: `it was still ${phase}, though met since ${seconds(from)}`,
      };
    });
}

/** What is true at the deadline is found by the final look, whatever the pauses and the watches. */
function finalLook({ run, from = run.from, verdict }: Period, faults: Fault[]): Duty[] {
  const { request } = run;
  const deadline = from + request.timeout;
  const quick = request.targets.every(
    target => isWatched(target) || target.things[0]!.latency <= 400,
  );
  if (!verdict || verdict.at < deadline || holdOf(request) > 0 || !quick) return [];
  const obstacles = faultsOnTargets(faults, request)
    .filter(fault => isOneOf(CALL_FAULTS, fault))
    .map((fault): Span => {
      const pause = fault.on === "probes" && fault.kind === "429" ? 0 : tail(fault);
      return [fault.from, fault.to + pause + 1_500];
    });
  const window: Span = [deadline - 100, deadline + PROMPT];
  if (clip([...obstacles, ...writeOutages(faults)], ...window).length > 0) return [];
  const since = deadline - (request.targets.some(target => target.set) ? SETTLE : 0) - 500;
  const met = metSpans(run, faults).some(spans =>
    spans.some(([a, b]) => a <= Math.max(since, 0) && window[1] <= b),
  );
  const done = verdict.status.phase !== "TimedOut";
  const failure = `it timed out, though met at its deadline of ${seconds(deadline)}`;
  return met ? [{ kind: "finalLook", by: verdict.at, done, failure }] : [];
}

/** Continuous leaves Succeeded once that has stopped being true. */
function relapses(run: Run, faults: Fault[]): Duty[] {
  const { continuous, require, targets, interval, closeAfter = 0 } = run.request;
  const [first] = run.writes;
  if (!continuous || !first) return [];
  const need = interval + 2 * Math.max(...targets.map(lookTime)) + 1_000 + closeAfter;
  const unmet = targets.map((_, index) => complement(intersect(mayBeTrue(run, index, first))));
  return (require === "Any" ? [intersect(unmet)] : unmet)
    .flatMap(spans => whileCalm(run, spans, faults))
    .filter(([from, to]) => from + need <= to)
    .map(([from]) => ({
      kind: "relapse",
      by: from + need,
      done: storedAt(run, from + need)?.status.phase !== "Succeeded",
      failure: `it was still Succeeded, though not met since ${seconds(from)}`,
    }));
}
