import type { Caches, Source, Subscription } from "../../cluster/cache/caches";
import type { Change, Query } from "../../cluster/cache/view";
import type { KubeObject } from "../../cluster/objects";
import { judgeMember } from "./member";
import type { Memory } from "./memory";
import type { Tests } from "./object";
import { Tally, type Summary } from "./tally";

export interface MembersOptions {
  caches: Caches;
  source: Source;
  queries: Query[];
  tests: Tests;
  memory: Memory;
  changed: () => void;
}

interface Hold {
  query: Query;
  subscription: Subscription;
  /** The version of this run's first read. Nothing older may reach a verdict. */
  since?: number;
}

/** Follows the objects of one target in the shared caches, and keeps their verdicts counted. */
export class Members {
  readonly #options: MembersOptions;
  readonly #holds: Hold[];
  readonly #tally = new Tally();

  constructor(options: MembersOptions) {
    this.#options = options;
    this.#holds = options.queries.map(query => {
      const listener = (changes: Change[]): void => this.#onChanges(hold, changes);
      const hold: Hold = {
        query,
        subscription: options.caches.subscribe(options.source, query, listener),
      };
      return hold;
    });
  }

  get trusted(): boolean {
    return this.#holds.every(hold => hold.since !== undefined && hold.subscription.trusted);
  }

  async read(): Promise<void> {
    await Promise.all(
      this.#holds.map(async hold => {
        await hold.subscription.read();
        if (hold.since === undefined) this.#seed(hold);
      }),
    );
  }

  summary(): Summary {
    return this.#tally.summary();
  }

  close(): void {
    for (const hold of this.#holds) hold.subscription.close();
  }

  #seed(hold: Hold): void {
    const { objects, floor } = hold.subscription;
    hold.since = floor;
    const keys =
      "name" in hold.query
        ? [hold.query.name]
        : [...objects.keys(), ...this.#options.memory.keys()];
    for (const key of keys) this.#judge(key, objects.get(key));
  }

  #onChanges(hold: Hold, changes: Change[]): void {
    if (hold.since === undefined) return;
    const news = changes.filter(change => change.overtakenAt === undefined);
    const differs = news.map(({ key }) => this.#judge(key, hold.subscription.objects.get(key)));
    if (changes.length === 0 || differs.includes(true)) this.#options.changed();
  }

  #judge(key: string, object: KubeObject | undefined): boolean {
    const { memory, tests } = this.#options;
    const { verdict, recollection } = judgeMember(object, memory.recall(key), tests);
    const remembers = recollection !== memory.recall(key);
    memory.remember(key, recollection);
    return this.#tally.set(key, verdict) || remembers;
  }
}
