import type { Clock } from "../../base/clock";
import { errorText } from "../../base/text";
import { ignoreNotFound } from "../../kube/errors";
import { pathOf, type KubeObject } from "../../kube/objects";
import { withTimeout } from "../../kube/timeout";
import { jobHasOutcome } from "../../readiness/runs";
import { deleteJob, type Place } from "./calls";
import { JOBS } from "./manifest";

/** A Job whose run has ended stays this long, so that the report can still read its pod's log. */
const GRACE = 5_000;
const LIMIT = 5_000;

/** The unfinished Jobs of waits in the caller's own process. No operator will delete these. */
export class Leftovers {
  readonly #jobs = new Map<string, { place: Place; creation: Promise<unknown> }>();
  readonly #removals: Promise<void>[] = [];

  constructor(
    private readonly clock: Clock,
    private readonly warn: (message: string) => void,
  ) {}

  get isEmpty(): boolean {
    return this.#jobs.size + this.#removals.length === 0;
  }

  add(name: string, place: Place, creation: Promise<unknown>): void {
    this.#jobs.set(name, { place, creation: creation.catch(() => undefined) });
  }

  /** It has ended, or there is none. */
  forget(name: string): void {
    this.#jobs.delete(name);
  }

  abandon(name: string): void {
    if (this.#jobs.has(name)) this.clock.after(GRACE, () => this.#remove(name));
  }

  /** To be awaited before the caller leaves. It never rejects. */
  async removeAll(): Promise<void> {
    for (const name of [...this.#jobs.keys()]) this.#remove(name);
    await Promise.all(this.#removals);
  }

  #remove(name: string): void {
    const entry = this.#jobs.get(name);
    if (!entry) return;
    this.#jobs.delete(name);
    const { client, namespace } = entry.place;
    const remove = async (signal: AbortSignal): Promise<void> => {
      await entry.creation;
      const path = pathOf({ resource: JOBS, namespace }, name);
      const job = await client.call<KubeObject>({ path, signal }).catch(ignoreNotFound);
      if (job && !jobHasOutcome(job)) await deleteJob({ client, namespace, signal }, job.metadata);
    };
    const options = { clock: this.clock, signal: new AbortController().signal };
    this.#removals.push(
      withTimeout(remove, LIMIT, options).catch((error: unknown) =>
        this.warn(`Job ${namespace}/${name} may still be running: ${errorText(error)}`),
      ),
    );
  }
}
