import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Pool, type Dispatcher } from "undici";

export interface Metadata {
  name?: string;
  generateName?: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number;
  deletionTimestamp?: string;
  deletionGracePeriodSeconds?: number;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
}

/** Any object also serves as the reference to itself. For a list, leave the name out. */
export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: Metadata;
  [field: string]: unknown;
}

export type Connection = { server: string; ca: string; token: string };
export type Query = Record<string, string>;
export type WatchEvent<T> = { type: "ADDED" | "MODIFIED" | "DELETED"; object: T };
type Call = { body?: unknown; contentType?: string; query?: Query; signal?: AbortSignal };
type Resource = { name: string; kind: string; namespaced: boolean };

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The tests' own client, so that they do not depend on the one under test. */
export class Api {
  private readonly resources = new Map<string, Resource>();

  constructor(
    private readonly connection: Connection,
    private readonly headers: string[] = [],
    private readonly pool = new Pool(connection.server, {
      connect: { ca: connection.ca, timeout: 60_000 },
    }),
  ) {}

  /** The same connections, acting as another user. */
  as(user: string, groups: string[] = []): Api {
    const headers = ["impersonate-user", user, ...groups.flatMap(g => ["impersonate-group", g])];
    return new Api(this.connection, headers, this.pool);
  }

  async request<T = KubeObject>(method: string, path: string, call: Call = {}): Promise<T> {
    const { headers, body } = await this.send(method, path, call);
    return (headers["content-type"]?.includes("json") ? body.json() : body.text()) as Promise<T>;
  }

  async create<T extends KubeObject>(object: T, query?: Query): Promise<T> {
    return this.request("POST", await this.collection(object), { body: object, query });
  }

  /** Server-side apply, taking over conflicting fields. */
  async apply<T extends KubeObject>(object: T): Promise<T> {
    return this.request("PATCH", await this.path(object), {
      body: object,
      contentType: "application/apply-patch+yaml",
      query: { fieldManager: "tests", force: "true" },
    });
  }

  async get<T extends KubeObject>(ref: T): Promise<T> {
    return this.request("GET", await this.path(ref));
  }

  /** Like `get`, with null for an object that is not there. */
  async find<T extends KubeObject>(ref: T): Promise<T | null> {
    const path = await this.path(ref);
    return this.request<T>("GET", path).catch((error: unknown) => {
      if (error instanceof ApiError && error.status === 404) return null;
      throw error;
    });
  }

  async list<T extends KubeObject = KubeObject>(ref: KubeObject, query?: Query): Promise<T[]> {
    return (await this.snapshot<T>(ref, query)).items;
  }

  /** A merge patch, or a JSON Patch if it is an array. */
  async patch<T extends KubeObject>(ref: T, patch: object, subresource = ""): Promise<T> {
    const path = (await this.path(ref)) + (subresource && `/${subresource}`);
    const contentType = `application/${Array.isArray(patch) ? "json" : "merge"}-patch+json`;
    return this.request("PATCH", path, { body: patch, contentType });
  }

  patchStatus<T extends KubeObject>(ref: T, status: object): Promise<T> {
    return this.patch(ref, { status }, "status");
  }

  async delete(ref: KubeObject, options: object = {}): Promise<void> {
    const body = { propagationPolicy: "Background", ...options };
    await this.request("DELETE", await this.path(ref), { body });
  }

  /**
   * Reports what exists as ADDED, then every change. Resolves once the watch is open.
   * It does not reconnect: `ended` resolves when it is over, with the error if it broke.
   */
  async watch<T extends KubeObject = KubeObject>(
    ref: KubeObject,
    onEvent: (event: WatchEvent<T>) => void,
    query: Query = {},
  ): Promise<{ stop(): void; ended: Promise<Error | undefined> }> {
    if (ref.metadata.name)
      query = { fieldSelector: `metadata.name=${ref.metadata.name}`, ...query };
    const { items, resourceVersion } = await this.snapshot<T>(ref, query);
    for (const object of items) onEvent({ type: "ADDED", object });
    const abort = new AbortController();
    const { body } = await this.send("GET", await this.collection(ref), {
      query: { ...query, watch: "true", resourceVersion },
      signal: abort.signal,
    });
    // The reader below reports errors; one that comes after it has left must not crash the run.
    body.on("error", () => {});
    const read = async () => {
      for await (const line of createInterface({ input: body })) {
        const event = JSON.parse(line);
        if (event.type === "ERROR") throw new ApiError(event.object.code, event.object.message);
        onEvent(event);
      }
      return undefined;
    };
    const ended = read().catch((error: Error) => (abort.signal.aborted ? undefined : error));
    return { stop: () => abort.abort(), ended: ended.finally(() => abort.abort()) };
  }

  async path(ref: KubeObject): Promise<string> {
    if (!ref.metadata.name) throw new Error(`This ${ref.kind} needs a metadata.name`);
    return `${await this.collection(ref)}/${encodeURIComponent(ref.metadata.name)}`;
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }

  private async snapshot<T>(ref: KubeObject, query?: Query) {
    type List = { items: T[]; metadata: { resourceVersion: string } };
    const list = await this.request<List>("GET", await this.collection(ref), { query });
    const { apiVersion, kind } = ref;
    const items = list.items.map(item => ({ apiVersion, kind, ...item }));
    return { items, resourceVersion: list.metadata.resourceVersion };
  }

  private async collection({ apiVersion, kind, metadata }: KubeObject): Promise<string> {
    const base = apiVersion.includes("/") ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
    const key = `${apiVersion}/${kind}`;
    if (!this.resources.has(key)) {
      const { resources } = await this.request<{ resources: Resource[] }>("GET", base);
      const found = resources.find(each => each.kind === kind && !each.name.includes("/"));
      if (!found) throw new ApiError(404, `${apiVersion} does not serve ${kind}`);
      this.resources.set(key, found);
    }
    const { name, namespaced } = this.resources.get(key)!;
    const scope = namespaced && metadata.namespace ? `/namespaces/${metadata.namespace}` : "";
    return `${base}${scope}/${name}`;
  }

  private async send(
    method: string,
    path: string,
    call: Call,
    tries = 50,
  ): Promise<Dispatcher.ResponseData> {
    const response = await this.pool.request({
      method,
      path: call.query ? `${path}?${new URLSearchParams(call.query)}` : path,
      headers: [
        ...["authorization", `Bearer ${this.connection.token}`],
        ...["content-type", call.contentType ?? "application/json"],
        ...["user-agent", "tests"],
        ...this.headers,
      ],
      body: call.body === undefined ? undefined : JSON.stringify(call.body),
      signal: call.signal,
      // A quiet watch is not a stalled one.
      bodyTimeout: 0,
    });
    if (response.statusCode < 300) return response;
    const text = await response.body.text();
    // A list or watch is refused until the server has filled its cache of a kind that is new to it.
    if (response.statusCode === 429 && text.includes("(re)initializing") && tries > 1) {
      await sleep(200);
      return this.send(method, path, call, tries - 1);
    }
    const message = text.startsWith("{") ? JSON.parse(text).message : text;
    throw new ApiError(response.statusCode, `${method} ${path}: ${response.statusCode} ${message}`);
  }
}

export function ref(apiVersion: string, kind: string, metadata: Metadata = {}): KubeObject {
  return { apiVersion, kind, metadata };
}
