import type { Clock, Timer } from "../../base/clock";
import type { KubeObject } from "../../kube/objects";
import { succeededForARelease, successExpiresAt } from "../../readiness/expiry";

/** The members that are Succeeded for a time, or for a release. No event tells when a success expires. */
export class OpenGates {
  readonly #gates = new Map<string, { object: KubeObject; expiresAt: number; timer?: Timer }>();

  /** `due` has that member judged again. */
  constructor(
    private readonly clock: Clock,
    private readonly due: (key: string) => void,
  ) {}

  get objects(): [key: string, KubeObject][] {
    return [...this.#gates].map(([key, { object }]) => [key, object]);
  }

  /** Timers do not follow a step of the wall clock, so a look asks too. */
  get expired(): string[] {
    const wall = this.clock.wall();
    return [...this.#gates].filter(([, gate]) => gate.expiresAt <= wall).map(([key]) => key);
  }

  /** Takes each version of a member, as `asOf` gives it. */
  track(key: string, object: KubeObject | undefined): void {
    this.clock.cancel(this.#gates.get(key)?.timer);
    this.#gates.delete(key);
    const expiresAt = successExpiresAt(object);
    if (!object) return;
    if (expiresAt === undefined) {
      if (succeededForARelease(object)) this.#gates.set(key, { object, expiresAt: Infinity });
      return;
    }
    const timer = this.clock.after(expiresAt - this.clock.wall(), () => this.due(key));
    this.#gates.set(key, { object, expiresAt, timer });
  }

  close(): void {
    for (const key of [...this.#gates.keys()]) this.track(key, undefined);
  }
}
