// `ready` on an Application, as the real controller writes it.
import { afterAll, describe, expect, test } from "vitest";
import { judgeObject } from "../../capabilities/readiness/object";
import {
  ApiProxy,
  awaitMessage,
  awaitPhase,
  bundle,
  createRequest,
  deployment,
  eventually,
  job,
  privateCluster,
  recordVersions,
  ref,
  run,
  startOperator,
} from "../harness";
import {
  application,
  awaitSync,
  gitRepository,
  refresh,
  startArgo,
  type Application,
} from "../harness/argocd";

const cluster = await privateCluster({ controllers: true });
const { api } = cluster;
const [argo] = await Promise.all([startArgo(cluster), startOperator(cluster)]);
afterAll(argo.stop);
// managedNamespaceMetadata makes the namespace a part of the sync.
await api.patch(
  ref("argoproj.io/v1alpha1", "AppProject", { namespace: "argocd", name: "default" }),
  {
    spec: { clusterResourceWhitelist: [{ group: "", kind: "Namespace" }] },
  },
);

const ROUNDS = [1, 2];
const patience = { timeout: 60_000 };
const configMap = (name: string, value = "1") => ({
  ...ref("v1", "ConfigMap", { name }),
  data: { value },
});

const library = await gitRepository(cluster);
await library.commit({
  "chart/Chart.yaml": { apiVersion: "v2", name: "chart", version: "1.0.0" },
  "chart/templates/value.yaml": configMap("chart", "{{ .Values.value }}"),
  "one/value.yaml": configMap("one"),
  "one/nested/value.yaml": configMap("nested"),
  "two/value.yaml": configMap("two"),
  "three/value.yaml": configMap("three"),
});
const source = (path: string, rest = {}) => ({
  repoURL: library.url,
  targetRevision: "main",
  path,
  ...rest,
});
const chart = (value: string) =>
  source("chart", { helm: { parameters: [{ name: "value", value }] } });
const sources = (...list: object[]) => ({ source: undefined, sources: list });

function waitOn({ metadata: { namespace, name } }: Application, ...when: string[]) {
  const resource = { kind: "applications.argoproj.io", namespace, name };
  return createRequest(api, "default", {
    targets: [{ resource: { ...resource, ...(when.length > 0 && { when }) } }],
  });
}

/** As Argo CD's API server asks for one: it clears the last operation's state. */
const sync = (app: Application, revision?: string, labels = {}) =>
  api.patch(app, {
    metadata: { labels },
    operation: { sync: { revision, prune: true } },
    status: { operationState: null },
  });

/** Creates an Application in `namespace`, and waits until we call it ready. */
async function healthy(namespace: string, repoURL: string, spec: object = {}) {
  const base = application(namespace, namespace, repoURL);
  const app = await api.create<Application>({
    ...base,
    spec: { ...(base.spec as object), ...spec },
    ...(!("syncPolicy" in spec) && { operation: { sync: {} } }),
  });
  await awaitPhase(api, await waitOn(app), "Succeeded", patience);
  return app;
}

/** The operator may skip a version that is soon replaced, so the tests also judge each one. */
const stateOf = (app: Application) =>
  judgeObject(app, { goal: { type: "ready" }, named: true, ignoreGeneration: false }).state;

describe.concurrent("a healthy Application is ready", () => {
  test.each<[string, (namespace: string) => object]>([
    ["directory.recurse", () => ({ source: source("one", { directory: { recurse: true } }) })],
    ["recurse: false", () => ({ source: source("one", { directory: { recurse: false } }) })],
    ["an empty directory", () => ({ source: source("one", { directory: {} }) })],
    ["an empty helm", () => ({ source: source("chart", { helm: {} }) })],
    ["no targetRevision", () => ({ source: source("one", { targetRevision: undefined }) })],
    [
      "empty and null Helm values",
      () => ({
        source: source("chart", {
          helm: {
            parameters: [{ name: "blank", value: "", forceString: false }],
            valueFiles: [],
            valuesObject: { value: 0, off: false, gone: null, map: {}, list: [], text: "" },
          },
        }),
      }),
    ],
    [
      "several sources, one only a reference",
      () => sources(source("one"), chart("1"), source("", { ref: "values" })),
    ],
    ["a list of one source", () => sources(source("one"))],
    ["both source and sources", () => ({ source: source("one"), sources: [source("two")] })],
    [
      "a destination by name",
      namespace => ({ source: source("one"), destination: { name: "in-cluster", namespace } }),
    ],
    [
      "ignoreDifferences",
      () => ({
        source: source("one"),
        ignoreDifferences: [{ group: "", kind: "ConfigMap", jsonPointers: ["/data"] }],
      }),
    ],
    ["automated sync", () => ({ source: source("one"), syncPolicy: { automated: {} } })],
    [
      "managedNamespaceMetadata",
      () => ({
        source: source("one"),
        syncPolicy: {
          automated: { prune: true, selfHeal: true },
          syncOptions: ["CreateNamespace=true"],
          managedNamespaceMetadata: { labels: { team: "shop" }, annotations: {} },
        },
      }),
    ],
  ])("with %s", async (_, spec) => {
    const namespace = await cluster.namespace();
    await healthy(namespace, library.url, spec(namespace));
    expect(await api.list(ref("v1", "ConfigMap", { namespace }))).toContainEqual(
      expect.objectContaining({ data: { value: expect.any(String) } }),
    );
  });
});

