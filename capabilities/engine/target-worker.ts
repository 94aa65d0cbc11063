import type { PlannedTarget, Timing } from "../api/plan";
import type { TargetStatus } from "../api/status";
import { wideAbortController } from "../base/abort";
import { retryAfterOf } from "../kube/errors";
import type { Cause } from "../readiness/causes/cause";
import { couldNotLook, type Result, type State } from "../readiness/result";
import type { Observation } from "../targets/observation";
import { Poller } from "../targets/poll";
import type { Blocker, Count, Look, Observer, Owner, Scope } from "../targets/target";
import type { WorkerState } from "./decide";
import type { GateLoops } from "./gate-loops";
import { confirmAll, refuseLoop, unconfirmed, type ConfirmGate } from "./named-gates";
import { NOT_STARTED } from "./run-status";
import { mustHold } from "./streak";
import { keptStrikes, readStrikes } from "./strikes";
import { reviewAuthor, TargetAccess, type AccessContext } from "./target-access";
import {
  initial,
  lookAt,
  needsHistory,
  step,
  workerState,
  type Demand,
  type Observed,
  type TargetEvent,
  type TargetState,
} from "./target-state";
import {
  otherNamespace,
  shownResult,
  targetStatus,
  WAITING_FOR_THE_REST,
  WAITING_ITS_TURN,
} from "./target-status";

/** What the workers of one run share. */
export interface RunContext extends Scope, AccessContext {
  /** The stored request that this is a run of. */
  self?: { namespace: string; name: string };
  owner?: Owner;
  /** Asks for `Run.step` to be called soon. */
  enqueue(): void;
  /** Without it, a gate that a target names is taken at its word until its `validUntil`. */
  confirmGate?: ConfirmGate;
  loops?: GateLoops;
  onLook?(look: { type: string; seconds: number; failed: boolean }): void;
}

export interface WorkerOptions {
  target: PlannedTarget;
  index: number;
  timing: Timing;
  /** Of the run, in epoch milliseconds. */
  startTime: number;
  /** What status said of this target before a restart. */
  stored?: TargetStatus;
  resumesSuccess: boolean;
  memoryRoom: number;
}

/** Does the I/O for one target of one run, and feeds what happens to `step`. */
export class TargetWorker {
  /** The UIDs of the gates that it last found open. */
  gates?: string[];
  readonly #context: RunContext;
  readonly #target: PlannedTarget;
  readonly #timing: Timing;
  readonly #observer: Observer<unknown>;
  readonly #access?: TargetAccess;
  /** Set while status shows that the author lacks a right. Nothing that is seen meanwhile is shown. */
  #withheld?: { memory?: string };
  #state: TargetState;
  /** Shown until this process knows as much itself, so that a restart rewrites nothing. */
  #stored?: TargetStatus;
  /** The state that status shows, and since when. The first release stored no such time. */
  #shownState: State;
  #since?: string;
  #strikes?: string;
  /** Set while a look is in flight. There is never more than one. */
  #look?: AbortController;
  /** Set while that look waits for the gates that it found open. */
  #unconfirmed?: Result;
  /** When the last look that has ended began. */
  #lookedAt = -Infinity;
  #closed = false;
  #beforeItsTurn = WAITING_ITS_TURN;

