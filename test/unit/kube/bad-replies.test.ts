// The client and the informers against a stand-in that answers as no API server should.
import { getEventListeners, once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { splitEvery } from "ramda";
import { expect, it, onTestFinished } from "vitest";
import { systemClock } from "../../../capabilities/base/clock";
import { ApiClient, withDeadline } from "../../../capabilities/kube/client";
import { connect } from "../../../capabilities/kube/cluster";
import { list, watch } from "../../../capabilities/kube/list-watch";

const MAPS = { resource: { group: "", version: "v1", plural: "configmaps" } };

async function clientOf(handler, signal?: AbortSignal) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = new URL(`http://127.0.0.1:${server.address().port}`);
  const credentials = async () => ({ headers: {}, tls: {} });
  const client = new ApiClient({ server: url, signal, credentials });
  onTestFinished(async () => {
    await client.close();
    server.close().closeAllConnections();
  });
  return client;
}

function endless(status: number, opening: string) {
  const filler = Buffer.alloc(2 ** 16, "x");
  return (_, response) => {
    const more = () => response.write(filler, error => error || more());
    response.writeHead(status).write(opening, more);
  };
}

const watchOf = (client, onEvent = () => undefined) =>
  watch({ client, clock: systemClock }, MAPS, {
    ...{ from: "1", seconds: 60, signal: new AbortController().signal },
    onEvent,
  });

it.each([
  ["discovery reply", client => connect(client, systemClock).discovery.resolve({ kind: "a" }), 32],
  ["page of a list", client => list(client, MAPS), 32],
  ["watch line", watchOf, 16],
])("S8: refuses an endless %s", async (_, ask, limit) => {
  const client = await clientOf(endless(200, '{"items":[{"a":"'));
  await expect(ask(client)).rejects.toThrow(`is over ${limit} MiB`);
});

it.each([
  ["call", client => client.call({ path: "/" })],
  ["list", client => list(client, MAPS)],
  ["watch", watchOf],
])("S8: takes only the code of an endless error, for a %s", async (_, ask) => {
  const client = await clientOf(endless(500, '{"message":"'));
  await expect(ask(client)).rejects.toMatchObject({ code: 500 });
});

it("S8: refuses an object that is nested too deeply, and still serves its neighbour", async () => {
  const deep = `{"metadata":{"name":"deep"},"spec":${"[".repeat(50_000)}${"]".repeat(50_000)}}`;
  const body = `{"items":[${deep},{"metadata":{"name":"flat"}}]}`;
  const { informers } = connect(await clientOf((_, response) => response.end(body)), systemClock);
  const named = name => informers.subscribe(MAPS, { name }, () => undefined);
  await expect(named("deep").read()).rejects.toThrow("deep is nested more than 1000 levels deep");
  const flat = named("flat");
  await flat.read();
  expect([...flat.objects.keys()]).toEqual(["flat"]);
  informers.close();
});

it("S10: leaves no listener behind for a watch that has ended", async () => {
  const { signal } = new AbortController();
  const client = await clientOf((_, response) => response.write("\n"), signal);
  for (let i = 0; i < 5; i++) {
    const end = new AbortController();
    const body = await client.stream({ path: "/" }, end.signal);
    end.abort();
    await expect(body[Symbol.asyncIterator]().next()).rejects.toThrow();
  }
  await client.close();
  await expect.poll(() => getEventListeners(signal, "abort")).toEqual([]);
});

it("S10: leaves no listener behind for a call that has ended", async () => {
  const { signal } = new AbortController();
  const client = await clientOf((_, response) => response.end("{}"));
  await client.call({ path: "/", signal });
  await expect.poll(() => getEventListeners(signal, "abort")).toEqual([]);
});

// prettier-ignore
it.each(["", "{}", "null", "[]", '{"items":{}}', '{"items":[1]}', '{"items":[[]]}', '{"items":[', "<html>"])(
  "does not take %j for an empty list",
  async body => {
    const client = await clientOf((_, response) => response.end(body));
    await expect(list(client, MAPS)).rejects.toThrow(/not a list|not JSON|no metadata/);
  },
);

