import type { Clock } from "../../base/clock";

/** Milliseconds of work before a rest. */
const SLICE = 20;
/** A process that was paused during a turn must not rest for as long again. */
const LONGEST_REST = 1_000;

/** One namespace's replies from all its other clusters are read a piece at a time, in half of the time at most. */
export class Turns {
  #last = Promise.resolve();
  #busy = 0;

  constructor(private readonly clock: Clock) {}

  /** Resolves with what ends the turn. Nothing may wait for the network during one. */
  async take(): Promise<() => void> {
    const { clock } = this;
    const before = this.#last;
    let next!: () => void;
    this.#last = new Promise(resolve => (next = resolve));
    await before;
    const began = clock.now();
    return () => {
      if ((this.#busy += clock.now() - began) < SLICE) return next();
      clock.after(Math.min(this.#busy, LONGEST_REST), next);
      this.#busy = 0;
    };
  }
}
