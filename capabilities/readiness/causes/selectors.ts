// From a Service, a disruption budget or an autoscaler down to the workload that it is about.
import { at, textAt } from "../../base/json";
import { isTerminating, kindOf, namespaceOf } from "../identity";
import { picks, selectorOf } from "../idle";
import type { Cause } from "./cause";
import { withoutReplaced } from "./current-pods";
import { sinceOf } from "./own-fault";
import { belowPart, belowPods, WORKLOADS } from "./owners";
import { WEIGHT } from "./pod";
import type { Visit } from "./world";

export function belowSelector(visit: Visit): Cause[] {
  const { object, result } = visit;
  const [selector, namespace] = [selectorOf(object), namespaceOf(object)];
  if (!selector || result.reason === "NoAddress") return [];
  const pods = visit.read({ kind: "Pod", namespace, query: { selector } });
  if (!pods) return [];
  const unready = belowPods(visit, withoutReplaced(pods.filter(pod => !isTerminating(pod))));
  if (unready.length > 0) return unready;
  // A pod that is missing, as under a quota, is explained by the workload that should have made it.
  const every = { namespace, query: { selector: {} }, named: true, guess: true };
  const unmade = WORKLOADS.flatMap(kind => visit.read({ kind, ...every }) ?? [])
    .filter(workload => picks(selector, workload))
    .flatMap(workload => belowPart(visit, workload));
  if (unmade.length > 0) return unmade;
  if (pods.length > 0 || kindOf(object) !== "Service")
    return belowPods(visit, pods.filter(isTerminating));
  const fault = { reason: "NoPods", message: "its selector matches no pod", passing: false };
  return [visit.here({ ...fault, weight: WEIGHT.broken, since: sinceOf(object) })];
}

/** It gets no metrics from pods that do not run. */
export function belowAutoscaler(visit: Visit): Cause[] {
  const target = at(visit.object, "spec", "scaleTargetRef");
  const kind = `${textAt(target, "kind")}.apps`;
  if (!WORKLOADS.includes(kind)) return [];
  const [namespace, name = ""] = [namespaceOf(visit.object), textAt(target, "name")];
  const found = visit.read({ kind, namespace, query: { name }, named: true, guess: true }) ?? [];
  // A workload that is only starting must not hide a lack of metrics.
  return found.flatMap(workload => visit.down(workload)).filter(({ passing }) => !passing);
}
