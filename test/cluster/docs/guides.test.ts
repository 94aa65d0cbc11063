// Runs the examples of docs/guides/. for-examples.test.ts runs deploy.sh and bootstrap.sh.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import {
  awaitMessage,
  awaitPhase,
  awaitStatus,
  bundle,
  createRequest,
  deployment,
  eventually,
  job,
  ref,
  ROOT,
  sceneOn,
  sharedCluster,
  statefulSet,
  waitRequest,
  type KubeObject,
} from "../../harness";
import { cronJob } from "../../harness/cron-jobs";
import { startPrometheus } from "../../harness/prometheus";
import { startScript } from "../../harness/scripts";
import { httpServer, stopServers } from "../../unit/targets/network/servers";

const [cluster, hub] = await Promise.all([sharedCluster({ controllers: true }), sharedCluster()]);
const { api, kubectl } = cluster;
const patiently = { timeout: 90_000 };

type Edit = [from: string | RegExp, to: string];

function example(path: string, ...edits: Edit[]) {
  let text = readFileSync(join(ROOT, "examples", path), "utf8");
  for (const [from, to] of edits) {
    expect(text).toMatch(from);
    text = text.replaceAll(from, to);
  }
  return text;
}

const guide = (name: string) => readFileSync(join(ROOT, `docs/guides/${name}.md`), "utf8");

const apply = (namespace: string, input: string, ...flags: string[]) =>
  kubectl(["apply", "-n", namespace, "-f", "-", ...flags], { input });

const named = (namespace: string, name: string) => waitRequest(namespace, {}, { name });

const podsOf = (namespace: string, app: string) =>
  api.list(ref("v1", "Pod", { namespace }), { labelSelector: `app=${app}` });

async function setPods(namespace: string, app: string, behaviour: string) {
  const pods = await eventually(async () => {
    const found = (await podsOf(namespace, app)).filter(pod => !pod.metadata.deletionTimestamp);
    return found.length === 1 && found;
  }, patiently);
  await api.patch(pods[0], { metadata: { annotations: { "simulated/behaviour": behaviour } } });
}

/** Waits until the request is Waiting, and these targets have these reasons, or are "Met". */
function awaitHeld(request: KubeObject, wanted: Record<string, string>) {
  const holds = ({ phase, targets = [] }) =>
    phase === "Waiting" &&
    Object.entries(wanted).every(([name, reason]) =>
      targets.some(each => each.name === name && [each.reason, each.state].includes(reason)),
    );
  return awaitStatus(api, request, holds, { ...patiently, wanted: JSON.stringify(wanted) });
}

test.concurrent("ci.md: only --applied tells that the cluster holds something else", async () => {
  const namespace = await cluster.namespace();
  const manifest = deployment(namespace, "api", { spec: { replicas: 2 } });
  await api.patch(await api.apply(manifest), { spec: { replicas: 1 } });
  const file = join(cluster.dir, `${namespace}.json`);
  writeFileSync(file, JSON.stringify(manifest));
  const line = [await bundle(), "for", "-f", file];
  const wait = (...flags: string[]) => startScript(cluster, process.execPath, ...line, ...flags);
  await (await wait()).exits(0);
  const applied = await wait("--applied");
  await applied.says(/is Pending: .*spec\.replicas differs/);
  await api.patch(manifest, { spec: { replicas: 2 } });
  await applied.exits(0);
});

describe.concurrent("init-container.md", () => {
  async function afterOldRelease() {
    const { namespace, waitFor } = await sceneOn(cluster);
    await api.create(job(namespace, "migrate-1-4-1"));
    const old = await waitFor({ kind: "Job", name: "migrate-1-4-1" });
    await awaitPhase(api, old, "Succeeded", patiently);
    return namespace;
  }

  // test/node/for.test.ts runs it in a real container.
  test("the init container's line waits for this release's Job, with the Role's rights", async () => {
    const namespace = await afterOldRelease();
    const text = example("for/init-container.yaml");
    await apply(namespace, text);
    const { args } = parseAllDocuments(text).at(-1).toJS().spec.template.spec.initContainers[0];
    const token = (await kubectl(["create", "token", "web", "-n", namespace])).trim();
    const pod = { dir: cluster.dir, kubeconfig: cluster.kubeconfigWith({ token }) };
    const wait = await startScript(pod, process.execPath, await bundle(), ...args, "-n", namespace);
    await wait.says(/migrate-1-4-2.*not (found|exist)/);

    await api.create(job(namespace, "migrate-1-4-2"));
    await wait.exits(0);
  });

  test("the label holds the pod until this release's Job is complete", async () => {
    const namespace = await afterOldRelease();
    await apply(namespace, example("guides/pod-gate.yaml"));
    const podIs = (state: object) =>
      eventually(
        async () => expect(await podsOf(namespace, "web")).toMatchObject([state]),
        patiently,
      );
    await awaitMessage(api, named(namespace, "migrated-1-4-2"), /not (found|exist)/);
    await podIs({ status: { conditions: [{ reason: "SchedulingGated" }] } });

    await api.create(job(namespace, "migrate-1-4-2"));
    await podIs({ status: { phase: "Running" } });
  });
});

