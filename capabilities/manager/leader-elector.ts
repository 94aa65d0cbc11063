import { clamp } from "ramda";
import { sleep } from "../base/clock";
import { errorText } from "../base/text";
import { hasCode } from "../kube/errors";
import { list, type Link } from "../kube/list-watch";
import { pathOf, type Collection, type KubeObject } from "../kube/objects";
import { isDeadNeighbour } from "./identity";

/** A write's timeout follows the API server's pace. A renewal holds for two, so one may be lost. */
const WRITE_TIMEOUT = { least: 5_000, most: 15_000 };
/** Others wait this much longer than a renewal holds, so that two never act at once. */
const MARGIN = 5_000;
const RENEW_EVERY = 3_000;
const TICK = 1_000;
const ABANDONED_AFTER = 30_000;
const LEASES = { group: "coordination.k8s.io", version: "v1", plural: "leases" };

interface Lease extends KubeObject {
  spec?: {
    holderIdentity?: string;
    leaseDurationSeconds?: number;
    acquireTime?: string;
    renewTime?: string;
    leaseTransitions?: number;
  };
}

interface Candidate {
  namespace: string;
  name: string;
  identity: string;
}

/**
 * Elects one replica, with one call at a time and no watch.
 * Expiry is timed on our own clock, so skew between hosts does not matter.
 */
export class LeaderElector {
  readonly #leases: Collection;
  readonly #running: Promise<void>;
  readonly #released = new AbortController();
  /** The latest copy, and since when. A deleted one counts still: its holder may not know. */
  #seen?: { lease?: Lease; since: number; deleted?: boolean };
  /** When the last successful renewal was sent, on both clocks, and for how long it holds. */
  #renewed = { monotonic: -Infinity, wall: 0, holds: 0 };
  #timeout = WRITE_TIMEOUT.least;
  #error?: string;

  constructor(
    private readonly link: Link,
    private readonly candidate: Candidate,
    private readonly changed: () => void,
  ) {
    this.#leases = { resource: LEASES, namespace: candidate.namespace };
    this.#running = this.#run();
  }

  /**
   * Whether it may act now. It reads the clock each time, so it is right just after a pause. The
   * monotonic clock stops while a host is suspended, so a jump of the wall clock counts too.
   */
  get isLeader(): boolean {
    return this.#sinceRenewal() < this.#renewed.holds;
  }

  /** As `isLeader`, but a jump of the wall clock is left for the next renewal to settle. */
  get holdsLease(): boolean {
    return this.link.clock.now() - this.#renewed.monotonic < this.#renewed.holds;
  }

  /** Why this replica could not lead, even in its turn. */
  get problem(): string | undefined {
    const cause = this.#error ?? (this.#seen ? undefined : "not read yet");
    return cause && !this.holdsLease ? `Lease ${this.candidate.name}: ${cause}` : undefined;
  }

