// `spec.closeAfter`: a Continuous success outlasts targets that are unmet for a while.
import type { Clock } from "../base/clock";
import { plainText } from "../base/text";
import { formatDuration } from "../expr/duration";
import { summarize, type RunStatus } from "./run-status";

/** Counts down to the close of a gate whose targets are unmet. */
export class Countdown {
  /** On the monotonic clock. */
  readonly closesAt: number;

  /** `unmetSince` is in epoch milliseconds. Status holds it, so a restart does not count again. */
  constructor(
    private readonly closeAfter: number,
    private readonly unmetSince: number,
    clock: Clock,
  ) {
    // The wall clock may have gone back since it was stored.
    this.closesAt = clock.now() + closeAfter - Math.max(0, clock.wall() - unmetSince);
  }

  /** `validUntil` stops at the close, so that readers see it with no operator too. */
  amend(status: RunStatus, validUntil = Infinity): RunStatus {
    const unmetSince = new Date(this.unmetSince).toISOString();
    const why = summarize("Waiting", status.targets);
    return {
      ...status,
      message: plainText(
        `not met since ${unmetSince.slice(0, -5)}Z, but stays open for ${formatDuration(this.closeAfter)} from then (closeAfter): ${why}`,
      ),
      unmetSince,
      validUntil: new Date(Math.min(validUntil, this.unmetSince + this.closeAfter)).toISOString(),
    };
  }
}
