import { compiledTests } from "../api/expressions";
import type { readSpec } from "../api/plan";
import { ownStatus, type WaitRequest } from "../api/wait-request";
import { errorText } from "../base/text";
import { startRun, type Running } from "../engine/release-run";
import type { RunOptions, Step } from "../engine/run";
import type { RunStatus } from "../engine/run-status";
import type { Caller } from "../kube/client";
import type { LookError } from "../kube/errors";
import type { KubeObject } from "../kube/objects";
import { toDesired, type DesiredStatus } from "../status/desired-status";
import { log } from "../telemetry/log";
import { observeLook } from "../telemetry/metrics";
import type { Confirmable, Confirmations, ConfirmedAt } from "./confirmations";
import type { HeldRequest } from "./held-request";
import { intentOf, keepsFollowing, type Intent } from "./intent";
import { Override } from "./override";
import type { RequestCache } from "./request-cache";
import { isSuperseded, seedOf } from "./rerun";
import { cancellation, refusal, withoutRoom } from "./unrun";

/** Nothing announces room, so a request that does not fit asks this often. */
const ROOM_CHECK = 5_000;

/** What all reconcilers share. */
export interface Services
  extends Pick<RunOptions, "allowLoopback" | "userRules" | "rights" | "renewals" | "loops"> {
  requests: RequestCache;
  /** For writes. */
  client: Caller;
  readSpec: typeof readSpec;
  confirmations: Confirmations;
  enqueue(reconciler: RequestReconciler): void;
  awaitWritable(uid: string): Promise<boolean>;
}

/** Keeps one request's run in line with its spec. It is level-based: it need not see every edit. */
export class RequestReconciler implements Confirmable {
  /** What `#run`, `#withoutRoom` and `#settled` are for. At most one of the three is set. */
  #generation = -1;
  #hash = "";
  /** It holds the compiled tests, since the parsers' caches are weak. */
  #run?: { run: Running; tests: unknown[] };
  #withoutRoom?: RunStatus;
  /** A verdict that needs no run. */
  #settled?: RunStatus;
  #override?: Override;

  constructor(
    readonly held: HeldRequest,
    private readonly services: Services,
  ) {}

  get namespace(): string {
    return this.held.request.metadata.namespace;
  }

