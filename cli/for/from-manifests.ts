// What a set of manifests leaves to wait for.
import { omit } from "ramda";
import { at, textAt } from "../../capabilities/base/json";
import { groupOf } from "../../capabilities/kube/kinds";
import { hookEvents } from "../../capabilities/readiness/release";
import type { ResourceSpec } from "../../capabilities/targets/resource/schema";
import { isRequest, type Manifest } from "../input/manifests";
import type { ForFlags } from "./flags";
import { goalsOf } from "./goals";
import type { Sightings } from "./hooks";
import { idleTests } from "./idle-tests";

const FOR = "waitrequest.dev/for";
const MOST_OBJECTS = 5_000;
const ABSENT = "it does not exist, and a hook or a generated name need not";
const NOT_IN_A_REQUEST = "a request cannot wait for an object only if it exists";

export interface Sorted {
  objects: { spec: ResourceSpec; label: string }[];
  /** Hooks that do not exist yet. */
  absent: Sorted["objects"];
  requests: Manifest[];
  notes: string[];
}

export function sortManifests(
  manifests: Manifest[],
  tests: Partial<ResourceSpec>,
  flags: ForFlags,
  sightings?: Sightings,
): Sorted {
  const sorted: Sorted = { objects: [], absent: [], requests: [], notes: [] };
  // As with kubectl apply, the last manifest of an object is the one that counts.
  const objects = new Map<string, Sorted["objects"][number]>();
  const skipAbsent = (hook: Sorted["objects"][number], isServed: boolean): void => {
    sorted.notes.push(`${hook.label} is skipped: ${sightings ? ABSENT : NOT_IN_A_REQUEST}`);
    if (isServed && hook.spec.name) sorted.absent.push(hook);
  };
  const idle = flags.printRequest ? idleTests(manifests, flags.namespace) : undefined;
  const awaited = (manifest: Manifest): ResourceSpec => {
    const spec = specOf(manifest, tests, flags);
    const test = !spec.alsoFor && /^ready$/i.test(spec.for ?? "ready") && idle?.get(manifest);
    if (!test) return spec;
    sorted.notes.push(
      `${manifest.label} gets for: ${test}, since nothing in the manifests is meant to use it yet`,
    );
    return { ...spec, for: test };
  };
  for (const manifest of manifests) {
    const { label } = manifest;
    const skip = reasonToSkip(manifest, tests);
    const add = (spec: ResourceSpec): void => {
      const { apiVersion = "", kind, namespace = flags.namespace, name } = spec;
      objects.set([groupOf(apiVersion), kind, namespace, name].join("/"), { spec, label });
    };
    if (skip) sorted.notes.push(`${label} is skipped: ${skip}`);
    else if (isRequest(manifest)) sorted.requests.push(manifest);
    else if (!mayBeAbsent(manifest)) add(awaited(manifest));
    else {
      const spec = hookSpecOf(manifest, tests, flags);
      const names = sightings?.get(manifest);
      if (names?.length) names.forEach(name => add({ ...spec, name }));
      else skipAbsent({ spec, label }, names !== undefined);
    }
  }
  if (objects.size > MOST_OBJECTS) {
    throw new Error(
      `the manifests hold ${objects.size} objects, and the limit is ${MOST_OBJECTS}: split them`,
    );
  }
  return { ...sorted, objects: [...objects.values()] };
}

function annotationOf({ body }: Manifest, name: string): string | undefined {
  const value = at(body, "metadata", "annotations", name);
  return value === undefined ? undefined : String(value).trim();
}

/** The manifests whose objects count only if they exist. */
export function toLookFor(manifests: Manifest[], tests: Partial<ResourceSpec>): Manifest[] {
  return manifests.filter(each => mayBeAbsent(each) && !reasonToSkip(each, tests));
}

function mayBeAbsent(manifest: Manifest): boolean {
  if (isRequest(manifest)) return false;
  const hasOwnTest = annotationOf(manifest, FOR) !== undefined;
  return !manifest.name || (hookEvents(manifest.body).length > 0 && !hasOwnTest);
}

function reasonToSkip(manifest: Manifest, tests: Partial<ResourceSpec>): string | undefined {
  if (manifest.skippedBy) return `--skip ${manifest.skippedBy} says so`;
  const own = annotationOf(manifest, FOR);
  if (own?.toLowerCase() === "skip") return `its annotation ${FOR} says so`;
  if (groupOf(manifest.apiVersion) === "kustomize.config.k8s.io" && own === undefined)
    return "it is input for kustomize; use -k";
  return mayBeAbsent(manifest) ? reasonToSkipHook(manifest, tests) : undefined;
}

function reasonToSkipHook(manifest: Manifest, tests: Partial<ResourceSpec>): string | undefined {
  if (!manifest.name && !textAt(manifest.body, "metadata", "generateName")) return "it has no name";
  if (tests.for === "delete") return "an uninstall leaves hooks and generated names behind";
  const events = hookEvents(manifest.body);
  const isAside = events.length > 0 && events.every(event => /^test|delete$/.test(event));
  return isAside ? "it is a test or delete hook" : undefined;
}

function hookSpecOf(
  manifest: Manifest,
  tests: Partial<ResourceSpec>,
  flags: ForFlags,
): ResourceSpec {
  // One that this release does not make again under the same name will never match its manifest.
  const recurs = hookEvents(manifest.body).some(event => /upgrade$|sync$/.test(event));
  const applied = flags.applied && recurs && manifest.name !== undefined;
  const spec = specOf(manifest, tests, { ...flags, applied });
  const failOn = spec.failOn?.filter(test => !/^deleted?$/i.test(test));
  return { ...spec, ...(failOn && { failOn }), ifPresent: true };
}

function specOf(
  manifest: Manifest,
  tests: Partial<ResourceSpec>,
  { applied }: ForFlags,
): ResourceSpec {
  const { kind, apiVersion, namespace, name, label, body } = manifest;
  // The annotation says when the object is up. A teardown must not pass on that.
  const own = tests.for === "delete" ? undefined : annotationOf(manifest, FOR);
  const goals = own === undefined ? undefined : goalsOf([own], `${label}: annotation ${FOR}`);
  const wanted = goals ? { ...omit(["alsoFor", "mustAppear"], tests), ...goals } : tests;
  const compares = applied && wanted.for !== "delete";
  return {
    ...{ kind, apiVersion, ...(namespace && { namespace }), name },
    ...wanted,
    ...(compares && { manifests: new Map([[name!, body]]) }),
  };
}
