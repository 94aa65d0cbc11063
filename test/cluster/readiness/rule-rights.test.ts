// An operator that may read its targets, but not the other objects that bear on them.
import { afterAll, expect, test } from "vitest";
import {
  ApiProxy,
  awaitMessage,
  awaitPhase,
  daemonSet,
  deployment,
  operatorRules,
  pod,
  privateCluster,
  restrictedAccount,
  sceneOn,
  startOperator,
} from "../../harness";

const cluster = await privateCluster();
const { api } = cluster;
const rules = operatorRules("pods", "deployments", "daemonsets", "services", "shops");
const { token, grant } = await restrictedAccount(cluster, rules);
const proxy = await ApiProxy.start(cluster);
afterAll(() => proxy.stop());
await startOperator(cluster, {
  kubeconfig: cluster.kubeconfigWith({ server: proxy.server, token }),
});
// It needed to read CRDs only to install its own.
await grant(JSON.parse(JSON.stringify(rules).replace("customresourcedefinitions", "none")));
const READY = { conditions: [{ type: "Ready", status: "True" }] };

test.concurrent("a set of pods names the right that it needs to see their rollout", async () => {
  const { namespace, waitFor } = await sceneOn(cluster);
  const one = pod(namespace, "web");
  one.metadata.ownerReferences = [
    { apiVersion: "apps/v1", kind: "StatefulSet", name: "web", uid: "1" },
  ];
  await api.patchStatus(await api.create(one), READY);
  await awaitMessage(
    api,
    await waitFor({ kind: "Pod", all: true }),
    'cannot list resource "statefulsets"',
  );
  await awaitPhase(api, await waitFor({ kind: "Pod", all: true, atLeast: 1 }), "Succeeded");
});

test.concurrent("a set of pods does without a custom owner that it may not list", async () => {
  const { namespace, custom, waitFor } = await sceneOn(cluster);
  const { one } = await custom("Fleet");
  await api.patchStatus(one, { observedGeneration: 0 });
  const web = pod(namespace, "web");
  web.metadata.ownerReferences = [
    { apiVersion: one.apiVersion, kind: "Fleet", name: "one", uid: "1", controller: true },
  ];
  await api.patchStatus(await api.create(web), READY);
  await awaitPhase(api, await waitFor({ kind: "Pod", all: true }), "Succeeded");
});

test.concurrent("a DaemonSet is judged without the nodes", async () => {
  const { namespace, waitFor } = await sceneOn(cluster);
  await api.patchStatus(await api.create(daemonSet(namespace, "agent")), { observedGeneration: 1 });
  const { status } = await awaitPhase(
    api,
    await waitFor({ kind: "ds", name: "agent" }),
    "Succeeded",
  );
  expect(status.message).toContain("no node matches, or none is ready");
});

test.concurrent("a custom kind says that its CRD may not be read", async () => {
  const { custom, waitFor } = await sceneOn(cluster);
  const { one, target } = await custom("Shop");
  await api.patchStatus(one, READY);
  const { status } = await awaitPhase(api, await waitFor(target), "Succeeded");
  expect(status.message).toContain('needs "list" on customresourcedefinitions');
});

test.concurrent("a verdict does not wait for a root cause", async () => {
  const { namespace, waitFor } = await sceneOn(cluster);
  const pods = proxy.hold({ path: `/namespaces/${namespace}/pods` });
  const workload = await api.create(deployment(namespace, "api"));
  const counts = { observedGeneration: 1, replicas: 1, updatedReplicas: 1 };
  await api.patchStatus(workload, counts);
  const request = await waitFor({ kind: "deploy", name: "api" });
  await awaitMessage(api, request, "0 of 1 available");
  await api.patchStatus(workload, { readyReplicas: 1, availableReplicas: 1 });
  await awaitPhase(api, request, "Succeeded");
  expect(pods.calls).not.toEqual([]);
});
