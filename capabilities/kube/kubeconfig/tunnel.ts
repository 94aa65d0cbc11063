// undici's ProxyAgent hands out no socket, and exec needs one.
import { once } from "node:events";
import { request, type IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { unescape } from "node:querystring";
import { SocksClient } from "socks";
import { textAt } from "../../base/json";
import { errorText } from "../../base/text";
import { hostOf, portOf } from "./proxy-choice";

const TUNNEL_TIMEOUT = 8_000;

export function proxyHeaders({ username, password }: URL): Record<string, string> {
  const pair = Buffer.from(`${unescape(username)}:${unescape(password)}`).toString("base64");
  return username || password ? { "proxy-authorization": `Basic ${pair}` } : {};
}

/** For `catch`. The proxy's whole URL may hold a password. */
export function blame(proxy: URL): (error: unknown) => never {
  return error => {
    throw new Error(`proxy ${proxy.host}: ${textAt(error, "code") ?? errorText(error)}`);
  };
}

/** A socket to the server through the proxy, before any TLS with the server. */
export async function tunnel(
  proxy: URL,
  server: URL,
  toProxy: () => Promise<Socket>,
): Promise<Socket> {
  if (proxy.protocol.startsWith("socks")) return bySocks(proxy, server);
  const socket = await toProxy();
  const host = `${server.hostname}:${portOf(server)}`;
  const headers = { host, connection: "keep-alive", ...proxyHeaders(proxy) };
  const asked = request({ method: "CONNECT", path: host, headers, createConnection: () => socket });
  const timer = setTimeout(() => asked.destroy(new Error("it did not answer")), TUNNEL_TIMEOUT);
  const answer = once(asked.end(), "connect").finally(() => clearTimeout(timer));
  const [{ statusCode }] = (await answer) as [IncomingMessage];
  if (statusCode === 200) return socket;
  socket.destroy();
  throw new Error(`it answered HTTP ${statusCode}`);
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
