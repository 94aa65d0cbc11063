import { selectorText } from "../../expr/selector";
import { clusterSuffix } from "../remote/schema";
import { namesOf, type ResourceSpec } from "./schema";

export function resourceLabel(spec: ResourceSpec, kind: string = spec.kind): string {
  return `${kind}/${membersOf(spec)}${clusterSuffix(spec)}`;
}

function membersOf(spec: ResourceSpec): string {
  const names = namesOf(spec);
  if (!names) return spec.selector ? selectorText(spec.selector) : "*";
  const more = names.length > 3 ? `,+${names.length - 3}` : "";
  return names.slice(0, 3).join(",") + more;
}

/** Says where nothing was found, since the wrong namespace is the commonest reason. */
export function within(namespace: string | undefined): string {
  if (!namespace) return "";
  return namespace === "*" ? " in any namespace" : ` in namespace ${namespace}`;
}
