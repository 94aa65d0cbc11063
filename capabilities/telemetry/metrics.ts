import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";

/** Every label has a fixed set of values. None names a request, a namespace or a host, unless asked to. */
export const registry = new Registry();

const registers = [registry];

// The default of 10 ms would keep an idle process busy.
collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 500 });

export const waitDuration = new Histogram({
  name: "waitrequest_wait_duration_seconds",
  help: "Time from the start of a run to its verdict",
  labelNames: ["phase"],
  buckets: [0.1, 1, 5, 15, 60, 300, 900, 3600, 21600, 86400],
  registers,
});
// increase() would miss the first verdict of a series that starts with it.
for (const phase of ["Succeeded", "Failed", "TimedOut", "Cancelled"]) waitDuration.zero({ phase });

const lookDuration = new Histogram({
  name: "waitrequest_look_duration_seconds",
  help: "Time that a live look took, queueing included",
  labelNames: ["type"],
  buckets: [0.005, 0.025, 0.1, 0.5, 1, 5, 10, 60],
  registers,
});

const lookErrors = new Counter({
  name: "waitrequest_look_errors_total",
  help: "Looks that could not tell how their target stands",
  labelNames: ["type"],
  registers,
});

export const storeFlushes = new Counter({
  name: "waitrequest_store_flushes_total",
  help: "Status writes",
  labelNames: ["result"],
  registers,
});

export const admissions = new Counter({
  name: "waitrequest_admissions_total",
  help: "Requests that the webhook reviewed",
  labelNames: ["result"],
  registers,
});

export const overrides = new Counter({
  name: "waitrequest_overrides_total",
  help: "Overrides that have opened a gate",
  registers,
});

export const throttlings = new Counter({
  name: "waitrequest_throttled_total",
  help: "Seconds in which a namespace had something put off or refused for being over its share",
  labelNames: ["budget"],
  registers,
});
// An alert on increase() would miss the first rise of a series that starts with it.
for (const budget of ["cpu", "memory", "writes"]) throttlings.inc({ budget }, 0);

/** A gauge that is read when it is scraped. */
export function gauge(name: string, help: string, read: () => number): void {
  new Gauge({
    name: `waitrequest_${name}`,
    help,
    registers,
    collect(): void {
      this.set(read());
    },
  });
}

export function labelledGauge(
  name: string,
  help: string,
  labelNames: string[],
  read: () => [labels: Record<string, string>, value: number][],
): void {
  new Gauge({
    name: `waitrequest_${name}`,
    help,
    labelNames,
    registers,
    collect(): void {
      this.reset();
      for (const [labels, value] of read()) this.set(labels, value);
    },
  });
}

export function observeLook(look: { type: string; seconds: number; failed: boolean }): void {
  lookDuration.observe({ type: look.type }, look.seconds);
  if (look.failed) lookErrors.inc({ type: look.type });
}
