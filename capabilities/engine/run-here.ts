import type { Plan } from "../api/plan";
import type { Scope } from "../targets/target";
import { PollQueue } from "./poll-queue";
import { startRun, type Running } from "./release-run";
import type { RunStatus } from "./run-status";

/** A step visits every target. With thousands, one for each reply would leave no time to read replies. */
const REST = { targets: 100, times: 10, most: 250 };

/** Drives one run in this process, up to its first verdict. */
export function runHere(
  plan: Plan,
  scope: Scope,
  onStatus: (status: RunStatus) => void,
  signal?: AbortSignal,
): Running {
  const { clock } = scope.cluster;
  let restsUntil = -Infinity;
  const queue = new PollQueue<Scope>(clock, () => {
    if (run.closed) return Infinity;
    const began = clock.now();
    if (began < restsUntil) return restsUntil;
    const { status, requeueAt } = run.step();
    const took = clock.now() - began;
    if (plan.targets.length > REST.targets)
      restsUntil = clock.now() + Math.min(REST.most, REST.times * took);
    if (status && status.phase !== "Waiting") close();
    if (status) onStatus(status);
    return run.closed ? Infinity : requeueAt;
  });
  const enqueue = (): void => queue.add(scope);
  const close = (): void => {
    run.close();
    queue.remove(scope);
  };
  const run = startRun(plan, { ...scope, enqueue, memoryRoom: 0, keepsDeadline: true });
  signal?.addEventListener("abort", close);
  enqueue();
  return run;
}
