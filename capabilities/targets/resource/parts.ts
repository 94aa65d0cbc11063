import type { FailTest, Goal } from "../../expr/goal";
import { pathsOf } from "../../expr/reads";
import { isBuiltIn, type APIResource } from "../../kube/kinds";
import { leadsToLastApplied, partsOf, WHOLE, type Parts, type Path } from "../../kube/parts";
import type { Tests } from "../../readiness/object";
import { pathsJudged, PRESENCE } from "../../readiness/parts";

/** Thousands of targets read the same parts, and share them. */
const MOST_SHARED = 256;
const shared = new Map<string, Parts>();

/** The parts of its objects on which a target's results and messages can depend. */
export function partsRead(
  { group, kind }: Pick<APIResource, "group" | "kind">,
  tests: Tests,
  { manifests = false } = {},
): Parts {
  // The rule on a CRD can read anything, and can change at any time.
  if (manifests || (tests.goal.type === "ready" && !isBuiltIn(group))) return WHOLE;
  const qualified = group ? `${kind}.${group}` : kind;
  const { goal, when = [], alsoFor = [], failOn = [] } = tests;
  const all = [goal, ...when, ...alsoFor, ...failOn];
  const named = all.flatMap(test => ("text" in test ? pathsOf(test) : []));
  if (named.some(path => path.length === 0)) return WHOLE;
  const bare = all.every(test => isAboutPresence(qualified, test, goal));
  return sharedParts(qualified, bare, named);
}

function sharedParts(kind: string, bare: boolean, named: Path[]): Parts {
  const key = JSON.stringify([kind, bare, named]);
  const parts =
    shared.get(key) ??
    partsOf([...(bare ? PRESENCE : pathsJudged(kind)), ...named], {
      lastApplied: named.some(leadsToLastApplied),
    });
  // A Map keeps its order, so the first key is the one that was used longest ago.
  shared.delete(key);
  shared.set(key, parts);
  if (shared.size > MOST_SHARED) shared.delete(shared.keys().next().value!);
  return parts;
}

function isAboutPresence(kind: string, test: Goal | FailTest, goal: Goal): boolean {
  // How a Job ended is remembered.
  if (test.type === "create") return kind !== "Job.batch";
  if (test.type !== "delete") return false;
  // A namespace's status says what is left in it. A Deployment's can hold back a failure.
  return test === goal ? kind !== "Namespace" : kind !== "Deployment.apps";
}
