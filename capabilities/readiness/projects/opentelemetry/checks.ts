import { numberAt, textAt } from "../../../base/json";
import { check, describeField, has } from "../../custom/checks";
import { pending } from "../../result";

const PODS = "status.scale.statusReplicas";

function wantedPods(object: unknown): number | undefined {
  const free = has("spec.mode", "daemonset")(object) || has("spec.autoscaler.maxReplicas")(object);
  return free ? undefined : numberAt(object, "spec", "replicas");
}

// The field is "ready/total". It is "0/0" until the workload's own controller has run.
export const podsReady = check("all its pods are ready", object => {
  const [ready, total] = (textAt(object, ...PODS.split(".")) ?? "").split("/").map(Number);
  const wanted = wantedPods(object);
  const enough = wanted === undefined ? Boolean(total) : total === wanted;
  if (ready === total && enough) return undefined;
  const goal = wanted === undefined ? "" : `, wanted ${wanted}`;
  return pending("NotReady", describeField(object, PODS) + goal);
});
