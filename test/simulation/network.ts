import type { Call, KubeClient } from "../../capabilities/kube/client";
import { LookError } from "../../capabilities/kube/errors";
import { refusal, routeOf } from "./api-server";
import type { ProcessClock } from "./clock";
import { activeFaults, CALL_FAULTS, isOneOf, type Fault, type Traffic } from "./faults";
import { WatchStream } from "./watch-stream";
import type { World } from "./world";

const CALL_TIMEOUT = 10_000;

/** One process's end of the network. */
export interface Host {
  name: string;
  clock: ProcessClock;
  partitionedUntil: number;
}

/** The way to the API server and back, with whatever faults are on at the time. */
export class Network implements KubeClient {
  constructor(
    private readonly world: World,
    private readonly host: Host,
    /** Set for Pepr's binding, which has connections of its own. */
    private readonly traffic?: Traffic,
  ) {}

  async call<T>(call: Call): Promise<T> {
    const body = call.body === undefined ? undefined : JSON.parse(JSON.stringify(call.body));
    const text = await this.#exchange(call, call.signal, () =>
      JSON.stringify(this.world.serve({ ...call, body }, this.host.name)),
    );
    call.onData?.(text.length);
    return JSON.parse(text) as T;
  }

  stream(call: Call, signal: AbortSignal): Promise<AsyncIterable<Buffer>> {
    const options = { call, signal, host: this.host, traffic: this.#trafficOf(call) };
    return this.#exchange(call, signal, () => {
      const { scenario, timeline } = this.world;
      const refused = activeFaults(scenario.faults, options.traffic, timeline.now).find(
        ({ kind }) => kind === "refusedWatch",
      );
      if (refused) throw refusal(429, refused.amount);
      return new WatchStream(this.world, options);
    });
  }

  #exchange<T>(call: Call, signal: AbortSignal | undefined, serve: () => T): Promise<T> {
    const { clock } = this.host;
    return new Promise<T>((resolve, reject) => {
      signal?.throwIfAborted();
      if (clock.dead) return;
      const settle = (finish: () => void): void => {
        clock.cancel(timer);
        signal?.removeEventListener("abort", abort);
        finish();
      };
      const abort = (): void => settle(() => reject(signal?.reason));
      const timer = clock.after(call.timeout ?? CALL_TIMEOUT, () =>
        settle(() => reject(new LookError("ApiTimeout", "the API server did not answer"))),
      );
      signal?.addEventListener("abort", abort);
      this.#send(call, serve, reply =>
        settle(() => (reply instanceof LookError ? reject(reply) : resolve(reply))),
      );
    });
  }

  /** What was sent arrives even if its sender has given up or died since. */
  #send<T>(call: Call, serve: () => T, receive: (reply: T | LookError) => void): void {
    const { timeline, random } = this.world;
    const fault = this.#faultFor(call);
    const leg = (): number =>
      random.between(1, 15) + (fault?.kind === "slow" ? random.between(0, fault.amount) : 0);
    const trace = (outcome: string): void =>
      this.world.traceCall?.(`${this.host.name} ${describe(call)}: ${outcome}`);
    if (fault?.kind === "hang" || timeline.now < this.host.partitionedUntil) return trace("hangs");
    timeline.at(timeline.now + leg(), () => {
      const reply = answer(fault, serve);
      const back = leg();
      const outcome = reply instanceof LookError ? reply.reason : "ok";
      if (fault?.kind === "lostReply") return trace(`${outcome}, but the reply is lost`);
      trace(`${outcome}, back in ${Math.round(back)}ms`);
      this.host.clock.after(back, () => receive(reply));
    });
  }

  #faultFor(call: Call): Fault | undefined {
    const { scenario, timeline, random } = this.world;
    const fault = activeFaults(scenario.faults, this.#trafficOf(call), timeline.now).find(
      each => isOneOf(CALL_FAULTS, each) && random.chance(each.rate),
    );
    if (fault) this.world.struck.add(fault.kind);
    return fault;
  }

  #trafficOf(call: Call): Traffic {
    if (this.traffic) return this.traffic;
    const { plural, namespace } = routeOf(call);
    if (plural === "pods" && !namespace) return "other";
    if (plural === "waitrequests") return call.method === "PATCH" ? "statusWrites" : "requestReads";
    return plural === "leases" || call.method === "POST" ? "other" : "targets";
  }
}

function answer<T>(fault: Fault | undefined, serve: () => T): T | LookError {
  if (fault?.kind === "429") return refusal(429, fault.amount);
  if (fault?.kind === "500") return refusal(500);
  if (fault?.kind === "unreachable") return unreachable();
  try {
    return serve();
  } catch (error) {
    if (error instanceof LookError) return error;
    throw error;
  }
}

export function unreachable(): LookError {
  return new LookError("ApiUnreachable", "cannot reach the API server");
}

function describe(call: Call): string {
  const { plural = call.path, name } = routeOf(call);
  const { watch, resourceVersion, fieldSelector, labelSelector, dryRun } = call.query ?? {};
  const verb = watch ? "WATCH" : (call.method ?? "GET");
  const status = call.path.endsWith("/status") && "status";
  return [
    verb,
    plural,
    name,
    status,
    fieldSelector,
    labelSelector,
    resourceVersion,
    dryRun && "dry",
  ]
    .filter(Boolean)
    .join(" ");
}
