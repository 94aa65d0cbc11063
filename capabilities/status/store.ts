import { cacheID, requestPath, type WaitRequest } from "../api/wait-request";
import { sleep } from "../base/clock";
import { RetryQueue, type Failing, type Placement, type Slots } from "../base/retry-queue";
import { errorText } from "../base/text";
import { hasCode } from "../kube/errors";
import { log } from "../telemetry/log";
import { storeFlushes } from "../telemetry/metrics";
import { nextBlockedSince } from "./blocked";
import { cutShort, isTooLarge, type Cut } from "./cut-short";
import { isSame, onlyRenews, says, toStatus, type DesiredStatus } from "./desired-status";
import { CONFLICTS, type WriterContext } from "./known-requests";
import { dryRunOf, urgencyOf, writeOf } from "./patch";
import { WriteCheck } from "./write-check";

const PRIORITY = { verdict: 0, start: 1, renewal: 1, memory: 1, progress: 2 };
/** By priority. Verdicts always find room. */
const SLOTS: Slots[] = [
  { lane: 16, shared: 32, most: 128 },
  { lane: 12, shared: 16, most: 48 },
  { lane: 4, shared: 8, most: 40 },
];
/** Progress waits until it has been `quiet`, but for `most` at the longest. */
const DEBOUNCE = { quiet: 1_000, most: 3_000 };
/** A crash loses unwritten memory, such as a Job's failure. So it goes at once, but only this often. */
const MEMORY_SPACING = 1_000;
/** Progress that waits this long for its turn counts as throttled. */
const THROTTLED = 10_000;
/** A write that takes longer than this may have met a stall, which held reads up as well. */
const STALL = 1_000;
/** A read that hangs goes on by itself, since a newer verdict may be queued behind it. */
const REFRESH_PATIENCE = 400;
/** A burst of verdicts is over once none has landed for this long. */
const BURST_GAP = 90;
/** Answers that prove that a write did not land. */
const REFUSALS = [400, 401, 403, 429, ...CONFLICTS];

interface Entry {
  /** When it first differed from what is stored. */
  since: number;
  desired: DesiredStatus;
  /** A write over this cacheID got no clear answer: it may have landed, or may yet. */
  doubt?: { over?: string };
}

/** While in doubt, even a status that looks right is written: the new cacheID settles it. */
function isStored(entry: Entry, request: WaitRequest): boolean {
  return !isInDoubt(entry, request) && says(request.status, entry.desired);
}

function isRenewal(entry: Entry, request: WaitRequest): boolean {
  return !isInDoubt(entry, request) && onlyRenews(request.status, entry.desired);
}

function isInDoubt({ doubt }: Entry, { status }: WaitRequest): boolean {
  return doubt !== undefined && doubt.over === status?.cacheID;
}

/** Holds the latest desired status per request until the API server has it. */
export class StatusStore {
  readonly #context: WriterContext;
  readonly #entries = new Map<string, Entry>();
  /** The requests that have no room for their status, until their spec changes. */
  readonly #cuts = new Map<string, { cut: Cut; specHash: string }>();
  readonly #queue: RetryQueue;
  /** When each request last had its memory written. */
  readonly #rememberedAt = new Map<string, number>();
  readonly #check: WriteCheck;
  readonly #writer: string;
  #writes = 0;
  #verdictAt = -Infinity;

