import type { Call } from "../../capabilities/kube/client";
import { filterOf, KINDS, routeOf } from "./api-server";
import {
  activeFaults,
  QUIET_WATCH_FAULTS,
  type Fault,
  type FaultKind,
  type Traffic,
} from "./faults";
import type { Host } from "./network";
import type { Revision } from "./storage";
import type { World } from "./world";

/** The API server sends a bookmark this long before it ends a watch. */
const LAST_BOOKMARK = 2_000;
const SHORT_WATCH = 2_000;

interface Options {
  call: Call;
  signal: AbortSignal;
  host: Host;
  traffic: Traffic;
}

/** A line, the end of the stream (null), or why it broke. */
type Item = Buffer | null | Error;

/** One open watch. Events keep their order, however late they are. */
export class WatchStream implements AsyncIterable<Buffer> {
  readonly traffic: Traffic;
  readonly #world: World;
  readonly #host: Host;
  readonly #plural: keyof typeof KINDS;
  readonly #covers: ReturnType<typeof filterOf>;
  readonly #arrived: Item[] = [];
  #wake?: () => void;
  #closed = false;
  /** How far the server has got through history, and when it is done with what it has. */
  #position: bigint;
  #serverBusyUntil = 0;
  #lastArrival = 0;
  /** Set once something in between keeps its lines back. Only a buffer passes them on, at the end. */
  #kept?: { lines: Buffer[]; buffered: boolean };

  constructor(world: World, { call, signal, host, traffic }: Options) {
    this.#world = world;
    this.#host = host;
    this.traffic = traffic;
    this.#plural = routeOf(call).plural ?? "pods";
    this.#covers = filterOf(call);
    this.#position = BigInt(call.query?.resourceVersion || world.storage.version);
    if (signal.aborted) return;
    signal.addEventListener("abort", () => {
      this.#close();
      this.#arrived.length = 0;
      this.#arrive(signal.reason as Error);
    });
    for (const kind of QUIET_WATCH_FAULTS) if (this.#fault(kind)) this.quieten(kind);
    const missed = this.#backlog();
    if (!missed) {
      if (this.#position > 1n) world.struck.add("410");
      const { fieldSelector, labelSelector } = call.query ?? {};
      const watch = [host.name, call.path, fieldSelector, labelSelector, `from ${this.#position}`];
      const key = watch.filter(Boolean).join(" ");
      if (this.#position > 1n && !this.#kept)
        world.expired.set(key, (world.expired.get(key) ?? 0) + 1);
      this.#sendEvent("ERROR", { kind: "Status", code: 410, reason: "Expired" });
      this.#send(null);
      return;
    }
    world.streams.add(this);
    world.storage.watchers.add(this.#onRevision);
    missed.forEach(this.#onRevision);
    if (this.#fault("silentWatch") || this.#fault("410")) this.silence();
    if (call.query?.timeoutSeconds) this.#endIn(Number(call.query.timeoutSeconds) * 1000, call);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    for (;;) {
      if (this.#arrived.length === 0) await new Promise<void>(resolve => (this.#wake = resolve));
      const item = this.#arrived.shift();
      if (!item) return;
      if (item instanceof Error) throw item;
      yield item;
    }
  }

  /** As when a NAT forgets the connection: nothing more arrives, not even the end. */
  silence(): void {
    this.#closed = true;
    this.#world.storage.watchers.delete(this.#onRevision);
  }

  quieten(kind: FaultKind): void {
    const { timeline } = this.#world;
    this.#kept ??= { lines: [], buffered: kind === "bufferedWatch" };
    if (kind === "shortWatch") timeline.at(timeline.now + SHORT_WATCH, () => this.#end());
  }

  cut(): void {
    this.#close();
    this.#send(new Error("connection reset"));
  }

  /** From version 0 a watch starts with what exists. Undefined if its start is too old. */
  #backlog(): Revision[] | undefined {
    const { storage, scenario } = this.#world;
    const { version } = storage;
    const plural = this.#plural;
    if (this.#position === 0n)
      return storage.list(plural).map(object => ({ version, type: "ADDED", plural, object }));
    return this.#position < scenario.firstVersion ? undefined : storage.since(this.#position);
  }

  #close(): void {
    this.silence();
    this.#world.streams.delete(this);
  }

  #endIn(ms: number, call: Call): void {
    const { timeline, storage } = this.#world;
    timeline.at(timeline.now + ms - LAST_BOOKMARK, () => {
      if (this.#closed || !call.query?.allowWatchBookmarks) return;
      const version = this.#serverBusyUntil < timeline.now ? storage.version : this.#position;
      const metadata = { resourceVersion: String(version) };
      this.#sendEvent("BOOKMARK", { ...KINDS[this.#plural], metadata });
    });
    timeline.at(timeline.now + ms, () => this.#end());
  }

  #end(): void {
    if (this.#closed) return;
    this.#close();
    if (this.#kept?.buffered) for (const line of this.#kept.lines) this.#send(line);
    this.#send(null);
  }

  /** A stale watch is a server whose cache lags. It ends on time, without what it still owes. */
  readonly #onRevision = ({ version, type, plural, object }: Revision): void => {
    if (plural !== this.#plural || !this.#covers(object)) return;
    const { timeline } = this.#world;
    const lag = this.#fault("staleWatch")?.amount ?? 0;
    this.#serverBusyUntil = Math.max(this.#serverBusyUntil, timeline.now + lag);
    timeline.at(this.#serverBusyUntil, () => {
      if (this.#closed) return;
      this.#position = version;
      if (!this.#fault("lostEvents")) this.#sendEvent(type, object);
    });
  };

  #sendEvent(type: string, object: unknown): void {
    const line = Buffer.from(`${JSON.stringify({ type, object })}\n`);
    if (this.#kept) this.#kept.lines.push(line);
    else this.#send(line);
  }

  #send(item: Item): void {
    const { timeline, random } = this.#world;
    const delay = random.between(1, 15) + (this.#fault("lateWatch")?.amount ?? 0);
    const earliest = Math.max(timeline.now + delay, this.#host.partitionedUntil);
    this.#lastArrival = Math.max(this.#lastArrival + 0.01, earliest);
    this.#host.clock.after(this.#lastArrival - timeline.now, () => this.#arrive(item));
  }

  #arrive(item: Item): void {
    this.#world.traceCall?.(
      `${this.#host.name} ${this.traffic} ${this.#plural}: ${describe(item)}`,
    );
    this.#arrived.push(item);
    this.#wake?.();
  }

  #fault(kind: FaultKind): Fault | undefined {
    const { scenario, timeline, struck } = this.#world;
    const fault = activeFaults(scenario.faults, this.traffic, timeline.now).find(
      each => each.kind === kind,
    );
    if (fault && kind !== "410") struck.add(kind);
    return fault;
  }
}

function describe(item: Item): string {
  if (!item || item instanceof Error) return item ? "the watch breaks" : "the watch ends";
  const { type, object } = JSON.parse(item.toString()) as Pick<Revision, "type" | "object">;
  return `${type} ${object.metadata?.name ?? ""} ${object.metadata?.resourceVersion ?? ""}`;
}
