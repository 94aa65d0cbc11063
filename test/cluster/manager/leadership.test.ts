// Two replicas, each behind a proxy of its own, so that every call can be told apart.
import { afterAll, expect, onTestFinished, test } from "vitest";
import {
  ApiProxy,
  awaitPhase,
  eventually,
  metric,
  privateCluster,
  recordVersions,
  ref,
  sceneOn,
  scrape,
  startOperator,
  type ProxiedCall,
} from "../../harness";
import { httpServer, stopServers } from "../../unit/targets/network/servers";

const cluster = await privateCluster();
const { api } = cluster;
afterAll(stopServers);

const LEASE = ref("coordination.k8s.io/v1", "Lease", {
  namespace: "pepr-system",
  name: "waitrequest",
});
const holder = async () => (await api.get(LEASE)).spec.holderIdentity;

/** Every replica installs the CRDs and Pepr's stores as it starts. The rest is for the leader. */
const isAct = ({ method, path }: ProxiedCall) =>
  method !== "GET" && !/customresourcedefinitions|peprstores|namespaces(\/[^/]+)?$/.test(path);
const isRenewal = ({ method, path }: ProxiedCall) => method === "PUT" && path.includes("/leases/");

async function replica(expected: string) {
  const proxy = await ApiProxy.start(cluster);
  const operator = await startOperator(cluster, { kubeconfig: proxy.kubeconfig, wait: false });
  onTestFinished(async () => {
    if (operator.running()) process.kill(operator.pid, "SIGCONT");
    await operator.kill();
    await proxy.stop();
  });
  const said = (text: string) => operator.logs().filter(({ msg }) => msg === text).length;
  await operator.until(() => said(expected) > 0);
  return {
    ...operator,
    proxy,
    said,
    active: (value: number) =>
      operator.until(async () => (await metric(operator, "waitrequest_active")) === value),
    identity: expect.stringMatching(new RegExp(`_${operator.pid}$`)),
    /** Lets this leader's own clock run, for showing that something does not happen. */
    renews(times: number) {
      const goal = proxy.calls(isRenewal).length + times;
      return operator.until(() => proxy.calls(isRenewal).length >= goal);
    },
  };
}

/** A leader with a request that waits for a ConfigMap, and a standby. */
async function pair() {
  const leader = await replica("operator ready");
  const scene = await sceneOn(cluster);
  const request = await scene.waitFor({ kind: "cm", name: "late" }, { timeout: "10m" });
  const { startTime, deadline } = (await awaitPhase(api, request, "Waiting")).status;
  const record = await recordVersions(api, request);
  onTestFinished(record.stop);
  return {
    ...scene,
    leader,
    standby: await replica("standing by"),
    request,
    arrive: () => api.create(scene.core("ConfigMap", "late")),
    async expectSucceededOnItsOwnClock() {
      await eventually(() => record.versions.at(-1)?.status?.phase === "Succeeded");
      for (const { status } of record.versions)
        expect(status).toMatchObject({ startTime, deadline });
    },
    async expectNewRequestsServed() {
      await expect(scene.waitFor({ kind: "cm", name: "a", for: "nonsense" })).rejects.toThrow(
        "denied the request",
      );
      await awaitPhase(api, await scene.waitFor({ kind: "cm", name: "late" }), "Succeeded");
    },
  };
}

test("a standby is ready, but writes and probes nothing", async () => {
  const { leader, standby, wait, arrive, expectSucceededOnItsOwnClock } = await pair();
  const server = await httpServer((_, reply) => reply.end());
  await awaitPhase(api, await wait({ http: { url: server.url } }), "Succeeded");
  await arrive();
  await expectSucceededOnItsOwnClock();
  await leader.renews(2);

  expect(server.calls).toHaveLength(1);
  expect(leader.proxy.calls(isAct)).not.toEqual([]);
  expect(standby.proxy.calls(isAct)).toEqual([]);
  expect(standby.proxy.calls({ path: "/configmaps" })).toEqual([]);
  expect((await scrape(standby, "/readyz")).status).toBe(200);
  await standby.active(0);
});

