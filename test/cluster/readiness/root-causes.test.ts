import { describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  daemonSet,
  deployment,
  eventually,
  job,
  pod,
  ref,
  sceneOn,
  sharedCluster,
  statefulSet,
} from "../../harness";

const cluster = await sharedCluster({ controllers: true });
const { api } = cluster;
const API = { kind: "Deployment", name: "api" };
const image = (name: string) => ({
  spec: { template: { spec: { containers: [{ name: "app", image: `simulated/${name}` }] } } },
});

async function scene() {
  const base = await sceneOn(cluster);
  return {
    ...base,
    shows: (cause: RegExp) =>
      eventually(
        async () =>
          expect(await cluster.kubectl(["get", "wr", "-n", base.namespace])).toMatch(cause),
        { timeout: 60_000, interval: 1_000 },
      ),
    async rolledOut() {
      const created = await api.create(deployment(base.namespace, "api"));
      await awaitPhase(api, await base.waitFor(API), "Succeeded");
      return created;
    },
    async limitPods(pods: string) {
      const quota = await api.create(
        base.core("ResourceQuota", "tight", { spec: { hard: { pods } } }),
      );
      await awaitPhase(api, await base.waitFor({ kind: quota.kind, name: "tight" }), "Succeeded");
    },
  };
}

