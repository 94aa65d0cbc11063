// What can be told about a target's kind with no cluster to ask.
import { at, listAt, textAt } from "../../capabilities/base/json";
import { nearest } from "../../capabilities/base/nearest";
import { quote } from "../../capabilities/base/text";
import {
  groupOf,
  isBuiltIn,
  resolveKind,
  type APIResource,
  type KindName,
} from "../../capabilities/kube/kinds";
import type { KindSchema } from "../../capabilities/kube/openapi";
import { BUILT_IN_RULES } from "../../capabilities/readiness/built-ins";
import { problemIf } from "../../capabilities/targets/shared/fields";
import type { FieldError } from "../../capabilities/targets/target";

type Defined = APIResource & { schema: unknown };

/** From each spelling to its kind. */
const BUILT_IN = new Map(
  [...BUILT_IN_RULES.keys()].flatMap(qualified => {
    const [kind = ""] = qualified.split(".");
    const plural = `${kind.replace(/y$/, "ie").replace(/ss$/, "sse").replace(/s$/, "")}s`;
    return [kind, plural].map(spelling => [spelling.toLowerCase(), kind] as const);
  }),
);

export function kindProblems(name: KindName, crds: unknown[]): FieldError[] {
  const [word = "", ...qualifier] = name.kind.toLowerCase().split(".");
  const group = name.apiVersion
    ? groupOf(name.apiVersion)
    : qualifier.join(".").replace(/^v\d\w*\.?/, "");
  // Short names, like rc and pvc, are all close to something.
  if (word.length < 4 || BUILT_IN.has(word) || !isBuiltIn(group)) return [];
  if (definedAs(crds, name).length > 0) return [];
  // Two edits would take a CronTab for a CronJob.
  const meant = nearest(word, BUILT_IN.keys(), word.length < 10 ? 1 : 2);
  return problemIf(
    meant,
    "kind",
    `${quote(name.kind)} is not a built-in kind; did you mean ${BUILT_IN.get(meant ?? "")}? If it is a custom kind, add its apiVersion`,
  );
}

export function schemaFrom(crds: unknown[], name: KindName): KindSchema | undefined {
  const [only, another] = definedAs(crds, name);
  // A bare name means the built-in kind, if there is one.
  const shadowed = !name.apiVersion && BUILT_IN.has(name.kind.toLowerCase());
  if (!only || another || shadowed) return undefined;
  // The API server adds these to every schema.
  const properties = { apiVersion: {}, kind: {}, ...(at(only.schema, "properties") as object) };
  return at(only.schema, "properties")
    ? { root: { ...(only.schema as object), properties } }
    : undefined;
}

function definedAs(crds: unknown[], name: KindName): Defined[] {
  return resolveKind({ resources: crds.flatMap(versionsOf), unavailable: [] }, name) as Defined[];
}

/** In the API server's order of preference. */
export function versionsOf(crd: unknown): Defined[] {
  const names = at(crd, "spec", "names");
  const kind = textAt(names, "kind") ?? "";
  return listAt(crd, "spec", "versions")
    .filter(version => at(version, "served") !== false)
    .map(version => ({
      group: textAt(crd, "spec", "group") ?? "",
      version: textAt(version, "name") ?? "",
      kind,
      plural: textAt(names, "plural") ?? "",
      singular: textAt(names, "singular") ?? "",
      shortNames: listAt(names, "shortNames").map(String),
      namespaced: textAt(crd, "spec", "scope") === "Namespaced",
      watchable: true,
      hasStatusSubresource: at(version, "subresources", "status") !== undefined,
      schema: at(version, "schema", "openAPIV3Schema"),
    }))
    .sort((a, b) => rank(b.version) - rank(a.version));
}

/** Stable before beta before alpha, and within each the highest number first. */
function rank(version: string): number {
  const [, major, stage, minor = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? [];
  if (!major) return 0;
  return ["alpha", "beta", undefined].indexOf(stage) * 1e6 + Number(major) * 1e3 + Number(minor);
}
