import { StringDecoder } from "node:string_decoder";
import { sleep, type Clock } from "../base/clock";
import { at, numberAt, textAt } from "../base/json";
import { errorText } from "../base/text";
import { parseReply, type Caller, type KubeClient } from "./client";
import { ApiError, hasCode, LookError, ReplyTooLarge } from "./errors";
import {
  isKubeObject,
  pathOf,
  stripManagedFields,
  type Collection,
  type KubeObject,
} from "./objects";
import { withTimeout } from "./timeout";
import { versionOf, type Version } from "./version";

/** How many objects a page may have. The first is asked for before their size is known. */
const LIMIT = { first: 100, most: 500 };
/** A page is held and parsed whole, so it should be about `usual`, and is dropped past `most`. */
const PAGE_BYTES = { usual: 2 ** 20, most: 8 * 2 ** 20 };
const LONGEST_LIST = { bytes: 2 ** 30, pages: 10_000 };
/** Far more than etcd stores, however it is escaped. */
const LONGEST_EVENT = 16 * 2 ** 20;
/** Milliseconds that a watch's events may take before the event loop gets a turn. */
const SLICE = 10;

/** How long past its own timeout a watch may stay open before it counts as silent. */
const SILENCE_MARGIN = 5_000;

export const WATCH_SILENT = "WatchSilent";

/** A server that cannot send metadata alone sends whole objects. */
export const ONLY_METADATA =
  "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json";
const ONLY_METADATA_LIST = ONLY_METADATA.replace("Metadata", "MetadataList");

/** The way to the API server, and the clock that times it. */
export interface Link {
  client: KubeClient;
  clock: Clock;
  /** A name that may not be listed is polled with `get`. The operator is never granted that. */
  mayGet?: boolean;
  /** Past this many informers, objects that are named and exist are polled, to spare sockets. */
  manyWatches?: number;
  /** For a caller that is one tenant, and may read in thousands of namespaces. */
  listsAtOnce?: number;
}

/** A consistent list. What `keep` refuses is held no longer than its page. */
export async function list<T extends KubeObject>(
  client: Caller,
  collection: Collection,
  { keep = () => true, signal }: { keep?: (object: T) => boolean; signal?: AbortSignal } = {},
): Promise<T[]> {
  const items: T[] = [];
  const each = (object: KubeObject): void => {
    if (keep(object as T)) items.push(object as T);
  };
  await scan(client, collection, { each, signal });
  return items;
}

export interface ScanOptions {
  /** It may throw, to stop the list. */
  each(object: KubeObject): void;
  signal?: AbortSignal;
  metadataOnly?: boolean;
  /** Is told whenever bytes arrive: on a slow link, a page takes many seconds. */
  onProgress?: () => void;
}

/** Goes through a consistent list, one object at a time. Resolves with its version. */
export async function scan(
  client: Caller,
  collection: Collection,
  { each, signal, metadataOnly, onProgress }: ScanOptions,
): Promise<Version> {
  const { fieldSelector, labelSelector } = collection;
  const accept = metadataOnly ? ONLY_METADATA_LIST : undefined;
  const call = { path: pathOf(collection), accept, signal };
  let [limit, total] = [LIMIT.first, 0];
  let next: string | undefined;
  for (let pages = 0; pages < LONGEST_LIST.pages; pages++) {
    let bytes = 0;
    const onData = (size: number): void => {
      bytes += size;
      onProgress?.();
    };
    const query = { fieldSelector, labelSelector, continue: next, limit: String(limit) };
    // Some aggregated servers ignore the limit, so the last try may be as large as any reply.
    const longest = limit > 1 ? PAGE_BYTES.most : undefined;
    const page = await client.call({ ...call, query, longest, onData }).catch((error: unknown) => {
      if (!(error instanceof ReplyTooLarge) || limit === 1) throw error;
    });
    if ((total += bytes) > LONGEST_LIST.bytes)
      throw new ReplyTooLarge("its list", LONGEST_LIST.bytes);
    if (page === undefined) {
      // It was too large, so ask for fewer objects.
      limit = Math.ceil(limit / 10);
      continue;
    }
    const items = itemsOf(page);
    for (const item of items) each(objectOf(item, collection, page));
    next = textAt(page, "metadata", "continue");
    const resourceVersion = textAt(page, "metadata", "resourceVersion");
    if (!next) return versionOf({ metadata: { resourceVersion } });
    limit = Math.min(LIMIT.most, Math.ceil((PAGE_BYTES.usual * (items.length || 1)) / bytes));
  }
  throw new LookError("ApiError", `the API server's list has over ${LONGEST_LIST.pages} pages`);
}

