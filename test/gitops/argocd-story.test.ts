// The guides' own files under automated sync. Only their durations and the repository's URL are edited.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { parse } from "yaml";
import {
  awaitPhase,
  awaitStatus,
  bundle,
  createRequest,
  deployment,
  eventually,
  job,
  privateCluster,
  recordVersions,
  ref,
  ROOT,
  run,
  startOperator,
  statefulSet,
  waitRequest,
} from "../harness";
import {
  application,
  gitRepository,
  refresh,
  startArgo,
  type Application,
} from "../harness/argocd";
import type { Behaviour } from "../harness/pod-simulation";

const cluster = await privateCluster({ controllers: true });
const { api } = cluster;
const [argo, operator, git] = await Promise.all([
  startArgo(cluster, { healthCheck: true }),
  startOperator(cluster),
  gitRepository(cluster),
]);
afterAll(argo.stop);

const patiently = { timeout: 180_000 };
const hook = waitRequest("shop", {}, { name: "dependencies" });
const gate = waitRequest("platform", {}, { name: "ready" });
const settings = ref("v1", "ConfigMap", { namespace: "shop", name: "storefront" });
const backend = application("backend", "shop", git.url, "backend");
const storefront = parse(
  example("gitops/argocd/application.yaml", {
    "https://git.example.com/shop.git": git.url,
    "duration: 5s, maxDuration: 1m": "duration: 1s, maxDuration: 1s",
  }),
) as Application;

function example(path: string, edits: Record<string, string>) {
  let text = readFileSync(join(ROOT, "examples", path), "utf8");
  for (const [from, to] of Object.entries(edits)) {
    expect(text).toContain(from);
    text = text.replace(from, to);
  }
  return text;
}

function commit(version: number, migration?: Behaviour, timeout = "1h") {
  return git.commit({
    "storefront/request.yaml": example("gitops/argocd/storefront/request.yaml", {
      "timeout: 1h": `timeout: ${timeout}`,
    }),
    "storefront/settings.json": { ...settings, data: { version: `${version}` } },
    ...(migration && {
      "backend/migrate.json": job("shop", `migrate-${version}`, { behaviour: migration }),
    }),
  });
}

/** As a Git host's webhook does. It starts no sync. */
const notify = (app: Application) => refresh(api, app);

async function setPod(namespace: string, app: string, behaviour: Behaviour) {
  const list = () => api.list(ref("v1", "Pod", { namespace }), { labelSelector: `app=${app}` });
  const pod = await eventually(async () => (await list())[0] ?? false, patiently);
  return api.patch(pod, { metadata: { annotations: { "simulated/behaviour": behaviour } } });
}

const syncOf = async () => (await api.get(storefront)).status?.operationState;

/** Until the hook of that commit is held by this target alone, and Argo CD by the hook. */
async function heldBy(release: string, name: string, why: RegExp) {
  await awaitStatus(
    api,
    hook,
    ({ targets = [], ...status }) => {
      const [first, ...others] = targets.filter(({ state }) => state !== "Met");
      const alone = first?.name === name && others.length === 0;
      return status.release === release && alone && why.test(first.message);
    },
    { ...patiently, wanted: `${name} alone holding ${release} with ${why}` },
  );
  await eventually(async () => expect((await syncOf())?.message).toMatch(/hook/), patiently);
}

/** Lets the operator's own clock run, for showing that something does not happen. */
async function outlast(timeout: string) {
  const targets = [{ resource: { kind: "ConfigMap", name: "never" } }];
  const request = await createRequest(api, "shop", { timeout, targets });
  await awaitPhase(api, request, "TimedOut", patiently);
}

async function waitrequest(...args: string[]) {
  const env = { KUBECONFIG: cluster.kubeconfig };
  const ended = await run(process.execPath, [await bundle(), ...args, "-n", "shop"], { env });
  return { code: ended.code, output: ended.stdout + ended.stderr };
}