  constructor(
    context: WriterContext,
    private readonly onThrottled?: (namespace: string) => void,
  ) {
    const { clock, requests } = (this.#context = context);
    this.#writer = Math.floor(clock.jitter() * 2 ** 40)
      .toString(16)
      .padStart(10, "0");
    this.#queue = new RetryQueue({
      clock,
      slots: SLOTS,
      retry: { first: 100, cap: 3_000 },
      onFailure: (key, error) => {
        const { namespace, name } = requests.get(key.split(" ")[0]!)?.metadata ?? {};
        log.warn({ namespace, name, error: errorText(error) }, "status write failed; retrying");
        this.#check.suspect();
      },
    });
    this.#check = new WriteCheck(context, this.#queue);
    requests.onChange((next, previous) => {
      // Another writer's status stands. A retry would pass the guard and overwrite it.
      const rewritten = next && next.status?.cacheID !== previous?.status?.cacheID;
      if (rewritten && !this.wrote(next)) this.drop(next.metadata.uid);
    });
  }

  /** Set while every write fails, unless that is the doing of the namespaces concerned. */
  get failing(): Failing | undefined {
    return this.#check.failing;
  }

  /** Whether verdicts are landing. Those that hang do not count: waiting would not help them. */
  get inBurst(): boolean {
    return this.#context.clock.now() - this.#verdictAt < BURST_GAP;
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
    if (!known && says(this.#context.requests.get(uid)?.status, desired)) return;
    const entry = known ?? { desired, since: this.#context.clock.now() };
    entry.desired = desired;
    this.#entries.set(uid, entry);
    this.#schedule(uid, entry);
  }

  /** Gives up what has not been sent. */
  drop(uid: string): void {
    this.#entries.delete(uid);
    this.#cuts.delete(uid);
    this.#rememberedAt.delete(uid);
    this.#queue.remove(uid);
    this.#queue.remove(`${uid} dry run`);
  }

  /** Sends everything now, and resolves once it has all landed. */
  flush(): Promise<void> {
    return this.#queue.flush();
  }

  /**
   * Resolves once this request's status can be written, and tells whether there was an outage.
   * An API server that is only slow is no outage: waiting for it to speed up would never end.
   */
  awaitWritable(uid: string): Promise<boolean> {
    const { requests } = this.#context;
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
      this.#queue.add(`${uid} dry run`, task, { lane: requests.get(uid)?.metadata.namespace });
    });
  }

  async #timeDryRun(request: WaitRequest): Promise<number> {
    const { client, clock } = this.#context;
    const sent = clock.now();
    await client.call(dryRunOf(requestPath(request))).catch((error: unknown) => {
      if (!hasCode(error, ...CONFLICTS)) throw error;
    });
    return clock.now() - sent;
  }

  #schedule(uid: string, entry: Entry, written = false): void {
    const request = this.#context.requests.get(uid);
    const current = request?.metadata.generation === entry.desired.observedGeneration;
    const needless = !current || isStored(entry, request);
    // A write in flight may yet change what is stored, so the entry stays until that has ended.
    if (needless && (written || !this.#queue.has(uid))) return void this.#entries.delete(uid);
    const placement = current ? this.#placement(request, entry) : { priority: PRIORITY.progress };
    this.#queue.add(uid, () => this.#write(uid, entry), placement);
  }

  /** A verdict, the start of a run and a renewal are never put off. */
  #placement({ metadata, status }: WaitRequest, { desired, since }: Entry): Placement {
    const [urgency, now] = [urgencyOf(desired, status), this.#context.clock.now()];
    const place = { lane: metadata.namespace, priority: PRIORITY[urgency] };
    if (urgency === "progress")
      return { ...place, delay: Math.min(DEBOUNCE.quiet, since + DEBOUNCE.most - now) };
    const last = urgency === "memory" ? this.#rememberedAt.get(metadata.uid) : undefined;
    return last === undefined ? place : { ...place, delay: last + MEMORY_SPACING - now };
  }

  async #write(uid: string, entry: Entry): Promise<void> {
    const { clock, requests } = this.#context;
    const request = requests.get(uid);
    if (this.#entries.get(uid) !== entry) return;
    const current = request?.metadata.generation === entry.desired.observedGeneration;
    if (current && !isStored(entry, request)) {
      const urgency = urgencyOf(entry.desired, request.status);
      if (urgency === "memory") this.#rememberedAt.set(uid, clock.now());
      if (urgency === "progress" && clock.now() - entry.since > THROTTLED && !this.#queue.failing)
        this.onThrottled?.(request.metadata.namespace);
      await this.#send(entry, request);
      if (urgency === "verdict") this.#verdictAt = clock.now();
    }
    entry.since = clock.now();
    if (this.#entries.get(uid) === entry) this.#schedule(uid, entry, true);
  }

  async #send(entry: Entry, request: WaitRequest): Promise<void> {
    const { client, clock, requests } = this.#context;
    const { uid } = request.metadata;
    const status = toStatus(entry.desired, request.status, clock.wall());
    status.blockedSince = nextBlockedSince(request, entry.desired, clock.wall());
    // A renewal keeps the cacheID, which the label follows. One that lands late does no harm.
    const renews = isRenewal(entry, request);
    if (!renews) status.cacheID = cacheID(uid, `${this.#writer}-${(++this.#writes).toString(36)}`);
    try {
      const updated = await client.call<WaitRequest>(writeOf(request, status));
      storeFlushes.inc({ result: "written" });
      requests.record(updated);
    } catch (error) {
      storeFlushes.inc({ result: hasCode(error, ...CONFLICTS) ? "conflict" : "error" });
      if (isTooLarge(error)) {
        if (!this.#cut(request, entry)) throw error;
        return isStored(entry, request) ? undefined : this.#send(entry, request);
      }
      if (!renews && !hasCode(error, ...REFUSALS)) entry.doubt = { over: request.status?.cacheID };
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
