// No look here has a time limit, so one that is not cut off never ends.
import { once, setMaxListeners } from "node:events";
import type { AddressInfo } from "node:net";
import { afterAll, expect, it } from "vitest";
import { WebSocketServer } from "ws";
import { parseRetryAfter } from "../../../../capabilities/kube/errors";
import { grpc } from "../../../../capabilities/targets/grpc";
import { http } from "../../../../capabilities/targets/http";
import { runIn } from "../../../../capabilities/targets/pod/session";
import { withConnection } from "../../../../capabilities/targets/shared/network/connection";
import type { LookScope } from "../../../../capabilities/targets/target";
import { tcp } from "../../../../capabilities/targets/tcp";
import { endlessServer, flood } from "../../../harness/neighbours";
import { httpServer, stopServers, tcpServer } from "./servers";

const endless = await endlessServer();
afterAll(() => (endless.close(), stopServers()));

const { signal } = new AbortController();
const scope = { namespace: "shop", allowLoopback: true, signal } as LookScope;
const look = async (type, spec) => type.judge(spec, await type.observe(spec, scope));

it.each([
  ["chunks", "BodyTooLarge", "10,000 chunks"],
  ["hints", "ReplyTooLarge", "32 interim (1xx) replies"],
  ["extensions", "ReplyTooLarge", "2048 KiB"],
  ["blanks", "ReplyTooLarge", "2048 KiB"],
])("S2: http cuts off endless %s", async (path, reason, limit) => {
  const spec = { url: `http://${endless.address}/${path}`, bodyContains: "ready" };
  await expect(look(http, spec)).rejects.toMatchObject({
    reason,
    message: expect.stringContaining(limit),
  });
});

it("takes early hints, and a body of 1 MB in 9,000 chunks", async () => {
  const { url } = await httpServer((_, reply) => {
    for (let hint = 0; hint < 32; hint++) reply.writeEarlyHints({ link: "</a>; rel=preload" });
    for (let chunk = 0; chunk < 9_000; chunk++) reply.write(" ".repeat(112));
    reply.end("true");
  });
  expect(await look(http, { url, cel: "self" })).toMatchObject({ state: "Met" });
});

it.each([
  ["pings", "000008060000000000" + "00".repeat(8)],
  ["settings", "000000040000000000"],
  ["frames of an unknown type", "000000fa0000000000"],
])("S2: grpc cuts off endless %s", async (_, frame) => {
  const { address } = await tcpServer(socket => {
    socket.resume().write(Buffer.from("000000040000000000", "hex"));
    flood(socket, Buffer.from(frame, "hex"));
  });
  // Node.js gives up on some floods by itself.
  await expect(look(grpc, { address })).rejects.toMatchObject({
    reason: expect.stringMatching(/^(ReplyTooLarge|BadReply)$/),
  });
});

it("S2: tcp stops reading a reply that comes byte by byte", async () => {
  let sent = 0;
  const { address } = await tcpServer(socket => {
    const drip = () => socket.write("x", error => error || (sent++, setImmediate(drip)));
    socket.setNoDelay();
    drip();
  });
  expect(await look(tcp, { address, expect: "ready" })).toMatchObject({ reason: "WrongReply" });
  expect(sent).toBeLessThan(100_000);
});

it("S2: a connection is cut off whose bytes reach no reader", async () => {
  const { port } = await tcpServer(socket => flood(socket, "x"));
  const swallow = socket => new Promise(() => socket.resume());
  await expect(withConnection({ host: "127.0.0.1", port }, scope, swallow)).rejects.toMatchObject({
    reason: "ReplyTooLarge",
  });
});

it("cuts off long replies past 128 MiB in all, but not those of a namespace that holds little", async () => {
  const reply = Buffer.alloc(2 ** 20);
  const { port } = await tcpServer(socket => socket.write(reply));
  const end = new AbortController();
  setMaxListeners(Infinity, end.signal);
  const cut = [];
  const hold = namespace =>
    withConnection(
      { host: "127.0.0.1", port },
      { ...scope, namespace, signal: end.signal },
      socket => new Promise(() => socket.resume()),
    ).catch(error => end.signal.aborted || cut.push(`${namespace}: ${error.message}`));
  const all = ["small", ...Array(140).fill("large")].map(hold);
  await expect.poll(() => cut.length, { timeout: 20_000 }).toBeGreaterThanOrEqual(13);
  end.abort();
  await Promise.all(all);
  expect(cut.length).toBeLessThan(70);
  for (const message of cut) expect(message).toMatch(/^large: .* 128 MiB for all replies/);
});

it("S2: exec cuts off a flood of empty frames", async ({ onTestFinished }) => {
  const sockets = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => sockets.close());
  sockets.on("connection", (_, { socket }) => flood(socket, Buffer.from("820101", "hex")));
  await once(sockets, "listening");
  const server = new URL(`http://127.0.0.1:${(sockets.address() as AddressInfo).port}`);
  const cluster = { client: { endpoint: async () => ({ server }) } } as LookScope["cluster"];
  const container = { namespace: "shop", pod: "app", name: "main" };
  expect(await runIn(container, { words: ["true"] }, { cluster, signal })).toEqual({
    kind: "flooded",
  });
});

it.each(["86400", "9".repeat(400), "Fri, 31 Dec 9999 23:59:59 GMT"])(
  "S12: a long Retry-After counts as a minute (%#)",
  async header => {
    expect(parseRetryAfter(header)).toBe(60_000);
    const { url } = await httpServer((_, reply) =>
      reply.writeHead(503, { "retry-after": header }).end(),
    );
    await expect(look(http, { url })).rejects.toMatchObject({ retryAfter: 60_000 });
  },
);
