// Connections to other clusters. Each has its own client, discovery, watches and store.
import { createHash } from "node:crypto";
import type { Socket } from "node:net";
import { wideAbortController } from "../../base/abort";
import type { Timer } from "../../base/clock";
import { ApiClient } from "../../kube/client";
import type { Cluster } from "../../kube/cluster";
import { anyAnchorOf, type Credentials } from "../../kube/credentials";
import { Discovery } from "../../kube/discovery";
import { LookError } from "../../kube/errors";
import { InformerFactory } from "../../kube/informer/factory";
import type { Tenant } from "../../kube/tenant";
import { withTimeout } from "../../kube/timeout";
import { hostOf, openConnection } from "../shared/network/connection";
import type { Scope } from "../target";
import { PATIENCE, RemoteClient } from "./client";
import type { Login, Server } from "./kubeconfig";
import type { StoredKubeconfig } from "./secret";
import { Turns } from "./turns";

/** For one namespace. */
const MOST_CLUSTERS = 100;
/** For its certificates and the sockets of its lists. */
const CONNECTION_BYTES = 512 * 2 ** 10;
const DIAL_LIMIT = 5_000;
const LONGEST_ERROR = 16 * 2 ** 10;
/** TLS and HTTP take in messages of their own without end, and report none. Only the sockets' counts show them. */
const OVERHEAD = { checkEvery: 1_000, most: 2 ** 20, perSocket: 256 * 2 ** 10 };

interface Home {
  open: Map<string, Connection>;
  turns: Turns;
}

/** By namespace too, since a wait in the caller's process has one tenant for all. */
const homes = new WeakMap<Tenant, Map<string, Home>>();

/** Safe to store in status. */
export function idOf({ url, ca, servername }: Server): string {
  const hash = createHash("sha256").update(JSON.stringify([url, ca, servername]));
  return hash.digest("hex").slice(0, 16);
}

/** The connection that this namespace's targets share for that Secret. Call `release` once. */
export function acquire(config: StoredKubeconfig, scope: Scope): Connection {
  const { tenant, clock } = scope.cluster;
  if (!homes.has(tenant)) homes.set(tenant, new Map());
  const byNamespace = homes.get(tenant)!;
  const home = byNamespace.get(scope.namespace) ?? { open: new Map(), turns: new Turns(clock) };
  const key = `${config.source} ${idOf(config.server)}`;
  const shared = home.open.get(key);
  if (shared) return shared.join();
  if (home.open.size >= MOST_CLUSTERS) {
    const message = `this namespace's requests already use ${MOST_CLUSTERS} other clusters, which is the limit; move some to another namespace`;
    throw new LookError("TooManyClusters", message);
  }
  const refusal = tenant.take(CONNECTION_BYTES, "a connection to its cluster needs");
  if (refusal) throw refusal;
  const { namespace, allowLoopback } = scope;
  const where = { namespace, allowLoopback, cluster: scope.cluster };
  const connection = new Connection(config, where, home.turns, () => {
    tenant.add(-CONNECTION_BYTES);
    home.open.delete(key);
    if (home.open.size === 0) byNamespace.delete(namespace);
  });
  home.open.set(key, connection);
  byNamespace.set(namespace, home);
  return connection;
}

export class Connection {
  readonly cluster: Cluster;
  /** Each call uses the latest. Watches that are open go on, so a rotation leaves no gap. */
  login: Login;
  readonly #server: Server;
  readonly #api: ApiClient;
  readonly #client: RemoteClient;
  readonly #life = wideAbortController();
  /** With what each had read at the last check. */
  readonly #sockets = new Map<Socket, number>();
  #users = 1;
  #timer?: Timer;

  constructor(
    { server, login, source }: StoredKubeconfig,
    private readonly scope: Scope,
    turns: Turns,
    private readonly closed: () => void,
  ) {
    const { clock, tenant } = scope.cluster;
    this.#server = server;
    this.login = login;
    this.#api = new ApiClient(
      {
        server: new URL(server.url),
        credentials: () => Promise.resolve(this.#credentials),
        dial: tls => this.#dial(tls),
      },
      { timeout: 2 * PATIENCE, longestError: LONGEST_ERROR },
    );
    const client = (this.#client = new RemoteClient(this.#api, { tenant, clock, turns }));
    // The rights are the kubeconfig's, so `get` alone will do.
    const informers = new InformerFactory({ client, clock, mayGet: true }, tenant);
    this.cluster = {
      name: source,
      client,
      clock,
      discovery: new Discovery(client, clock),
      informers,
      tenant,
    };
    this.#checkOverhead(0);
  }

  join(): this {
    this.#users++;
    return this;
  }

  release(): void {
    if (--this.#users > 0) return;
    this.cluster.clock.cancel(this.#timer);
    this.cluster.informers.close();
    this.#client.close();
    this.#life.abort();
    this.#api.close().catch(() => undefined);
    for (const socket of this.#sockets.keys()) socket.destroy();
    this.closed();
  }

  get #credentials(): Credentials {
    const { token, cert, key } = this.login;
    const { ca, servername } = this.#server;
    return {
      headers: { "user-agent": "waitrequest", ...(token && { authorization: `Bearer ${token}` }) },
      // Said outright, since NODE_TLS_REJECT_UNAUTHORIZED would otherwise decide.
      tls: { ca, cert, key, servername, rejectUnauthorized: true, ...anyAnchorOf(ca) },
      expires: 0,
    };
  }

  #dial(tls: Credentials["tls"]): Promise<Socket> {
    const url = new URL(this.#server.url);
    const endpoint = { host: hostOf(url), port: Number(url.port || 443), tls };
    const open = async (signal: AbortSignal): Promise<Socket> => {
      const { plain, socket } = await openConnection(endpoint, { ...this.scope, signal });
      this.#sockets.set(plain, 0);
      socket.once("close", () => this.#sockets.delete(plain.destroy()));
      if (signal.aborted) plain.destroy();
      return socket;
    };
    return withTimeout(open, DIAL_LIMIT, { clock: this.cluster.clock, signal: this.#life.signal });
  }

  /** `before` is what the client had read at the last check. */
  #checkOverhead(before: number): void {
    const { bytesRead } = this.#client;
    let unexplained = -2 * (bytesRead - before) - OVERHEAD.perSocket * this.#sockets.size;
    for (const [socket, counted] of this.#sockets) {
      unexplained += socket.bytesRead - counted;
      this.#sockets.set(socket, socket.bytesRead);
    }
    if (unexplained > OVERHEAD.most) for (const socket of this.#sockets.keys()) socket.destroy();
    this.#timer = this.cluster.clock.after(OVERHEAD.checkEvery, () =>
      this.#checkOverhead(bytesRead),
    );
  }
}
