import type { Plan, PlannedTarget } from "../api/plan";
import { SourceObserver } from "../targets/release/observer";
import type { Reading } from "../targets/release/reading";
import type { SourceSpec } from "../targets/release/schema";
import { observerIn } from "../targets/remote/observer";
import type { Observer, ObserverScope } from "../targets/target";
import { TargetWorker, type RunContext } from "./target-worker";

/** `unseen`: this process has had no answer yet. `failing`: its looks have failed since that moment. */
export type Sight = Reading | { type: "unseen" | "failing"; why: string; since: number };

/** Keeps up with `spec.release.from`. A worker does the looks, and reviews the author's rights. */
export class ReleaseSource {
  readonly #worker: TargetWorker;
  readonly #label: string;
  readonly #began: number;
  /** Undefined until a source in another cluster has been connected to. */
  #observer?: SourceObserver;
  #failingSince?: number;
  /** The latest moment that a verdict, or an act on one, needs the release confirmed for. */
  #dueAt = -Infinity;

  constructor(source: PlannedTarget, { timing }: Plan, context: RunContext) {
    const { clock } = context.cluster;
    const spec = source.spec as SourceSpec;
    const open = (scope: ObserverScope<void>): SourceObserver =>
      (this.#observer = new SourceObserver(spec, scope, this.#observer));
    const watch = (_: unknown, scope: ObserverScope<unknown>): Observer<unknown> =>
      observerIn<void>(spec, scope, open);
    this.#label = source.type.label(source.spec);
    this.#began = clock.now();
    this.#worker = new TargetWorker(context, {
      target: { ...source, type: { ...source.type, watch } },
      index: 0,
      timing: { ...timing, initialWait: 0, stableFor: 0, successThreshold: 1 },
      startTime: clock.wall(),
      resumesSuccess: false,
      memoryRoom: 0,
    });
  }

  /** See `SourceObserver.changes`. */
  get changes(): number {
    return this.#observer?.changes ?? 0;
  }

  /** A live read that was asked for at this moment, or later, found the release. */
  get confirmedAt(): number {
    const isKnown = this.#worker.state === "Met" && this.#observer?.reading?.type === "known";
    return isKnown ? this.#worker.evidence.askedAt : -Infinity;
  }

  get isFailing(): boolean {
    return this.#worker.state === "Error";
  }

  get isLooking(): boolean {
    return this.#worker.owes({ lookAfter: this.#dueAt, metAfter: -Infinity, final: true });
  }

  sight(now: number): Sight {
    const { state } = this.#worker;
    this.#failingSince = state === "Error" ? (this.#failingSince ?? now) : undefined;
    const reading = state === "Met" ? this.#observer?.reading : undefined;
    if (reading?.type === "known") return reading;
    if (reading) return { ...reading, why: `${this.#label}: ${reading.why}` };
    const { reason, message } = this.#worker.status;
    const why = `${this.#label}: ${message}`;
    if (state === "Unseen") return { type: "unseen", why, since: this.#began };
    const isRefused = state !== "Error" || reason === "Forbidden";
    return isRefused
      ? { type: "unknown", why }
      : { type: "failing", why, since: this.#failingSince! };
  }

  /** Has the source read at or after `moment`, by the next `advance`. Returns whether that is news. */
  demand(moment: number): boolean {
    if (moment <= this.#dueAt) return false;
    this.#dueAt = moment;
    return true;
  }

  /** Starts a look if one is due. Returns when to call this next. */
  advance(): number {
    return this.#worker.advance({ lookAfter: this.#dueAt, metAfter: this.#dueAt, final: false });
  }

  close(): void {
    this.#worker.close();
  }
}
