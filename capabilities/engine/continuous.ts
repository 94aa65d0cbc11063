// What a Continuous run does beyond `decide`: its success expires, and it pauses while its targets flap.
import type { Plan } from "../api/plan";
import type { Clock } from "../base/clock";
import { plainText } from "../base/text";
import { begin, combine, type RunState, type WorkerState } from "./decide";
import { afterOutcome, isDamped, pauseOf, type Flapping } from "./flapping";
import type { RunStatus } from "./run-status";
import { Validity, type RenewalSlots } from "./validity";

const PAUSING = "its targets have been flapping, so it pauses before it follows them";

/** How the targets stand at `now`. Times are monotonic. */
export interface Sight {
  states: WorkerState[];
  /** When the looks that show them met were asked for, at the earliest. */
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
  }

  /** Where the run goes from `state`, given where `decide` would take it. */
  follow(state: RunState, decided: RunState, sight: Sight): RunState {
    const next = this.#damped(state, this.#lapsed(decided, sight), sight);
    this.#renew(next, sight);
    return next;
  }

  /** When to call `follow` next, if nothing happens. */
  requeueAt(now: number): number {
    const { renewAt = Infinity, lapsesAt = Infinity } = this.#validity ?? {};
    const resumesAt = this.#isPausing ? this.#pausedUntil : Infinity;
    return Math.min(now < renewAt ? renewAt : lapsesAt, resumesAt);
  }

  /** `delays` names the looks that have not answered. */
  amend(status: RunStatus, delays: () => string): RunStatus {
    const until = this.#validity?.until;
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
