// How one target stands, as a pure function of what has happened to it. Times are monotonic.
import type { Timing } from "../api/plan";
import { backOff } from "../base/back-off";
import type { Result } from "../readiness/result";
import { CLUSTER_CHANGED, type Observation } from "../targets/observation";
import type { WorkerState } from "./decide";
import { extend, heldAt, mustHold, start, type Streak } from "./streak";
import { afterObservation, withThreshold, type Strikes } from "./strikes";

const LONGEST_BACK_OFF = 30_000;

export interface TargetState {
  /** When its turn began, which is the start of the run unless InOrder holds it back (Infinity). */
  turnSince: number;
  /** Rests on an observation that was asked for in this turn, or says why the last look failed. */
  result?: Result;
  /** The stamp of that observation. */
  askedAt: number;
  /** Set only while `result` is Met. */
  streak?: Streak;
  /** Set from a bad observation until one that is clear. */
  strikes?: Strikes;
  /** A Continuous success that was stored stays complete across a restart, if it is still met. */
  resumesSuccess: boolean;
  /** Looks that have ended in this turn, and how many in a row have failed. */
  looks: number;
  errors: number;
  /** When the last look began, and when it ended. */
  triedAt: number;
  endedAt: number;
  /** When the next routine look is due. Infinity while a synced watch makes them needless. */
  pollAt: number;
}

export type TargetEvent =
  | { type: "turn"; open: boolean }
  | { type: "look" }
  | { type: "observed"; observation: Observation<Result>; synced: boolean; caughtUp: boolean }
  | { type: "error"; result: Result; retryAfter: number; jitter: number }
  /** The watch broke, or came back. */
  | { type: "unsynced" };

/** The moments that a run needs evidence about, beyond the start of the target's turn. */
export interface Demand {
  /** One look must be asked for at or after this, whatever its outcome. */
  lookAfter: number;
  /** A Met must rest on an observation that was asked for at or after this. */
  metAfter: number;
  /** Past the deadline, no routine look is made. */
  final: boolean;
}

/** With `hadFailed` or `strikes`, a restart does not make it count its bad looks again. */
export function initial(
  now: number,
  resumesSuccess: boolean,
  hadFailed = false,
  strikes?: Strikes,
): TargetState {
  const never = -Infinity;
  return {
    turnSince: now,
    result: undefined,
    streak: undefined,
    strikes: hadFailed ? { count: Infinity, at: now } : strikes,
    askedAt: never,
    resumesSuccess,
    looks: 0,
    errors: 0,
    triedAt: never,
    endedAt: never,
    pollAt: now,
  };
}

export function step(
  state: TargetState,
  event: TargetEvent,
  now: number,
  timing: Timing,
): TargetState {
  switch (event.type) {
    case "turn":
      if (event.open === state.turnSince < Infinity) return state;
      return {
        ...initial(now, false),
        turnSince: event.open ? now : Infinity,
        pollAt: event.open ? now : state.pollAt,
      };
    case "look":
      return { ...state, triedAt: now };
    case "unsynced":
      return { ...state, pollAt: now };
    case "error":
      return onError(state, event, now, timing);
    case "observed":
      return judge(schedule(state, event, now, timing), event, now, timing);
  }
}

function onError(
  state: TargetState,
  event: Extract<TargetEvent, { type: "error" }>,
  now: number,
  { interval, initialWait }: Timing,
): TargetState {
  const errors = state.errors + 1;
  const delay = backOff(
    errors,
    { first: interval, cap: Math.max(LONGEST_BACK_OFF, interval) },
    event.jitter,
  );
  const pollAt = now + Math.max(delay, event.retryAfter, state.looks === 0 ? initialWait : 0);
  return {
    ...state,
    strikes: event.result.reason === CLUSTER_CHANGED ? undefined : state.strikes,
    result: event.result,
    streak: undefined,
    resumesSuccess: false,
    looks: state.looks + 1,
    errors,
    endedAt: now,
    pollAt,
  };
}

