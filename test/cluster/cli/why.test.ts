// No operator runs here, so the status of a request is written by the test.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  ApiProxy,
  bundle,
  deployment,
  eventually,
  installCrd,
  job,
  pod,
  privateCluster,
  ref,
  run,
  sceneOn,
  statefulSet,
  waitRequest,
  type KubeObject,
} from "../../harness";

const [cluster, command] = await Promise.all([privateCluster({ controllers: true }), bundle()]);
const { api } = cluster;
await installCrd(cluster);

const why = (line: string, { kubeconfig = cluster.kubeconfig, input = undefined } = {}) =>
  run(process.execPath, [command, "why", ...line.split(" ")], {
    env: { KUBECONFIG: kubeconfig, HOME: cluster.dir },
    input,
  });
const soon = <T>(check: () => Promise<T>) => eventually(check, { timeout: 60_000, interval: 500 });
const until = (namespace: string, object: string, test: string) =>
  soon(() => cluster.kubectl(["wait", "-n", namespace, object, `--for=${test}`]).then(() => true));
const crashed = (namespace: string, name: string) =>
  until(namespace, `pod/${name}`, "jsonpath={.status.containerStatuses[0].lastState.terminated}");
const withoutAge = (text: string) => text.replace(/, for \d+[sm]$/gm, "");
const ownedBy = (object: KubeObject, { apiVersion, kind, metadata }: KubeObject) => {
  const owner = { apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true };
  return { ...object, metadata: { ...object.metadata, ownerReferences: [owner] } };
};

async function request(namespace: string, name: string, resource: object, more: object = {}) {
  const made = await api.create(waitRequest(namespace, { targets: [{ resource }] }, { name }));
  const about = { reason: "Waiting", message: "it waits" };
  const lastTransitionTime = new Date().toISOString();
  const ready = { type: "Ready", status: "False", observedGeneration: 1, lastTransitionTime };
  return api.patchStatus(made, {
    observedGeneration: 1,
    phase: "Waiting",
    conditions: [{ ...ready, ...about }],
    targets: [{ name: "it", state: "Pending", reason: "NotReady", message: "not ready" }],
    ...more,
  });
}

/** An account with these rights in one namespace, and none elsewhere. */
async function tenant(namespace: string, rules: object[]) {
  const rbac = "rbac.authorization.k8s.io";
  const metadata = { namespace, name: "tenant" };
  await api.create(ref("v1", "ServiceAccount", metadata));
  await api.create({ ...ref(`${rbac}/v1`, "Role", metadata), rules });
  await api.create({
    ...ref(`${rbac}/v1`, "RoleBinding", metadata),
    roleRef: { apiGroup: rbac, kind: "Role", name: "tenant" },
    subjects: [{ kind: "ServiceAccount", ...metadata }],
  });
  const token = await cluster.kubectl(["create", "token", "tenant", "-n", namespace]);
  const kubeconfig = cluster.kubeconfigWith({ token: token.trim() });
  const args = ["config", "set-context", "--current", "--namespace", namespace];
  await cluster.kubectl(args, { env: { KUBECONFIG: kubeconfig } });
  return { kubeconfig };
}

