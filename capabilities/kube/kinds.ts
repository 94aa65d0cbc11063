import { partition, uniqBy } from "ramda";
import { nearest } from "../base/nearest";
import type { GroupVersionResource } from "./objects";

/** One resource at one version, as discovery reports it. */
export interface APIResource extends GroupVersionResource {
  kind: string;
  singular: string;
  shortNames: string[];
  /** Like `all`. */
  categories?: string[];
  namespaced: boolean;
  watchable: boolean;
  hasStatusSubresource: boolean;
}

export interface Catalog {
  /** In the server's order of preference. */
  resources: APIResource[];
  /** Groups whose server does not answer, so their kinds are unknown rather than absent. */
  unavailable: string[];
}

export interface KindName {
  kind: string;
  apiVersion?: string;
}

const BUILT_IN_GROUPS = new Set([
  ...["", "apps", "autoscaling", "batch", "policy"],
  ...[
    "admissionregistration",
    "apiextensions",
    "apiregistration",
    "authentication",
    "authorization",
    "certificates",
    "coordination",
    "discovery",
    "events",
    "flowcontrol.apiserver",
    "internal.apiserver",
    "networking",
    "node",
    "rbac.authorization",
    "resource",
    "scheduling",
    "storage",
    "storagemigration",
  ].map(name => `${name}.k8s.io`),
]);

const VERSION = /^v\d/;

export function isBuiltIn(group: string): boolean {
  return BUILT_IN_GROUPS.has(group);
}

export function groupOf(apiVersion: string): string {
  return apiVersion.includes("/") ? apiVersion.slice(0, apiVersion.indexOf("/")) : "";
}

/** As RBAC and kubectl write it: `deployments.apps`. */
export function qualifiedName({ plural, group }: Omit<GroupVersionResource, "version">): string {
  return group ? `${plural}.${group}` : plural;
}

/** The resources that a name may mean: none if it is not served, several if it is ambiguous. */
export function resolveKind({ resources }: Catalog, { kind, apiVersion }: KindName): APIResource[] {
  const [name = "", ...rest] = kind.toLowerCase().split(".");
  const named = resources.filter(
    resource =>
      (hasName(resource, name) || resource.shortNames.includes(name)) &&
      (!apiVersion || apiVersionOf(resource) === apiVersion),
  );
  const found = uniqBy(qualifiedName, rest.length > 0 ? inGroup(named, rest.join(".")) : named);
  const builtIn = found.find(resource => isBuiltIn(resource.group));
  if (builtIn) return [builtIn];
  const [byName, byShortName] = partition(resource => hasName(resource, name), found);
  return byName.length > 0 ? byName : byShortName;
}

/** The served kind that a name which is not served may be a slip for. */
export function nearestKind({ resources }: Catalog, { kind }: KindName): string | undefined {
  const [name = ""] = kind.split(".");
  const slip = nearest(
    name,
    resources.flatMap(each => [each.kind, each.plural]),
  );
  const found = resources.find(each => slip === each.kind || slip === each.plural);
  if (!found) return undefined;
  // Spelt right, it is the group or the version that is wrong.
  return hasName(found, name.toLowerCase())
    ? `${found.kind} in ${apiVersionOf(found)}`
    : found.kind;
}

/** The groups that a kind which is not served yet could turn up in. `*` if none is named. */
export function possibleGroups({ kind, apiVersion }: KindName): string[] {
  if (apiVersion) return [groupOf(apiVersion)];
  const [, first, ...rest] = kind.toLowerCase().split(".");
  if (first === undefined) return ["*"];
  const group = [first, ...rest].join(".");
  return VERSION.test(first) ? [group, rest.join(".")] : [group];
}

function hasName(resource: APIResource, name: string): boolean {
  return [resource.plural, resource.singular, resource.kind.toLowerCase()].includes(name);
}

function apiVersionOf({ group, version }: GroupVersionResource): string {
  return group ? `${group}/${version}` : version;
}

/** kubectl takes `group` or `version.group`, and failing those the start of a group. */
function inGroup(resources: APIResource[], qualifier: string): APIResource[] {
  const exact = resources.filter(
    ({ group, version }) =>
      qualifier === group || (VERSION.test(version) && qualifier === `${version}.${group}`),
  );
  if (exact.length > 0) return exact;
  return resources.filter(({ group }) => isBuiltIn(group) && group.startsWith(`${qualifier}.`));
}
