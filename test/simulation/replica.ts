import { identityOf } from "../../capabilities/api/wait-request";
import { RequestCache } from "../../capabilities/controller/request-cache";
import { connect } from "../../capabilities/kube/cluster";
import { Manager } from "../../capabilities/manager/manager";
import { Binding } from "./binding";
import { ProcessClock } from "./clock";
import { Network, type Host } from "./network";
import { Probes } from "./probes";
import type { World } from "./world";

/** How long a stopping process has before it is killed. */
const GRACE = 5_000;

/** One operator process: the real manager and all below it, on a modelled clock and network. */
export class Replica implements Host {
  readonly clock: ProcessClock;
  partitionedUntil = 0;
  stopping = false;
  readonly bindings: Binding[];
  readonly #manager: Manager;
  readonly #probes: Probes;

  constructor(
    world: World,
    readonly name: string,
  ) {
    this.clock = new ProcessClock(world.timeline, world.random.fork());
    this.#probes = new Probes(world, this);
    const cluster = connect(new Network(world, this), this.clock);
    const requests = new RequestCache(cluster);
    const network = new Network(world, this, "binding");
    this.bindings = [
      new Binding(
        network,
        this.clock,
        (type, request) => type === "DELETED" || requests.record(request),
        () => this.#manager.watchEnded(),
      ),
      new Binding(
        network,
        this.clock,
        (type, request) => type === "DELETED" && requests.recordDeletion(identityOf(request)),
      ),
    ];
    this.#manager = new Manager({
      cluster,
      requests,
      identity: name,
      allowLoopback: false,
      podGates: world.scenario.followers.length > 0,
      readSpec: this.#probes.readSpec,
      restartBinding: () => this.bindings.forEach(binding => binding.connect()),
    });
    this.#manager.start();
    for (const binding of this.bindings) binding.connect();
  }

  crash(): void {
    this.stopping = this.clock.dead = true;
    this.#probes.close();
  }

  stop(): void {
    this.stopping = true;
    this.clock.after(GRACE, () => this.crash());
    void this.#manager.stop().then(() => this.crash());
  }
}
