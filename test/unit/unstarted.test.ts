// What a request shows while its run cannot start, and what the cache holds of it.
import { describe, expect, it } from "vitest";
import { readSpec } from "../../capabilities/api/plan";
import { specHash } from "../../capabilities/api/spec-hash";
import { readInPieces } from "../../capabilities/controller/read-in-pieces";
import { RequestCache } from "../../capabilities/controller/request-cache";
import { RequestReconciler } from "../../capabilities/controller/request-reconciler";
import { Tenants } from "../../capabilities/controller/tenants";
import { connect } from "../../capabilities/kube/cluster";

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

/** A request that is first seen at time 0, and whose start gets no CPU until `work` is called. */
function rig(spec, status?, { memory = Infinity, overdrawn = true, metadata = {} } = {}) {
  let now = 0;
  let live;
  const clock = { now: () => now, wall: () => now, after: () => ({}), cancel() {} };
  const client = { call: async () => structuredClone(live) };
  const cluster = connect(client, clock);
  const tenants = new Tenants(cluster, { memory: { total: Infinity, perTenant: memory } });
  const requests = new RequestCache(cluster);
  requests.chargeTo(tenants);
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
  const own = tenants.hold("team");
  const tenant = { bytes: own.tenant.bytes, cpu: { overdrawn, slowed: overdrawn } };
  const starts = [];
  const services = {
    requests,
    readSpec,
    enqueue() {},
    starts: { add: it => starts.push(it), hurry() {} },
  };
  const reconciler = new RequestReconciler(requests.held("u"), { ...own, tenant }, services);
  const at = time => ((now = time), reconciler.reconcile());
  at(0);
  async function work() {
    for (;;) {
      const progress = await starts.at(-1).work();
      if (progress === "over" || progress === "later") return progress;
    }
  }
  return { at, work, store, requests, reconciler, bytes: tenant.bytes };
}

describe("a start that is delayed", () => {
  it("says so after 2 s, and times out on a deadline that counts from first sight", () => {
    const { at } = rig(LIGHT);
    expect(at(1_000).desired).toBeUndefined();
    const shown = at(2_000);
    expect(shown.desired).toMatchObject({
      phase: "Waiting",
      startTime: iso(0),
      deadline: iso(600_000),
    });
    expect(shown.desired.targets).toMatchObject([
      { name: "ConfigMap/a", state: "Pending", reason: "Throttled" },
      { name: "ConfigMap/b", state: "Pending", reason: "Throttled" },
    ]);
    const last = at(shown.requeueAt);
    expect(last.desired.phase).toBe("Waiting");
    expect(last.requeueAt).toBeLessThan(605_000);
    expect(at(last.requeueAt).desired).toMatchObject({ phase: "TimedOut", deadline: iso(600_000) });
  });

  it("does not blame a namespace that is within its share", () => {
    expect(rig(LIGHT, undefined, { overdrawn: false }).at(10_000).desired).toBeUndefined();
  });

  it("leaves an ordinary stored status alone, even past a deadline that no operator saw", () => {
    const { at } = rig(LIGHT, stored(LIGHT, "Waiting", [met("a"), met("b")], -1_000));
    expect(at(60_000).desired).toBeUndefined();
    expect(at(120_000).desired).toMatchObject({ phase: "TimedOut", deadline: iso(-1_000) });
  });

  it("keeps memory and the InOrder position", () => {
    const spec = { ...LIGHT, require: "InOrder" };
    const targets = [met("a", { memory: "passed" }), met("b", { memory: "notes" })];
    expect(rig(spec, stored(spec, "Waiting", targets)).at(120_000).desired).toMatchObject({
      startTime: iso(-5_000),
      targets: [targets[0], { state: "Pending", reason: "Throttled", memory: "notes" }],
    });
  });

  it("takes back a Continuous success that it cannot verify", () => {
    const spec = { ...HEAVY, mode: "Continuous" };
    const { at, reconciler } = rig(spec, stored(spec, "Succeeded", [met("a")]));
    expect(reconciler.confirm(0) ?? -Infinity).toBeLessThan(0);
    expect(at(5_000).desired).toMatchObject({ phase: "Waiting", deadline: iso(605_000) });
    expect(at(608_000).desired.phase).toBe("TimedOut");
  });

  it("can be cancelled", async () => {
    const { at, store, work } = rig(HEAVY);
    store(2, { ...HEAVY, cancel: true }, at(2_000).desired);
    expect(at(3_000).desired).toMatchObject({ phase: "Cancelled", startTime: iso(0) });
    expect(await work()).toBe("over");
  });
});

describe("a run that does not fit", () => {
  it("is TooLarge, with its spec shed, and times out", async () => {
    const { at, work, bytes, requests } = rig(HEAVY, undefined, { memory: 50_000 });
    expect(await work()).toBe("later");
    expect(at(1).desired).toMatchObject({
      specHash: specHash(HEAVY),
      targets: [{ reason: "TooLarge", message: expect.stringContaining("--namespace-memory") }],
    });
    expect(JSON.stringify(requests.get("u"))).not.toContain("map-999");
    expect(bytes.held).toBeLessThan(3_000);
    expect(at(600_000).desired.phase).toBe("TimedOut");
  });

  it("fetches its spec and starts once there is room, and gives all of it back", async () => {
    const { work, bytes, requests, reconciler } = rig(HEAVY, undefined, { memory: 1e6 });
    const before = bytes.held;
    bytes.force(1e6);
    expect(await work()).toBe("later");
    bytes.release(1e6);
    expect(await work()).toBe("over");
    expect(requests.get("u").spec).toEqual(HEAVY);
    expect(bytes.held).toBeGreaterThan(before + 100_000);
    reconciler.close();
    expect(bytes.held).toBe(before);
    requests.retain(new Set(), { version: "9", askedAt: 1 });
    expect(bytes.held).toBe(0);
  });
});

it("holds no label or annotation that nothing reads", () => {
  const annotations = { "argocd.argoproj.io/hook": "PreSync", note: "unread" };
  const labels = { "waitrequest.dev/cacheID": "id", team: "unread" };
  const held = rig(LIGHT, undefined, { metadata: { annotations, labels } }).requests.get("u");
  expect(JSON.stringify(held)).not.toContain("unread");
  expect(held.metadata.labels).toEqual({ "waitrequest.dev/cacheID": "id" });
});

describe("a spec that is read in pieces", () => {
  function read(resource) {
    const pieces = readInPieces(
      { targets: [{ resource: { kind: "Pod", ...resource } }] },
      readSpec,
    );
    for (let count = 0; ; count++) {
      const { done, value } = pieces.next();
      if (done) return { count, ...value };
    }
  }
  const selector = values => ({ matchExpressions: [{ key: "app", operator: "In", values }] });

  it("takes a piece for each test", () => {
    const failOn = names.slice(0, 16).map(name => `cel=metadata.name == "${name}"`);
    expect(read({ name: "a", failOn })).toMatchObject({ count: 16, compiled: { length: 16 } });
  });

  it("keeps the whole of a long selector", () => {
    const { count, plan } = read({ selector: selector(names) });
    expect(count).toBeGreaterThan(1);
    expect(plan.targets[0].spec.selector).toEqual(selector(names));
  });

  it("finds a bad value at the end of a long selector", () => {
    expect(read({ selector: selector([...names, "!"]) }).problems).toEqual([
      expect.stringMatching(/^spec.targets\[0\].resource.selector: "!" is not a label value/),
    ]);
  });
});