describe.concurrent("kubectl get wr names the root cause", () => {
  test("of a rollout to a missing image, which fails under failOn stuck", async () => {
    const { waitFor, rolledOut, shows } = await scene();
    const workload = await rolledOut();
    await api.patch(workload, image("missing"));
    const patient = await waitFor(API);
    await shows(/Waiting .* pod api-\S+: container app: ImagePullBackOff/);
    const strict = await awaitPhase(api, await waitFor({ ...API, failOn: ["stuck"] }), "Failed");
    expect(strict.status.message).toMatch(/pod api-\S+: container app: ImagePullBackOff/);

    // The broken pod is still there when the fix is applied, but it is no longer current.
    await api.patch(workload, image("ready:2"));
    await awaitPhase(api, await waitFor({ ...API, failOn: ["stuck"] }), "Succeeded");
    await awaitPhase(api, patient, "Succeeded");
  });

  test.for([
    ["stuck", { behaviour: "missing" }, "ImagePullBackOff"],
    ["stuck=1s", { podSpec: { nodeSelector: { gpu: "yes" } } }, "Unschedulable"],
  ] as const)(
    "that fails failOn %s only at its failureThreshold",
    async ([test, options, cause]) => {
      const { namespace, wait } = await scene();
      await api.create(deployment(namespace, "api", options));
      const request = await wait({ resource: { ...API, failOn: [test] }, failureThreshold: 3 });
      const { status } = await awaitPhase(api, request, "Failed");
      expect(status.message).toMatch(RegExp(`${cause}.*3 bad checks in a row`));
    },
  );

  test.for([
    ["a crash loop", { behaviour: "crash" }, /container app: CrashLoopBackOff \(exit code 1/],
    ["an init container", { init: "crash" }, /init container init: CrashLoopBackOff/],
    ["a failing probe", { behaviour: "never-ready" }, /container app: running, but not ready/],
    [
      "an unschedulable pod",
      { podSpec: { nodeSelector: { gpu: "yes" } } },
      /Unschedulable: 0\/3 nodes/,
    ],
  ])("of %s", async ([, options, cause]) => {
    const { namespace, waitFor, shows } = await scene();
    await waitFor(API);
    await api.create(deployment(namespace, "api", options));
    await shows(cause);
  });

  test("of a quota that blocks the new pods while the old ones serve", async () => {
    const { waitFor, rolledOut, limitPods, shows } = await scene();
    const workload = await rolledOut();
    await limitPods("1");
    await api.patch(workload, image("ready:2"));
    await waitFor(API);
    await shows(/Waiting .* exceeded quota: tight/);
  });

  test.for([statefulSet, daemonSet, job])(
    "of a quota that only an Event reports (%#)",
    async build => {
      const { namespace, waitFor, limitPods, shows } = await scene();
      await limitPods("0");
      const { kind } = await api.create(build(namespace, "db"));
      await waitFor({ kind, name: "db" });
      await shows(/exceeded quota: tight/);
    },
  );

  test("of a paused rollout", async () => {
    const { waitFor, rolledOut, shows } = await scene();
    const workload = await rolledOut();
    await api.patch(workload, { spec: { ...image("ready:2").spec, paused: true } });
    await waitFor(API);
    await shows(/Waiting .* paused/);
  });

  test("of a namespace that is stuck terminating", async () => {
    const [doomed, { waitFor, shows }] = await Promise.all([scene(), scene()]);
    const metadata = {
      namespace: doomed.namespace,
      name: "held",
      finalizers: ["example.com/keep"],
    };
    await api.create(ref("v1", "ConfigMap", metadata));
    await api.delete(ref("v1", "Namespace", { name: doomed.namespace }));
    await waitFor({ kind: "ns", name: doomed.namespace, for: "delete" });
    await shows(/example\.com\/keep/);
  });

  test("of a claim that waits for its first consumer", async () => {
    const { namespace, core, waitFor, shows } = await scene();
    await api.create({
      ...ref("storage.k8s.io/v1", "StorageClass", { name: namespace }),
      provisioner: "example.com/none",
      volumeBindingMode: "WaitForFirstConsumer",
    });
    const resources = { requests: { storage: "1Gi" } };
    const spec = { storageClassName: namespace, accessModes: ["ReadWriteOnce"], resources };
    await api.create(core("PersistentVolumeClaim", "data", { spec }));
    await waitFor({ kind: "pvc", name: "data" });
    await shows(/WaitForFirstConsumer/);
  });

  test("of a Service without a ready endpoint, until it has one", async () => {
    const { namespace, core, waitFor } = await scene();
    const request = await waitFor({ kind: "svc", name: "web" });
    await api.create(
      core("Service", "web", { spec: { selector: { app: "web" }, ports: [{ port: 80 }] } }),
    );
    await awaitMessage(api, request, "no ready endpoint; its selector matches no pod");
    const web = await api.create(pod(namespace, "web", { behaviour: "never-ready" }));
    await awaitMessage(api, request, "pod web: container app: running, but not ready");
    await api.patch(web, { metadata: { annotations: { "simulated/behaviour": "ready" } } });
    await awaitPhase(api, request, "Succeeded");
  });

  test("and keeps it on a timeout, even of 0s", async () => {
    const { namespace, waitFor } = await scene();
    await api.create(deployment(namespace, "api", { behaviour: "missing" }));
    await awaitMessage(api, await waitFor(API), "ImagePullBackOff");
    const { status } = await awaitPhase(api, await waitFor(API, { timeout: "0s" }), "TimedOut");
    expect(status.message).toContain("ImagePullBackOff");
  });
});

describe.concurrent("a Job", () => {
  test.for(["ready", "condition=Complete"])(
    "that fails ends a long wait for %s at once",
    async goal => {
      const { namespace, waitFor } = await scene();
      const request = await waitFor(
        { kind: "Job", name: "migrate", for: goal },
        { timeout: "40m" },
      );
      await api.create(job(namespace, "migrate", { behaviour: "exit-1", delay: 1 }));
      const { status } = await awaitPhase(api, request, "Failed");
      expect(status.targets[0].reason).toBe("BackoffLimitExceeded");
    },
  );

  test.for([{ name: "migrate" }, { all: true }])(
    "stays met after its TTL removes it (%j)",
    async pick => {
      const { namespace, core, wait } = await scene();
      const request = await wait([
        { resource: { kind: "Job", ...pick } },
        { resource: { kind: "cm", name: "late" } },
      ]);
      await awaitPhase(api, request, "Waiting");
      const created = await api.create(
        job(namespace, "migrate", { spec: { ttlSecondsAfterFinished: 0 } }),
      );
      await eventually(async () => (await api.find(created)) === null);
      await api.create(core("ConfigMap", "late"));
      await awaitPhase(api, request, "Succeeded");
    },
  );
});
