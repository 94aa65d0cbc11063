import { mkdtempSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  eventually,
  nodeCluster,
  recordVersions,
  ref,
  ROOT,
  sceneOn,
  waitRequest,
  type KubeObject,
} from "../harness";
import { crd, IMAGE, installScene, loadImage, NAMESPACE, SYSTEM, WEBHOOK } from "./install-scene";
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
  beforeAll(install.startAfresh);

  test("it installs where only restricted pods may run, with no restart", async () => {
    await install.release("install", "exec.enabled=true");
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

  test("a certificate near expiry is replaced with no failed apply", async () => {
    // A certificate is kept until it is due, so the first install's would last a year.
    await kubectl(["delete", "secret/waitrequest-webhook-tls", "-n", SYSTEM, "--ignore-not-found"]);
    await install.release("install", "certificate.lifetime=30s");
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

  test("deleting manifests/operator leaves what Pepr modules share", async () => {
    await kubectl(["delete", "-k", "manifests/operator"]);
    await expectOnlySharedLeft();
  });
});
