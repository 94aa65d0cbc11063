// A watcher that cannot make progress says so, and one that can needs only Pepr's binding.
import { describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  eventually,
  metric,
  privateCluster,
  ref,
  scrape,
} from "../../harness";
import { requestWatchOpens, troubledOperators } from "../../harness/faults";

const cluster = await privateCluster();
const { api } = cluster;
const { main, shard } = await troubledOperators(cluster, [
  "binding",
  "list",
  "lease",
  "holder",
  "tenant",
  "slow",
  "slower",
  "deletes",
]);
type Rig = typeof main;

const LISTS = { method: "GET", path: /\/waitrequests$/, watch: false };
const PATIENCE = { timeout: 75_000 };

/** Reads /readyz, and the gauge's series for one reason. */
async function health({ operator }: Rig, labels: { reason: string; shard?: string }) {
  const wanted = Object.entries(labels).map(([name, value]) => `${name}="${value}"`);
  const series = (await scrape(operator, "/metrics")).text
    .split("\n")
    .filter(line => line.startsWith("waitrequest_stalled{"))
    .find(line => wanted.every(label => line.includes(label)));
  return { stalled: series?.split(" ").at(-1), ...(await scrape(operator, "/readyz")) };
}

type Labels = Parameters<typeof health>[1];

async function expectStall(rig: Rig, labels: Labels, cause: RegExp) {
  const stall = { stalled: "1", status: 503, text: expect.stringMatching(cause) };
  await eventually(async () => expect(await health(rig, labels)).toEqual(stall), PATIENCE);
  // A restart would mend none of these.
  expect(await scrape(rig.operator, "/livez")).toMatchObject({ status: 200 });
}

async function expectRecovery(rig: Rig, labels: Labels) {
  const well = { stalled: "0", status: 200 };
  await eventually(async () => expect(await health(rig, labels)).toMatchObject(well), PATIENCE);
  await rig.meet("afterwards");
  await awaitPhase(api, await rig.submit("afterwards"), "Succeeded", PATIENCE);
}

describe.concurrent("health shows, until it is over,", { timeout: 240_000 }, () => {
  test("a leader whose status writes fail", async () => {
    const labels = { reason: "write" };
    const rule = main.proxy.answer({ path: /\/waitrequests\/[^/]+\/status$/ }, 500);
    const request = await main.submit("unwritten");
    await expectStall(main, labels, /500/);
    expect(Date.now() - rule.calls[0]!.at).toBeGreaterThan(9_000);
    rule.release();
    await expectRecovery(main, labels);
    await awaitPhase(api, request, "Waiting");
  });

  test("a leader that cannot list requests", async () => {
    const labels = { reason: "list", shard: "list" };
    const rig = await shard("list");
    await requestWatchOpens(rig.proxy);
    const rules = [rig.proxy.answer(LISTS, 500), rig.proxy.expireWatches({ path: LISTS.path })];
    const request = await rig.submit("unlisted");
    await expectStall(rig, labels, /500/);
    for (const rule of rules) rule.release();
    await expectRecovery(rig, labels);
    await awaitPhase(api, request, "Waiting");
  });

  test("a Lease that cannot be read or written", async () => {
    const labels = { reason: "no_leader", shard: "lease" };
    const rig = await shard("lease");
    const rule = rig.proxy.answer({ path: "/leases" }, 500);
    rig.proxy.cutWatches({ path: "/leases" });
    await expectStall(rig, labels, /Lease.*500/);
    rule.release();
    await expectRecovery(rig, labels);
  });

  test("a Lease that its holder does not renew, and that cannot be taken", async () => {
    const labels = { reason: "no_leader", shard: "holder" };
    const rig = await shard("holder");
    const lease = ref("coordination.k8s.io/v1", "Lease", {
      namespace: "pepr-system",
      name: "waitrequest-shard-holder",
    });
    await api.patch(lease, { spec: { holderIdentity: "gone", leaseDurationSeconds: 86_400 } });
    await expectStall(rig, labels, /Lease/);
    await api.patch(lease, { spec: { holderIdentity: "" } });
    await expectRecovery(rig, labels);
  });
});

