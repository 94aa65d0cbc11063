// Whether an object holds what its manifest says, judged from a dry run of that manifest.
import { equals, mergeDeepRight, omit, pickBy, sum, whereEq } from "ramda";
import { at, isRecord, listAt, textAt } from "../base/json";

const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
const ARGO_LABEL = "app.kubernetes.io/instance";
const ARGO_ANNOTATION = "argocd.argoproj.io/tracking-id";
/** Labels and annotations that delivery tools add to what they apply. No manifest has them. */
const TOOL_KEYS = [
  /^(kubectl\.kubernetes\.io\/last-applied-configuration|kubernetes\.io\/change-cause)$/,
  /^app\.kubernetes\.io\/managed-by$/,
  /^argocd\.argoproj\.io\/(tracking-id|instance|installation-id)$/,
  /^(kustomize|helm)\.toolkit\.fluxcd\.io\/(name|namespace)$/,
  /^(meta\.helm\.sh|applyset\.kubernetes\.io|config\.k8s\.io|config(sync|management)\.gke\.io)\//,
  /^(kapp\.k14s\.io|objectset\.rio\.cattle\.io|skaffold\.dev|tanka\.dev|(\w+\.)?werf\.io)\//,
];
const MAPS = ["labels", "annotations"];
// The items of a list come without a kind or an apiVersion.
const UNMANAGED = ["apiVersion", "kind", "status", "metadata"];
const SERVER_SET = ["uid", "resourceVersion", "creationTimestamp", "generation", "managedFields"];

/** The part of an object that a manifest decides. */
export function contentOf(object: unknown): Record<string, unknown> {
  const [labels, annotations] = ["labels", "annotations"].map(key => at(object, "metadata", key));
  return { ...omit(UNMANAGED, isRecord(object) ? object : {}), metadata: { labels, annotations } };
}

/** Saved output of `kubectl get` has fields with which the server would refuse a dry run. */
export function applicable(manifest: unknown): unknown {
  if (!isRecord(manifest) || !isRecord(manifest.metadata)) return manifest;
  return { ...manifest, metadata: omit(SERVER_SET, manifest.metadata) };
}

/**
 * The manager that delivers this object by server-side apply, if one does. Only a dry run in its
 * name removes a field that the manifest has dropped. Others, such as an autoscaler, may apply a
 * field or two, so the one that delivers is the one that owns most of the manifest.
 */
export function applierOf(object: unknown, manifest: unknown): string | undefined {
  const [first] = listAt(object, "metadata", "managedFields")
    .filter(entry => !at(entry, "subresource"))
    .map(entry => ({
      name: textAt(entry, "manager"),
      applies: textAt(entry, "operation") === "Apply",
      owns: countOwned(at(entry, "fieldsV1"), manifest),
    }))
    .sort((a, b) => b.owns - a.owns || Number(b.applies) - Number(a.applies));
  return first?.applies ? first.name : undefined;
}

/** In managed fields, `f:NAME` is a field, and `k:JSON` is the item of a list that has those keys. */
export function partAt(value: unknown, key: string): unknown {
  if (key.startsWith("f:")) return at(value, key.slice(2));
  if (!key.startsWith("k:") || !Array.isArray(value)) return undefined;
  const keys = JSON.parse(key.slice(2)) as object;
  // A manifest may leave a key to its default, as with a port's protocol.
  return (
    value.find(item => isRecord(item) && whereEq(keys, item)) ??
    value.find(item => whereEq(keys, { ...keys, ...item }))
  );
}

function countOwned(fields: unknown, value: unknown): number {
  if (value === undefined || !isRecord(fields)) return 0;
  const parts = Object.entries(fields);
  return parts.length === 0
    ? 1
    : sum(parts.map(([key, part]) => countOwned(part, partAt(value, key))));
}

/** Where Argo CD tracks by label, it writes the Application's name over the manifest's value. */
function isTrackedByLabel(live: unknown): boolean {
  const id = textAt(live, "metadata", "annotations", ARGO_ANNOTATION);
  const label = textAt(live, "metadata", "labels", ARGO_LABEL);
  if (label === undefined) return false;
  if (id !== undefined) return id.startsWith(`${label}:`);
  return listAt(live, "metadata", "managedFields").some(
    entry => textAt(entry, "manager") === "argocd-controller",
  );
}

