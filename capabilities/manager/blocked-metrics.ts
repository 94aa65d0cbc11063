// The one metric whose labels name requests. It is served only with --metrics-per-request.
import { Gauge } from "prom-client";
import type { HeldRequest } from "../controller/request-cache";
import { blockedSince } from "../status/blocked";
import { gauge, registry } from "../telemetry/metrics";

const MOST_LISTED = 1_000;

interface Blocked {
  labels: Record<"namespace" | "name" | "phase" | "reason", string>;
  seconds: number;
}

export function oldestBlocked(all: HeldRequest[]): { listed: Blocked[]; unlisted: number } {
  const blocked = all
    .map(held => ({ held, since: Date.parse(blockedSince(held.request) ?? "") }))
    .filter(({ since }) => !Number.isNaN(since))
    .sort((a, b) => a.since - b.since);
  const listed = blocked.slice(0, MOST_LISTED).map(({ held: { request, reason = "" }, since }) => {
    const { namespace, name } = request.metadata;
    const labels = { namespace, name, phase: request.status!.phase!, reason };
    return { labels, seconds: Math.floor(since / 1000) };
  });
  return { listed, unlisted: blocked.length - listed.length };
}

export function reportBlocked(read: () => HeldRequest[]): void {
  new Gauge({
    name: "waitrequest_blocked_since_seconds",
    help: `When each of the ${MOST_LISTED} requests that have been blocked longest became so`,
    labelNames: ["namespace", "name", "phase", "reason"],
    registers: [registry],
    collect(): void {
      this.reset();
      for (const { labels, seconds } of oldestBlocked(read()).listed) this.set(labels, seconds);
    },
  });
  gauge(
    "blocked_unlisted",
    "Blocked requests that have no series of their own",
    () => oldestBlocked(read()).unlisted,
  );
}
