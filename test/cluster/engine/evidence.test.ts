// Ways to a false Succeeded: evidence that is too old, has a gap, or was never seen.
import type { ServerResponse } from "node:http";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import {
  awaitPhase,
  awaitStatus,
  deployment,
  eventually,
  job,
  privateCluster,
  type KubeObject,
  type Observed,
} from "../../harness";
import { reply, startEks } from "../../harness/eks";
import { faultScene, troubledOperators } from "../../harness/faults";
import { httpServer, stopServers } from "../../unit/targets/network/servers";

const [cluster, eks] = await Promise.all([privateCluster(), startEks()]);
afterAll(eks.stop);
afterAll(stopServers);
const { api } = cluster;
const { main, shard } = await troubledOperators(cluster, ["restarted"]);
const { proxy } = main;

type Scene = Awaited<ReturnType<typeof faultScene>>;

const flag = { resource: { kind: "ConfigMap", name: "flag", for: "create" } };
const clockPasses = (moment: number) => eventually(() => Date.now() > moment, { interval: 20 });
const watchOpens = (path: string) =>
  eventually(() => proxy.calls({ path, watch: true }).at(-1)?.status === 200);

/** It comes to wait with `text` in its message. A verdict fails this at once. */
async function expectHeldBy(request: KubeObject, text: string) {
  const { status } = await awaitStatus(
    api,
    request,
    ({ phase, message = "" }) => phase !== "Waiting" || message.includes(text),
    { wanted: `a message with ${text}` },
  );
  expect(status.phase, status.message).toBe("Waiting");
  return status;
}

async function expectStillWaiting(scene: Scene, request: KubeObject) {
  await scene.outlast();
  const { status } = (await api.get(request)) as Observed;
  expect(status.phase, status.message).toBe("Waiting");
}

/** How long after `moment` it succeeded. */
async function succeedsAfter(request: KubeObject, moment: number) {
  const { status } = await awaitPhase(api, request, "Succeeded", { timeout: 80_000 });
  return Date.parse(status.completionTime!) - moment;
}

describe.concurrent("a streak under a silent watch", () => {
  const STABLE_FOR = 12_000;
  const named = { name: "member" };
  const selected = { name: undefined, selector: { matchLabels: { set: "yes" } } };

  /** Returns a third of the way through a streak, during which the watch has said nothing. */
  async function streak(which: object, fault: "silenceWatches" | "delayWatches") {
    const scene = await faultScene(cluster);
    const member = (name: string, ready: string) => {
      const object = scene.core("ConfigMap", name, { data: { ready } });
      return { ...object, metadata: { ...object.metadata, labels: { set: "yes" } } };
    };
    await api.create(member("member", "yes"));
    const resource = { ...which, for: "jsonpath={.data.ready}=yes" };
    const request = await scene.submit("stable", { stableFor: `${STABLE_FOR / 1000}s` }, resource);
    await awaitStatus(api, request, status => status.targets?.[0]?.reason === "Stabilizing");
    const began = Date.now();
    const path = `${scene.namespace}/configmaps`;
    await watchOpens(path);
    const silence = proxy[fault]({ path });
    await clockPasses(began + STABLE_FOR / 3);
    return { request, member, began, silence };
  }

  test("E4: starts again for an object that was deleted and made again", async () => {
    const { request, member } = await streak(named, "silenceWatches");
    await api.delete(member("member", "yes"));
    const disturbed = Date.now();
    await api.create(member("member", "yes"));
    expect(await succeedsAfter(request, disturbed)).toBeGreaterThanOrEqual(STABLE_FOR);
  });

  test("E4: starts again for an object that went down and came up", async () => {
    const { request, member } = await streak(named, "silenceWatches");
    await api.apply(member("member", "no"));
    const disturbed = Date.now();
    await api.apply(member("member", "yes"));
    expect(await succeedsAfter(request, disturbed)).toBeGreaterThanOrEqual(STABLE_FOR);
  });

  test("E4: starts again for a set in which an unready member came and went", async () => {
    const { request, member, began, silence } = await streak(selected, "delayWatches");
    const visitor = await api.create(member("visitor", "no"));
    const disturbed = Date.now();
    await api.delete(visitor);
    // No read shows the visitor. Only the watch can, and it is late for the end of the streak.
    await clockPasses(began + STABLE_FOR + 2_000);
    silence.release();
    expect(await succeedsAfter(request, disturbed)).toBeGreaterThanOrEqual(STABLE_FOR);
  });

  test("E4: still completes for a named object that did not change", async () => {
    const { request } = await streak(named, "silenceWatches");
    await awaitPhase(api, request, "Succeeded");
  });
});