describe.concurrent.each(ROUNDS)("round %i", () => {
  test("an edit of a Helm parameter, the destination or the sources holds until it is synced", async () => {
    const [namespace, other] = [await cluster.namespace(), await cluster.namespace()];
    const app = await healthy(namespace, library.url, { source: chart("1") });
    const edits = {
      parameter: { source: chart("2") },
      destination: { destination: { namespace: other } },
      sources: { source: null, sources: [chart("2"), source("two")] },
      entry: { sources: [chart("2"), source("three")] },
    };
    for (const [edit, spec] of Object.entries(edits)) {
      // The request is there first, so that it sees the edit as soon as Argo CD does.
      const request = await waitOn(app, `jsonpath={.metadata.labels.edit}=${edit}`);
      await awaitPhase(api, request, "Waiting");
      const edited = await api.patch(app, { metadata: { labels: { edit } }, spec });
      expect(edited.status?.sync?.status).toBe("Synced");
      expect(stateOf(edited), edit).toBe("Pending");
      await eventually(
        async () => (await api.get(app)).status.sync.status === "OutOfSync",
        patience,
      );
      await awaitPhase(api, request, "Waiting");
      await sync(app);
      await awaitPhase(api, request, "Succeeded", patience);
    }
  });

  const web = (namespace: string, image: string) => {
    const podSpec = { containers: [{ name: "app", image }] };
    return { "web.yaml": deployment(namespace, "web", { podSpec }) };
  };
  // Argo CD's cache can still hold the Job that it has just replaced, and it then takes that one's
  // outcome for the new hook's. So each commit's hook has a name of its own.
  let hooks = 0;
  const hook = (namespace: string, behaviour: "exit-0" | "exit-1") => {
    const smoke = job(namespace, `smoke-${++hooks}`, { behaviour });
    smoke.metadata.annotations = { "argocd.argoproj.io/hook": "PostSync" };
    return { "smoke.yaml": smoke, "value.yaml": configMap("value", behaviour) };
  };

  test.each([
    {
      fault: "a missing image",
      good: (namespace: string) => web(namespace, "simulated/ready"),
      bad: (namespace: string) => web(namespace, "simulated/missing"),
      phase: "Succeeded",
      health: "Progressing",
      message: "Progressing",
    },
    {
      fault: "a PostSync hook that fails",
      good: (namespace: string) => hook(namespace, "exit-0"),
      bad: (namespace: string) => hook(namespace, "exit-1"),
      phase: "Failed",
      health: "Healthy",
      message: "the last sync failed",
    },
  ])("a sync to $fault holds until it is put right", async ({ good, bad, ...wanted }) => {
    const [namespace, git] = [await cluster.namespace(), await gitRepository(cluster)];
    await git.commit(good(namespace));
    const app = await healthy(namespace, git.url);

    const broken = await git.commit(bad(namespace));
    const request = await waitOn(app, "jsonpath={.metadata.labels.sync}=asked");
    await awaitPhase(api, request, "Waiting");
    const record = await recordVersions(api, app);
    await sync(app, broken, { sync: "asked" });
    await awaitSync(api, app, wanted.phase);
    const settled = {
      sync: { status: "Synced", revision: broken },
      health: { status: wanted.health },
    };
    await eventually(async () => expect((await api.get(app)).status).toMatchObject(settled));
    expect((await refresh(api, app)).status).toMatchObject(settled);
    await awaitMessage(api, request, wanted.message);
    await awaitPhase(api, request, "Waiting");
    const since = record.versions.filter(({ metadata }) => metadata.labels?.sync);
    expect([...new Set(since.map(stateOf))]).toEqual(["Pending"]);
    record.stop();

    await sync(app, await git.commit(good(namespace)));
    await awaitPhase(api, request, "Succeeded", patience);
  });
});

