import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import {
  awaitMessage,
  awaitPhase,
  bundle,
  deployment,
  eventually,
  privateCluster,
  ref,
  ROOT,
  run,
  startOperator,
  statefulSet,
  waitRequest,
} from "../harness";
import {
  application,
  ARGO_PATCH,
  awaitSync,
  gitRepository,
  installHealthCheck,
  refresh,
  startArgo,
  startSync,
  type Application,
} from "../harness/argocd";

const cluster = await privateCluster({ controllers: true });
const { api } = cluster;
const [argo, operator] = await Promise.all([startArgo(cluster), startOperator(cluster)]);
afterAll(argo.stop);

const APPLY: [string, string[], string][] = [
  ["client-side", [], "Update"],
  ["server-side", ["ServerSideApply=true"], "Apply"],
];
const GUIDE = "examples/gitops/argocd";
/** What earlier releases' guides had people apply. argocd-story.test.ts runs the present recipe. */
const recipe = (name: string) => readFileSync(join(ROOT, "test/gitops/earlier", name), "utf8");
const hurried = (text: string) => text.replace("timeout: 10m", "timeout: 3s");
const release = (version: string) => ({
  ...ref("v1", "ConfigMap", { name: "release" }),
  data: { version },
});
const released = async (namespace: string) =>
  (await api.find(ref("v1", "ConfigMap", { namespace, name: "release" })))?.data;
const held = (app: Application) => awaitSync(api, app, "Running", /waiting for .*WaitRequest/);

/** Starts to sync an Application that holds this request and, in wave 0, a release. */
async function deploy(gate: string | object, options?: string[]) {
  const namespace = await cluster.namespace();
  const git = await gitRepository(cluster);
  const app = await api.create(application(namespace, namespace, git.url));
  await api.patch(app, { spec: { syncPolicy: { syncOptions: options } } });
  const sync = async (files: Parameters<typeof git.commit>[0]) =>
    startSync(api, app, await git.commit(files), options);
  await sync({ "gate.yaml": gate, "release.yaml": release("1") });
  return { namespace, app, sync, request: waitRequest(namespace, {}, { name: "database" }) };
}

async function expectTimeout(app: Application) {
  const { syncResult } = await awaitSync(api, app, "Failed");
  const result = syncResult?.resources?.find(({ kind }) => kind === "WaitRequest");
  expect(result?.message).toMatch(/StatefulSet\/postgres.*not (found|exist)/);
}

describe("D21: without the health check", () => {
  const settings = ref("v1", "ConfigMap", { namespace: "argocd", name: "argocd-cm" });
  const trackBy = (method: string | null) =>
    api.patch(settings, { data: { "application.resourceTrackingMethod": method } });
  afterAll(async () => void (await trackBy(null)));

  test.for<[string, string, string[]]>([
    ["annotation", "sync-wave.yaml", []],
    ["annotation", "presync-hook.yaml", []],
    ["label", "sync-wave.yaml", []],
    ["label", "sync-wave.yaml", ["ServerSideApply=true"]],
  ])("tracked by %s, %s %j fails the sync, with the command", async ([method, file, options]) => {
    await trackBy(method);
    const { namespace, app, request } = await deploy(recipe(file), options);
    const { syncResult } = await awaitSync(api, app, "Failed");
    expect(JSON.stringify(syncResult)).toContain(
      `kubectl -n argocd patch configmap argocd-cm --type merge --patch-file ${ARGO_PATCH}`,
    );
    expect(await released(namespace)).toBeUndefined();
    expect(await api.find(request)).toBeNull();
  });
});