export type Observed = Extract<TargetEvent, { type: "observed" }>;

function schedule(
  state: TargetState,
  { observation, synced }: Observed,
  now: number,
  timing: Timing,
): TargetState {
  if (observation.source === "watch") {
    // While polling goes on, other runs' lists arrive here too. Answering each with a look would loop.
    const polled = state.pollAt < Infinity ? state.pollAt : now;
    return { ...state, pollAt: synced ? Infinity : polled };
  }
  const patient = state.looks === 0 && observation.value.state !== "Met" && timing.initialWait > 0;
  const pollAt = synced ? Infinity : now + (patient ? timing.initialWait : timing.interval);
  return { ...state, looks: state.looks + 1, endedAt: now, pollAt };
}

/** The rule of evidence. */
function judge(
  state: TargetState,
  { observation, synced, caughtUp }: Observed,
  now: number,
  timing: Timing,
): TargetState {
  const { value: result, source, askedAt, gap, settle } = observation;
  const unbroken = result.state === "Met" && !(gap && mustHold(timing));
  if (askedAt < state.turnSince) {
    // It proves nothing about this turn, but it is reason enough to stop counting and look.
    if (unbroken || !state.streak) return state;
    const doubted = result.state === "Failed" ? { ...result, state: "Pending" as const } : result;
    return { ...state, result: doubted, streak: undefined, pollAt: now };
  }
  const sample = {
    now,
    settle,
    synced,
    look: source === "live" ? { askedAt, caughtUp } : undefined,
  };
  const strikes = afterObservation(state.strikes, observation, now, timing);
  const shown = withThreshold(result, strikes, timing);
  const next = { ...state, result: shown, strikes, askedAt, errors: 0, resumesSuccess: false };
  if (result.state !== "Met") return { ...next, streak: undefined };
  if (state.streak && unbroken) return { ...next, streak: extend(state.streak, sample, timing) };
  return {
    ...next,
    streak: { ...start(sample, timing), ...(state.resumesSuccess && { completedAt: now }) },
  };
}

export function workerState({ turnSince, result, errors, streak }: TargetState): WorkerState {
  if (turnSince === Infinity) return "Pending";
  if (!result) return "Unseen";
  if (errors > 0) return "Error";
  return result.state === "Met" && streak?.completedAt === undefined ? "Pending" : result.state;
}

/** When the next look is due. */
export function lookAt(state: TargetState, demand: Demand, timing: Timing): number {
  const { turnSince, streak, triedAt, askedAt, pollAt } = state;
  if (turnSince === Infinity) return demand.final ? Infinity : pollAt;
  if (Math.max(triedAt, askedAt) < Math.max(turnSince, demand.lookAfter)) return -Infinity;
  const routine = demand.final ? Infinity : routineAt(state, timing);
  if (!streak) return routine;
  if (streak.completedAt !== undefined) return askedAt < demand.metAfter ? -Infinity : routine;
  const held = heldAt(streak, timing, pollAt === Infinity);
  // Past the deadline a streak gets no more time to hold, but one that has held may still settle.
  if (demand.final && held > streak.settlesAt) return Infinity;
  return Math.min(routine, Math.max(held, streak.settlesAt));
}

/** A watch is silent while an object stays bad, so `failureThreshold` has to look. */
function routineAt({ pollAt, strikes, result }: TargetState, { interval }: Timing): number {
  return pollAt === Infinity && strikes && result?.alarm ? strikes.at + interval : pollAt;
}

/** Whether a look now would be taken as proof that the target has stayed met. */
export function needsHistory(
  state: TargetState,
  demand: Demand,
  now: number,
  timing: Timing,
): boolean {
  const { streak } = state;
  if (!streak || !mustHold(timing)) return false;
  if (streak.completedAt !== undefined) return state.askedAt < demand.metAfter;
  return now >= heldAt(streak, timing, state.pollAt === Infinity);
}
