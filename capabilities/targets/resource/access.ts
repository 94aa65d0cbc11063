import { clip } from "../../base/text";
import {
  parseFailTest,
  parseFieldTest,
  parseGoal,
  type FailTest,
  type Goal,
} from "../../expr/goal";
import { pathsOf } from "../../expr/reads";
import { SAMPLE_RELEASE } from "../../expr/release";
import type { Permission } from "../../kube/access-review";
import { possibleGroups } from "../../kube/kinds";
import { mayProbe, mayRead } from "../shared/access";
import type { AccessScope, FieldError } from "../target";
import { namesOf, type ResourceSpec } from "./schema";

/** One term of a field selector, whose value may hold an escaped comma. */
const SELECTED_FIELD = /([^=!,]+)(?:\\.|[^\\,])*/gs;

export async function resourceAccess(
  spec: ResourceSpec,
  scope: AccessScope,
): Promise<Permission[]> {
  // The Secret can be edited later to name any address.
  if (spec.cluster) return [...mayRead(scope, "secrets", spec.cluster.secret), ...mayProbe(scope)];
  const names = namesOf(spec);
  // A release could complete it to any name.
  const fixed = names?.some(name => name.includes(SAMPLE_RELEASE)) ? undefined : names;
  const asked = { verb: names ? "get" : "list", ...(fixed && { names: fixed }) };
  const { candidates } = await scope.discovery.resolve(spec);
  if (candidates.length === 0) {
    const because = `kind ${spec.kind} is not served yet, so it could turn out to be any of them`;
    return possibleGroups(spec).map(group => ({ ...asked, group, resource: "*", because }));
  }
  const namespace = spec.namespace ?? scope.namespace;
  // Of an ambiguous kind, any candidate may be the one that remains.
  return candidates.flatMap(({ group, plural, namespaced }): Permission[] => {
    const permission = { ...asked, group, resource: plural };
    // The API server takes a Namespace to be inside itself, so a RoleBinding there can grant `get`.
    if (fixed && group === "" && plural === "namespaces")
      return fixed.map(name => ({ ...permission, names: [name], namespace: name }));
    return [{ ...permission, namespace: namespaced && namespace !== "*" ? namespace : undefined }];
  });
}

export function resourceReveals(spec: ResourceSpec): FieldError | undefined {
  const selected = [...(spec.fieldSelector ?? "").matchAll(SELECTED_FIELD)];
  const reads: [string, string[][]][] = [
    ["for", pathsRead(parseGoal(spec.for ?? "ready"))],
    ...listed("when", spec.when, parseFieldTest),
    ...listed("failOn", spec.failOn, parseFailTest),
    ["fieldSelector", selected.map(([, field = ""]) => field.split("."))],
  ];
  return reads.map(([field, paths]) => revealing(field, paths)).find(Boolean);
}

export function revealing(field: string, paths: string[][]): FieldError | undefined {
  const path = paths.find(each => !isOpen(each));
  return path && { field, message: `reads ${clip(path.join(".")) || "all"} of an object` };
}

function listed(
  field: string,
  texts: string[] = [],
  parse: (text: string) => Goal | FailTest,
): [string, string[][]][] {
  return texts.map((text, index) => [`${field}[${index}]`, pathsRead(parse(text))]);
}

function pathsRead(test: Goal | FailTest): string[][] {
  return "text" in test ? pathsOf(test) : [];
}

/** Annotations can hold all of an object, as kubectl's last-applied-configuration does. */
function isOpen([first = "", second]: string[]): boolean {
  if (first === "metadata") return ![undefined, "annotations", SAMPLE_RELEASE].includes(second);
  return ["status", "kind", "apiVersion"].includes(first);
}
