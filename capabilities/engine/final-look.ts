import type { Clock } from "../base/clock";
import { LOOK_LIMIT } from "../targets/target";

/** Leaves time for the write within the promised 5 s. */
const GRACE = 4_500;
/** Noticing a deadline later than this means that the process was away. */
const LATE = 1_000;
/** Outages that keep coming must not put the verdict off for ever. */
const MOST_REPEATS = 2;

/**
 * Resolves once a verdict could be delivered, and tells whether there was an outage to wait out.
 * A look that failed during one is repeated, since no timeout could have been delivered sooner.
 */
export type AwaitOutage = () => Promise<boolean>;

export interface FinalLookOptions {
  clock: Clock;
  awaitOutage?: AwaitOutage;
  enqueue(): void;
}

/** The time between a deadline and its verdict, in which every target gets one more look. */
export class FinalLook {
  readonly #options: FinalLookOptions;
  #moment: number;
  #until: number;
  #stage: "looking" | "awaitingOutage" | "over" = "looking";
  #repeats = 0;

  constructor(deadline: number, options: FinalLookOptions) {
    const now = options.clock.now();
    this.#options = options;
    this.#moment = deadline;
    const away = now - deadline > LATE;
    this.#until = away ? now + LOOK_LIMIT + LATE : deadline + GRACE;
  }

  /** The look is asked for at or after this. */
  get moment(): number {
    return this.#moment;
  }

  get requeueAt(): number {
    return this.#stage === "looking" ? this.#until : Infinity;
  }

  /** Returns whether the run has timed out. `blind`: some look failed or has not been answered. */
  advance({ busy, blind }: { busy: boolean; blind: boolean }): boolean {
    const { clock, awaitOutage } = this.#options;
    if (this.#stage !== "looking") return this.#stage === "over";
    if (busy && clock.now() < this.#until) return false;
    if (!blind || !awaitOutage || this.#repeats++ === MOST_REPEATS) return true;
    this.#stage = "awaitingOutage";
    void awaitOutage().then(outage => this.#resume(outage));
    return false;
  }

  #resume(outage: boolean): void {
    this.#stage = outage ? "looking" : "over";
    if (outage) this.#moment = this.#options.clock.now();
    this.#until = this.#moment + LOOK_LIMIT + LATE;
    this.#options.enqueue();
  }
}
