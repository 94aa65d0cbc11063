import { backOff, type BackOff } from "./back-off";
import type { Clock, Timer } from "./clock";
import { FairQueue } from "./fair-queue";
import { numberAt } from "./json";

const RECHECK = 50;

/** A task starts only while fewer than this many, of any priority, are running. */
export interface Slots {
  /** In its lane. */
  lane: number;
  shared: number;
  /** In place of both, for a lane with none of this priority running. Tasks that hang elsewhere cannot take these. */
  most: number;
}

export interface RetryQueueOptions {
  clock: Clock;
  /** By priority, 0 first. No number may grow from one to the next. */
  slots: Slots[];
  retry: BackOff;
  /** Called for the first failure in a row. */
  onFailure(key: string, error: unknown): void;
  /** How long after it became ready a task must still stand aside, as things are now. */
  yieldFor?(): number;
}

export interface Placement {
  delay?: number;
  priority?: number;
  /** Lanes take turns within each priority. A key stays in its first lane. */
  lane?: string;
}

export interface Failing {
  since: number;
  error?: unknown;
}

interface Item {
  readonly key: string;
  readonly namespace: string;
  task: () => Promise<void>;
  priority: number;
  /** `delayed` and `backingOff` have a timer; `ready` is in the queue for its priority. */
  state: "delayed" | "ready" | "running" | "backingOff";
  failures: number;
  readyAt: number;
  timer: Timer | undefined;
  /** It was added again while running, and runs again after this delay. */
  again: number | undefined;
}

/** Runs one task per key until it succeeds. An error's `retryAfter` lengthens the back-off. */
export class RetryQueue {
  readonly #options: RetryQueueOptions;
  readonly #items = new Map<string, Item>();
  /** By priority. */
  readonly #ready: FairQueue<Item>[];
  /** The priorities of each lane's tasks in flight, which can outlast their items. */
  readonly #running = new Map<string, number[]>();
  #inFlight = 0;
  #rechecking = false;
  #drained?: () => void;
  #failing?: Failing;

  constructor(options: RetryQueueOptions) {
    this.#options = options;
    this.#ready = options.slots.map(() => new FairQueue());
  }

  /** Set while tasks only fail. Undefined once one succeeds, or none is left. */
  get failing(): Failing | undefined {
    return this.#failing;
  }

  has(key: string): boolean {
    return this.#items.has(key);
  }

  /** Replaces the key's task and restarts its delay. It cuts neither a run nor a back-off short. */
  add(key: string, task: Item["task"], { delay = 0, priority = 0, lane }: Placement = {}): void {
    const item = this.#items.get(key) ?? {
      key,
      namespace: lane ?? "",
      task,
      priority,
      state: "delayed",
      failures: 0,
      readyAt: 0,
      timer: undefined,
      again: undefined,
    };
    this.#items.set(key, item);
    item.task = task;
    if (item.state === "ready" && priority >= item.priority) return;
    this.#ready[item.priority]!.delete(item);
    item.priority = priority;
    if (item.state === "running") item.again = delay;
    else if (item.state !== "backingOff") this.#schedule(item, "delayed", delay);
  }

  remove(key: string): void {
    const item = this.#items.get(key);
    if (!item) return;
    this.#options.clock.cancel(item.timer);
    this.#ready[item.priority]!.delete(item);
    this.#items.delete(key);
    if (this.#items.size > 0) return;
    this.#failing = undefined;
    this.#drained?.();
  }

  clear(): void {
    for (const key of [...this.#items.keys()]) this.remove(key);
  }

  /** Skips every delay, and resolves when nothing is left. */
  async flush(): Promise<void> {
    if (this.#items.size === 0) return;
    await new Promise<void>(resolve => {
      this.#drained = resolve;
      for (const item of [...this.#items.values()]) {
        if (item.state === "delayed") this.#schedule(item, "delayed", 0);
      }
    });
    this.#drained = undefined;
  }

  #schedule(item: Item, state: "delayed" | "backingOff", delay: number): void {
    const { clock } = this.#options;
    clock.cancel(item.timer);
    item.state = state;
    if (delay > 0) {
      // A flush leaves a moment, so that a task still ends before one that it adds begins.
      const wait = this.#drained && state === "delayed" ? 1 : delay;
      item.timer = clock.after(wait, () => this.#schedule(item, "delayed", 0));
      return;
    }
    item.state = "ready";
    item.readyAt = clock.now();
    item.timer = undefined;
    this.#ready[item.priority]!.add(item);
    this.#pump();
  }

  #pump(): void {
    const patience = this.#options.yieldFor?.() ?? 0;
    for (const [priority, ready] of this.#ready.entries()) {
      while (this.#inFlight < this.#options.slots[priority]!.most) {
        const item = ready.take(each => !this.#yields(each, patience) && this.#hasRoom(each));
        if (!item) break;
        void this.#run(item);
      }
    }
  }

  #hasRoom({ namespace, priority }: Item): boolean {
    const { lane, shared } = this.#options.slots[priority]!;
    const own = this.#running.get(namespace);
    return !own?.includes(priority) || (own.length < lane && this.#inFlight < shared);
  }

  #yields({ readyAt }: Item, patience: number): boolean {
    const { clock } = this.#options;
    if (patience === 0 || clock.now() - readyAt >= patience) return false;
    if (this.#rechecking) return true;
    this.#rechecking = true;
    clock.after(RECHECK, () => {
      this.#rechecking = false;
      this.#pump();
    });
    return true;
  }

  async #run(item: Item): Promise<void> {
    const { namespace, priority } = item;
    const own = this.#running.get(namespace) ?? [];
    item.state = "running";
    item.again = undefined;
    own.push(priority);
    this.#running.set(namespace, own);
    this.#inFlight++;
    const error = await item.task().catch((cause: unknown) => cause);
    this.#inFlight--;
    own.splice(own.indexOf(priority), 1);
    if (own.length === 0) this.#running.delete(namespace);
    if (this.#items.get(item.key) === item) {
      if (error) this.#retry(item, error);
      else this.#finish(item);
    }
    this.#pump();
  }

  #finish(item: Item): void {
    item.failures = 0;
    this.#failing = undefined;
    if (item.again === undefined) this.remove(item.key);
    else this.#schedule(item, "delayed", item.again);
  }

  #retry(item: Item, error: unknown): void {
    const { clock, retry, onFailure } = this.#options;
    if (++item.failures === 1) onFailure(item.key, error);
    this.#failing = { since: this.#failing?.since ?? clock.now(), error };
    const delay = backOff(item.failures, retry, clock.jitter());
    this.#schedule(item, "backingOff", Math.max(delay, numberAt(error, "retryAfter") ?? 0));
  }
}
