import type { Plan } from "../api/plan";
import { begin, type RunState } from "./decide";
import { FinalLook } from "./final-look";
import type { ReleaseSource } from "./release-source";
import { lacksRelease, withoutRelease } from "./release-status";
import type { RunOptions, Step } from "./run";
import { runStateOf, type RunStatus } from "./run-status";

/** The wait for a release that is not known. It times out as a run does, after a final look at the source. */
export class ReleaseHold {
  #state: RunState;
  /** On the monotonic clock. */
  readonly #deadline: number;
  #finalLook?: FinalLook;

  /** If `shown` is a wait that is under way, its deadline stays. */
  constructor(
    private readonly plan: Plan,
    private readonly options: RunOptions,
    private readonly source: ReleaseSource,
    shown: RunStatus | undefined,
  ) {
    const { clock } = options.cluster;
    const [now, wall] = [clock.now(), clock.wall()];
    const goesOn = shown && (shown.phase === "Waiting" || lacksRelease(shown));
    this.#state = goesOn ? runStateOf(shown) : begin(plan, wall);
    this.#deadline = now + Math.min(this.#state.deadline - wall, plan.timeout);
  }

  /** `last` is how the run stood. Without a release it is over, and nothing of it is kept. */
  step(why: string, last: RunStatus | undefined, now: number): Step {
    const { clock } = this.options.cluster;
    if (this.#state.phase === "Waiting" && now >= this.#deadline && this.#lookFinally())
      this.#state = { ...this.#state, phase: "TimedOut", completionTime: clock.wall() };
    const kept = last?.release === undefined ? undefined : last;
    const expiry = this.#finalLook?.requeueAt ?? this.#deadline;
    return {
      status: withoutRelease(this.plan, this.#state, why, kept),
      requeueAt: this.#state.phase === "Waiting" ? expiry : Infinity,
    };
  }

  /** Returns whether the final look is over. */
  #lookFinally(): boolean {
    const { source, options } = this;
    this.#finalLook ??= new FinalLook(this.#deadline, {
      clock: options.cluster.clock,
      awaitOutage: options.awaitOutage?.bind(options),
      enqueue: () => options.enqueue(),
    });
    source.demand(this.#finalLook.moment);
    const busy = source.isLooking;
    return this.#finalLook.advance({ busy, blind: busy || source.isFailing });
  }
}
