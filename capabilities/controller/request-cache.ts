import { LRUCache } from "lru-cache";
import { authorOf } from "../api/author";
import { jsonBytes } from "../api/limits";
import { specHash } from "../api/spec-hash";
import { requestPath, type WaitRequest } from "../api/wait-request";
import { WeakCache } from "../base/weak-cache";
import { chargedTo, type Cluster } from "../kube/cluster";
import { ignoreNotFound, type LookError } from "../kube/errors";
import type { MemoryPool } from "../kube/tenant";
import { isAfter, supersedes, versionOf, type Held, type Version } from "../kube/version";
import { blockingReason } from "../status/blocked";
import { costOf, outline, remains, slim } from "./held-copy";
import { hasEnded } from "./intent";
import { Shard } from "./shard";
import { tenantOf } from "./tenants";

/** Far more requests than can go while one reply or event is in flight. */
const TOMBSTONES = 20_000;
/** Later than any version. */
const FOR_GOOD = "9".repeat(40);
const NEEDS = "this request needs";

/** `next` is undefined when the request is gone, and `previous` when it is new. */
export type RequestListener = (next?: WaitRequest, previous?: WaitRequest) => void;

/** It stays the same object, and up to date, for as long as the request is held. */
export interface HeldRequest {
  readonly request: WaitRequest;
  /** The `specHash` of the whole spec. */
  readonly hash: string;
  readonly recorded?: ReturnType<typeof authorOf>;
  /** Every generation from this one on was seen, and had the same hash. */
  readonly sameSpecSince: number;
  /** Its stored verdict is about this generation, and final. Only its `remains` are held. */
  readonly ended: boolean;
  /** Its `blockingReason`, which its `remains` no longer show. */
  readonly reason?: string;
  /** Set while its namespace has no room for it. Only an `outline` of the spec is held. */
  readonly tooLarge?: LookError;
  /** The cluster at its namespace's expense. */
  readonly cluster: Cluster;
}

type Entry = { -readonly [Key in keyof HeldRequest]: HeldRequest[Key] } & Held & {
    /** The `costOf` the whole spec. */
    cost: number;
    /** What its namespace is charged. */
    bytes: number;
    readmitting?: boolean;
  };

/**
 * The newest known copy of each of a shard's requests, whether Pepr or a reply brought it. It holds
 * only what the operator reads, and keeps each namespace's requests within its cap on memory.
 */
export class RequestCache {
  readonly #entries = new Map<string, Entry>();
  /** By namespace and name. For a moment, two requests can have the same. */
  readonly #named = new Map<string, Entry>();
  readonly #clusters = new WeakCache<Cluster>();
  readonly #listeners: RequestListener[] = [];
  /** A request that only changed shard can come back, with a later version. */
  readonly #tombstones = new LRUCache<string, Held>({ max: TOMBSTONES });

  constructor(
    private readonly cluster: Cluster,
    readonly shard: Shard = new Shard(),
    readonly memory?: MemoryPool,
  ) {}

  /** The cluster at that namespace's expense. */
  clusterOf(namespace: string): Cluster {
    const { cluster, memory } = this;
    const open = (): Cluster => chargedTo(tenantOf(namespace, memory, cluster.clock), cluster);
    return this.#clusters.obtain(namespace, open);
  }

  get(uid: string): WaitRequest | undefined {
    return this.#entries.get(uid)?.request;
  }

  held(uid: string): HeldRequest | undefined {
    return this.#entries.get(uid);
  }

  named(namespace: string, name: string): WaitRequest | undefined {
    return this.#named.get(keyOf({ namespace, name }))?.request;
  }

  uids(): Iterable<string> {
    return this.#entries.keys();
  }

  onChange(listener: RequestListener): void {
    this.#listeners.push(listener);
  }

  /** Takes an event from Pepr's binding. */
  deliver(type: "ADDED" | "MODIFIED" | "DELETED", request: WaitRequest): void {
    if (type === "DELETED") this.#recordDeletion(request);
    else this.record(request);
  }