// These two look at the whole cluster, so they run before the others fill it.
it("finds nothing in a healthy cluster, whatever has finished or is idle", async () => {
  const { namespace, core } = await sceneOn(cluster);
  const template = { spec: job(namespace, "run").spec };
  const cronJob = await api.create({
    ...ref("batch/v1", "CronJob", { namespace, name: "nightly" }),
    spec: { schedule: "0 0 30 2 *", jobTemplate: template },
  });
  await api.create({
    ...ref("storage.k8s.io/v1", "StorageClass", { name: "late" }),
    provisioner: "example.com/none",
    volumeBindingMode: "WaitForFirstConsumer",
  });
  const resources = { requests: { storage: "1Gi" } };
  const claim = { storageClassName: "late", accessModes: ["ReadWriteOnce"], resources };
  for (const object of [
    deployment(namespace, "web"),
    deployment(namespace, "off", { spec: { replicas: 0 }, behaviour: "crash" }),
    deployment(namespace, "paused", { spec: { paused: true } }),
    job(namespace, "done"),
    job(namespace, "later", { spec: { suspend: true } }),
    pod(namespace, "once", { behaviour: "exit-0", podSpec: { restartPolicy: "Never" } }),
    core("PersistentVolumeClaim", "unused", { spec: claim }),
    ownedBy(job(namespace, "nightly-1", { behaviour: "exit-1" }), cronJob),
  ])
    await api.create(object);
  await request(namespace, "dropped", { kind: "Job", name: "x" }, { phase: "Cancelled" });
  await until(namespace, "job/nightly-1", "condition=Failed");
  await until(namespace, "job/done", "condition=Complete");
  await until(namespace, "deploy/web", "condition=Available");
  await soon(async () => {
    const { code, stdout } = await why("-A -o json");
    const blocked = JSON.parse(stdout).causes.map(({ blocks }) => blocks.map(({ name }) => name));
    expect([code, blocked]).toEqual([1, [["nightly-1"]]]);
  });

  await api.create(ownedBy(job(namespace, "nightly-2"), cronJob));
  await until(namespace, "job/nightly-2", "condition=Complete");
  expect(await why("-A")).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^Nothing blocks, among \d+ objects in any namespace\.\n$/),
    stderr: "",
  });
  expect(await why(`-n ${namespace} -o json`)).toMatchObject({ stdout: '{"causes":[]}\n' });
  // Whoever names one of them is waiting for it.
  const named = await why(`-n ${namespace} job/later`);
  expect([named.code, named.stdout]).toEqual([1, expect.stringContaining("suspended")]);
}, 120_000);

it("prints a cause once with all that it blocks, in a few calls for each kind", async () => {
  const platform = await cluster.namespace("platform");
  const teams = await Promise.all(Array.from({ length: 12 }, () => cluster.namespace("team")));
  await api.create(statefulSet(platform, "broker", { behaviour: "crash" }));
  await request(platform, "ready", { kind: "sts", name: "broker" });
  const schedulingGates = [{ name: "waitrequest.dev/platform" }];
  for (const [index, team] of teams.entries()) {
    await request(team, "platform", { kind: "wr", namespace: platform, name: "ready" });
    if (index < 2) await api.create(pod(team, "held", { podSpec: { schedulingGates } }));
  }
  await crashed(platform, "broker-0");
  const proxy = await ApiProxy.start(cluster);
  onTestFinished(() => proxy.stop());
  const { code, stdout, stderr } = await why("-A", proxy);
  expect([code, stderr]).toEqual([1, ""]);
  expect(withoutAge(stdout).split("\n")).toEqual([
    `Pod ${platform}/broker-0  container app: CrashLoopBackOff (exit code 1, Error)`,
    `  └ StatefulSet ${platform}/broker  0 of 1 available`,
    `      └ WaitRequest ${platform}/ready  Waiting`,
    "          └ 12 WaitRequests in 12 namespaces, which hold 2 pods",
    "",
  ]);
  const calls = proxy.calls();
  expect(calls.filter(({ method, watch }) => method !== "GET" || watch)).toEqual([]);
  const kinds = calls.map(({ path }) => path.split("/").at(-1));
  expect(kinds).toEqual([...new Set(kinds)]);

  // Objects that are named, in many namespaces, cost no more.
  const input = teams.map(team => JSON.stringify(waitRequest(team, {}, { name: "platform" })));
  const named = await why("-f - -o json", { ...proxy, input: input.join("\n") });
  const { causes } = JSON.parse(named.stdout);
  expect(causes).toEqual([
    {
      object: { apiVersion: "v1", kind: "Pod", namespace: platform, name: "broker-0" },
      reason: "CrashLoopBackOff",
      message: "container app: CrashLoopBackOff (exit code 1, Error)",
      blocks: expect.any(Array),
    },
  ]);
  expect(causes[0].blocks).toHaveLength(14);
  const more = proxy.calls().slice(calls.length);
  expect(more.map(({ path }) => path.split("/").at(-1)).sort()).toEqual([
    ...["api", "apis", "pods", "statefulsets", "waitrequests"],
  ]);
}, 120_000);

