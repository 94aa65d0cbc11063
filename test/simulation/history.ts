import { isOverridden } from "../../capabilities/api/override";
import type { Status } from "../../capabilities/api/status";
import { EPOCH } from "./clock";
import type { Request, Scenario } from "./scenario";

/** A status that the operator stored. */
export interface Write {
  at: number;
  by: string;
  /** The request's generation at the time. */
  generation: number;
  status: Status;
}

/** From the creation or edit that began it to the one that replaced it, in true time. */
export interface Run {
  request: Request;
  uid: string;
  generation: number;
  from: number;
  to: number;
  cancelledAt?: number;
  /** What another writer stored, which ended the run, and what the operator stored after it. */
  overruled?: { status: Status; later: Write[] };
  /** When the operator deleted the request, for its TTL. */
  expiredAt?: number;
  writes: Write[];
}

/** The writes that share a startTime. A run has one period, unless it is Continuous. */
export interface Period {
  run: Run;
  /** The true time of its startTime. Undefined if the wall clock never showed that in the run. */
  from?: number;
  writes: [Write, ...Write[]];
  verdict?: Write;
}

export function periodsOf(run: Run, scenario: Scenario): Period[] {
  const periods: Period[] = [];
  for (const write of run.writes.filter(({ status }) => !isOverridden(status))) {
    let period = periods.at(-1);
    if (period && period.writes[0].status.startTime === write.status.startTime) {
      period.writes.push(write);
    } else {
      // After a step back, the wall clock shows a time twice. The one since the last write is likelier.
      const from =
        trueStart(write, period?.writes.at(-1)?.at ?? run.from, scenario) ??
        trueStart(write, period?.from ?? run.from, scenario);
      periods.push((period = { run, from, writes: [write] }));
    }
    if (write.status.phase !== "Waiting") period.verdict ??= write;
  }
  return periods;
}

function trueStart(
  { at, status }: Write,
  earliest: number,
  scenario: Scenario,
): number | undefined {
  const shown = Date.parse(status.startTime ?? "") - EPOCH;
  const step = scenario.faults.find(fault => fault.kind === "clockStep");
  // Stored times are rounded down to the millisecond.
  const stepped = (time: number): boolean => step !== undefined && time + 1 >= step.from;
  const candidates = [
    ...(stepped(shown - 2) ? [] : [shown]),
    ...(step && stepped(shown - step.amount) ? [shown - step.amount] : []),
  ];
  const possible = candidates.filter(time => earliest - 2 <= time && time <= at);
  // A status mostly follows its start at once, so of two such times, one just before it is the start.
  return possible.find(time => at - time < 1_000) ?? possible[0];
}

export function storedAt(run: Run, time: number): Write | undefined {
  return run.writes.findLast(write => write.at <= time);
}

export function labelOf({ request, uid, generation }: Run): string {
  return `${request.name} (${uid}, generation ${generation})`;
}
