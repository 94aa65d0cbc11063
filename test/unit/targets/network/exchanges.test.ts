import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { createServer as createHttp2Server } from "node:http2";
import { text } from "node:stream/consumers";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { couldNotLook } from "../../../../capabilities/readiness/result";
import { grpc } from "../../../../capabilities/targets/grpc";
import { http } from "../../../../capabilities/targets/http";
import { tcp } from "../../../../capabilities/targets/tcp";
import { issueCertificate } from "../../../../capabilities/webhook/certificates";
import { eventually } from "../../../harness/eventually";
import { grpcServer, httpServer, stopServers, tcpServer } from "./servers";

afterAll(stopServers);

const [server, client] = await Promise.all(
  ["other.test", "client.test"].map(name => issueCertificate(name, 3_600_000)),
);
const stored = {
  "ConfigMap/ca": { "ca.crt": server.cert },
  "Secret/ca": { "both.pem": server.key + server.cert },
  "Secret/key": { "tls.key": server.key },
  "Secret/client": { "tls.crt": client.cert, "tls.key": client.key },
  "Secret/mixed": { "tls.crt": client.cert, "tls.key": server.key },
};
const references = {
  read: async (kind, name) =>
    new Map(Object.entries<string>(stored[`${kind}/${name}`]).map(([k, v]) => [k, Buffer.from(v)])),
};
const trusting = { caConfigMap: "ca", serverName: "other.test" };

async function look(type, spec) {
  expect(type.problems(type.schema.parse(spec))).toEqual([]);
  const { signal } = new AbortController();
  const { state, message } = await type
    .observe(spec, { namespace: "shop", allowLoopback: true, signal, references })
    .then(seen => type.judge(spec, seen), couldNotLook);
  return `${state}: ${message}`;
}

/** Answers with what it was sent. */
const echo = async (call, reply) => reply.end(`${call.method}(${await text(call)})`);
const redirect = (status, location) => (call, reply) =>
  call.url === "/" ? reply.writeHead(status, { location }).end() : echo(call, reply);

const ASKS = { requestCert: true, rejectUnauthorized: false };
const isClient = call =>
  call.socket.getPeerCertificate().fingerprint256 ===
  new X509Certificate(client.cert).fingerprint256;

describe("TLS", async () => {
  const web = await httpServer(echo, server);
  const health = await grpcServer({ "": "SERVING" }, server);

  it.each([
    [{}, /^Pending.*SELF_SIGNED/],
    [{ caConfigMap: "ca" }, /^Pending.*ALTNAME/],
    [{ ...trusting, serverName: "wrong.test" }, /^Pending.*ALTNAME/],
    [trusting, /^Met/],
    [{ caSecret: "ca", serverName: "other.test" }, /^Met/],
    [{ insecureSkipVerify: true }, /^Met/],
    [{ caSecret: "key" }, /^Pending: Secret key holds no PEM certificate$/],
    [{ clientCertSecret: "key" }, /^Pending.*needs the keys tls.crt and tls.key/],
    [{ clientCertSecret: "mixed" }, /^Pending.*not a PEM key pair/],
  ])("treats %j alike in every probe", async (fields, verdict) => {
    expect(await look(http, { url: web.url, ...fields })).toMatch(verdict);
    expect(await look(tcp, { address: web.address, tls: true, ...fields })).toMatch(verdict);
    expect(await look(grpc, { address: health.address, tls: true, ...fields })).toMatch(verdict);
    await eventually(() => web.open.size === 0);
  });

  it("presents a client certificate", async () => {
    const { url } = await httpServer(
      (call, reply) => reply.writeHead(isClient(call) ? 200 : 403).end(),
      { ...server, ...ASKS },
    );
    expect(await look(http, { url, ...trusting })).toMatch(/^Pending/);
    expect(await look(http, { url, ...trusting, clientCertSecret: "client" })).toMatch(/^Met/);
  });

  it.each([
    [{ insecureSkipVerify: true }, /SELF_SIGNED/],
    [trusting, /ALTNAME/],
  ])("does not carry %j to another origin", async (fields, verdict) => {
    const { url, calls } = await httpServer(redirect(302, web.url), server);
    expect(await look(http, { url, ...fields })).toMatch(verdict);
    expect(calls).toHaveLength(1);
  });

  it("follows a host to https, and keeps the client certificate from another origin", async () => {
    const local = await issueCertificate("localhost", 3_600_000);
    stored["ConfigMap/both"] = { a: server.cert, b: local.cert };
    const seen = [];
    const other = await httpServer((call, reply) => reply.end(String(seen.push(isClient(call)))), {
      ...local,
      ...ASKS,
    });
    const to = redirect(307, `https://localhost:${other.port}`);
    const [plain, secure] = [await httpServer(to), await httpServer(to, server)];
    const spec = { url: `http://localhost:${plain.port}`, caConfigMap: "both" };
    expect(await look(http, spec)).toMatch(/^Met: HTTP 200 after a redirect to https:/);
    await look(http, {
      ...spec,
      url: secure.url,
      serverName: "other.test",
      clientCertSecret: "client",
    });
    expect(seen).toEqual([false, false]);
  });
});

