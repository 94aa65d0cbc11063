// Which container's log explains a blocker. Pure.
import { at, listAt, numberAt, textAt } from "../../../capabilities/base/json";
import { currentPods } from "../../../capabilities/readiness/causes/current-pods";
import { heaviest, troubleOf } from "../../../capabilities/readiness/causes/pod";
import { blockingPod, worstOf } from "../../../capabilities/readiness/causes/root-cause";
import { kindOf, nameOf, namespaceOf } from "../../../capabilities/readiness/identity";
import type { Related } from "../../../capabilities/readiness/related";

export interface Container {
  namespace: string;
  pod: string;
  name: string;
  /** `previous`: it crashed, and has been or will be restarted. `none`: it has never run. */
  run: "current" | "previous" | "none";
}

export function blockingContainer(object: unknown, related: Related): Container | undefined {
  const pod = podOf(object, related);
  if (!pod) return undefined;
  const status = statusOf(pod);
  const name = textAt(status ?? listAt(pod, "spec", "containers")[0], "name") ?? "";
  return { namespace: namespaceOf(pod) ?? "", pod: nameOf(pod), name, run: runOf(status) };
}

function podOf(object: unknown, related: Related): unknown {
  if (kindOf(object) === "Pod") return object;
  if (kindOf(object) !== "Job.batch") return blockingPod(object, related)?.pod;
  const created = (pod: unknown): string => textAt(pod, "metadata", "creationTimestamp") ?? "";
  const attempts = currentPods(object, related).sort((a, b) =>
    created(b).localeCompare(created(a)),
  );
  // A Job's pod blocks by running, even though it is ready.
  return worstOf(attempts)?.pod ?? attempts.find(pod => at(pod, "status", "phase") === "Running");
}

function statusOf(pod: unknown): unknown {
  const phase = at(pod, "status", "phase");
  const main = listAt(pod, "status", "containerStatuses");
  const troubles = [...listAt(pod, "status", "initContainerStatuses"), ...main].map(status => {
    const trouble = troubleOf({ status: { phase, containerStatuses: [status] } });
    return trouble && { ...trouble, status };
  });
  return heaviest(troubles)?.status ?? main.find(each => at(each, "state", "running")) ?? main[0];
}

function runOf(status: unknown): Container["run"] {
  if (at(status, "state", "terminated")) return "current";
  const lastExit = numberAt(status, "lastState", "terminated", "exitCode");
  if (!at(status, "state", "running")) return lastExit === undefined ? "none" : "previous";
  return lastExit && at(status, "ready") !== true ? "previous" : "current";
}