test.concurrent(
  "a namespace that refuses its own status writes is no stall",
  { timeout: 120_000 },
  async () => {
    const labels = { reason: "write", shard: "tenant" };
    const rig = await shard("tenant");
    const refusing = rig.proxy.answer(
      { method: "PATCH", path: `/${rig.namespace}/waitrequests/` },
      403,
    );
    await rig.submit("refused");
    await eventually(
      () => refusing.calls.some(({ at }) => at - refusing.calls[0]!.at > 11_000),
      PATIENCE,
    );
    expect(await health(rig, labels)).toMatchObject({ stalled: "0", status: 200 });

    const everywhere = rig.proxy.answer({ method: "PATCH", path: /\/status$/ }, 403);
    await expectStall(rig, labels, /403/);
    for (const rule of [refusing, everywhere]) rule.release();
    await expectRecovery(rig, labels);
  },
);

test.concurrent("Pepr's binding alone brings a new request, an edit and a deletion", async () => {
  const { proxy, operator, begin } = await shard("binding");
  const waiting = () => metric(operator, 'waitrequest_requests{phase="Waiting",shard="binding"}');
  await requestWatchOpens(proxy);
  // Otherwise a relist would make up for a binding that does nothing.
  proxy.hold(LISTS);

  const { request } = await begin("bound");
  await api.patch(request, { spec: { runId: "second" } });
  const { status } = await awaitPhase(api, request, "Waiting");
  expect(status.observedGeneration).toBe(2);
  await eventually(async () => expect(await waiting()).toBe(1));
  await api.delete(request);
  await eventually(async () => expect(await waiting()).toBe(0));
});

test.concurrent(
  "S3: an operator starts, and waits end, though every reply takes 3.2 s",
  { timeout: 240_000 },
  async () => {
    const rig = await shard("slow");
    await rig.operator.stop();
    rig.proxy.slow({}, 3_200);
    const operator = await rig.start({ wait: false });
    const said = (text: string) => operator.logs().filter(({ msg }) => msg === text).length;
    await eventually(() => said("operator ready") > 0, { timeout: 120_000 });
    await rig.meet("met");
    const [met, unmet] = await Promise.all([
      rig.submit("met"),
      rig.submit("unmet", { timeout: "5s" }),
    ]);
    await awaitPhase(api, met, "Succeeded", PATIENCE);
    await awaitPhase(api, unmet, "TimedOut", PATIENCE);
    expect(said("leading")).toBe(1);
  },
);

test.concurrent(
  "a Lease whose writes take 7 s is held for longer, and waits end",
  { timeout: 240_000 },
  async () => {
    const rig = await shard("slower");
    const rule = rig.proxy.slow({ method: "PUT", path: "/leases" }, 7_000);
    await eventually(() => rule.calls.length > 4, PATIENCE);
    expect(JSON.parse(rule.calls.at(-1)!.body).spec.leaseDurationSeconds).toBeGreaterThan(20);
    await rig.meet("met");
    await awaitPhase(api, await rig.submit("met"), "Succeeded", PATIENCE);
  },
);

test.concurrent(
  "a deletion is noticed though only the watch on deletions is silent",
  { timeout: 120_000 },
  async () => {
    const { proxy, operator, begin } = await shard("deletes");
    const waiting = () => metric(operator, 'waitrequest_requests{phase="Waiting",shard="deletes"}');
    await requestWatchOpens(proxy);
    const { request } = await begin("deleted");
    // A write that is still to come would find it gone.
    const { status } = await awaitMessage(api, request, "not found");
    await eventually(async () =>
      Object.values((await api.get(request)).metadata.labels).includes(status.cacheID),
    );
    proxy
      .silenceWatches(
        ({ query, headers }) => !query.has("timeoutSeconds") && /Metadata/.test(headers.accept!),
      )
      .release();
    await api.delete(request);
    await begin("later");
    await eventually(() => operator.logs().some(({ msg }) => /is silent/.test(msg)), PATIENCE);
    await eventually(async () => expect(await waiting()).toBe(1));
  },
);
