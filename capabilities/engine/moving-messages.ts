import type { Plan, PlannedTarget } from "../api/plan";
import type { Phase, TargetStatus } from "../api/status";
import type { Clock } from "../base/clock";
import type { Scope } from "../targets/target";
import type { RunStatus } from "./run-status";

/** Between two moves of one run, and of any two runs. A write costs more than the looks behind it. */
const SPACING = { own: 60_000, all: 500 };
/** Runs that end or change leave their turns unused, so a queue could otherwise grow without end. */
const LONGEST_QUEUE = 600_000;

/** By namespace, when its next free turn is. A time means something only on its own clock. A process has one. */
const queues = new WeakMap<Clock, Map<string, number>>();

type Where = Pick<Scope, "namespace" | "cluster">;

/**
 * A measured value differs at each look, and each new message is a write. So such messages move on
 * together, once a minute at most, or along with a phase, a state or a reason.
 */
export class MovingMessages {
  /** When a message that is held back may be shown, on the monotonic clock. */
  requeueAt = Infinity;
  #shown?: { phase: Phase; targets: TargetStatus[]; at: number; turn?: number };

  /** Undefined for a plan that has none. */
  static of({ targets }: Plan, where: Where, stored?: RunStatus): MovingMessages | undefined {
    const moves = targets.some(({ type }) => type.messageMoves);
    return moves ? new MovingMessages(targets, where, stored) : undefined;
  }

  private constructor(
    private readonly planned: PlannedTarget[],
    private readonly where: Where,
    stored?: RunStatus,
  ) {
    const { clock } = where.cluster;
    this.#shown = stored && { phase: stored.phase, targets: stored.targets, at: clock.now() };
  }

  /** What status says in place of `targets`. */
  show(phase: Phase, targets: TargetStatus[]): TargetStatus[] {
    const [shown, now] = [this.#shown, this.where.cluster.clock.now()];
    this.requeueAt = Infinity;
    if (shown?.phase === phase && targets.every((each, i) => isAlike(each, shown.targets[i]))) {
      const held = targets.map((target, index) => {
        const { message } = shown.targets[index]!;
        const moved = this.planned[index]!.type.messageMoves && message !== target.message;
        return moved ? { ...target, message } : target;
      });
      if (held.every((each, index) => each === targets[index])) return targets;
      if (now >= shown.at + SPACING.own) shown.turn ??= takeTurn(this.where, now);
      const movesAt = shown.turn ?? shown.at + SPACING.own;
      if (now < movesAt) return ((this.requeueAt = movesAt), held);
    }
    this.#shown = { phase, targets, at: now };
    return targets;
  }
}

/** The namespaces that have a queue share the pace, and one that has none does not wait. */
function takeTurn({ namespace, cluster: { clock } }: Where, now: number): number {
  const next = queues.get(clock) ?? new Map<string, number>();
  for (const [each, at] of next) if (at <= now) next.delete(each);
  const turn = Math.min(next.get(namespace) ?? now, now + LONGEST_QUEUE);
  next.delete(namespace);
  queues.set(clock, next.set(namespace, turn + SPACING.all * (next.size + 1)));
  return turn;
}

function isAlike({ state, reason }: TargetStatus, other?: TargetStatus): boolean {
  return state === other?.state && reason === other.reason;
}
