import type { ApiClient } from "../cluster/client";
import { hasCode } from "../cluster/errors";
import { slim, versionOf } from "../cluster/objects";
import { requestPath, type WaitRequest } from "./wait-request";

/** Long enough for any reply or event that was in flight when a request was deleted. */
const TOMBSTONE_LIFE = 30_000;

/** `next` is undefined when the request is gone, and `previous` when it is new. */
export type RequestListener = (next?: WaitRequest, previous?: WaitRequest) => void;

/** The newest known copy of each request, by UID, whether a watch or a reply brought it. */
export class RequestCache {
  readonly #client: ApiClient;
  readonly #requests = new Map<string, WaitRequest>();
  readonly #uids = new Map<string, string>();
  readonly #listeners: RequestListener[] = [];
  #tombstones = [new Set<string>(), new Set<string>()];

  constructor(client: ApiClient) {
    this.#client = client;
    setInterval(() => {
      this.#tombstones = [new Set(), ...this.#tombstones.slice(0, 1)];
    }, TOMBSTONE_LIFE).unref();
  }

  get(uid: string): WaitRequest | undefined {
    return this.#requests.get(uid);
  }

  named(namespace: string, name: string): WaitRequest | undefined {
    return this.#requests.get(this.#uids.get(`${namespace}/${name}`) ?? "");
  }

  all(): IterableIterator<WaitRequest> {
    return this.#requests.values();
  }

  onChange(listener: RequestListener): void {
    this.#listeners.push(listener);
  }

  /** Ignores echoes, and anything older than what it holds. */
  record(request: WaitRequest): void {
    const { uid, namespace, name } = slim(request).metadata;
    const previous = this.#requests.get(uid);
    if (previous ? versionOf(request) <= versionOf(previous) : this.#buried(uid)) return;
    this.#requests.set(uid, request);
    const namesake = this.named(namespace, name);
    if (!namesake || versionOf(namesake) < versionOf(request))
      this.#uids.set(`${namespace}/${name}`, uid);
    for (const listener of this.#listeners) listener(request, previous);
  }

  /** A real deletion carries a newer version. A relist only guesses, so that is confirmed. */
  recordDeletion(request: WaitRequest): void {
    const held = this.#requests.get(request.metadata.uid);
    if (!held || versionOf(request) > versionOf(held)) return this.#remove(request.metadata.uid);
    this.refresh(held).catch(() => {
      setTimeout(() => this.recordDeletion(request), 1_000).unref();
    });
  }

  /** Asks the API server what became of a request. */
  async refresh(request: WaitRequest): Promise<void> {
    const live = await this.#client
      .call<WaitRequest>({ path: requestPath(request) })
      .catch((error: unknown) => (hasCode(error, 404) ? undefined : Promise.reject(error)));
    if (live?.metadata.uid !== request.metadata.uid) this.#remove(request.metadata.uid);
    if (live) this.record(live);
  }

  #buried(uid: string): boolean {
    return this.#tombstones.some(uids => uids.has(uid));
  }

  #remove(uid: string): void {
    this.#tombstones[0]?.add(uid);
    const previous = this.#requests.get(uid);
    if (!previous) return;
    this.#requests.delete(uid);
    const key = `${previous.metadata.namespace}/${previous.metadata.name}`;
    if (this.#uids.get(key) === uid) this.#uids.delete(key);
    for (const listener of this.#listeners) listener(undefined, previous);
  }
}