  /** Ignores echoes, and anything older than what it holds. `askedAt` marks a consistent read. */
  record(request: WaitRequest, askedAt?: number): void {
    const { uid } = request.metadata;
    const version = versionOf(request);
    if (!this.isNews(request, askedAt)) return;
    if (!this.shard.takes(request)) return this.#remove(uid, version);
    // After an etcd restore, nothing that was decided about the later copy holds.
    if (isAfter(this.#entries.get(uid)?.version ?? "", version)) this.#remove(uid, version);
    const known = this.#entries.get(uid);
    const previous = known?.request;
    const entry = known ?? this.#newEntry(request);
    this.#update(entry, request, previous);
    entry.version = version;
    entry.receivedAt = this.cluster.clock.now();
    const namesake = this.#named.get(keyOf(request.metadata));
    if (!namesake || supersedes(version, namesake, askedAt))
      this.#named.set(keyOf(request.metadata), entry);
    const next = entry.request;
    for (const listener of this.#listeners) listener(next, previous);
  }

  /** Fetches the spec of a request that did not fit, if there is room now. It never rejects. */
  async readmit(uid: string): Promise<void> {
    const entry = this.#entries.get(uid);
    if (!entry?.tooLarge || entry.readmitting) return;
    const [{ tenant }, cost] = [entry.cluster, entry.cost];
    // Taken during the fetch, so that one free place does not have every waiting spec fetched.
    if (tenant.take(cost, NEEDS)) return;
    entry.readmitting = true;
    const live = await this.#fetch(entry.request).catch(() => undefined);
    entry.readmitting = false;
    tenant.add(-cost);
    const previous = entry.request;
    if (this.#entries.get(uid) !== entry || !entry.tooLarge) return;
    if (live?.metadata.generation !== previous.metadata.generation) return;
    this.#hold(entry, { ...previous, spec: live.spec }, false);
    for (const listener of this.#listeners) listener(entry.request, previous);
  }

  /** Ends a relist, whose items have been recorded: whatever it should have had and did not is gone. */
  retain(
    listed: ReadonlySet<string>,
    { version, askedAt }: { version: Version; askedAt: number },
  ): void {
    for (const [uid, entry] of this.#entries) {
      const older = entry.receivedAt < askedAt || !isAfter(entry.version, version);
      if (older && !listed.has(uid)) this.#remove(uid, version);
    }
  }

  /** Asks the API server what became of a request. */
  async refresh(request: WaitRequest): Promise<void> {
    await this.#fetch(request);
  }

  async #fetch(request: WaitRequest): Promise<WaitRequest | undefined> {
    const askedAt = this.cluster.clock.now();
    const live = await this.cluster.client
      .call<WaitRequest>({ path: requestPath(request) })
      .catch(ignoreNotFound);
    if (live?.metadata.uid !== request.metadata.uid) this.#remove(request.metadata.uid, FOR_GOOD);
    if (live) this.record(live, askedAt);
    return live;
  }

  #newEntry(request: WaitRequest): Entry {
    const { uid, namespace, generation } = request.metadata;
    const entry: Entry = {
      request,
      hash: "",
      sameSpecSince: generation,
      ended: false,
      cluster: this.clusterOf(namespace),
      cost: 0,
      version: "",
      receivedAt: 0,
      bytes: 0,
    };
    this.#entries.set(uid, entry);
    return entry;
  }

  #update(entry: Entry, request: WaitRequest, previous: WaitRequest | undefined): void {
    const { generation } = request.metadata;
    const step = generation - (previous?.metadata.generation ?? NaN);
    const { hash: before, ended } = entry;
    if (step !== 0) {
      entry.hash = specHash(request.spec);
      entry.cost = costOf(request.spec);
      // A generation that was skipped may have had any spec.
      if (step !== 1 || entry.hash !== before) entry.sameSpecSince = generation;
    }
    entry.reason = blockingReason(request);
    entry.recorded = authorOf(request.metadata);
    entry.ended = hasEnded(request, entry.hash);
    this.#hold(entry, slim(request), entry.hash === before && !ended && !entry.tooLarge);
  }

  /** A request that is `running` keeps its room. A status is always held, since writes are changes to it. */
  #hold(entry: Entry, request: WaitRequest, running: boolean): void {
    const { tenant } = entry.cluster;
    const cost = entry.ended ? 0 : entry.cost;
    tenant.add(-entry.bytes);
    const before = tenant.held;
    entry.tooLarge = running ? void tenant.add(cost) : tenant.take(cost, NEEDS);
    entry.request = entry.ended ? remains(request) : request;
    if (entry.tooLarge) entry.request = { ...request, spec: outline(request.spec) };
    tenant.add(jsonBytes({ ...entry.request, spec: undefined }));
    entry.bytes = tenant.held - before;
  }

  /** A real deletion carries a newer version. Pepr's relist only guesses, so that is confirmed. */
  #recordDeletion(request: WaitRequest): void {
    const held = this.get(request.metadata.uid);
    if (this.isNews(request)) return this.#remove(request.metadata.uid, versionOf(request));
    if (!held) return;
    this.refresh(held).catch(() =>
      this.cluster.clock.after(1_000, () => this.#recordDeletion(request)),
    );
  }

  isNews(request: WaitRequest, askedAt?: number): boolean {
    const { uid } = request.metadata;
    const held = this.#entries.get(uid) ?? this.#tombstones.get(uid);
    return !held || supersedes(versionOf(request), held, askedAt);
  }

  /** Forgets a request that was not there at `version`. */
  #remove(uid: string, version: Version): void {
    this.#tombstones.set(uid, { version, receivedAt: this.cluster.clock.now() });
    const entry = this.#entries.get(uid);
    if (!entry) return;
    const { request } = entry;
    this.#entries.delete(uid);
    const key = keyOf(request.metadata);
    if (this.#named.get(key) === entry) this.#named.delete(key);
    entry.cluster.tenant.add(-entry.bytes);
    for (const listener of this.#listeners) listener(undefined, request);
  }
}

function keyOf({ namespace, name }: { namespace: string; name: string }): string {
  return `${namespace}/${name}`;
}
