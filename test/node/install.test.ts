import { mkdtempSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  awaitStatus,
  eventually,
  nodeCluster,
  recordVersions,
  ref,
  ROOT,
  run,
  sceneOn,
  tool,
  waitRequest,
  type KubeObject,
} from "../harness";
import {
  crd,
  IMAGE,
  installScene,
  loadImage,
  loadRelease,
  NAMESPACE,
  SYSTEM,
  WEBHOOK,
} from "./install-scene";
import { container, podScene } from "./pod-scene";

const cluster = await nodeCluster();
const { api, kubectl } = cluster;
const install = installScene(cluster);
const patiently = { timeout: 60_000 };

beforeAll(loadImage);
beforeEach(({ onTestFailed }) => onTestFailed(install.printState));
afterAll(install.removeAll);

/** Applies an example as a tenant, and returns its request. */
async function applyExample(file: string, namespace: string, name = file): Promise<KubeObject> {
  const user = await install.tenant(namespace);
  await kubectl(["apply", "-n", namespace, `--as=${user}`, "-f", `examples/${file}.yaml`]);
  return waitRequest(namespace, {}, { name });
}

async function expectBadSpecRefused(): Promise<void> {
  const { waitFor } = await sceneOn(cluster);
  // Tried again, since the Service's endpoints may trail the pods' readiness.
  await eventually(() =>
    expect(waitFor({ kind: "Pod", name: "a", for: "nonsense" })).rejects.toThrow(
      /validate\.waitrequest\.dev.* denied the request.*nonsense/s,
    ),
  );
}

async function expectDeploymentAwaited(): Promise<void> {
  const namespace = await cluster.namespace();
  const request = await applyExample("deployments-ready", namespace);
  await awaitPhase(api, request, "Waiting");
  const labels = { app: "web" };
  const volumes = [{ name: "data", emptyDir: {} }];
  const spec = { containers: [container("main")], volumes, terminationGracePeriodSeconds: 0 };
  await api.create({
    ...ref("apps/v1", "Deployment", { namespace, name: "web" }),
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  });
  await awaitPhase(api, request, "Succeeded", patiently);
}

async function expectOnlySharedLeft(): Promise<void> {
  await eventually(async () => expect(await install.pods()).toEqual([]));
  expect(await api.find(WEBHOOK)).toBeNull();
  for (const shared of [NAMESPACE, crd("peprstores.pepr.dev")]) {
    expect((await api.get(shared)).metadata).not.toHaveProperty("deletionTimestamp");
  }
}

