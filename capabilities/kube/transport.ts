import type { Socket } from "node:net";
import { createSecureContext } from "node:tls";
import { buildConnector, Pool } from "undici";
import type { Access, Credentials } from "./credentials";
import { hostOf, portOf } from "./kubeconfig/proxy-choice";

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
  const secureContext = createSecureContext(tls);
  const direct = guarded
    ? connectorOf(() => guarded({ ...tls, secureContext }))
    : endingWith(signal, buildConnector({ ...tls, secureContext, timeout: 5_000 }));
  const prefix = server.pathname.replace(/\/$/, "");
  if (!proxy) return { ...pools(server, direct, connections), prefix, headers: {} };

  const { proxyHeaders, toProxy, tunnel } = await import("./kubeconfig/tunnel");
  const { protocol, host } = server;
  const dial = async (): Promise<Socket> => {
    const httpSocket = await tunnel(proxy, server, tls);
    if (protocol === "http:") return httpSocket;
    const address = { protocol, host, hostname: hostOf(server), port: String(portOf(server)) };
    return new Promise((resolve, reject) =>
      direct({ ...address, httpSocket }, (error, socket) => {
        if (socket) return resolve(socket);
        httpSocket.destroy();
        reject(error);
      }),
    );
  };
  // Proxies often allow CONNECT only to port 443, so plain HTTP is sent with its whole URL.
  const forwards = protocol === "http:" && proxy.protocol.startsWith("http");
  const connect = connectorOf(forwards ? () => toProxy(proxy, tls) : dial);
  return {
    ...pools(server, connect, connections),
    prefix: forwards ? server.origin + prefix : prefix,
    headers: forwards ? proxyHeaders(proxy) : {},
    dial,
  };
}

function connectorOf(dial: () => Promise<Socket>): buildConnector.connector {
  return (_, done) =>
    void dial().then(
      socket => done(null, socket),
      (error: Error) => done(error, null),
    );
}

/** A socket that is given a signal stays among its listeners for good, so one listener serves all. */
function endingWith(
  signal: AbortSignal | undefined,
  connect: buildConnector.connector,
): buildConnector.connector {
  const open = new Set<Socket>();
  signal?.addEventListener("abort", () => {
    for (const socket of open) socket.destroy(signal.reason as Error);
  });
  return (options, done) => {
    if (signal?.aborted) return done(signal.reason as Error, null);
    // undici's types leave out that its connector returns the socket.
    const socket = connect(options, done) as unknown as Socket;
    open.add(socket.once("close", () => open.delete(socket)));
  };
}

function pools(
  server: URL,
  connect: buildConnector.connector,
  connections?: number,
): Pick<Transport, "calls" | "streams"> {
  const options = { connect, keepAliveTimeout: 20_000, bodyTimeout: 0 };
  const calls = new Pool(server.origin, { ...options, connections });
  return { calls, streams: new Pool(server.origin, options) };
}
