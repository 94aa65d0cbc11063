// The one metric whose labels name requests. It is served only with --metrics-per-request.
import type { HeldRequest } from "../controller/held-request";
import { blockedSince } from "../status/blocked";
import { gauge, labelledGauge } from "../telemetry/metrics";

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
  labelledGauge(
    "blocked_since_seconds",
    `When each of the ${MOST_LISTED} requests that have been blocked longest became so`,
    ["namespace", "name", "phase", "reason"],
    () => oldestBlocked(read()).listed.map(({ labels, seconds }) => [labels, seconds]),
  );
  gauge(
    "blocked_unlisted",
    "Blocked requests that have no series of their own",
    () => oldestBlocked(read()).unlisted,
  );
}
