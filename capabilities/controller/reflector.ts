import { identityOf, WAIT_REQUESTS, type WaitRequest } from "../api/wait-request";
import { sleep } from "../base/clock";
import { ONLY_METADATA, scan, watch, type Link } from "../kube/list-watch";
import type { Collection, KubeObject } from "../kube/objects";
import { retryForever } from "../kube/retry-forever";
import { later, versionOf, type Version } from "../kube/version";
import type { Failing } from "../status/write-check";
import type { RequestCache } from "./request-cache";

/** How long Pepr's watch may lag behind the check's own. */
const LAG = 2_000;

/** For one term as leader. Pepr tells neither when its list is complete, nor that its watch is silent. */
export class Reflector {
  /** Set during a list: since when it has made no progress. */
  listing?: Failing;
  readonly #collection: Collection;
  /** The cache is known to have every change up to this version. */
  #checked: Version = "";

  constructor(
    private readonly link: Link,
    private readonly requests: RequestCache,
    private readonly term: AbortSignal,
  ) {
    this.#collection = { resource: WAIT_REQUESTS, labelSelector: requests.shard.labelSelector };
  }

  /** Resolves once the cache holds every request as it was at some moment after the call. */
  async relist(onListed: (uid: string) => void): Promise<void> {
    const { link, requests, term } = this;
    const listing: Failing = (this.listing = { since: link.clock.now() });
    const attempt = async (): Promise<void> => {
      const askedAt = link.clock.now();
      const listed = new Set<string>();
      const each = (request: KubeObject): void => {
        listing.since = link.clock.now();
        listed.add(request.metadata.uid);
        requests.record(request as WaitRequest, askedAt);
        onListed(request.metadata.uid);
      };
      const version = await scan(link.client, this.#collection, { each, signal: term }).catch(
        (error: unknown) => Promise.reject((listing.error = error)),
      );
      requests.retain(listed, version, askedAt);
      this.#checked = version;
    };
    await retryForever("list requests", attempt, term, link.clock);
    this.listing = undefined;
  }

  /** Replays the changes since the last check or list. Rejects if it cannot tell. */
  async hasMissedChanges(): Promise<boolean> {
    const { link, requests, term } = this;
    const awaited: WaitRequest[] = [];
    await watch<WaitRequest>(link, this.#collection, {
      ...{ from: this.#checked, seconds: 1, signal: term, accept: ONLY_METADATA },
      onEvent: ({ type, object }) => {
        this.#checked = later(this.#checked, versionOf(object));
        if (type !== "BOOKMARK" && requests.isNews(object)) awaited.push(identityOf(object));
      },
    });
    if (awaited.length > 0) await sleep(link.clock, LAG, term);
    return awaited.some(request => requests.isNews(request));
  }
}