/** An empty reply from something that is not the API server must not read as "nothing there". */
function itemsOf(page: unknown): unknown[] {
  const items = at(page, "items");
  if (items === null || Array.isArray(items)) return items ?? [];
  throw new LookError("ApiError", "the reply is not a list");
}

/** A list of a built-in kind gives its items' type only once, and a list of metadata not at all. */
function objectOf(object: unknown, { resource }: Collection, list?: unknown): KubeObject {
  if (!isKubeObject(object))
    throw new LookError(
      "ApiError",
      "an object in the API server's reply has no metadata that is valid",
    );
  const { group, version, kind } = resource;
  const partial = object.kind === "PartialObjectMetadata";
  if (partial || !object.apiVersion) object.apiVersion = group ? `${group}/${version}` : version;
  if (partial || !object.kind) object.kind = kind ?? textAt(list, "kind")?.replace(/List$/, "");
  return stripManagedFields(object);
}

/** For a caller that may only `get`. Undefined if there is no such object. */
export async function getObject(
  client: Caller,
  collection: Collection,
  name: string,
  signal: AbortSignal,
): Promise<KubeObject | undefined> {
  try {
    return objectOf(await client.call({ path: pathOf(collection, name), signal }), collection);
  } catch (error) {
    // A kind that is not served gives 404 too, but that reply does not name the object.
    if (!hasCode(error, 404) || !errorText(error).includes(`"${name}"`)) throw error;
    return undefined;
  }
}

/** The collection's present version, without reading all of it. */
export async function currentVersion(
  client: Caller,
  collection: Collection,
  signal?: AbortSignal,
): Promise<Version> {
  const query = { limit: "1" };
  const call = { path: pathOf(collection), query, accept: ONLY_METADATA_LIST, signal };
  return versionOf(await client.call<KubeObject>(call));
}

export interface WatchEvent<T = KubeObject> {
  type: "ADDED" | "MODIFIED" | "DELETED" | "BOOKMARK";
  object: T;
}

export interface WatchOptions<T> {
  from: Version;
  seconds: number;
  signal: AbortSignal;
  accept?: string;
  bookmarks?: boolean;
  onOpen?: () => void;
  onEvent: (event: WatchEvent<T>) => void;
}

/** Resolves when the server ends the watch; rejects when it is refused, cut, expired or silent. */
export async function watch<T extends KubeObject>(
  link: Link,
  collection: Collection,
  { from, seconds, signal, accept, bookmarks = true, onOpen, onEvent }: WatchOptions<T>,
): Promise<void> {
  const { client, clock } = link;
  const query = {
    watch: "true",
    allowWatchBookmarks: bookmarks ? "true" : undefined,
    resourceVersion: from,
    timeoutSeconds: String(seconds),
    fieldSelector: collection.fieldSelector,
    labelSelector: collection.labelSelector,
  };
  const follow = async (signal: AbortSignal): Promise<void> => {
    const body = await client.stream({ path: pathOf(collection), query, accept }, signal);
    onOpen?.();
    await eachLine(clock, body, line => {
      signal.throwIfAborted();
      onEvent(readEvent(line, collection) as WatchEvent<T>);
    });
  };
  const reason = (): Error => new LookError(WATCH_SILENT, "the watch went silent");
  await withTimeout(follow, seconds * 1000 + SILENCE_MARGIN, { clock, signal, reason });
}

async function eachLine(
  clock: Clock,
  body: AsyncIterable<Buffer>,
  onLine: (line: string) => void,
): Promise<void> {
  const decoder = new StringDecoder();
  let [unfinished, busy] = ["", 0];
  // In a function of its own, so that an idle watch does not hold its last line.
  const take = async (chunk: Buffer): Promise<void> => {
    const lines = decoder.write(chunk).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop()!;
    if (unfinished.length > LONGEST_EVENT) throw new ReplyTooLarge("an event", LONGEST_EVENT);
    // Each line is awaited, so what one event queues runs before the next: no state is skipped.
    for await (const line of lines.filter(Boolean)) {
      const began = clock.now();
      onLine(line);
      if ((busy += clock.now() - began) < SLICE) continue;
      busy = 0;
      await sleep(clock, 0);
    }
  };
  for await (const chunk of body) await take(chunk);
}

/** Throws the error that a line reports. */
function readEvent(line: string, collection: Collection): WatchEvent {
  const event = parseReply(line);
  const [type, object] = [at(event, "type"), at(event, "object")];
  if (type === "ERROR") throw new ApiError(numberAt(object, "code") ?? 500, object);
  return { type, object: objectOf(object, collection) } as WatchEvent;
}
