import { backOff } from "../../base/back-off";
import type { Timer } from "../../base/clock";
import { retryAfterOf } from "../errors";
import type { KubeObject } from "../objects";
import { isTooLarge } from "../tenant";
import { isAfter, versionOf, type Version } from "../version";
import { excluding, including, membersOf } from "./few";
import type { SharedInformer } from "./shared-informer";
import type { Update, View } from "./view";

const RESYNC = { first: 1_000, cap: 15_000 };
/** Heap for a subscription and its view, and for each character of its query. */
const HEAP = { fixed: 400, perCharacter: 6 };

export type Listener = (update: Update) => void;

/** One user's hold on a view. It hears nothing from before its own first read. */
export class Subscription<T extends KubeObject = KubeObject> {
  readonly #view: View;
  /** Undefined once it is closed. */
  #listener?: Listener;
  /** The version of its first read. */
  #since?: Version;
  #error?: unknown;
  /** What its tenant has been charged for it. */
  #paid = 0;
  /** Set by `keepSynced`. It counts the reads since it was last synced. */
  #tries?: number;
  #resync?: Timer | "reading";

  constructor(view: View, listener: Listener) {
    this.#view = view;
    this.#listener = listener;
    view.subscribers = including(view.subscribers, this);
  }

  /** Meaningless until `hasRead`. While not `hasSynced`, it is only the last known state. */
  get objects(): ReadonlyMap<string, T> {
    return this.#view.objects as Map<string, T>;
  }

  /** See `queryId`. */
  get queryId(): string {
    return this.#view.id;
  }

  get hasRead(): boolean {
    return this.#since !== undefined;
  }

  /** Every change is on its way to the listener, so there is no need to poll. */
  get hasSynced(): boolean {
    return this.hasRead && this.#view.events === "flowing" && this.#informer.watching;
  }

  /** When the list behind `objects` was asked for. */
  get askedAt(): number {
    return this.#view.askedAt;
  }

  /** Why the latest read failed. */
  get error(): unknown {
    return this.#error;
  }

  /** Why it has never been allowed to watch, if it has not. */
  get denial(): unknown {
    return this.#informer.denial;
  }

  get #informer(): SharedInformer {
    return this.#view.seat.informer;
  }

  /**
   * A consistent read, asked for after this call. After `TooLarge`, what the view last held stays
   * charged until its subscribers close, which they should.
   */
  async read(signal?: AbortSignal): Promise<void> {
    const view = this.#view;
    try {
      if (this.#paid === 0 && this.#listener) {
        const cost = HEAP.fixed + HEAP.perCharacter * view.id.length;
        view.seat.admit(cost);
        this.#paid = cost;
      }
      await view.seat.read(view, signal);
    } catch (error) {
      throw (this.#error = error);
    }
    this.#error = undefined;
    // Closed meanwhile, its view may be empty without ever having been listed.
    if (!this.#listener) return;
    const first = !this.hasRead;
    this.#since ??= view.version;
    // It was not listening when the view stopped fitting.
    if (first && view.events === "refused") return this.read(signal);
  }

  /** Takes an object that the caller already has for its first read. */
  startFrom(object: T, version: Version): this {
    this.#informer.startFrom(this.#view, object, version);
    this.#since = version;
    return this;
  }

  /** Whether every change from before its last read is known to have reached the listener. */
  async catchUp(signal?: AbortSignal): Promise<boolean> {
    const view = this.#view;
    if (view.showsItsHistory) return view.events !== "refused";
    const caughtUp = await this.#informer.catchUp(view, signal);
    return caughtUp && view.events !== "refused" && view.events !== "lost";
  }

  /** Reads by itself whenever it is not synced, and calls the listener after each try. */
  keepSynced(): this {
    this.#tries = 0;
    void this.#sync();
    return this;
  }

  /** Called by the informer. */
  notify(update: Update): void {
    if (this.#since === undefined || !this.#listener) return;
    const [change] = update.changes;
    if (change?.late && !isAfter(versionOf(change.object), this.#since)) return;
    if (update.source === "watch" && !change) void this.#sync();
    this.#listener(update);
  }

  close(): void {
    if (!this.#listener) return;
    if (this.#resync !== "reading") this.#informer.clock.cancel(this.#resync);
    this.#listener = this.#tries = this.#resync = undefined;
    const view = this.#view;
    view.seat.tenant.bytes.release(this.#paid);
    view.subscribers = excluding(view.subscribers, this);
    if (view.subscribers) return;
    // What is about to be emptied must not be taken for what was read.
    this.#since = undefined;
    view.seat.remove(view);
  }

  async #sync(): Promise<void> {
    if (this.#tries === undefined || this.#resync === "reading") return;
    const { clock } = this.#informer;
    clock.cancel(this.#resync);
    this.#resync = undefined;
    if (this.hasSynced && !this.#error) return void (this.#tries = 0);
    this.#resync = "reading";
    // The listener finds the failure in `error`.
    await this.read().catch(() => undefined);
    this.#resync = undefined;
    if (!this.#listener) return;
    if (isTooLarge(this.#error)) this.#unread();
    this.#tries = this.hasSynced && !this.#error ? 0 : this.#tries + 1;
    if (this.#tries > 0) {
      const delay = Math.max(
        backOff(this.#tries, RESYNC, clock.jitter()),
        retryAfterOf(this.#error),
      );
      this.#resync = clock.after(delay, () => void this.#sync());
    }
    this.#listener({ source: "live", changes: [], gap: false });
  }

  /** Lets go of objects that no longer fit, without closing. */
  #unread(): void {
    const view = this.#view;
    this.#since = undefined;
    if (view.events !== "refused") return;
    for (const subscriber of membersOf(view.subscribers)) if (subscriber.hasRead) return;
    view.seat.empty(view);
  }
}
