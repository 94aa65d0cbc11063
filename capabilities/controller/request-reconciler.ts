import type { Author } from "../api/author";
import type { Phase } from "../api/status";
import { ownStatus, type WaitRequest } from "../api/wait-request";
import { errorText } from "../base/text";
import { Run, type RunOptions, type Step } from "../engine/run";
import type { RunStatus } from "../engine/run-status";
import type { Rights } from "../engine/target-access";
import type { RenewalSlots } from "../engine/validity";
import type { Cluster } from "../kube/cluster";
import type { KubeObject } from "../kube/objects";
import { toDesired, type DesiredStatus } from "../status/desired-status";
import { log } from "../telemetry/log";
import { observeLook } from "../telemetry/metrics";
import { holdTests, releaseTests, type CompiledTest } from "./compiled-tests";
import type { Confirmable, Confirmations, ConfirmedAt } from "./confirmations";
import { NOWHERE } from "./due-heap";
import { runSize } from "./footprint";
import { intentOf, type Intent } from "./intent";
import type { Polled } from "./poll-queue";
import type { Read } from "./read-in-pieces";
import type { HeldRequest } from "./request-cache";
import { isSuperseded } from "./rerun";
import { RunStart, type StartOwner, type StartServices } from "./run-start";
import { cancellation, refusal } from "./unrun";

export interface ReconcileResult {
  /** What status should say. Undefined leaves it as it is. */
  desired?: DesiredStatus;
  /** The stored verdict is about this generation, and final. */
  finished?: true;
  /** When to reconcile again, on the monotonic clock. Infinity: only when something changes. */
  requeueAt: number;
}

/** What all reconcilers share. */
export interface Services extends StartServices {
  allowLoopback: boolean;
  rights?: Rights;
  renewals: RenewalSlots;
  confirmations: Confirmations;
  enqueue(reconciler: RequestReconciler): void;
  awaitWritable(uid: string): Promise<boolean>;
}

/**
 * Keeps one request's run in line with its spec. It is level-based: it need not see every edit.
 * There is one for each request, so it also serves as its entry in the queue and its run's options.
 */
export class RequestReconciler implements RunOptions, Polled, StartOwner, Confirmable {
  due = 0;
  place = NOWHERE;
  /** As the controller last counted it. */
  phase?: Phase;
  /** What `#start`, `#run` and `#settled` are for. At most one of the three is set. */
  #generation = -1;
  #hash = "";
  #start?: RunStart;
  #run?: Run;
  /** The verdict, where no run is needed for it, until it is stored. */
  #settled?: RunStatus;
  #finished?: Phase;
  /** What the run is charged, and its compiled tests. */
  #bytes = 0;
  #compiled?: CompiledTest[];
  startedLate = false;

  constructor(
    readonly held: HeldRequest,
    readonly cluster: Cluster,
    readonly services: Services,
  ) {}

  get namespace(): string {
    return this.held.request.metadata.namespace;
  }

  get allowLoopback(): boolean {
    return this.services.allowLoopback;
  }

  get rights(): Rights | undefined {
    return this.services.rights;
  }

  get author(): Author | undefined {
    return this.held.recorded?.author;
  }

  get renewals(): RenewalSlots {
    return this.services.renewals;
  }