describe("the Helm chart", () => {
  const releases = ["e336044", "cb4120e"];
  test.for(releases)("it upgrades %s, whose runs go on", { timeout: 300_000 }, async commit => {
    await install.startAfresh();
    const earlier = await loadRelease(cluster, commit);
    await install.helm(
      ...["install", "waitrequest", earlier.chart, "--wait", "--set=exec.enabled=true"],
      `--set=image.repository=${IMAGE.repository},image.tag=${commit},image.pullPolicy=Never`,
    );
    const { namespace, core, wait } = await sceneOn(cluster);
    const exists = (name: string) => ({ resource: { kind: "ConfigMap", name, for: "create" } });
    // Tried again, since the Service's endpoints may trail the pods' readiness.
    const start = (names: string[], spec = {}) =>
      eventually(() => wait(names.map(exists), { timeout: "10m", ...spec }));
    await Promise.all(["first", "open"].map(name => api.create(core("ConfigMap", name))));
    const waiting = await start(["late"]);
    const inOrder = await start(["first", "late"], { require: "InOrder" });
    const closed = await start(["late"], { mode: "Continuous" });
    const open = await start(["open"], { mode: "Continuous" });
    const before = await Promise.all([
      awaitPhase(api, waiting, "Waiting"),
      awaitStatus(api, inOrder, ({ progress }) => progress === "1/2"),
      awaitPhase(api, closed, "Waiting"),
      awaitPhase(api, open, "Succeeded"),
    ]);
    // Were the first step judged again, it would never pass.
    await api.delete(core("ConfigMap", "first"));
    const record = await install.recordRequests(namespace);

    const images = async () => (await install.pods()).map(({ spec }) => spec.containers[0].image);
    expect(await images()).toEqual(Array(4).fill(earlier.image));
    const tally = await install.applyingDuring(namespace, async () => {
      const values = ["--reuse-values", `--set=image.tag=${IMAGE.tag}`];
      await install.helm("upgrade", "waitrequest", "manifests/chart", "--wait", ...values);
      await eventually(async () => !(await images()).includes(earlier.image), patiently);
    });
    // These releases' pods record no author, so admission fails closed until a new one is ready.
    for (const refusal of tally.refusals) expect(refusal).toMatch(/failed calling webhook|author/);
    await wait([exists("late")]);

    await api.create(core("ConfigMap", "late"));
    for (const { metadata, status: first } of before) {
      const seen = () =>
        record.versions.filter(each => each.metadata.uid === metadata.uid).map(each => each.status);
      await eventually(() => expect(seen().at(-1)?.phase).toBe("Succeeded"), patiently);
      expect(first.startTime).toBeDefined();
      for (const { startTime, deadline } of seen()) {
        expect([startTime, deadline]).toEqual([first.startTime, first.deadline]);
      }
      expect(new Set(seen().map(({ phase }) => phase))).toEqual(
        new Set([first.phase, "Succeeded"]),
      );
    }
    await record.stop();
    await api.delete(core("ConfigMap", "open"));
    await awaitPhase(api, open, "Waiting");
  });

  test("it runs where only restricted pods may, with no restart", async () => {
    const pods = await install.pods();
    expect(pods.map(pod => pod.status.containerStatuses[0]?.restartCount)).toEqual([0, 0, 0, 0]);
  });

  test("the operator is process 1 on Node.js 24, not root, and cannot write its root", async () => {
    const script = `const read = file => fs.readFileSync(file, "utf8");
      JSON.stringify({
        version: process.version,
        command: read("/proc/1/cmdline").split("\\0").slice(0, 3),
        uid: fs.statSync("/proc/1").uid,
        root: read("/proc/1/mounts").match(/^\\S+ \\/ \\S+ (\\w+)/m)[1],
      })`;
    const exec = ["exec", "-n", SYSTEM, "deployment/waitrequest-watcher", "--", "node", "-p"];
    expect(JSON.parse(await kubectl([...exec, script]))).toEqual({
      version: expect.stringMatching(/^v24\./),
      command: ["node", "/app/waitrequest.mjs", "operator"],
      uid: 65532,
      root: "ro",
    });
  });

  test("two replicas that start at once serve the same certificate", async () => {
    const served = await install.served();
    expect(served).toEqual([served[0], served[0]]);
  });

  test("a bad spec is refused through the webhook's Service", expectBadSpecRefused);

  describe.concurrent("under the shipped RBAC", () => {
    test("a tenant waits for a Deployment", expectDeploymentAwaited);

    test("a tenant waits for named pods", async () => {
      const { namespace, startPod } = await podScene(cluster);
      await startPod({ name: "postgres-0" });
      const request = await applyExample("pods-ready", namespace);
      await awaitMessage(api, request, /postgres-1.*not (found|exist)/);
      await startPod({ name: "postgres-1" });
      await awaitPhase(api, request, "Succeeded");
    });

    test("a tenant runs a command in a pod", async () => {
      const scene = await podScene(cluster);
      await scene.startPod({ labels: { app: "postgres" } });
      const request = await applyExample("exec", scene.namespace, "database-accepts");
      await awaitMessage(api, request, 'has no "pg_isready" to run');
      await scene.install("pg_isready", "echo accepting connections");
      await awaitPhase(api, request, "Succeeded");
    });

    test("a tenant copies a file into a pod", async () => {
      const { namespace, startPod, sh } = await podScene(cluster);
      await startPod();
      const request = await applyExample("file-copy", namespace, "settings-loaded");
      await awaitMessage(api, request, '"/data/loaded" does not exist');
      expect(await sh("cat /data/settings.ini; touch /data/loaded")).toBe("currency = EUR\n");
      await awaitPhase(api, request, "Succeeded");
    });

    test("a probe reaches a pod's address from the operator's pod", async () => {
      const { startPod, sh, wait } = await podScene(cluster);
      const { podIP } = (await api.get(await startPod())).status as { podIP: string };
      const url = `http://${podIP}:8080/health`;
      const request = await wait({ http: { url, cel: 'self.status == "UP"' } });
      await awaitMessage(api, request, /refused/i);
      await sh(`echo '{"status":"UP"}' >/data/health; httpd -p 8080 -h /data`);
      await awaitPhase(api, request, "Succeeded");
    });

    test.for(["helm3", "helm"])("%s prints why a restricted hook Job failed", async program => {
      const namespace = await cluster.namespace();
      await kubectl(["label", "ns", namespace, "pod-security.kubernetes.io/enforce=restricted"]);
      const chart = [
        "examples/gitops/helm-hook",
        `--set=waitImage=${IMAGE.repository}:${IMAGE.tag}`,
      ];
      const installing = run(tool(program), ["install", "web", ...chart, "-n", namespace], {
        env: { HOME: cluster.dir, KUBECONFIG: cluster.kubeconfig },
      });
      const request = waitRequest(namespace, {}, { name: "web-wait" });
      await awaitPhase(api, request, "Waiting");
      await api.patch(request, { spec: { cancel: true } });
      const { code, stdout, stderr } = await installing;
      expect({ code, output: stdout + stderr }).toEqual({
        code: 1,
        output: expect.stringContaining("Cancelled"),
      });
    });

    test("a tenant who was not granted probes is refused one", async () => {
      await expect(applyExample("tcp", await cluster.namespace())).rejects.toThrow(
        /denied the request.*probes\.waitrequest\.dev/s,
      );
    });
  });

  test("an upgrade that replaces every pod keeps a running wait, and refuses no apply", async () => {
    const { namespace, core, waitFor } = await sceneOn(cluster);
    const request = await waitFor(
      { kind: "ConfigMap", name: "late", for: "create" },
      { timeout: "10m" },
    );
    const { startTime, deadline } = (await awaitPhase(api, request, "Waiting")).status;
    const record = await recordVersions(api, request);
    const old = (await install.pods()).map(pod => pod.metadata.uid);

    const tally = await install.applyingDuring(namespace, async () => {
      // Both Deployments take this value as a flag, so both roll.
      await install.release("upgrade", "exec.enabled=true", "logLevel=debug");
      const replaced = async () => (await install.pods()).every(p => !old.includes(p.metadata.uid));
      await eventually(replaced, patiently);
    });
    expect(tally.refusals).toEqual([]);
    expect(tally.admitted).toBeGreaterThan(10);

    await api.create(core("ConfigMap", "late"));
    await eventually(() => record.versions.at(-1)?.status?.phase === "Succeeded", patiently);
    record.stop();
    const statuses = record.versions.map(({ status }) => status);
    expect(deadline).toBeDefined();
    for (const status of statuses) expect(status).toMatchObject({ startTime, deadline });
    expect([...new Set(statuses.map(status => status?.phase))]).toEqual(["Waiting", "Succeeded"]);
  });

  test("uninstalling removes the operator, and leaves what Pepr modules share", async () => {
    await install.helm("uninstall", "waitrequest", "--wait");
    await expectOnlySharedLeft();
  });

  test("after a new install, the watcher takes over the Lease that was left", async () => {
    const lease = ref("coordination.k8s.io/v1", "Lease", {
      namespace: SYSTEM,
      name: "waitrequest",
    });
    const holder = async () => (await api.get(lease)).spec.holderIdentity;
    const before = await holder();
    // A certificate is kept until it is due, so the first install's would last a year.
    await kubectl(["delete", "secret/waitrequest-webhook-tls", "-n", SYSTEM, "--ignore-not-found"]);
    await install.release("install", "certificate.lifetime=30s");
    await eventually(async () => ![before, "", undefined].includes(await holder()), patiently);
  });

  test("a certificate near expiry is replaced with no failed apply", async () => {
    const tally = await install.applyingDuring(await cluster.namespace(), async () => {
      // After two renewals, the certificate that was served first has expired and left the caBundle.
      for (let renewals = 0; renewals < 2; renewals++) {
        const before = await install.served();
        const renewed = async () => (await install.served()).every(now => !before.includes(now));
        await eventually(renewed, { ...patiently, interval: 500 });
      }
    });
    expect(tally.refusals).toEqual([]);
    expect(tally.admitted).toBeGreaterThan(10);
  });
});

describe("the plain YAML", () => {
  const overlay = mkdtempSync(join(cluster.dir, "overlay-"));
  const kustomization = {
    resources: [relative(overlay, join(ROOT, "manifests"))],
    images: [{ name: "waitrequest", newName: IMAGE.repository, newTag: IMAGE.tag }],
  };
  writeFileSync(join(overlay, "kustomization.yaml"), JSON.stringify(kustomization));
  beforeAll(install.removeAll);

  test("it installs on an empty cluster, refuses a bad spec and ends a wait", async () => {
    await kubectl(["apply", "-k", "manifests/shared"]);
    await kubectl(["apply", "-k", overlay]);
    await kubectl(["rollout", "status", "deployment", "-n", SYSTEM, "--timeout=90s"]);
    await expectBadSpecRefused();
    await expectDeploymentAwaited();
  });

  test("the running operator causes no drift", async () => {
    const diff = await cluster.tryKubectl(["diff", "-k", overlay], {
      env: { PATH: process.env.PATH },
    });
    expect(diff).toMatchObject({ code: 0, stdout: "" });
  });

  test("L9: deleting it leaves what Pepr modules share", async () => {
    await kubectl(["delete", "-k", overlay]);
    await expectOnlySharedLeft();
  });
});
