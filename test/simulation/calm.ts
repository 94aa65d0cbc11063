import { CALL_FAULTS, hits, isOneOf, PROCESS_FAULTS, type Fault } from "./faults";
import type { Request } from "./scenario";
import { isWatched } from "./scenario";
import type { Span } from "./truth";

/** A dead leader's Lease runs 15 s, twice if the standby's reads are late. Then a last look. */
const TAKEOVER = 45_000;
/** The promise for noticing a silent watch. */
const SILENCE = 60_000;
/** A call that hangs is cut off after this long. */
const HANG = 10_000;
/** The longest pause after errors, with its jitter. */
const BACK_OFF = 33_000;
const UNTIL_THE_WATCH_ENDS = [
  "silentWatch",
  "lostEvents",
  "bufferedWatch",
  "shortWatch",
  "muteWatch",
];

/** How long after its end a fault's own effects last. */
export function tail({ kind, amount }: Fault): number {
  if (kind === "hang" || kind === "lostReply") return HANG;
  if (UNTIL_THE_WATCH_ENDS.includes(kind)) return SILENCE;
  if (kind === "slow") return 2 * amount;
  return kind === "clockStep" ? 0 : amount;
}

/** Whether it can keep a status from being written at once, or cost the leader its Lease. */
function stopsWrites(fault: Fault): boolean {
  if (isOneOf(PROCESS_FAULTS, fault)) return true;
  return isOneOf(CALL_FAULTS, fault) && hits(fault, "statusWrites");
}

/** Spans in which it is not certain that one leader can write, and fast. */
export function writeOutages(faults: Fault[]): Span[] {
  const spans: Span[] = [];
  for (const fault of faults.filter(stopsWrites)) {
    let to = fault.to + tail(fault);
    // A new leader has to list the requests, and a refused write has to read its own.
    for (const other of faults) {
      const blocks = isOneOf(CALL_FAULTS, other) && hits(other, "requestReads");
      if (blocks && other.from < to + TAKEOVER) to = Math.max(to, other.to + tail(other));
    }
    spans.push([fault.from, to + (fault.on === "statusWrites" ? HANG : TAKEOVER)]);
  }
  return spans;
}

/** Spans in which an edit may not have reached the leader yet. */
export function deafSpans(faults: Fault[]): Span[] {
  const onRequests = faults.filter(
    fault => fault.kind !== "clockStep" && (hits(fault, "binding") || hits(fault, "requestReads")),
  );
  return [...writeOutages(faults), ...onRequests.map((f): Span => [f.from, f.to + tail(f) + HANG])];
}

/** The faults that can hide one of a request's targets. A 410 compacts the history of every kind. */
export function faultsOnTargets(faults: Fault[], { targets }: Request): Fault[] {
  return faults.filter(
    fault =>
      fault.kind !== "clockStep" &&
      targets.some(target =>
        isWatched(target) ? fault.kind === "410" || hits(fault, "targets") : hits(fault, "probes"),
      ),
  );
}

/** Spans in which a change to a target may go unreported for now. */
export function blindSpans(faults: Fault[], request: Request): Span[] {
  const spans = faultsOnTargets(faults, request).map((fault): Span => {
    const end = fault.to + tail(fault);
    if (!isOneOf(CALL_FAULTS, fault)) return [fault.from, end + 2_000];
    // The pause doubles, so it is never much longer than the errors have lasted.
    return [fault.from, end + Math.min(BACK_OFF, 1.2 * (end - fault.from + request.interval))];
  });
  return [...writeOutages(faults), ...spans];
}

/** `allowance` after `time`, or after the end of whichever of `spans` get in the way. */
export function dueAfter(time: number, allowance: number, spans: Span[]): number {
  let due = time + allowance;
  for (const [from, to] of spans.toSorted(([a], [b]) => a - b)) {
    if (from < due && to > time) due = Math.max(due, to + allowance);
  }
  return due;
}
