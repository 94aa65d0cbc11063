// The objects that a command line asks about. Pure.
import { uniq } from "ramda";
import { quote } from "../../capabilities/base/text";
import {
  nearestKind,
  possibleGroups,
  qualifiedName,
  resolveKind,
  type Catalog,
} from "../../capabilities/kube/kinds";
import type { ResourceSpec } from "../../capabilities/targets/resource/schema";
import { pickObjects } from "../for/objects";
import { refuseUnused, type Objection } from "../unused-flags";
import type { ClusterFlags } from "../cluster-flags";
import type { WhyFlags } from "./flags";

/** It works on every line, or is checked where it is read. */
const NONE = false;

/** A spec for each name or set among the words. Throws on a flag that would have no effect. */
export function specsOf(words: string[], flags: WhyFlags): ResourceSpec[] {
  if (words.some(word => word.includes("://")))
    throw new Error("why is about Kubernetes objects: to try a URL, use waitrequest for");
  const { selector, allNamespaces } = flags;
  const named = words.length > 1 || words.some(word => word.includes("/"));
  const hasFiles = Boolean(flags.filename ?? flags.kustomize);
  refuseUnused<Omit<WhyFlags, Exclude<keyof ClusterFlags, "namespace">>>(flags, {
    ...{ filename: NONE, recursive: NONE, kustomize: NONE, rules: NONE, logs: NONE, output: NONE },
    selector: selectorObjection(selector, words, named),
    skip: !hasFiles && "needs manifests: pass -f or -k",
    allNamespaces:
      (named && "does not go with a name: use -n") ||
      (hasFiles && "does not go with -f or -k: use -n for objects that name no namespace"),
    namespace: allNamespaces === true && "does not go with -A: drop one of the two",
  });
  const all = words.length > 0 && !named;
  return pickObjects(words, { selector, allNamespaces, all }).map(({ spec }) => spec);
}

function selectorObjection(text: string | undefined, words: string[], named: boolean): Objection {
  if (named) return "does not go with a name: give only the kind, or several like deploy,job";
  if (words.length === 0) return "needs a kind, like pod -l app=web";
  return text?.trim() === "" && "is empty";
}

/** A spec for each kind of a category like `all`. A kind that is typed and not served is a slip. */
export function withServedKinds(specs: ResourceSpec[], catalog: Catalog): ResourceSpec[] {
  return specs.flatMap(spec => {
    const found = resolveKind(catalog, spec).map(qualifiedName);
    if (found.length > 1)
      throw new Error(`${quote(spec.kind)} could be ${found.join(" or ")}: write one of those`);
    const isDown = possibleGroups(spec).some(group => catalog.unavailable.includes(group));
    if (found.length === 1 || isDown) return spec;
    const members = catalog.resources.filter(each => each.categories?.includes(spec.kind));
    if (members.length === 0 || spec.name) throw new Error(notServed(spec, catalog));
    return uniq(members.map(qualifiedName)).map(kind => ({ ...spec, kind }));
  });
}

export function notServed(spec: ResourceSpec, catalog: Catalog): string {
  const meant = nearestKind(catalog, spec);
  const { unavailable } = catalog;
  return [
    `the cluster does not serve the kind ${quote(spec.kind)}${spec.apiVersion ? ` in ${spec.apiVersion}` : ""}`,
    ...(spec.all ? ["for one object, write KIND/NAME"] : []),
    ...(meant ? [`did you mean ${meant}?`] : []),
    ...(!meant && unavailable.length > 0 ? [`${unavailable.join(", ")} did not answer`] : []),
  ].join("; ");
}
