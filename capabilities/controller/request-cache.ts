import { authorOf } from "../api/author";
import { specHash } from "../api/spec-hash";
import type { Spec } from "../api/spec";
import { requestPath, type WaitRequest } from "../api/wait-request";
import { hasCode } from "../kube/errors";
import type { Link } from "../kube/list-watch";
import { unlimitedTenant, type Tenant } from "../kube/tenant";
import { isAfter, later, supersedes, versionOf, type Held, type Version } from "../kube/version";
import { heapSize, REQUEST_BYTES, startSize, statusSize } from "./footprint";
import { outline, remains, slim } from "./held-copy";
import { Shard } from "./shard";
import type { Tenants } from "./tenants";

/** Long enough for any reply or event that was in flight when a request went. */
const TOMBSTONE_LIFE = 60_000;
/** Later than any version. */
const FOR_GOOD = "9".repeat(40);
/** Bytes. Shedding a smaller spec would save next to nothing. */
const ALWAYS_HELD = 1_024;
/** What a finished request wants. It has no outline, so its next version is read anew. */
const RETIRED = Infinity;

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
  /** The heap that the spec takes, as it is held. */
  readonly specBytes: number;
  /** Set while only an outline of the spec is held: the bytes that all of it and a run would take. */
  readonly wanted?: number;
}

type Entry = { -readonly [Key in keyof HeldRequest]: HeldRequest[Key] } & Held & {
    home: Home;
    /** What its namespace is charged. */
    bytes: number;
  };

/** One namespace's requests. */
interface Home {
  namespace: string;
  tenant: Tenant;
  /** For a moment, two can have the same name. */
  count: number;
  named: Map<string, Entry>;
}

/**
 * The newest known copy of each of a shard's requests, whether Pepr or a reply brought it. It holds
 * only what the operator reads, and only an outline of a spec that does not fit.
 */
export class RequestCache {
  readonly #link: Link;
  readonly #entries = new Map<string, Entry>();
  readonly #homes = new Map<string, Home>();
  readonly #listeners: RequestListener[] = [];
  /** Oldest first. A request that only changed shard can come back, with a later version. */
  readonly #tombstones = new Map<string, Held>();
  #delivered: Version = "";
  #tenants?: Tenants;

  constructor(
    link: Link,
    readonly shard: Shard = new Shard(),
  ) {
    this.#link = link;
  }

  /** Every change up to this version has come from Pepr's binding or from a relist. */
  get delivered(): Version {
    return this.#delivered;
  }

  /** To be called before anything is recorded. */
  chargeTo(tenants: Tenants): void {
    this.#tenants = tenants;
  }

  get(uid: string): WaitRequest | undefined {
    return this.#entries.get(uid)?.request;
  }

  held(uid: string): HeldRequest | undefined {
    return this.#entries.get(uid);
  }

  named(namespace: string, name: string): WaitRequest | undefined {
    return this.#homes.get(namespace)?.named.get(name)?.request;
  }

  uids(): Iterable<string> {
    return this.#entries.keys();
  }

  onChange(listener: RequestListener): void {
    this.#listeners.push(listener);
  }

  /** Takes an event from Pepr's binding. */
  deliver(type: "ADDED" | "MODIFIED" | "DELETED", request: WaitRequest): void {
    this.#delivered = later(this.#delivered, versionOf(request));
    if (type === "DELETED") this.#recordDeletion(request);
    else this.record(request);
  }

