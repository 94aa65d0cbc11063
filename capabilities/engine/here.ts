// What a wait in the caller's own process needs before it runs.
import type { Plan } from "../api/plan";
import { systemClock } from "../base/clock";
import { connect } from "../kube/cluster";
import { LookError } from "../kube/errors";
import type { ResourceSpec } from "../targets/resource/schema";

const offline = (): Promise<never> =>
  Promise.reject(new LookError("NoCluster", "no kubeconfig was loaded"));

/** For a plan that does not need one. */
export const NO_CLUSTER = connect(
  { call: offline, stream: offline, endpoint: offline },
  systemClock,
);

/** A probe needs the cluster only for a Secret or a ConfigMap that it names. */
export async function needsCluster({ targets, release }: Plan): Promise<boolean> {
  if (release?.from) return true;
  const { discovery } = NO_CLUSTER;
  for (const { typeName, type, spec } of targets) {
    if (["resource", "dryRun", "job"].includes(typeName)) return true;
    const rights = await type.access(spec, { namespace: "", discovery });
    if (rights.some(({ group }) => group === "")) return true;
  }
  return false;
}

/** Nothing has shown that this namespace exists, so each target names it, and is told if it does not. */
export function inNamespace(plan: Plan, namespace: string): Plan {
  const placed = (spec: unknown): unknown => spec && { namespace, ...(spec as ResourceSpec) };
  const targets = plan.targets.map(target =>
    target.typeName === "resource"
      ? { ...target, spec: placed(target.spec), written: placed(target.written) }
      : target,
  );
  return { ...plan, targets };
}
