// Helm 3, `kubectl replace` and Argo CD's `Replace=true` leave no copy of the manifest on an object.
// The managed fields still say which fields they wrote.
import jsonPatch, { type Operation } from "fast-json-patch";
import { mergeDeepRight } from "ramda";
import { at, isRecord, listAt, textAt } from "../base/json";
import { asDelivered, contentOf, lastApplied, partAt } from "./applied";
import { kindOf } from "./identity";

const HELM = ["helm", "helm-controller"];
const REPLACERS = ["kubectl-create", "kubectl-replace", "argocd-controller"];
/** Its default depends on the tag, and stays when the tag changes. */
const LASTING_DEFAULT = "f:imagePullPolicy";
/** The API server adds these as empty maps, and admission may then fill them. */
const ADDED_EMPTY = ["f:resources", "f:securityContext"];

/**
 * A JSON Patch that removes what such a tool wrote and the manifest does not have. Undefined if none
 * of them delivers the object.
 */
export function leftoverPatch(live: unknown, manifest: unknown): Operation[] | undefined {
  const entries = listAt(live, "metadata", "managedFields");
  const own = writersOf(live, entries);
  if (own.length === 0) return undefined;
  const fieldsOf = (entry: unknown): object => at(entry, "fieldsV1") ?? {};
  const owners = {
    own: own.map(fieldsOf).reduce((all, next) => mergeDeepRight(all, next), {}),
    others: entries.filter(entry => !own.includes(entry)).map(fieldsOf),
  };
  const wanted = asDelivered(live, manifest);
  // The API server moves a Secret's stringData into its data.
  if (kindOf(live) === "Secret")
    wanted.data = { ...(wanted.data as object), ...(wanted.stringData as object) };
  const content = contentOf(live);
  return jsonPatch.compare(content, pruned(content, wanted, owners) as object);
}

function writersOf(live: unknown, entries: unknown[]): unknown[] {
  const named = (managers: string[]): unknown[] =>
    entries.filter(
      entry =>
        managers.includes(textAt(entry, "manager") ?? "") &&
        !at(entry, "subresource") &&
        textAt(entry, "apiVersion") === textAt(live, "apiVersion"),
    );
  const helm = named(HELM);
  return helm.length > 0 || lastApplied(live) ? helm : named(REPLACERS);
}

interface Owners {
  own: unknown;
  others: unknown[];
}

function pruned(value: unknown, wanted: unknown, { own, others }: Owners): unknown {
  const keys = Object.keys(isRecord(own) ? own : {});
  const prune = (part: unknown, key: string | undefined): unknown => {
    const fields = key && at(own, key);
    if (!key || !fields || part === null || mayBeDefault(key, fields)) return part;
    const kept = partAt(wanted, key) ?? undefined;
    const shared = others.flatMap(other => at(other, key) ?? []);
    if (kept === undefined && shared.length === 0) return undefined;
    return pruned(part, kept, { own: fields, others: shared });
  };
  if (Array.isArray(value)) {
    const keyOf = new Map(keys.map(key => [partAt(value, key), key]));
    return value.map(item => prune(item, keyOf.get(item))).filter(item => item !== undefined);
  }
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, part]) => [name, prune(part, `f:${name}`)]),
  );
}

function mayBeDefault(key: string, fields: object): boolean {
  return key === LASTING_DEFAULT || (ADDED_EMPTY.includes(key) && Object.keys(fields).length === 0);
}