function isToolKey(live: unknown, name: string): boolean {
  return name === ARGO_LABEL ? isTrackedByLabel(live) : TOOL_KEYS.some(key => key.test(name));
}

function mapOf(object: unknown, key: string): Record<string, unknown> {
  const map = at(object, "metadata", key);
  return isRecord(map) ? map : {};
}

/** The content of the manifest, with the labels and annotations that tools have added to `live`. */
export function asDelivered(live: unknown, manifest: unknown): Record<string, unknown> {
  const added = MAPS.map(key => [
    key,
    pickBy((_, name) => isToolKey(live, String(name)), mapOf(live, key)),
  ]);
  const own = MAPS.map(key => [key, mapOf(manifest, key)]);
  const metadata = mergeDeepRight(Object.fromEntries(added), Object.fromEntries(own));
  return { ...contentOf(manifest), metadata };
}

/** The first label or annotation that `before` has and `after` has not. */
function firstLostKey(live: unknown, before: unknown, after: unknown): string | undefined {
  return MAPS.flatMap(key =>
    Object.entries(mapOf(before, key))
      .filter(
        ([name, value]) => value !== null && (at(after, "metadata", key, name) ?? null) === null,
      )
      .filter(([name]) => !isToolKey(live, name))
      .map(([name]) => `metadata.${key}.${name}`),
  )[0];
}

/** The first field that the dry run would change. */
export function firstChange(live: unknown, dryRun: unknown): string | undefined {
  const ignored = [LAST_APPLIED, ...(isTrackedByLabel(live) ? [ARGO_LABEL] : [])];
  const [written] = MAPS.flatMap(key =>
    Object.entries(mapOf(dryRun, key))
      .filter(
        ([name, value]) => !ignored.includes(name) && at(live, "metadata", key, name) !== value,
      )
      .map(([name]) => `metadata.${key}.${name}`),
  );
  const [now, then] = [live, dryRun].map(each => omit(["metadata"], contentOf(each)));
  return difference(now, then, "") ?? written ?? firstLostKey(live, live, dryRun);
}

/** What client-side apply last applied, if it has left a record. */
export function lastApplied(live: unknown): Record<string, unknown> | undefined {
  try {
    const last: unknown = JSON.parse(textAt(live, "metadata", "annotations", LAST_APPLIED) ?? "");
    return isRecord(last) ? last : undefined;
  } catch {
    return undefined;
  }
}

/** For an object that client-side apply delivers: a field that the last apply had, and the manifest has not. */
export function firstDropped(live: unknown, manifest: unknown): string | undefined {
  const last = lastApplied(live);
  if (!last) return undefined;
  return dropped(omit(UNMANAGED, last), manifest, "") ?? firstLostKey(live, last, manifest);
}

function partsOf(value: unknown, path: string): Map<string, unknown> | undefined {
  if (Array.isArray(value)) return new Map(value.map((item, index) => [`${path}[${index}]`, item]));
  if (!isRecord(value)) return undefined;
  return new Map(Object.entries(value).map(([key, part]) => [path ? `${path}.${key}` : key, part]));
}

function difference(a: unknown, b: unknown, path: string): string | undefined {
  if (equals(a, b)) return undefined;
  const [left, right] = [partsOf(a, path), partsOf(b, path)];
  if (!left || !right) return path;
  const inner = [...new Set([...right.keys(), ...left.keys()])].find(
    key => !equals(left.get(key), right.get(key)),
  );
  return inner === undefined ? path : difference(left.get(inner), right.get(inner), inner);
}

function dropped(last: unknown, manifest: unknown, path: string): string | undefined {
  const kept = partsOf(manifest, path);
  for (const [key, part] of partsOf(last, path) ?? []) {
    // An empty map can mean something, as `selfSigned: {}` does, so only null is passed over.
    if (part === null) continue;
    const found = (kept?.get(key) ?? null) === null ? key : dropped(part, kept!.get(key), key);
    if (found) return found;
  }
  return undefined;
}