  confirm(moment: number): ConfirmedAt {
    // The reconcile for this generation is on its way.
    if (this.#generation !== this.held.request.metadata.generation) return -Infinity;
    if (!this.#settled && this.#override?.isInForce()) return this.held.cluster.clock.now();
    if (this.#run) return this.#run.run.confirm(moment, ownStatus(this.held.request));
    return this.#settled?.phase === "Succeeded" ? Infinity : undefined;
  }

  /** What status should say, if it is to change, and when to reconcile again. */
  reconcile(): Step & { status?: DesiredStatus } {
    const { request, hash, ended } = this.held;
    const { generation } = request.metadata;
    const stored = toDesired(ownStatus(request));
    const resumable =
      stored && this.#isSameRun(stored.observedGeneration, stored.specHash) ? stored : undefined;
    if (generation !== this.#generation) this.#takeUp(resumable);
    if (ended) {
      this.close();
      this.#settled = stored;
      return { requeueAt: Infinity };
    }
    const overridden = this.#override?.isInForce() ?? false;
    const step = this.#step(intentOf(request, resumable), overridden);
    const { status, requeueAt } =
      (!this.#settled && this.#override?.cover(step, overridden)) || step;
    return {
      status: status && { ...status, observedGeneration: generation, specHash: hash },
      requeueAt,
    };
  }

  close(): void {
    this.#run?.run.close();
    this.#run = this.#withoutRoom = undefined;
  }

  /** For a generation that is new to it. */
  #takeUp(stored: DesiredStatus | undefined): void {
    const { request, hash } = this.held;
    if (!this.#isSameRun(this.#generation, this.#hash)) this.close();
    this.#settled = undefined;
    this.#generation = request.metadata.generation;
    this.#hash = hash;
    const vouched = this.services.rights !== undefined;
    this.#override =
      request.spec.override && new Override(request, stored, this.held.cluster.clock, vouched);
    // Its verdict may be unwritten yet, but it looks no more.
    if (this.#run?.run.closed && this.#override?.isInForce()) this.close();
  }

  /** One edit that leaves the hash as it was changed nothing that is waited for. Two could be a, b, a. */
  #isSameRun(generation: number, hash: string): boolean {
    const { request, sameSpecSince } = this.held;
    return (
      hash === this.held.hash &&
      generation >= sameSpecSince - 1 &&
      generation <= request.metadata.generation &&
      !isSuperseded(generation, request)
    );
  }

  #step(intent: Intent, overridden: boolean): Step {
    const { request } = this.held;
    const now = this.held.cluster.clock.wall();
    try {
      // A verdict is final for its run, so an override takes a new one.
      if (intent.action === "stand" && overridden) intent = { action: "begin" };
      if (intent.action === "stand") this.#settled ??= intent.stored;
      if (intent.action === "cancel") this.#settled ??= cancellation(request, intent.stored, now);
      if (!this.#settled)
        return this.#run?.run.step(overridden) ?? this.#start(intent.stored, overridden);
    } catch (error) {
      // A fault in one request must end that wait, and no other.
      const { namespace, name } = request.metadata;
      log.error({ namespace, name, err: error }, "a reconcile failed");
      this.#settled = refusal(request, "InternalError", errorText(error), now);
    }
    return this.#settle(this.#settled);
  }

  #start(stored: RunStatus | undefined, overridden: boolean): Step {
    const { request, hash, tooLarge } = this.held;
    const now = this.held.cluster.clock.wall();
    const from = this.#withoutRoom ?? stored ?? seedOf(request, hash, now);
    if (tooLarge) return this.#awaitRoom(from, tooLarge, overridden);
    const read = this.services.readSpec(request.spec);
    if ("problems" in read)
      return this.#settle(refusal(request, "InvalidSpec", read.problems.join("; "), now));
    const tests = compiledTests(read.plan);
    this.#withoutRoom = undefined;
    this.#run = { run: startRun(read.plan, this.#runOptions(), from, ownStatus(request)), tests };
    return this.#run.run.step(overridden);
  }

  #awaitRoom(from: RunStatus | undefined, tooLarge: LookError, overridden: boolean): Step {
    const { request } = this.held;
    const { clock } = this.held.cluster;
    const status = withoutRoom(request.spec, from, { tooLarge, overridden }, clock.wall());
    this.#withoutRoom = status;
    if (status.phase === "TimedOut" && !keepsFollowing(request.spec)) return this.#settle(status);
    // If that read fails, the next check asks again.
    if (!this.held.makeRoom()) this.services.requests.refresh(request).catch(() => undefined);
    const left =
      status.reason === "Waiting" ? Date.parse(status.deadline) - clock.wall() : Infinity;
    return { status, requeueAt: clock.now() + Math.min(left, ROOM_CHECK) };
  }

  #settle(status: RunStatus): Step {
    this.close();
    return { status: (this.#settled = status), requeueAt: Infinity };
  }

  #runOptions(): RunOptions {
    const { held, services, namespace } = this;
    const { allowLoopback, userRules, rights, renewals, loops } = services;
    return {
      namespace,
      cluster: held.cluster,
      ...{ allowLoopback, userRules, rights, renewals, loops },
      self: { namespace, name: held.request.metadata.name },
      owner: {
        uid: held.request.metadata.uid,
        client: services.client,
        storedMemory: index => held.request.status?.targets?.[index]?.memory,
      },
      author: () => held.recorded?.author,
      enqueue: () => services.enqueue(this),
      awaitOutage: () => services.awaitWritable(held.request.metadata.uid),
      confirmGate: (gate, moment, signal) => this.#confirmGate(gate, moment, signal),
      onLook: observeLook,
    };
  }

  /** Of another shard's gate, only `validUntil` can tell. */
  #confirmGate(gate: KubeObject, moment: number, signal: AbortSignal): Promise<ConfirmedAt> {
    const { requests, confirmations } = this.services;
    if (!requests.shard.takes(gate as WaitRequest)) return Promise.resolve(Infinity);
    return confirmations.after(gate.metadata.uid, moment, signal);
  }
}