describe.concurrent("why", { timeout: 120_000 }, () => {
  it("takes names, selectors, files and kustomizations, and shows a log as text", async () => {
    const namespace = await cluster.namespace();
    const db = statefulSet(namespace, "db", {
      behaviour: "crash",
      spec: { replicas: 3, podManagementPolicy: "Parallel" },
    });
    await api.create(db);
    for (const index of [0, 1, 2]) await crashed(namespace, `db-${index}`);
    const hook = job(namespace, "hook");
    hook.metadata.annotations = { "helm.sh/hook": "pre-install" };
    const file = join(cluster.dir, "release.json");
    writeFileSync(file, JSON.stringify({ apiVersion: "v1", kind: "List", items: [db, hook] }));
    writeFileSync(join(cluster.dir, "kustomization.yaml"), "resources: [release.json]\n");
    const lines = [
      "sts/db",
      "sts db",
      "sts,job -l app=db",
      "sts",
      `-f ${file}`,
      `-k ${cluster.dir}`,
    ];
    for (const line of lines) {
      const { code, stdout } = await why(`${line} -n ${namespace}`);
      expect([code, ...withoutAge(stdout).split("\n")], line).toEqual([
        1,
        `Pod ${namespace}/db-0 and 2 more  container app: CrashLoopBackOff (exit code 1, Error)`,
        `  └ StatefulSet ${namespace}/db  0 of 3 available`,
        "",
      ]);
    }
    const proxy = await ApiProxy.start(cluster);
    try {
      proxy.answer({ path: "/log" }, 200, { text: "\x1b[31mpanic\n##[error]b\n" });
      const { stdout } = await why(`all -l app=db --logs -n ${namespace}`, proxy);
      expect(stdout).toMatch(
        /\/db-0, container app, previous run:\n +\| panic\n +\| ## \[error]b\n$/,
      );
      const json = await why(`-n ${namespace} --logs -o json`, proxy);
      expect(JSON.parse(json.stdout).causes).toHaveLength(1);
      expect(json.stderr).toContain("| panic");
    } finally {
      await proxy.stop();
    }
  });

  it.each([
    ["deploy/api", 1, "Deployment default/api  not found in namespace default\n"],
    ["pod -l app=none", 1, "Pod  none in namespace default has the labels app=none\n"],
    ["--skip ing", 3, "--skip needs manifests"],
    ["-n nowhere", 1, "Namespace nowhere  not found in this cluster\n"],
    ["deploy,job -n nowhere", 1, "Namespace nowhere  not found in this cluster\n"],
    ["statefulsets", 0, "Nothing blocks, among 0 objects in namespace default.\n"],
    ["pv -n nowhere", 0, "Nothing blocks, among 0 objects in this cluster.\n"],
    ["ns/default", 0, "Nothing blocks, among 1 object in this cluster.\n"],
    ["deploymnt/api", 3, 'does not serve the kind "deploymnt"; did you mean Deployment?'],
  ])("says where it looked for %s", async (line, code, text) => {
    const result = await why(line);
    expect(result.stdout + result.stderr).toContain(text);
    expect(result.code).toBe(code);
  });

  it.each(["Deployment.", "Deployment ", "Ｄｅｐｌｏｙｍｅｎｔ"])(
    "refuses the kind %j in a manifest, which no cluster can serve",
    async kind => {
      const input = `apiVersion: apps/v1\nkind: "${kind}"\nmetadata: { name: api }\n`;
      expect(await why("-f -", { input })).toMatchObject({
        code: 3,
        stderr: expect.stringContaining(`line 2: kind: "${kind}" cannot be a kind`),
      });
    },
  );

  it("says how a list's kind is spelt", async () => {
    const { code, stderr } = await why("-f -", {
      input: "{apiVersion: v1, kind: list, items: []}",
    });
    expect([code, stderr]).toEqual([3, expect.stringContaining("for a list, write kind: List")]);
  });

  it("judges a release's objects together, as for does", async () => {
    const { namespace, core } = await sceneOn(cluster);
    const release = [
      deployment(namespace, "off", { spec: { replicas: 0 } }),
      core("Service", "off", { spec: { selector: { app: "off" }, ports: [{ port: 80 }] } }),
      job(namespace, "seed", { spec: { ttlSecondsAfterFinished: 0 } }),
    ];
    for (const object of release) await api.create(object);
    await soon(async () => expect(await api.find(release[2])).toBeNull());
    const input = JSON.stringify(release);
    await soon(async () => expect(await why("-f -", { input })).toMatchObject({ code: 0 }));
    const more = { input: JSON.stringify([...release, deployment(namespace, "absent")]) };
    expect(await why("-f -", more)).toMatchObject({ code: 1 });
    expect(await why("-f - --skip deploy/absent", more)).toMatchObject({ code: 0 });
    const alone = await why(`svc/off job/seed -n ${namespace}`);
    expect(alone.stdout).toMatch(/^Service .*matches no pod.*\n\nJob .*not found.*completed at/);
  });

  it("W14: says one quota and one registry once, however many workloads they stop, as for does", async () => {
    const { namespace, core } = await sceneOn(cluster);
    const high = { operator: "In", scopeName: "PriorityClass", values: ["system-node-critical"] };
    const spec = { hard: { pods: "0" }, scopeSelector: { matchExpressions: [high] } };
    const quota = await api.create(core("ResourceQuota", "small", { spec }));
    await soon(async () => expect((await api.get(quota)).status.used).toBeDefined());
    const release = [0, 1, 2, 3].flatMap(n => [
      deployment(namespace, `pull-${n}`, {
        podSpec: { containers: [{ name: `c${n}`, image: "simulated/missing" }] },
      }),
      deployment(namespace, `over-${n}`, { podSpec: { priorityClassName: high.values[0] } }),
    ]);
    for (const object of release) await api.create(object);
    await soon(async () =>
      expect(withoutAge((await why(`-n ${namespace}`)).stdout).split("\n")).toEqual([
        expect.stringMatching(/^Pod \S+pull-0-\S+ and 3 more {2}container c0: ImagePullBackOff/),
        `  └ 4 Deployments in ${namespace}`,
        "",
        expect.stringMatching(/^Deployment \S+over-0 and 3 more .*exceeded quota: small/),
        "",
      ]),
    );
    expect(JSON.parse((await why(`-n ${namespace} -o json`)).stdout).causes).toHaveLength(8);
    await soon(async () => {
      const { stdout } = await run(
        process.execPath,
        [command, "for", "-f", "-", "-q", "--timeout", "3s"],
        {
          env: { KUBECONFIG: cluster.kubeconfig, HOME: cluster.dir },
          input: JSON.stringify(release),
        },
      );
      expect(stdout.match(/^ +cause: /gm)).toHaveLength(1);
      expect(stdout.match(/^ +the same for (Deployment\S+ ?){3}$/gm)).toHaveLength(2);
    });
  });

  it("takes a Continuous success that has expired as Waiting", async () => {
    const namespace = await cluster.namespace();
    const resource = { kind: "Namespace", name: namespace };
    const spec = { mode: "Continuous", targets: [{ resource }, { name: "again", resource }] };
    const gate = await api.create(waitRequest(namespace, spec, { name: "gate" }));
    const about = { reason: "Succeeded", message: "met" };
    const confirm = (time: number) => {
      const validUntil = new Date(time).toISOString();
      const ready = { type: "Ready", status: "True", lastTransitionTime: validUntil };
      return api.patchStatus(gate, {
        ...{ observedGeneration: 1, phase: "Succeeded", validUntil },
        conditions: [{ ...ready, ...about, observedGeneration: 1 }],
        targets: ["it", "again"].map(name => ({ name, state: "Met", ...about })),
      });
    };
    await confirm(Date.now() + 600_000);
    expect(await why(`-n ${namespace}`)).toMatchObject({ code: 0 });
    await confirm(Date.now() - 1000);
    const { code, stdout } = await why(`-n ${namespace}`);
    expect(stdout).toMatch(/^WaitRequest \S+\/gate {2}Waiting; .*no operator has confirmed.*\n$/);
    expect(code).toBe(1);
  });

  it("names what a tenant may not read, and exits 3 only if nothing else is found", async () => {
    const namespace = await cluster.namespace();
    const account = await tenant(namespace, [
      { apiGroups: ["", "apps", "batch"], resources: ["*"], verbs: ["list"] },
    ]);
    await api.create(pod(namespace, "fine"));
    await until(namespace, "pod/fine", "condition=Ready");
    expect(await why("pod/fine", account)).toMatchObject({ code: 0, stderr: "" });
    expect(await why(`-n ${namespace}`, account)).toEqual({
      code: 3,
      stdout: "Nothing blocks, among 1 object that could be read.\n",
      stderr: `warning: could not read waitrequests.waitrequest.dev: you may not list them in namespace ${namespace}\n`,
    });
    await api.create(pod(namespace, "broken", { behaviour: "crash" }));
    await crashed(namespace, "broken");
    const { code, stdout, stderr } = await why("-A", account);
    expect(stdout).toMatch(/^Pod \S+\/broken .*CrashLoopBackOff.*\n$/);
    expect(stderr).toMatch(/could not read deployments.apps, .* in every namespace\n/);
    expect(stderr).toContain("could not read nodes: you may not list them\n");
    expect(code).toBe(1);
  });

  it("lets no control character of a name into JSON", async () => {
    const role = ref("rbac.authorization.k8s.io/v1", "ClusterRole", { name: "a\u009bb\u202ec" });
    const { stdout } = await why("-f - -o json", { input: JSON.stringify(role) });
    expect(JSON.parse(stdout).causes).toMatchObject([{ object: { name: "a b c" } }]);
  });

  it("reads names with get alone", async () => {
    const { namespace, core } = await sceneOn(cluster);
    const rules = [{ apiGroups: [""], resources: ["configmaps"], verbs: ["get"] }];
    const account = await tenant(namespace, rules);
    const names = [..."abcdef"];
    for (const name of names.slice(1)) await api.create(core("ConfigMap", name));
    expect(await why(`cm ${names.join(" ")}`, account)).toEqual({
      code: 1,
      stdout: `ConfigMap ${namespace}/a  not found in namespace ${namespace}\n`,
      stderr: "",
    });
  });

  it("goes up to custom owners, by the user's rule, and ends where they own each other", async () => {
    const { namespace, custom } = await sceneOn(cluster);
    const { one, target } = await custom("Shop");
    const first = await api.get(one);
    const second = await api.create(
      ownedBy({ ...one, metadata: { namespace, name: "two" } }, first),
    );
    await api.patch(first, { metadata: ownedBy(ref("", ""), second).metadata });
    await api.create(ownedBy(pod(namespace, "till", { behaviour: "crash" }), first));
    await crashed(namespace, "till");
    const rules = join(cluster.dir, "rules.yaml");
    writeFileSync(rules, `rules:\n  - kinds: ${target.kind}\n    checks:\n      - is: Open\n`);
    const { code, stdout } = await why(`-n ${namespace} --rules ${rules}`);
    expect(stdout).toMatch(/^Pod \S+\/till .*\n {2}└ Shop \S+\/one {2}no Open condition/);
    expect([code, stdout.match(/till/g).length]).toEqual([1, 1]);
    await api.patchStatus(first, { conditions: [{ type: "Open", status: "True" }] });
    expect(await why(`-n ${namespace} shop/one --rules ${rules}`)).toMatchObject({ code: 0 });
  });

  it("ends on requests that wait for each other", async () => {
    const namespace = await cluster.namespace();
    await request(namespace, "a", { kind: "wr", name: "b" });
    await request(namespace, "b", { kind: "wr", name: "a" });
    const { code, stdout } = await why(`-n ${namespace} -o json`);
    expect([code, JSON.parse(stdout).causes]).toMatchObject([1, [{ reason: "Cycle" }]]);
  });
});

