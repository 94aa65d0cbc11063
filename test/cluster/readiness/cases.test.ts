// Situations that other waiting tools get wrong. Statuses are set by hand, to fix the order of events.
import { afterAll, describe, expect, test } from "vitest";
import { ApiProxy } from "../../harness/proxy";
import {
  awaitMessage,
  awaitPhase,
  awaitStatus,
  job,
  pod,
  eventually,
  operatorRules,
  privateCluster,
  restrictedAccount,
  RUNNERS,
  sceneOn,
  startOperator,
} from "../../harness";

const cluster = await privateCluster();
const { api } = cluster;
const proxy = await ApiProxy.start(cluster);
afterAll(() => proxy.stop());
const readable = ["configmaps", "pods", "jobs", "widgets", "settings"];
const { token } = await restrictedAccount(cluster, operatorRules(...readable));
const kubeconfig = cluster.kubeconfigWith({ server: proxy.server, token });
await startOperator(cluster, { kubeconfig });

const WEB = { kind: "Pod", selector: { matchLabels: { app: "web" } } };
const is = (type: string, status = "True") => ({ conditions: [{ type, status }] });
const RUNNING = { phase: "Running", ...is("Ready") };
const STARTING = { phase: "Running", ...is("Ready", "False") };
const NOW = "2026-01-01T00:00:00Z";
const COMPLETE = {
  startTime: NOW,
  completionTime: NOW,
  conditions: ["SuccessCriteriaMet", "Complete"].map(type => ({ type, status: "True" })),
};

async function scene(runner: string) {
  const base = await sceneOn(cluster, runner, kubeconfig);
  async function web(name: string, status: object, metadata: object = {}) {
    const built = pod(base.namespace, name);
    Object.assign(built.metadata, { labels: { app: "web" } }, metadata);
    return api.patchStatus(await api.create(built), status);
  }
  return { ...base, web };
}

describe.concurrent.each(RUNNERS)("%s: objects that come late", runner => {
  test("an object created after the wait is Pending, then met", async () => {
    const { core, waitFor } = await scene(runner);
    const request = await waitFor({ kind: "ConfigMap", name: "late" });
    await awaitMessage(api, request, "not found");
    await api.create(core("ConfigMap", "late"));
    await awaitPhase(api, request, "Succeeded");
  });

  test("a CRD and then its object are picked up, and wait for a Ready condition", async () => {
    const { namespace, custom, waitFor } = await scene(runner);
    const request = await waitFor({ kind: `Widget.${namespace}.example.com`, name: "one" });
    await awaitMessage(api, request, "not served");
    const { one } = await custom("Widget");
    await awaitStatus(api, request, ({ targets }) => !/NotFound|NotServed/.test(targets[0].reason));
    for (const [type, status] of [
      ["Synced", "True"],
      ["Ready", "Unknown"],
      ["Ready", "False"],
    ]) {
      await api.patchStatus(one, is(type, status));
      expect((await awaitMessage(api, request, `${type}=${status}`)).status.phase).toBe("Waiting");
    }
    await api.patch(one, { spec: { size: 2 } });
    await api.patchStatus(one, { ...is("Ready"), observedGeneration: 1 });
    await awaitMessage(api, request, "generation 2, observedGeneration 1");
    await api.patchStatus(one, { observedGeneration: 2 });
    await awaitPhase(api, request, "Succeeded");
  });

  test.for([
    ["declares no status", { spec: { type: "object" } }, "Succeeded"],
    [
      "declares one without the subresource",
      {
        spec: { type: "object" },
        status: { type: "object", properties: { up: { type: "boolean" } } },
      },
      "TimedOut",
    ],
  ])("a kind that %s", async ([, properties, phase]) => {
    const { custom, waitFor } = await scene(runner);
    const { target } = await custom("Setting", {
      schema: { type: "object", properties },
      subresources: {},
    });
    await awaitPhase(api, await waitFor({ ...target, for: "create" }), "Succeeded");
    await awaitPhase(
      api,
      await waitFor(target, phase === "TimedOut" ? { timeout: "0s" } : {}),
      phase,
    );
  });
});

describe.concurrent.each(RUNNERS)("%s: a set of pods", runner => {
  test("that is empty, or short of minCount, is Pending", async () => {
    const { web, waitFor } = await scene(runner);
    const request = await waitFor({ ...WEB, minCount: 3 });
    await awaitMessage(api, request, "0 matched");
    await web("a", RUNNING);
    expect((await awaitMessage(api, request, "1 matched, 3 needed")).status.phase).toBe("Waiting");
  });

  test("follows a replacement for an evicted pod", async () => {
    const { web, waitFor } = await scene(runner);
    await web("a", RUNNING);
    const b = await web("b", STARTING);
    const request = await waitFor({ ...WEB, minCount: 2 });
    await awaitMessage(api, request, "b: not ready");
    await api.patchStatus(b, { phase: "Failed", reason: "Evicted" });
    await web("c", RUNNING);
    await awaitPhase(api, request, "Succeeded");
  });

  test.for(["ready", "condition=Ready"])(
    "leaves out finished and terminating pods for %s",
    async goal => {
      const { web, waitFor } = await scene(runner);
      await Promise.all(["a", "b", "c"].map(name => web(name, RUNNING)));
      await web("completed", { phase: "Succeeded" });
      await web("evicted", { phase: "Failed", reason: "Evicted" });
      await api.delete(await web("going", STARTING, { finalizers: ["example.com/hold"] }));
      const { status } = await awaitPhase(api, await waitFor({ ...WEB, for: goal }), "Succeeded");
      expect(status.message).toMatch(/3 of 3 .*3 ignored/);
    },
  );
});

