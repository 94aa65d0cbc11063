// Counts the bad looks in a row, for `failureThreshold`. Times are monotonic.
import type { Timing } from "../api/plan";
import type { Clock } from "../base/clock";
import { failed, pending, type Result } from "../readiness/result";
import type { Observation } from "../targets/observation";

export interface Strikes {
  count: number;
  /** When the last one that counted was answered. */
  at: number;
}

/**
 * Any observation can begin or end the count. Only a look adds to it, an interval after the last that
 * did: a burst of watch events, or a look that confirms another target, is not more bad news.
 */
export function afterObservation(
  strikes: Strikes | undefined,
  { value, source, askedAt }: Observation<Result>,
  now: number,
  { failureThreshold, interval }: Timing,
): Strikes | undefined {
  if (!failureThreshold || value.state === "Met" || value.alarm === false) return undefined;
  if (!value.alarm) return strikes;
  if (!strikes) return { count: 1, at: now };
  const counts = source === "live" && askedAt >= strikes.at + interval;
  return counts ? { count: strikes.count + 1, at: now } : strikes;
}

/**
 * What status keeps for a restart, given what it had `kept`: the count, and when it was reached, in
 * epoch milliseconds. Each change is a write, so a long count is kept in tenths.
 */
export function keptStrikes(
  kept: string | undefined,
  strikes: Strikes | undefined,
  { failureThreshold }: Timing,
  clock: Clock,
): string | undefined {
  if (!failureThreshold || !strikes) return undefined;
  const count = Math.min(strikes.count, failureThreshold);
  const step = count === failureThreshold ? 1 : Math.max(1, Math.floor(failureThreshold / 10));
  if (count < (readStrikes(kept, clock)?.count ?? 0) + step) return kept;
  return `${count}@${Math.round(clock.wall() - (clock.now() - strikes.at))}`;
}

export function readStrikes(kept: string | undefined, clock: Clock): Strikes | undefined {
  const [, count, time] = /^(\d+)@(\d+)$/.exec(kept ?? "") ?? [];
  if (!count) return undefined;
  // The wall clock may have gone back since.
  return { count: Number(count), at: clock.now() - Math.max(0, clock.wall() - Number(time)) };
}

/** What an observation comes to. */
export function withThreshold(
  result: Result,
  strikes: Strikes | undefined,
  { failureThreshold }: Timing,
): Result {
  if (!failureThreshold || !strikes) return result;
  const { state, reason, message } = result;
  if (!result.alarm) {
    // Taking a bad release's traffic away gives no data, which is no recovery.
    const stands = state === "Pending" && strikes.count >= failureThreshold;
    return stands
      ? failed(reason, `${message}; it had failed, and no check has been good since`)
      : result;
  }
  const checks = `${failureThreshold} bad checks in a row`;
  if (strikes.count < failureThreshold)
    return { ...pending(reason, `${message}; it fails after ${checks}`), alarm: true };
  return failed(reason, failureThreshold > 1 ? `${message}; that makes ${checks}` : message);
}
