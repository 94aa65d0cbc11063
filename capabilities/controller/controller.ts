import { countBy, pick } from "ramda";
import { isOverridden } from "../api/override";
import { readSpec } from "../api/plan";
import { PHASES } from "../api/status";
import { currentPhase, isLabelled, ownStatus, type WaitRequest } from "../api/wait-request";
import { GateLoops } from "../engine/gate-loops";
import { PollQueue } from "../engine/poll-queue";
import type { Rights } from "../engine/target-access";
import { RenewalSlots } from "../engine/validity";
import type { Caller } from "../kube/client";
import { EventRecorder, relapseEvent, releaseEvent, verdictEvent } from "../status/events";
import type { WriterContext } from "../status/known-requests";
import { label } from "../status/label";
import { StatusStore } from "../status/store";
import { writeQueue } from "../status/write-queue";
import type { Scope } from "../targets/target";
import { log } from "../telemetry/log";
import { overrides, waitDuration } from "../telemetry/metrics";
import { Confirmations } from "./confirmations";
import { JobSweeper } from "./job-sweeper";
import { PodGates } from "./pod-gates";
import type { RequestCache } from "./request-cache";
import { RequestReconciler, type Services } from "./request-reconciler";
import { expire } from "./ttl";

/** How soon a request is tried again when this replica cannot be sure that it still leads. */
const RECHECK = 500;

export interface ControllerOptions extends Omit<Scope, "namespace"> {
  requests: RequestCache;
  podGates: boolean;
  /** Unset where no webhook vouches for a request's author. */
  rights?: Rights;
  /** Asked before each reconcile and each write, since a paused process wakes with its timers overdue. */
  isLeader: () => boolean;
  /** For target types other than the registry's. */
  readSpec?: typeof readSpec;
}

/** Drives every request: a change enqueues its UID, and a reconcile hands its status to the store. */
export class Controller {
  /** Whether it takes up every request, and not only those that it has adopted. */
  active = false;
  readonly queue: PollQueue<RequestReconciler>;
  readonly store: StatusStore;
  readonly #context: WriterContext;
  readonly #services: Services;
  readonly #events: EventRecorder;
  readonly #jobs: JobSweeper;
  readonly #reconcilers = new Map<string, RequestReconciler>();
  #gates?: PodGates;

