import type { WaitRequest } from "../api/wait-request";
import type { Clock } from "../base/clock";
import type { Placement, Slots } from "../base/retry-queue";
import { Heat } from "./heat";
import type { Urgency } from "./patch";
import { WriteBudget } from "./write-budget";

export const PRIORITY = { verdict: 0, start: 1, renewal: 1, progress: 2 };
/** By priority. Verdicts always find room. */
export const SLOTS: Slots[] = [
  { lane: 16, shared: 32, most: 128 },
  { lane: 12, shared: 16, most: 48 },
  { lane: 4, shared: 8, most: 40 },
];

/** Progress waits for a quiet spell, but for three such spells at most. Past `calm`, each write doubles it. */
const DEBOUNCE = { quiet: 1_000, spells: 3 };
const HEAT = { cooling: 10_000, calm: 4, most: 7 };
/** A crash loses the memory that is unwritten, such as a Job's failure. So no budget holds it for longer. */
const MEMORY_PATIENCE = 2_000;
/** The reasons of a target that has had no answer yet. */
const UNANSWERED = ["Looking", "Queued"];

/** What is kept with a status until it is written. */
export interface Paced {
  /** When it first differed from what is stored. */
  since: number;
  /** From its namespace's budget. */
  token: "held" | "awaited" | undefined;
}

/** Decides when a status is written. A verdict, the start of a run and a renewal are never put off. */
export class Pacer {
  readonly #heat: Heat;
  readonly #budget: WriteBudget;

  /** `grant` is given a request whose turn has come, and returns whether it still awaited that. */
  constructor(
    private readonly clock: Clock,
    grant: (uid: string) => boolean,
    onThrottled?: (namespace: string) => void,
  ) {
    this.#heat = new Heat(clock, HEAT.cooling, HEAT.most);
    this.#budget = new WriteBudget(clock, grant, onThrottled);
  }

  /** Undefined while it waits for its namespace's budget. */
  place({ metadata }: WaitRequest, paced: Paced, urgency: Urgency): Placement | undefined {
    const { uid, namespace: lane } = metadata;
    if (urgency !== "memory" && urgency !== "progress")
      return { lane, priority: PRIORITY[urgency] };
    const heat = Math.max(0, this.#heat.of(uid) - HEAT.calm);
    const waited = this.clock.now() - paced.since;
    if (urgency === "memory") {
      if (paced.token !== "held" && heat < 2 && this.#budget.take(lane)) paced.token = "held";
      if (paced.token === "held") return { lane, priority: PRIORITY.start };
      return { lane, priority: PRIORITY.start, delay: MEMORY_PATIENCE - waited };
    }
    if (paced.token === "awaited") return undefined;
    const quiet = DEBOUNCE.quiet * 2 ** heat;
    const delay = paced.token ? 0 : Math.min(quiet, quiet * DEBOUNCE.spells - waited);
    return { lane, priority: PRIORITY.progress, delay };
  }

  /** Asked when a write is due. If it may not go, the request gets in line. */
  admits({ metadata, status }: WaitRequest, paced: Paced, urgency: Urgency): boolean {
    if (urgency !== "progress" || paced.token === "held") return true;
    // A run's first answer comes once, like its start.
    if (status?.targets?.every(({ reason }) => UNANSWERED.includes(reason))) return true;
    const free = this.#budget.take(metadata.namespace);
    paced.token = free ? "held" : "awaited";
    if (!free) this.#budget.join(metadata.namespace, metadata.uid);
    return free;
  }

  written(uid: string, urgency: Urgency): void {
    if (urgency === "memory" || urgency === "progress") this.#heat.raise(uid);
  }

  forget(uid: string): void {
    this.#heat.forget(uid);
  }
}
