// The main signal is good, but the cluster shows that what was asked for is not in force.
import { describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  deployment,
  eventually,
  pod,
  ref,
  RUNNERS,
  sceneOn,
  sharedCluster,
  statefulSet,
} from "../../harness";

const cluster = await sharedCluster({ controllers: true });
const { api } = cluster;
const patiently = { timeout: 60_000 };
const containers = image => ({ containers: [{ name: "app", image }] });
const statusOf = async object => (await api.get(object)).status;

describe.concurrent.each(RUNNERS)("run by %s", runner => {
  test("D13: a partitioned StatefulSet is not met by the pods below its partition", async () => {
    const { namespace, core, waitFor } = await sceneOn(cluster, runner);
    const updateStrategy = { rollingUpdate: { partition: 2 } };
    const spec = { replicas: 4, updateStrategy };
    const set = await api.create(statefulSet(namespace, "db", { spec }));
    const reaches = wanted =>
      eventually(async () => expect(await statusOf(set)).toMatchObject(wanted), patiently);
    const roll = (image, rest = {}) =>
      api.patch(set, { spec: { template: { spec: containers(image) }, ...rest } });
    await reaches({ availableReplicas: 4 });
    await roll("simulated/ready:bad");
    await reaches({ observedGeneration: 2, updatedReplicas: 2, availableReplicas: 4 });
    const target = { kind: "StatefulSet", name: "db" };
    await awaitPhase(api, await waitFor(target), "Succeeded");

    // A finalizer keeps the first pod that the revert replaces, and so the moment of the revert.
    const last = core("Pod", "db-3");
    await api.patch(last, { metadata: { finalizers: ["example.com/hold"] } });
    const request = await waitFor({ ...target, when: ["cel=metadata.generation == 3"] });
    await roll("simulated/ready");
    const { status } = await awaitMessage(api, request, /of 2 updated|4 of 4 available$/);
    expect(status.phase).toBe("Waiting");
    await api.patch(last, { metadata: { finalizers: null } });
    await awaitPhase(api, request, "Succeeded", patiently);
    const images = (await api.list(core("Pod", ""))).map(each => each.spec.containers[0].image);
    expect(images).toEqual(Array(4).fill("simulated/ready"));
  });

  test("a set of pods waits for a workload that has no pods yet", async () => {
    const { namespace, waitFor } = await sceneOn(cluster, runner);
    const labels = { release: "shop" };
    await api.create(pod(namespace, "old", { labels }));
    await api.create(deployment(namespace, "unrelated", { spec: { paused: true } }));
    const late = await api.create(
      deployment(namespace, "late", { labels, spec: { paused: true } }),
    );
    const request = await waitFor({ kind: "Pod", selector: { matchLabels: labels } });
    await awaitMessage(api, request, "1 of 1 met, but the rollout of Deployment/late is not");
    await api.patch(late, { spec: { paused: false } });
    await awaitPhase(api, request, "Succeeded");
  });

  test.for(["directly", "through a ReplicaSet"])(
    "a set of pods waits for a custom kind that controls them %s, but not for its readiness",
    async how => {
      const { namespace, custom, waitFor } = await sceneOn(cluster, runner);
      const { one } = await custom("Rollout");
      const { apiVersion, kind, metadata } = await api.patch(one, { spec: { replicas: 1 } });
      const labels = { app: "web" };
      const { selector, template } = deployment(namespace, "web", { labels }).spec;
      const owned = {
        directly: pod(namespace, "web", { labels }),
        "through a ReplicaSet": {
          ...ref("apps/v1", "ReplicaSet", { namespace, name: "one-old" }),
          spec: { replicas: 1, selector, template },
        },
      }[how];
      owned.metadata.ownerReferences = [
        { apiVersion, kind, name: "one", uid: metadata.uid, controller: true },
      ];
      await api.create(owned);
      const conditions = [{ type: "Ready", status: "False" }];
      await api.patchStatus(one, { observedGeneration: "1", conditions });
      const request = await waitFor({ kind: "Pod", selector: { matchLabels: labels } });
      const held = "1 of 1 met, but the rollout of Rollout/one is not finished: ";
      await awaitMessage(api, request, `${held}status is out of date`, patiently);
      await api.patchStatus(one, { observedGeneration: "2", currentPodHash: "new" });
      await awaitMessage(api, request, `${held}0 of 1 updated`);
      await api.patchStatus(one, { updatedReplicas: 1 });
      await awaitPhase(api, request, "Succeeded");
    },
  );

  test("D14: a pod is held until its container runs the new image", async () => {
    const { namespace, waitFor } = await sceneOn(cluster, runner);
    // No kubelet takes this pod, so its status stays as a kubelet leaves it during a slow stop.
    const podSpec = { ...containers("app:1"), schedulerName: "none" };
    const web = await api.create(pod(namespace, "web", { podSpec }));
    const report = (image, restartCount) => {
      const state = { running: { startedAt: web.metadata.creationTimestamp } };
      return api.patchStatus(web, {
        phase: "Running",
        conditions: [{ type: "Ready", status: "True" }],
        containerStatuses: [{ name: "app", image, imageID: "", ready: true, restartCount, state }],
      });
    };
    await report("docker.io/library/app:same-digest", 0);
    await awaitPhase(api, await waitFor({ kind: "Pod", name: "web" }), "Succeeded");
    await report("docker.io/library/app:1", 0);
    await eventually(() => Date.now() >= Date.parse(web.metadata.creationTimestamp) + 1000);
    await cluster.kubectl(["set", "image", "-n", namespace, "pod/web", "app=app:2"]);
    const request = await waitFor({ kind: "Pod", name: "web" });
    await awaitMessage(api, request, "app still runs docker.io/library/app:1, not app:2");
    await report("docker.io/library/app:2", 1);
    await awaitPhase(api, request, "Succeeded");
  });

  test("D15: a kind that is no longer served is not deleted until its CRD is", async () => {
    const { custom, waitFor } = await sceneOn(cluster, runner);
    const { crd, target } = await custom("Widget");
    const request = await waitFor({ ...target, for: "delete" });
    await awaitMessage(api, request, "still exists", patiently);
    await api.patch(crd, { spec: { versions: [{ ...crd.spec.versions[0], served: false }] } });
    const { status } = await awaitMessage(api, request, "no longer served", patiently);
    expect(status.phase).toBe("Waiting");
    await api.delete(crd);
    await awaitPhase(api, request, "Succeeded", patiently);
  });
});

