// The client's sockets, against stand-ins for a proxy and a server on loopback.
import { once } from "node:events";
import { createServer, get } from "node:https";
import { createServer as createTcpServer } from "node:net";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { ApiClient } from "../../../capabilities/kube/client";
import { issueCertificate } from "../../../capabilities/webhook/certificates";
import { startForwardProxy } from "../../harness/gateways";

const pair = await issueCertificate("127.0.0.1", 600_000);

async function addressOf(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

function clientOf(server: string, proxy?: string, signal?: AbortSignal) {
  const client = new ApiClient({
    ...{ server: new URL(server), proxy: proxy && new URL(proxy), signal },
    credentials: async () => ({ headers: {}, tls: { ca: pair.cert } }),
  });
  onTestFinished(() => client.close());
  return client;
}

it.each(["http", "https", "socks5"])("gives exec a socket through a proxy: %s", async scheme => {
  const server = `https://${await addressOf(createServer(pair, (_, reply) => reply.end("here")))}`;
  const proxy = await startForwardProxy(scheme, pair);
  onTestFinished(() => proxy.stop());
  const client = clientOf(server, `${scheme}://127.0.0.1:${proxy.port}`);
  const { createConnection } = await client.endpoint();
  const [reply] = await once(get(server, { createConnection }), "response");
  expect(await text(reply)).toBe("here");
  expect(proxy.asked).toHaveLength(1);
});

it.each([
  ["http", "HTTP/1.1 407 Who\r\n\r\n", "it answered HTTP 407"],
  ["http", "", "ECONNRESET"],
  ["https", "", "ECONNRESET"],
  ["socks5", "", "Socket closed"],
])("names a proxy that fails, but not its password: %s, %j", async (scheme, answer, why) => {
  const proxy = await addressOf(createTcpServer(it => it.once("data", () => it.end(answer))));
  const client = clientOf(`https://${proxy}`, `${scheme}://ann:secret@${proxy}`);
  await expect(client.call({ path: "/" })).rejects.toMatchObject({
    message: `cannot reach the API server (proxy ${proxy}: ${why})`,
  });
});

it.each(["directly", "through a proxy"])("ends a socket that is connecting %s", async way => {
  const silent = createTcpServer();
  const [address, life] = [await addressOf(silent), new AbortController()];
  const proxy = way === "directly" ? undefined : `http://${address}`;
  const call = clientOf(`https://${address}`, proxy, life.signal).call({ path: "/" });
  const [socket] = await once(silent, "connection");
  await once(socket, "data");
  life.abort();
  await Promise.all([expect(call).rejects.toThrow("ABORT_ERR"), once(socket, "close")]);
});
