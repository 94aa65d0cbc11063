import { selectorText, type LabelSelector } from "../../expr/selector";
import { nameSelector, type Collection } from "../objects";
import { METADATA, type Transform } from "./transform";

/** A collection, how to watch it, and what is kept of its objects. */
export interface Source extends Collection {
  /** False for a resource that can only be listed. */
  watchable?: boolean;
  /** About how long each watch lasts, and so how long a silent one goes unnoticed. */
  watchSeconds?: number;
  /** Without one, objects are kept whole. */
  transform?: Transform;
}

/** Which objects of a collection are wanted. An empty selector wants them all. */
export type Query =
  | { name: string }
  | { selector: LabelSelector }
  /** The objects that this UID owns. The API server cannot select them. */
  | { owner: string }
  /** The Events about the object with this UID. */
  | { about: string };

export function queryId(query: Query): string {
  if ("selector" in query) return `labels:${selectorText(query.selector)}`;
  if ("owner" in query) return `owner:${query.owner}`;
  return "name" in query ? `name:${query.name}` : `about:${query.about}`;
}

/** The part of a collection that a query asks for. */
export function narrow(collection: Collection, query: Query): Collection {
  if ("selector" in query) return { ...collection, labelSelector: selectorText(query.selector) };
  if ("owner" in query) return collection;
  const field = "name" in query ? nameSelector(query.name) : `involvedObject.uid=${query.about}`;
  const fields = new Set([collection.fieldSelector ?? field, field]);
  return { ...collection, fieldSelector: [...fields].join(",") };
}

/** Metadata comes without its object's kind, so that has to be known. */
export function wantsOnlyMetadata({ transform, resource }: Source): boolean {
  return transform === METADATA && Boolean(resource.kind);
}

export function keyIn(source: Source, object: { name: string; namespace?: string }): string {
  const { namespace, name } = object;
  return namespace && !source.namespace ? `${namespace}/${name}` : name;
}
