import type { Plan } from "../api/plan";
import type { Scope } from "../targets/target";
import { PollQueue } from "./poll-queue";
import { Run } from "./run";
import type { RunStatus } from "./run-status";

/** Drives one run in this process, up to its first verdict. */
export function runHere(
  plan: Plan,
  scope: Scope,
  onStatus: (status: RunStatus) => void,
  signal?: AbortSignal,
): Run {
  const queue = new PollQueue<Scope>(scope.cluster.clock, () => {
    if (run.closed) return Infinity;
    const { status, requeueAt } = run.step();
    if (status && status.phase !== "Waiting") close();
    if (status) onStatus(status);
    return run.closed ? Infinity : requeueAt;
  });
  const enqueue = (): void => queue.add(scope);
  const close = (): void => {
    run.close();
    queue.remove(scope);
  };
  const run = new Run(plan, { ...scope, enqueue, memoryRoom: 0 });
  signal?.addEventListener("abort", close);
  enqueue();
  return run;
}