describe.concurrent("with the shipped patch", () => {
  beforeAll(async () => {
    await installHealthCheck(cluster);
    // Only our check calls a request Progressing, so this shows that Argo CD has loaded it.
    const { app } = await deploy(recipe("sync-wave.yaml"));
    await eventually(async () => (await api.get(app)).status?.health?.status === "Progressing");
  });

  test("a hook that follows its own Application is about the commit being synced, under ApplyOutOfSyncOnly too", async () => {
    const namespace = await cluster.namespace();
    const git = await gitRepository(cluster);
    const app = await api.create(application(namespace, namespace, git.url));
    const hook = parse(recipe("presync-hook.yaml"));
    hook.spec = {
      release: { from: { kind: "applications.argoproj.io", namespace: "argocd", name: namespace } },
      targets: [{ resource: { kind: "ConfigMap", name: "built-$(release)" } }],
    };
    const request = waitRequest(namespace, {}, { name: "database" });
    const ship = async (version: string, asked?: string) => {
      const before = await released(namespace);
      const commit = await git.commit({ "gate.yaml": hook, "release.yaml": release(version) });
      await refresh(api, app);
      await startSync(api, app, asked ?? commit, ["ApplyOutOfSyncOnly=true"]);
      await eventually(async () => (await api.find(request))?.status?.release === commit);
      await held(app);
      expect(await released(namespace)).toEqual(before);
      await api.create(ref("v1", "ConfigMap", { namespace, name: `built-${commit}` }));
      await awaitSync(api, app, "Succeeded");
      expect(await released(namespace)).toEqual({ version });
    };
    await ship("1");
    await ship("2", "main");
  });

  test("a later wave is held until the request succeeds", async () => {
    const { namespace, app, request } = await deploy(recipe("sync-wave.yaml"));
    await held(app);
    await awaitMessage(api, request, "postgres");
    await refresh(api, app);
    await held(app);
    expect(await released(namespace)).toBeUndefined();

    await api.create(statefulSet(namespace, "postgres"));
    await awaitSync(api, app, "Succeeded");
    expect(await released(namespace)).toEqual({ version: "1" });
  });

  test("a timeout fails the sync with our message, and a sync after recovery passes", async () => {
    const { namespace, app, request, sync } = await deploy(hurried(recipe("sync-wave.yaml")));
    await expectTimeout(app);
    expect(await released(namespace)).toBeUndefined();

    await api.create(statefulSet(namespace, "postgres"));
    await awaitPhase(api, request, "Succeeded");
    await sync({ "release.yaml": release("2") });
    await awaitSync(api, app, "Succeeded");
    expect(await released(namespace)).toEqual({ version: "2" });
  });

  test("the hook waits again on the next sync", async () => {
    const { namespace, app, request, sync } = await deploy(recipe("presync-hook.yaml"));
    const postgres = await api.create(statefulSet(namespace, "postgres"));
    await awaitSync(api, app, "Succeeded");

    await api.delete(postgres);
    await sync({ "release.yaml": release("2") });
    await awaitPhase(api, request, "Waiting");
    await held(app);
    expect(await released(namespace)).toEqual({ version: "1" });

    await api.create(statefulSet(namespace, "postgres"));
    await awaitSync(api, app, "Succeeded");
    expect(await released(namespace)).toEqual({ version: "2" });
  });

  test("a hook that times out fails the sync with our message, and is removed", async () => {
    const { namespace, app, request } = await deploy(hurried(recipe("presync-hook.yaml")));
    await expectTimeout(app);
    await eventually(async () => expect(await api.find(request)).toBeNull());
    expect(await released(namespace)).toBeUndefined();
  });

  test.each(APPLY)(
    "%s apply shows no drift until the spec really changes",
    async (_, syncOptions, operation) => {
      // Every optional field is left out, at the top and in each type of target.
      const targets = [
        { resource: { kind: "ConfigMap", name: "release" } },
        { resource: { kind: "Pod", selector: { matchLabels: { app: "none" } } } },
        { exec: { pod: "none", command: ["true"] } },
        { file: { pod: "none", path: "/ready" } },
        { http: { url: "http://127.0.0.1/" } },
        { tcp: { address: "127.0.0.1:5432" } },
        { grpc: { address: "127.0.0.1:50051" } },
        { dns: { name: "localhost" } },
        { eks: { region: "eu-west-1", cluster: "none", credentialsSecret: "none" } },
        {
          azureVM: {
            subscriptionId: "00000000-0000-0000-0000-000000000000",
            resourceGroup: "none",
            names: ["none"],
            credentialsSecret: "none",
          },
        },
      ];
      // In order, behind a target that is never met, so that nothing is probed.
      const spec = { require: "InOrder", runId: "from-git" };
      const never = { resource: { kind: "ConfigMap", name: "never" } };
      const gate = {
        ...ref("waitrequest.dev/v1alpha1", "WaitRequest", { name: "database" }),
        spec: { ...spec, targets: [never, ...targets] },
      };
      const { app, request, sync } = await deploy(gate, syncOptions);
      await awaitSync(api, app, "Succeeded");
      await eventually(async () => {
        const { metadata, status } = await awaitPhase(api, request, "Waiting");
        expect(metadata.labels).toMatchObject({ "waitrequest.dev/cacheID": status.cacheID });
      });
      expect(await api.get(request)).toMatchObject({
        spec: { timeout: "10m", interval: "5s", mode: "Once", successThreshold: 1, cancel: false },
        metadata: {
          managedFields: expect.arrayContaining([
            expect.objectContaining({ manager: "argocd-controller", operation }),
          ]),
        },
      });
      const drift = async () => (await refresh(api, app)).status?.sync?.status;
      expect(await drift()).toBe("Synced");

      await sync({ "release.yaml": release("2") });
      await awaitSync(api, app, "Succeeded");
      expect((await api.get(request)).metadata.generation).toBe(1);
      expect(await drift()).toBe("Synced");

      await api.patch(request, { spec: { runId: "again-1" } });
      await eventually(async () => expect(await drift()).toBe("OutOfSync"));
    },
  );

  test.each(APPLY)(
    "under %s apply, a release, closeAfter and blockedSince are no drift, and a Helm parameter keeps $(release)",
    async (_, syncOptions) => {
      const namespace = await cluster.namespace();
      const git = await gitRepository(cluster);
      const app = await api.create(application(namespace, namespace, git.url));
      const helm = { parameters: [{ name: "built", value: "built-$(release)" }] };
      await api.patch(app, { spec: { source: { helm }, syncPolicy: { syncOptions } } });
      const from = { kind: "applications.argoproj.io", namespace: "argocd", name: namespace };
      const targets = [{ resource: { kind: "ConfigMap", name: "{{ .Values.built }}" } }];
      const spec = { release: { from }, mode: "Continuous", closeAfter: "1m", targets };
      const request = waitRequest(namespace, spec, { name: "built" });
      for (const version of ["1", "2"]) {
        const commit = await git.commit({
          "Chart.yaml": { apiVersion: "v2", name: "shop", version: "1.0.0" },
          "templates/request.yaml": request,
          "templates/release.yaml": release(version),
        });
        await startSync(api, app, commit, syncOptions);
        await awaitSync(api, app, "Succeeded");
        const blocked = await awaitMessage(api, request, `built-${commit}: not found`);
        expect(blocked).toMatchObject({
          metadata: { generation: 1 },
          status: { release: commit, blockedSince: expect.any(String) },
        });
        expect((await refresh(api, app)).status?.sync?.status).toBe("Synced");
      }
    },
  );

  test.each(APPLY)(
    "G6: under %s apply, an override lets a sync through, and self-heal leaves it alone",
    async (_, syncOptions) => {
      const { namespace, app, request, sync } = await deploy(recipe("sync-wave.yaml"), syncOptions);
      await held(app);
      const line = ["override", "database", "--for=30m", "--reason=INC-42", "-n", namespace];
      const env = { KUBECONFIG: cluster.kubeconfig };
      expect(await run(process.execPath, [await bundle(), ...line], { env })).toMatchObject({
        code: 0,
      });
      await awaitSync(api, app, "Succeeded");
      expect(await released(namespace)).toEqual({ version: "1" });
      const { spec, metadata } = await api.get(request);

      await sync({ "release.yaml": release("2") });
      await awaitSync(api, app, "Succeeded");
      await api.patch(app, { spec: { syncPolicy: { automated: { selfHeal: true } } } });
      await api.patch(request, { spec: { timeout: "1m" } });
      await eventually(
        async () => (await api.get(request)).metadata.generation! > metadata.generation! + 1,
      );
      const healed = await awaitMessage(api, request, /^overridden by .*: INC-42$/);
      expect(healed.spec).toEqual(spec);
      expect((await refresh(api, app)).status?.sync?.status).toBe("Synced");
    },
  );

  test.each(APPLY)(
    "under %s apply, a runId that Git does not set is no drift",
    async (_, syncOptions) => {
      const { namespace, app, request } = await deploy(recipe("sync-wave.yaml"), syncOptions);
      await api.create(statefulSet(namespace, "postgres"));
      await awaitSync(api, app, "Succeeded");
      await api.patch(request, { spec: { runId: "again-1" } });
      await awaitPhase(api, request, "Succeeded");
      expect((await refresh(api, app)).status?.sync?.status).toBe("Synced");
    },
  );

  test("one Application waits until another is healthy at the same commit", async () => {
    const namespace = await cluster.namespace();
    const git = await gitRepository(cluster);
    const request = waitRequest(namespace, {}, { name: "backend" });
    const first = await git.commit({
      "backend/api.yaml": deployment(namespace, "api"),
      "storefront/Chart.yaml": recipe("app-on-app/chart/Chart.yaml"),
      "storefront/templates/request.yaml": recipe("app-on-app/chart/templates/request.yaml"),
      "storefront/templates/release.yaml": release("1"),
    });
    const backend = await api.create(application("backend", namespace, git.url, "backend"));
    const manifest = parse(recipe("app-on-app/application.yaml"));
    manifest.spec.source.repoURL = git.url;
    manifest.spec.destination.namespace = namespace;
    const storefront = await api.create<Application>(manifest);
    await startSync(api, backend, first);
    await awaitSync(api, backend, "Succeeded");
    await eventually(async () => (await api.get(backend)).status?.health?.status === "Healthy");

    // Pinned, so that the backend stays Synced and Healthy on the old commit: the trap.
    await api.patch(backend, { spec: { source: { targetRevision: first } } });
    await refresh(api, backend);
    const second = await git.commit({
      "backend/api.yaml": deployment(namespace, "api", { behaviour: "never-ready" }),
    });
    await startSync(api, storefront, second);
    await held(storefront);
    await awaitPhase(api, request, "Waiting");
    const naive = { kind: "applications.argoproj.io", namespace: "argocd", name: "backend" };
    const trap = await api.create(waitRequest(namespace, { targets: [{ resource: naive }] }));
    await awaitPhase(api, trap, "Succeeded");

    await api.patch(backend, { spec: { source: { targetRevision: second } } });
    await startSync(api, backend, second);
    await awaitSync(api, backend, "Succeeded");
    await eventually(async () =>
      expect((await refresh(api, backend)).status).toMatchObject({
        sync: { status: "Synced", revision: second },
        health: { status: "Progressing" },
      }),
    );
    await held(storefront);
    expect(await released(namespace)).toBeUndefined();

    const heal = { metadata: { annotations: { "simulated/behaviour": "ready" } } };
    const pods = await eventually(async () => {
      const found = await api.list(ref("v1", "Pod", { namespace }));
      return found.length === 2 && found;
    });
    await Promise.all(pods.map(each => api.patch(each, heal)));
    await awaitSync(api, storefront, "Succeeded");
    expect(await released(namespace)).toEqual({ version: "1" });
  });

  test("a restricted account needs the recipe's Role to wait on an Application", async () => {
    await api.create(ref("v1", "Namespace", { name: "shop" }));
    const create = (...args: string[]) => cluster.kubectl(["-n", "shop", "create", ...args]);
    await create("role", "write", "--verb=create", "--resource=waitrequests");
    await create("rolebinding", "write", "--role=write", "--serviceaccount=shop:deployer");
    await api.create(ref("v1", "Namespace", { name: "platform" }));
    await cluster.kubectl(["apply", "-f", "examples/guides/shared-gate/platform.yaml"]);
    const request = parse(readFileSync(join(ROOT, GUIDE, "storefront/request.yaml"), "utf8"));
    request.metadata.namespace = "shop";
    const deployer = api.as("system:serviceaccount:shop:deployer", ["shop-team"]);
    const submit = () => deployer.create(request, { dryRun: "All" });
    await eventually(() => expect(submit()).rejects.toThrow(/needs "get" on applications/));

    await cluster.kubectl(["apply", "-f", `${GUIDE}/rights.yaml`]);
    await eventually(submit);
  });
});

