// What a Continuous run does beyond `decide`: its success expires or outlasts a blip, and flapping pauses it.
import type { Plan } from "../api/plan";
import type { Clock } from "../base/clock";
import { plainText } from "../base/text";
import { Countdown } from "./close-after";
import { begin, combine, type RunState, type WorkerState } from "./decide";
import { afterOutcome, isDamped, pauseOf, type Flapping } from "./flapping";
import type { RunStatus } from "./run-status";
import { Validity, type RenewalSlots } from "./validity";

const PAUSING = "its targets have been flapping, so it pauses before it follows them";

/** How the targets stand at `now`. Times are monotonic. */
export interface Sight {
  states: WorkerState[];
  /** They were seen to be met together. */
  met: boolean;
  /** When the looks that bear out the success were asked for, at the earliest. */
  confirmedAt: number;
  now: number;
}

export class Continuous {
  /** The latest moment that an act on its success needs evidence about. */
  actsDueAt = -Infinity;
  #flapping?: Flapping;
  /** It reaches neither Succeeded nor Failed before this. `#isPausing`: it would have. */
  #pausedUntil = -Infinity;
  #isPausing = false;
  /** Set while it is Succeeded. `#hasLapsed`: it left because no look renewed that. */
  #validity?: Validity;
  #hasLapsed = false;
  /** Set while only `closeAfter` keeps it Succeeded. */
  #countdown?: Countdown;
  /** Until this process has seen the targets met: when the last one did, in epoch milliseconds. */
  #lastSeenMet = Infinity;

  /** Only a run whose success is stored has `renewals`, and so a `validUntil`. */
  constructor(
    private readonly plan: Plan,
    private readonly clock: Clock,
    private readonly renewals: RenewalSlots | undefined,
    stored?: RunStatus,
  ) {
    if (!renewals || stored?.phase !== "Succeeded") return;
    const until = stored.validUntil ? Date.parse(stored.validUntil) : undefined;
    this.#validity = new Validity(renewals, clock, until);
    this.#lastSeenMet = this.#validity.seenAt;
    if (stored.unmetSince)
      this.#countdown = new Countdown(plan.closeAfter, Date.parse(stored.unmetSince), clock);
  }

  /** On the monotonic clock. Set while it is Succeeded with targets that are not met. */
  get closesAt(): number | undefined {
    return this.#countdown?.closesAt;
  }

  /** Where the run goes from `state`, given where `decide` would take it. */
  follow(state: RunState, decided: RunState, sight: Sight): RunState {
    const kept = this.#keptOpen(state, decided, sight);
    const next = this.#damped(state, this.#lapsed(kept, sight), sight);
    if (next.phase !== "Succeeded") this.#countdown = undefined;
    this.#renew(next, sight);
    return next;
  }

  /** When to call `follow` next, if nothing happens. */
  requeueAt(now: number): number {
    const { renewAt = Infinity, lapsesAt = Infinity } = this.#validity ?? {};
    const resumesAt = this.#isPausing ? this.#pausedUntil : Infinity;
    return Math.min(now < renewAt ? renewAt : lapsesAt, resumesAt, this.closesAt ?? Infinity);
  }

  /** `delays` names the looks that have not answered. */
  amend(status: RunStatus, delays: () => string): RunStatus {
    const until = this.#validity?.until;
    if (this.#countdown) return this.#countdown.amend(status, until);
    if (until) return { ...status, validUntil: new Date(until).toISOString() };
    if (this.#isPausing) return { ...status, message: PAUSING };
    if (!this.#hasLapsed) return status;
    const message = plainText(
      `its success expired before its targets could be checked again: ${delays()}`,
    );
    return { ...status, message };
  }

  close(): void {
    this.#validity?.close();
  }

  /** Keeps `#validity` in line with the phase and the looks. */
  #renew({ phase }: RunState, { confirmedAt, now }: Sight): void {
    const { renewals, clock } = this;
    const before = this.#validity;
    const succeeded = phase === "Succeeded";
    if (!succeeded || !before || confirmedAt >= before.renewAt) {
      before?.close();
      const seenAt = before ? confirmedAt : now;
      this.#validity = succeeded && renewals ? Validity.from(renewals, clock, seenAt) : undefined;
    }
    const { renewAt = Infinity } = this.#validity ?? {};
    if (now >= renewAt) this.actsDueAt = Math.max(this.actsDueAt, renewAt);
  }

  /** `state`, while the targets of a success have been unmet for less than `closeAfter`. */
  #keptOpen(state: RunState, next: RunState, { met, now }: Sight): RunState {
    const { plan, clock } = this;
    if (met) [this.#countdown, this.#lastSeenMet] = [undefined, Infinity];
    if (state.phase !== "Succeeded" || next.phase === "Failed" || plan.closeAfter === 0)
      return next;
    // They may have been unmet for all the time that no operator was looking.
    if (next.phase === "Waiting")
      this.#countdown ??= new Countdown(
        plan.closeAfter,
        Math.min(clock.wall(), this.#lastSeenMet),
        clock,
      );
    return now < (this.closesAt ?? Infinity) ? state : begin(plan, clock.wall());
  }

  /** `next`, unless that is a success which no look has renewed in time. */
  #lapsed(next: RunState, { states, confirmedAt, now }: Sight): RunState {
    const { renewAt = Infinity, lapsesAt = Infinity } = this.#validity ?? {};
    const lapses = next.phase === "Succeeded" && now >= lapsesAt && confirmedAt < renewAt;
    const hasNews = states.some(state => state !== "Met" && state !== "Unseen");
    const stillSilent = next.phase !== "Succeeded" && !hasNews;
    this.#hasLapsed = lapses || (this.#hasLapsed && stillSilent);
    return lapses ? begin(this.plan, this.clock.wall()) : next;
  }

  /** What it does in place of `next`. It only ever pauses in a phase that claims nothing. */
  #damped(state: RunState, next: RunState, { states, now }: Sight): RunState {
    const { phase } = state;
    this.#flapping = afterOutcome(this.#flapping, combine(this.plan, states), now);
    const leaves = isDamped(phase) && next.phase !== phase;
    // A pause must not turn a wait that is met into a timeout.
    if (leaves) this.#pausedUntil = now + Math.min(pauseOf(this.#flapping, now), this.plan.timeout);
    this.#isPausing = isDamped(next.phase) && next.phase !== phase && now < this.#pausedUntil;
    if (!this.#isPausing) return next;
    return leaves ? begin(this.plan, this.clock.wall()) : state;
  }
}
