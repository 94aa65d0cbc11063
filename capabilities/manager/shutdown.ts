import { once } from "ramda";
import { sleep, systemClock } from "../base/clock";
import { log } from "../telemetry/log";

/** Well inside a pod's default grace period. */
const SHUTDOWN_LIMIT = 10_000;

/** On SIGTERM or Ctrl-C, runs `finish` and exits. */
export function stopOnSignal(finish: () => Promise<void>): void {
  const stop = once(async (signal: string): Promise<void> => {
    log.info({ signal }, "stopping");
    await Promise.race([finish(), sleep(systemClock, SHUTDOWN_LIMIT)]);
    process.exit(0);
  });
  for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => void stop(signal));
}