// These change what the cluster serves, so they run after the others.
it("goes from an Application in one namespace to the pod in another", async () => {
  const [namespace, shop] = await Promise.all([cluster.namespace(), cluster.namespace()]);
  const schema = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  await api.create({
    ...ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", {
      name: "applications.argoproj.io",
    }),
    spec: {
      ...{ group: "argoproj.io", scope: "Namespaced" },
      names: { kind: "Application", plural: "applications" },
      versions: [
        { name: "v1alpha1", served: true, storage: true, schema: { openAPIV3Schema: schema } },
      ],
    },
  });
  await api.create(statefulSet(shop, "db", { behaviour: "crash" }));
  await crashed(shop, "db-0");
  await soon(() =>
    api.create({
      ...ref("argoproj.io/v1alpha1", "Application", { namespace, name: "shop" }),
      spec: { destination: { name: "in-cluster" } },
      status: {
        ...{ health: { status: "Degraded" }, sync: { status: "Synced" } },
        resources: [{ group: "apps", kind: "StatefulSet", namespace: shop, name: "db" }],
      },
    }),
  );
  await soon(async () =>
    expect((await why(`-n ${namespace}`)).stdout.split("\n")).toEqual([
      expect.stringContaining(`Pod ${shop}/db-0 `),
      `  └ StatefulSet ${shop}/db  0 of 1 available`,
      `      └ Application ${namespace}/shop  Degraded`,
      "",
    ]),
  );
}, 120_000);

