import { at, listAt, textAt } from "../base/json";
import { isOnRequests } from "../readiness/causes/requests";
import type { FieldError } from "../targets/target";

/** Targets that name the request that they are in. Labels change unreviewed, so a selector is left to the run. */
export function selfReferences(spec: unknown, metadata: unknown): FieldError[] {
  const [name, home] = [textAt(metadata, "name"), textAt(metadata, "namespace")];
  if (name === undefined) return [];
  return listAt(spec, "targets").flatMap((target, index) => {
    const resource = at(target, "resource");
    if (at(resource, "cluster")) return [];
    if (!isOnRequests(resource) || (textAt(resource, "namespace") ?? home) !== home) return [];
    const place = listAt(resource, "names").indexOf(name);
    if (at(resource, "name") !== name && place < 0) return [];
    return {
      field: `spec.targets[${index}].resource.${place < 0 ? "name" : `names[${place}]`}`,
      message:
        "is this request, which cannot wait on itself; name another, or set namespace to where that one is",
    };
  });
}
