import type { Random } from "./random";

/** What a call or a watch is about. A fault hits one of these, or all that go to the API server. */
export type Traffic = "targets" | "requestReads" | "statusWrites" | "binding" | "probes" | "other";

export const CALL_FAULTS = ["slow", "429", "500", "hang", "lostReply", "unreachable"] as const;
export const WATCH_FAULTS = ["lateWatch", "staleWatch", "silentWatch", "cutWatch", "410"] as const;
/** Watches that tell nothing, without hanging or breaking. They are drawn apart from the rest. */
export const QUIET_WATCH_FAULTS = [
  "refusedWatch",
  "bufferedWatch",
  "shortWatch",
  "muteWatch",
] as const;
export const PROCESS_FAULTS = ["crash", "stop", "pause", "partition"] as const;
export const FAULT_KINDS = [
  ...CALL_FAULTS,
  ...WATCH_FAULTS,
  ...PROCESS_FAULTS,
  "lostEvents",
  "clockStep",
] as const;
export type FaultKind = (typeof FAULT_KINDS)[number] | (typeof QUIET_WATCH_FAULTS)[number];

export interface Fault {
  kind: FaultKind;
  on: Traffic | "all";
  from: number;
  to: number;
  /** The delay, the Retry-After or the step, in milliseconds. */
  amount: number;
  /** The share of calls that it hits. */
  rate: number;
}

export function isOneOf(kinds: readonly FaultKind[], { kind }: Fault): boolean {
  return kinds.includes(kind);
}

export function hits({ on }: Fault, traffic: Traffic): boolean {
  return on === traffic || (on === "all" && traffic !== "probes");
}

export function activeFaults(faults: Fault[], traffic: Traffic, now: number): Fault[] {
  return faults.filter(fault => fault.from <= now && now < fault.to && hits(fault, traffic));
}

export function drawFault(random: Random, kind: FaultKind, from: number, on?: Fault["on"]): Fault {
  const fault: Fault = {
    kind,
    on: on ?? drawTraffic(random, kind),
    from,
    to: from + random.between(1_000, random.pick([6_000, 12_000, 25_000])),
    amount: 0,
    rate: 1,
  };
  if (isOneOf(CALL_FAULTS, fault)) fault.rate = random.pick([1, 1, 0.5]);
  switch (kind) {
    case "slow":
      return { ...fault, amount: random.pick([500, 2_000, 6_000]) };
    case "429":
      return {
        ...fault,
        amount: random.pick(fault.on === "probes" ? [2_000, 90_000] : [1_000, 3_000]),
      };
    case "lateWatch":
    case "staleWatch":
      return { ...fault, amount: random.between(500, 12_000) };
    case "refusedWatch":
      return { ...fault, amount: 120_000 };
    case "cutWatch":
      return { ...fault, to: from };
    case "clockStep":
      return { ...fault, to: from, amount: random.pick([-600_000, -20_000, 20_000, 600_000]) };
    default:
      return fault;
  }
}

function drawTraffic(random: Random, kind: FaultKind): Fault["on"] {
  if (kind === "lostEvents") return "binding";
  if ((WATCH_FAULTS as readonly string[]).includes(kind))
    return random.pick(["targets", "targets", "binding", "requestReads", "all"]);
  if ((CALL_FAULTS as readonly string[]).includes(kind))
    return random.pick(["targets", "targets", "probes", "requestReads", "statusWrites", "all"]);
  return "all";
}
