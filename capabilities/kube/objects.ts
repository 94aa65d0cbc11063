import { at, isRecord, textAt } from "../base/json";

export interface ObjectMeta {
  name: string;
  namespace?: string;
  uid: string;
  resourceVersion: string;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  managedFields?: unknown;
}

/** An object as the API server returns it. */
export interface KubeObject {
  apiVersion?: string;
  kind?: string;
  metadata: ObjectMeta;
}

const TEXTS = ["name", "namespace", "uid", "resourceVersion", "deletionTimestamp"];
/** The API server's own limit on all annotations. One on a CRD is compiled. */
const LONGEST_TEXT = 256 * 2 ** 10;
const isText = (value: unknown): boolean =>
  !value || (typeof value === "string" && value.length <= LONGEST_TEXT);

/** Whether the fields that are read without a check have their types. */
export function isKubeObject(json: unknown): json is KubeObject {
  const metadata = at(json, "metadata");
  if (!isRecord(metadata)) return false;
  const maps = [metadata.labels ?? {}, metadata.annotations ?? {}];
  const texts = [at(json, "apiVersion"), at(json, "kind"), ...TEXTS.map(key => metadata[key])];
  return (
    texts.every(isText) && maps.every(map => isRecord(map) && Object.values(map).every(isText))
  );
}

export interface GroupVersionResource {
  group: string;
  version: string;
  plural: string;
}

/** What one list or watch covers. No namespace means the whole cluster. */
export interface Collection {
  resource: GroupVersionResource & { kind?: string };
  namespace?: string;
  fieldSelector?: string;
  labelSelector?: string;
}

export function pathOf({ resource, namespace }: Collection, name?: string): string {
  const root = resource.group ? ["apis", resource.group] : ["api"];
  const scope = namespace ? ["namespaces", namespace] : [];
  const parts = [...root, resource.version, ...scope, resource.plural, ...(name ? [name] : [])];
  return `/${parts.map(encodeURIComponent).join("/")}`;
}

export function nameSelector(name: string): string {
  return `metadata.name=${name.replace(/[\\,=]/g, "\\$&")}`;
}

/** When the spec and the status were last written, in epoch milliseconds, to the second. */
export interface WriteTimes {
  /** Of a ConfigMap or a Secret: any part of it. */
  spec?: number;
  status?: number;
  /** Of a pod: when each container's image was, unless that can only have been at its creation. */
  images?: Map<string, number>;
}

/** Kept apart from the object, where a user's test would see them. */
const writeTimes = new WeakMap<object, WriteTimes>();

/** A hint only: a write that changes nothing, or only removes a field, moves no time. */
export function writeTimesOf(object: unknown): WriteTimes | undefined {
  return isRecord(object) ? writeTimes.get(object) : undefined;
}

/** Managed fields are often half of an object. Only their times are of use, once it has been edited. */
export function stripManagedFields<T extends KubeObject>(object: T): T {
  const { managedFields, generation } = object.metadata;
  if (!Array.isArray(managedFields)) return object;
  // Before Kubernetes 1.33, a pod has no generation.
  if (generation !== 1 && at(object, "spec", "containers")) {
    const images = imageTimes(object.metadata, managedFields);
    writeTimes.set(object, { ...timesIn(managedFields), images });
  } else if ((generation ?? 1) > 1) writeTimes.set(object, timesIn(managedFields));
  else if (!generation && (at(object, "data") ?? at(object, "binaryData")))
    writeTimes.set(object, { spec: Math.max(0, ...managedFields.map(timeOf)) });
  object.metadata.managedFields = undefined;
  return object;
}

const timeOf = (entry: unknown): number => Date.parse(textAt(entry, "time") ?? "") || 0;

function timesIn(entries: unknown[]): WriteTimes {
  const times: WriteTimes = {};
  for (const entry of entries) {
    const owns = (field: string): boolean =>
      Object.keys(at(entry, "fieldsV1", field) ?? {}).some(key => key !== ".");
    const part = owns("f:status") ? "status" : owns("f:spec") && "spec";
    if (part) times[part] = Math.max(times[part] ?? 0, timeOf(entry));
  }
  return times;
}

function imageTimes(metadata: ObjectMeta, entries: unknown[]): Map<string, number> {
  // An edit in the second of creation shows only in a generation that nothing else explains.
  const explained = entries.some(entry =>
    ["resize", "ephemeralcontainers"].includes(textAt(entry, "subresource") ?? ""),
  );
  const since =
    metadata.generation && !explained ? 0 : Date.parse(metadata.creationTimestamp ?? "");
  const times = new Map<string, number>();
  for (const entry of entries) {
    const time = Date.parse(textAt(entry, "time") ?? "");
    if (!(time > since)) continue;
    const containers = ["f:containers", "f:initContainers"].flatMap(list =>
      Object.entries(at(entry, "fieldsV1", "f:spec", list) ?? {}),
    );
    for (const [key, fields] of containers) {
      const name = /^k:\{"name":"(.*)"\}$/.exec(key)?.[1];
      // Of several owners, the later ones only wrote the same value again.
      if (name && at(fields, "f:image")) times.set(name, Math.min(time, times.get(name) ?? time));
    }
  }
  return times;
}