test("L9: a prune leaves the namespace and the CRDs", async () => {
  const namespace = await cluster.namespace();
  const git = await gitRepository(cluster);
  const shared = ["namespace", "peprstores", "waitrequests"]
    .map(name => readFileSync(join(ROOT, `manifests/shared/${name}.yaml`), "utf8"))
    .join("---\n");
  const project = await api.create({
    ...ref("argoproj.io/v1alpha1", "AppProject", { namespace: "argocd", name: "platform" }),
    spec: {
      sourceRepos: ["*"],
      destinations: [{ server: "*", namespace: "*" }],
      clusterResourceWhitelist: [{ group: "*", kind: "*" }],
    },
  });
  const app = await api.create(application(namespace, namespace, git.url));
  await api.patch(app, { spec: { project: project.metadata.name } });
  await startSync(api, app, await git.commit({ "a.yaml": shared, "b.yaml": release("1") }));
  await awaitSync(api, app, "Succeeded");

  const revision = await git.commit({ "a.yaml": "", "b.yaml": "" });
  const operation = { sync: { revision, prune: true } };
  await api.patch(app, { operation, status: { operationState: null } });
  await awaitSync(api, app, "Succeeded");
  expect(await released(namespace)).toBeUndefined();
  const deleted = "-o=jsonpath={..deletionTimestamp}";
  expect(await cluster.kubectl(["get", "-k", "manifests/shared", deleted])).toBe("");
});

