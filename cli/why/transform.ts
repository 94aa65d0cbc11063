// What is kept of each object that is read.
import { at, isRecord, listAt } from "../../capabilities/base/json";
import { TRIMMED } from "../../capabilities/kube/informer/transform";
import type { KubeObject } from "../../capabilities/kube/objects";
import { isCustom } from "../../capabilities/readiness/identity";

const OF_CONTAINERS = ["env", "envFrom", "command", "args", "volumeMounts"];

/** Drops what is bulky, and read by neither a built-in rule nor the walk. A user's rule may read all of a custom kind. */
export function trim(object: KubeObject): void {
  TRIMMED.apply(object);
  if (isCustom(object)) return;
  if (object.kind === "Node") drop(at(object, "status"), ["images"]);
  // A Deployment keeps ten old ones by default, each with its copy of the template.
  if (object.kind === "ReplicaSet") drop(at(object, "spec"), ["template"]);
  for (const pod of [at(object, "spec"), at(object, "spec", "template", "spec")])
    for (const container of [...listAt(pod, "containers"), ...listAt(pod, "initContainers")])
      drop(container, OF_CONTAINERS);
}

/** `delete` would turn the object into a hash table, which is larger. */
function drop(from: unknown, fields: string[]): void {
  if (!isRecord(from)) return;
  for (const field of fields) if (field in from) from[field] = undefined;
}
