// The informers against a real API server, by counts, bytes and outcomes.
import { range, splitEvery } from "ramda";
import { afterAll, describe, expect, test } from "vitest";
import { systemClock } from "../../../capabilities/base/clock";
import { ApiClient } from "../../../capabilities/kube/client";
import { chargedTo, connect } from "../../../capabilities/kube/cluster";
import { loadKubeconfig } from "../../../capabilities/kube/kubeconfig";
import { list } from "../../../capabilities/kube/list-watch";
import { Tenant } from "../../../capabilities/kube/tenant";
import { METADATA, TRIMMED } from "../../../capabilities/kube/informer/transform";
import {
  awaitPhase,
  awaitStatus,
  eventually,
  privateCluster,
  ref,
  sceneOn,
  startOperator,
} from "../../harness";

const cluster = await privateCluster();
const { api } = cluster;
// These tests move over 100 MB at once through one process, and none is about time.
const real = new ApiClient(loadKubeconfig({ kubeconfig: cluster.kubeconfig }), {
  timeout: 120_000,
});
afterAll(() => real.close());

const SIZE = 200_000;
const BIG = "eHh4".repeat(SIZE / 4);
const ALL = { selector: {} };
const TOO_LARGE = { reason: "TooLarge" };
const other = (i: number) => ({
  selector: { matchExpressions: [{ key: "n", operator: "NotIn", values: [`other-${i}`] }] },
});

/** A namespace of big objects, and informers of its own whose lists are counted. */
async function scene(count: number, kind = "ConfigMap") {
  const namespace = await cluster.namespace();
  const put = (name: string, data: object = { big: BIG, small: "eHh4" }) =>
    api.apply({ ...ref("v1", kind, { namespace, name, labels: { n: name } }), data });
  for (const batch of splitEvery(8, range(0, count)))
    await Promise.all(batch.map(i => put(`big-${i}`)));
  const fetched = { calls: 0, bytes: 0 };
  const client = {
    stream: real.stream.bind(real),
    endpoint: real.endpoint.bind(real),
    call(call) {
      fetched.calls++;
      const onData = bytes => ((fetched.bytes += bytes), call.onData(bytes));
      return real.call({ ...call, onData });
    },
  };
  const shared = connect(client, systemClock);
  const resource = { group: "", version: "v1", plural: `${kind.toLowerCase()}s`, kind };
  const [accounts, subscriptions] = [[], []];
  function tenant(perTenant = Infinity) {
    const bytes = new Tenant({ total: Infinity, perTenant, held: 0 });
    const { informers } = chargedTo(bytes, shared);
    accounts.push(bytes);
    const subscribe = (query, source = {}, listener = () => undefined) => {
      subscriptions.push(informers.subscribe({ resource, namespace, ...source }, query, listener));
      return subscriptions.at(-1);
    };
    return { bytes, subscribe };
  }
  async function expectAllReleased() {
    for (const subscription of subscriptions) subscription.close();
    expect(shared.informers.open.size).toBe(0);
    await eventually(() => accounts.every(bytes => bytes.held === 0));
  }
  const remove = (name: string) => api.delete(ref("v1", kind, { namespace, name }));
  return { namespace, resource, put, remove, fetched, tenant, expectAllReleased };
}

const readAll = subscriptions => Promise.all(subscriptions.map(each => each.read()));
const distinct = subscriptions => new Set(subscriptions.flatMap(s => [...s.objects.values()])).size;
const fits = subscription =>
  eventually(() => subscription.read().then(() => true), { timeout: 40_000 });

