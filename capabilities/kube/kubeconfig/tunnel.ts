import { request, type IncomingMessage } from "node:http";
import { connect as connectTcp, isIP, type Socket } from "node:net";
import { unescape } from "node:querystring";
import { connect as connectTls } from "node:tls";
import { SocksClient } from "socks";
import { textAt } from "../../base/json";
import { errorText } from "../../base/text";
import type { Credentials } from "../credentials";
import { hostOf, portOf } from "./proxy-choice";

const TUNNEL_TIMEOUT = 8_000;

type Tls = Credentials["tls"];

export function proxyHeaders({ username, password }: URL): Record<string, string> {
  const pair = Buffer.from(`${unescape(username)}:${unescape(password)}`).toString("base64");
  return username || password ? { "proxy-authorization": `Basic ${pair}` } : {};
}

/** A socket to the server through the proxy, before any TLS with the server. */
export function tunnel(proxy: URL, server: URL, tls: Tls): Promise<Socket> {
  const opening = proxy.protocol.startsWith("socks")
    ? bySocks(proxy, server)
    : reach(proxy, tls).then(socket => byConnect(socket, proxy, server));
  return opening.catch((error: unknown) => Promise.reject(blame(proxy, error)));
}

/** A socket to the proxy itself, which is how Go sends it plain HTTP. */
export function toProxy(proxy: URL, tls: Tls): Promise<Socket> {
  return reach(proxy, tls).catch((error: unknown) => Promise.reject(blame(proxy, error)));
}

function blame(proxy: URL, error: unknown): Error {
  return new Error(`proxy ${proxy.host}: ${textAt(error, "code") ?? errorText(error)}`);
}

/** Go checks an HTTPS proxy against the cluster's authority too. */
function reach(proxy: URL, tls: Tls): Promise<Socket> {
  const { servername, checkServerIdentity, ...trust } = tls;
  const address = { host: hostOf(proxy), port: portOf(proxy) };
  const secure = proxy.protocol === "https:";
  const socket = secure
    ? connectTls({ ...trust, ...address, servername: isIP(address.host) ? "" : address.host })
    : connectTcp(address);
  socket.setNoDelay().setKeepAlive(true, 60_000);
  return inTime(socket, resolve =>
    socket.once(secure ? "secureConnect" : "connect", () => resolve(socket)),
  );
}

function byConnect(socket: Socket, proxy: URL, server: URL): Promise<Socket> {
  const host = `${server.hostname}:${portOf(server)}`;
  const headers = { host, connection: "keep-alive", ...proxyHeaders(proxy) };
  return inTime(socket, (resolve, reject) =>
    request({ method: "CONNECT", path: host, headers, createConnection: () => socket })
      .on("connect", ({ statusCode }: IncomingMessage) =>
        statusCode === 200 ? resolve(socket) : reject(new Error(`it answered HTTP ${statusCode}`)),
      )
      .on("error", reject)
      .end(),
  );
}

async function bySocks(proxy: URL, server: URL): Promise<Socket> {
  const { socket } = await SocksClient.createConnection({
    command: "connect",
    proxy: {
      type: 5,
      host: hostOf(proxy),
      port: portOf(proxy),
      userId: unescape(proxy.username),
      password: unescape(proxy.password),
    },
    destination: { host: hostOf(server), port: portOf(server) },
    timeout: TUNNEL_TIMEOUT,
    set_tcp_nodelay: true,
  });
  return socket;
}

function inTime(
  socket: Socket,
  step: (resolve: (socket: Socket) => void, reject: (error: Error) => void) => void,
): Promise<Socket> {
  let timer: NodeJS.Timeout;
  return new Promise<Socket>((resolve, reject) => {
    const fail = (error: Error): void => {
      reject(error);
      socket.destroy();
    };
    timer = setTimeout(() => fail(new Error("it did not answer")), TUNNEL_TIMEOUT);
    socket.on("error", reject);
    step(resolve, fail);
  }).finally(() => clearTimeout(timer));
}
