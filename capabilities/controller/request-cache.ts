import { LRUCache } from "lru-cache";
import { WAIT_REQUESTS, type WaitRequest } from "../api/wait-request";
import { WeakCache } from "../base/weak-cache";
import { chargedTo, type Cluster } from "../kube/cluster";
import { ignoreNotFound } from "../kube/errors";
import { pathOf } from "../kube/objects";
import type { MemoryPool } from "../kube/tenant";
import { isAfter, supersedes, versionOf, type Held, type Version } from "../kube/version";
import { HeldRequest } from "./held-request";
import { Shard } from "./shard";
import { tenantOf } from "./tenants";

/** Far more requests than can go while one reply or event is in flight. */
const TOMBSTONES = 20_000;
/** Later than any version. */
const FOR_GOOD = "9".repeat(40);

/** The newest known copy of each of a shard's requests, whether Pepr or a reply brought it. */
export class RequestCache {
  /** `next` is undefined when the request is gone, and `previous` when it is new. */
  onChange?: (next?: WaitRequest, previous?: WaitRequest) => void;
  /** By UID. */
  readonly held = new Map<string, HeldRequest>();
  /** By namespace and name. For a moment, two requests can have the same. */
  readonly #named = new Map<string, HeldRequest>();
  readonly #clusters = new WeakCache<Cluster>();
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
    return this.held.get(uid)?.request;
  }

  named(namespace: string, name: string): WaitRequest | undefined {
    return this.#named.get(`${namespace}/${name}`)?.request;
  }

  /** Ignores echoes, and anything older than what it holds. `askedAt` marks a consistent read. */
  record(request: WaitRequest, askedAt?: number): void {
    const { uid, namespace, name } = request.metadata;
    const version = versionOf(request);
    const known = this.held.get(uid);
    if (!this.isNews(request, askedAt) && !(known?.awaitsSpec && known.version === version)) return;
    if (!this.shard.takes(request)) return this.#remove(uid, version);
    // After an etcd restore, nothing that was decided about the later copy holds.
    if (known && isAfter(known.version, version)) this.#remove(uid, version);
    const previous = this.get(uid);
    const held = this.held.get(uid) ?? new HeldRequest(request, this.clusterOf(namespace));
    this.held.set(uid, held);
    held.update(request);
    const key = `${namespace}/${name}`;
    const namesake = this.#named.get(key);
    if (!namesake || supersedes(version, namesake, askedAt)) this.#named.set(key, held);
    this.onChange?.(held.request, previous);
  }

  /** A real deletion carries a newer version. Pepr's relist only guesses, so that is confirmed. */
  recordDeletion(request: WaitRequest): void {
    const held = this.get(request.metadata.uid);
    if (this.isNews(request)) return this.#remove(request.metadata.uid, versionOf(request));
    if (!held) return;
    this.refresh(held).catch(() =>
      this.cluster.clock.after(1_000, () => this.recordDeletion(request)),
    );
  }

  /** Ends a relist, whose items have been recorded: whatever it should have had and did not is gone. */
  retain(listed: ReadonlySet<string>, version: Version, askedAt: number): void {
    for (const [uid, held] of this.held) {
      const older = held.receivedAt < askedAt || !isAfter(held.version, version);
      if (older && !listed.has(uid)) this.#remove(uid, version);
    }
  }

  /** Asks the API server what became of a request. */
  async refresh({ metadata: { namespace, name, uid } }: WaitRequest): Promise<void> {
    const live = await this.read(namespace, name);
    if (live?.metadata.uid !== uid) this.#remove(uid, FOR_GOOD);
  }

  /** Asks the API server for the request of that name, which may be another shard's. */
  async read(namespace: string, name: string): Promise<WaitRequest | undefined> {
    const askedAt = this.cluster.clock.now();
    const live = await this.cluster.client
      .call<WaitRequest>({ path: pathOf({ resource: WAIT_REQUESTS, namespace }, name) })
      .catch(ignoreNotFound);
    if (live) this.record(live, askedAt);
    return live;
  }

  isNews(request: WaitRequest, askedAt?: number): boolean {
    const { uid } = request.metadata;
    const held = this.held.get(uid) ?? this.#tombstones.get(uid);
    return !held || supersedes(versionOf(request), held, askedAt);
  }

  /** Forgets a request that was not there at `version`. */
  #remove(uid: string, version: Version): void {
    this.#tombstones.set(uid, { version, receivedAt: this.cluster.clock.now() });
    const held = this.held.get(uid);
    if (!held) return;
    const { namespace, name } = held.request.metadata;
    this.held.delete(uid);
    if (this.#named.get(`${namespace}/${name}`) === held)
      this.#named.delete(`${namespace}/${name}`);
    held.release();
    this.onChange?.(undefined, held.request);
  }
}
