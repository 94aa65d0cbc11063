// Whatever acts on a Continuous success needs a live look that is newer than the act.
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  awaitStatus,
  bundle,
  eventually,
  pod,
  privateCluster,
  ref,
  run,
} from "../../harness";
import { faultScene, troubledOperators } from "../../harness/faults";
import { ApiProxy } from "../../harness/proxy";

const cluster = await privateCluster();
const { api } = cluster;
const { main, shard } = await troubledOperators(cluster, ["restart", "pause", "stop", "renew"]);
type Rig = typeof main;

const CONTINUOUS = { mode: "Continuous" };
const naming = (name: string, rest = {}) => ({
  targets: [{ resource: { kind: "wr", name, ...rest } }],
});

/** An endpoint on loopback that answers as `state.status` says, or never if that is 0. */
async function endpoint(finished: typeof onTestFinished) {
  const state = { status: 200, calls: 0, onCall: () => {} };
  const server = createServer((_, response) => {
    const { status } = state;
    state.calls++;
    state.onCall();
    if (status) response.writeHead(status).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  finished(() => void server.close().closeAllConnections());
  return { state, targets: [{ http: { url: `http://127.0.0.1:${server.address().port}/` } }] };
}

async function gatedPod({ namespace }: Rig, name: string, gate: string) {
  const podSpec = { schedulingGates: [{ name: `waitrequest.dev/${gate}` }] };
  const account = ref("v1", "ServiceAccount", { namespace, name: "default" });
  await api.apply(account);
  const created = await api.create(pod(namespace, name, { podSpec }));
  return async () => Boolean((await api.get(created)).spec.schedulingGates?.length);
}

async function waitHere(args: string[], kubeconfig = cluster.kubeconfig) {
  const env = { PATH: process.env.PATH, HOME: cluster.dir, KUBECONFIG: kubeconfig };
  const result = await run(process.execPath, [await bundle(), "for", ...args], { env });
  return { code: result.code, text: result.stdout + result.stderr };
}

describe.concurrent("a Continuous success", () => {
  it("D16 expires once its operator is gone, for every kind of test", async () => {
    const rig = await shard("stop");
    await rig.meet("gate");
    const gate = await awaitPhase(api, await rig.submit("gate", CONTINUOUS), "Succeeded");
    await rig.operator.kill();
    const line = ["wr/gate", "-n", rig.namespace];
    expect((await waitHere(line)).code).toBe(0);
    const follower = await main.submit("follower", {
      ...CONTINUOUS,
      ...naming("gate", { namespace: rig.namespace }),
    });
    await awaitPhase(api, follower, "Succeeded");
    // No event follows this one, so only a clock can tell.
    await api.patchStatus(gate, { validUntil: new Date(Date.now() + 2_000).toISOString() });
    const { status } = await awaitMessage(api, follower, "no operator has confirmed");
    expect(status.phase).toBe("Waiting");
    for (const test of ["ready", "condition=Ready", "jsonpath={.status.phase}=Succeeded"]) {
      const { code, text } = await waitHere([...line, "--for", test, "--timeout", "0s"]);
      expect([test, code]).toEqual([test, 2]);
      expect(text).toContain("no operator has confirmed");
    }
  });

  it("is renewed by a live look, with no label and no Event", async () => {
    const rig = await shard("renew");
    await rig.meet("gate");
    const created = await rig.submit("gate", CONTINUOUS);
    const { status } = await awaitPhase(api, created, "Succeeded");
    // It counts from a look, which falls between the run's start and its verdict.
    const lookedAt = Date.parse(status.validUntil) - 120_000;
    expect(lookedAt).toBeGreaterThan(Date.parse(status.startTime) - 500);
    expect(lookedAt).toBeLessThan(Date.parse(status.completionTime) + 500);
    await eventually(async () =>
      Boolean((await api.get(created)).metadata.labels?.["waitrequest.dev/cacheID"]),
    );
    await rig.operator.stop();
    await api.patchStatus(created, { validUntil: null });
    const before = rig.proxy.calls().length;
    await rig.start();
    const renewed = await awaitStatus(api, created, ({ validUntil }) => Boolean(validUntil));
    expect(renewed.status).toEqual({ ...status, validUntil: expect.any(String) });
    await rig.outlast();
    const writes = rig.proxy
      .calls()
      .slice(before)
      .filter(({ method, path, body }) => method !== "GET" && /\/gate\b|"gate"/.test(path + body));
    expect(writes.map(({ path }) => path.split("/").at(-1))).toEqual(["status"]);
  });

  it("D17 passes no other request after a restart, while its endpoint hangs", async test => {
    const rig = await shard("restart");
    const { state, targets } = await endpoint(test.onTestFinished);
    await awaitPhase(api, await rig.submit("gate", { ...CONTINUOUS, targets }), "Succeeded");
    await awaitPhase(api, await rig.submit("early", naming("gate")), "Succeeded");
    await rig.operator.stop();
    state.status = 0;
    await rig.start();
    const late = await rig.submit("late", { ...naming("gate"), timeout: "1s" });
    const { status } = await awaitStatus(api, late, ({ phase }) => phase !== "Waiting");
    expect(status).toMatchObject({ phase: "TimedOut", message: expect.stringContaining("gate") });
  });

  const WATCH_FAULTS: Record<string, (proxy: ApiProxy, path: string) => unknown> = {
    "is refused for 2 minutes": (proxy, path) => {
      const rule = proxy.answer({ path, watch: true }, 429, { retryAfter: 120, times: 1 });
      proxy.cutWatches({ path });
      return rule.caught();
    },
    "is buffered": (proxy, path) => proxy.delayWatches({ path }),
    "ends every 2 s": (proxy, path) => proxy.muteWatches({ path }, { endAfter: 2_000 }),
    "has no news": (proxy, path) => proxy.muteWatches({ path }),
  };

  it.for(Object.keys(WATCH_FAULTS))("D18 releases no pod while its watch %s", async fault => {
    const rig = { ...main, ...(await faultScene(cluster)) };
    const path = `${rig.namespace}/configmaps`;
    await rig.meet("gate");
    const gate = await awaitPhase(api, await rig.submit("gate", CONTINUOUS), "Succeeded");
    await eventually(() => rig.proxy.calls({ path, watch: true }).at(-1)?.status === 200);
    await WATCH_FAULTS[fault](rig.proxy, path);
    await api.delete(rig.configMap("gate"));
    const isHeld = await gatedPod(rig, "web", "gate");
    await awaitPhase(api, gate, "Waiting");
    expect(await isHeld()).toBe(true);
    // Only a list can show this.
    await rig.meet("gate");
    await eventually(async () => !(await isHeld()));
  });

  it("D19 releases no pod on an answer that sat through a pause", async test => {
    const rig = await shard("pause");
    const { state, targets } = await endpoint(test.onTestFinished);
    const spec = { ...CONTINUOUS, targets, interval: "1h" };
    const gate = await awaitPhase(api, await rig.submit("gate", spec), "Succeeded");
    state.onCall = () => {
      state.onCall = () => {};
      state.status = 503;
      process.kill(rig.operator.pid, "SIGSTOP");
    };
    const isHeld = await gatedPod(rig, "web", "gate");
    await main.outlast();
    process.kill(rig.operator.pid, "SIGCONT");
    expect(await isHeld()).toBe(true);
    await awaitPhase(api, gate, "Waiting");
    expect(await isHeld()).toBe(true);
  });

  it("D19 releases no pod while its look queues behind probes that hang", async test => {
    const rig = { ...main, ...(await faultScene(cluster)) };
    const [own, hanging] = await Promise.all([0, 1].map(() => endpoint(test.onTestFinished)));
    const spec = { ...CONTINUOUS, targets: own.targets, interval: "1h" };
    const gate = await awaitPhase(api, await rig.submit("gate", spec), "Succeeded");
    hanging.state.status = 0;
    const targets = Array.from({ length: 32 }, () => hanging.targets[0]);
    const hogs = [];
    for (let i = 0; i < 8; i++) hogs.push(await rig.submit(`hog-${i}`, { targets }));
    await eventually(() => hanging.state.calls >= 256);
    own.state.status = 503;
    const isHeld = await gatedPod(rig, "web", "gate");
    await rig.outlast();
    expect(await isHeld()).toBe(true);
    await Promise.all(hogs.map(hog => api.delete(hog)));
    await awaitPhase(api, gate, "Waiting");
    expect(await isHeld()).toBe(true);
  });

  it("is confirmed down a chain of gates", async test => {
    const rig = { ...main, ...(await faultScene(cluster)) };
    const { state, targets } = await endpoint(test.onTestFinished);
    await rig.submit("inner", { ...CONTINUOUS, targets, interval: "1h" });
    const outer = await rig.submit("outer", { ...CONTINUOUS, ...naming("inner") });
    await awaitPhase(api, outer, "Succeeded");
    const isFirstHeld = await gatedPod(rig, "first", "outer");
    await eventually(async () => !(await isFirstHeld()));
    state.status = 503;
    const isHeld = await gatedPod(rig, "second", "outer");
    await awaitPhase(api, outer, "Waiting");
    expect(await isHeld()).toBe(true);
  });
});

describe.concurrent("stableFor on a set", () => {
  async function scene(finished: typeof onTestFinished) {
    const rig = await faultScene(cluster);
    const proxy = await ApiProxy.start(cluster);
    finished(() => proxy.stop());
    const member = (name: string, state: string) => {
      const object = rig.core("ConfigMap", name, { data: { state } });
      return api.create({ ...object, metadata: { ...object.metadata, labels: { set: "a" } } });
    };
    await member("steady", "up");
    const line = ["cm", "-l", "set=a", "-n", rig.namespace, "--for", "jsonpath={.data.state}=up"];
    const start = () =>
      waitHere([...line, "--stable-for", "8s", "--timeout", "1m"], proxy.kubeconfig);
    const watching = () => eventually(() => proxy.calls({ watch: true }).length > 0);
    return { proxy, member, start, watching };
  }

  it("D20 counts again after a flap that its watch did not deliver", async test => {
    const { proxy, member, start, watching } = await scene(test.onTestFinished);
    proxy.muteWatches();
    const result = start();
    await watching();
    const began = Date.now();
    await eventually(() => Date.now() > began + 2_500);
    await api.delete(await member("passing", "down"));
    const flapped = Date.now();
    expect((await result).code).toBe(0);
    expect(Date.now() - flapped).toBeGreaterThan(8_000);
  });

  it("counts once on a healthy watch, though other objects move the version on", async test => {
    const { proxy, start, watching } = await scene(test.onTestFinished);
    const result = start();
    await watching();
    await (await faultScene(cluster)).meet("elsewhere");
    expect((await result).code).toBe(0);
    expect(proxy.calls({ path: "/configmaps", watch: false })).toHaveLength(2);
  });
});
