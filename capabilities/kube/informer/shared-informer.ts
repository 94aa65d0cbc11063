import type { Shortage } from "../../base/byte-budget";
import type { Clock } from "../../base/clock";
import { WHOLE_CPU } from "../../base/cpu-share";
import type { LookError } from "../errors";
import type { ItemEvent, Link } from "../list-watch";
import type { KubeObject, ObjectMeta } from "../objects";
import { inSlices, type Steps } from "../pacing";
import type { Tenant } from "../tenant";
import { isAfter, later, versionOf, type Version } from "../version";
import { fullCostOf, Handout, type Copies, type Copy } from "./copies";
import type { Mark } from "./draft";
import { Indexer } from "./indexer";
import { Outbox } from "./outbox";
import type { Excess, Refusals } from "./refusals";
import { RetryWatcher } from "./retry-watcher";
import type { Round } from "./round";
import { Seat } from "./seat";
import { wantsOnlyMetadata, type Source } from "./source";
import type { Change, Update, View } from "./view";

/** What all informers have in common. */
export interface Commons {
  link: Link;
  copies: Copies;
  refusals: Refusals;
  onIdle(informer: SharedInformer): void;
}

const UNSYNCED: Update = { source: "watch", changes: [], gap: false };

/** One watch on a collection, feeding every view of it. It keeps only objects that a view wants. */
export class SharedInformer {
  readonly views = new Indexer();
  readonly outbox: Outbox;
  /** Those in progress. */
  readonly rounds = new Set<Round>();
  readonly metadataOnly: boolean;
  /** The highest version seen. A consistent list is never below it, unless etcd was restored. */
  highest: Version = "";
  /** How often the watch has started from a list, and from which version it last did. */
  starts = 0;
  #origin: Version = "";
  #rewinds = 0;
  readonly #commons: Commons;
  readonly #seats = new Map<Tenant, Seat>();
  #watcher?: RetryWatcher;

