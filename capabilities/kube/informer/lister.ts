import { groupBy } from "ramda";
import { hasCode } from "../errors";
import { getObject, scan, type Link } from "../list-watch";
import type { Collection, KubeObject } from "../objects";
import type { Version } from "../version";
import type { Indexer } from "./indexer";
import { keyIn, narrow, wantsOnlyMetadata, type Source } from "./source";
import { measure, ObjectSet } from "./store";
import type { View } from "./view";

/** More than these, asked together, share one list. The API server finds a name without a scan. */
const MOST_SEPARATE = { queries: 16, selectors: 4 };
/** A shared list is given up once it has brought this many unwanted bytes for each query. */
const BYTES_PER_CALL = 64 * 2 ** 10;
/** Of one tenant in one cluster. The API server builds each page in memory, and dozens of large ones stall it. */
const LISTS_AT_ONCE = 6;

/** Thrown to stop reading a list. */
const ENOUGH = new Error("the rest of the list is not wanted");

/** What a list found for one view. It ends with a version or an error. */
export interface Listing {
  view: View;
  found: ObjectSet;
  version?: Version;
  error?: unknown;
}

/** Makes consistent lists of one collection. */
export class Lister {
  /** The widest read that has not been refused. RBAC can grant `list` on some names only, or just `get`. */
  reach: "collection" | "names" | "get" = "collection";

  constructor(
    private readonly link: Link,
    private readonly source: Source,
    private readonly index: Indexer,
  ) {}

  /** It does not reject. The caller has to keep or clear what was found. */
  async list(views: View[], signal: AbortSignal): Promise<Listing[]> {
    const all = views.map(view => ({ view, found: new ObjectSet(view.store) }));
    const groups = Object.values(groupBy(({ view }: Listing) => view.queryId, all)) as Listing[][];
    const selectors = groups.filter(([first]) => "selector" in first!.view.query).length;
    const many = groups.length > MOST_SEPARATE.queries || selectors > MOST_SEPARATE.selectors;
    // Each owner's own list would be the whole collection again.
    const byOwner = views.some(({ query }) => "owner" in query);
    const listAll = (): Promise<Version | void> =>
      this.#scan(this.source, all, signal, byOwner ? Infinity : groups.length).catch(error => {
        if (!hasCode(error, 403)) throw error;
        this.reach = "names";
      });
    if ((many || byOwner) && this.reach === "collection") await this.#settle(all, listAll);
    const left = groups
      .map(group => group.filter(({ version, error }) => version === undefined && !error))
      .filter(group => group.length > 0);
    await Promise.all(left.map(group => this.#settle(group, () => this.#listOne(group, signal))));
    return all;
  }

  async #listOne(group: Listing[], signal: AbortSignal): Promise<Version | void> {
    const { query } = group[0]!.view;
    const name = this.link.mayGet && "name" in query ? query.name : undefined;
    try {
      if (!name || this.reach !== "get")
        return await this.#scan(narrow(this.source, query), group, signal);
    } catch (error) {
      if (!name || !hasCode(error, 403)) throw error;
    }
    const object = await getObject(this.link.client, this.source, name, signal);
    if (object) this.#give(object, group);
    this.reach = "get";
    return "";
  }

  /** With `queries`, it is a shared list. Returns no version if it was given up. */
  async #scan(
    collection: Collection,
    listings: Listing[],
    signal: AbortSignal,
    queries = Infinity,
  ): Promise<Version | void> {
    const open = new Map(listings.map(listing => [listing.view, listing]));
    const { lists } = listings[0]!.view.store;
    let unwanted = 0;
    const each = (object: KubeObject): void => {
      const takers = this.index.matching(object).flatMap(view => open.get(view) ?? []);
      if (takers.length > 0) this.#give(object, takers);
      else if (queries < Infinity) unwanted += measure(object).bytes;
      for (const { view, error } of takers) if (error) open.delete(view);
      if (open.size === 0 || unwanted > queries * BYTES_PER_CALL) throw ENOUGH;
    };
    const metadataOnly = wantsOnlyMetadata(this.source);
    const onProgress = (): void => void (lists.deliveredAt = this.link.clock.now());
    const options = { each, signal, metadataOnly, onProgress };
    try {
      return await scan(this.link.client, collection, options);
    } catch (error) {
      for (const { found } of listings) found.clear();
      if (error !== ENOUGH) throw error;
    }
  }

  #give(object: KubeObject, takers: Listing[]): void {
    this.source.transform?.apply(object);
    const measured = measure(object);
    for (const listing of takers) {
      listing.error ??= listing.found.set(keyIn(this.source, object.metadata), measured);
      // What it holds may be the room that the others need.
      if (listing.error) listing.found.clear();
    }
  }

  async #settle(listings: Listing[], list: () => Promise<Version | void>): Promise<void> {
    const { lists } = listings[0]!.view.store;
    if (++lists.running > (this.link.listsAtOnce ?? LISTS_AT_ONCE))
      await new Promise<void>(go => lists.waiting.push(go));
    try {
      const version = (await list()) ?? undefined;
      for (const listing of listings) if (!listing.error) listing.version = version;
    } catch (error) {
      for (const listing of listings) listing.error ??= error;
    }
    lists.running--;
    lists.waiting.shift()?.();
  }
}
