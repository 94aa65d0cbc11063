import type { WaitRequest } from "../../capabilities/api/wait-request";
import type { Call } from "../../capabilities/kube/client";
import { ApiServer } from "./api-server";
import { seconds, Timeline } from "./clock";
import { hits, type Fault, type FaultKind } from "./faults";
import { createFollower, hasPassed } from "./gates";
import type { Run } from "./history";
import { SmokeTest } from "./jobs";
import type { Random } from "./random";
import { scheduleReleases, TRACKER, type TrackerWrite } from "./releases";
import { Replica } from "./replica";
import type { Scenario } from "./scenario";
import { Storage, type Stored } from "./storage";
import { isPolled } from "./things";
import { applyStep, Author } from "./users";
import type { WatchStream } from "./watch-stream";

export interface Tracing {
  /** What happens to things, requests and processes. */
  events?: (line: string) => void;
  /** Every call, watch event and probe. */
  calls?: (line: string) => void;
}

/** Plays a scenario against the operator, and records what the operator stored. */
export class World {
  readonly timeline = new Timeline();
  readonly storage: Storage;
  readonly streams = new Set<WatchStream>();
  readonly runs: Run[] = [];
  /** What was stored for the request that follows a release. */
  readonly tracked: TrackerWrite[] = [];
  /** When each follower was first let through. */
  readonly passed = new Map<string, number>();
  /** The faults that hit something, as opposed to those that were only drawn. */
  readonly struck = new Set<FaultKind>();
  /** How often each watch was sent a 410, by process, query and version. */
  readonly expired = new Map<string, number>();
  readonly trace?: (line: string) => void;
  readonly traceCall?: (line: string) => void;
  readonly smoke?: SmokeTest;
  readonly #server: ApiServer;
  readonly #replicas: Replica[] = [];

  constructor(
    readonly scenario: Scenario,
    readonly random: Random,
    { events, calls }: Tracing,
  ) {
    const stamp = (): string => seconds(this.timeline.now).padStart(9);
    this.trace = events && (line => events(`${stamp()} ${line}`));
    this.traceCall = calls && (line => calls(`${stamp()}     ${line}`));
    this.storage = new Storage(scenario.firstVersion);
    this.#server = new ApiServer(this.storage, scenario.pageSize);
    this.smoke = scenario.smoke && new SmokeTest(this, scenario.smoke);
    this.#schedule();
  }

  serve(call: Call, by: string): unknown {
    const reply = this.#server.handle(call);
    if (call.query?.dryRun || this.smoke?.served(call.method, reply as Stored, by)) return reply;
    return this.#noted(call, reply, by);
  }

  #noted(call: Call, reply: unknown, by: string): unknown {
    if (call.method === "PATCH" && this.#followed(reply as Stored, by)) return reply;
    const deleted = call.method === "DELETE";
    if (!deleted && !call.path.endsWith("/status")) return reply;
    const { metadata, status } = reply as Required<WaitRequest>;
    if (metadata.name === TRACKER) return this.#track(reply as Required<WaitRequest>, by);
    const run = this.runs.findLast(each => each.uid === metadata.uid) as Run;
    const at = this.timeline.now;
    if (deleted) run.expiredAt = at;
    else
      (run.overruled?.later ?? run.writes).push({
        at,
        by,
        generation: metadata.generation,
        status,
      });
    this.trace?.(`${by} ${deleted ? "deletes" : "writes"} ${describe(reply as WaitRequest)}`);
    return reply;
  }

  close(): void {
    for (const replica of this.#replicas) replica.crash();
  }

  #track(request: Required<WaitRequest>, by: string): WaitRequest {
    this.tracked.push({ at: this.timeline.now, status: request.status });
    this.trace?.(`${by} writes, for release ${request.status.release}, ${describe(request)}`);
    return request;
  }

