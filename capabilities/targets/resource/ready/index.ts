import { met, pending, type Verdict } from "../../verdict";
import { conditionOf, describeCondition } from "../conditions";
import { generic } from "./generic";
import type { Circumstances, ReadyRule } from "./rule";
import { job, pod } from "./runs";
import { daemonSet, deployment, statefulSet } from "./workloads";

const node: ReadyRule = object => {
  const ready = conditionOf(object, "Ready");
  if (ready?.status === "True") return met("Ready", "ready");
  return pending("NotReady", ready ? describeCondition(ready) : "its kubelet has not reported yet");
};

const RULES = new Map<string, ReadyRule>([
  ["Deployment.apps", deployment],
  ["StatefulSet.apps", statefulSet],
  ["DaemonSet.apps", daemonSet],
  ["Pod", pod],
  ["Job.batch", job],
  ["Node", node],
]);

/** `kind` is written `Kind.group`, or `Kind` alone in the core group. */
export function judgeReady(kind: string, object: unknown, circumstances: Circumstances): Verdict {
  return (RULES.get(kind) ?? generic)(object, circumstances);
}