  confirm(moment: number): ConfirmedAt {
    // The reconcile for this generation is on its way, or the run has yet to start.
    if (this.#generation !== this.held.request.metadata.generation) return -Infinity;
    if (this.#start) return this.phase === "Succeeded" ? -Infinity : undefined;
    if (this.#run) return this.#run.confirm(moment);
    return (this.#finished ?? this.#settled?.phase) === "Succeeded" ? Infinity : undefined;
  }

  /** Of another shard's gate, only `validUntil` can tell. */
  confirmGate(gate: KubeObject, moment: number, signal: AbortSignal): Promise<ConfirmedAt> {
    const { requests, confirmations } = this.services;
    if (!requests.shard.takes(gate as WaitRequest)) return Promise.resolve(Infinity);
    return confirmations.after(gate.metadata.uid, moment, signal);
  }

  enqueue(): void {
    this.services.enqueue(this);
  }

  awaitOutage(): Promise<boolean> {
    return this.services.awaitWritable(this.held.request.metadata.uid);
  }

  onLook(look: Parameters<typeof observeLook>[0]): void {
    observeLook(look);
  }

  reconcile(): ReconcileResult {
    const { request, hash } = this.held;
    const { generation } = request.metadata;
    if (generation !== this.#generation) {
      if (!this.#isSameRun(this.#generation, this.#hash)) this.close();
      this.#settled = undefined;
      this.#generation = generation;
      this.#hash = hash;
    }
    const stored = toDesired(ownStatus(request));
    const resumable = stored && this.#isSameRun(stored.observedGeneration, stored.specHash);
    const intent = intentOf(request, resumable ? stored : undefined);
    const finished = intent.action === "stand" && intent.stored.observedGeneration === generation;
    this.#finished = finished ? intent.stored.phase : undefined;
    if (finished) {
      this.close();
      this.#settled = undefined;
      return { finished, requeueAt: Infinity };
    }
    const { status, requeueAt } = this.#step(request, intent);
    return {
      desired: status && { ...status, observedGeneration: generation, specHash: hash },
      requeueAt,
    };
  }

  started(read: Read, from?: RunStatus, deadline?: number): void {
    this.startedLate = this.#start?.hurried ?? false;
    this.close();
    if ("problems" in read) this.#refuse("InvalidSpec", read.problems.join("; "));
    else {
      this.#charge(read.compiled);
      this.#run = new Run(read.plan, this, from, deadline);
    }
  }

  /** A fault in one request must end that wait, and no other. */
  failed(error: unknown): void {
    const { namespace, name } = this.held.request.metadata;
    log.error({ namespace, name, err: error }, "a reconcile failed");
    this.#refuse("InternalError", errorText(error));
  }

  close(): void {
    this.#start?.close();
    this.#run?.close();
    this.cluster.tenant.bytes.release(this.#bytes);
    this.#bytes = 0;
    if (this.#compiled) releaseTests(this.#compiled, this.cluster.tenant);
    this.#start = this.#run = this.#compiled = undefined;
  }

  #charge(compiled: CompiledTest[]): void {
    const { tenant } = this.cluster;
    tenant.bytes.force((this.#bytes = runSize(this.held.request.spec)));
    if (compiled.length > 0) holdTests((this.#compiled = compiled.slice()), tenant);
  }

  /** One edit that leaves the hash as it was changed only cancel, rerun or the TTL. Two could be a, b, a. */
  #isSameRun(generation: number, hash: string): boolean {
    const { request, sameSpecSince } = this.held;
    return (
      hash === this.held.hash &&
      generation >= sameSpecSince - 1 &&
      generation <= request.metadata.generation &&
      !isSuperseded(generation, request)
    );
  }

  #step(request: WaitRequest, intent: Intent): Step {
    try {
      if (intent.action === "stand") this.#settled ??= intent.stored;
      else if (intent.action === "cancel") {
        this.#settled ??= cancellation(request, intent.stored, this.cluster.clock.wall());
      } else if (!this.#settled) return this.#run?.step() ?? this.#awaitStart(request, intent);
    } catch (error) {
      this.failed(error);
    }
    this.close();
    return { status: this.#settled, requeueAt: Infinity };
  }

  #awaitStart({ spec }: WaitRequest, intent: Intent): Step {
    const stored = intent.action === "resume" ? intent.stored : undefined;
    const step = (this.#start ??= new RunStart(this, this.held, stored)).step();
    if (step.status?.phase === "TimedOut" && spec.mode !== "Continuous") {
      this.#settled = step.status;
      this.close();
    }
    return step;
  }

  #refuse(reason: string, message: string): void {
    this.close();
    this.#settled = refusal(this.held.request, reason, message, this.cluster.clock.wall());
  }
}