  constructor(
    context: RunContext,
    { target, index, timing, startTime, stored, resumesSuccess, memoryRoom }: WorkerOptions,
  ) {
    const { namespace, cluster, allowLoopback, userRules, release } = (this.#context = context);
    const { type, spec } = (this.#target = target);
    this.#timing = timing;
    this.#stored = stored;
    this.#shownState = stored?.state ?? "Pending";
    this.#since = stored ? stored.since : new Date(startTime).toISOString();
    this.#state = this.#resume(resumesSuccess);
    const access =
      context.author?.() && context.rights && new TargetAccess(context, context.rights, target);
    this.#access = access;
    const checkSecret = access?.beforeUse.bind(access);
    this.#observer =
      "watch" in type
        ? type.watch(spec, {
            namespace,
            cluster,
            allowLoopback,
            userRules,
            release,
            startTime,
            index,
            owner: context.owner,
            leftovers: context.leftovers,
            reviewAgain: () => this.#access?.reviewAgain(),
            // A run that nothing resumes stores no status.
            home: memoryRoom > 0 ? namespace : undefined,
            self: context.self,
            review: context.rights && (permission => reviewAuthor(context, permission)),
            checkSecret,
            memory: stored?.memory,
            memoryRoom,
            observed: observation => {
              if (access && (!access.hasBeenReviewed || this.#withheld)) return;
              this.#hear(this.#observed(this.#hearsay(observation), false));
            },
            unsynced: () => this.#hear({ type: "unsynced" }),
          })
        : new Poller(type, spec, context, checkSecret);
  }

  get state(): WorkerState {
    return workerState(this.#state);
  }

  /** Met, or met before a restart and not yet seen to be otherwise. */
  get standsMet(): boolean {
    return this.state === "Met" || (this.state === "Unseen" && this.#stored?.state === "Met");
  }

  /** When it became met, and when the latest observation that agrees was asked for. */
  get evidence(): { metAt: number; askedAt: number } {
    return { metAt: this.#state.streak?.completedAt ?? Infinity, askedAt: this.#state.askedAt };
  }

  /** When the latest look that found no failure was asked for, even if it could not tell. */
  get unfailedAt(): number {
    if (this.state === "Failed") return -Infinity;
    if (this.#resting || this.#state.turnSince === Infinity) return Infinity;
    return Math.max(this.#lookedAt, this.#state.askedAt);
  }

  /** True for a target in the cluster, where a look is cheap and has no side effect. */
  get watched(): boolean {
    return "watch" in this.#target.type && !this.hasSideEffects;
  }

  get hasSideEffects(): boolean {
    return "hasSideEffects" in this.#target.type;
  }

  /** Its work is done, and no look repeats it. */
  get isDone(): boolean {
    return this.hasSideEffects && this.state === "Met";
  }

  /** What keeps a look that is in flight from ending. */
  get delay(): string {
    return this.#unconfirmed?.message ?? this.#observer.queued ?? "it has not answered";
  }

  get explaining(): boolean {
    return !this.#withheld && (this.#observer.explaining ?? false);
  }

  get blockers(): Blocker[] | undefined {
    if (this.#withheld) return undefined;
    return this.state === "Pending" || this.state === "Failed"
      ? this.#observer.blockers
      : undefined;
  }

  get causes(): Cause[] | undefined {
    return this.#withheld || this.#shown.reason === NOT_STARTED ? undefined : this.#observer.causes;
  }

  get count(): Count | undefined {
    const { count } = this.#observer;
    return count && !this.#withheld ? { ...count, elsewhere: this.#elsewhere } : undefined;
  }

  get status(): TargetStatus {
    if (this.#stored) return this.#stored;
    const { memory } = this.#withheld ?? this.#observer;
    const more = { elsewhere: this.#elsewhere, since: this.#since, memory, strikes: this.#strikes };
    return targetStatus(this.#target, this.#shown, this.#observer, more);
  }

  /** Whether a look that `demand` needs is in flight or still to come. */
  owes(demand: Demand): boolean {
    if (this.#resting) return false;
    return (
      Boolean(this.#look) ||
      lookAt(this.#state, { ...demand, final: true }, this.#timing) < Infinity
    );
  }

  /** Under InOrder, a target is watched before its turn, but not judged, probed or run. */
  setTurn(open: boolean): void {
    this.#dispatch({ type: "turn", open });
    if (!open) this.#stored = undefined;
    if (this.#resting) this.#look?.abort();
    this.#noteShown();
  }

  /** Under All, for a target with side effects. Work that has begun is not cut off, nor its outcome lost. */
  followTheRest({ met, confirmed }: { met: boolean; confirmed: boolean }): void {
    const hasBegun = this.#look ?? this.#observer.hasBegun;
    if (hasBegun || this.state === "Met" || this.state === "Failed") return;
    this.#beforeItsTurn = WAITING_FOR_THE_REST;
    if (confirmed || !met) this.setTurn(confirmed);
  }

  /** Starts a look if one is due. Returns when to call this next; the end of a look enqueues the run. */
  advance(demand: Demand): number {
    if (this.#resting || this.#look) return Infinity;
    this.#observer.onStep?.();
    const now = this.#context.cluster.clock.now();
    const due = lookAt(this.#state, demand, this.#timing);
    const reviewAt = this.#access && !this.#access.isReviewing ? this.#access.dueAt : Infinity;
    if (due <= now) void this.#lookNow(demand);
    else if (reviewAt <= now) void this.#review();
    else return Math.min(due, reviewAt);
    return due <= now ? Infinity : due;
  }

  close(): void {
    this.#closed = true;
    this.#look?.abort();
    // Later, so that the verdict is sent first.
    this.#context.cluster.clock.after(0, () => this.#observer.close());
  }

  get #resting(): boolean {
    return this.#closed || this.isDone || (this.#state.turnSince === Infinity && !this.watched);
  }

  get #shown(): Result {
    if (this.#state.turnSince === Infinity) return this.#beforeItsTurn;
    return shownResult(this.#state, this.#timing, this.#observer, this.#unconfirmed);
  }

  get #elsewhere(): string | undefined {
    return otherNamespace(this.#target, this.#context.namespace, this.#observer);
  }

  #resume(resumesSuccess: boolean): TargetState {
    const { clock } = this.#context.cluster;
    this.#strikes = this.#stored?.strikes;
    const strikes = readStrikes(this.#strikes, clock);
    return initial(clock.now(), resumesSuccess, this.#shownState === "Failed", strikes);
  }

  /** Between looks. While the answer stays the same, it costs no look. */
  async #review(): Promise<void> {
    await this.#access?.review();
    if (this.#access?.refusal ?? this.#withheld) this.#hear({ type: "unsynced" });
    else if (!this.#closed) this.#context.enqueue();
  }

  /** Rejects, without looking, if the author lacks a right. */
  #ask(look: Look): Promise<Observation<unknown>> {
    const access = this.#access;
    const ask = (): Promise<Observation<unknown>> =>
      access?.refusal ? Promise.reject(new Error("refused")) : this.#observer.look(look);
    if (!access || access.dueAt > this.#context.cluster.clock.now()) return ask();
    return access.review().then(() => (look.signal.throwIfAborted(), ask()));
  }

  /** What takes the place of any event while a right is missing. Only a review can change it. */
  #refused(refusal: Result): Observed {
    const askedAt = this.#context.cluster.clock.now();
    // It is Pending even after `failureThreshold` was reached.
    const value = { ...refusal, alarm: false };
    const observation = { value, source: "live" as const, askedAt, gap: false };
    return { type: "observed", observation, synced: true, caughtUp: true };
  }

  async #lookNow(demand: Demand): Promise<void> {
    const { clock } = this.#context.cluster;
    const { signal } = (this.#look = new AbortController());
    const began = clock.now();
    const catchUp = needsHistory(this.#state, demand, began, this.#timing);
    const { turnSince, endedAt, streak } = this.#state;
    // A streak is counted on new replies only, and `endedAt` keeps one reply from serving twice.
    const notBefore = streak ? began : Math.max(turnSince, endedAt, demand.lookAfter);
    // Passing a demand's own moment on lets gates that name each other share one round of looks.
    const demanded = this.state === "Met" && this.#state.askedAt < demand.metAfter;
    const moment = demanded ? demand.metAfter : began;
    this.#dispatch({ type: "look" });
    const event = await this.#ask({ signal, notBefore, catchUp, urgent: demand.final })
      .then(observation =>
        observation.gates
          ? this.#confirmed(observation, catchUp, { moment, signal })
          : this.#observed(observation, catchUp),
      )
      .catch(
        (error: unknown): TargetEvent => ({
          type: "error",
          result: couldNotLook(error),
          retryAfter: retryAfterOf(error),
          jitter: clock.jitter(),
        }),
      );
    this.#look = undefined;
    if (!signal.aborted) {
      const seconds = (clock.now() - began) / 1000;
      const failed = event.type === "error";
      this.#lookedAt = began;
      this.#context.onLook?.({ type: this.#target.typeName, seconds, failed });
      this.#hear(event);
    } else if (!this.#closed) this.#context.enqueue();
    this.#observer.judged?.();
  }

  /** The answer to a look, once the gates that it rests on have looked at or after `moment`. */
  async #confirmed(
    observation: Observation<unknown>,
    catchUp: boolean,
    { moment, signal }: { moment: number; signal: AbortSignal },
  ): Promise<TargetEvent> {
    const context = this.#context;
    const { gates = [] } = observation;
    const event = this.#observed(observation, catchUp);
    if (!context.confirmGate || event.observation.value.state !== "Met") return event;
    const end = wideAbortController();
    signal.addEventListener("abort", () => end.abort());
    signal.throwIfAborted();
    this.#unconfirmed = unconfirmed(gates);
    this.gates = gates.map(({ metadata }) => metadata.uid);
    context.enqueue();
    try {
      const at = await confirmAll(gates, gate => context.confirmGate!(gate, moment, end.signal));
      if (context.loops && context.owner) refuseLoop(gates, context.owner.uid, context.loops);
      const askedAt = Math.min(observation.askedAt, at);
      return { ...event, observation: { ...event.observation, askedAt } };
    } finally {
      this.#unconfirmed = undefined;
      end.abort();
    }
  }

  /** A watch event that shows a gate open completes nothing, and is no newer than its confirmation. */
  #hearsay(observation: Observation<unknown>): Observation<unknown> {
    if (!observation.gates || !this.#context.confirmGate) return observation;
    const { streak, askedAt } = this.#state;
    return {
      ...observation,
      settle: observation.settle ?? 0,
      askedAt: Math.min(observation.askedAt, streak ? askedAt : Infinity),
    };
  }

  #observed(observation: Observation<unknown>, catchUp: boolean): Observed {
    const { type, spec } = this.#target;
    return {
      type: "observed",
      observation: { ...observation, value: type.judge(spec, observation.value) },
      synced: this.#observer.hasSynced,
      caughtUp: catchUp || !this.watched || !mustHold(this.#timing),
    };
  }

  #hear(event: TargetEvent): void {
    if (this.#closed) return;
    const refusal = this.#access?.refusal;
    if (refusal) this.#withheld ??= { memory: (this.#stored ?? this.#observer).memory };
    else if (event.type !== "unsynced") this.#withheld = undefined;
    this.#dispatch(refusal ? this.#refused(refusal) : event);
    const awaitsCause = this.explaining && this.state === this.#stored?.state;
    if (this.#state.result && !awaitsCause) this.#stored = undefined;
    this.#noteShown();
    this.#context.enqueue();
  }

  #noteShown(): void {
    const { state } = this.#stored ?? this.#shown;
    if (state === this.#shownState) return;
    this.#shownState = state;
    this.#since = new Date(this.#context.cluster.clock.wall()).toISOString();
  }

  #dispatch(event: TargetEvent): void {
    const { clock } = this.#context.cluster;
    this.#state = step(this.#state, event, clock.now(), this.#timing);
    this.#strikes = keptStrikes(this.#strikes, this.#state.strikes, this.#timing, clock);
  }
}
