import { omit } from "ramda";
import type { RunStatus } from "../capabilities/engine/run-status";
import { toStatus } from "../capabilities/status/desired-status";
import type * as Api from "./api";
import type { WaitStatus } from "./schema";

export class WaitError extends Error implements Api.WaitError {
  override readonly name = "WaitError";

  constructor(
    readonly status: WaitStatus,
    options?: { cause?: unknown },
  ) {
    super(`${status.phase}: ${status.message}`, options);
  }
}

/** As the operator would write it, without what it keeps there for itself. */
export function statusOf(run: RunStatus, before: WaitStatus | undefined): WaitStatus {
  const desired = { ...run, observedGeneration: 1, specHash: "" };
  const { specHash, cacheID, completionTime, ...status } = toStatus(desired, before, Date.now());
  return {
    ...(status as WaitStatus),
    ...(completionTime && { completionTime }),
    progress: status.progress ?? "0/0",
    targets: run.targets.map(target => omit(["memory"], target)),
  };
}