describe.concurrent("the cache", { timeout: 240_000 }, () => {
  test.for(["ConfigMap", "Secret"])(
    "holds and charges each %s once for 32 overlapping selectors",
    async kind => {
      const { tenant, fetched, put, expectAllReleased } = await scene(20, kind);
      const { bytes, subscribe } = tenant();
      const views = range(0, 32).map(i => subscribe(other(i)));
      await readAll(views);
      expect(views.map(view => view.objects.size)).toEqual(Array(32).fill(20));
      expect(distinct(views)).toBe(20);
      // Each selector of Secrets has a list and a watch of its own.
      expect(fetched.calls).toBe(kind === "Secret" ? 32 : 1);
      expect(bytes.held).toBeGreaterThan(20 * SIZE);
      expect(bytes.held).toBeLessThan(2 * 20 * SIZE);

      await put("big-0", { big: BIG, small: "eXl5" });
      await eventually(() => views.every(view => view.objects.get("big-0").data.small === "eXl5"));
      expect(distinct(views)).toBe(20);
      await expectAllReleased();
    },
  );

  test("shares a copy between informers, and gives more to a view that wants more", async () => {
    const { tenant, namespace, expectAllReleased } = await scene(1);
    const [a, b] = [tenant(), tenant()];
    const little = a.subscribe(ALL, { transform: TRIMMED });
    await little.read();
    expect(little.objects.get("big-0").data).toEqual({ big: "x", small: "x" });
    const fieldSelector = `metadata.namespace=${namespace}`;
    const whole = [
      b.subscribe(ALL),
      b.subscribe({ name: "big-0" }),
      b.subscribe(ALL, { namespace: undefined, fieldSelector }),
    ];
    await readAll(whole);
    expect(whole[0].objects.get("big-0").data.big).toBe(BIG);
    expect(distinct(whole)).toBe(1);
    expect(a.bytes.held).toBeLessThan(SIZE / 2);
    await expectAllReleased();
  });

  test("fetches only metadata where that is enough, and still knows the kind", async () => {
    const { tenant, fetched, put, remove, expectAllReleased } = await scene(10);
    const view = tenant().subscribe(ALL, { transform: METADATA });
    await view.read();
    expect(fetched.bytes).toBeLessThan(SIZE / 10);
    await Promise.all([put("late"), remove("big-0")]);
    await eventually(() => view.objects.has("late") && !view.objects.has("big-0"));
    for (const object of view.objects.values())
      expect(object).toMatchObject({ apiVersion: "v1", kind: "ConfigMap" });
    await expectAllReleased();
  });

  test("does not fetch big neighbours for a few names, and gives up on them for many", async () => {
    const { tenant, fetched, put, expectAllReleased } = await scene(60);
    await put("name-0", {});
    const { subscribe } = tenant();
    const names = range(0, 40).map(i => subscribe({ name: `name-${i}` }));
    await readAll(names.slice(0, 9));
    expect(fetched.bytes).toBeLessThan(SIZE / 10);
    await readAll(names);
    // A first page that is dropped at 8 MiB, and two smaller ones.
    expect(fetched.bytes).toBeLessThan(8 * 2 ** 20 + 20 * SIZE);
    expect(names.map(view => view.objects.size)).toEqual([1, ...Array(39).fill(0)]);
    await expectAllReleased();
  });

  test("lists many names together where the neighbours are small", async () => {
    const { tenant, fetched, expectAllReleased } = await scene(0);
    const { subscribe } = tenant();
    await readAll(range(0, 200).map(i => subscribe({ name: `name-${i}` })));
    expect(fetched.calls).toBe(1);
    await expectAllReleased();
  });

  test("reads a list that is too large for one page in smaller ones", async () => {
    const { namespace, resource } = await scene(45);
    const limits = [];
    const call = each => (limits.push(Number(each.query.limit)), real.call(each));
    expect(await list({ call }, { resource, namespace })).toHaveLength(45);
    expect(limits).toEqual([100, 10, ...Array(6).fill(6)]);
  });

  test("stops a list that does not fit, and recovers when objects go", async () => {
    const { tenant, remove, expectAllReleased } = await scene(20);
    const { bytes, subscribe } = tenant(5 * SIZE);
    const view = subscribe(ALL);
    await expect(view.read()).rejects.toMatchObject(TOO_LARGE);
    expect([view.hasRead, view.hasSynced]).toEqual([false, false]);
    expect(bytes.held).toBeLessThan(SIZE);

    await Promise.all(range(2, 20).map(i => remove(`big-${i}`)));
    await fits(view);
    expect(view.objects.size).toBe(2);
    await expectAllReleased();
  });

  test("refuses a view that outgrows one tenant, keeps it for another, and recovers with room", async () => {
    const { tenant, put, expectAllReleased } = await scene(2);
    const [poor, rich] = [tenant(6 * SIZE), tenant()];
    poor.bytes.add(3 * SIZE);
    let told = 0;
    const [cramped, roomy] = [poor.subscribe(ALL, {}, () => told++), rich.subscribe(ALL)];
    await readAll([cramped, roomy]);
    await put("more");
    await eventually(() => told > 0 && roomy.objects.size === 3);
    expect([cramped.hasSynced, roomy.hasSynced]).toEqual([false, true]);
    expect(cramped.objects.size).toBe(2);
    await expect(cramped.read()).rejects.toMatchObject(TOO_LARGE);

    poor.bytes.add(-3 * SIZE);
    await fits(cramped);
    expect([cramped.objects.size, cramped.hasSynced]).toEqual([3, true]);
    await expectAllReleased();
  });

  test.for([
    ["watches", i => [ALL, { fieldSelector: `metadata.name!=${i}` }], 100, 16],
    ["names", i => [{ name: `name-${i}` }], 5_000, 2_500],
  ])("bounds how many %s a tenant has", async ([, nth, count, most]) => {
    const { tenant, expectAllReleased } = await scene(0);
    const { subscribe } = tenant(2 ** 20);
    const reads = await Promise.allSettled(range(0, count).map(i => subscribe(...nth(i)).read()));
    const refused = reads.flatMap(read => read.reason ?? []);
    expect(count - refused.length).toBeGreaterThan(0);
    expect(count - refused.length).toBeLessThanOrEqual(most);
    expect(refused[0]).toMatchObject(TOO_LARGE);
    await expectAllReleased();
  });

  test("serves 100 tenants by one list, and gives them all the same parsed object", async () => {
    const { tenant, fetched, put, expectAllReleased } = await scene(1);
    const views = range(0, 100).map(() => tenant().subscribe({ name: "big-0" }));
    await readAll(views);
    await put("big-0", { small: "new" });
    await eventually(() => views.every(view => view.objects.get("big-0").data.small === "new"));
    expect([fetched.calls, distinct(views)]).toEqual([1, 1]);
    await expectAllReleased();
  });

  test("misses no change while tenants list during churn", async () => {
    const { tenant, put, remove, namespace, expectAllReleased } = await scene(0);
    const views = [];
    for (const i of range(0, 30)) {
      const view = tenant().subscribe(other(i));
      views.push(view);
      const gone = i % 3 === 2 && remove(`o-${i - 2}`);
      await Promise.all([put(`o-${i}`, {}), view.read(), gone, put("same", { i: `${i}` })]);
    }
    const versions = objects => String(objects.map(each => each.metadata.resourceVersion).sort());
    const truth = versions(await api.list(ref("v1", "ConfigMap", { namespace })));
    await eventually(() => views.every(view => versions([...view.objects.values()]) === truth));
    await expectAllReleased();
  });
});

test("a Continuous gate closes when its set outgrows the budget, and opens when it fits", async () => {
  await startOperator(cluster, { args: ["--namespace-memory", "2Mi"] });
  const { waitFor, core } = await sceneOn(cluster);
  const maps = range(0, 14).map(i => core("ConfigMap", `big-${i}`, { data: { big: BIG } }));
  await api.create(maps[0]);
  const request = await waitFor(
    { kind: "ConfigMap", all: true, for: "jsonpath={.data.big}" },
    { mode: "Continuous" },
  );
  await awaitPhase(api, request, "Succeeded");
  for (const each of maps.slice(1)) await api.create(each);
  const { status } = await awaitStatus(api, request, s => s.targets[0].reason === "TooLarge");
  expect(status.phase).toBe("Waiting");
  for (const each of maps.slice(1)) await api.delete(each);
  await awaitPhase(api, request, "Succeeded", { timeout: 60_000 });
}, 120_000);