describe.concurrent("an autoscaler", () => {
  async function autoscaled(replicas) {
    const scene = await sceneOn(cluster);
    const { namespace } = scene;
    await api.create(deployment(namespace, "api", { spec: { replicas } }));
    const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "api" };
    const hpa = await api.create({
      ...ref("autoscaling/v2", "HorizontalPodAutoscaler", { namespace, name: "api" }),
      spec: { scaleTargetRef, minReplicas: 1, maxReplicas: 9 },
    });
    return { ...scene, hpa };
  }

  test.for(["v2", "v1"])("at zero is met, as autoscaling/%s", async version => {
    const { waitFor } = await autoscaled(0);
    const target = { kind: "hpa", apiVersion: `autoscaling/${version}`, name: "api" };
    await awaitPhase(api, await waitFor(target), "Succeeded", patiently);
  });

  test("D14: is held while its status is below a raised minReplicas", async () => {
    const { hpa, waitFor } = await autoscaled(1);
    await eventually(async () => Boolean((await statusOf(hpa)).conditions), patiently);
    // There is no metrics server. This stands for what the controller writes when it has one.
    const conditions = ["AbleToScale", "ScalingActive"].map(type => ({ type, status: "True" }));
    await api.patchStatus(hpa, { currentReplicas: 1, desiredReplicas: 1, conditions });
    await api.patch(hpa, { spec: { minReplicas: 5 } });
    const request = await waitFor({ kind: "hpa", name: "api" });
    await awaitMessage(api, request, "currentReplicas is 1, below minReplicas 5");
  });
});
