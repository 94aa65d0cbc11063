import { OVERRIDDEN } from "../api/override";
import { timingOf, type Plan } from "../api/plan";
import type { TargetStatus } from "../api/status";
import { fewOf } from "../base/text";
import type { Cause } from "../readiness/causes/cause";
import type { Blocker, Count } from "../targets/target";
import { Continuous } from "./continuous";
import { begin, combine, decide, type RunState, type WorkerState } from "./decide";
import { FinalLook, type AwaitOutage } from "./final-look";
import type { Link } from "./gate-loops";
import { MovingMessages } from "./moving-messages";
import { NOT_STARTED, runStateOf, runStatus, type RunStatus } from "./run-status";
import type { Demand } from "./target-state";
import { TargetWorker, type RunContext } from "./target-worker";
import type { RenewalSlots } from "./validity";

/** How long the first status waits for the first looks, so that one write can carry them. */
const FIRST_LOOK_PATIENCE = 750;
/** A resumed run has a status already, and shares the process with thousands like it. */
const RESUME_PATIENCE = 5_000;
/** Under All, probes start after the cluster has been read. Otherwise each would have to be repeated. */
const PROBE_DELAY = 250;
/** Shared by the targets, so that no status comes near the size that etcd refuses. */
const MEMORY_ROOM = 256 * 1024;
/** The memory of a target that InOrder has passed. Being memory, it is written at once. */
export const PASSED = "passed";

const NONE_PASSED: readonly TargetStatus[] = [];

export interface RunOptions extends RunContext {
  awaitOutage?: AwaitOutage;
  /** For all targets together. 0 for a run that nothing will resume. */
  memoryRoom?: number;
  /** For a run whose success is stored. A Continuous one then has a `validUntil`. */
  renewals?: RenewalSlots;
  /** For a caller who waits for the verdict: a change of release gives no more time. */
  keepsDeadline?: boolean;
}

export interface Step {
  /** Undefined while there is nothing worth showing yet. */
  status?: RunStatus;
  /** On the monotonic clock. Infinity: only when the run enqueues itself. */
  requeueAt: number;
}

/** One wait, from its start to its verdict. A plan, a cluster and a clock go in, and statuses come out. */
export class Run {
  readonly #plan: Plan;
  readonly #options: RunOptions;
  /** Targets that InOrder has passed come first, and are no longer looked at. */
  #passed = NONE_PASSED;
  readonly #workers: TargetWorker[];
  readonly #startedAt: number;
  #state: RunState;
  /** `#state.deadline` on the monotonic clock, fixed when the waiting began or resumed. */
  #deadline: number;
  #quietUntil: number;
  /** When a Continuous run last began to wait anew. A late watch event from before cannot end that. */
  #relapsedAt = -Infinity;
  #continuous?: Continuous;
  #overridden: boolean;
  readonly #moving?: MovingMessages;
  #finalLook?: FinalLook;
  #verdict?: RunStatus;
  #closed = false;
  /** The workers that became met last and second to last, while all are met but for side effects to come. */
  #lastMet?: TargetWorker[];