it("takes null items for an empty list", async () => {
  const client = await clientOf((_, response) => response.end('{"items":null}'));
  expect(await list(client, MAPS)).toEqual([]);
});

const itemOf = (name: number, bytes: number) => ({
  metadata: { name: `${name}` },
  data: "x".repeat(bytes),
});

it.each([
  ["small objects", 700, 10, [100, 500, 500]],
  ["objects of 10 kB", 250, 10_000, [100, 105, 105]],
  ["objects of 1 MiB", 9, 2 ** 20, [100, 10, ...Array(9).fill(1)]],
])("sizes its pages for %s, and hands each over once", async (_, count, bytes, expected) => {
  const all = Array.from({ length: count }, (_, name) => itemOf(name, bytes));
  const limits = [];
  const client = await clientOf(({ url }, response) => {
    const query = new URL(url, "http://server").searchParams;
    limits.push(Number(query.get("limit")));
    const from = Number(query.get("continue"));
    const to = from + limits.at(-1);
    const metadata = { continue: to < count ? `${to}` : "" };
    response.end(JSON.stringify({ metadata, items: all.slice(from, to) }));
  });
  const names = objects => objects.map(object => object.metadata.name);
  expect(names(await list(client, MAPS))).toEqual(names(all));
  expect(limits).toEqual(expected);
});

it.each(["keep-alive", "close"])(
  "reads a large list from a server that ignores the limit: %s",
  async connection => {
    const body = JSON.stringify({ items: [0, 1, 2].map(name => itemOf(name, 3 * 2 ** 20)) });
    const client = await clientOf((_, reply) =>
      reply.setHeader("connection", connection).end(body),
    );
    expect(await list(client, MAPS)).toHaveLength(3);
  },
);

it.each([
  [50, "over 10000 pages"],
  [2 ** 20, "its list is over 1024 MiB"],
])("S8: refuses endless pages of %i bytes", async (bytes, says) => {
  const call = async ({ onData }) => (onData(bytes), { metadata: { continue: "a" }, items: [] });
  await expect(list({ call }, MAPS)).rejects.toThrow(says);
});

it("counts a page that has only begun as progress, so that a slow link does not end a look", async () => {
  const client = await clientOf((_, response) => response.write('{"items":['));
  const { informers } = connect(client, systemClock);
  onTestFinished(() => informers.close());
  informers
    .subscribe(MAPS, { name: "a" }, () => undefined)
    .read()
    .catch(() => undefined);
  await expect.poll(() => informers.store.lists.deliveredAt).toBeGreaterThan(0);
});

it("ends a call whose reply trickles", async () => {
  const client = await clientOf((_, response) => {
    const timer = setInterval(() => response.write(" "), 5);
    response.on("close", () => clearInterval(timer));
  });
  await expect(client.call({ path: "/", timeout: 100 })).rejects.toThrow("did not answer in 0.1s");
});

it("gives a long reply its timeout again, for as long as it keeps coming", async () => {
  let expire, onData, signal;
  const clock = { ...systemClock, after: (_, callback) => void (expire = callback) };
  const reply = withDeadline({ path: "/" }, clock, (...given) => {
    [signal, onData] = given;
    return new Promise(() => undefined);
  });
  for (const bytes of [16_384, 1e6, 16_383]) {
    expect(signal.aborted).toBe(false);
    onData(bytes);
    expire();
  }
  await expect(reply).rejects.toMatchObject({ reason: "ApiTimeout" });
});

it.each([1, 7, 1000])("reads a watch that comes in pieces of %i bytes", async size => {
  const names = ["é😀", "a\nb", "c\u2028d"];
  const lines = names.map(name =>
    JSON.stringify({ type: "ADDED", object: { metadata: { name } } }),
  );
  const bytes = Buffer.from(`${lines.join("\n\n")}\n{"cut`);
  const stream = async () => Readable.from(splitEvery(size, [...bytes]).map(it => Buffer.from(it)));
  const seen = [];
  await watchOf({ stream }, ({ object }) => seen.push(object.metadata.name));
  expect(seen).toEqual(names);
});
