import { backOff } from "../base/back-off";
import { sleep, systemClock, type Clock } from "../base/clock";
import { textAt } from "../base/json";
import { errorText } from "../base/text";
import { log } from "../telemetry/log";

/** What trying again cannot mend. */
export class Fatal extends Error {}

/** Tries a step until it works, or `signal` aborts: the API server may be down for any length of time. */
export async function retryForever<T>(
  step: string,
  attempt: () => Promise<T>,
  signal?: AbortSignal,
  clock: Clock = systemClock,
): Promise<T | undefined> {
  let told: string | undefined;
  for (let failures = 1; !signal?.aborted; failures++) {
    try {
      return await attempt();
    } catch (cause) {
      if (cause instanceof Fatal) throw cause;
      // The fluent client throws its reply, not an Error.
      const error =
        textAt(cause, "data", "message") ?? textAt(cause, "statusText") ?? errorText(cause);
      if (error !== told && failures > 1) log.warn({ error }, `cannot ${step} yet; retrying`);
      if (failures > 1) told = error;
      await sleep(clock, backOff(failures, { first: 100, cap: 2_000 }, clock.jitter()), signal);
    }
  }
  return undefined;
}