test.concurrent(
  "shared-gate.md: a team needs the binding, and each release waits while the gate is closed",
  async () => {
    const [platform, shop] = await Promise.all([cluster.namespace(), cluster.namespace()]);
    const moved: Edit = ["namespace: platform", `namespace: ${platform}`];
    await api.create(deployment(platform, "ingress"));
    await api.create(statefulSet(platform, "broker", { behaviour: "never-ready" }));
    await apply(platform, example("guides/shared-gate/platform.yaml", moved, ["2m", "1s"]));
    const writes = ["--verb=get,create,patch", "--resource=waitrequests"];
    await kubectl(["create", "role", "waits", "-n", shop, ...writes]);
    await kubectl(["create", "rolebinding", "waits", "-n", shop, "--role=waits", "--user=alice"]);
    const release = (version: string, group = "shop-team") => {
      const text = example(
        "guides/shared-gate/team.yaml",
        moved,
        ["1.4.2", version],
        ["15s", "1s"],
      );
      return apply(shop, text, "--as=alice", `--as-group=${group}`);
    };
    const [gate, request] = [named(platform, "ready"), named(shop, "platform")];
    const expectHeldBy = async (text: RegExp) =>
      expect((await awaitMessage(api, request, text, patiently)).status.phase).toBe("Waiting");

    await eventually(() =>
      expect(release("1.4.1", "strangers")).rejects.toThrow(/needs "get" on waitrequests.*"ready"/),
    );
    await eventually(() => release("1.4.1"));
    await expectHeldBy(/broker/);
    await setPods(platform, "broker", "ready");
    await awaitPhase(api, request, "Succeeded", patiently);

    await setPods(platform, "broker", "never-ready");
    await awaitPhase(api, gate, "Waiting", patiently);
    expect((await api.get(request)).status.phase).toBe("Succeeded");
    await release("1.4.2");
    await expectHeldBy(/broker/);
    await api.patch(gate, { spec: { timeout: "0s" } });
    await expectHeldBy(/it can recover/);
    await setPods(platform, "broker", "ready");
    await awaitPhase(api, request, "Succeeded", patiently);

    await api.patch(gate, { spec: { cancel: true } });
    await awaitPhase(api, gate, "Cancelled");
    await release("1.4.3");
    await awaitPhase(api, request, "Failed");
  },
  240_000,
);

/** For each release, what each of its counters gains between two scrapes. */
const TRAFFIC = {
  "1.4.1": { 200: 100_000, 500: 0 },
  "1.4.2": { 200: 999, 500: 1 },
  flawless: { 200: 1000 },
  failing: { 200: 600, 500: 400 },
  idle: { 200: 0, 500: 0 },
};
const exporter = await httpServer((_, reply) => {
  // Far from zero, where Prometheus cuts a counter's extrapolation short.
  const scrapes = 1000 + exporter.calls.length;
  const lines = Object.entries(TRAFFIC).flatMap(([version, codes]) =>
    Object.entries(codes).map(
      ([code, gain]) =>
        `http_requests_total{version="${version}",code="${code}"} ${gain * scrapes}\n`,
    ),
  );
  reply.writeHead(200, { "content-type": "text/plain; version=0.0.4" }).end(lines.join(""));
});
const prometheus = await startPrometheus("api", exporter.address);
afterAll(() => prometheus.stop().then(stopServers));

