import type { Shortage } from "../../base/byte-budget";
import { sleep } from "../../base/clock";
import { inSlices, type Steps } from "../pacing";
import { tooLarge } from "../tenant";
import { earlier, later } from "../version";
import { Draft, type Mark } from "./draft";
import type { Lister } from "./lister";
import type { Excess } from "./refusals";
import type { Seat } from "./seat";
import type { View } from "./view";

/** Pauses in which the watch can deliver what a list has found. After the last but one, it reconnects. */
const WATCH_PATIENCE = [2, 8, 40, 150, 300, 500];
/** Heap for remembering that one object has changed. */
const MARK = 192;

/** Lists some of one tenant's views, and merges that with what the watch says meanwhile. */
export class Round {
  /** Of each view that could not be read. */
  readonly errors = new Map<View, unknown>();
  /** Views whose list is older than the watch that another round has started since. */
  readonly outrun: View[] = [];
  readonly #seat: Seat;
  readonly #drafts: Draft[];
  readonly #latest = new Map<string, Mark>();
  #shortage?: Shortage;

  constructor(seat: Seat, views: View[]) {
    this.#seat = seat;
    this.#drafts = views.map(view => (view.draft = new Draft(view)));
  }

  /** Takes every event on the collection. */
  hear(key: string, mark: Mark): void {
    if (!this.#latest.has(key)) this.#shortage ??= this.#seat.tenant.bytes.take(MARK);
    if (!this.#shortage) this.#latest.set(key, mark);
  }

  async run(lister: Lister, signal: AbortSignal): Promise<void> {
    const { informer, tenant } = this.#seat;
    const { clock, highest, starts } = informer;
    const askedAt = clock.now();
    informer.rounds.add(this);
    try {
      await lister.fill(this.#drafts, signal);
      const versions = this.#drafts.flatMap(draft => draft.version ?? []);
      if (versions.length > 0) {
        informer.noteLists(versions.reduce(earlier), versions.reduce(later), highest);
        await this.#awaitWatch();
      }
      const oldest = versions.length > 0 ? versions.reduce(earlier) : "";
      await this.#inSlices(this.#commit({ askedAt, oldest, starts }));
    } finally {
      informer.rounds.delete(this);
      tenant.bytes.release(this.#latest.size * MARK);
      const sent = informer.outbox.send();
      await Promise.all([sent, this.#inSlices(this.#discard())]);
    }
  }

  /** A list is often just ahead of the watch. Taking it at once would skip states, and so be a gap. */
  async #awaitWatch(): Promise<void> {
    const { informer } = this.#seat;
    for (const [index, pause] of WATCH_PATIENCE.entries()) {
      if (!informer.watching || !(await this.#inSlices(this.#isAhead()))) return;
      if (index === WATCH_PATIENCE.length - 1) informer.reconnect();
      await sleep(informer.clock, pause);
    }
    if (await this.#inSlices(this.#isAhead())) informer.distrustWatch();
  }

  *#isAhead(): Steps<boolean> {
    for (const draft of this.#drafts) {
      if (!draft.wanted || draft.view.events !== "flowing") continue;
      if (draft.view.diff(draft.contents(this.#latest)).length > 0) return true;
      yield;
    }
    return false;
  }

  *#commit(round: { askedAt: number; oldest: string; starts: number }): Steps {
    const { informer } = this.#seat;
    const wasWatching = informer.watching;
    let names: Excess | undefined;
    for (const draft of this.#drafts) {
      const { view, version, shortage } = draft;
      view.draft = undefined;
      if (!view.subscribers) continue;
      if (shortage) {
        const excess = "name" in view.query ? (names ??= this.#namesTogether()) : draft;
        this.errors.set(view, informer.refuse(view, excess, shortage));
      } else if (draft.error) this.errors.set(view, draft.error);
      else if (this.#shortage) {
        const needed = this.#latest.size * MARK;
        this.errors.set(view, tooLarge("the changes to its objects need", needed, this.#shortage));
      } else if (informer.watchFrom(round.oldest, version!, round.starts)) {
        this.#replace(draft, round.askedAt, wasWatching);
      } else this.outrun.push(view);
      yield;
    }
  }

  #replace(draft: Draft, askedAt: number, wasWatching: boolean): void {
    const { informer } = this.#seat;
    const { view } = draft;
    const resyncs = informer.watching && !(wasWatching && view.events === "flowing");
    const list = { version: draft.version!, askedAt };
    const update = view.replace(draft.contents(this.#latest), list, informer.watched);
    view.listedBytes = draft.listedBytes;
    informer.refusals.forget(view);
    if (update.changes.length > 0 || update.gap || resyncs) informer.publish(view, update);
  }

  /** Each name may fit alone, but a target needs all of its names. */
  #namesTogether(): Excess {
    const total = { count: 0, needed: 0, listedBytes: 0 };
    for (const { view, needed, listedBytes } of this.#drafts) {
      if (!("name" in view.query)) continue;
      total.needed += needed;
      total.listedBytes += listedBytes;
    }
    return total;
  }

  *#discard(): Steps {
    for (const draft of this.#drafts) yield* draft.discard();
  }

  #inSlices<T>(steps: Steps<T>): Promise<T> {
    return inSlices(steps, this.#seat.informer.clock, this.#seat.tenant.cpu);
  }
}