describe.concurrent.each(RUNNERS)("%s: short-lived states", runner => {
  test("a pod that is ready and then exits is not met under stableFor", async () => {
    const { web, waitFor } = await scene(runner);
    const a = await web("a", RUNNING);
    const request = await waitFor({ kind: "Pod", name: "a" }, { stableFor: "1m" });
    await awaitMessage(api, request, "must stay so");
    await api.patchStatus(a, { ...STARTING, phase: "Failed" });
    await awaitPhase(api, request, "Failed");
  });

  test("a pod that is recreated satisfies delete, and trips failOn delete", async () => {
    const { web, waitFor } = await scene(runner);
    const first = await web("web-0", STARTING);
    const gone = await waitFor({ kind: "Pod", name: "web-0", for: "delete" });
    const kept = await waitFor({ kind: "Pod", name: "web-0", failOn: ["delete"] });
    await Promise.all([gone, kept].map(request => awaitPhase(api, request, "Waiting")));
    await api.delete(first);
    await web("web-0", RUNNING);
    await awaitPhase(api, gone, "Succeeded");
    await awaitPhase(api, kept, "Failed");
  });

  test("a Job that comes and goes before its turn is met, until a new one replaces it", async () => {
    const { namespace, core, wait } = await scene(runner);
    const targets = (name: string) => [
      { resource: { kind: "cm", name } },
      { resource: { kind: "Job", name: "seed" } },
    ];
    const watches = () => proxy.calls({ path: `/${namespace}/jobs`, watch: true }).length;
    // The operator's runs share one watch, so it shows only that the earliest has read the Job.
    const first = await wait(targets("a"), { require: "InOrder" });
    await eventually(() => watches() >= 1);
    const second = await wait(targets("b"), { require: "InOrder" });
    await Promise.all([first, second].map(request => awaitPhase(api, request, "Waiting")));
    await eventually(() => watches() >= RUNNERS.indexOf(runner) + 1);
    const seed = await api.patchStatus(await api.create(job(namespace, "seed")), COMPLETE);
    await api.delete(seed, { propagationPolicy: "Background" });
    await api.create(core("ConfigMap", "a"));
    await awaitPhase(api, first, "Succeeded");
    await api.create(job(namespace, "seed"));
    await api.create(core("ConfigMap", "b"));
    expect((await awaitMessage(api, second, "0 of 1 complete")).status.phase).toBe("Waiting");
  });
});

describe.concurrent.each(RUNNERS)("%s: trouble with the API server", runner => {
  test("a watch that is cut goes on, to the same deadline", async () => {
    const { namespace, core, waitFor } = await scene(runner);
    const request = await waitFor({ kind: "ConfigMap", name: "late" }, { interval: "1h" });
    const before = await awaitPhase(api, request, "Waiting");
    await eventually(() => proxy.cutWatches({ path: `/${namespace}/configmaps` }) > 0);
    await api.create(core("ConfigMap", "late"));
    const after = await awaitPhase(api, request, "Succeeded");
    expect(after.status.deadline).toBe(before.status.deadline);
  });

  test("a silent watch does not let a new run pass on what it last saw", async () => {
    const { namespace, core, waitFor } = await scene(runner);
    const flag = await api.create(core("ConfigMap", "flag"));
    await awaitPhase(api, await waitFor({ kind: "cm", name: "flag", for: "delete" }), "Waiting");
    proxy.silenceWatches({ path: `/${namespace}/configmaps` });
    await api.delete(flag);
    await awaitPhase(
      api,
      await waitFor({ kind: "cm", name: "flag" }, { timeout: "1s" }),
      "TimedOut",
    );
  });

  test("a flap that a broken watch delivers late resets the count", async () => {
    const { namespace, core, wait } = await scene(runner);
    const set = (state: string) => api.apply(core("ConfigMap", "flag", { data: { state } }));
    await set("up");
    const watches = { path: `/${namespace}/configmaps`, watch: true };
    const refused = proxy.answer(watches, 500);
    const flag = { resource: { kind: "cm", name: "flag", for: "jsonpath={.data.state}=up" } };
    const request = await wait(flag, { stableFor: "12s", interval: "1h" });
    await refused.caught(4);
    await set("down");
    const flapped = Date.now();
    await set("up");
    refused.release();
    const { status } = await awaitPhase(api, request, "Succeeded");
    expect(Date.parse(status.completionTime) - flapped).toBeGreaterThanOrEqual(12_000);
  });

  test("a kind that may not be listed is Pending, never deleted", async () => {
    const { waitFor } = await scene(runner);
    const request = await waitFor(
      { kind: "Secret", name: "none", for: "delete" },
      { timeout: "1s" },
    );
    const { status } = await awaitPhase(api, request, "TimedOut");
    expect(status.message).toMatch(/cannot (list|get) resource "secrets"/);
  });
});

test.concurrent(
  "a Job that fails and goes while the watch is held still fails its set",
  async () => {
    const { namespace, waitFor } = await scene(RUNNERS[0]);
    await api.patchStatus(await api.create(job(namespace, "a")), COMPLETE);
    const b = await api.create(job(namespace, "b"));
    const held = proxy.hold({ path: `/${namespace}/jobs`, watch: true });
    const request = await waitFor({ kind: "Job", all: true });
    await awaitMessage(api, request, "1 of 2 met");
    const conditions = ["FailureTarget", "Failed"].map(type => ({ type, status: "True" }));
    await api.delete(await api.patchStatus(b, { startTime: NOW, conditions }));
    // After about 20 s with no answer to its watch, the run reads the set ahead of it.
    await awaitMessage(api, request, "how it ended", { timeout: 60_000 });
    held.release();
    await awaitPhase(api, request, "Failed");
  },
);
