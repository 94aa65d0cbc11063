import type { Cluster } from "../../kube/cluster";
import type { Subscription } from "../../kube/informer/subscription";
import type { Update } from "../../kube/informer/view";
import type { Related } from "../../readiness/related";
import type { Lookup } from "./lookups";
import { RelatedObjects } from "./related-objects";

/** One object can lead to another, and members that arrive during a read have their own to read. */
const READ_ROUNDS = 4;

export interface DependencyListener {
  onDependency(key: string, update: Update): void;
}

interface Entry {
  related: RelatedObjects;
  /** How many lists it had when it was last judged. Undefined if some had yet to be read. */
  judgedWith?: number;
}

/** The other objects that results rest on, by the key of what is judged. Most targets have none. */
export class Dependencies {
  readonly #informers: Cluster["informers"];
  readonly #listener: DependencyListener;
  #entries?: Map<string, Entry>;

  constructor(informers: Cluster["informers"], listener: DependencyListener) {
    this.#informers = informers;
    this.#listener = listener;
  }

  get subscriptions(): Subscription[] {
    return [...(this.#entries?.values() ?? [])].flatMap(({ related }) => related.subscriptions);
  }

  get size(): number {
    return this.#entries?.size ?? 0;
  }

  /** Holds what `key` needs, given what is known already. Undefined if it needs nothing. */
  hold(key: string, needs: (known: Related) => Lookup[]): RelatedObjects | undefined {
    let related = this.#entries?.get(key)?.related;
    const lookups = needs(related?.objects ?? {});
    if (lookups.length === 0) {
      related?.close();
      this.#entries?.delete(key);
      return undefined;
    }
    related ??= new RelatedObjects(this.#informers, update =>
      this.#listener.onDependency(key, update),
    );
    related.hold(lookups);
    const judgedWith = related.hasRead ? related.subscriptions.length : undefined;
    (this.#entries ??= new Map()).set(key, { related, judgedWith });
    return related;
  }

  /**
   * Reads them all, and has the keys judged that were waiting for a list, which may then hold more.
   * The others hear of any change through the listener.
   */
  async read(signal: AbortSignal, judge: (keys: string[]) => Promise<void>): Promise<void> {
    for (let round = 0; round < READ_ROUNDS && this.#entries; round++) {
      const due = [...this.#entries].filter(([, { related }]) => round === 0 || !related.hasRead);
      await Promise.all(due.map(([, { related }]) => related.read(signal)));
      signal.throwIfAborted();
      const outdated = due.filter(
        ([, { related, judgedWith }]) => judgedWith !== related.subscriptions.length,
      );
      await judge(outdated.map(([key]) => key));
    }
  }

  close(): void {
    for (const { related } of this.#entries?.values() ?? []) related.close();
    this.#entries = undefined;
  }
}
