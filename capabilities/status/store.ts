import { cacheID, requestPath, type WaitRequest } from "../api/wait-request";
import { sleep } from "../base/clock";
import { hasCode } from "../kube/errors";
import { log } from "../telemetry/log";
import { storeFlushes } from "../telemetry/metrics";
import { nextBlockedSince } from "./blocked";
import { cutShort, isTooLarge, type Cut } from "./cut-short";
import { isSame, onlyRenews, says, toStatus, type DesiredStatus } from "./desired-status";
import { CONFLICTS, type WriterContext } from "./known-requests";
import { dryRunOf, urgencyOf, writeOf } from "./patch";
import { WriteCheck, type Failing } from "./write-check";
import { PRIORITY } from "./write-queue";

/** Progress waits until it has been `quiet`, but for `most` at the longest. */
const DEBOUNCE = { quiet: 1_000, most: 3_000 };
/** Progress that waits this long for its turn counts as throttled. */
const THROTTLED = 10_000;
/** A write that takes longer than this may have met a stall, which held reads up as well. */
const STALL = 1_000;
/** A read that hangs goes on by itself, since a newer verdict may be queued behind it. */
const REFRESH_PATIENCE = 400;

interface Entry {
  /** When it first differed from what is stored. */
  since: number;
  desired: DesiredStatus;
  /** A write over this cacheID has failed. With its reply lost, it may have landed, or may yet. */
  doubt?: { over?: string };
}

/** While in doubt, even a status that looks right is written: the new cacheID settles it. */
function isDue(entry: Entry, request: WaitRequest): boolean {
  if (request.metadata.generation !== entry.desired.observedGeneration) return false;
  return isInDoubt(entry, request) || !says(request.status, entry.desired);
}

function isInDoubt({ doubt }: Entry, { status }: WaitRequest): boolean {
  return doubt !== undefined && doubt.over === status?.cacheID;
}

/** Holds the latest desired status per request until the API server has it. */
export class StatusStore {
  readonly #entries = new Map<string, Entry>();
  /** The requests that have no room for their status, until their spec changes. */
  readonly #cuts = new Map<string, { cut: Cut; specHash: string }>();
  readonly #check: WriteCheck;
  readonly #writer: string;
  #writes = 0;
  #dryRuns = 0;

  constructor(
    private readonly context: WriterContext,
    private readonly onThrottled?: (namespace: string) => void,
  ) {
    this.#writer = Math.floor(context.clock.jitter() * 2 ** 40)
      .toString(16)
      .padStart(10, "0");
    this.#check = new WriteCheck(context);
  }

  /** Set while every write fails, unless that is the doing of the namespaces concerned. */
  get failing(): Failing | undefined {
    return this.#check.failing;
  }

  /** Whether this store wrote that status, even if the reply was lost. */
  wrote({ metadata, status }: WaitRequest): boolean {
    return status?.cacheID?.startsWith(cacheID(metadata.uid, `${this.#writer}-`)) ?? false;
  }

  put(uid: string, whole: DesiredStatus): void {
    const tight = this.#cuts.get(uid);
    const desired = tight?.specHash === whole.specHash ? cutShort(whole, tight.cut) : whole;
    const known = this.#entries.get(uid);
    if (known && isSame(known.desired, desired)) return;
    const request = this.context.requests.get(uid);
    if (!request || (!known && says(request.status, desired))) return;
    const entry = known ?? { desired, since: this.context.clock.now() };
    entry.desired = desired;
    this.#entries.set(uid, entry);
    this.#schedule(request, entry);
  }

