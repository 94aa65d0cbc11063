// A connection to another cluster, against a loopback stand-in that answers as no API server should.
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:https";
import { expect, it, onTestFinished } from "vitest";
import { systemClock } from "../../../capabilities/base/clock";
import { NO_CLUSTER } from "../../../capabilities/engine/here";
import { chargedTo } from "../../../capabilities/kube/cluster";
import { Tenant } from "../../../capabilities/kube/tenant";
import { list, watch } from "../../../capabilities/kube/list-watch";
import { acquire } from "../../../capabilities/targets/remote/connection";
import { Turns } from "../../../capabilities/targets/remote/turns";
import { issueCertificate } from "../../../capabilities/webhook/certificates";
import { eventually } from "../../harness/eventually";

const [pair, stranger] = await Promise.all([1, 2].map(() => issueCertificate("127.0.0.1", 6e5)));
const MAPS = { resource: { group: "", version: "v1", plural: "configmaps" } };

function scopeOf({ mib = 64, allowLoopback = true } = {}) {
  const tenant = new Tenant({ total: Infinity, perTenant: mib * 2 ** 20, held: 0 });
  return { namespace: "shop", allowLoopback, cluster: chargedTo(tenant, NO_CLUSTER) };
}

const configOf = (url: string, source = "eu/value", ca = pair.cert) => ({
  ...{ source, version: "1" },
  ...{ server: { url, ca }, login: { token: "a-token" } },
});

/** Whatever the test does, the last user must leave no socket and no charge behind. */
async function connected(handler, { ca = pair.cert, ...options } = {}) {
  const server = createServer(
    { ...pair, requestCert: true, rejectUnauthorized: false },
    handler,
  ).listen(0, "127.0.0.1");
  const sockets = new Set();
  const seen = { dials: 0 };
  server.on("connection", socket => {
    seen.dials++;
    sockets.add(socket.on("close", () => sockets.delete(socket)));
  });
  await once(server, "listening");
  const scope = scopeOf(options);
  const url = `https://127.0.0.1:${server.address().port}`;
  const connection = acquire(configOf(url, undefined, ca), scope);
  onTestFinished(async () => {
    connection.release();
    await eventually(() => sockets.size === 0 && scope.cluster.tenant.held === 0);
    server.close();
  });
  return { ...connection.cluster, connection, seen };
}

const filler = Buffer.alloc(2 ** 16, "x");
const endless = (opening: string) => (_, response) => {
  const more = () => response.write(filler, error => error || more());
  response.write(opening, more);
};
const answering = (body: unknown) => (_, response) => response.end(`${JSON.stringify(body)}\n`);
const discover = ({ discovery }) => discovery.resolve({ kind: "a" });
const listAll = ({ client }) => list(client, MAPS);
const watchAll = cluster =>
  watch(cluster, MAPS, { from: "1", seconds: 60, signal: AbortSignal.any([]), onEvent() {} });

it.each([
  ["discovery", discover, '{"items":"'],
  ["an item", listAll, '{"items":[{"a":"'],
  ["an event", watchAll, '{"type":"'],
])("cuts off %s that never ends, at its limit or at its namespace's", async (_, read, opening) => {
  await expect(read(await connected(endless(opening)))).rejects.toThrow("over 4 MiB");
  const poor = await connected(endless(opening), { mib: 2 });
  await expect(read(poor)).rejects.toMatchObject({ reason: "TooLarge" });
});

const served = (resource: object) => ({
  items: [
    { versions: [{ version: "v1", resources: [{ resource: "a", scope: "", ...resource }] }] },
  ],
});

