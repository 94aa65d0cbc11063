import type { FailTest, Goal } from "../../expr/goal";
import { pathsOf } from "../../expr/reads";
import { isTrimmed, METADATA, TRIMMED, WHOLE, type Transform } from "../../kube/informer/transform";
import { isBuiltIn, type APIResource } from "../../kube/kinds";
import type { Tests } from "../../readiness/object";

/** The least of its objects that a target's results and messages can be worked out from. */
export function transformFor(
  { group, version, kind }: Pick<APIResource, "group" | "version" | "kind">,
  { goal, when = [], alsoFor = [], failOn = [] }: Tests,
  { manifests = false } = {},
): Transform {
  if (manifests) return WHOLE;
  const tests = [goal, ...when, ...alsoFor, ...failOn];
  const qualified = group ? `${kind}.${group}` : kind;
  if (tests.every(test => isAboutPresence(qualified, test, goal))) return METADATA;
  // The rule on a CRD can read anything, and can change at any time.
  if (!isBuiltIn(group)) return WHOLE;
  const apiVersion = group ? `${group}/${version}` : version;
  const paths = tests.flatMap(test => ("text" in test ? pathsOf(test) : []));
  return paths.some(path => isTrimmed(apiVersion, kind, path)) ? WHOLE : TRIMMED;
}

function isAboutPresence(kind: string, test: Goal | FailTest, goal: Goal): boolean {
  // How a Job ended is remembered.
  if (test.type === "create") return kind !== "Job.batch";
  if (test.type !== "delete") return false;
  // A namespace's status says what is left in it. A Deployment's can hold back a failure.
  return test === goal ? kind !== "Namespace" : kind !== "Deployment.apps";
}