describe("tcp", () => {
  const MIB = 1024 * 1024;

  it.concurrent.for([
    ["a reply", s => s.on("data", data => s.write(`got ${data}`)), /^Met/],
    ["a wrong reply", s => s.resume().end("hush"), /^Pending: the reply lacks "got ping"$/],
    ["a wrong reply, left open", s => s.resume().write("hush"), /^Pending: the reply lacks/],
    ["no reply", s => s.resume().end(), /^Pending: the connection closed/],
    ["a match that ends at 1 MiB", s => s.resume().write("got ping".padStart(MIB)), /^Met/],
    ["a match past it", s => s.resume().write("got ping".padStart(MIB + 1)), /^Pending.*lacks/],
  ])("judges %s", async ([, handle, verdict], { expect }) => {
    const { address, open } = await tcpServer(handle);
    expect(await look(tcp, { address, send: "ping", expect: "got ping" })).toMatch(verdict);
    await eventually(() => open.size === 0);
  });

  it.concurrent.for([
    ["hangs up at once", s => s.end(), {}, /^Pending: accepts and hangs up at once/],
    ["resets at once", s => s.resetAndDestroy(), {}, /^Pending/],
    ["hangs up on what is sent", s => s.once("data", () => s.end()), { send: "a" }, /^Pending/],
    ["hangs up, where any connection counts", s => s.end(), { expect: "" }, /^Met/],
    ["greets and hangs up", s => s.end("hello"), {}, /^Met/],
    ["stays silent", s => s.resume(), {}, /^Met/],
  ])("D7: judges a server that %s", async ([, handle, more, verdict], { expect }) => {
    const { address, open } = await tcpServer(handle);
    expect(await look(tcp, { address, ...more })).toMatch(verdict);
    await eventually(() => open.size === 0);
  });

  it("sees a client certificate refused after a TLS 1.3 handshake", async () => {
    const { address } = await httpServer(echo, { ...server, requestCert: true });
    expect(await look(tcp, { address, tls: true, ...trusting })).toMatch(/^Pending/);
  });

  it("reads a greeting without sending", async () => {
    const { address } = await tcpServer(socket => socket.end("220 ready"));
    expect(await look(tcp, { address, expect: "220" })).toMatch(/^Met/);
  });
});

