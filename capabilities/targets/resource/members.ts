import type { Clock } from "../../base/clock";
import type { Discovery } from "../../kube/discovery";
import { LookError } from "../../kube/errors";
import type { Subscription } from "../../kube/informer/subscription";
import type { Change, Query, Update } from "../../kube/informer/view";
import type { KubeObject } from "../../kube/objects";
import type { KindDefinition } from "../../readiness/definition";
import type { Look } from "../target";
import { Backlog, type BacklogListener, type Job } from "./backlog";
import { Results, type ResultsListener, type ResultsOptions } from "./results";
import { Skipped } from "./skipped";
import type { Summary } from "./tally";

export interface News {
  /** The members that were judged again, and whether any result changed. */
  keys: string[];
  differs: boolean;
  gap: boolean;
}

export interface MembersListener extends BacklogListener {
  /** Called once an update has been judged whole, and in the order of the updates. */
  onMembers(news: News): void;
}

/** Follows the objects of one target through the informers, and has each change judged in order. */
export class Members implements ResultsListener {
  readonly backlog: Backlog;
  readonly #clock: Clock;
  readonly #discovery: Discovery;
  readonly #queries: Query[];
  readonly #listener: MembersListener;
  readonly #results: Results;
  /** In the order of the queries. */
  readonly #subscriptions: Subscription[];
  /** Set for several names. */
  readonly #byName?: Map<string, Subscription>;
  /** Whether every subscription was synced at the last check, with no sign since that one is not. */
  #wasSynced = false;
  /** Set while the backlog is behind and changes are arriving. */
  #skipped?: Skipped;

