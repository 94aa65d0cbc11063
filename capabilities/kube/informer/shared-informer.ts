import { clamp } from "ramda";
import { sleep, type Clock } from "../../base/clock";
import { coalesce } from "../../base/coalesce";
import { retryAfterOf } from "../errors";
import type { Link, WatchEvent } from "../list-watch";
import type { KubeObject } from "../objects";
import { isTooLarge } from "../tenant";
import { earlier, isAfter, later, versionOf, type Version } from "../version";
import { Indexer } from "./indexer";
import { Lister, type Listing } from "./lister";
import { RetryWatcher } from "./retry-watcher";
import { keyIn, type Source } from "./source";
import { measure, ObjectSet, type Store } from "./store";
import type { Update, View } from "./view";

/** What a tenant is charged for a watch's socket, its buffers and its informer, and for each view. */
const BYTES = { watch: 64 * 2 ** 10, view: 1_024 };
/** Each reader honours a longer Retry-After by itself. This stays short enough for a final look. */
const pauseAfter = (error: unknown): number => clamp(1_000, 2_000, retryAfterOf(error));
/** Pauses in which the watch can deliver what a list has found. After the last but one, it reconnects. */
const WATCH_PATIENCE = [2, 8, 40, 150, 300, 500];

/** One watch on a collection, feeding every view of it. It keeps only objects that a view wants. */
export class SharedInformer {
  readonly clock: Clock;
  /** Unset where the collection can only be listed. */
  watcher?: RetryWatcher;
  readonly #lister: Lister;
  readonly #index = new Indexer();
  /** The views that have been paid for, by tenant. */
  readonly #paid = new Map<Store, Set<View>>();
  readonly #nextList = coalesce(this.#listAsked.bind(this));
  #asked = new Set<View>();
  #notBefore = -Infinity;
  /** While a list is on its way: the version of each key's latest event. */
  #heard?: Map<string, Version>;
  /** The highest version seen. A consistent list is never below it, unless etcd was restored. */
  #highest: Version = "";

  constructor(
    private readonly source: Source,
    link: Link,
    /** It opens no watch for as long as lists alone show every change. */
    private readonly prefersLists: boolean,
    private readonly onIdle: () => void,
  ) {
    this.clock = link.clock;
    this.#lister = new Lister(link, source, this.#index);
    if (source.watchable === false) return;
    this.watcher = new RetryWatcher(link, source, {
      event: event => this.#onEvent(event),
      interrupted: lost => this.#interrupt(lost),
    });
  }

  get watching(): boolean {
    return this.watcher?.healthy ?? false;
  }

  /** Whether a watch is allowed at all. */
  get watched(): boolean {
    return this.watcher !== undefined && !this.watcher.refused;
  }

  add(view: View): void {
    this.#index.add(view);
  }

