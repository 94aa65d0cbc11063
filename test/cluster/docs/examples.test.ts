import { describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  awaitStatus,
  daemonSet,
  deployment,
  eventually,
  NODES,
  pod,
  ref,
  sharedCluster,
  type Cluster,
  type KubeObject,
} from "../../harness";

// Nodes go on the bare plane, where no kubelet owns them and no pod is scheduled to them.
const [cluster, bare] = await Promise.all([sharedCluster({ controllers: true }), sharedCluster()]);
const { api } = cluster;
const stuck = { behaviour: "never-ready" } as const;

async function applyExample(name: string, namespace: string, on: Cluster = cluster) {
  const args = ["apply", "-n", namespace, "-f", `examples/${name}.yaml`, "-o", "json"];
  return JSON.parse(await on.kubectl(args)) as KubeObject;
}

async function expectBlockedBy(request: KubeObject, blocker: string | RegExp, on = api) {
  const { status } = await awaitMessage(on, request, blocker);
  expect(status.phase).toBe("Waiting");
}

/** Makes the running pods of a stuck workload ready, and returns when that began. */
async function release(namespace: string, app: string, count = 1) {
  const pods = await eventually(async () => {
    const found = await api.list(ref("v1", "Pod", { namespace }), { labelSelector: `app=${app}` });
    return found.length === count && found;
  });
  const began = Date.now();
  const patch = { metadata: { annotations: { "simulated/behaviour": "ready" } } };
  await Promise.all(pods.map(each => api.patch(each, patch)));
  return began;
}

describe.concurrent("the examples", () => {
  test("shop names the missing image, and passes once that is mended", async () => {
    const namespace = await cluster.namespace();
    await applyExample("demo/workloads", namespace);
    const request = await applyExample("shop", namespace);
    await expectBlockedBy(request, /Deployment\/api: .*ImagePullBackOff/);

    await cluster.kubectl(["set", "image", "-n", namespace, "deploy/api", "app=simulated/ready"]);
    await awaitPhase(api, request, "Succeeded");
  });

  test("deployment-deleted blocks until the Deployment is gone", async () => {
    const namespace = await cluster.namespace();
    const legacy = await api.create(deployment(namespace, "legacy-api"));
    const request = await applyExample("deployment-deleted", namespace);
    await expectBlockedBy(request, "legacy-api");

    await api.delete(legacy);
    await awaitPhase(api, request, "Succeeded");
  });

  test("deployment-deleted times out naming the finalizer that holds the Deployment", async () => {
    const namespace = await cluster.namespace();
    const legacy = deployment(namespace, "legacy-api");
    legacy.metadata.finalizers = ["example.com/drain-traffic"];
    await api.create(legacy);
    const request = await applyExample("deployment-deleted", namespace);
    await api.delete(legacy);

    const { status } = await awaitPhase(api, request, "TimedOut", { timeout: 60_000 });
    expect(status.message).toContain("example.com/drain-traffic");
  });

  test("nodes-ready blocks until both nodes have been Ready for 5 looks", async ({
    onTestFinished,
  }) => {
    const ready = (status: string) => ({ conditions: [{ type: "Ready", status }] });
    const node = async (name: string, status: string) => {
      const made = await bare.api.create({ ...ref("v1", "Node", { name }), status: ready(status) });
      onTestFinished(() => bare.api.delete(made));
      return made;
    };
    await node("worker-1", "True");
    const late = await node("worker-2", "False");
    const request = await applyExample("nodes-ready", await bare.namespace(), bare);
    await expectBlockedBy(request, "worker-2", bare.api);

    const began = Date.now();
    await bare.api.patchStatus(late, ready("True"));
    await awaitPhase(bare.api, request, "Succeeded");
    // Five looks have four intervals between them. A slow machine can only add to that.
    expect(Date.now() - began).toBeGreaterThanOrEqual(4 * 2000);
  });

  test("pods-ready blocks while a named pod is missing or not ready", async () => {
    const namespace = await cluster.namespace();
    await api.create(pod(namespace, "postgres-0"));
    const request = await applyExample("pods-ready", namespace);
    await expectBlockedBy(request, /postgres-1.*not (found|exist)/);

    await api.create(pod(namespace, "postgres-1", stuck));
    await expectBlockedBy(request, /postgres-1(?!.*not (found|exist))/);

    await release(namespace, "postgres-1");
    await awaitPhase(api, request, "Succeeded");
  });

  test("deployments-ready blocks on an empty namespace, then on the slowest Deployment", async () => {
    const namespace = await cluster.namespace();
    const request = await applyExample("deployments-ready", namespace);
    await awaitPhase(api, request, "Waiting");

    await api.create(deployment(namespace, "tortoise", stuck));
    await api.create(deployment(namespace, "hare"));
    await cluster.kubectl(["rollout", "status", "-n", namespace, "deployment/hare"]);
    await expectBlockedBy(request, "tortoise");

    await release(namespace, "tortoise");
    await awaitPhase(api, request, "Succeeded");
  });

  test("namespace-settles blocks on DaemonSets, then Deployments, then pods", async () => {
    const namespace = await cluster.namespace();
    await api.create(daemonSet(namespace, "agent", stuck));
    await api.create(deployment(namespace, "storefront", stuck));
    await api.create(pod(namespace, "straggler", stuck));
    const request = await applyExample("namespace-settles", namespace);

    const stages = [
      ["agent", NODES.length],
      ["storefront", 1],
      ["straggler", 1],
    ] as const;
    for (const [index, [app, pods]] of stages.entries()) {
      const { status } = await awaitMessage(api, request, app);
      expect(status).toMatchObject({ phase: "Waiting", progress: `${index}/3` });

      const began = await release(namespace, app, pods);
      await awaitStatus(api, request, ({ targets }) => targets?.[index]?.state === "Met");
      expect(Date.now() - began).toBeGreaterThanOrEqual(4 * 1000);
    }
    await awaitPhase(api, request, "Succeeded");
  });
});