test("G1, G2, G3, G6: over five commits, nothing ships early and each good one ships by itself", async () => {
  for (const name of ["shop", "platform"]) await api.create(ref("v1", "Namespace", { name }));
  const ingress = await api.create(deployment("platform", "ingress", { behaviour: "never-ready" }));
  await api.create(statefulSet("platform", "broker"));
  await setPod("platform", "ingress", "ready");
  const input = example("guides/shared-gate/platform.yaml", { "closeAfter: 2m": "closeAfter: 1s" });
  await cluster.kubectl(["apply", "-f", "-"], { input });
  await awaitPhase(api, gate, "Succeeded", patiently);

  // etcd numbers all writes in one sequence, so the order does not depend on when a watch reports.
  const record = await recordVersions(api, settings);
  const allowedAt = new Map<string, number>();
  async function shipsAfter(version: number, act: () => Promise<unknown>) {
    const mark = await api.create(ref("v1", "ConfigMap", { namespace: "shop", generateName: "m" }));
    allowedAt.set(`${version}`, Number(mark.metadata.resourceVersion));
    await act();
    await eventually(async () => {
      const { status } = await api.get(storefront);
      expect(record.versions.at(-1)?.data, JSON.stringify(status)).toEqual({
        version: `${version}`,
      });
      expect(status).toMatchObject({
        sync: { status: "Synced" },
        operationState: { phase: "Succeeded" },
      });
    }, patiently);
  }

  // 1. The migration takes its time.
  const first = await commit(1, "ready");
  const syncPolicy = { automated: { prune: true } };
  await api.create({ ...backend, spec: { ...backend.spec, syncPolicy } });
  await api.create(storefront);
  await heldBy(first, "backend", /Progressing/);
  await shipsAfter(1, () => setPod("shop", "migrate-1", "exit-0"));

  // 2. The storefront hears of it while the backend is healthy at the last one. Its migration fails.
  const second = await commit(2, "exit-1");
  await notify(storefront);
  await heldBy(second, "backend", /revision/);
  await notify(backend);
  await heldBy(second, "backend", /Degraded/);
  expect((await waitrequest("why", "wr/dependencies")).output).toContain("migrate-2");

  // 3. The fix replaces that wait, an hour before its timeout, but comes during a long outage.
  await setPod("platform", "ingress", "never-ready");
  await awaitPhase(api, gate, "Waiting", patiently);
  const hooks = await recordVersions(api, hook);
  const third = await commit(3, "exit-0", "3s");
  await notify(backend);
  await notify(storefront);
  await eventually(() => {
    const timedOut = hooks.versions.filter(
      ({ status }) => status?.release === third && status.phase === "TimedOut",
    );
    expect(new Set(timedOut.map(({ metadata }) => metadata.uid)).size).toBeGreaterThan(5);
  }, patiently);
  // While a retry makes the new commit's hook, the Application still shows the last attempt's revision.
  const ofThird = hooks.versions.filter(({ spec }) => spec.timeout === "3s");
  expect(ofThird.map(({ status }) => status?.release)).not.toContain(second);
  hooks.stop();
  expect((await syncOf())?.retryCount).toBeGreaterThan(5);
  await shipsAfter(3, () => setPod("platform", "ingress", "ready"));

  // 4. A scale-up that never ends leaves the gate open.
  const gates = await recordVersions(api, gate);
  await api.patch(ingress, { spec: { replicas: 2 } });
  const halfUp = { status: { replicas: 2, availableReplicas: 1 } };
  await eventually(async () => expect(await api.get(ingress)).toMatchObject(halfUp), patiently);
  await outlast("3s");
  expect(new Set(gates.versions.map(({ status }) => status?.phase))).toEqual(
    new Set(["Succeeded"]),
  );
  gates.stop();

  // The commit leaves the backend's files alone, and comes while no operator runs.
  await operator.stop();
  await commit(4);
  await notify(backend);
  await notify(storefront);
  await eventually(async () => {
    const sync = await syncOf();
    expect(sync?.phase).toBe("Running");
    expect(sync?.retryCount).toBeGreaterThan(0);
  }, patiently);
  await shipsAfter(4, () => startOperator(cluster));
  expect(await api.get(ingress)).toMatchObject(halfUp);

  // 5. An incident: the backend is broken, and the storefront must ship all the same.
  const fifth = await commit(5, "exit-1");
  await notify(backend);
  await notify(storefront);
  await heldBy(fifth, "backend", /Degraded/);
  await shipsAfter(5, async () => {
    expect(await waitrequest("override", "dependencies", "--for=10m", "--reason=INC-42")).toEqual({
      code: 0,
      output: expect.stringMatching(/overridden by .*INC-42.*is a hook/s),
    });
  });
  await eventually(async () => expect(await api.find(hook)).toBeNull(), patiently);

  const shipped = record.versions.map(({ data, metadata }) => ({
    version: data.version,
    early: !(Number(metadata.resourceVersion) > allowedAt.get(data.version)),
  }));
  record.stop();
  expect(shipped).toEqual(["1", "3", "4", "5"].map(version => ({ version, early: false })));
}, 900_000);
