// The client and the informers against a stand-in that answers as no API server should.
import { getEventListeners, once } from "node:events";
import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { systemClock } from "../../../capabilities/base/clock";
import { ApiClient } from "../../../capabilities/kube/client";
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

const watchOf = client =>
  watch({ client, clock: systemClock }, MAPS, {
    ...{ from: "1", seconds: 60, signal: new AbortController().signal },
    onEvent: () => undefined,
  });

it.each([
  ["discovery reply", client => connect(client, systemClock).discovery.resolve({ kind: "a" }), 32],
  ["object in a list", client => list(client, MAPS), 16],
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

it.each(["keep-alive", "close"])(
  "gives way during a costly list, and reads all of it: %s",
  async connection => {
    const item = JSON.stringify({ metadata: { name: "a" }, data: "x".repeat(50_000) });
    const body = `{"items":[${Array(8).fill(item).join()}]}`;
    const client = await clientOf((_, reply) =>
      reply.setHeader("connection", connection).end(body),
    );
    let turns = 0;
    const keep = () => {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 11);
      setImmediate(() => turns++);
      return true;
    };
    expect(await list(client, MAPS, { keep })).toHaveLength(8);
    expect(turns).toBeGreaterThan(0);
  },
);

it("S10: leaves no listener behind for a watch that has ended", async () => {
  const { signal } = new AbortController();
  const client = await clientOf((_, response) => response.write("\n"), signal);
  for (let i = 0; i < 5; i++) {
    const end = new AbortController();
    const body = await client.stream({ path: "/" }, end.signal);
    end.abort();
    await expect(body[Symbol.asyncIterator]().next()).rejects.toThrow();
  }
  expect(getEventListeners(signal, "abort")).toHaveLength(1);
});