describe("http", () => {
  it.each([
    [307, "POST", "POST(é)"],
    [308, "GET", "GET(é)"],
    [303, "POST", "GET()"],
  ])("follows a %i of a %s with a body as %s", async (status, method, bodyContains) => {
    const { url } = await httpServer(redirect(status, "/next"));
    expect(await look(http, { url, method, body: "é", bodyContains })).toBe(
      "Met: HTTP 200 after a redirect",
    );
  });

  it("sends HEAD, also after a redirect", async () => {
    const { url, calls } = await httpServer(redirect(302, "/next"));
    expect(await look(http, { url, method: "HEAD" })).toMatch(/^Met/);
    expect(calls.map(call => call.method)).toEqual(["HEAD", "HEAD"]);
  });

  it("sends another origin no body, and counts its reply only by a body test", async () => {
    const login = await httpServer(echo);
    const { url } = await httpServer(redirect(307, `${login.url}/login?state=hush`));
    const answer = `HTTP 200 after a redirect to ${login.url}`;
    expect(await look(http, { url })).toContain(`Pending: ${answer}, which may be a login page`);
    expect(await look(http, { url, method: "POST", body: "a", bodyContains: "GET()" })).toBe(
      `Met: ${answer}`,
    );
  });

  it.each([
    [200, '{"up":true,"dead":true}', /^Failed/],
    [500, '{"dead":true}', /^Failed/],
    [200, '{"up":true,"dead":false}', /^Met/],
    [200, '{"up":true}', /^Pending.*failOn cannot be checked: a field/],
    [200, "up", /^Pending.*failOn cannot be checked: the body is not JSON/],
    [502, "<html>", /^Pending: HTTP 502, not 2xx$/],
  ])("judges failOn on %i %s", async (status, body, verdict) => {
    const { url } = await httpServer((_, reply) => reply.writeHead(status).end(body));
    expect(await look(http, { url, bodyContains: "up", failOn: "self.dead" })).toMatch(verdict);
  });
});

it("takes a proxy's bare 503 on a gRPC check as unavailable", async () => {
  const proxy = createHttp2Server((_, reply) => reply.writeHead(503).end("no upstream"));
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  expect(await look(grpc, { address: `127.0.0.1:${proxy.address().port}` })).toMatch(
    /^Pending: unavailable: HTTP 503/,
  );
});

describe("a spec", () => {
  const [url, address, insecureSkipVerify] = ["https://api", "api:80", true];
  const types = { http, tcp, grpc };

  it.each([
    ["http", { url, insecureSkipVerify, headers: { Accept: "a" } }, []],
    ["http", { url, insecureSkipVerify, headers: { AUTHORIZATION: "a" } }, ["insecureSkipVerify"]],
    ["http", { url, insecureSkipVerify, headers: { cookie: "a" } }, ["insecureSkipVerify"]],
    ["http", { url, insecureSkipVerify, headersSecret: "a" }, ["insecureSkipVerify"]],
    ["http", { url, insecureSkipVerify, clientCertSecret: "a" }, ["insecureSkipVerify"]],
    ["http", { url, insecureSkipVerify, caSecret: "a" }, ["insecureSkipVerify"]],
    ["http", { url, caConfigMap: "a", caSecret: "a" }, ["caSecret"]],
    ["http", { url: "http://api", caConfigMap: "a" }, []],
    ["http", { url: "http://api", serverName: "a" }, ["serverName"]],
    ["http", { url, method: "HEAD", cel: "true", failOn: "true" }, ["cel", "failOn"]],
    ["http", { url, failOn: "self." }, ["failOn"]],
    ["tcp", { address, caConfigMap: "a" }, ["caConfigMap"]],
    ["grpc", { address, tls: false, insecureSkipVerify }, ["insecureSkipVerify"]],
  ])("of %s, %j, has problems in %j", (type, spec, fields) => {
    expect(types[type].problems(spec).map(({ field }) => field)).toEqual(fields);
  });

  it.each([
    ["tcp", { address, expect: "a" }, []],
    ["tcp", { address, send: "a", caSecret: "ca" }, ["send probes", "get secrets ca"]],
    ["grpc", { address, clientCertSecret: "me" }, ["get secrets me"]],
    ["http", { url, method: "HEAD", caConfigMap: "ca" }, ["get configmaps ca"]],
    ["http", { url, method: "POST" }, ["send probes"]],
    ["http", { url, body: "a" }, ["send probes"]],
  ])("of %s, %j, also needs %j", (type, spec, more) => {
    const asked = types[type].access(spec, { namespace: "shop" });
    expect(asked.map(it => [it.verb, it.resource, ...(it.names ?? [])].join(" "))).toEqual([
      "use probes",
      ...more,
    ]);
  });
});