  /** Gives up what has not been sent. To be called on another writer's status, which a retry would overwrite. */
  drop(uid: string): void {
    this.#entries.delete(uid);
    this.#cuts.delete(uid);
    this.context.queue.remove(`status ${uid}`);
    if (this.#entries.size === 0) this.#check.reset();
  }

  /**
   * Resolves once this request's status can be written, and tells whether there was an outage.
   * An API server that is only slow is no outage: waiting for it to speed up would never end.
   */
  awaitWritable(uid: string): Promise<boolean> {
    const { requests, queue } = this.context;
    const namespace = requests.get(uid)?.metadata.namespace;
    let tries = 0;
    return new Promise(resolve => {
      const task = async (): Promise<void> => {
        const request = requests.get(uid);
        tries++;
        if (!request) return;
        const took = await this.#timeDryRun(request);
        // After a stall the next write is quick. On a slow API server it takes as long again.
        resolve(tries > 1 || (took > STALL && (await this.#timeDryRun(request)) < took / 2));
      };
      // A run and the hold on its release can both ask, so neither may replace the other's task.
      const key = `dry-run ${uid} ${++this.#dryRuns}`;
      queue.add(key, task, { namespace, priority: PRIORITY.verdict });
    });
  }

  async #timeDryRun(request: WaitRequest): Promise<number> {
    const { client, clock } = this.context;
    const sent = clock.now();
    await client.call(dryRunOf(requestPath(request))).catch((error: unknown) => {
      if (!hasCode(error, ...CONFLICTS)) throw error;
    });
    return clock.now() - sent;
  }

  #schedule({ metadata: { uid, namespace }, status }: WaitRequest, entry: Entry): void {
    const { clock, queue } = this.context;
    const urgency = urgencyOf(entry.desired, status);
    const left = entry.since + DEBOUNCE.most - clock.now();
    const delay = urgency === "progress" ? Math.min(DEBOUNCE.quiet, left) : 0;
    const task = (): Promise<void> => this.#write(uid, entry);
    queue.add(`status ${uid}`, task, { namespace, priority: PRIORITY[urgency], delay });
  }

  async #write(uid: string, entry: Entry): Promise<void> {
    const { clock, requests } = this.context;
    const request = requests.get(uid);
    if (this.#entries.get(uid) !== entry) return;
    if (request && isDue(entry, request)) {
      const late = clock.now() - entry.since > THROTTLED && !this.failing;
      if (late && urgencyOf(entry.desired, request.status) === "progress")
        this.onThrottled?.(request.metadata.namespace);
      await this.#send(entry, request).catch((error: unknown) => {
        if (this.#entries.get(uid) === entry) this.#check.suspect(error);
        throw error;
      });
    }
    this.#check.reset();
    if (this.#entries.get(uid) !== entry) return;
    entry.since = clock.now();
    // What is desired may have changed while the write was in flight.
    const latest = requests.get(uid);
    if (latest && isDue(entry, latest)) this.#schedule(latest, entry);
    else this.#entries.delete(uid);
  }

  async #send(entry: Entry, request: WaitRequest): Promise<void> {
    const { client, clock, requests } = this.context;
    const { uid } = request.metadata;
    const status = toStatus(entry.desired, request.status, clock.wall());
    status.blockedSince = nextBlockedSince(request, entry.desired, clock.wall());
    // A renewal keeps the cacheID, which the label follows. One that lands late does no harm.
    const renews = !isInDoubt(entry, request) && onlyRenews(request.status, entry.desired);
    if (!renews) status.cacheID = cacheID(uid, `${this.#writer}-${(++this.#writes).toString(36)}`);
    try {
      const updated = await client.call<WaitRequest>(writeOf(request, status));
      storeFlushes.inc({ result: "written" });
      requests.record(updated);
    } catch (error) {
      storeFlushes.inc({ result: hasCode(error, ...CONFLICTS) ? "conflict" : "error" });
      if (isTooLarge(error) && this.#cut(request, entry)) return;
      if (!renews) entry.doubt = { over: request.status?.cacheID };
      // A failed guard looks like any other 422. The live object shows which it was.
      if (hasCode(error, ...CONFLICTS)) {
        await Promise.race([requests.refresh(request), sleep(clock, REFRESH_PATIENCE)]);
      }
      if (requests.get(uid) === request) throw error;
    }
  }

  /** Returns false if there is nothing left to cut. */
  #cut({ metadata: { uid, namespace, name } }: WaitRequest, entry: Entry): boolean {
    const { specHash, barest } = entry.desired;
    if (barest || this.#entries.get(uid) !== entry) return false;
    const cut = this.#cuts.get(uid)?.specHash === specHash ? "barest" : "brief";
    this.#cuts.set(uid, { cut, specHash });
    entry.desired = cutShort(entry.desired, cut);
    log.warn({ namespace, name, cut }, "the request is too large for a full status");
    return true;
  }
}
