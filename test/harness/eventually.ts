import { setTimeout as sleep } from "node:timers/promises";

/** Thrown from a check to end the wait at once, because trying again cannot help. */
export class Hopeless extends Error {}

/** Runs `check` until it neither throws nor returns false or null, so it may be an assertion. */
export async function eventually<T>(
  check: () => T | Promise<T>,
  { timeout = 30_000, interval }: { timeout?: number; interval?: number } = {},
): Promise<Exclude<T, false | null>> {
  const began = Date.now();
  const deadline = began + timeout;
  for (;;) {
    try {
      const result = await check();
      if (result !== false && result !== null) {
        return result as Exclude<T, false | null>;
      }
      throw new Error(`Still ${String(result)} after ${timeout} ms: ${check.toString()}`);
    } catch (error) {
      if (error instanceof Hopeless || Date.now() >= deadline) throw error;
    }
    // Most checks call the API server, and dozens run at once, so a long wait asks less often.
    await sleep(interval ?? Math.min(300, 100 + (Date.now() - began) / 20));
  }
}
