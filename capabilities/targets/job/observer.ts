import { randomUUID } from "node:crypto";
import { textAt } from "../../base/json";
import { clip } from "../../base/text";
import { hasCode, ignoreNotFound, type ApiError } from "../../kube/errors";
import type { Subscription } from "../../kube/informer/subscription";
import { TRIMMED } from "../../kube/informer/transform";
import type { Update } from "../../kube/informer/view";
import type { KubeObject } from "../../kube/objects";
import { withTimeout } from "../../kube/timeout";
import type { Cause } from "../../readiness/causes/cause";
import { controllerOf } from "../../readiness/identity";
import { failed, pending, type Result } from "../../readiness/result";
import { jobHasOutcome } from "../../readiness/runs";
import type { Observation } from "../observation";
import { LOOK_LIMIT, type Look, type Observer, type ObserverScope } from "../target";
import { createJob, eventsOfJob, isRefusal, readCronJob, refused, type Place } from "./calls";
import { JobJudge } from "./job-judge";
import { jobFrom, jobName, JOBS } from "./manifest";
import { readJobMemory, type JobMemory } from "./memory";
import { resultOfRemoved } from "./removed";
import type { JobSpec } from "./schema";

const STARTING = pending("Starting", "its Job is about to be created");
const TOO_LATE = pending("NoTimeLeft", "no time was left to run its Job");
const NAME_TAKEN = failed("NameTaken", "a Job of that name exists, which this wait did not create");

/**
 * Creates one Job and follows it. Its name is stored in status before it is created. So whoever
 * goes on with the run looks for that Job, and for its Events, before creating one.
 */
export class JobObserver implements Observer<Result> {
  readonly #spec: JobSpec;
  readonly #scope: ObserverScope<Result>;
  readonly #name: string;
  readonly #judge: JobJudge;
  #memory?: JobMemory;
  /** A create has been sent, by this process or another, and was not refused. */
  #mayExist: boolean;
  /** Since when nobody has looked for it, in epoch milliseconds. */
  #unseenSince?: number;
  /** Dry runs then tell when to try again, so that the tries write no status. */
  #wasRefused = false;
  #awaitsStatus = false;
  #subscription?: Subscription;
  /** As it was last seen. It stays if it ended before it was removed. */
  #job?: KubeObject;
  #askedAt = -Infinity;
  /** Set until a look's answer has been taken in. News must not overtake it. */
  #looking?: { hasNews: boolean; answeredSynced?: boolean };

