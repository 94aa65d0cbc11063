import { text } from "node:stream/consumers";
import { afterAll, expect, it, vi } from "vitest";
import { LookError } from "../../../../capabilities/kube/errors";
import { request } from "../../../../capabilities/targets/shared/network/request";
import { issueCertificate } from "../../../../capabilities/webhook/certificates";
import { eventually } from "../../../harness/eventually";
import { dnsServer, httpServer, stopServers, tcpServer } from "./servers";

const names = await dnsServer();
vi.stubEnv("WAITREQUEST_DNS_SERVERS", names.address);
afterAll(stopServers);

const scope = { namespace: "shop", allowLoopback: true, signal: new AbortController().signal };
const get = (url: string, call = {}, within = scope) =>
  request({ url: new URL(url), ...call }, within);
const redirectTo = (location: string) =>
  httpServer((_, reply) => reply.writeHead(302, { location }).end());

async function failure(call: Promise<unknown>) {
  const error = await call.catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(LookError);
  return error as LookError;
}

it("sends a method, headers and a body, and closes the socket after the reply", async () => {
  const server = await httpServer(async (call, reply) =>
    reply.writeHead(201, { "X-Echo": `${call.method} ${call.url}` }).end(await text(call)),
  );
  const headers = { "X-Key": "k", "Accept-Encoding": "gzip" };
  const reply = await get(`${server.url}/a?b=c`, { method: "POST", body: "hello", headers });
  expect(reply).toMatchObject({ status: 201, headers: { "x-echo": "POST /a?b=c" } });
  expect(String(reply.body)).toBe("hello");
  expect(server.calls[0]?.headers).toMatchObject({
    host: server.address,
    "x-key": "k",
    "accept-encoding": "identity",
    "content-length": "5",
  });
  await eventually(() => server.open.size === 0);
});

it("takes a body of 1 MiB, and not a byte more", async () => {
  const server = await httpServer((call, reply) =>
    reply.end(Buffer.alloc(2 ** 20 + Number(call.url?.slice(1)))),
  );
  expect((await get(`${server.url}/0`)).body.length).toBe(2 ** 20);
  expect((await failure(get(`${server.url}/1`))).reason).toBe("BodyTooLarge");
});

it.each([
  ["", "ConnectionClosed"],
  ["HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nhalf", "ConnectionClosed"],
  ["HTTP/1.1 101 Go\r\nconnection: upgrade\r\nupgrade: x\r\n\r\n", "ConnectionClosed"],
  ["SSH-2.0\r\n", "BadReply"],
])("fails on the reply %j", async (bytes, reason) => {
  const server = await tcpServer(socket => socket.once("data", () => socket.end(bytes)));
  expect((await failure(get(`http://${server.address}`))).reason).toBe(reason);
});

it.each(["http", "https"])("closes a hanging %s call on abort", async scheme => {
  const server = await tcpServer();
  const control = new AbortController();
  const call = failure(
    get(`${scheme}://${server.address}`, {}, { ...scope, signal: control.signal }),
  );
  await eventually(() => server.open.size === 1);
  control.abort();
  await call;
  await eventually(() => server.open.size === 0);
});

it("follows a redirect only when asked, and keeps headers to their origin", async () => {
  const other = await httpServer((_, reply) => reply.end());
  const first = await httpServer((call, reply) =>
    reply.writeHead(307, { location: call.url === "/" ? "/next" : other.url }).end(),
  );
  const headers = { "x-key": "secret" };
  expect((await get(first.url, { headers })).status).toBe(307);
  expect((await get(first.url, { headers, followRedirects: true })).status).toBe(200);
  expect(first.calls.at(-1)).toMatchObject({ url: "/next", headers });
  expect(other.calls.map(call => call.headers["x-key"])).toEqual([undefined]);
});

it.each([
  ["/again", "TooManyRedirects"],
  ["data:text/plain,ok", "BadURL"],
  ["http://[", "BadURL"],
])("stops at a redirect to %s", async (location, reason) => {
  const { url } = await redirectTo(location);
  expect((await failure(get(url, { followRedirects: true }))).reason).toBe(reason);
});

it("applies the address rule to literals, to resolved names and to each redirect", async () => {
  const guarded = await httpServer((_, reply) => reply.end());
  names.zone.set("inside.test", { A: ["127.0.0.1"] });
  for (const host of ["127.0.0.1", "0x7f.1", "[::ffff:127.0.0.1]", "localhost", "inside.test"]) {
    const call = get(`http://${host}:${guarded.port}`, {}, { ...scope, allowLoopback: false });
    expect((await failure(call)).reason).toBe("AddressRefused");
  }
  // The first hop is on loopback too, so the rule tightens once it has been reached.
  const tightening = { ...scope };
  const first = await httpServer((_, reply) => {
    tightening.allowLoopback = false;
    reply.writeHead(302, { location: guarded.url }).end();
  });
  const call = get(first.url, { followRedirects: true }, tightening);
  expect((await failure(call)).reason).toBe("AddressRefused");
  expect([first.calls.length, guarded.all.length]).toEqual([1, 0]);
});

it("tries each address of a name, though its AAAA query hangs", async () => {
  const server = await httpServer((_, reply) => reply.end());
  names.zone.set("two.test", { A: ["127.0.0.2", "127.0.0.1"], AAAA: "hang" });
  expect((await get(`http://two.test:${server.port}`)).status).toBe(200);
});

it("verifies the certificate's issuer and name", async () => {
  const pair = await issueCertificate("secure.test", 3_600_000);
  const server = await httpServer((_, reply) => reply.end(), pair);
  names.zone.set("secure.test", { A: ["127.0.0.1"] });
  const url = `https://secure.test:${server.port}`;
  expect((await get(url, { tls: { ca: pair.cert } })).status).toBe(200);
  expect((await failure(get(url))).message).toContain("SELF_SIGNED");
  expect((await failure(get(server.url, { tls: { ca: pair.cert } }))).message).toContain("ALTNAME");
});
