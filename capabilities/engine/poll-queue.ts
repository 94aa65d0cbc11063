import type { Clock, Timer } from "../base/clock";
import { FairQueue } from "../base/fair-queue";

/** Milliseconds of work in one turn of the event loop, so that a burst does not hold back its own writes. */
const SLICE = 5;
/**
 * A spec that an early release stored can take half a second to compile. After a reconcile of `from`
 * or more, its namespace rests for as long, since a neighbour's verdict needs many turns.
 */
const REST = { from: 100, most: 1_000 };

/** Runs an item and returns when to run it next, on the monotonic clock: Infinity for "only when added". */
export type Reconcile<T> = (item: T) => number;

/**
 * Drives runs. It holds an item once, at its earliest due time, and an add during a reconcile
 * causes one more. Namespaces take turns, an item each.
 */
export class PollQueue<T extends { readonly namespace: string }> {
  readonly #ready = new FairQueue<T>();
  readonly #waiting = new Map<T, { due: number; timer: Timer }>();
  /** Until when, by namespace. */
  readonly #resting = new Map<string, number>();
  #draining = false;
  /** In this turn of the event loop. */
  #spent = 0;
  #awaitsTurn = false;

  constructor(
    private readonly clock: Clock,
    private readonly reconcile: Reconcile<T>,
  ) {}

  /** Items that are due and have not run yet. */
  get depth(): number {
    return this.#ready.size;
  }

  add(item: T, due = -Infinity): void {
    if (this.#ready.has(item) || due >= (this.#waiting.get(item)?.due ?? Infinity)) return;
    this.remove(item);
    const delay = due - this.clock.now();
    if (delay > 0) {
      // A timer can fire early, and then `add` sets another.
      const timer = this.clock.after(delay, () => {
        this.#waiting.delete(item);
        this.add(item, due);
      });
      this.#waiting.set(item, { due, timer });
      return;
    }
    this.#ready.add(item);
    // A microtask, so that a run sees each state that a watch delivers.
    if (!this.#draining) queueMicrotask(() => this.#drain());
    this.#draining = true;
  }

  /** Runs an item now, out of its turn. */
  run(item: T): void {
    this.remove(item);
    this.add(item, this.#reconcileOrRest(item));
  }

  remove(item: T): void {
    this.clock.cancel(this.#waiting.get(item)?.timer);
    this.#waiting.delete(item);
    this.#ready.delete(item);
  }

  #reconcileOrRest(item: T): number {
    const [{ namespace }, began] = [item, this.clock.now()];
    const until = this.#resting.get(namespace) ?? began;
    if (began < until) return until;
    this.#resting.delete(namespace);
    const due = this.reconcile(item);
    const took = this.clock.now() - began;
    if (took >= REST.from) this.#resting.set(namespace, began + took + Math.min(took, REST.most));
    return due;
  }

  #drain(): void {
    this.#draining = true;
    while (this.#spent < SLICE && this.#ready.size > 0) {
      const [item, began] = [this.#ready.take()!, this.clock.now()];
      this.add(item, this.#reconcileOrRest(item));
      this.#spent += this.clock.now() - began;
    }
    this.#draining = false;
    if (this.#spent === 0 || this.#awaitsTurn) return;
    this.#awaitsTurn = true;
    this.clock.after(0, () => {
      this.#awaitsTurn = false;
      this.#spent = 0;
      this.#drain();
    });
  }
}
