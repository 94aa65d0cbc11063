// The one metric whose labels name requests. It is served only with --metrics-per-request.
import type { HeldRequest } from "../controller/held-request";
import { blockedSince } from "../status/blocked";
import { gauge, labelledGauge } from "../telemetry/metrics";

const MOST_LISTED = 1_000;

/** A series for each blocked request, the oldest first. Its value is in epoch seconds. */
function blockedSeries(all: HeldRequest[]): [Record<string, string>, number][] {
  const series: [Record<string, string>, number][] = [];
  for (const { request, reason = "" } of all) {
    const since = Math.floor(Date.parse(blockedSince(request) ?? "") / 1000);
    if (Number.isNaN(since)) continue;
    const { namespace, name } = request.metadata;
    series.push([{ namespace, name, phase: request.status!.phase!, reason }, since]);
  }
  return series.sort(([, a], [, b]) => a - b);
}

export function reportBlocked(read: () => HeldRequest[]): void {
  labelledGauge(
    "blocked_since_seconds",
    `When each of the ${MOST_LISTED} requests that have been blocked longest became so`,
    ["namespace", "name", "phase", "reason"],
    () => blockedSeries(read()).slice(0, MOST_LISTED),
  );
  gauge(
    "blocked_unlisted",
    "Blocked requests that have no series of their own",
    () => blockedSeries(read()).slice(MOST_LISTED).length,
  );
}
