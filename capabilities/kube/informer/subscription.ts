import { backOff } from "../../base/back-off";
import type { Timer } from "../../base/clock";
import { retryAfterOf } from "../errors";
import type { KubeObject } from "../objects";
import { earlier, isAfter, versionOf, type Version } from "../version";
import type { RetryWatcher } from "./retry-watcher";
import type { SharedInformer } from "./shared-informer";
import type { Listener, Update, View } from "./view";

const RESYNC = { first: 1_000, cap: 15_000 };
/** What a subscriber is charged for itself, and for what it works out about each object. */
const BYTES = { fixed: 1_024, perObject: 256 };

/** One user's hold on a view. It hears nothing from before its own first read. */
export class Subscription<T extends KubeObject = KubeObject> {
  readonly #informer: SharedInformer;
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

  constructor(informer: SharedInformer, view: View, listener: Listener) {
    this.#informer = informer;
    this.#view = view;
    this.#listener = listener;
    view.subscribers.add(this);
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

  get watcher(): Pick<RetryWatcher, "failure" | "denial"> | undefined {
    return this.#informer.watcher;
  }

  /**
   * A consistent read, asked for after this call. After `TooLarge`, what the view last held stays
   * charged until its subscribers close, which they should.
   */
  async read(signal?: AbortSignal): Promise<void> {
    if (!this.#listener) return;
    try {
      this.#pay();
      await this.#informer.read(this.#view, signal);
      // Closed meanwhile, its view may be empty without ever having been listed.
      if (!this.#listener) return;
      this.#pay();
    } catch (error) {
      throw (this.#error = error);
    }
    this.#error = undefined;
    // After an etcd restore, its first read would hide every late event.
    this.#since = earlier(this.#since ?? this.#view.version, this.#view.version);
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
    if (view.showsItsHistory) return true;
    const caughtUp = await this.#informer.catchUp(view, signal);
    return caughtUp && view.events !== "lost";
  }

  /** Reads by itself whenever it is not synced, and calls the listener after each try. */
  keepSynced(): this {
    this.#tries = 0;
    void this.#sync();
    return this;
  }

  close(): void {
    if (!this.#listener) return;
    if (this.#resync !== "reading") this.#informer.clock.cancel(this.#resync);
    this.#listener = this.#tries = this.#resync = undefined;
    const view = this.#view;
    view.store.tenant.add(-this.#paid);
    view.subscribers.delete(this);
    if (view.subscribers.size > 0) return;
    // What is about to be emptied must not be taken for what was read.
    this.#since = undefined;
    this.#informer.remove(view);
  }

  /** Called by the informer. */
  notify(update: Update): void {
    if (this.#since === undefined || !this.#listener) return;
    const [change] = update.changes;
    if (change?.late && !isAfter(versionOf(change.object), this.#since)) return;
    // Past the cap, the view refuses the next object that comes.
    this.#view.store.tenant.add(this.#cost - this.#paid);
    this.#paid = this.#cost;
    if (update.source === "watch" && !change) void this.#sync();
    this.#listener(update);
  }

  get #cost(): number {
    return BYTES.fixed + this.#view.id.length + BYTES.perObject * this.objects.size;
  }

  #pay(): void {
    const { tenant } = this.#view.store;
    const refusal = tenant.take(this.#cost - this.#paid, "following its objects needs", this.#cost);
    if (refusal) throw refusal;
    this.#paid = this.#cost;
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
}