  constructor(
    commons: Commons,
    readonly id: string,
    readonly source: Source,
  ) {
    this.#commons = commons;
    this.outbox = new Outbox(this.clock);
    this.metadataOnly = wantsOnlyMetadata(source);
    if (source.watchable === false) return;
    this.#watcher = new RetryWatcher(commons.link, source, {
      // A watch that several tenants share must not queue behind one tenant's long lines.
      payer: () => (this.#seats.size > 1 ? undefined : this.#heaviest()?.tenant),
      run: steps => this.#runForAll(steps),
      event: event => this.#route(event),
      interrupted: lost => this.#interrupt(lost),
    });
  }

  get link(): Link {
    return this.#commons.link;
  }

  get clock(): Clock {
    return this.link.clock;
  }

  get copies(): Copies {
    return this.#commons.copies;
  }

  get refusals(): Refusals {
    return this.#commons.refusals;
  }

  get idle(): boolean {
    return this.#seats.size === 0;
  }

  get watching(): boolean {
    return this.#watcher?.healthy ?? false;
  }

  /** Whether a watch is allowed at all. */
  get watched(): boolean {
    return this.#watcher !== undefined && !this.#watcher.refused;
  }

  get denial(): unknown {
    return this.#watcher?.denial;
  }

  seatOf(tenant: Tenant): Seat {
    const seat = this.#seats.get(tenant) ?? new Seat(this, tenant);
    this.#seats.set(tenant, seat);
    return seat;
  }

  leave(seat: Seat): void {
    this.#seats.delete(seat.tenant);
    if (this.idle) this.#commons.onIdle(this);
  }

  /** Starts a view from an object that the caller has just written or read, to miss no later version. */
  startFrom(view: View, object: KubeObject, version: Version): void {
    const copy = this.copies.adopt(object);
    const objects = new Map([[this.keyOf(object.metadata), object]]);
    this.publish(view, view.replace(objects, { version, askedAt: -Infinity }, false));
    this.copies.putBack(copy);
    void this.outbox.send();
    this.watchFrom(version, version, this.starts);
  }

  /** See `RetryWatcher.catchUp`. Where no watch is allowed, lists are all that there is. */
  async catchUp(view: View, signal?: AbortSignal): Promise<boolean> {
    return !this.watched || this.#watcher!.catchUp(view.objects.size > 0, signal);
  }

  /** A list has found what the watch did not deliver. */
  distrustWatch(): void {
    this.#watcher?.distrust();
  }

  /** Takes the versions of some lists, and the `highest` from when they were asked for. */
  noteLists(oldest: Version, newest: Version, highest: Version): void {
    if (oldest && isAfter(highest, oldest)) {
      this.highest = "";
      this.#rewinds++;
      this.#watcher?.rewind();
      this.#interrupt(true);
    }
    this.highest = later(this.highest, newest);
  }

  /**
   * Starts the watch at `from` unless it runs. Returns whether it brings every change after a list
   * that has the version `listed`, and was asked for after that many `starts`.
   */
  watchFrom(from: Version, listed: Version, starts: number): boolean {
    if (this.#watcher?.start(from)) {
      this.starts++;
      this.#origin = from;
    }
    return starts === this.starts || !listed || !isAfter(this.#origin, listed);
  }

  reconnect(): void {
    this.#watcher?.reconnect();
  }

  stopWatching(): void {
    this.#watcher?.close();
    this.#watcher = undefined;
  }

  /** Nobody hears before `outbox.send`, so nobody judges half of a change. */
  publish(view: View, update: Update): void {
    this.views.track(view, update.changes);
    this.outbox.add(view, update);
  }

  /** Its subscribers answer with a read, which tells them why. */
  refuse(view: View, excess: Excess, shortage: Shortage): LookError {
    if (view.events !== "refused") this.publish(view, UNSYNCED);
    view.events = "refused";
    return this.refusals.record(view, excess, shortage);
  }

  keyOf({ namespace, name }: ObjectMeta): string {
    return namespace && !this.source.namespace ? [namespace, name].join("/") : name;
  }

  close(): void {
    this.#watcher?.close();
  }

  #heaviest(): Seat | undefined {
    let heaviest;
    for (const seat of this.#seats.values()) if (seat.size > (heaviest?.size ?? 0)) heaviest = seat;
    return heaviest;
  }

  /** The tenant with most views pays, but one that is throttled does not hold the watch up for others. */
  async #runForAll(steps: Steps): Promise<void> {
    const payer = this.#heaviest()?.tenant.cpu ?? WHOLE_CPU;
    const shares = payer.hasTime ? [] : [...this.#seats.keys()].map(tenant => tenant.cpu);
    const turn = shares.find(cpu => cpu.hasTime) ?? shares.find(cpu => !cpu.overdrawn) ?? payer;
    await inSlices(steps, this.clock, turn, payer);
    await this.outbox.send();
  }

  *#route({ type, item }: ItemEvent): Steps {
    const rewinds = this.#rewinds;
    const mark = { version: versionOf(item) };
    this.highest = later(this.highest, mark.version);
    const key = this.keyOf(item.metadata);
    const matching = new Set(yield* this.views.matching(item));
    const handout = new Handout(this.copies, item, !this.metadataOnly);
    const prepare = function* (views: Iterable<View>): Steps {
      for (const { parts } of views) if (!handout.made(parts)) yield* handout.copyFor(parts);
    };
    try {
      yield* prepare(matching);
      // A list can give the object to another view whenever this gives way.
      while ([...this.views.holding(key)].some(({ parts }) => !handout.made(parts)))
        yield* prepare(this.views.holding(key));
      if (rewinds !== this.#rewinds) return;
      for (const round of this.rounds) round.hear(key, mark);
      for (const view of new Set([...matching, ...this.views.holding(key)])) {
        const selected = matching.has(view) ? "present" : "unselected";
        const copy = handout.made(view.parts)!;
        const what = type === "DELETED" ? "deleted" : selected;
        this.#apply(view, { key, object: copy.object, what }, copy, mark);
      }
    } finally {
      handout.end();
    }
  }

  #apply(view: View, change: Change, copy: Copy, mark: Mark): void {
    if (change.what === "present") view.draft?.hear(change.key, copy, mark);
    // One that has never been listed gets the object from its list.
    if (!view.subscribers || view.events === "refused" || !view.listed) return;
    const outcome = view.apply(change, copy);
    if ("changes" in outcome) return this.publish(view, outcome);
    const others = [...view.objects].filter(([key]) => key !== change.key);
    const needed = others.reduce(
      (sum, [, object]) => sum + fullCostOf(this.copies.of(object)),
      fullCostOf(copy),
    );
    this.refuse(view, { count: others.length + 1, needed, listedBytes: needed }, outcome);
  }

  /** Subscribers answer with a read, which syncs their view again. */
  #interrupt(lost: boolean): void {
    for (const view of this.views.all()) {
      if (view.events === "refused") continue;
      view.events = lost || view.events === "lost" ? "lost" : "overdue";
      this.publish(view, UNSYNCED);
    }
    void this.outbox.send();
  }
}
