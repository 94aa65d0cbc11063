import { sleep, type Clock } from "../base/clock";
import { WHOLE_CPU } from "../base/cpu-share";
import { numberAt, textAt } from "../base/json";
import { errorText } from "../base/text";
import type { Caller, KubeClient } from "./client";
import { ApiError, hasCode, LookError } from "./errors";
import { Item, type TypeMeta } from "./item";
import { pathOf, type Collection, type KubeObject } from "./objects";
import { inSlices, LONG_REPLY, Places, SLICE, type Steps } from "./pacing";
import { LineScanner, ListScanner, parse } from "./scanner";
import type { Tenant } from "./tenant";
import { versionOf, type Version } from "./version";

const PAGE_SIZE = 500;
/** The API server builds a page in memory, and gives its reader only a minute. */
const PAGE_BYTES = 32 * 2 ** 20;

/** How long past its own timeout a watch may stay open before it counts as silent. */
const SILENCE_MARGIN = 5_000;

export const WATCH_SILENT = "WatchSilent";

/** A server that cannot send metadata alone sends whole objects. */
export const ONLY_METADATA =
  "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json";
const ONLY_METADATA_LIST = ONLY_METADATA.replace("Metadata", "MetadataList");

/** Each holds part of an object, so thousands at once would hold gigabytes. */
const LONG_LISTS = new Places(4);
const LONG_LINES = new Places(8);

/** The way to the API server, and the clock that times it. */
export interface Link {
  client: KubeClient;
  clock: Clock;
  /** A name that may not be listed is polled with `get`. The operator is never granted that. */
  mayGet?: boolean;
  /** Who pays for reading the replies. */
  tenant?: Tenant;
}

export interface Snapshot<T> {
  items: T[];
  version: Version;
}

/** A consistent list. `keep` sees each object as it arrives, and no page is ever held. */
export async function list<T extends KubeObject>(
  client: Caller,
  collection: Collection,
  { keep = () => true, signal }: { keep?: (object: T) => boolean; signal?: AbortSignal } = {},
): Promise<Snapshot<T>> {
  const items: T[] = [];
  const version = await scan({ client }, collection, {
    signal,
    *each({ object }) {
      if (keep(object as T)) items.push(object as T);
      yield;
    },
  });
  return { items, version };
}

export interface ScanOptions {
  /** It may throw, to stop the list. */
  each(item: Item): Steps;
  signal?: AbortSignal;
  metadataOnly?: boolean;
  /** How many objects to ask for before their size is known. */
  firstPage?: number;
}

type Reader = { client: Caller } & Partial<Pick<Link, "clock" | "tenant">>;

/** Goes through a consistent list, one object at a time. Resolves with its version. */
export async function scan(
  { client, clock, tenant }: Reader,
  collection: Collection,
  { each, signal, metadataOnly, firstPage = PAGE_SIZE }: ScanOptions,
): Promise<Version> {
  const { fieldSelector, labelSelector } = collection;
  const accept = metadataOnly ? ONLY_METADATA_LIST : undefined;
  let [bytes, count, limit] = [0, 0, Math.min(firstPage, PAGE_SIZE)];
  let scanner: ListScanner;
  let next: string | undefined;
  let leave: (() => void) | undefined;
  function* split(chunk: Buffer): Steps {
    for (const item of scanner.push(chunk)) {
      count++;
      yield* each(new Item(item, typeOf(collection, scanner.head)));
    }
  }
  const sink = async (chunk: Buffer): Promise<void> => {
    bytes += chunk.length;
    if (tenant && bytes > LONG_REPLY) leave ??= await LONG_LISTS.take(tenant, signal);
    if (clock) await inSlices(split(chunk), clock, tenant?.cpu ?? WHOLE_CPU);
    else Array.from(split(chunk));
  };
  try {
    for (;;) {
      scanner = new ListScanner();
      const query = { fieldSelector, labelSelector, limit: String(limit), continue: next };
      await client.call({ path: pathOf(collection), query, accept, signal, sink });
      const page = scanner.end();
      next = textAt(page, "metadata", "continue");
      const resourceVersion = textAt(page, "metadata", "resourceVersion");
      if (!next) return versionOf({ metadata: { resourceVersion } });
      limit = Math.min(PAGE_SIZE, Math.ceil((PAGE_BYTES * (count + 1)) / bytes));
    }
  } finally {
    leave?.();
  }
}