describe.concurrent("a reply from before the moment that it must prove", () => {
  test("E2: does not pass a later target of an InOrder", async () => {
    const scene = await faultScene(cluster);
    const stringData = {
      AWS_ACCESS_KEY_ID: "TENANTKEY",
      AWS_SECRET_ACCESS_KEY: "tenant-dummy",
      AWS_ENDPOINT_URL_EKS: eks.url,
    };
    await api.create(scene.core("Secret", "aws", { stringData }));
    const turns = (status: string) =>
      eks.script(`/clusters/${scene.namespace}`, reply(200, { cluster: { status } }));
    const active = {
      eks: { region: "eu-west-1", cluster: scene.namespace, credentialsSecret: "aws" },
    };
    turns("ACTIVE");
    const request = await scene.wait([active, flag, active], { require: "InOrder" });
    await awaitStatus(api, request, status => status.progress === "1/3");
    turns("UPDATING");
    await scene.meet("flag");
    expect(await expectHeldBy(request, "UPDATING")).toMatchObject({ progress: "2/3" });
    turns("ACTIVE");
    await awaitPhase(api, request, "Succeeded");
  });

  /** An All over an endpoint and a ConfigMap. The first look is unanswered, and later ones get 503. */
  async function firstLookPending() {
    const scene = await faultScene(cluster);
    const endpoint = { first: undefined as ServerResponse | undefined, status: 503 };
    const { url } = await httpServer((_, response) => {
      if (endpoint.first) response.writeHead(endpoint.status).end();
      else endpoint.first = response;
    });
    const request = await scene.wait([{ http: { url } }, flag]);
    await awaitPhase(api, request, "Waiting");
    const first = await eventually(() => endpoint.first ?? null);
    return { scene, request, answer: () => first.end(), recover: () => (endpoint.status = 200) };
  }

  test("E3: does not complete an All by arriving late", async () => {
    const { scene, request, answer, recover } = await firstLookPending();
    await scene.meet("flag");
    await awaitStatus(api, request, status => status.progress === "1/2");
    answer();
    await expectHeldBy(request, "503");
    recover();
    await awaitPhase(api, request, "Succeeded");
  });

  test("E3: does not complete an All by being only just too early", async () => {
    const { scene, request, answer, recover } = await firstLookPending();
    answer();
    await scene.meet("flag");
    await expectHeldBy(request, "503");
    recover();
    await awaitPhase(api, request, "Succeeded");
  });
});

describe.concurrent("a set that is met by a removal", () => {
  const SETTLE = 2_000;

  /** Waits on all Deployments. One is unready, and it sorts first. */
  async function blockedSet(...ready: string[]) {
    const scene = await faultScene(cluster);
    const member = (name: string) => deployment(scene.namespace, name);
    const one = { replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1 };
    for (const name of ["blocker", ...ready]) await api.create(member(name));
    for (const name of ready)
      await api.patchStatus(member(name), { observedGeneration: 1, ...one });
    const request = await scene.waitFor({ kind: "Deployment", all: true });
    await expectHeldBy(request, "blocker");
    const path = `/apis/apps/v1/namespaces/${scene.namespace}/deployments`;
    await watchOpens(path);
    return { scene, request, path, remove: (name: string) => api.delete(member(name)) };
  }

  test("E7: does not succeed while its namespace is being emptied", async () => {
    const { scene, request, path } = await blockedSet("ready");
    // The namespace controller's call, which deletes in order of name.
    await api.request("DELETE", path);
    await expectStillWaiting(scene, request);
  });

  test("E7: is read live, so a removal that the watch missed counts", async () => {
    const { scene, request, path, remove } = await blockedSet("ready");
    const read = proxy.hold({ path, watch: false });
    await remove("blocker");
    await awaitStatus(api, request, ({ phase }) => phase !== "Waiting" || read.calls.length > 0);
    proxy.silenceWatches({ path });
    await remove("ready");
    read.release();
    await expectStillWaiting(scene, request);
  });

  test("E7: succeeds once it has settled, if the ready member stays", async () => {
    const { request, remove } = await blockedSet("ready");
    const removed = Date.now();
    await remove("blocker");
    expect(await succeedsAfter(request, removed)).toBeGreaterThanOrEqual(SETTLE);
  });

  test("E7: settles anew after each further removal", async () => {
    const { request, path, remove } = await blockedSet("ready", "spare");
    // Keeps a verdict from coming before the second removal, however slow this test is.
    const read = proxy.hold({ path, watch: false });
    await remove("blocker");
    await clockPasses(Date.now() + SETTLE / 4);
    const removed = Date.now();
    await remove("spare");
    await clockPasses(Date.now() + SETTLE / 2);
    read.release();
    expect(await succeedsAfter(request, removed)).toBeGreaterThanOrEqual(SETTLE);
  });
});

