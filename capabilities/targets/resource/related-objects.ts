import { hasCode } from "../../kube/errors";
import type { InformerFactory } from "../../kube/informer/factory";
import { queryId } from "../../kube/informer/source";
import type { Subscription } from "../../kube/informer/subscription";
import type { Listener } from "../../kube/informer/view";
import type { Related } from "../../readiness/related";
import type { Lookup } from "./lookups";

/** As little of a lookup as tells it from the others. */
interface Held {
  role: Lookup["role"];
  plural: string;
  namespace: string | undefined;
  queryId: string;
  optional: Lookup["optional"];
  /** Undefined once an optional lookup has been refused. */
  subscription: Subscription | undefined;
}

const NOTHING: readonly Held[] = [];

/** One object's subscriptions to the other objects that bear on it. */
export class RelatedObjects {
  readonly #informers: InformerFactory;
  readonly #listener: Listener;
  #held = NOTHING;

  constructor(informers: InformerFactory, listener: Listener) {
    this.#informers = informers;
    this.#listener = listener;
  }

  get subscriptions(): Subscription[] {
    return this.#held.flatMap(held => held.subscription ?? []);
  }

  get hasRead(): boolean {
    return this.#held.every(({ subscription }) => subscription?.hasRead ?? true);
  }

  /** The lists that have been read. */
  get objects(): Related {
    const related: Related = {};
    for (const { role, subscription } of this.#held) {
      if (!subscription?.hasRead) continue;
      const list = (related[role] ??= []);
      for (const object of subscription.objects.values()) list.push(object);
    }
    return related;
  }

  /** Holds exactly `lookups`, keeping what it already has. Returns the new subscriptions. */
  hold(lookups: Lookup[]): Subscription[] {
    const before = new Map(
      this.#held.map(held => [[held.plural, held.namespace, held.queryId].join(" "), held]),
    );
    const wanted = new Map(lookups.map(lookup => [idOf(lookup), lookup]));
    const added: Subscription[] = [];
    const held = [...wanted].map(([id, { role, source, query, optional }]): Held => {
      if (before.has(id)) return before.get(id)!;
      const subscription = this.#informers.subscribe(source, query, this.#listener);
      added.push(subscription);
      const { namespace } = source;
      const { plural } = source.resource;
      return { role, plural, namespace, queryId: subscription.queryId, optional, subscription };
    });
    this.#held = held.length > 0 ? held : NOTHING;
    for (const [id, { subscription }] of before) if (!wanted.has(id)) subscription?.close();
    return added;
  }

  /** A refusal names the right that is missing, and becomes the target's message. */
  async read(signal: AbortSignal): Promise<void> {
    const readOne = (held: Held): Promise<void> | undefined =>
      held.subscription?.read(signal).catch((error: unknown) => {
        if (!held.optional || !hasCode(error, 403)) throw error;
        held.subscription?.close();
        held.subscription = undefined;
      });
    await Promise.all(this.#held.map(readOne));
  }

  close(): void {
    this.hold([]);
  }
}

function idOf({ source, query }: Lookup): string {
  return [source.resource.plural, source.namespace, queryId(query)].join(" ");
}
