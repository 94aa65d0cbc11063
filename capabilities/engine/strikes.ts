// Counts the bad looks in a row, for `failureThreshold`. Times are monotonic.
import type { Timing } from "../api/plan";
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

/** What an observation comes to. The message has no count, which would cost a write for each look. */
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
