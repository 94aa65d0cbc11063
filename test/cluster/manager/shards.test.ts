// The default watcher and two shards, each behind a proxy of its own.
import { afterAll, describe, expect, test } from "vitest";
import {
  ApiProxy,
  awaitPhase,
  createRequest,
  eventually,
  pod,
  privateCluster,
  recordVersions,
  ref,
  sceneOn,
  startOperator,
  type KubeObject,
} from "../../harness";

const cluster = await privateCluster({ controllers: true });
const { api } = cluster;
const LABEL = "waitrequest.dev/shard";

async function watcher(name: string, flag: string) {
  const proxy = await ApiProxy.start(cluster);
  await startOperator(cluster, { args: [flag], kubeconfig: proxy.kubeconfig });
  return { name, proxy };
}
const watchers = [
  await watcher("default", "--other-shards=a,b"),
  ...(await Promise.all([watcher("a", "--shard=a"), watcher("b", "--shard=b")])),
];
afterAll(() => Promise.all(watchers.map(({ proxy }) => proxy.stop())));

async function scene(shard?: string) {
  const { namespace, core, waitFor } = await sceneOn(cluster);
  const spec = { targets: [{ resource: { kind: "cm", name: "late" } }], timeout: "10m" };
  const labels: Record<string, string> = shard ? { [LABEL]: shard } : {};
  const request = await createRequest(api, namespace, spec, { name: "db", labels });
  const callers = (match: Parameters<ApiProxy["calls"]>[0]) =>
    watchers.filter(({ proxy }) => proxy.calls(match).length > 0).map(({ name }) => name);
  return {
    namespace,
    request,
    status: (await awaitPhase(api, request, "Waiting")).status,
    arrive: () => api.create(core("ConfigMap", "late")),
    move: (to: string | null) => api.patch(request, { metadata: { labels: { [LABEL]: to } } }),
    patchers: (path: string) => callers({ method: "PATCH", path: `/${namespace}/${path}` }),
    events: ({ metadata }: KubeObject) =>
      api.list(ref("v1", "Event", { namespace }), {
        fieldSelector: `involvedObject.uid=${metadata.uid}`,
      }),
    /** Lets the operator's own clock run, for showing that something does not happen. */
    outlast: async () =>
      awaitPhase(api, await waitFor({ kind: "cm", name: "never" }, { timeout: "3s" }), "TimedOut"),
  };
}

describe.concurrent("a request", () => {
  test.for([
    ["a", "a"],
    ["b", "b"],
    [undefined, "default"],
    ["unknown", "default"],
  ])("with the label %s is taken by watcher %s alone", async ([label, owner]) => {
    const { request, arrive, patchers, outlast } = await scene(label);
    await arrive();
    await awaitPhase(api, request, "Succeeded");
    await outlast();
    expect(patchers("waitrequests/db")).toEqual([owner]);
  });

  test.for([
    { moves: ["b"], owner: "b" },
    { moves: [null], owner: "default" },
    { moves: ["b", "a"], owner: "a" },
    { moves: [null, "a", "b", "a", "b"], owner: "b" },
  ])("moved from a by $moves keeps its deadline, and ends once", async ({ moves, owner }) => {
    const { request, status, arrive, move, patchers, events, outlast } = await scene("a");
    const record = await recordVersions(api, request);
    for (const to of moves) await move(to);
    await arrive();
    await awaitPhase(api, request, "Succeeded");
    await eventually(async () => (await events(request)).length > 0);
    expect(patchers("waitrequests/db/status")).toContain(owner);
    // Nor does a later move repeat the verdict.
    await move(owner === "a" ? "b" : "a");
    await outlast();

    const statuses = record.versions.map(version => version.status!);
    record.stop();
    const { startTime, deadline } = status;
    for (const each of statuses) expect(each).toMatchObject({ startTime, deadline });
    const verdicts = statuses.slice(statuses.findIndex(({ phase }) => phase !== "Waiting"));
    expect(new Set(verdicts.map(({ cacheID }) => cacheID)).size).toBe(1);
    expect(await events(request)).toMatchObject([{ reason: "Succeeded", count: 1 }]);
  });

  test("in a shard opens its pod gate, and no other watcher calls it missing", async () => {
    const { namespace, arrive, patchers, events, outlast } = await scene("a");
    const schedulingGates = [{ name: "waitrequest.dev/db" }];
    const gated = await api.create(pod(namespace, "web", { podSpec: { schedulingGates } }));
    await outlast();
    expect((await api.get(gated)).spec).toMatchObject({ schedulingGates });
    await arrive();
    await eventually(async () => expect((await api.get(gated)).spec).toHaveProperty("nodeName"));
    expect(patchers("pods/web")).toEqual(["a"]);
    expect(JSON.stringify(await events(gated))).not.toContain("WaitRequestNotFound");
  });
});

test.for([
  ["default", `${LABEL} notin (a,b)`, "waitrequest"],
  ["a", `${LABEL}=a`, "waitrequest-shard-a"],
])("watcher %s asks only for %s, and holds the Lease %s", ([name, selector, lease]) => {
  const { proxy } = watchers.find(each => each.name === name)!;
  const reads = proxy
    .calls({ method: "GET", path: /v1alpha1\/waitrequests$/ })
    // A list of one only asks whether the kind is served, and at which version.
    .filter(({ query }) => query.get("limit") !== "1");
  expect(reads.some(({ watch }) => watch)).toBe(true);
  expect([...new Set(reads.map(({ query }) => query.get("labelSelector")))]).toEqual([selector]);
  const renewals = proxy.calls({ method: "PUT", path: "/leases/" });
  expect([...new Set(renewals.map(({ path }) => path.split("/").at(-1)))]).toEqual([lease]);
});