test("a leader that stops cleanly clears the Lease, and the standby takes it", async () => {
  const { leader, standby, ...scene } = await pair();
  const record = await recordVersions(api, await api.get(LEASE));
  onTestFinished(record.stop);
  expect(await leader.stop()).toMatchObject({ code: 0 });
  await standby.ready();
  await eventually(() => {
    const holders = new Set(record.versions.map(({ spec }) => spec.holderIdentity));
    expect([...holders]).toEqual([leader.identity, "", standby.identity]);
  });
  await scene.arrive();
  await scene.expectSucceededOnItsOwnClock();
  await scene.expectNewRequestsServed();
});

test("a leader that is cut off stops before the standby starts, and returns as a standby", async () => {
  const { leader, standby, ...scene } = await pair();
  leader.proxy.down();
  await scene.arrive();
  await standby.until(() => standby.said("leading") > 0);
  expect(await metric(leader, "waitrequest_active")).toBe(0);
  await standby.ready();
  await scene.expectSucceededOnItsOwnClock();

  leader.proxy.up();
  await leader.until(async () => (await scrape(leader, "/readyz")).status === 200);
  await scene.expectNewRequestsServed();
  expect(leader.said("leading")).toBe(1);
  expect(await holder()).toEqual(standby.identity);
});

test("a paused leader that wakes with its timers overdue writes and probes nothing", async () => {
  const { leader, standby, wait, waitFor, ...scene } = await pair();
  let status = 503;
  const server = await httpServer((_, reply) => reply.writeHead(status).end());
  const probing = await wait({ http: { url: server.url } });
  const brief = await waitFor({ kind: "cm", name: "never" }, { timeout: "12s" });
  await awaitPhase(api, probing, "Waiting");
  const { deadline } = (await awaitPhase(api, brief, "Waiting")).status;
  process.kill(leader.pid, "SIGSTOP");
  // On waking it hears that its target changed, but not that it was replaced.
  leader.proxy.silenceWatches({ path: /waitrequests|leases/ });
  status = 200;
  await scene.arrive();

  await standby.ready();
  await scene.expectSucceededOnItsOwnClock();
  await awaitPhase(api, probing, "Succeeded");
  expect((await awaitPhase(api, brief, "TimedOut")).status.deadline).toBe(deadline);
  const acts = () => leader.proxy.calls(call => isAct(call) && !isRenewal(call)).length;
  const before = { acts: acts(), probes: server.calls.length };

  process.kill(leader.pid, "SIGCONT");
  await leader.active(0);
  await standby.renews(2);
  expect({ acts: acts(), probes: server.calls.length }).toEqual(before);
  expect(leader.logs().at(-1)).toMatchObject({ msg: "standing by" });
  expect(await holder()).toEqual(standby.identity);
  await scene.expectNewRequestsServed();
});

test("a deleted Lease is made again by its holder, and the standby leaves it", async () => {
  const { leader, standby, ...scene } = await pair();
  const { uid } = (await api.get(LEASE)).metadata;
  await leader.renews(1);
  await api.delete(LEASE);
  await eventually(async () => (await api.get(LEASE)).metadata.uid !== uid);
  expect(await holder()).toEqual(leader.identity);
  await scene.arrive();
  await scene.expectSucceededOnItsOwnClock();
  expect(standby.proxy.calls(isAct)).toEqual([]);
});

test("nobody acts while someone else holds the Lease", async () => {
  const { leader, standby, request, ...scene } = await pair();
  await api.patch(LEASE, { spec: { holderIdentity: "someone-else", leaseDurationSeconds: 3600 } });
  await leader.active(0);
  await scene.arrive();
  // A replica that starts meanwhile reads the same Lease, and gives the others time to err.
  await replica("standing by");
  expect((await api.get(request)).status?.phase).toBe("Waiting");
  expect(await holder()).toBe("someone-else");
  expect(standby.proxy.calls(isAct)).toEqual([]);

  await api.patch(LEASE, { spec: { holderIdentity: "" } });
  await scene.expectSucceededOnItsOwnClock();
});
