import type { Socket } from "node:net";
import { addAbortSignal } from "node:stream";
import { createSecureContext } from "node:tls";
import { callbackify } from "node:util";
import { buildConnector, Pool } from "undici";
import type { Access, Credentials } from "./credentials";
import { hostOf } from "./kubeconfig/proxy-choice";

const CONNECT_TIMEOUT = 5_000;

/** The sockets to the API server for one set of certificates, direct or through a proxy. */
export interface Transport {
  calls: Pool;
  /** Apart from `calls`, so that a watch never takes the warm socket that a verdict needs. */
  streams: Pool;
  /** What goes before each path. */
  prefix: string;
  headers: Record<string, string>;
  /** Opens one socket through the proxy, if there is one. */
  dial?: () => Promise<Socket>;
}

export async function openTransport(
  { server, proxy, signal, dial: guarded }: Access,
  tls: Credentials["tls"],
  connections?: number,
): Promise<Transport> {
  // One context for all sockets: parsing the certificates is a large part of connecting.
  const secure = { ...tls, secureContext: createSecureContext(tls) };
  const toServer = guarded ? () => guarded(secure) : dialerOf(server, secure, signal);
  const prefix = server.pathname.replace(/\/$/, "");
  if (!proxy) return { ...pools(server, toServer, connections), prefix, headers: {} };

  const { blame, proxyHeaders, tunnel } = await import("./kubeconfig/tunnel");
  // Go checks an HTTPS proxy against the cluster's authority too.
  const { servername, checkServerIdentity, ...trust } = secure;
  const toProxy = dialerOf(proxy, trust, signal);
  const dial = async (): Promise<Socket> => {
    const socket = await tunnel(proxy, server, toProxy).catch(blame(proxy));
    return server.protocol === "http:" ? socket : toServer(socket);
  };
  // Proxies often allow CONNECT only to port 443, so plain HTTP is sent with its whole URL.
  const forwards = server.protocol === "http:" && proxy.protocol.startsWith("http");
  return {
    ...pools(server, forwards ? () => toProxy().catch(blame(proxy)) : dial, connections),
    prefix: forwards ? server.origin + prefix : prefix,
    headers: forwards ? proxyHeaders(proxy) : {},
    dial,
  };
}

/** Opens sockets to `url`, directly or inside a tunnel, and ends them when `signal` aborts. */
function dialerOf(
  url: URL,
  tls: buildConnector.BuildOptions,
  signal?: AbortSignal,
): (tunnel?: Socket) => Promise<Socket> {
  const connect = buildConnector({ ...tls, timeout: CONNECT_TIMEOUT });
  const address = { protocol: url.protocol, host: url.host, hostname: hostOf(url), port: url.port };
  return httpSocket =>
    new Promise((resolve, reject) => {
      const done: buildConnector.Callback = (error, open) => (open ? resolve(open) : reject(error));
      // undici's types leave out that its connector returns the socket.
      const socket = connect({ ...address, httpSocket }, done) as unknown as Socket;
      // As an option of the socket, the signal would keep a listener for it for good.
      if (signal) addAbortSignal(signal, socket);
    });
}

function pools(
  server: URL,
  dial: () => Promise<Socket>,
  connections?: number,
): Pick<Transport, "calls" | "streams"> {
  const connect: buildConnector.connector = (_, done) => callbackify(dial)(done as never);
  const options = { connect, keepAliveTimeout: 20_000, bodyTimeout: 0 };
  const calls = new Pool(server.origin, { ...options, connections });
  return { calls, streams: new Pool(server.origin, options) };
}