  remove(view: View): void {
    const own = this.#paid.get(view.store);
    if (own?.delete(view)) view.store.tenant.add(-costOf(view, own));
    if (own?.size === 0) this.#paid.delete(view.store);
    this.#index.remove(view);
    view.held.clear();
    if (this.#index.all.size > 0) return;
    this.stopWatching();
    this.onIdle();
  }

  /** Brings a view up to a moment after this call. Reads that are asked for together go together. */
  async read(view: View, signal?: AbortSignal): Promise<void> {
    const own = this.#paid.get(view.store) ?? new Set();
    const owed = own.has(view) ? 0 : costOf(view, own);
    const refusal = view.store.tenant.take(owed, "watching its objects needs");
    if (refusal) throw refusal;
    this.#paid.set(view.store, own.add(view));
    this.#asked.add(view);
    const error = (await this.#nextList(signal)).get(view);
    if (error) throw error;
  }

  /** Starts a view from an object that the caller has just written or read, to miss no later version. */
  startFrom(view: View, object: KubeObject, version: Version): void {
    const found = new ObjectSet(view.store);
    found.set(keyIn(this.source, object.metadata), measure(object));
    view.replace(found, { version, askedAt: -Infinity }, false);
    this.watcher?.start(version);
  }

  stopWatching(): void {
    this.watcher?.stop();
    this.watcher = undefined;
  }

  #onEvent({ type, object }: WatchEvent): void {
    const key = keyIn(this.source, object.metadata);
    this.#highest = later(this.#highest, versionOf(object));
    this.#heard?.set(key, versionOf(object));
    const matching = new Set(this.#index.matching(object));
    const views = [...new Set([...matching, ...this.#index.holding(key)])];
    if (views.length === 0) return;
    this.source.transform?.apply(object);
    const measured = measure(object);
    const apply = (view: View): Update | undefined => {
      const selected = matching.has(view) ? "present" : "unselected";
      const what = type === "DELETED" ? "deleted" : selected;
      return view.apply({ key, object, what }, measured);
    };
    this.#publish(views.map(view => [view, apply(view)]));
  }

  /** Every view has changed before anyone hears, so nobody judges half of a change. */
  #publish(updates: [View, Update | undefined][]): void {
    for (const [view, update] of updates) {
      for (const { key } of update?.changes ?? []) this.#index.track(view, key);
    }
    for (const [view, update] of updates) if (update) view.notify(update);
  }

  #interrupt(lost: boolean): void {
    this.#publish([...this.#index.all].map(view => [view, view.interrupt(lost)]));
  }

  /** Returns the error of each view that could not be read. */
  async #listAsked(signal: AbortSignal): Promise<Map<View, unknown>> {
    // Taken before the pause: whoever asks during it awaits the next list, and must be read in that.
    const asked = [...this.#asked];
    this.#asked = new Set();
    const { clock } = this;
    if (clock.now() < this.#notBefore) await sleep(clock, this.#notBefore - clock.now(), signal);
    const views = asked.filter(view => !view.closed);
    for (const view of views) view.refusal = undefined;
    const [askedAt, highest] = [clock.now(), this.#highest];
    this.#heard = new Map();
    const listings = await this.#lister.list(views, signal);
    // A watch cannot start without the version of a list.
    if (this.#lister.reach === "get") this.stopWatching();
    const versions = listings.flatMap(({ version }) => version ?? []);
    const oldest = versions.length > 0 ? versions.reduce(earlier) : undefined;
    if (oldest && isAfter(highest, oldest)) this.#rewind();
    this.#highest = versions.reduce(later, this.#highest);
    await this.#awaitWatch(listings);
    this.#commit(listings, askedAt, oldest);
    const failed = listings.filter(({ error }) => error);
    for (const { error } of failed)
      if (!signal.aborted && !isTooLarge(error)) this.#notBefore = clock.now() + pauseAfter(error);
    return new Map(failed.map(({ view, error }) => [view, error]));
  }

  /** After an etcd restore, no version from before says anything, not even the watch's cursor. */
  #rewind(): void {
    this.#highest = "";
    this.#heard?.clear();
    for (const view of this.#index.all) view.version = "";
    this.watcher?.stop();
    this.#interrupt(true);
  }

  /** A list is often just ahead of the watch. Taking it at once would skip states, and so be a gap. */
  async #awaitWatch(listings: Listing[]): Promise<void> {
    const isAhead = (listing: Listing): boolean =>
      listing.view.events === "flowing" &&
      this.#merge(listing) &&
      listing.view.diff(listing.found).length > 0;
    for (const [index, pause] of WATCH_PATIENCE.entries()) {
      if (!this.watching || !listings.some(isAhead)) return;
      if (index === WATCH_PATIENCE.length - 1) this.watcher?.reconnect();
      await sleep(this.clock, pause);
    }
    if (listings.some(isAhead)) this.watcher?.distrust();
  }

  /** Where an event was newer than the list, what the view holds stands. False if the list is of no use. */
  #merge(listing: Listing): boolean {
    const { view, found, version } = listing;
    listing.error ??= view.refusal;
    if (!isUsable(listing)) return false;
    for (const [key, heard] of this.#heard!) {
      if (isAfter(heard, version!)) listing.error ??= found.set(key, view.held.measured.get(key));
    }
    return !listing.error;
  }

  #commit(listings: Listing[], askedAt: number, oldest: Version | undefined): void {
    const wasWatching = this.watching;
    const usable = listings.filter(listing => this.#merge(listing));
    const updates = listings.filter(listing => !isUsable(listing)).map(discard);
    this.#heard = undefined;
    const polls = this.#listsSuffice(usable);
    if (oldest !== undefined && !polls) this.watcher?.start(oldest);
    for (const { view, found, version } of usable) {
      const resyncs = this.watching && !(wasWatching && view.events === "flowing");
      const update = view.replace(found, { version: version!, askedAt }, this.watched);
      if (polls) view.events = "lost";
      if (update.changes.length > 0 || update.gap || resyncs) updates.push([view, update]);
    }
    this.#publish(updates);
  }

  /** See `View.showsItsHistory`. */
  #listsSuffice(listings: Listing[]): boolean {
    if (!this.prefersLists || this.watching) return false;
    return listings.every(({ view, found }) => "name" in view.query && found.objects.size > 0);
  }
}

/** The first of a tenant's views pays for the watch. */
function costOf(view: View, others: Set<View>): number {
  return BYTES.view + view.queryId.length + (others.size > 0 ? 0 : BYTES.watch);
}

function isUsable({ view, error }: Listing): boolean {
  return !error && !view.closed;
}

function discard({ view, found, error }: Listing): [View, Update | undefined] {
  found.clear();
  return [view, isTooLarge(error) ? view.refuse(error) : undefined];
}