test("`when` holds a healthy Application until it has the commit", async () => {
  const [namespace, git] = [await cluster.namespace(), await gitRepository(cluster)];
  const old = await git.commit({ "value.yaml": configMap("value") });
  const app = await healthy(namespace, git.url, { syncPolicy: { automated: {} } });
  const revision = await git.commit({ "value.yaml": configMap("value", "2") });
  const request = await waitOn(app, `jsonpath={.status.sync.revision}=${revision}`);
  await awaitMessage(api, request, old);
  await awaitPhase(api, request, "Waiting");

  await refresh(api, app);
  await awaitPhase(api, request, "Succeeded", patience);
  const applied = await api.get(ref("v1", "ConfigMap", { namespace, name: "value" }));
  expect(applied).toMatchObject({ data: { value: "2" } });

  // A commit that changes no manifest is compared, but never synced.
  const idle = await git.commit({ "README.md": "Shop" });
  const next = await waitOn(app, `jsonpath={.status.sync.revision}=${idle}`);
  // A comparison in the second in which a sync ended may have come before it.
  await eventually(async () => stateOf(await refresh(api, app)) === "Met", { interval: 500 });
  await awaitPhase(api, next, "Succeeded", patience);
});

describe.concurrent("W1: the cause below an Application", () => {
  async function synced(build: (namespace: string) => object) {
    const namespace = await cluster.namespace();
    const repo = await gitRepository(cluster);
    await repo.commit({ "a.yaml": build(namespace), "b.yaml": configMap("settings") });
    await api.create({ ...application(namespace, namespace, repo.url), operation: { sync: {} } });
    const resource = { kind: "applications.argoproj.io", namespace: "argocd", name: namespace };
    const wait = (rest = {}) =>
      createRequest(api, "default", { targets: [{ resource: { ...resource, ...rest } }] });
    return { namespace, wait };
  }

  test("is a bad image, which fails under stuck", async () => {
    const { namespace, wait } = await synced(it => deployment(it, "api", { behaviour: "missing" }));
    const cause = new RegExp(
      `Deployment ${namespace}/api: pod api-\\S+: container app: ImagePullBackOff`,
    );
    await awaitMessage(api, await wait(), cause, patience);
    const { status } = await awaitPhase(api, await wait({ failOn: ["stuck"] }), "Failed");
    expect(status.message).toMatch(cause);
    const line = `why application/${namespace} -n argocd -o json`.split(" ");
    const env = { KUBECONFIG: cluster.kubeconfig, HOME: cluster.dir };
    const { code, stdout } = await run(process.execPath, [await bundle(), ...line], { env });
    expect([code, JSON.parse(stdout).causes]).toMatchObject([
      1,
      [{ object: { kind: "Pod", namespace }, blocks: [{ name: "api" }, { kind: "Application" }] }],
    ]);
  });

  test.for([
    ["a failed Job", {}],
    ["a failed hook", { "argocd.argoproj.io/hook": "PreSync" }],
  ])("is %s, whose log each command shows", async ([, annotations], { onTestFinished }) => {
    const { namespace, wait } = await synced(it => {
      const migrate = job(it, "migrate", { behaviour: "exit-1" });
      return { ...migrate, metadata: { ...migrate.metadata, annotations } };
    });
    const request = await wait({ failOn: ["stuck=2s"] });
    const { status } = await awaitPhase(api, request, "Failed", patience);
    expect(status.message).toMatch(/Job \S+migrate: pod migrate-\w+: container app: exit code 1/);
    const proxy = await ApiProxy.start(cluster);
    onTestFinished(() => proxy.stop());
    proxy.answer(({ path }) => path.endsWith("/log"), 200, { text: "no such table\n" });
    for (const line of [
      `for applications.argoproj.io/${namespace} -n argocd --fail-on stuck=1s`,
      `wait ${request.metadata.name} -n default`,
      `why application/${namespace} -n argocd`,
    ]) {
      const env = { KUBECONFIG: proxy.kubeconfig, HOME: cluster.dir };
      const { code, stdout } = await run(
        process.execPath,
        [await bundle(), ...line.split(" "), "--logs"],
        { env },
      );
      expect(code).toBe(1);
      expect(stdout).toMatch(/migrate-\w+, container app:\n +\| no such table/);
    }
  });
});