/** A list of a built-in kind gives its items' type only once, and a list of metadata not at all. */
function typeOf({ resource: { group, version, kind } }: Collection, list?: unknown): TypeMeta {
  return {
    apiVersion: group ? `${group}/${version}` : version,
    kind: kind ?? textAt(list, "kind")?.replace(/List$/, ""),
  };
}

/** For a caller that may only `get`. Undefined if there is no such object. */
export async function getItem(
  client: Caller,
  collection: Collection,
  name: string,
  signal: AbortSignal,
): Promise<Item | undefined> {
  const chunks: Buffer[] = [];
  const sink = async (chunk: Buffer): Promise<void> => void chunks.push(chunk);
  try {
    await client.call({ path: pathOf(collection, name), signal, sink });
    return new Item(Buffer.concat(chunks));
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

interface StreamOptions {
  from: Version;
  seconds: number;
  signal: AbortSignal;
  accept?: string;
  bookmarks?: boolean;
  onOpen?: () => void;
}

export interface WatchOptions<T> extends StreamOptions {
  onEvent: (event: WatchEvent<T>) => void;
}

/** Resolves when the server ends the watch; rejects when it is refused, cut, expired or silent. */
export function watch<T extends KubeObject>(
  link: Link,
  collection: Collection,
  { onEvent, ...options }: WatchOptions<T>,
): Promise<void> {
  return watchLines(link, collection, options, async line => {
    const { type, item } = readEvent(line);
    onEvent({ type, object: item.object as T });
  });
}

/** As `watch`, for a caller that chooses when each line is parsed, with `readEvent`. */
export async function watchLines(
  link: Link,
  collection: Collection,
  { from, seconds, signal, accept, bookmarks = true, onOpen }: StreamOptions,
  onLine: (line: Buffer) => Promise<void>,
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
    await eachLine(link, body, end.signal, onLine);
  } catch (error) {
    throw end.signal.aborted ? end.signal.reason : error;
  } finally {
    clock.cancel(timer);
    signal.removeEventListener("abort", stop);
  }
}

async function eachLine(
  link: Link,
  body: AsyncIterable<Buffer>,
  signal: AbortSignal,
  onLine: (line: Buffer) => Promise<void>,
): Promise<void> {
  const { clock } = link;
  const scanner = new LineScanner();
  let leave: (() => void) | undefined;
  let busy = 0;
  // In a function of its own, so that an idle watch does not hold its last line.
  const take = async (chunk: Buffer): Promise<void> => {
    // Each line is awaited, so what one event queues runs before the next: no state is skipped.
    for await (const line of scanner.push(chunk)) {
      const began = clock.now();
      await onLine(line);
      leave = void leave?.();
      if ((busy += clock.now() - began) < 2 * SLICE) continue;
      busy = 0;
      await sleep(clock, 0);
    }
    const tenant = scanner.pending > LONG_REPLY ? link.tenant : undefined;
    if (tenant) leave ??= await LONG_LINES.take(tenant, signal);
  };
  try {
    for await (const chunk of body) await take(chunk);
  } finally {
    leave?.();
  }
}

export interface ItemEvent {
  type: WatchEvent["type"];
  item: Item;
}

/** Throws the error that a line reports. */
export function readEvent(line: Buffer, collection?: Collection): ItemEvent {
  const [opening, type] =
    /^\{"type":"([A-Z]+)","object":(?=\{)/.exec(line.toString("latin1", 0, 40)) ?? [];
  if (!opening) {
    const event = parse(line) as WatchEvent;
    return eventOf(event.type, Buffer.from(JSON.stringify(event.object)), collection);
  }
  return eventOf(type!, line.subarray(opening.length, line.lastIndexOf("}")), collection);
}

function eventOf(type: string, bytes: Buffer, collection?: Collection): ItemEvent {
  if (type !== "ERROR")
    return { type, item: new Item(bytes, collection && typeOf(collection)) } as ItemEvent;
  const status = parse(bytes);
  throw new ApiError(numberAt(status, "code") ?? 500, status);
}
