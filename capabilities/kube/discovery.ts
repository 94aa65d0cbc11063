import type { Clock, Timer } from "../base/clock";
import { coalesce } from "../base/coalesce";
import type { Caller } from "./client";
import { LookError } from "./errors";
import { isBuiltIn, resolveKind, type Catalog, type KindName, type APIResource } from "./kinds";

const AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";
const POLL_INTERVAL = 2_000;

interface GroupList {
  items?: {
    metadata?: { name?: string };
    versions?: { version: string; freshness?: string; resources?: Discovered[] }[];
  }[];
}

interface Discovered {
  resource: string;
  responseKind?: { kind: string };
  scope: string;
  singularResource?: string;
  shortNames?: string[];
  categories?: string[];
  verbs?: string[];
  subresources?: { subresource: string }[];
}

export interface Resolution {
  candidates: APIResource[];
  catalog: Catalog;
}

/** What the API server serves. One shared poll runs, and only while someone awaits a change. */
export class Discovery {
  /** The latest that was read. */
  catalog?: Catalog;
  readonly #listeners = new Set<() => void>();
  readonly #builtIns = new Map<string, APIResource>();
  readonly #refresh = coalesce(signal => this.#fetch(signal));
  #core?: Catalog;
  #poll?: Timer;

  constructor(
    private readonly client: Caller,
    private readonly clock: Clock,
  ) {}

  /** Built-in kinds are remembered. Custom ones come and go, so they are looked up afresh. */
  async resolve(
    name: KindName,
    { fresh, cached, signal }: { fresh?: boolean; cached?: boolean; signal?: AbortSignal } = {},
  ): Promise<Resolution> {
    const key = `${name.kind} ${name.apiVersion ?? ""}`.toLowerCase();
    const known = this.#builtIns.get(key);
    if (known && this.catalog && !fresh) return { candidates: [known], catalog: this.catalog };
    const catalog = (cached && this.catalog) || (await this.#refresh(signal));
    const candidates = resolveKind(catalog, name);
    if (candidates[0] && isBuiltIn(candidates[0].group)) this.#builtIns.set(key, candidates[0]);
    else this.#builtIns.delete(key);
    return { candidates, catalog };
  }

  /** Calls `listener` whenever the catalog differs from the one before. Returns the way to stop. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    if (!this.#poll) this.#pollLater();
    return () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size > 0) return;
      this.clock.cancel(this.#poll);
      this.#poll = undefined;
    };
  }

  #pollLater(): void {
    this.#poll = this.clock.after(POLL_INTERVAL, () => {
      this.#pollLater();
      // A failed poll changes nothing that a listener knows, and the next one follows soon.
      this.#refresh().catch(() => undefined);
    });
  }

  async #fetch(signal: AbortSignal): Promise<Catalog> {
    this.#core ??= await this.#read("/api", signal);
    const groups = await this.#read("/apis", signal);
    const catalog = { ...groups, resources: [...this.#core.resources, ...groups.resources] };
    if (this.catalog && JSON.stringify(catalog) === JSON.stringify(this.catalog)) {
      return this.catalog;
    }
    this.catalog = catalog;
    for (const listener of [...this.#listeners]) listener();
    return catalog;
  }

  async #read(path: string, signal: AbortSignal): Promise<Catalog> {
    const { items } = await this.client.call<GroupList>({ path, accept: AGGREGATED, signal });
    if (!items) throw new LookError("ApiError", "the API server has no aggregated discovery");
    const versions = items.flatMap(({ metadata, versions = [] }) =>
      versions.map(version => ({ ...version, group: metadata?.name ?? "" })),
    );
    return {
      resources: versions.flatMap(({ group, version, resources = [] }) =>
        resources.map(resource => toResource(group, version, resource)),
      ),
      unavailable: [...new Set(versions.filter(v => v.freshness === "Stale").map(v => v.group))],
    };
  }
}

function toResource(group: string, version: string, found: Discovered): APIResource {
  return {
    group,
    version,
    plural: found.resource,
    kind: found.responseKind?.kind ?? found.resource,
    singular: found.singularResource || found.resource,
    shortNames: found.shortNames ?? [],
    categories: found.categories,
    namespaced: found.scope === "Namespaced",
    watchable: found.verbs?.includes("watch") ?? false,
    hasStatusSubresource: found.subresources?.some(sub => sub.subresource === "status") ?? false,
  };
}
