// A Continuous success expires unless a live look renews it. Times are monotonic, except `until`.
import type { Clock } from "../base/clock";

/** A success is renewed after this long, and lasts twice as long. */
const PERIOD = 60_000;
/** Between any two renewals of one operator, which makes 18 writes a second. */
const SLOT = 55;
/** Spare slots keep the search for one short. */
const SLACK = 1.05;
/** A renewal that is late, as after a restart, still gets this long for its look. */
const LEAST_TIME = 30_000;

/** Gives each success a time of its own for its next renewal. */
export class RenewalSlots {
  readonly #taken = new Set<number>();
  /** The last that was given out later than it was wanted. */
  #overflow = -Infinity;

  get period(): number {
    return Math.max(PERIOD, (this.#taken.size + 1) * SLOT * SLACK);
  }

  /** The last free time up to `wanted`, or else the first after it. */
  take(wanted: number, now: number): number {
    const [first, last] = [Math.floor(now / SLOT), Math.floor(Math.max(wanted, now) / SLOT)];
    let slot = last;
    while (slot > this.#overflow && slot >= first && this.#taken.has(slot)) slot--;
    if (slot <= this.#overflow || slot < first) {
      slot = Math.max(last, this.#overflow) + 1;
      while (this.#taken.has(slot)) slot++;
      this.#overflow = slot;
    }
    this.#taken.add(slot);
    return slot * SLOT;
  }

  release(time: number): void {
    this.#taken.delete(time / SLOT);
  }
}

/** How long one success stands, until the look that renews it makes another of these. */
export class Validity {
  /** Only a look that is asked for at or after this renews it. */
  readonly renewAt: number;
  /** When the run leaves Succeeded. */
  readonly lapsesAt: number;

  /** `until` is `status.validUntil`, in epoch milliseconds. Releases up to cb4120e stored none. */
  constructor(
    private readonly slots: RenewalSlots,
    clock: Clock,
    readonly until: number | undefined,
  ) {
    const [now, { period }] = [clock.now(), slots];
    // The wall clock may have gone back since it was stored.
    const left = Math.min((until ?? -Infinity) - clock.wall(), 2 * period);
    this.renewAt = slots.take(now + left - period, now);
    this.lapsesAt = Math.max(now + left, this.renewAt + LEAST_TIME);
  }

  /** For a success that was seen at `seenAt`. */
  static from(slots: RenewalSlots, clock: Clock, seenAt: number): Validity {
    const age = clock.now() - seenAt;
    return new Validity(slots, clock, Math.floor(clock.wall() - age + 2 * slots.period));
  }

  /** In epoch milliseconds: when the look behind it was asked for. */
  get seenAt(): number {
    return (this.until ?? -Infinity) - 2 * this.slots.period;
  }

  close(): void {
    this.slots.release(this.renewAt);
  }
}