  constructor(spec: JobSpec, scope: ObserverScope<Result>) {
    const { owner, startTime, index } = (this.#scope = scope);
    this.#spec = spec;
    this.#memory = readJobMemory(scope.memory);
    this.#mayExist = this.#memory !== undefined;
    this.#unseenSince = this.#memory?.at;
    this.#name =
      this.#memory?.job ??
      jobName(spec.cronJob, [owner?.uid ?? randomUUID(), startTime, spec.release, index]);
    this.#judge = new JobJudge(scope, () => this.#report());
  }

  get hasSynced(): boolean {
    if (this.#memory?.result) return true;
    return this.#job !== undefined && this.#subscription!.hasSynced;
  }

  get hasBegun(): boolean {
    return this.#mayExist;
  }

  get explaining(): boolean {
    return !this.#memory?.result && this.#judge.loading;
  }

  get causes(): Cause[] {
    return this.#judge.causes;
  }

  get memory(): string | undefined {
    return this.#memory && JSON.stringify(this.#memory);
  }

  async look({ signal, urgent }: Look): Promise<Observation<Result>> {
    const { clock } = this.#scope.cluster;
    const askedAt = clock.now();
    const looking = { hasNews: false, answeredSynced: false };
    this.#looking = looking;
    const value = await withTimeout(signal => this.#advance(signal, urgent), LOOK_LIMIT, {
      clock,
      signal,
    });
    this.#askedAt = askedAt;
    looking.answeredSynced = this.hasSynced;
    return { value, source: "live", askedAt, gap: false };
  }

  judged(): void {
    const { hasNews, answeredSynced = false } = this.#looking ?? {};
    this.#looking = undefined;
    if (hasNews) this.#report(answeredSynced);
  }

  onStep(): void {
    if (!this.#awaitsStatus || !this.#isStored) return;
    this.#awaitsStatus = false;
    this.#scope.unsynced();
  }

  close(): void {
    this.#unfollow();
    this.#scope.leftovers?.abandon(this.#name);
  }

  get #isStored(): boolean {
    const { owner, index } = this.#scope;
    return !owner || owner.storedMemory(index) === this.memory;
  }

  async #advance(signal: AbortSignal, isLast: boolean): Promise<Result> {
    const { owner, cluster, namespace } = this.#scope;
    const place = { client: owner?.client ?? cluster.client, namespace, signal };
    if (this.#memory?.result) return this.#memory.result;
    try {
      const found = this.#mayExist ? await this.#find(place) : undefined;
      return found ?? (await this.#start(place, isLast));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return refused(error, namespace, owner !== undefined);
    }
  }

  /** Undefined if it has never been created. */
  async #find(place: Required<Place>): Promise<Result | undefined> {
    const { informers, clock } = this.#scope.cluster;
    place.signal.throwIfAborted();
    this.#subscription ??= informers.subscribe(
      { resource: JOBS, namespace: place.namespace, transform: TRIMMED },
      { name: this.#name },
      update => this.#onUpdate(update),
    );
    await this.#subscription.read(place.signal);
    place.signal.throwIfAborted();
    const present = this.#take();
    if (present) return present;
    const events = await eventsOfJob(place, this.#name);
    place.signal.throwIfAborted();
    const unseenFor = clock.wall() - (this.#unseenSince ?? Infinity);
    this.#unseenSince = undefined;
    const meanwhile = this.#take();
    const removed = resultOfRemoved(this.#memory!, events, unseenFor);
    return meanwhile ?? (removed && this.#note(removed));
  }

  async #start(place: Required<Place>, isLast: boolean): Promise<Result> {
    const { cronJob: name } = this.#spec;
    const cronJob = await readCronJob(place, name).catch(ignoreNotFound);
    if (!cronJob)
      return pending("NotFound", `CronJob ${name} not found in namespace ${place.namespace}`);
    const manifest = this.#manifestFrom(cronJob);
    if (this.#wasRefused || isLast) await createJob(place, manifest, "All").catch(ignoreTaken);
    if (isLast) return TOO_LATE;
    place.signal.throwIfAborted();
    this.#wasRefused = false;
    this.#memory ??= { job: this.#name, at: this.#scope.cluster.clock.wall() };
    this.#awaitsStatus = !this.#isStored;
    if (this.#awaitsStatus) return STARTING;
    await this.#scope.reviewAgain?.();
    place.signal.throwIfAborted();
    return this.#create(place, manifest);
  }

  async #create(place: Required<Place>, manifest: object): Promise<Result> {
    const isFirst = !this.#mayExist;
    this.#mayExist = true;
    // It is not cut off with the look: the reply tells a caller that is leaving what to delete.
    const creation = createJob({ ...place, signal: undefined }, manifest);
    this.#scope.leftovers?.add(this.#name, place, creation);
    try {
      const { uid } = (await creation).metadata;
      this.#memory = { ...this.#memory!, uid };
    } catch (error) {
      this.#wasRefused = isRefusal(error);
      if (isFirst && this.#wasRefused) this.#withdraw();
      ignoreTaken(error);
      if (isFirst) return this.#note(NAME_TAKEN);
    }
    return (await this.#find(place)) ?? this.#note(NAME_TAKEN);
  }

  #withdraw(): void {
    this.#memory = undefined;
    this.#mayExist = false;
    this.#scope.leftovers?.forget(this.#name);
  }

  #manifestFrom(cronJob: KubeObject): object {
    const { owner, self, index } = this.#scope;
    return jobFrom(cronJob, {
      name: this.#name,
      release: this.#spec.release,
      request: owner && { name: self!.name, uid: owner.uid, target: index },
      // The earlier create may yet arrive, and must then find the name taken.
      lasting: this.#mayExist,
    });
  }

  #isOurs(job: KubeObject): boolean {
    const { uid } = this.#memory!;
    if (uid) return job.metadata.uid === uid;
    // The name of a Job that no request owns is random.
    const { owner } = this.#scope;
    return !owner || textAt(controllerOf(job), "uid") === owner.uid;
  }

  /** How it stands, unless it is not there. */
  #take(): Result | undefined {
    if (this.#memory!.result) return this.#memory!.result;
    const found = this.#subscription!.objects.get(this.#name);
    if (found && this.#isOurs(found)) this.#job = found;
    else if (!jobHasOutcome(this.#job)) this.#job = undefined;
    if (!this.#job) return found && !this.#memory!.uid ? this.#note(NAME_TAKEN) : undefined;
    this.#memory = { ...this.#memory!, uid: this.#job.metadata.uid };
    return this.#note(this.#judge.judge(this.#job));
  }

  /** Names the Job, and keeps its result if it is one. */
  #note({ state, reason, message }: Result): Result {
    if (this.#memory!.result) return this.#memory!.result;
    const result = { state, reason, message: clip(`Job ${this.#name}: ${message}`, 900) };
    if (state === "Pending") return result;
    this.#memory = { ...this.#memory!, result };
    this.#scope.leftovers?.forget(this.#name);
    this.#unfollow();
    return result;
  }

  #onUpdate({ changes }: Update): void {
    // With a TTL of 0, the event of its removal may be the only one that shows how it ended.
    for (const { object } of changes) {
      if (this.#isOurs(object) && (jobHasOutcome(object) || !this.#job)) this.#job = object;
    }
    if (this.#job) this.#memory = { ...this.#memory!, uid: this.#job.metadata.uid };
    this.#report();
  }

  #report(mayLook = true): void {
    if (this.#looking) return void (this.#looking.hasNews = true);
    if (!this.#subscription?.hasRead || !this.#memory?.uid) return;
    const value = this.#take();
    // A read of its own is news too, and answering each with another would loop.
    if (!value || !this.hasSynced) return mayLook ? this.#scope.unsynced() : undefined;
    // How a Job ended stays true.
    const askedAt = this.#memory.result ? this.#scope.cluster.clock.now() : this.#askedAt;
    this.#scope.observed({ value, source: "watch", askedAt, gap: false });
  }

  #unfollow(): void {
    this.#subscription?.close();
    this.#judge.close();
  }
}

function ignoreTaken(error: unknown): void {
  if (!hasCode(error, 409) || (error as ApiError).reason !== "AlreadyExists") throw error;
}