describe.concurrent("promotion.md", () => {
  const SOAK = 2000;
  const QUICK: Edit[] = [
    ["prometheus.monitoring:9090", prometheus.address],
    ["interval: 30s", "interval: 1s"],
    ["stableFor: 30m", `stableFor: ${SOAK}ms`],
  ];
  const promotion = example("guides/promotion.yaml", ...QUICK);
  const [, errors] = parse(promotion).spec.targets;
  const scraped = () =>
    prometheus.until(async () =>
      expect(await prometheus.query("rate(http_requests_total[5m])")).not.toEqual([]),
    );
  function roll(namespace: string, version: string) {
    const podSpec = { containers: [{ name: "app", image: `simulated/ready:${version}` }] };
    return api.apply(deployment(namespace, "api", { podSpec, labels: { version } }));
  }

  test("one request promotes a release, and fails the next on its error rate", async () => {
    const namespace = await cluster.namespace();
    const request = named(namespace, "promote");
    const [wait, approve] = guide("promotion").match(/^(waitrequest|kubectl) .*/gm);
    const type = (line: string, release: string) =>
      startScript(cluster, "/bin/sh", "-c", `RELEASE=${release}; ${line}`);
    const pipeline = (release: string) => type(`${wait} -n ${namespace}`, release);
    const smokeTests = async () =>
      (await api.list(ref("batch/v1", "Job", { namespace }))).map(
        ({ spec }) => spec.template.spec.containers[0].env[0].value,
      );
    await Promise.all([
      api.apply(ref("v1", "Namespace", { name: "approvals" })),
      api.create(cronJob(namespace, "smoke-test", { container: { image: "simulated/exit-0" } })),
      scraped(),
    ]);
    await apply(namespace, promotion);

    await roll(namespace, "flawless");
    const first = await pipeline("flawless");
    await awaitHeld(request, { soak: "Met", errors: "Met", approval: "NotFound" });
    await setPods(namespace, "api", "never-ready");
    await awaitHeld(request, { soak: "Pending" });
    await (await type(approve, "flawless")).exits(0);
    await awaitHeld(request, { soak: "Pending", approval: "Met", smoke: "NotStarted" });
    const mended = Date.now();
    await setPods(namespace, "api", "ready");
    await first.exits(0);
    // A slow machine can only add to this.
    expect(Date.now() - mended).toBeGreaterThanOrEqual(SOAK);

    await (await type(approve, "failing")).exits(0);
    const second = await pipeline("failing");
    await second.says('no run for release "failing" has begun');
    await roll(namespace, "failing");
    const [message] = /^errors: .*/m.exec(guide("promotion"));
    expect(await second.exits(1)).toContain("0.4 is above max 0.01");
    expect(await api.get(request)).toMatchObject({
      metadata: { generation: 1 },
      status: { phase: "Failed", release: "failing", message },
    });
    expect(await smokeTests()).toEqual(["flawless"]);
  }, 240_000);

  const AS_IS: Edit = ["", ""];
  test.for<[string, string, Edit, string]>([
    ["0.1% errors", "1.4.2", AS_IS, "InRange"],
    ["no traffic", "idle", AS_IS, "NotANumber"],
    ["no metrics", "unscraped", AS_IS, "NoData"],
    ["another name for code", "flawless", ["code!~", "status!~"], "OutOfRange"],
    ["the trap of a last vector(0)", "unscraped", [/$/g, " or vector(0)"], "InRange"],
    ["the trap of 5..", "failing", ['code!~"[1-4].."', 'status=~"5.."'], "InRange"],
    ["the trap of no version", "failing", [',version="$(release)"', ""], "InRange"],
  ])("the error rate with %s", async ([, value, [from, to], reason]) => {
    await scraped();
    const query = errors.prometheus.query.replaceAll(from, to);
    const request = await createRequest(api, await cluster.namespace(), {
      release: { value },
      targets: [{ prometheus: { ...errors.prometheus, query } }],
    });
    await awaitStatus(api, request, ({ targets }) => targets?.[0].reason === reason, patiently);
  });

  test("its office hours hold a request back", async () => {
    const { time } = parse(/`(time: .*)`/.exec(guide("promotion"))[1]);
    const later = new Date(Date.now() + 3 * 86_400_000).toUTCString().slice(0, 3);
    const targets = [{ name: "hours", time: { ...time, days: [later] } }];
    const request = await createRequest(api, await cluster.namespace(), { targets, timeout: "5d" });
    await awaitHeld(request, { hours: "OutsideWindow" });
  });

  test("the request of earlier releases' guide, with http and cel, still works", async () => {
    const namespace = await cluster.namespace();
    const request = named(namespace, "promote");
    async function promote(version: string) {
      await api.create(ref("v1", "ConfigMap", { namespace, name: `api-${version}` }));
      const edits: Edit[] = [
        ["1.4.2", version],
        ["approvals", namespace],
        [/from: .*\]/g, 'from: "00:00", until: "24:00"'],
      ];
      await apply(
        namespace,
        example("../test/cluster/docs/earlier/promotion.yaml", ...QUICK, ...edits),
      );
    }
    await Promise.all([roll(namespace, "1.4.2"), scraped()]);
    await promote("1.4.2");
    await awaitPhase(api, request, "Succeeded", patiently);
    await promote("failing");
    await awaitHeld(request, { soak: "WhenNotMet", errors: "WrongBody", approval: "Met" });
  }, 240_000);
});