  constructor(private readonly options: ControllerOptions) {
    const { cluster, requests } = options;
    const { clock } = cluster;
    const client = fenced(cluster.client, options.isLeader);
    this.#context = { client, clock, requests, queue: writeQueue(clock, requests) };
    this.queue = new PollQueue(clock, reconciler => this.#reconcile(reconciler));
    this.#services = {
      requests,
      client,
      readSpec: options.readSpec ?? readSpec,
      ...pick(["allowLoopback", "userRules", "rights"], options),
      renewals: new RenewalSlots(),
      loops: new GateLoops(),
      confirmations: new Confirmations(clock, uid => this.#reconcilers.get(uid)),
      enqueue: reconciler => this.queue.add(reconciler),
      awaitWritable: uid => this.store.awaitWritable(uid),
    };
    this.store = new StatusStore(this.#context, name =>
      requests.clusterOf(name).tenant.onThrottled?.("writes"),
    );
    this.#events = new EventRecorder(this.#context);
    this.#jobs = new JobSweeper(this.#context);
    requests.onChange = (next, previous) => this.#onChange(next, previous);
  }

  /** How many requests are in each phase. */
  get phases(): [string, number][] {
    const all = [...this.#reconcilers.values()];
    const counts = countBy(({ held }) => currentPhase(held.request) ?? "Waiting", all);
    return PHASES.map(phase => [phase, counts[phase] ?? 0]);
  }

  /** Starts on one request, known to be up to date, without waiting for the rest. */
  adopt(uid: string, how: "add" | "run" = "add"): void {
    const request = this.options.requests.get(uid);
    if (request && !this.#reconcilers.has(uid)) this.#enqueue(request, how);
  }

  start(): void {
    this.active = true;
    for (const uid of this.options.requests.held.keys()) this.adopt(uid);
    this.#jobs.start();
    if (!this.options.podGates) return;
    this.#gates = new PodGates(this.options.cluster, this.#services, this.#events);
  }

  /** Stops looking and writing at once. `start` goes on from what is stored. */
  halt(): void {
    this.#deactivate();
    for (const uid of [...this.#reconcilers.keys()]) this.#release(uid);
    this.#context.queue.clear();
    this.#events.clear();
  }

  /** Stops looking, and resolves once what was already decided is written. */
  async finish(): Promise<void> {
    this.#deactivate();
    for (const uid of [...this.#reconcilers.keys()]) this.#stopLooking(uid);
    await this.#context.queue.flush();
  }

  #deactivate(): void {
    this.active = false;
    this.#gates?.close();
    this.#gates = undefined;
  }

  #onChange(next?: WaitRequest, previous?: WaitRequest): void {
    if (!next) return previous && this.#onGone(previous);
    const { uid } = next.metadata;
    const ours = this.active || this.#reconcilers.has(uid);
    const rewritten = previous && next.status?.cacheID !== previous.status?.cacheID;
    if (rewritten && this.store.wrote(next)) this.#onWritten(next, previous);
    // Another writer got there first. What it stored stands, so carry on from that.
    else if (rewritten) this.#release(uid);
    // The cache keeps only part of a final status, which the store would try to complete.
    if (this.options.requests.held.get(uid)!.ended) this.store.drop(uid);
    if (!ours) return;
    this.#jobs.onChange(next, previous);
    this.#enqueue(next);
  }

  #onGone({ metadata }: WaitRequest): void {
    this.#release(metadata.uid);
    this.#gates?.review(metadata);
  }

  #onWritten(request: WaitRequest, previous: WaitRequest): void {
    const { phase, startTime = "", completionTime, message } = request.status ?? {};
    const { namespace, name, generation } = request.metadata;
    label(this.#context, this.#events, request);
    const change = releaseEvent(request, previous) ?? relapseEvent(request, previous);
    this.#events.record(request, change);
    if (isOverridden(request.status)) return this.#onOverridden(request, previous);
    const newRun = startTime !== previous.status?.startTime;
    if (phase === previous.status?.phase && !newRun) return;
    log.info({ namespace, name, generation, phase, message }, "phase changed");
    if (completionTime) {
      const span = Math.max(0, Date.parse(completionTime) - Date.parse(startTime));
      waitDuration.observe({ phase }, span / 1000);
    }
    this.#events.record(request, verdictEvent(request));
  }

  #onOverridden(request: WaitRequest, previous: WaitRequest): void {
    const { message } = request.status ?? {};
    if (message === ownStatus(previous)?.message) return;
    log.warn({ ...pick(["namespace", "name"], request.metadata), message }, "overridden");
    overrides.inc();
    this.#events.record(request, verdictEvent(request));
  }

  #enqueue(request: WaitRequest, how: "add" | "run" = "add"): void {
    const { uid } = request.metadata;
    let reconciler = this.#reconcilers.get(uid);
    if (!reconciler) {
      reconciler = new RequestReconciler(this.options.requests.held.get(uid)!, this.#services);
      this.#reconcilers.set(uid, reconciler);
      // The label is the last write, so without it the Event may have been lost in a crash too.
      if (!isLabelled(request)) this.#events.record(request, verdictEvent(request));
    }
    label(this.#context, this.#events, request);
    this.queue[how](reconciler);
  }

  /** Returns when to reconcile this request again. */
  #reconcile(reconciler: RequestReconciler): number {
    const { request } = reconciler.held;
    const { uid } = request.metadata;
    if (this.#reconcilers.get(uid) !== reconciler) return Infinity;
    if (!this.options.isLeader()) return this.options.cluster.clock.now() + RECHECK;
    const { status, requeueAt } = reconciler.reconcile();
    if (status) this.store.put(uid, status);
    this.#services.confirmations.review(uid);
    this.#gates?.review(request.metadata);
    return Math.min(requeueAt, expire(this.#context, request));
  }

  #stopLooking(uid: string): void {
    const reconciler = this.#reconcilers.get(uid);
    if (!reconciler) return;
    reconciler.close();
    this.#reconcilers.delete(uid);
    this.queue.remove(reconciler);
    this.#services.confirmations.review(uid);
  }

  #release(uid: string): void {
    this.#stopLooking(uid);
    this.store.drop(uid);
  }
}

function fenced(client: Caller, isLeader: () => boolean): Caller {
  return {
    call: call =>
      isLeader() ? client.call(call) : Promise.reject(new Error("no longer the leader")),
  };
}
