import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Api } from "../harness/api";

export const median = (samples: number[]) =>
  samples.toSorted((a, b) => a - b)[Math.ceil(samples.length / 2) - 1];

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Runs `work` for 0 to `count - 1`, `width` at a time. */
export async function forEach(
  count: number,
  work: (index: number) => Promise<unknown>,
  width = 16,
) {
  let next = 0;
  const worker = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: width }, worker));
}

/** User and system time of all its threads, in milliseconds. */
export function cpuTime(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) * 10;
}

/** In MiB: `VmRSS` is now, and `VmHWM` the peak. */
export function memory(pid: number, field: "VmRSS" | "VmHWM" = "VmRSS"): number {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)[1]) / 1024;
}

/** What the API server has served, from anyone, watches aside. */
async function apiCalls(api: Api): Promise<number> {
  const lines = (await api.request<string>("GET", "/metrics")).split("\n");
  return lines
    .filter(line => line.startsWith("apiserver_request_total{") && !line.includes('verb="WATCH"'))
    .reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
}

/** API calls a second, while nothing is done. */
export async function idleCalls(api: Api, seconds: number): Promise<number> {
  const before = await apiCalls(api);
  await sleep(seconds * 1000);
  return ((await apiCalls(api)) - before) / seconds;
}

export interface Row {
  measure: string;
  figure: string;
  target: string;
  met: boolean;
}

export const fixed = (value: number, digits = 1) => value.toFixed(digits);

/** Compares two times, in milliseconds. */
export function ratio(measure: string, [ours, other]: number[], limit: number): Row {
  const [a, b] = [ours, other].map(time => fixed(time, ours < 100 ? 1 : 0));
  return {
    measure,
    figure: `${fixed(ours / other, 2)} times (${a} ms to ${b})`,
    target: `${fixed(limit)} times`,
    met: ours <= limit * other,
  };
}
