import { at, listAt, textAt } from "../base/json";
import { isOnRequests } from "../readiness/causes/requests";
import type { FieldError } from "../targets/target";

const ANOTHER = "name another, or set namespace to where that one is";

/** Where a request names itself. Labels change unreviewed, so a selector is left to the run. */
export function selfReferences(spec: unknown, metadata: unknown): FieldError[] {
  const [name, home] = [textAt(metadata, "name"), textAt(metadata, "namespace")];
  if (name === undefined) return [];
  const naming = (reference: unknown, path: string, why: string): FieldError[] => {
    const isHere = (textAt(reference, "namespace") ?? home) === home && !at(reference, "cluster");
    if (!isOnRequests(reference) || !isHere) return [];
    const place = listAt(reference, "names").indexOf(name);
    if (at(reference, "name") !== name && place < 0) return [];
    const field = `${path}.${place < 0 ? "name" : `names[${place}]`}`;
    return [{ field, message: `is this request, which ${why}; ${ANOTHER}` }];
  };
  return [
    ...naming(at(spec, "release", "from"), "spec.release.from", "cannot follow itself"),
    ...listAt(spec, "targets").flatMap((target, index) =>
      naming(at(target, "resource"), `spec.targets[${index}].resource`, "cannot wait on itself"),
    ),
  ];
}
