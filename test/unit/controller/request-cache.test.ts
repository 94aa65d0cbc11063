// What a request shows while its namespace has no room for it, and what the cache holds of it.
import { describe, expect, it } from "vitest";
import { readSpec } from "../../../capabilities/api/plan";
import { specHash } from "../../../capabilities/api/spec-hash";
import { RequestCache } from "../../../capabilities/controller/request-cache";
import { RequestReconciler } from "../../../capabilities/controller/request-reconciler";
import { connect } from "../../../capabilities/kube/cluster";

const iso = ms => new Date(ms).toISOString();
const named = name => ({ resource: { kind: "ConfigMap", name } });
const LIGHT = { timeout: "10m", targets: [named("a"), named("b")] };
const names = Array.from({ length: 1000 }, (_, index) => `map-${index}`);
const HEAVY = { timeout: "10m", targets: [{ resource: { kind: "ConfigMap", names } }] };
const met = (name, more = {}) => ({ name, state: "Met", reason: "Ready", message: "ok", ...more });

function stored(spec, phase, targets, deadline = 600_000) {
  const times = { startTime: iso(-5_000), deadline: iso(deadline) };
  return { observedGeneration: 1, specHash: specHash(spec), phase, ...times, targets };
}

/** A request that is first seen at time 0. */
function rig(spec, status?, { memory = 50_000, metadata = {} } = {}) {
  let now = 0;
  let live;
  let reads = 0;
  const clock = { now: () => now, wall: () => now, after: () => ({}), cancel() {} };
  const client = { call: async () => (reads++, structuredClone(live)) };
  const cluster = connect(client, clock);
  const requests = new RequestCache(cluster, undefined, {
    total: Infinity,
    perTenant: memory,
    held: 0,
  });
  const store = (generation, spec, status) => {
    const identity = {
      uid: "u",
      namespace: "team",
      name: "wait",
      resourceVersion: `${generation}`,
    };
    live = { metadata: { ...identity, generation, ...metadata }, spec, status };
    requests.record(structuredClone(live));
  };
  store(1, spec, status);
  const held = requests.held.get("u");
  const services = { requests, readSpec, enqueue() {} };
  const reconciler = new RequestReconciler(held, services);
  const at = time => ((now = time), reconciler.reconcile());
  return { at, store, requests, reconciler, held, reads: () => reads, tenant: held.cluster.tenant };
}

describe("a request that does not fit", () => {
  it("is TooLarge, is held without its spec, and times out", () => {
    const { at, tenant, requests } = rig(HEAVY);
    expect(at(0).status).toMatchObject({
      specHash: specHash(HEAVY),
      targets: [{ reason: "TooLarge", message: expect.stringContaining("--namespace-memory") }],
    });
    expect(JSON.stringify(requests.get("u"))).not.toContain("map-999");
    expect(tenant.held).toBeLessThan(3_000);
    expect(at(599_000)).toMatchObject({ status: { phase: "Waiting" }, requeueAt: 600_000 });
    expect(at(600_000).status).toMatchObject({ phase: "TimedOut", deadline: iso(600_000) });
  });

  it("keeps memory and the InOrder position", () => {
    const spec = { ...LIGHT, require: "InOrder" };
    const targets = [met("a", { memory: "passed" }), met("b", { memory: "notes" })];
    expect(rig(spec, stored(spec, "Waiting", targets), { memory: 1 }).at(0).status).toMatchObject({
      startTime: iso(-5_000),
      targets: [targets[0], { state: "Pending", reason: "TooLarge", memory: "notes" }],
    });
  });

  it("takes back a Continuous success that it cannot verify", () => {
    const spec = { ...HEAVY, mode: "Continuous" };
    const { at, reconciler } = rig(spec, stored(spec, "Succeeded", [met("a")]));
    expect(at(5_000).status).toMatchObject({ phase: "Waiting", deadline: iso(605_000) });
    expect(reconciler.confirm(0)).toBeUndefined();
    expect(at(605_000).status.phase).toBe("TimedOut");
  });

  it("can be cancelled", () => {
    const { at, store } = rig(HEAVY);
    store(2, { ...HEAVY, cancel: true }, at(0).status);
    expect(at(3_000).status).toMatchObject({ phase: "Cancelled", startTime: iso(0) });
  });

  it("has its spec fetched once there is room, and gives all of that back", async () => {
    const { at, tenant, requests, store, held, reads } = rig(LIGHT, undefined, { memory: 1e6 });
    tenant.add(9e5);
    store(2, HEAVY);
    at(0);
    expect([held.tooLarge.reason, reads()]).toEqual(["TooLarge", 0]);
    tenant.add(-9e5);
    at(5_000);
    await new Promise(setImmediate);
    expect(held).toMatchObject({ tooLarge: undefined, request: { spec: HEAVY } });
    expect(tenant.held).toBeGreaterThan(100_000);
    requests.retain(new Set(), "9", 1);
    expect(tenant.held).toBe(0);
  });
});

it("leaves a running request its room when it is edited in a full namespace", () => {
  const { tenant, store, held } = rig(HEAVY, undefined, { memory: 1e6 });
  tenant.add(1e6);
  store(2, { ...HEAVY, ttlSecondsAfterFinished: 5 });
  expect(held.tooLarge).toBeUndefined();
});

it("charges next to nothing for a request that has ended", () => {
  const { tenant, held } = rig(HEAVY, stored(HEAVY, "Succeeded", [met("a")]));
  expect(held).toMatchObject({ ended: true, tooLarge: undefined });
  expect(tenant.held).toBeLessThan(1_000);
});

it("holds no label or annotation that nothing reads", () => {
  const annotations = { "argocd.argoproj.io/hook": "PreSync", note: "unread" };
  const labels = { "waitrequest.dev/cacheID": "id", team: "unread" };
  const held = rig(LIGHT, undefined, { metadata: { annotations, labels } }).requests.get("u");
  expect(JSON.stringify(held)).not.toContain("unread");
  expect(held.metadata.labels).toEqual({ "waitrequest.dev/cacheID": "id" });
});
