// Requests that are over today's limits, but were stored before them, open and end after a start.
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import {
  ApiProxy,
  awaitPhase,
  awaitStatus,
  createRequest,
  eventually,
  installCrd,
  privateCluster,
  ref,
  startOperator,
} from "../../harness";
import { requestWatchOpens } from "../../harness/faults";

const PATIENCE = { timeout: 90_000 };
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const cluster = await privateCluster();
const { api } = cluster;
const proxy = await ApiProxy.start(cluster);
afterAll(() => proxy.stop());
await installCrd(cluster);

const configMap = (namespace, name) => ref("v1", "ConfigMap", { namespace, name });

/** 544 distinct tests. Each of `terms` adds about 16 KB to the spec, and 2 MiB to the run. */
function manyTests(name, terms, timeout = "10m") {
  const never = id =>
    `cel=${times(terms, term => `metadata.name == "${name}${id}-${term}"`).join(" || ")}`;
  const targets = times(32, target => ({
    resource: {
      kind: "ConfigMap",
      name,
      for: `cel=metadata.name != "${target}"`,
      failOn: times(16, index => never(`${target}-${index}`)),
    },
  }));
  return { timeout, targets };
}

async function store() {
  const [full, oversized, selecting, bystander] = await Promise.all(
    times(4, () => cluster.namespace()),
  );
  const values = times(25_000, index => `${index}`.padStart(50, "v"));
  const selector = { matchExpressions: [{ key: "app", operator: "In", values }] };
  const small = { targets: [{ resource: { kind: "ConfigMap", name: "small", for: "create" } }] };
  return {
    // Each fits, but not both.
    pair: [
      await createRequest(api, full, manyTests("first", 6), { name: "first" }),
      await createRequest(api, full, manyTests("second", 6), { name: "second" }),
    ],
    oversized: await Promise.all(
      ["4s", "10m"].map(timeout => createRequest(api, oversized, manyTests("huge", 24, timeout))),
    ),
    beside: await createRequest(api, oversized, small),
    selecting: await createRequest(api, selecting, {
      timeout: "4s",
      targets: [{ resource: { kind: "ConfigMap", selector } }],
    }),
    bystander: await createRequest(api, bystander, small),
  };
}

const stored = await store();
const awaitReason = (request, reason) =>
  awaitStatus(api, request, status => status.targets[0].reason === reason, PATIENCE);

beforeAll(async () => {
  const args = ["--trust-all-authors", "--namespace-memory", "24Mi"];
  await startOperator(cluster, { kubeconfig: proxy.kubeconfig, args });
}, 120_000);

describe.concurrent("after a start with heavy requests stored", { timeout: 180_000 }, () => {
  it.for(["bystander", "beside"])("a small request succeeds: %s", async name => {
    await awaitPhase(api, stored[name], "Waiting", PATIENCE);
    await api.create(configMap(stored[name].metadata.namespace, "small"));
    await awaitPhase(api, stored[name], "Succeeded", PATIENCE);
  });

  it("one that does not fit starts when another ends, on its first deadline", async () => {
    const { namespace } = stored.pair[0].metadata;
    const waiting = await awaitReason(stored.pair[1], "TooLarge");
    await api.create(configMap(namespace, "second"));
    await api.create(configMap(namespace, "first"));
    await awaitPhase(api, stored.pair[0], "Succeeded", PATIENCE);
    const { status } = await awaitPhase(api, stored.pair[1], "Succeeded", PATIENCE);
    expect(status).toMatchObject({ deadline: waiting.status.deadline, progress: "32/32" });
  });

  it("one that never fits times out, and names the setting", async () => {
    const { status } = await awaitPhase(api, stored.oversized[0], "TimedOut", PATIENCE);
    expect(status.targets.map(target => target.reason)).toEqual(times(32, () => "TooLarge"));
    expect(status.targets[0].message).toContain("--namespace-memory");
  });

  it("one that never fits can be cancelled", async () => {
    const request = await awaitReason(stored.oversized[1], "TooLarge");
    await api.patch(request, { spec: { cancel: true } });
    const { status } = await awaitPhase(api, request, "Cancelled", PATIENCE);
    expect(status.startTime).toBe(request.status.startTime);
  });

  it("a selector of 25,000 values ends", async () => {
    await awaitPhase(api, stored.selecting, "TimedOut", PATIENCE);
  });
});

it("Pepr lists in pages, and takes no request for deleted when it reconnects", async () => {
  const lists = () =>
    proxy
      .calls({ method: "GET", path: /v1alpha1\/waitrequests$/, watch: false })
      .filter(call => !call.query.has("continue") && call.query.get("limit") !== "1");
  const gets = () => proxy.calls({ method: "GET", path: /\/waitrequests\/[^/]+$/ });
  await requestWatchOpens(proxy);
  const before = { lists: lists().length, gets: gets().length };
  proxy.cutWatches({ path: /\/waitrequests$/ });
  // One for each binding, and the leader's own.
  await eventually(() => lists().length >= before.lists + 3, PATIENCE);
  expect(lists().filter(call => !call.query.has("limit"))).toEqual([]);
  expect(gets()).toHaveLength(before.gets);
}, 120_000);