// prettier-ignore
it.each([
  [discover, served({ shortNames: 5 }), "not an API server's discovery"],
  [discover, served({ responseKind: { kind: {} } }), "not an API server's discovery"],
  [discover, { items: [null] }, "not an API server's discovery"],
  [listAll, { items: [{ metadata: { name: { toString: 1 } } }] }, "no metadata that is valid"],
  [listAll, { items: [{ metadata: { annotations: { a: "x".repeat(2 ** 19) } } }] }, "no metadata that is valid"],
  [watchAll, { type: "ADDED", object: { metadata: { labels: { a: [] } } } }, "no metadata that is valid"],
])("refuses reply %#, which has the wrong shape", async (read, body, says) => {
  await expect(read(await connected(answering(body)))).rejects.toThrow(says);
});

it("charges the catalog for as long as it is kept", async () => {
  const cluster = await connected(answering(served({})));
  const before = cluster.tenant.held;
  expect((await discover(cluster)).candidates).toHaveLength(1);
  expect(cluster.tenant.held).toBeGreaterThan(before);
});

it("hangs up on interim replies that never end", async () => {
  const hints = `HTTP/1.1 103 Early Hints\r\nLink: ${"x".repeat(8000)}\r\n\r\n`;
  const cluster = await connected(({ socket }) => {
    const more = () => socket.write(hints, error => error || more());
    more();
  });
  await expect(watchAll(cluster)).rejects.toThrow(/cannot reach the API server \((?!.*TIMEOUT)/);
});

it("presents a client certificate, and the new one after a rotation", async () => {
  const shown = [];
  const cluster = await connected(({ socket, headers }, response) => {
    shown.push([socket.getPeerX509Certificate()?.fingerprint, headers.authorization]);
    response.end('{"items":[]}');
  });
  for (const login of [pair, stranger]) {
    cluster.connection.login = login;
    await listAll(cluster);
  }
  const expected = [pair, stranger].map(({ cert }) => new X509Certificate(cert).fingerprint);
  expect(shown).toEqual(expected.map(fingerprint => [fingerprint, undefined]));
});

it("follows no redirect", async () => {
  const paths = [];
  const cluster = await connected((request, response) => {
    paths.push(request.url);
    response.writeHead(307, { location: "/moved" }).end();
  });
  await expect(discover(cluster)).rejects.toThrow("HTTP 307");
  expect(paths).toEqual(["/api"]);
});

it("dials no address that a probe may not, and sends nothing to an unknown certificate", async () => {
  const guarded = await connected(answering({}), { allowLoopback: false });
  await expect(discover(guarded)).rejects.toMatchObject({ reason: "AddressRefused" });
  await expect(watchAll(guarded)).rejects.toMatchObject({ reason: "AddressRefused" });
  expect(guarded.seen.dials).toBe(0);
  const unknown = await connected(answering({ items: [] }), { ca: stranger.cert });
  await expect(discover(unknown)).rejects.toMatchObject({ reason: "TLSFailed" });
});

it("shares a connection only for one Secret of one namespace, and has 100 for each", () => {
  const [scope, url] = [scopeOf(), "https://127.0.0.1:1"];
  const all = Array.from({ length: 100 }, (_, index) => acquire(configOf(url, `${index}`), scope));
  expect(new Set(all).size).toBe(100);
  expect(() => acquire(configOf(url), scope)).toThrow("already use 100 other clusters");
  const first = configOf(url, "0");
  const more = [scope, { ...scope, namespace: "other" }, scopeOf()].map(it => acquire(first, it));
  expect(more.map(each => each === all[0])).toEqual([true, false, false]);
  for (const connection of [...all, ...more]) connection.release();
  expect(scope.cluster.tenant.held).toBe(0);
});

it("rests for as long as a namespace's replies have held the thread", async () => {
  let [now, rest] = [0, undefined];
  const after = (ms, go) => (rest = { ms, go });
  const turns = new Turns({ ...systemClock, now: () => now, after });
  const [first, second] = [turns.take(), turns.take()];
  const end = await first;
  now = 300;
  end();
  expect(await Promise.race([second, new Promise(go => setImmediate(go))])).toBeUndefined();
  expect(rest.ms).toBe(300);
  rest.go();
  expect(await second).toBeTypeOf("function");
});