  constructor(options: ResultsOptions, listener: MembersListener) {
    const { cluster, source, queries } = options;
    this.#clock = cluster.clock;
    this.#discovery = cluster.discovery;
    this.#queries = queries;
    this.#listener = listener;
    this.backlog = new Backlog(cluster, listener);
    this.#results = new Results(options, this);
    const onUpdate = this.#onUpdate.bind(this);
    this.#subscriptions = queries.map(query =>
      cluster.informers.subscribe(source, query, onUpdate),
    );
    if (queries.length > 1)
      this.#byName = new Map(queries.map((query, i) => [nameIn(query), this.#subscriptions[i]!]));
  }

  get hasSynced(): boolean {
    const { grace, applied, rollouts, dependencies } = this.#results;
    // Thousands of names must not all be visited on each event.
    this.#wasSynced ||= this.#subscriptions.every(each => each.hasSynced);
    return (
      ![grace, applied, rollouts].some(each => each?.needsLook) &&
      this.#wasSynced &&
      dependencies.subscriptions.every(each => each.hasSynced)
    );
  }

  /** See `Observation.settle`. Separate lists are from separate moments, so they need a second look. */
  get settle(): number | undefined {
    const { unsettledFor, dependencies } = this.#results;
    if (unsettledFor > 0) return unsettledFor;
    return this.#subscriptions.length > 1 || dependencies.size > 0 ? 0 : undefined;
  }

  /** See `Observation.gates`. */
  get gates(): KubeObject[] | undefined {
    return this.#results.gates;
  }

  get isEmpty(): boolean {
    return this.#subscriptions.every(({ objects }) => objects.size === 0);
  }

  /** It names up to `most` members of each state. */
  summary(most: number): Summary {
    return this.#results.summary(most, key => this.objectAt(key));
  }

  objectAt(key: string): KubeObject | undefined {
    return (this.#byName ? this.#byName.get(key) : this.#subscriptions[0])?.objects.get(key);
  }

  /** Takes the definition of their kind. With `report`, the listener hears of it. */
  redefine(definition: KindDefinition, report = false): void {
    const keys = this.#results.redefine(definition) ? this.#results.keys() : [];
    this.#rejudge(keys, report ? { keys: [], differs: true, gap: false } : undefined);
  }

  /** What it read may still be in the backlog when this resolves. */
  async read({ signal, catchUp }: Pick<Look, "signal" | "catchUp">): Promise<void> {
    const results = this.#results;
    const askedAt = this.#clock.now();
    this.#wasSynced = false;
    await Promise.all(
      this.#subscriptions.map((each, i) => this.#readOne(nameIn(this.#queries[i]!), each, signal)),
    );
    const judge = (keys: string[]): Promise<void> => (this.#rejudge(keys), this.backlog.emptied());
    await judge([...(results.grace?.end(askedAt) ?? []), ...results.expired]);
    await results.applied?.read(signal, key => this.#rejudge([key]));
    await results.dependencies.read(signal, judge);
    if (results.rollouts?.needsLook) {
      await judge(await results.rollouts.resolveKinds(this.#discovery, signal));
      await results.dependencies.read(signal, judge);
    }
    if (!catchUp) return;
    const all = [...this.#subscriptions, ...results.dependencies.subscriptions];
    if ((await Promise.all(all.map(each => each.catchUp(signal)))).every(Boolean)) return;
    throw new LookError(
      "WatchBehind",
      "cannot tell that it stayed met: the API server's watch is not delivering",
    );
  }

  onDependency(key: string, { changes, gap }: Update): void {
    this.#rejudge([key], { keys: changes.length > 0 ? [key] : [], differs: false, gap });
  }

  onGraceExpired(): void {
    this.#rejudge([], { keys: [], differs: false, gap: false });
  }

  onSuccessExpired(key: string): void {
    this.#rejudge([key], { keys: [key], differs: false, gap: false });
  }

  close(): void {
    this.backlog.close();
    for (const subscription of this.#subscriptions) subscription.close();
    this.#results.close();
  }

  async #readOne(name: string, subscription: Subscription, signal: AbortSignal): Promise<void> {
    const first = !subscription.hasRead;
    await subscription.read(signal);
    if (first)
      this.#rejudge(
        name ? [name] : [...subscription.objects.keys(), ...this.#results.memory.keys()],
      );
    signal.throwIfAborted();
  }

  #onUpdate({ changes, gap }: Update): void {
    if (changes.length === 0) this.#wasSynced = false;
    if (this.backlog.isBehind) return this.#skip(changes);
    // The view may have moved on already, and will have by the time that a waiting job is run.
    const objects = changes.map(({ key, object, what, late }) => {
      if (late) return this.objectAt(key);
      return what === "present" ? object : undefined;
    });
    this.backlog.add(this.#take(changes, objects, gap));
  }

  *#take(changes: Change[], objects: (KubeObject | undefined)[], gap: boolean): Job {
    let differs = false;
    for (const [index, change] of changes.entries()) {
      if (index > 0) yield;
      if (yield* this.#results.take(change, objects[index])) differs = true;
    }
    this.#listener.onMembers({ keys: changes.map(change => change.key), differs, gap });
  }

  #rejudge(keys: string[], news?: News): void {
    if (this.backlog.isBehind) return this.#skip(keys);
    if (keys.length === 0 && !news) return;
    const objects = keys.map(key => this.objectAt(key));
    this.backlog.add(this.#judge(keys, objects, news));
  }

  *#judge(keys: string[], objects: (KubeObject | undefined)[], news?: News): Job {
    let differs = news?.differs ?? false;
    for (const [index, key] of keys.entries()) {
      if (index > 0) yield;
      if (yield* this.#results.judge(key, objects[index])) differs = true;
    }
    if (news) this.#listener.onMembers({ ...news, differs });
  }

  #skip(changes: (Change | string)[]): void {
    const skipped = this.#skipped ?? new Skipped();
    try {
      for (const change of changes) skipped.add(change);
    } catch (error) {
      return this.backlog.fail(error);
    }
    if (!this.#skipped) this.backlog.add(this.#catchUp((this.#skipped = skipped)));
  }

  /** Nobody hears of this: the look that follows a stall does, with a gap. */
  *#catchUp(skipped: Skipped): Job {
    for (const [key, removals] of skipped.drain()) {
      const current = this.objectAt(key);
      for (const { job, how } of removals) {
        if (job) yield* this.#results.judge(key, job);
        if (how) this.#results.noteRemoval(key, how);
      }
      yield* this.#results.judge(key, current);
      yield;
    }
    this.#skipped = undefined;
  }
}

/** Empty for a selector. */
function nameIn(query: Query): string {
  return "name" in query ? query.name : "";
}