  /** With `stored`, it goes on from that status. */
  constructor(plan: Plan, options: RunOptions, stored?: RunStatus) {
    const { clock } = options.cluster;
    const [now, wall] = [clock.now(), clock.wall()];
    this.#plan = plan;
    this.#options = options;
    this.#startedAt = now;
    this.#state = stored ? runStateOf(stored) : begin(plan, wall);
    // The wall clock may have gone back since the deadline was stored.
    this.#deadline = now + Math.min(this.#state.deadline - wall, plan.timeout);
    this.#quietUntil =
      now + (stored?.targets.some(hasStarted) ? RESUME_PATIENCE : FIRST_LOOK_PATIENCE);
    this.#overridden = stored?.reason === OVERRIDDEN;
    if (plan.continuous) this.#continuous = new Continuous(plan, clock, options.renewals, stored);
    this.#moving = MovingMessages.of(plan, options, stored);
    const passed = stored?.targets.filter(target => target.memory === PASSED);
    if (passed?.length) this.#passed = passed;
    this.#workers = plan.targets.slice(this.#passed.length).map((target, place) => {
      const index = this.#passed.length + place;
      const before = stored?.targets[index];
      return new TargetWorker(options, {
        target,
        index,
        timing: timingOf(target, plan.timing),
        startTime: this.#state.startTime,
        stored: before,
        resumesSuccess: stored?.phase === "Succeeded" && before?.state === "Met",
        memoryRoom: (options.memoryRoom ?? MEMORY_ROOM) / plan.targets.length,
      });
    });
    if (plan.continuous && options.owner) options.loops?.add(options.owner.uid, this);
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** By target. They are let go soon after the verdict, so read them when it comes. */
  get blockers(): (Blocker[] | undefined)[] {
    return [...this.#passed.map(() => undefined), ...this.#workers.map(each => each.blockers)];
  }

  /** By target. They are let go as `blockers` are. */
  get counts(): (Count | undefined)[] {
    return [...this.#passed.map(() => undefined), ...this.#workers.map(each => each.count)];
  }

  /** By target, as `blockers`. */
  get causes(): (Cause[] | undefined)[] {
    return [...this.#passed.map(() => undefined), ...this.#workers.map(each => each.causes)];
  }

  /** The gates that it rests on or waits for. None while it is open without them. */
  get links(): Link[] {
    const holdsAlone =
      this.#plan.require === "Any" &&
      this.#workers.some(each => each.state === "Met" && !each.gates);
    if (this.#overridden || holdsAlone) return [];
    return this.#workers.flatMap(({ gates = [], state }) =>
      gates.map(uid => ({ uid, isExcused: this.#isClosing && state !== "Met" })),
    );
  }

  /**
   * Decides on what is known, and starts the looks that are due. It never blocks.
   * While it is `overridden` it follows its targets, but decides nothing.
   */
  step(overridden = false): Step {
    if (this.#verdict) return { status: this.#verdict, requeueAt: Infinity };
    const now = this.#options.cluster.clock.now();
    this.#setOverridden(overridden, now);
    if (this.#plan.require === "InOrder") this.#takeTurns();
    const counted = this.#workers.filter(each => each.isDone || !each.hasSideEffects);
    this.#lastMet = counted.every(each => each.state === "Met")
      ? counted.toSorted((a, b) => b.evidence.metAt - a.evidence.metAt).slice(0, 2)
      : undefined;
    this.#holdSideEffects(counted);
    if (!overridden) this.#decide(now);
    if (this.#state.phase !== "Waiting" && !this.#plan.continuous) {
      this.#verdict = this.#status;
      this.close();
      return { status: this.#verdict, requeueAt: Infinity };
    }
    const requeueAt = Math.min(
      this.#expiry,
      this.#continuous?.requeueAt(now) ?? Infinity,
      this.#startLooks(now),
    );
    if (now < this.#quietUntil && this.#workers.some(each => this.#owes(each) || each.explaining)) {
      return { requeueAt: Math.min(requeueAt, this.#quietUntil) };
    }
    this.#quietUntil = -Infinity;
    return this.#show(requeueAt);
  }

  /**
   * For an act on its success that became due at `moment`: has the targets looked at, unless they
   * have been since. Returns when the looks so far were asked for, or undefined if it is not Succeeded.
   */
  confirm(moment: number): number | undefined {
    if (this.#state.phase !== "Succeeded") return undefined;
    if (!this.#continuous) return Infinity;
    if (moment > this.#continuous.actsDueAt) {
      this.#continuous.actsDueAt = moment;
      this.#options.enqueue();
    }
    return this.#confirmedAt;
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    const { owner, loops } = this.#options;
    if (owner) loops?.remove(owner.uid, this);
    this.#continuous?.close();
    for (const worker of this.#workers) worker.close();
  }

  get #expiry(): number {
    if (this.#state.phase !== "Waiting" || this.#overridden) return Infinity;
    return this.#finalLook?.requeueAt ?? this.#deadline;
  }

  get #isClosing(): boolean {
    return this.#continuous?.closesAt !== undefined;
  }

  get #states(): WorkerState[] {
    return [
      ...this.#passed.map((): WorkerState => "Met"),
      ...this.#workers.map(each => each.state),
    ];
  }

  get #status(): RunStatus {
    const targets = [...this.#passed, ...this.#workers.map(each => each.status)];
    const shown = this.#moving?.show(this.#state.phase, targets);
    const status = runStatus(
      this.#state,
      shown ?? targets,
      at => this.#workers[at - this.#passed.length],
    );
    return this.#continuous?.amend(status, () => this.#delays) ?? status;
  }

  get #delays(): string {
    const late = this.#workers.filter(each => each.state !== "Met" || !this.#isConfirmed(each));
    return fewOf(late.map(each => `${each.status.name}: ${each.delay}`));
  }

  /**
   * When the looks that show the targets met were asked for, at the earliest. While `closeAfter`
   * runs, they need only show that none has failed.
   */
  get #confirmedAt(): number {
    const closesAt = this.#continuous?.closesAt;
    // A process that was paused can be asked before its timer has closed the gate.
    const now = this.#options.cluster.clock.now();
    if (now >= (closesAt ?? Infinity)) return -Infinity;
    const times = this.#workers.map(each => {
      if (each.isDone) return now;
      if (closesAt !== undefined) return each.unfailedAt;
      return each.state === "Met" ? each.evidence.askedAt : -Infinity;
    });
    return this.#plan.require === "Any" ? Math.max(...times) : Math.min(...times);
  }

  #show(requeueAt: number): Step {
    const status = this.#status;
    return { status, requeueAt: Math.min(requeueAt, this.#moving?.requeueAt ?? Infinity) };
  }

  #decide(now: number): void {
    const isConfirmed = (each: TargetWorker): boolean => this.#isConfirmed(each);
    const evidence = {
      states: this.#states,
      expired: this.#state.phase === "Waiting" && now >= this.#deadline && this.#lookFinally(),
      confirmed: this.#workers[this.#plan.require === "Any" ? "some" : "every"](isConfirmed),
      now: this.#options.cluster.clock.wall(),
    };
    const decided = decide(this.#state, evidence, this.#plan);
    const met = evidence.confirmed && combine(this.#plan, evidence.states) === "Met";
    const sight = { states: evidence.states, met, confirmedAt: this.#confirmedAt, now };
    const wasClosing = this.#isClosing;
    const next = this.#continuous?.follow(this.#state, decided, sight) ?? decided;
    if (this.#isClosing && !wasClosing) {
      this.#relapsedAt = now;
      // The look that found them unmet may be the one that a renewal waits for.
      this.#options.enqueue();
    }
    if (next !== this.#state) this.#enter(next, now);
  }

  /** It waits anew as an override begins and ends. What the targets remember stays, but a verdict needs new looks. */
  #setOverridden(overridden: boolean, now: number): void {
    if (overridden === this.#overridden) return;
    const { cluster, renewals } = this.#options;
    this.#overridden = overridden;
    this.#continuous?.close();
    this.#continuous &&= new Continuous(this.#plan, cluster.clock, renewals);
    this.#enter(begin(this.#plan, cluster.clock.wall()), now);
    this.#quietUntil = now + FIRST_LOOK_PATIENCE;
  }

  #enter(next: RunState, now: number): void {
    this.#state = next;
    if (next.phase === "Waiting") this.#relapsedAt = now;
    this.#deadline = now + this.#plan.timeout;
    this.#finalLook = undefined;
    this.#quietUntil = -Infinity;
  }

  #isConfirmed(worker: TargetWorker): boolean {
    if (worker.isDone) return true;
    return worker.state === "Met" && worker.evidence.askedAt >= this.#metAfter(worker);
  }

  #holdSideEffects(rest: TargetWorker[]): void {
    if (this.#plan.require !== "All" || rest.length === this.#workers.length) return;
    const met = this.#lastMet !== undefined;
    const confirmed = rest.every(each => this.#isConfirmed(each));
    for (const worker of this.#workers)
      if (worker.hasSideEffects) worker.followTheRest({ met, confirmed });
  }

  /** Returns whether the final look is over. */
  #lookFinally(): boolean {
    const options = this.#options;
    this.#finalLook ??= new FinalLook(this.#deadline, {
      clock: options.cluster.clock,
      awaitOutage: options.awaitOutage?.bind(options),
      enqueue: () => options.enqueue(),
    });
    const owing = this.#workers.some(each => this.#owes(each));
    return this.#finalLook.advance({
      busy: owing || this.#workers.some(each => each.explaining),
      blind: owing || this.#states.includes("Error"),
    });
  }

  #takeTurns(): void {
    const [first] = this.#workers;
    if (first?.state === "Met" && !this.#plan.continuous) {
      this.#passed = [...this.#passed, { ...first.status, memory: PASSED }];
      this.#workers.shift()?.close();
    }
    // Continuous keeps looking at them all, so a relapse takes the turn back.
    let open = true;
    for (const worker of this.#workers) {
      worker.setTurn(open);
      open &&= this.#plan.continuous && worker.standsMet;
    }
  }

  #startLooks(now: number): number {
    const probesAt = this.#startedAt + PROBE_DELAY;
    const early = now < probesAt && this.#plan.require === "All";
    const probesWait = early && this.#workers.some(each => each.watched && this.#owes(each));
    return Math.min(
      ...this.#workers.map(each =>
        probesWait && !each.watched ? probesAt : each.advance(this.#demand(each)),
      ),
    );
  }

  #owes(worker: TargetWorker): boolean {
    return worker.owes(this.#demand(worker));
  }

  #demand(worker: TargetWorker): Demand {
    const acts = this.#isClosing ? this.#continuous?.actsDueAt : undefined;
    const lookAfter = this.#finalLook?.moment ?? acts ?? -Infinity;
    return { lookAfter, metAfter: this.#metAfter(worker), final: this.#finalLook !== undefined };
  }

  /** Targets count as met together once each has been seen met after all the others became so. */
  #metAfter(worker: TargetWorker): number {
    if (this.#state.phase === "Succeeded" && !this.#isClosing) {
      // Under Any, one target's answer spares the others a look.
      const { actsDueAt = -Infinity } = this.#continuous ?? {};
      return this.#confirmedAt < actsDueAt ? actsDueAt : -Infinity;
    }
    if (this.#plan.require === "Any") return this.#relapsedAt;
    if (!this.#lastMet) return -Infinity;
    const other = this.#lastMet.find(each => each !== worker);
    return Math.max(this.#relapsedAt, other?.evidence.metAt ?? -Infinity);
  }
}

/** A rerun is given its memory in a status that was never written. */
function hasStarted({ reason }: TargetStatus): boolean {
  return reason !== NOT_STARTED;
}