// Last, since it stops the operator.
test("D16: an expired success holds Argo CD, `wait` and `for`, until an operator renews it", async () => {
  const { namespace, app, request, sync } = await deploy(recipe("sync-wave.yaml"));
  await api.create(statefulSet(namespace, "postgres"));
  await awaitSync(api, app, "Succeeded");
  await operator.stop();
  const validUntil = new Date(Date.now() - 1000).toISOString();
  await api.patch(request, { status: { validUntil } }, "status");

  const command = async (...args: string[]) =>
    run(process.execPath, [await bundle(), ...args, "-n", namespace], {
      env: { KUBECONFIG: cluster.kubeconfig },
    });
  const following = command("wait", "database");
  await sync({ "release.yaml": release("2") });
  for (const line of [
    ["wait", "database"],
    ["for", "wr/database"],
  ]) {
    const { code, stdout, stderr } = await command(...line, "--timeout=2s");
    expect.soft(stdout + stderr).toMatch(/no operator has confirmed/i);
    expect.soft(code, line[0]).toBe(2);
  }
  await held(app);
  expect(await released(namespace)).toEqual({ version: "1" });

  await startOperator(cluster);
  expect(await following).toMatchObject({ code: 0 });
  await awaitSync(api, app, "Succeeded");
  expect(await released(namespace)).toEqual({ version: "2" });
});

