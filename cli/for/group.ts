import { omit } from "ramda";
import type { ResourceSpec } from "../../capabilities/targets/resource/schema";
import type { Target } from "./wait-line";

/** Joins the named objects that differ only in name into one target each, where the first of them stood. */
export function groupNames(targets: Target[]): Target[] {
  const groups = new Map<unknown, Target[]>();
  for (const target of targets) {
    const { resource } = target;
    const key = resource?.name ? JSON.stringify(omit(["name", "manifests"], resource)) : target;
    if (!groups.get(key)?.push(target)) groups.set(key, [target]);
  }
  return [...groups.values()].map(group =>
    group.length === 1 ? group[0]! : { resource: joined(group.map(target => target.resource!)) },
  );
}

function joined(specs: ResourceSpec[]): ResourceSpec {
  const manifests = new Map(specs.flatMap(spec => [...(spec.manifests ?? [])]));
  return {
    ...omit(["name"], specs[0]!),
    names: specs.map(({ name }) => name!),
    ...(manifests.size > 0 && { manifests }),
  };
}
