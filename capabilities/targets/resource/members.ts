import type { Clock } from "../../base/clock";
import type { Discovery } from "../../kube/discovery";
import { LookError } from "../../kube/errors";
import type { Subscription } from "../../kube/informer/subscription";
import type { Query } from "../../kube/informer/source";
import type { Update } from "../../kube/informer/view";
import type { KubeObject } from "../../kube/objects";
import type { KindDefinition } from "../../readiness/definition";
import type { Look } from "../target";
import { Results, type ResultsListener, type ResultsOptions } from "./results";
import type { Summary } from "./tally";
import { Sequence } from "./time-slice";

export interface News {
  /** The members that were judged again, and whether any result changed. */
  keys: string[];
  differs: boolean;
  gap: boolean;
}

export interface MembersListener {
  /** Judging has fallen behind, has caught up again, or has failed. Only a look can tell how things stand. */
  onStall(): void;
  /** Called once an update has been judged whole, and in the order of the updates. */
  onMembers(news: News): void;
}

/** Follows the objects of one target through the informers, and has each change judged in order. */
export class Members implements ResultsListener {
  readonly judging: Sequence;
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

  constructor(options: ResultsOptions, listener: MembersListener) {
    const { cluster, source, queries } = options;
    this.#clock = cluster.clock;
    this.#discovery = cluster.discovery;
    this.#queries = queries;
    this.#listener = listener;
    this.judging = new Sequence(cluster, () => listener.onStall());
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

  /** Of its own objects. */
  get watchFailure(): unknown {
    return this.#subscriptions[0]?.informer.watcher?.failure;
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

  /** What it read may have yet to be judged when this resolves. */
  async read({ signal, catchUp }: Pick<Look, "signal" | "catchUp">): Promise<void> {
    const results = this.#results;
    const askedAt = this.#clock.now();
    this.#wasSynced = false;
    await Promise.all(
      this.#subscriptions.map((each, i) => this.#readOne(nameIn(this.#queries[i]!), each, signal)),
    );
    const judge = (keys: string[]): Promise<void> => (this.#rejudge(keys), this.judging.done());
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
    this.judging.close();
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
    // The view will have moved on, if judging has to give way.
    const objects = changes.map(({ key, object, what, late }) => {
      if (late) return this.objectAt(key);
      return what === "present" ? object : undefined;
    });
    const news = { keys: changes.map(change => change.key), differs: false, gap };
    this.#judgeEach(objects, (object, i) => this.#results.take(changes[i]!, object), news);
  }

  #rejudge(keys: string[], news?: News): void {
    if (keys.length === 0 && !news) return;
    const objects = keys.map(key => this.objectAt(key));
    this.#judgeEach(objects, (object, i) => this.#results.judge(keys[i]!, object), news);
  }

  #judgeEach(
    objects: (KubeObject | undefined)[],
    judge: (object: KubeObject | undefined, index: number) => boolean,
    news?: News,
  ): void {
    let differs = news?.differs ?? false;
    let next = 0;
    this.judging.add(() => {
      if (next < objects.length && judge(objects[next], next++)) differs = true;
      if (next < objects.length) return "more";
      if (news) this.#listener.onMembers({ ...news, differs });
      return "done";
    });
  }
}

/** Empty for a selector. */
function nameIn(query: Query): string {
  return "name" in query ? query.name : "";
}
