// Judging is a plain call, until one tenant has held the thread for a slice. The rest then waits.
import type { Timer } from "../../base/clock";
import type { Cluster } from "../../kube/cluster";
import { JUDGING_PATIENCE, throttled, type Tenant } from "../../kube/tenant";

/** Milliseconds, in one turn of the event loop. */
const SLICE = 20;
/** Each waiting update holds old versions of objects. Past this many, a late target starts afresh. */
const MOST_WAITING = 100;

class TimeSlice {
  readonly #waiting = new Set<() => void>();
  readonly #aside: (() => void)[] = [];
  #used = 0;
  #running = false;
  #turnEnds = false;

  constructor(private readonly cluster: Pick<Cluster, "clock" | "tenant">) {}

  /** Calls `step` now, or after those that wait. */
  run(step: () => void): void {
    this.#waiting.add(step);
    if (!this.#running) this.#drain();
  }

  /** For work that no verdict waits for. However much of it there is, it takes one place in line. */
  runAside(step: () => void): void {
    this.#aside.push(step);
    this.run(this.#nextAside);
  }

  readonly #nextAside = (): void => {
    const step = this.#aside.shift();
    if (this.#aside.length > 0) this.run(this.#nextAside);
    step?.();
  };

  #drain(): void {
    const { clock, tenant } = this.cluster;
    this.#running = true;
    try {
      for (const step of this.#waiting) {
        if (this.#used >= SLICE) break;
        this.#waiting.delete(step);
        const began = clock.now();
        step();
        this.#used += clock.now() - began;
      }
    } finally {
      this.#running = false;
    }
    if (this.#waiting.size > 0) tenant.onThrottled?.("cpu");
    if (this.#used === 0 || this.#turnEnds) return;
    this.#turnEnds = true;
    clock.after(0, () => this.#endTurn());
  }

  #endTurn(): void {
    const resume = (): void => {
      this.#turnEnds = false;
      this.#used = 0;
      this.#drain();
    };
    // A socket is read only a little in each turn, so a long list needs many turns to itself.
    if (this.#used >= SLICE) this.cluster.clock.after(this.#used, resume);
    else resume();
  }
}

const slices = new WeakMap<Tenant, TimeSlice>();

export function timeSliceOf({ clock, tenant }: Cluster): TimeSlice {
  if (!slices.has(tenant)) slices.set(tenant, new TimeSlice({ clock, tenant }));
  return slices.get(tenant)!;
}

/** It is called until it is done, and judges one object each time. */
type Job = () => "more" | "done";

/**
 * Runs one target's jobs in order, in its tenant's slices. A job that has to wait is like an event
 * from a watch that lags, which the rule of evidence allows for.
 */
export class Sequence {
  #jobs: Job[] = [];
  #waiters: (() => void)[] = [];
  #patience?: Timer;
  #late = false;
  #failure?: unknown;

  /** `onStall` is called when it becomes late, when it has caught up again, and when it fails. */
  constructor(
    private readonly cluster: Cluster,
    private readonly onStall: () => void,
  ) {}

  get isEmpty(): boolean {
    return this.#jobs.length === 0;
  }

  /** Set while jobs wait. */
  get delay(): Error | undefined {
    return this.isEmpty ? undefined : throttled(this.cluster.tenant);
  }

  /** A job threw, or it was closed. It runs nothing more. */
  get hasEnded(): boolean {
    return this.#failure !== undefined;
  }

  add(job: Job): void {
    if (this.hasEnded) return;
    if (this.#late && this.#jobs.length > MOST_WAITING) return this.#fail(this.delay);
    if (this.#jobs.push(job) === 1) timeSliceOf(this.cluster).run(this.#step);
    if (this.isEmpty) return;
    this.#patience ??= this.cluster.clock.after(JUDGING_PATIENCE, () => {
      this.#late = true;
      this.#wake();
      this.onStall();
    });
  }

  /** Throws why the results cannot be used, if they cannot. */
  check(): void {
    if (this.hasEnded) throw this.#failure;
    if (this.#late) throw throttled(this.cluster.tenant);
  }

  /** Resolves once it has been empty. It may have filled again by then. */
  async done(): Promise<void> {
    this.check();
    if (!this.isEmpty) await new Promise<void>(resolve => this.#waiters.push(resolve));
    this.check();
  }

  close(reason: unknown = new Error("the target is no longer followed")): void {
    this.#failure ??= reason;
    this.#jobs = [];
    this.#wake();
  }

  readonly #step = (): void => {
    if (this.hasEnded) return;
    try {
      if (this.#jobs[0]?.() === "done") this.#jobs.shift();
    } catch (error) {
      return this.#fail(error);
    }
    if (!this.isEmpty) return timeSliceOf(this.cluster).run(this.#step);
    this.#wake();
    if (!this.#late || this.hasEnded) return;
    this.#late = false;
    this.onStall();
  };

  #fail(error: unknown): void {
    this.close(error);
    this.onStall();
  }

  #wake(): void {
    this.cluster.clock.cancel(this.#patience);
    if (this.isEmpty) this.#patience = undefined;
    for (const wake of this.#waiters.splice(0)) wake();
  }
}
