// Which container's log explains a pod.
import { at, listAt, numberAt, textAt } from "../../base/json";
import { nameOf, namespaceOf } from "../identity";
import { heaviest, troubleOf } from "./pod";

export interface Container {
  namespace: string;
  pod: string;
  name: string;
  /** `previous`: it crashed, and has been or will be restarted. `none`: it has never run. */
  run: "current" | "previous" | "none";
}

export function containerOf(pod: unknown): Container {
  const status = statusOf(pod);
  const name = textAt(status ?? listAt(pod, "spec", "containers")[0], "name") ?? "";
  return { namespace: namespaceOf(pod) ?? "", pod: nameOf(pod), name, run: runOf(status) };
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
