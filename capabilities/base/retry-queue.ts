import { sum } from "ramda";
import type { Clock, Timer } from "./clock";
import { FairQueue } from "./fair-queue";
import { numberAt } from "./json";

/** A task starts only while fewer than this many, of its priority or a higher one, are running. */
export interface Slots {
  namespace: number;
  shared: number;
  /** In place of both, for a namespace with none of this priority running. So a few that hang stop no other. */
  most: number;
}

export interface RetryQueueOptions {
  clock: Clock;
  /** By priority, the highest first. */
  slots: Slots[];
  /** The pause after this many failures in a row. An error's `retryAfter` lengthens it. */
  backOff(failures: number): number;
  /** Called for the first failure in a row. */
  onFailure(task: { key: string; namespace: string }, error: unknown): void;
}

export interface Placement {
  /** Namespaces take turns within each priority. */
  namespace?: string;
  /** An index into `slots`. The default is the last. */
  priority?: number;
  delay?: number;
}

interface Item {
  readonly key: string;
  readonly namespace: string;
  task: () => Promise<void>;
  priority: number;
  /** `delayed` and `backingOff` have a timer; `ready` is in the queue for its priority. */
  state: "delayed" | "ready" | "running" | "backingOff";
  failures: number;
  timer?: Timer;
  /** It was added again while running, and runs again after this delay. */
  again?: number;
}

/** Runs one task per key until it succeeds. */
export class RetryQueue {
  readonly #items = new Map<string, Item>();
  /** By priority. */
  readonly #ready: FairQueue<Item>[];
  readonly #inFlight: number[];
  /** The priorities of each namespace's tasks in flight, which can outlast their items. */
  readonly #running = new Map<string, number[]>();
  #drained?: () => void;

  constructor(private readonly options: RetryQueueOptions) {
    this.#ready = options.slots.map(() => new FairQueue());
    this.#inFlight = options.slots.map(() => 0);
  }

  /** Replaces the key's task and restarts its delay. It cuts neither a run nor a back-off short. */
  add(key: string, task: Item["task"], placement: Placement = {}): void {
    const { namespace = "", priority = this.#ready.length - 1, delay = 0 } = placement;
    const fresh: Item = { key, namespace, task, priority, state: "delayed", failures: 0 };
    const item = this.#items.get(key) ?? fresh;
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
    this.options.clock.cancel(item.timer);
    this.#ready[item.priority]!.delete(item);
    this.#items.delete(key);
    if (this.#items.size === 0) this.#drained?.();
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
    const { clock } = this.options;
    clock.cancel(item.timer);
    if (delay > 0) {
      // A flush leaves a moment, so that a task that adds itself again does not spin.
      const wait = this.#drained && state === "delayed" ? 10 : delay;
      item.state = state;
      item.timer = clock.after(wait, () => this.#schedule(item, "delayed", 0));
      return;
    }
    item.state = "ready";
    this.#ready[item.priority]!.add(item);
    this.#pump();
  }

  #pump(): void {
    for (let item = this.#next(); item; item = this.#next()) void this.#run(item);
  }

  #next(): Item | undefined {
    for (const [priority, slots] of this.options.slots.entries()) {
      const inFlight = sum(this.#inFlight.slice(0, priority + 1));
      if (inFlight >= slots.most) continue;
      const item = this.#ready[priority]!.take(namespace => {
        const own = this.#running.get(namespace);
        if (!own?.includes(priority)) return true;
        return inFlight < slots.shared && own.filter(it => it <= priority).length < slots.namespace;
      });
      if (item) return item;
    }
    return undefined;
  }

  async #run(item: Item): Promise<void> {
    const { namespace, priority } = item;
    const own = this.#running.get(namespace) ?? [];
    item.state = "running";
    item.again = undefined;
    own.push(priority);
    this.#running.set(namespace, own);
    this.#inFlight[priority]!++;
    const error = await item.task().catch((cause: unknown) => cause);
    this.#inFlight[priority]!--;
    own.splice(own.indexOf(priority), 1);
    if (own.length === 0) this.#running.delete(namespace);
    if (this.#items.get(item.key) === item) this.#settle(item, error);
    this.#pump();
  }

  #settle(item: Item, error: unknown): void {
    item.failures = error ? item.failures + 1 : 0;
    if (item.failures === 1) this.options.onFailure(item, error);
    if (error) {
      const asked = numberAt(error, "retryAfter") ?? 0;
      this.#schedule(item, "backingOff", Math.max(this.options.backOff(item.failures), asked));
    } else if (item.again === undefined) this.remove(item.key);
    else this.#schedule(item, "delayed", item.again);
  }
}