  /** Why nobody leads, as far as this replica can tell. */
  get stall(): string | undefined {
    if (this.holdsLease) return undefined;
    if (this.#error) return this.problem;
    if (!this.#seen || this.link.clock.now() - this.#seen.since <= ABANDONED_AFTER)
      return undefined;
    const holder = this.#seen.lease?.spec?.holderIdentity || "nobody";
    return `Lease ${this.candidate.name}: ${holder} holds it, it is not being renewed, and it cannot be taken`;
  }

  /** Lets a standby take over at once. */
  async release(): Promise<void> {
    this.#released.abort();
    await this.#running;
    this.#renewed.holds = 0;
    if (!this.#isOurs) return;
    // If this fails, the Lease expires instead.
    await this.#write({ ...this.#seen?.lease?.spec, holderIdentity: "" }).catch(() => undefined);
  }

  get #isOurs(): boolean {
    return this.#seen?.lease?.spec?.holderIdentity === this.candidate.identity;
  }

  #sinceRenewal(): number {
    const { clock } = this.link;
    return Math.max(clock.now() - this.#renewed.monotonic, clock.wall() - this.#renewed.wall);
  }

  async #run(): Promise<void> {
    const { clock } = this.link;
    const { signal } = this.#released;
    while (!signal.aborted) {
      const tick = sleep(clock, TICK, signal);
      // The last renewal may run out while this step waits for its reply.
      const left = this.#renewed.monotonic + this.#renewed.holds - clock.now();
      const expiry = clock.after(Math.max(left, 0) + 1, this.changed);
      this.#error = await this.#step().then(() => undefined, errorText);
      clock.cancel(expiry);
      this.changed();
      await tick;
    }
  }

  async #step(): Promise<void> {
    if (!this.#isOurs) await this.#read();
    if (this.#isOurs ? this.#sinceRenewal() < RENEW_EVERY : !this.#isFree()) return;
    // 422 answers a write with no version, when another replica has just created it.
    const lostRace = this.#seen?.deleted ? [409, 422] : [404, 409];
    await this.#acquireOrRenew().catch((error: unknown) =>
      hasCode(error, ...lostRace) ? this.#read() : Promise.reject(error),
    );
  }

  async #read(): Promise<void> {
    const named = { ...this.#leases, fieldSelector: `metadata.name=${this.candidate.name}` };
    const [lease] = await list<Lease>(this.link.client, named, { signal: this.#released.signal });
    const seen = this.#seen;
    const known = seen?.deleted ? undefined : seen?.lease;
    if (seen && lease?.metadata.resourceVersion === known?.metadata.resourceVersion) return;
    const since = this.link.clock.now();
    this.#seen = { lease: lease ?? seen?.lease, since, deleted: !lease };
    if (!this.#isOurs) this.#renewed.holds = 0;
  }

  #isFree(): boolean {
    const { lease, since = 0 } = this.#seen ?? {};
    const { holderIdentity: holder, leaseDurationSeconds = 0 } = lease?.spec ?? {};
    if (!holder || this.link.clock.now() - since > leaseDurationSeconds * 1000) return true;
    return isDeadNeighbour(holder);
  }

  async #acquireOrRenew(): Promise<void> {
    const { clock } = this.link;
    const { spec = {} } = this.#seen?.lease ?? {};
    const sent = { monotonic: clock.now(), wall: clock.wall(), holds: 2 * this.#timeout };
    const now = new Date(sent.wall).toISOString().replace("Z", "000Z");
    const takeover = { acquireTime: now, leaseTransitions: (spec.leaseTransitions ?? -1) + 1 };
    // A shorter duration may be stored though the reply is lost.
    const renewed = this.#renewed;
    renewed.holds = Math.min(renewed.holds, sent.monotonic - renewed.monotonic + sent.holds);
    try {
      await this.#write({
        ...(this.#isOurs ? spec : takeover),
        holderIdentity: this.candidate.identity,
        leaseDurationSeconds: Math.ceil((sent.holds + MARGIN) / 1000),
        renewTime: now,
      });
      this.#renewed = sent;
    } finally {
      const took = Math.ceil(clock.now() - sent.monotonic);
      this.#timeout = clamp(WRITE_TIMEOUT.least, WRITE_TIMEOUT.most, Math.ceil(1.5 * took));
    }
  }

  /** It carries the version that we saw, so of two replicas only one succeeds. */
  async #write(spec: Lease["spec"]): Promise<void> {
    const { name } = this.candidate;
    const stored = this.#seen?.deleted ? undefined : this.#seen?.lease?.metadata;
    const metadata = { ...stored, name };
    const lease = await this.link.client.call<Lease>({
      // A PUT creates a Lease too, and unlike a POST it can be granted for one name.
      method: "PUT",
      path: pathOf(this.#leases, name),
      body: { apiVersion: "coordination.k8s.io/v1", kind: "Lease", metadata, spec },
      timeout: this.#timeout,
    });
    this.#seen = { lease, since: this.link.clock.now() };
  }
}
