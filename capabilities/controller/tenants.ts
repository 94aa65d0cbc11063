import type { Clock } from "../base/clock";
import { Tenant, type MemoryPool } from "../kube/tenant";
import { log } from "../telemetry/log";
import { throttlings } from "../telemetry/metrics";

const COUNT_EVERY = 1_000;
const LOG_EVERY = 60_000;

/** A namespace's share of `pool`. Its throttling is counted once a second at most, and logged once a minute. */
export function tenantOf(namespace: string, pool: MemoryPool | undefined, clock: Clock): Tenant {
  const reported = new Map<string, number>();
  const isDue = (report: string, every: number): boolean => {
    const due = clock.now() - (reported.get(report) ?? -Infinity) >= every;
    if (due) reported.set(report, clock.now());
    return due;
  };
  return new Tenant(pool, budget => {
    if (isDue(`count ${budget}`, COUNT_EVERY)) throttlings.inc({ budget });
    if (isDue(`log ${budget}`, LOG_EVERY))
      log.warn({ namespace, budget }, "a namespace is over its share, and is throttled");
  });
}