  /** Returns whether what was written is a follower. */
  #followed(object: Stored, by: string): boolean {
    const { name } = object.metadata;
    if (!this.scenario.followers.some(each => each.name === name)) return false;
    this.trace?.(`${by} writes ${describe(object as WaitRequest)}`);
    if (hasPassed(object) && !this.passed.has(name)) this.passed.set(name, this.timeline.now);
    return true;
  }

  #schedule(): void {
    scheduleReleases(this, this.#at.bind(this));
    for (const each of this.scenario.followers)
      this.#at(each.createdAt, `${each.name} is created`, () => createFollower(this, each));
    const { things, requests, faults, replicas } = this.scenario;
    for (const thing of things) {
      for (const [at, state] of thing.steps) {
        this.#at(at, `${thing.name} is ${state}`, () => {
          if (!isPolled(thing)) applyStep(this, thing, state);
        });
      }
    }
    for (const request of requests) {
      const author = new Author(this, request);
      this.#at(request.createdAt, `${request.name} is created`, () => author.create());
      for (const edit of request.edits)
        this.#at(edit.at, `${request.name} is edited: ${edit.kind}`, () => author.edit(edit));
      for (const { at, until } of request.overrides ?? [])
        this.#at(at, `${request.name} is overridden until ${seconds(until ?? at)}`, () =>
          author.override(until),
        );
    }
    for (const fault of faults) {
      const name = `fault ${fault.kind} on ${fault.on}`;
      const detail = `until ${seconds(fault.to)}, amount ${seconds(fault.amount)}, rate ${fault.rate}`;
      this.#at(fault.from, `${name} ${detail}`, () => this.#inject(fault));
    }
    for (let index = 0; index < replicas; index++) this.#startAt(this.random.between(0, 100));
  }

  #at(time: number, what: string, action: () => void): void {
    this.timeline.at(time, () => {
      this.trace?.(what);
      action();
    });
  }

  #startAt(time: number): void {
    this.timeline.at(time, () => {
      const name = String.fromCharCode(97 + this.#replicas.length);
      this.trace?.(`${name} starts`);
      this.#replicas.push(new Replica(this, name));
    });
  }

  /** Faults that act at an instant. The network applies the others while they last. */
  #inject(fault: Fault): void {
    const streams = () => [...this.streams].filter(stream => hits(fault, stream.traffic));
    switch (fault.kind) {
      case "clockStep":
        this.timeline.wallStep += fault.amount;
        break;
      case "silentWatch":
        for (const stream of streams()) stream.silence();
        break;
      case "bufferedWatch":
      case "shortWatch":
      case "muteWatch":
        for (const stream of streams()) stream.quieten(fault.kind);
        break;
      case "refusedWatch":
      case "cutWatch":
        for (const stream of streams()) stream.cut();
        break;
      case "410":
        // The watches fall behind, and by the time that they resume their history is gone.
        for (const stream of streams()) stream.silence();
        return this.#at(fault.to, "history is compacted", () => {
          this.storage.compact();
          for (const stream of streams()) stream.cut();
        });
      case "lostEvents":
        // An open connection loses nothing. Pepr loses changes between one watch and the next.
        return this.#at(fault.to, "Pepr reconnects", () => {
          for (const { bindings, clock } of this.#replicas)
            clock.after(0, () => bindings.forEach(binding => binding.connect({ skipping: true })));
        });
      case "crash":
      case "stop":
      case "pause":
      case "partition":
        return this.#disturbLeader(fault);
      default:
        return;
    }
    this.struck.add(fault.kind);
  }

  #disturbLeader({ kind, to }: Fault): void {
    const [lease] = this.storage.list("leases");
    const holder = (lease?.spec as { holderIdentity?: string } | undefined)?.holderIdentity;
    const running = this.#replicas.filter(replica => !replica.stopping);
    const replica = running.find(({ name }) => name === holder) ?? running[0];
    if (!replica) return;
    this.struck.add(kind);
    this.trace?.(`${kind} hits ${replica.name}`);
    if (kind === "pause") replica.clock.pausedUntil = Math.max(replica.clock.pausedUntil, to);
    if (kind === "partition") replica.partitionedUntil = Math.max(replica.partitionedUntil, to);
    if (kind !== "crash" && kind !== "stop") return;
    replica[kind]();
    this.#startAt(to);
  }
}

function describe({ metadata, status }: WaitRequest): string {
  const targets = status?.targets?.map(({ state, message }) => `${state} (${message})`);
  const run = `generation ${status?.observedGeneration}, from ${status?.startTime?.slice(14)}`;
  return `${metadata.name}: ${status?.phase}, ${run}: ${targets?.join(", ")}`;
}
