import type { Timer } from "../../base/clock";
import type { Link } from "../list-watch";
import { nameSelector, pathOf, type KubeObject } from "../objects";
import { unlimitedTenant, type Tenant } from "../tenant";
import { SharedInformer } from "./shared-informer";
import { narrow, type Query, type Source } from "./source";
import { Store } from "./store";
import { Subscription } from "./subscription";
import { WHOLE } from "./transform";
import type { Listener } from "./view";

/** An informer outlives its last user briefly, since the next run usually wants the same one. */
const LINGER = 2_000;

/** What all tenants share. There is an informer for each resource, namespace, selector and transform. */
interface Shared {
  store: Store;
  open: Map<string, { informer: SharedInformer; linger?: Timer }>;
}

/** Hands out subscriptions at one tenant's expense. */
export class InformerFactory {
  constructor(
    private readonly link: Link,
    private readonly tenant: Tenant = unlimitedTenant(),
    private readonly shared: Shared = { store: new Store(), open: new Map() },
  ) {}

  /** Of all tenants. */
  get openWatches(): number {
    return this.shared.open.size;
  }

  /** The same watches and the same store, at another tenant's expense. */
  chargedTo(tenant: Tenant): InformerFactory {
    return new InformerFactory(this.link, tenant, this.shared);
  }

  subscribe<T extends KubeObject = KubeObject>(
    source: Source,
    query: Query,
    listener: Listener,
  ): Subscription<T> {
    // Secrets that nobody asked for never reach this process.
    const secrets = source.resource.group === "" && source.resource.plural === "secrets";
    const informer = this.#informerOf(secrets ? { ...source, ...narrow(source, query) } : source);
    return new Subscription(informer, informer.viewOf(query, this.tenant), listener);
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
    for (const id of this.shared.open.keys()) this.#close(id);
  }

  #informerOf(source: Source): SharedInformer {
    const { link } = this;
    const { open, store } = this.shared;
    const { fieldSelector, labelSelector, watchable = true, transform = WHOLE } = source;
    const id = [pathOf(source), fieldSelector, labelSelector, watchable, transform.id].join(" ");
    if (open.has(id)) return open.get(id)!.informer;
    const onIdle = (): void => {
      const entry = open.get(id);
      if (entry?.informer !== informer) return;
      link.clock.cancel(entry.linger);
      entry.linger = link.clock.after(LINGER, () => informer.idle && this.#close(id));
    };
    const prefersLists = open.size >= (link.manyWatches ?? Infinity);
    const informer: SharedInformer = new SharedInformer(source, {
      link,
      store,
      prefersLists,
      onIdle,
    });
    open.set(id, { informer });
    return informer;
  }

  #close(id: string): void {
    const { informer, linger } = this.shared.open.get(id)!;
    this.link.clock.cancel(linger);
    this.shared.open.delete(id);
    informer.close();
  }
}
