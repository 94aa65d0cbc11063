import { readSpec, type PlannedTarget } from "../../capabilities/api/plan";
import { LookError } from "../../capabilities/kube/errors";
import { met, pending } from "../../capabilities/readiness/result";
import { SharedLooks } from "../../capabilities/targets/shared/cloud/shared-looks";
import type { LookScope } from "../../capabilities/targets/target";
import { activeFaults } from "./faults";
import type { Host } from "./network";
import { stateAt, type State, type Thing } from "./things";
import type { World } from "./world";

/** One process's probes and cloud calls. The sharing is real; only the far end is a model. */
export class Probes {
  readonly #looks = new SharedLooks<State>();
  readonly #inFlight = new Set<(error: Error) => void>();

  constructor(
    private readonly world: World,
    private readonly host: Host,
  ) {}

  readonly readSpec: typeof readSpec = raw => {
    const read = readSpec(raw);
    if (!("plan" in read)) return read;
    return { plan: { ...read.plan, targets: read.plan.targets.map(each => this.#model(each)) } };
  };

  /** The limiters are global, so a dead process must give back its places in them. */
  close(): void {
    for (const reject of this.#inFlight) reject(new Error("the process died"));
  }

  #model(target: PlannedTarget): PlannedTarget {
    if ("watch" in target.type) return target;
    const { address, cluster, query } = target.spec as Record<string, string | undefined>;
    const name = cluster ?? query ?? address?.split(":")[0];
    const thing = this.world.scenario.things.find(each => each.name === name) as Thing;
    const ask = (signal: AbortSignal): Promise<State> => this.#ask(thing, signal);
    const type = {
      ...target.type,
      observe: (_: unknown, scope: LookScope) =>
        cluster ? this.#looks.ask(thing.name, scope, ask) : ask(scope.signal),
      judge: (_: unknown, state: State) => {
        if (query && state === "pending") return { ...pending("OutOfRange", "bad"), alarm: true };
        return state === "ready" ? met("Up", "up") : pending("Down", "down");
      },
    };
    return { ...target, type };
  }

  /** The answer is true of one instant between the question and the reply. */
  #ask(thing: Thing, signal: AbortSignal): Promise<State> {
    const { scenario, timeline, random, struck } = this.world;
    const { clock, name } = this.host;
    if (clock.dead) return Promise.reject(new Error("the process died"));
    const fault = activeFaults(scenario.faults, "probes", timeline.now).find(each =>
      random.chance(each.rate),
    );
    if (fault) struck.add(fault.kind);
    const slow = fault?.kind === "slow";
    const latency = random.between(0.5, 1) * (thing.latency + (slow ? fault.amount : 0));
    const state = stateAt(thing, timeline.now + random.pick([0.01, 0.01, 0.5, 0.99]) * latency);
    const outcome = fault && !slow ? fault.kind : state === "ready" ? "up" : "down";
    this.world.traceCall?.(`${name} asks ${thing.name}: ${outcome}, in ${Math.round(latency)}ms`);
    let fail: (error: Error) => void;
    const abort = (): void => fail(signal.reason as Error);
    return new Promise<State>((resolve, reject) => {
      this.#inFlight.add((fail = reject));
      signal.addEventListener("abort", abort);
      if (outcome === "hang" || outcome === "lostReply") return;
      clock.after(latency, () =>
        fault && !slow ? reject(new LookError("Refused", outcome, fault.amount)) : resolve(state),
      );
    }).finally(() => {
      this.#inFlight.delete(fail);
      signal.removeEventListener("abort", abort);
    });
  }
}
