// Which of several objects that share a root cause it is said under. Pure.
import type { State } from "../result";
import type { Cause } from "./cause";

const SELECTS = ["Service", "PodDisruptionBudget"];

export interface Blocked {
  state: State;
  causes: readonly Cause[];
}

/** By a cause's id: the one that is to blame for it, and the cause as it is reached from there. */
export function blame<T extends Blocked>(all: T[]): Map<string, { on: T; cause: Cause }> {
  const blamed = new Map<string, { on: T; cause: Cause }>();
  for (const on of all) {
    for (const cause of on.causes) {
      const before = blamed.get(cause.id);
      if (!before || distance(on, cause) < distance(before.on, before.cause))
        blamed.set(cause.id, { on, cause });
    }
  }
  return blamed;
}

/** What has failed decides the verdict. A Service or a budget only selects pods: the fix is in what owns them. */
function distance({ state }: Blocked, { path }: Cause): number {
  const selects = path.length > 1 && path.some(({ object }) => SELECTS.includes(object.kind));
  return (state === "Failed" ? 0 : 1000) + (selects ? 100 : 0) + path.length;
}