it("goes from a Kustomization to a lost node, and says that node once", async () => {
  const namespace = await cluster.namespace();
  const schema = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const group = "kustomize.toolkit.fluxcd.io";
  await api.create({
    ...ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", {
      name: `kustomizations.${group}`,
    }),
    spec: {
      ...{ group, scope: "Namespaced", names: { kind: "Kustomization", plural: "kustomizations" } },
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: schema } }],
    },
  });
  const node = await api.create(ref("v1", "Node", { name: "lost" }));
  await api.patchStatus(node, { conditions: [{ type: "Ready", status: "Unknown" }] });
  await api.create(pod(namespace, "agent", { podSpec: { nodeName: "lost" } }));
  await soon(() =>
    api.create({
      ...ref(`${group}/v1`, "Kustomization", { namespace, name: "apps" }),
      spec: { sourceRef: { kind: "GitRepository", name: "git" } },
      status: {
        observedGeneration: 1,
        conditions: [{ type: "Ready", status: "False", reason: "HealthCheckFailed" }],
        inventory: { entries: [{ id: `${namespace}_agent__Pod`, v: "v1" }] },
      },
    }),
  );
  for (const scope of ["-A", `-n ${namespace}`]) {
    await soon(async () => {
      const { causes } = JSON.parse((await why(`${scope} -o json`)).stdout);
      expect(causes.filter(({ object }) => object.name === "lost")).toMatchObject([
        { blocks: [{ name: "agent" }, { name: "apps" }] },
      ]);
    });
  }
}, 120_000);

it("passes over an aggregated API that is down, unless it is asked about", async () => {
  const namespace = await cluster.namespace();
  const group = "down.example.com";
  await api.create({
    ...ref("apiregistration.k8s.io/v1", "APIService", { name: `v1.${group}` }),
    spec: {
      ...{ group, version: "v1", groupPriorityMinimum: 100, versionPriority: 1 },
      service: { namespace, name: "absent" },
    },
  });
  await soon(async () =>
    expect(await why(`things.${group}/one`)).toMatchObject({
      code: 3,
      stderr: `warning: could not read things.${group}: their API does not answer\n`,
    }),
  );
  expect(await why(`-n ${namespace}`)).toMatchObject({ code: 0, stderr: "" });
}, 120_000);