test.concurrent(
  "teardown.md: each step names what holds it, and the next does not start",
  async () => {
    const [users, system] = await Promise.all([sceneOn(cluster), sceneOn(cluster)]);
    const { crd, one, target } = await users.custom("Widget");
    const hold = (object: KubeObject, ...finalizers: string[]) =>
      api.patch(object, { metadata: { finalizers } });
    const settings = await api.create(system.core("ConfigMap", "settings"));
    await Promise.all([hold(one, "example.com/backup"), hold(settings, "example.com/audit")]);
    const namespace = ref("v1", "Namespace", { name: system.namespace });
    const path = join(ROOT, "examples", "guides/teardown.sh");
    const script = await startScript(cluster, path, system.namespace, crd.metadata.name);

    await script.says("being deleted, held by finalizer example.com/backup");
    expect((await api.get(namespace)).metadata.deletionTimestamp).toBeUndefined();
    await hold(one);
    await script.says(/configmaps.*example\.com\/audit|example\.com\/audit.*configmaps/);
    expect((await api.get(crd)).metadata.deletionTimestamp).toBeUndefined();
    await hold(settings);
    await script.exits(0);
    expect([await api.find(namespace), await api.find(crd)]).toEqual([null, null]);

    const late = await users.waitFor({ kind: "crd", name: crd.metadata.name, for: "delete" });
    await awaitPhase(api, late, "Succeeded");
    await awaitMessage(api, await users.waitFor({ ...target, for: "delete" }), "is not served");
  },
  240_000,
);

test.concurrent("stuck.md: its commands explain a wait, cancel it and run it again", async () => {
  const namespace = await cluster.namespace();
  await api.create(deployment(namespace, "web"));
  await api.create(deployment(namespace, "api", { behaviour: "missing" }));
  await apply(namespace, example("shop.yaml"));
  const request = named(namespace, "shop");
  await awaitHeld(request, { "Deployment/web": "Met" });
  await awaitMessage(api, request, "ImagePullBackOff", patiently);
  const [ask] = /waitrequest why wr[^`]*/.exec(guide("stuck"));
  const why = await startScript(cluster, "/bin/sh", "-c", `${ask} -n ${namespace}`);
  expect((await why.exits(1)).split("\n")).toEqual([
    expect.stringMatching(/^Pod \S+\/api-.*ImagePullBackOff/),
    `  └ Deployment ${namespace}/api  0 of 1 available`,
    `      └ WaitRequest ${namespace}/shop  Waiting`,
    "",
  ]);

  const [cancel, again] = guide("stuck").match(/^kubectl patch .*/gm);
  const type = async (line: string) =>
    (await startScript(cluster, "/bin/sh", "-c", `${line} -n ${namespace}`)).exits(0);
  await type(cancel);
  await awaitPhase(api, request, "Cancelled");
  await kubectl(["set", "image", "-n", namespace, "deploy/api", "app=simulated/ready"]);
  await type(again);
  await awaitPhase(api, request, "Succeeded", patiently);
});

test.concurrent("hub.md: a hub waits on spokes that it may only list and watch", async () => {
  const [home, shop] = await Promise.all([hub.namespace(), cluster.namespace()]);
  const contexts = Object.entries({ hub, "eu-west": cluster, "us-east": cluster });
  const kubeconfig = join(cluster.dir, `${home}.kubeconfig`);
  const config = {
    clusters: contexts.map(([name, { server, dir }]) => ({
      name,
      cluster: { server, "certificate-authority": join(dir, "apiserver.crt") },
    })),
    users: contexts.map(([name, { token }]) => ({ name, user: { token } })),
    contexts: contexts.map(([name]) => ({ name, context: { cluster: name, user: name } })),
  };
  writeFileSync(kubeconfig, JSON.stringify(config));
  expect(example("guides/hub/spoke.yaml")).toContain("verbs: [list, watch]");
  const script = join(ROOT, "examples", "guides/hub/join.sh");
  for (const spoke of ["eu-west", "us-east"]) {
    const admin = { dir: cluster.dir, kubeconfig };
    await (await startScript(admin, script, spoke, shop, "hub", home)).exits(0);
  }
  await api.create(deployment(shop, "api", { behaviour: "missing" }));
  const input = example("guides/hub/request.yaml", ["namespace: shop", `namespace: ${shop}`]);
  await hub.kubectl(["apply", "-n", home, "-f", "-"], { input });
  const request = named(home, "everywhere");
  const blocked = /api@eu-west: in cluster eu-west, .*ImagePullBackOff.*api@us-east/;
  const { status } = await awaitMessage(hub.api, request, blocked, patiently);
  expect(status.message).not.toContain("cannot look");
  await kubectl(["set", "image", "-n", shop, "deploy/api", "app=simulated/ready"]);
  await awaitPhase(hub.api, request, "Succeeded", patiently);
});
