// While `spec.override` is in force, the run follows its targets and status says Succeeded over it.
import { textAt } from "../base/json";
import {
  CLOCK_SKEW,
  LONGEST_OVERRIDE,
  OVERRIDDEN,
  overrideEnd,
  OVERRIDER_ANNOTATION,
} from "../api/override";
import type { WaitRequest } from "../api/wait-request";
import type { Clock } from "../base/clock";
import { clip, plainText } from "../base/text";
import type { Step } from "../engine/run";
import type { DesiredStatus } from "../status/desired-status";

const UNKNOWN = "someone who is not known, as no admission webhook recorded it,";
const TOO_LONG = "spec.override is ignored, since it would last over 24h";

/** One generation's override. */
export class Override {
  readonly #until: number;
  readonly #message: string;
  /** One that was stored without the webhook can be. */
  readonly #isTooLong: boolean;
  /** On the monotonic clock. */
  #endsAt: number;

  /** `vouched`: a webhook guards the record of who set it. */
  constructor(
    { metadata, spec }: WaitRequest,
    stored: DesiredStatus | undefined,
    private readonly clock: Clock,
    vouched: boolean,
  ) {
    this.#until = overrideEnd(spec);
    const left = this.#until - clock.wall();
    this.#isTooLong = left > LONGEST_OVERRIDE + 2 * CLOCK_SKEW;
    // One that has ended or was ignored must not come into force after a restart.
    const isOver =
      stored?.observedGeneration === metadata.generation && stored.reason !== OVERRIDDEN;
    const isCancelled = spec.cancel === true || metadata.deletionTimestamp;
    this.#endsAt = this.#isTooLong || isOver || isCancelled ? -Infinity : clock.now() + left;
    const by = vouched && textAt(metadata, "annotations", OVERRIDER_ANNOTATION);
    const { until, reason } = spec.override!;
    this.#message = plainText(
      `overridden by ${by ? clip(by, 253) : UNKNOWN} until ${until}: ${reason}`,
    );
  }

  /** Either clock ends it, since readers go by the wall clock, and that can go back. */
  isInForce(): boolean {
    if (this.clock.wall() >= this.#until) this.#endsAt = -Infinity;
    return this.clock.now() < this.#endsAt;
  }

  /** What is shown in place of the run's own step. */
  cover({ status, requeueAt }: Step, inForce: boolean): Step {
    if (status && this.#isTooLong)
      return {
        status: { ...status, message: plainText(`${TOO_LONG}; ${status.message}`) },
        requeueAt,
      };
    if (!inForce) return { status, requeueAt };
    return {
      status: status && {
        ...status,
        ...{ phase: "Succeeded", reason: OVERRIDDEN, message: this.#message },
        completionTime: status.startTime,
        validUntil: new Date(this.#until).toISOString(),
      },
      requeueAt: Math.min(requeueAt, this.#endsAt),
    };
  }
}
