import { PEPR_NAMESPACE } from "../api/pepr-store";
import { sleep } from "../base/clock";
import { errorText } from "../base/text";
import { Controller, type ControllerOptions } from "../controller/controller";
import { Reflector } from "../controller/reflector";
import type { Failing } from "../status/write-check";
import { log } from "../telemetry/log";
import { LeaderElector } from "./leader-elector";

/** Leaves time to release the Lease before the process must exit. */
const FLUSH_LIMIT = 6_000;
/** A leader that has been unable to list or to write for this long is stalled. */
const STALL_LIMIT = 10_000;
const CHECK_EVERY = 10_000;
/** Pepr can reconnect every second while its watch is refused. */
const RELIST_DELAY = 1_000;

export interface ManagerOptions extends Omit<ControllerOptions, "isLeader"> {
  identity: string;
  /** Makes Pepr open a new watch on requests. */
  restartBinding(): void;
  /** What, apart from the Lease, keeps every replica from acting. Call `review` when it changes. */
  blocker?(): string | undefined;
  /** Runs before the controller starts. `term` aborts when this replica stops leading. */
  onStartedLeading?(term: AbortSignal): Promise<void>;
  /** Called every second while this replica leads but `blocker` holds it back. */
  onBlocked?(): void;
}

/** Why waits are not ending, by the metric's `reason` label. */
export type Stalls = Record<"no_leader" | "list" | "write", string | undefined>;

/** One watcher replica. It runs the controller exactly while it leads and nothing stands in the way. */
export class Manager {
  readonly controller: Controller;
  #elector?: LeaderElector;
  #term?: { control: AbortController; reflector: Reflector };
  /** Aborts when Pepr's watch on requests ends, or the term does. */
  #watch = new AbortController();
  #stopped = false;
  #logged?: string;

  constructor(private readonly options: ManagerOptions) {
    this.controller = new Controller({
      ...options,
      isLeader: () => this.#elector?.isLeader ?? false,
    });
  }

  /** A standby has none: it is ready to take over. */
  get notReadyReason(): string | undefined {
    if (this.#stopped) return "stopping";
    if (!this.#elector) return "starting";
    return this.#blocker ?? Object.values(this.stalls).find(Boolean);
  }

  get stalls(): Stalls {
    const now = this.options.cluster.clock.now();
    const after = (failing: Failing | undefined, text: string): string | undefined => {
      if (!this.#term || !failing || now - failing.since <= STALL_LIMIT) return undefined;
      return `leads, but ${text}: ${errorText(failing.error ?? "no answer yet")}`;
    };
    return {
      no_leader: this.#elector?.stall,
      list: after(this.#term?.reflector.listing, "cannot list requests"),
      write: after(this.controller.store.failing, "cannot write status"),
    };
  }

  start(): void {
    const { cluster, requests, identity } = this.options;
    const name = requests.shard.name ? `waitrequest-shard-${requests.shard.name}` : "waitrequest";
    const candidate = { namespace: PEPR_NAMESPACE, name, identity };
    this.#elector = new LeaderElector(cluster, candidate, () => this.review());
    this.#logged = this.#blocker;
  }

  /** Pepr lists again by itself, but overlooks versions that go back, as after a restore of etcd. */
  watchEnded(): void {
    this.#watch.abort();
  }

  review(): void {
    if (!this.#elector || this.#stopped) return;
    const blocker = this.#blocker;
    const due = !blocker && this.#elector.holdsLease;
    this.#log(blocker, due);
    if (blocker && this.#elector.isLeader) this.options.onBlocked?.();
    if (due && !this.#term) void this.#lead();
    if (due || !this.#term) return;
    this.#endTerm();
    this.controller.halt();
  }

  /** Writes what is already decided, then hands the Lease over. */
  async stop(): Promise<void> {
    this.#stopped = true;
    this.#endTerm();
    await Promise.race([this.controller.finish(), sleep(this.options.cluster.clock, FLUSH_LIMIT)]);
    this.controller.halt();
    await this.#elector?.release();
  }

  get #blocker(): string | undefined {
    return this.#elector?.problem ?? this.options.blocker?.();
  }

  async #lead(): Promise<void> {
    const { cluster, requests, onStartedLeading } = this.options;
    const control = new AbortController();
    const { signal } = control;
    const reflector = new Reflector(cluster, requests, signal);
    this.#term = { control, reflector };
    await onStartedLeading?.(signal);
    while (!signal.aborted) {
      const watch = (this.#watch = new AbortController());
      // In the order of the list, so that a namespace's runs start together and share their reads.
      await reflector.relist(uid => signal.aborted || this.controller.adopt(uid, "run"));
      if (signal.aborted) return;
      if (!this.controller.active) {
        this.controller.start();
        log.info("operator ready");
      }
      await this.#whileDelivering(reflector, watch.signal);
      await sleep(cluster.clock, RELIST_DELAY, signal);
    }
  }

  async #whileDelivering(reflector: Reflector, ended: AbortSignal): Promise<void> {
    for (;;) {
      await sleep(this.options.cluster.clock, CHECK_EVERY, ended);
      if (ended.aborted) return;
      const missed = await reflector.hasMissedChanges().catch(() => undefined);
      // Whatever keeps the check from working may keep Pepr's watch from working too.
      if (missed === undefined) return;
      if (!missed) continue;
      log.warn("Pepr's watch on requests is silent; listing them");
      return this.options.restartBinding();
    }
  }

  #endTerm(): void {
    this.#term?.control.abort();
    this.#watch.abort();
    this.#term = undefined;
  }

  #log(blocker: string | undefined, due: boolean): void {
    const state = blocker ?? (due ? "leading" : "standing by");
    if (state === this.#logged) return;
    this.#logged = state;
    if (blocker) log.warn({ obstacle: blocker }, "not acting on requests");
    else log.info(state);
  }
}
