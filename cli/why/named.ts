// The causes behind the objects that a line names or selects. Pure.
import { selectorText } from "../../capabilities/expr/selector";
import { textAt } from "../../capabilities/base/json";
import type { APIResource } from "../../capabilities/kube/kinds";
import type { Cause, ObjectRef } from "../../capabilities/readiness/causes/cause";
import { WEIGHT } from "../../capabilities/readiness/causes/pod";
import { controllerOf, kindOf } from "../../capabilities/readiness/identity";
import { parseTests } from "../../capabilities/readiness/judgement";
import { pending } from "../../capabilities/readiness/result";
import type { ResourceSpec } from "../../capabilities/targets/resource/schema";
import type { Look } from "./look";
import { notServed } from "./subjects";

/** `home` is the namespace of a spec that names none. */
export function namedCauses(look: Look, specs: ResourceSpec[], home: string): Cause[] {
  const answers = specs.map(spec => {
    const { kind, apiVersion, name, selector = {}, namespace = home } = spec;
    const query = name ? { name } : { selector };
    const want = { kind, apiVersion, query, namespace: namespace === "*" ? undefined : namespace };
    return { spec, namespace: want.namespace, objects: look.read(want) };
  });
  const isEmpty = answers.every(({ spec, objects }) => spec.all && objects?.length === 0);
  const listed = answers.find(({ spec }) => isNamespaced(look, spec))?.namespace;
  if (isEmpty && listed) return missingNamespace(look, listed);
  // Of several kinds behind one selector, any may have no match, but not all.
  const sets = answers.filter(({ spec }) => spec.selector);
  const unmatched = sets.every(({ objects }) => objects?.length === 0) ? sets[0]?.spec : undefined;
  return answers.flatMap(({ spec, namespace, objects }) => {
    const isMissed = spec.name ? spec.for !== "delete" : spec === unmatched;
    if (objects?.length === 0 && isMissed) return absence(look, spec, namespace);
    const tests = spec.for === undefined ? undefined : parseTests({ for: spec.for }, String);
    return (objects ?? [])
      .filter(object => spec.name || !isReplaced(object))
      .flatMap(object => look.causesOf(object, tests));
  });
}

export function isNamespaced(look: Look, spec: ResourceSpec): boolean {
  return look.snapshot.resolve(spec)[0]?.namespaced !== false;
}

/** A list in a namespace that does not exist is empty, which must not pass for good news. */
export function missingNamespace(look: Look, name: string): Cause[] {
  if (look.walk.wants.length > 0) return [];
  const found = look.read({ kind: "Namespace", query: { name }, guess: true });
  return found?.length === 0 ? namedCauses(look, [{ kind: "Namespace", name }], name) : [];
}

/** An evicted pod stays listed long after its workload has made another. */
function isReplaced(object: unknown): boolean {
  if (kindOf(object) !== "Pod" || textAt(object, "status", "phase") !== "Failed") return false;
  return ["ReplicaSet", "DaemonSet"].includes(textAt(controllerOf(object), "kind") ?? "");
}

function absence(look: Look, spec: ResourceSpec, namespace?: string): Cause[] {
  const { snapshot } = look;
  const [resource] = snapshot.resolve(spec);
  const object = referenceTo(spec, namespace, resource);
  const place = object.namespace ? `namespace ${object.namespace}` : "this cluster";
  const absent = !resource
    ? pending("KindNotServed", notServed(spec, snapshot.catalog))
    : spec.selector
      ? pending("NoMatch", `none in ${place} has the labels ${selectorText(spec.selector)}`)
      : pending("NotFound", `not found in ${place}`);
  const job = { ...object, metadata: object };
  const isJob = spec.name && kindOf(job) === "Job.batch";
  const { state, reason, message } = isJob ? look.absentJob(job, absent) : absent;
  if (state === "Met" || (spec.ifPresent && state !== "Failed")) return [];
  const [id, path] = [JSON.stringify(object), [{ object, message }]];
  // A hook that failed is why the rest of its release is absent.
  const weight = state === "Failed" ? WEIGHT.broken : 0;
  return [{ id, object, reason, message, passing: false, weight, count: 1, path }];
}

function referenceTo(spec: ResourceSpec, namespace?: string, resource?: APIResource): ObjectRef {
  const { apiVersion = "", kind, name = "" } = spec;
  if (!resource) return { apiVersion, kind, namespace, name };
  return {
    apiVersion: [resource.group, resource.version].filter(Boolean).join("/"),
    kind: resource.kind,
    namespace: resource.namespaced ? namespace : undefined,
    name,
  };
}
