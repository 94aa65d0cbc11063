import type { Clock, Timer } from "../../base/clock";
import type { Cause } from "../../readiness/causes/cause";
import type { Memory } from "./memory";

/** The oldest are the ones that decide. */
const MOST_REMEMBERED = 5;

/**
 * For `stuck=2m`: how long each cause that does not pass by itself has stood. The time counts from
 * when this run first saw it, since an older cause may have been mended just before the run began.
 */
export class StuckTimer {
  readonly #clock: Clock;
  readonly #memory: Memory;
  /** By the cause's id: when it was first seen, on the wall clock, and when it is stuck, on the monotonic one. */
  readonly #seen = new Map<string, { since: number; dueAt: number }>();
  #timer?: Timer;

  constructor(
    readonly after: number,
    { clock, memory, startTime }: { clock: Clock; memory: Memory; startTime: number },
    private readonly onDue: () => void,
  ) {
    this.#clock = clock;
    this.#memory = memory;
    for (const [id, since] of memory.causes) if (since >= startTime) this.#start(id, since);
  }

  /** Unless `causes` are `complete`, one that is missing from them may still stand. */
  track(causes: Cause[], complete: boolean): void {
    const clock = this.#clock;
    const ids = new Set(causes.filter(({ passing }) => !passing).map(({ id }) => id));
    for (const id of this.#seen.keys()) if (complete && !ids.has(id)) this.#seen.delete(id);
    for (const id of ids) if (!this.#seen.has(id)) this.#start(id, clock.wall());
    const seen = [...this.#seen];
    this.#memory.noteCauses(seen.slice(0, MOST_REMEMBERED).map(([id, { since }]) => [id, since]));
    const now = clock.now();
    const next = seen.find(([, { dueAt }]) => dueAt > now)?.[1].dueAt;
    this.close();
    // A timer holds no more than 24 days.
    if (next) this.#timer = clock.after(Math.min(next - now, 2 ** 30), this.onDue);
  }

  isStuck({ id, passing }: Cause): boolean {
    return !passing && (this.#seen.get(id)?.dueAt ?? Infinity) <= this.#clock.now();
  }

  close(): void {
    this.#clock.cancel(this.#timer);
  }

  #start(id: string, since: number): void {
    const stood = Math.max(0, this.#clock.wall() - since);
    this.#seen.set(id, { since, dueAt: this.#clock.now() + this.after - stood });
  }
}
