import { backOff } from "../../base/back-off";
import type { Timer } from "../../base/clock";
import { retryAfterOf } from "../errors";
import type { KubeObject } from "../objects";
import { earlier, isAfter, versionOf, type Version } from "../version";
import type { SharedInformer } from "./shared-informer";
import type { Query } from "./source";
import type { Store } from "./store";
import { View, type Listener, type Update } from "./view";

const RESYNC = { first: 1_000, cap: 15_000 };

/**
 * A view, as its reader uses it. `objects` is meaningless until `hasRead`, and the listener hears
 * nothing from before that. While not `hasSynced`, it is only the last known state.
 */
export class Subscription<T extends KubeObject = KubeObject> extends View<T> {
  /** Why the latest read failed. */
  error?: unknown;
  /** The version of its first read. */
  #since?: Version;
  /** Set by `keepSynced`. It counts the reads since it was last synced. */
  #tries?: number;
  #resync?: Timer | "reading";

  constructor(
    readonly informer: SharedInformer,
    query: Query,
    store: Store,
    private readonly listener: Listener,
  ) {
    super(query, store);
    informer.add(this);
  }

  get hasRead(): boolean {
    return this.#since !== undefined;
  }

  /** Every change is on its way to the listener, so there is no need to poll. */
  get hasSynced(): boolean {
    return this.hasRead && this.events === "flowing" && this.informer.watching;
  }

  /** A consistent read, asked for after this call. After `TooLarge`, what it held stays charged until `close`. */
  async read(signal?: AbortSignal): Promise<void> {
    if (this.closed) return;
    try {
      await this.informer.read(this, signal);
    } catch (error) {
      throw (this.error = error);
    }
    // Closed meanwhile, it is empty without having been listed.
    if (this.closed) return;
    this.error = undefined;
    // After an etcd restore, its first read would hide every late event.
    this.#since = earlier(this.#since ?? this.version, this.version);
  }

  /** Takes an object that the caller already has for its first read. */
  startFrom(object: T, version: Version): this {
    this.informer.startFrom(this, object, version);
    this.#since = version;
    return this;
  }

  /** Whether every change from before its last read is known to have reached the listener. */
  async catchUp(signal?: AbortSignal): Promise<boolean> {
    if (this.showsItsHistory) return true;
    const { watched, watcher } = this.informer;
    // Where no watch is allowed, lists are all that there is.
    const caughtUp = !watched || (await watcher!.catchUp(this.objects.size > 0, signal));
    return caughtUp && this.events !== "lost";
  }

  /** Reads by itself whenever it is not synced, and calls the listener after each try. */
  keepSynced(): this {
    this.#tries = 0;
    void this.#sync();
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    if (this.#resync !== "reading") this.informer.clock.cancel(this.#resync);
    // What is about to be emptied must not be taken for what was read.
    this.#since = undefined;
    this.informer.remove(this);
  }

  notify(update: Update): void {
    if (this.#since === undefined) return;
    const [change] = update.changes;
    if (change?.late && !isAfter(versionOf(change.object), this.#since)) return;
    if (update.source === "watch" && !change) void this.#sync();
    this.listener(update);
  }

  async #sync(): Promise<void> {
    if (this.#tries === undefined || this.#resync === "reading") return;
    const { clock } = this.informer;
    clock.cancel(this.#resync);
    if (this.hasSynced && !this.error) return void (this.#tries = 0);
    this.#resync = "reading";
    // The listener finds the failure in `error`.
    await this.read().catch(() => undefined);
    this.#resync = undefined;
    if (this.closed) return;
    this.#tries = this.hasSynced && !this.error ? 0 : this.#tries + 1;
    if (this.#tries > 0) {
      const pause = backOff(this.#tries, RESYNC, clock.jitter());
      const delay = Math.max(pause, retryAfterOf(this.error));
      this.#resync = clock.after(delay, () => void this.#sync());
    }
    this.listener({ source: "live", changes: [], gap: false });
  }
}
