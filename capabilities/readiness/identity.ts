import { at, listAt, textAt } from "../base/json";
import { groupOf, isBuiltIn } from "../kube/kinds";

/** `Kind.group`, or `Kind` alone in the core group. */
export function kindOf(object: unknown): string {
  const group = groupOf(textAt(object, "apiVersion") ?? "");
  return `${textAt(object, "kind") ?? ""}${group && `.${group}`}`;
}

export function nameOf(object: unknown): string {
  return textAt(object, "metadata", "name") ?? "";
}

export function uidOf(object: unknown): string | undefined {
  return textAt(object, "metadata", "uid");
}

export function isTerminating(object: unknown): boolean {
  return Boolean(at(object, "metadata", "deletionTimestamp"));
}

export function namespaceOf(object: unknown): string | undefined {
  return textAt(object, "metadata", "namespace");
}

/** The reference to the owner that manages it. */
export function controllerOf(object: unknown): unknown {
  const references = listAt(object, "metadata", "ownerReferences");
  return references.find(reference => at(reference, "controller")) ?? references[0];
}

export function isCustom(object: unknown): boolean {
  return !isBuiltIn(groupOf(textAt(object, "apiVersion") ?? ""));
}

export function podHasEnded(pod: unknown): boolean {
  const phase = textAt(pod, "status", "phase");
  return kindOf(pod) === "Pod" && (phase === "Succeeded" || phase === "Failed");
}

/** The name of the Job that made it. */
export function jobOf(pod: unknown): string | undefined {
  const owner = controllerOf(pod);
  return textAt(owner, "kind") === "Job" ? textAt(owner, "name") : undefined;
}