  /** Ignores echoes, and anything older than what it holds. `askedAt` marks a consistent read. */
  record(request: WaitRequest, askedAt?: number): void {
    const { uid, name } = request.metadata;
    const version = versionOf(request);
    if (!this.#isNews(request, askedAt)) return;
    if (!this.shard.takes(request)) return this.#remove(uid, version);
    // After an etcd restore, nothing that was decided about the later copy holds.
    if (isAfter(this.#entries.get(uid)?.version ?? "", version)) this.#remove(uid, version);
    const known = this.#entries.get(uid);
    const previous = known?.request;
    const entry = known ?? this.#newEntry(request);
    const { tenant, named } = entry.home;
    tenant.cpu.measure(() => this.#update(entry, request, previous));
    entry.version = version;
    entry.receivedAt = this.#link.clock.now();
    const namesake = named.get(name);
    if (!namesake || supersedes(version, namesake, askedAt)) named.set(name, entry);
    const next = entry.request;
    for (const listener of this.#listeners) listener(next, previous);
  }

  /** Keeps only an outline of its spec. */
  shed(uid: string): void {
    const entry = this.#entries.get(uid);
    if (!entry || entry.wanted !== undefined || entry.specBytes <= ALWAYS_HELD) return;
    const { spec } = entry.request;
    entry.wanted = entry.specBytes + startSize(spec, entry.home.tenant);
    this.#hold(entry, { ...entry.request, spec: outline(spec) });
  }

  /** Fetches a spec that was shed. The caller has seen to the room. */
  async restore(request: WaitRequest): Promise<void> {
    const live = await this.#fetch(request);
    const entry = this.#entries.get(request.metadata.uid);
    const { uid, generation } = entry?.request.metadata ?? {};
    if (entry?.wanted === undefined || entry.wanted === RETIRED || !live) return;
    if (live.metadata.uid !== uid || live.metadata.generation !== generation) return;
    entry.wanted = undefined;
    this.#hold(entry, { ...entry.request, spec: live.spec });
  }

  /** For one whose stored verdict is final. Any later version is held in full again. */
  retire(uid: string): void {
    const entry = this.#entries.get(uid);
    if (!entry) return;
    entry.wanted = RETIRED;
    this.#hold(entry, remains(entry.request));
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
    this.#delivered = version;
  }

  /** Asks the API server what became of a request. */
  async refresh(request: WaitRequest): Promise<void> {
    await this.#fetch(request);
  }

  async #fetch(request: WaitRequest): Promise<WaitRequest | undefined> {
    const askedAt = this.#link.clock.now();
    const live = await this.#link.client
      .call<WaitRequest>({ path: requestPath(request) })
      .catch((error: unknown) => (hasCode(error, 404) ? undefined : Promise.reject(error)));
    if (live?.metadata.uid !== request.metadata.uid) this.#remove(request.metadata.uid, FOR_GOOD);
    if (live) this.record(live, askedAt);
    return live;
  }

  #newEntry(request: WaitRequest): Entry {
    const { uid, namespace, generation } = request.metadata;
    let home = this.#homes.get(namespace);
    if (!home) {
      const tenant = this.#tenants?.hold(namespace).tenant ?? unlimitedTenant();
      this.#homes.set(namespace, (home = { namespace, tenant, count: 0, named: new Map() }));
    }
    home.count++;
    const entry: Entry = {
      request,
      hash: "",
      recorded: undefined,
      sameSpecSince: generation,
      specBytes: 0,
      wanted: undefined,
      version: "",
      receivedAt: 0,
      home,
      bytes: 0,
    };
    this.#entries.set(uid, entry);
    return entry;
  }

  #update(entry: Entry, request: WaitRequest, previous: WaitRequest | undefined): void {
    const { generation } = request.metadata;
    const step = generation - (previous?.metadata.generation ?? NaN);
    if (step !== 0) {
      const hash = specHash(request.spec);
      // A generation that was skipped may have had any spec.
      if (step !== 1 || hash !== entry.hash) entry.sameSpecSince = generation;
      entry.hash = hash;
    }
    entry.recorded = authorOf(request.metadata);
    const held = entry.request;
    const spec =
      step === 0 && entry.wanted !== RETIRED ? held.spec : this.#admit(entry, request.spec);
    const { uid, name } = held.metadata;
    const known = { uid, name, namespace: entry.home.namespace, hash: entry.hash };
    this.#hold(entry, slim(request, spec, known));
  }

  /** Returns what to hold of a spec: all of it, if there is room for that and for a run. */
  #admit(entry: Entry, spec: Spec): Spec {
    const { bytes } = entry.home.tenant;
    const size = heapSize(spec);
    const wanted = size > ALWAYS_HELD ? size + startSize(spec, entry.home.tenant) : 0;
    const fits = !bytes.take(wanted);
    if (fits) bytes.release(wanted);
    entry.wanted = fits ? undefined : wanted;
    return fits ? spec : outline(spec);
  }

  /** A status cannot be shed, since writes are changes to it. */
  #hold(entry: Entry, request: WaitRequest): void {
    if (request.spec !== entry.request.spec || entry.specBytes === 0) {
      entry.specBytes = heapSize(request.spec);
    }
    const bytes = REQUEST_BYTES + entry.specBytes + statusSize(request.status);
    entry.home.tenant.bytes.release(entry.bytes);
    entry.home.tenant.bytes.force(bytes);
    entry.bytes = bytes;
    entry.request = request;
  }

  /** A real deletion carries a newer version. Pepr's relist only guesses, so that is confirmed. */
  #recordDeletion(request: WaitRequest): void {
    const held = this.get(request.metadata.uid);
    if (this.#isNews(request)) return this.#remove(request.metadata.uid, versionOf(request));
    if (!held) return;
    this.refresh(held).catch(() =>
      this.#link.clock.after(1_000, () => this.#recordDeletion(request)),
    );
  }

  #isNews(request: WaitRequest, askedAt?: number): boolean {
    const { uid } = request.metadata;
    const held = this.#entries.get(uid) ?? this.#tombstones.get(uid);
    return !held || supersedes(versionOf(request), held, askedAt);
  }

  /** Forgets a request that was not there at `version`. */
  #remove(uid: string, version: Version): void {
    const { clock } = this.#link;
    if (this.#tombstones.size === 0) clock.after(TOMBSTONE_LIFE, () => this.#sweepTombstones());
    this.#tombstones.delete(uid);
    this.#tombstones.set(uid, { version, receivedAt: clock.now() });
    const entry = this.#entries.get(uid);
    if (!entry) return;
    const { request, home } = entry;
    this.#entries.delete(uid);
    if (home.named.get(request.metadata.name) === entry) home.named.delete(request.metadata.name);
    home.tenant.bytes.release(entry.bytes);
    if (--home.count === 0) {
      this.#homes.delete(home.namespace);
      this.#tenants?.release(home.namespace);
    }
    for (const listener of this.#listeners) listener(undefined, request);
  }

  #sweepTombstones(): void {
    const { clock } = this.#link;
    for (const [uid, { receivedAt }] of this.#tombstones) {
      if (clock.now() - receivedAt < TOMBSTONE_LIFE) break;
      this.#tombstones.delete(uid);
    }
    if (this.#tombstones.size > 0) clock.after(TOMBSTONE_LIFE / 4, () => this.#sweepTombstones());
  }
}