/** A request that has succeeded, and whose target has gone since. */
async function oldSuccess(scene: Scene, name: string, spec?: object) {
  await scene.meet(name);
  const request = await awaitPhase(api, await scene.submit(name, spec), "Succeeded");
  await api.delete(scene.configMap(name));
  return request;
}

async function expectNewRun(scene: Scene, old: Observed) {
  const { status } = await awaitPhase(api, old, "Waiting");
  expect(Date.parse(status.startTime!)).toBeGreaterThan(Date.parse(old.status.startTime!));
  await scene.meet(old.metadata.name!);
  await awaitPhase(api, old, "Succeeded");
}

/** Backup tools create the object anew, and write its status in a second call. */
async function recreate(scene: Scene, backup: Observed) {
  await api.delete(backup);
  await scene.submit(backup.metadata.name!);
}

const restoreStatus = (backup: Observed) =>
  api.patch(backup, [{ op: "add", path: "/status", value: backup.status }], "status");

test.concurrent("E8: a status restored over a running wait is not its verdict", async () => {
  const scene = await faultScene(cluster);
  const backup = await oldSuccess(scene, "restored");
  await recreate(scene, backup);
  await awaitPhase(api, backup, "Waiting");
  await restoreStatus(backup);
  await expectNewRun(scene, backup);
});

// The default watcher serves the webhook, so requests can be written while the shard's is down.
describe.concurrent("what happened while no watcher ran", () => {
  const OUTSIDE_THE_RUN = { cancel: true, ttlSecondsAfterFinished: 3600 };
  let rig: Awaited<ReturnType<typeof shard>>;
  let before: Awaited<ReturnType<typeof arrange>>;

  const batch = (name: string) => job(rig.namespace, name);

  /** There is no Job controller here. The API server insists on the conditions that it would write. */
  function endJob(name: string, outcome: "Complete" | "Failed") {
    const now = new Date().toISOString();
    const [interim, rest] =
      outcome === "Complete"
        ? ["SuccessCriteriaMet", { succeeded: 1, completionTime: now }]
        : ["FailureTarget", { failed: 1 }];
    const conditions = [interim, outcome].map(type => ({ type, status: "True" }));
    return api.patchStatus(batch(name), { active: 0, conditions, ...rest });
  }

  async function arrange() {
    for (const name of ["done", "running"]) {
      await api.create(batch(name));
      await api.patchStatus(batch(name), { startTime: new Date().toISOString(), active: 1 });
    }
    await endJob("done", "Complete");
    const selector = { matchExpressions: [{ key: "app", operator: "Exists" }] };
    const jobs = await rig.submit("jobs", { targets: [{ resource: { kind: "Job", selector } }] });
    const [undone, restored, cancel, ttlSecondsAfterFinished] = await Promise.all([
      oldSuccess(rig, "undone", { runId: "a" }),
      oldSuccess(rig, "restored"),
      oldSuccess(rig, "cancel"),
      oldSuccess(rig, "ttl"),
      expectHeldBy(jobs, "running"),
    ]);
    return { jobs, undone, restored, cancel, ttlSecondsAfterFinished };
  }

  beforeAll(async () => {
    rig = await shard("restarted");
    before = await arrange();
    await rig.operator.stop();
    for (const runId of ["b", "a"]) await api.patch(before.undone, { spec: { runId } });
    for (const [field, value] of Object.entries(OUTSIDE_THE_RUN)) {
      await api.patch(before[field], { spec: { [field]: value } });
    }
    await endJob("running", "Failed");
    await api.delete(batch("running"));
    await recreate(rig, before.restored);
    await restoreStatus(before.restored);
    await rig.start();
  });

  test("E5: an edit that was undone starts a new run", () => expectNewRun(rig, before.undone));

  test.for(Object.keys(OUTSIDE_THE_RUN))("E5: one edit of %s keeps the verdict", async field => {
    const { status } = await awaitStatus(api, before[field], () => true);
    const { phase, startTime, completionTime } = before[field].status;
    expect(status).toMatchObject({ observedGeneration: 2, phase, startTime, completionTime });
  });

  test("E6: a Job that ended unseen holds its set back", async () => {
    const { targets } = await expectHeldBy(before.jobs, "its end was not seen");
    const message = expect.stringContaining("its end was not seen");
    expect(targets).toMatchObject([{ state: "Pending", message }]);
    await expectStillWaiting(rig, before.jobs);
  });

  test("E8: a request that was restored with its status starts a new run", () =>
    expectNewRun(rig, before.restored));
});