test("L2: a tenant of a restricted project cannot read another namespace's values", async () => {
  const [namespace, theirs] = [await cluster.namespace(), await cluster.namespace()];
  const settings = ref("v1", "ConfigMap", { namespace: theirs, name: "db" });
  await api.create({ ...settings, data: { dsn: "other-teams-value" } });
  await installHealthCheck(cluster);
  await api.create({
    ...ref("argoproj.io/v1alpha1", "AppProject", { namespace: "argocd", name: namespace }),
    spec: { sourceRepos: ["*"], destinations: [{ server: "*", namespace }] },
  });
  const git = await gitRepository(cluster);
  const base = application(namespace, namespace, git.url);
  const app = await api.create({ ...base, spec: { ...base.spec, project: namespace } });
  const gate = (goal: string) => {
    const resource = { kind: "ConfigMap", namespace: theirs, name: "db", for: goal };
    return waitRequest(namespace, { targets: [{ resource }] }, { name: "gate" });
  };
  const sync = async (goal: string, options?: string[]) =>
    startSync(api, app, await git.commit({ "gate.json": gate(goal) }), options);

  await sync("jsonpath={.data.dsn}=x");
  const { message } = await awaitSync(api, app, "Failed");
  expect(message).toMatch(/resource\.for: reads data\.dsn.*RoleBinding/);
  expect(await api.find(gate("create"))).toBeNull();

  for (const [goal, options] of [
    ["create", []],
    ["ready", ["ServerSideApply=true"]],
  ]) {
    await sync(goal, options);
    await awaitSync(api, app, "Succeeded");
    const { metadata } = await awaitPhase(api, gate(goal), "Succeeded");
    expect(metadata.annotations["waitrequest.dev/author"]).toContain('"tracked":true');
    expect((await refresh(api, app)).status.sync.status).toBe("Synced");
  }
});
