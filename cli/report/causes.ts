// The walk for a wait that has ended, whether an operator ran it or this process did.
import { at } from "../../capabilities/base/json";
import type { Cause } from "../../capabilities/readiness/causes/cause";
import { RootCauseWatcher } from "../../capabilities/targets/resource/root-cause-watcher";
import type { WalkScope } from "../../capabilities/targets/target";
import { culprits, isToBlame } from "./verdict";
import type { Wait } from "./wait";

const MOST_TARGETS = 10;

export interface Explained {
  waits: Wait[];
  /** The rights that the walk lacked. */
  refusals: string[];
}

/** Finds the causes of the targets that are to blame and have none yet, as far as `within` ms allow. */
export async function withCauses(
  waits: Wait[],
  scope: WalkScope,
  within: number,
): Promise<Explained> {
  const lacking = culprits(waits).flatMap(wait =>
    (wait.status.targets ?? []).flatMap(({ state }, index) => {
      const hasObjects = at(wait.specs[index], "resource") ?? at(wait.specs[index], "job");
      const isDue = isToBlame(wait.stage, state) && hasObjects;
      // The verdict of a failure does not wait for the walk, which may be half done.
      return isDue && (state === "Failed" || !wait.causes?.[index]?.length) ? { wait, index } : [];
    }),
  );
  const copies = new Map(waits.map(wait => [wait, { ...wait, causes: [...(wait.causes ?? [])] }]));
  const refusals = await Promise.all(
    lacking.slice(0, MOST_TARGETS).map(async ({ wait, index }) => {
      const there = { ...scope, ...wait.whereabouts?.[index] };
      const { causes, refusal } = await walkOnce(requestFor(wait, index), there, within);
      const below = causes.flatMap(fromTarget);
      const known = wait.causes?.[index] ?? [];
      // `stuck=2m` may have picked one of several, and the walk saw it with the target's own tests.
      const isPicked = known.some(
        it => it.reason === wait.status.targets![index]!.reason && it.path.length > 1,
      );
      if (below.length > 0 && !isPicked) copies.get(wait)!.causes[index] = below;
      return refusal ?? [];
    }),
  );
  return { waits: [...copies.values()], refusals: [...new Set(refusals.flat())] };
}

/** The walk knows how to go from a request to the objects of its targets. */
function requestFor({ namespace, specs, status, whereabouts }: Wait, index: number): object {
  return {
    apiVersion: "waitrequest.dev/v1alpha1",
    kind: "WaitRequest",
    metadata: { namespace: whereabouts?.[index]?.namespace ?? namespace },
    spec: { targets: [specs[index]] },
    status: { ...status, targets: [status.targets![index]] },
  };
}

function fromTarget(cause: Cause): Cause[] {
  return cause.path.length > 1 ? [{ ...cause, path: cause.path.slice(1) }] : [];
}

function walkOnce(request: object, scope: WalkScope, within: number): Promise<RootCauseWatcher> {
  const { clock } = scope.cluster;
  return new Promise(resolve => {
    const watcher = new RootCauseWatcher(scope, () => watcher.loading || finish());
    const timer = clock.after(within, finish);
    function finish(): void {
      clock.cancel(timer);
      watcher.close();
      resolve(watcher);
    }
    watcher.follow(request, { state: "Pending", reason: "NotReady", message: "" });
    if (!watcher.loading) finish();
  });
}
