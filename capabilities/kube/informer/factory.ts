import type { Link } from "../list-watch";
import { nameSelector, pathOf, type KubeObject } from "../objects";
import type { Tenant } from "../tenant";
import { SharedInformer } from "./shared-informer";
import { narrow, type Query, type Source } from "./source";
import { Store } from "./store";
import { Subscription } from "./subscription";
import { WHOLE } from "./transform";
import type { Listener } from "./view";

/** Hands out subscriptions at one tenant's expense. */
export class InformerFactory {
  readonly store: Store;

  /** All tenants share `open`: an informer for each resource, namespace, selector and transform. */
  constructor(
    private readonly link: Link,
    tenant: Tenant,
    readonly open = new Map<string, SharedInformer>(),
  ) {
    this.store = new Store(tenant);
  }

  subscribe<T extends KubeObject = KubeObject>(
    source: Source,
    query: Query,
    listener: Listener,
  ): Subscription<T> {
    // Secrets that nobody asked for never reach this process.
    const secrets = source.resource.group === "" && source.resource.plural === "secrets";
    const informer = this.#informerOf(secrets ? { ...source, ...narrow(source, query) } : source);
    return new Subscription(informer, query, this.store, listener);
  }

  /** One object, on a watch of its own, so that RBAC can grant just that name. */
  subscribeByName<T extends KubeObject = KubeObject>(
    source: Source,
    name: string,
    listener: Listener,
  ): Subscription<T> {
    return this.subscribe({ ...source, fieldSelector: nameSelector(name) }, { name }, listener);
  }

  /** Ends the watches of all tenants. */
  close(): void {
    for (const informer of this.open.values()) informer.stopWatching();
  }

  #informerOf(source: Source): SharedInformer {
    const { link, open } = this;
    const { fieldSelector, labelSelector, watchable = true, transform = WHOLE } = source;
    const id = [pathOf(source), fieldSelector, labelSelector, watchable, transform.id].join(" ");
    const prefersLists = open.size >= (link.manyWatches ?? Infinity);
    const informer =
      open.get(id) ?? new SharedInformer(source, link, prefersLists, () => open.delete(id));
    open.set(id, informer);
    return informer;
  }
}
