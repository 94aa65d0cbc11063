import { sleep, type Clock } from "../base/clock";
import { at, numberAt, textAt } from "../base/json";
import { errorText } from "../base/text";
import type { Caller, KubeClient } from "./client";
import { ApiError, hasCode, LookError, replyTooLarge } from "./errors";
import {
  isKubeObject,
  pathOf,
  stripManagedFields,
  type Collection,
  type KubeObject,
} from "./objects";
import { LineScanner, ListScanner, parse } from "./scanner";
import { versionOf, type Version } from "./version";

const PAGE_SIZE = 500;
/** The API server builds a page in memory, and gives its reader only a minute. */
const PAGE_BYTES = 32 * 2 ** 20;
/** All of a list's pages together. */
const LONGEST_LIST = 2 ** 30;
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

/** A consistent list. `keep` sees each object as it arrives, and no page is ever held. */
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
  each(object: KubeObject, bytes: number): void;
  signal?: AbortSignal;
  metadataOnly?: boolean;
  /** How many objects to ask for before their size is known. */
  firstPage?: number;
}

/** Goes through a consistent list, one object at a time. Resolves with its version. */
export async function scan(
  client: Caller,
  collection: Collection,
  { each, signal, metadataOnly, firstPage = PAGE_SIZE }: ScanOptions,
): Promise<Version> {
  const { fieldSelector, labelSelector } = collection;
  const accept = metadataOnly ? ONLY_METADATA_LIST : undefined;
  let [bytes, count, limit] = [0, 0, Math.min(firstPage, PAGE_SIZE)];
  for (let next: string | undefined; ; ) {
    const scanner = new ListScanner();
    const sink = (chunk: Buffer): number => {
      if ((bytes += chunk.length) > LONGEST_LIST) throw replyTooLarge("its list", LONGEST_LIST);
      for (const item of scanner.push(chunk)) {
        count++;
        each(objectOf(parse(item), collection, scanner.head), item.length);
      }
      return scanner.held;
    };
    const query = { fieldSelector, labelSelector, limit: String(limit), continue: next };
    await client.call({ path: pathOf(collection), query, accept, signal, sink });
    const page = scanner.end();
    next = textAt(page, "metadata", "continue");
    const resourceVersion = textAt(page, "metadata", "resourceVersion");
    if (!next) return versionOf({ metadata: { resourceVersion } });
    limit = Math.min(PAGE_SIZE, Math.ceil((PAGE_BYTES * (count + 1)) / bytes));
  }
}

/** A list of a built-in kind gives its items' type only once, and a list of metadata not at all. */
function objectOf(json: unknown, { resource }: Collection, list?: unknown): KubeObject {
  if (!isKubeObject(json))
    throw new LookError(
      "ApiError",
      "an object in the API server's reply has no metadata that is valid",
    );
  const object = json;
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
  signal.throwIfAborted();
  const end = new AbortController();
  const stop = (): void => end.abort(new LookError(WATCH_SILENT, "the watch went silent"));
  const timer = clock.after(seconds * 1000 + SILENCE_MARGIN, stop);
  signal.addEventListener("abort", stop);
  const query = {
    watch: "true",
    allowWatchBookmarks: bookmarks ? "true" : undefined,
    resourceVersion: from,
    timeoutSeconds: String(seconds),
    fieldSelector: collection.fieldSelector,
    labelSelector: collection.labelSelector,
  };
  try {
    const body = await client.stream({ path: pathOf(collection), query, accept }, end.signal);
    onOpen?.();
    await eachLine(clock, body, line => {
      end.signal.throwIfAborted();
      onEvent(readEvent(line, collection) as WatchEvent<T>);
    });
  } catch (error) {
    throw end.signal.aborted ? end.signal.reason : error;
  } finally {
    clock.cancel(timer);
    signal.removeEventListener("abort", stop);
  }
}

async function eachLine(
  clock: Clock,
  body: AsyncIterable<Buffer>,
  onLine: (line: Buffer) => void,
): Promise<void> {
  const scanner = new LineScanner();
  let busy = 0;
  // In a function of its own, so that an idle watch does not hold its last line.
  const take = async (chunk: Buffer): Promise<void> => {
    // Each line is awaited, so what one event queues runs before the next: no state is skipped.
    for await (const line of scanner.push(chunk)) {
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
function readEvent(line: Buffer, collection: Collection): WatchEvent {
  const event = parse(line);
  const [type, object] = [at(event, "type"), at(event, "object")];
  if (type === "ERROR") throw new ApiError(numberAt(object, "code") ?? 500, object);
  return { type, object: objectOf(object, collection) } as WatchEvent;
}
