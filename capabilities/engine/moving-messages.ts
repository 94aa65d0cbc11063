import type { Plan, PlannedTarget } from "../api/plan";
import type { Phase, TargetStatus } from "../api/status";
import type { RunStatus } from "./run-status";

const SPACING = 60_000;

/**
 * A measured value differs at each look, and each new message is a write. So such messages move on
 * together, once a minute, or along with a phase, a state or a reason.
 */
export class MovingMessages {
  /** When a message that is held back may be shown, on the monotonic clock. */
  requeueAt = Infinity;
  #shown?: { phase: Phase; targets: TargetStatus[]; at: number };

  /** Undefined for a plan that has none. */
  static of({ targets }: Plan, now: number, stored?: RunStatus): MovingMessages | undefined {
    const moves = targets.some(({ type }) => type.messageMoves);
    return moves ? new MovingMessages(targets, now, stored) : undefined;
  }

  private constructor(
    private readonly planned: PlannedTarget[],
    now: number,
    stored?: RunStatus,
  ) {
    this.#shown = stored && { phase: stored.phase, targets: stored.targets, at: now };
  }

  /** What status says in place of `targets`. */
  show(phase: Phase, targets: TargetStatus[], now: number): TargetStatus[] {
    const shown = this.#shown;
    this.requeueAt = Infinity;
    if (shown?.phase === phase && targets.every((each, i) => isAlike(each, shown.targets[i]))) {
      const held = targets.map((target, index) => {
        const { message } = shown.targets[index]!;
        const moved = this.planned[index]!.type.messageMoves && message !== target.message;
        return moved ? { ...target, message } : target;
      });
      if (held.every((each, index) => each === targets[index])) return targets;
      if (now < shown.at + SPACING) return ((this.requeueAt = shown.at + SPACING), held);
    }
    this.#shown = { phase, targets, at: now };
    return targets;
  }
}

function isAlike({ state, reason }: TargetStatus, other?: TargetStatus): boolean {
  return state === other?.state && reason === other.reason;
}
