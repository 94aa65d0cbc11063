// Causes that need a cluster of their own: a lost node, no default class, and an operator that restarts.
import { describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  createRequest,
  daemonSet,
  deployment,
  eventually,
  operatorRules,
  privateCluster,
  ref,
  restrictedAccount,
  RUNNERS,
  sceneOn,
  startOperator,
  statefulSet,
} from "../../harness";
import { installKind } from "../../harness/argocd";

const cluster = await privateCluster({ controllers: true });
const { api } = cluster;
let operator = await startOperator(cluster);
await Promise.all([
  installKind(cluster, "Rollout", { status: {} }),
  installKind(cluster, "Application"),
]);
const RBAC = "rbac.authorization.k8s.io";
const ARGO = "argoproj.io/v1alpha1";
const patience = { timeout: 100_000 };
const UNSCHEDULABLE = { podSpec: { nodeSelector: { gpu: "yes" } } };
const API = { kind: "Deployment", name: "api" };

/** An Application whose status names a Deployment with a bad image in another namespace. */
async function degraded(namespace: string) {
  const elsewhere = await cluster.namespace();
  await api.create(deployment(elsewhere, "api", { behaviour: "missing" }));
  const app = {
    ...ref(ARGO, "Application", { namespace, name: "app" }),
    spec: { destination: { name: "in-cluster" } },
    status: {
      sync: { status: "Synced" },
      health: { status: "Degraded" },
      resources: [{ group: "apps", kind: "Deployment", namespace: elsewhere, name: "api" }],
    },
  };
  await eventually(() => api.create(app));
  return { kind: "applications.argoproj.io", name: "app" };
}

describe.concurrent("the walk", () => {
  test("W3: names the pod on a node that has stopped reporting", { timeout: 150_000 }, async () => {
    const { namespace, core, waitFor } = await sceneOn(cluster);
    const capacity = { cpu: "1", memory: "1Gi", pods: "10" };
    await api.create({
      ...ref("v1", "Node", { name: "lost", labels: { lost: "yes" } }),
      spec: { taints: [{ key: "lost", effect: "NoSchedule" }] },
      status: { capacity, allocatable: capacity, conditions: [{ type: "Ready", status: "True" }] },
    });
    await api.create(
      daemonSet(namespace, "agent", { podSpec: { tolerations: [{ operator: "Exists" }] } }),
    );
    const pod = await eventually(async () => {
      const onLost = (await api.list(core("Pod", undefined))).find(
        it => it.spec.nodeName === "lost",
      );
      expect(onLost).toBeDefined();
      return onLost;
    });
    const conditions = ["Ready", "ContainersReady"].map(type => ({ type, status: "True" }));
    await api.patchStatus(pod, { phase: "Running", conditions });
    const agent = { kind: "DaemonSet", name: "agent" };
    await awaitPhase(api, await waitFor(agent), "Succeeded");
    await eventually(
      async () => (await api.get(pod)).status.conditions.some(it => it.status === "False"),
      patience,
    );
    const cause = `3 of 4 available; pod ${pod.metadata.name}: node lost has stopped reporting`;
    await awaitMessage(api, await waitFor(agent), cause);
  });

  test.for([
    ["fast", "storage class fast does not exist"],
    [undefined, "it names no storage class, and the cluster has no default storage class"],
    ["", "FailedBinding: no persistent volumes available"],
  ])("W4: names the claim, with the class %j", async ([storageClassName, cause]) => {
    const { namespace, waitFor } = await sceneOn(cluster);
    const resources = { requests: { storage: "1Gi" } };
    const spec = { storageClassName, accessModes: ["ReadWriteOnce"], resources };
    const volumeClaimTemplates = [{ metadata: { name: "data" }, spec }];
    await api.create(statefulSet(namespace, "db", { spec: { volumeClaimTemplates } }));
    await awaitMessage(
      api,
      await waitFor({ kind: "sts", name: "db" }),
      `pod db-0: claim data-db-0: ${cause}`,
    );
    await awaitMessage(
      api,
      await waitFor({ kind: "pvc", name: "data-db-0" }),
      `phase is Pending; ${cause}`,
    );
  });

  test.for(RUNNERS)("W2: goes from a Rollout to its pod, in %s", async runner => {
    const { namespace, waitFor } = await sceneOn(cluster, runner);
    const rollout = await eventually(() =>
      api.create({ ...ref(ARGO, "Rollout", { namespace, name: "web" }), spec: {} }),
    );
    await api.patchStatus(rollout, {
      observedGeneration: "1",
      phase: "Progressing",
      currentPodHash: "abc",
    });
    const set = { ...deployment(namespace, "web-abc", { behaviour: "crash" }), kind: "ReplicaSet" };
    const { name, uid } = rollout.metadata;
    set.metadata.ownerReferences = [
      { apiVersion: ARGO, kind: "Rollout", name, uid, controller: true },
    ];
    await api.create(set);
    const target = { kind: "rollouts.argoproj.io", name };
    const cause = /ReplicaSet web-abc: pod web-abc-\w+: container app: CrashLoopBackOff/;
    await awaitMessage(api, await waitFor(target), cause);
    const { status } = await awaitPhase(
      api,
      await waitFor({ ...target, failOn: ["stuck"] }),
      "Failed",
      patience,
    );
    expect(status.message).toMatch(cause);
  });

  test("W5: gives an Ingress's Warning, another condition's error, and a missing status", async () => {
    const { namespace, core, custom, waitFor } = await sceneOn(cluster);
    const ingress = await api.create({
      ...ref("networking.k8s.io/v1", "Ingress", { namespace, name: "web" }),
      spec: { defaultBackend: { service: { name: "web", port: { number: 80 } } } },
    });
    const involvedObject = { namespace, kind: "Ingress", name: "web", uid: ingress.metadata.uid };
    await api.create(
      core("Event", "web", {
        involvedObject,
        type: "Warning",
        reason: "Sync",
        message: "no certificate",
      }),
    );
    await awaitMessage(
      api,
      await waitFor({ kind: "ing", name: "web" }),
      "no address yet; Sync: no certificate",
    );

    const { one, target } = await custom("Bucket");
    const request = await waitFor(target);
    await awaitMessage(api, request, "nothing has written its status");
    const conditions = [
      { type: "Ready", status: "False", reason: "Creating" },
      { type: "Synced", status: "False", reason: "ReconcileError", message: "access denied" },
    ];
    await api.patchStatus(one, { conditions });
    await awaitMessage(api, request, "Synced=False (ReconcileError: access denied)");
  });

  test.for(RUNNERS)(
    "stuck=2s fails a cause that stands, and no slow start, in %s",
    async runner => {
      const { namespace, waitFor } = await sceneOn(cluster, runner);
      const failOn = ["stuck=2s"];
      await api.create(deployment(namespace, "api", UNSCHEDULABLE));
      const { status } = await awaitPhase(api, await waitFor({ ...API, failOn }), "Failed");
      expect(status.targets[0]).toMatchObject({
        reason: "Unschedulable",
        message: expect.stringMatching(/^stuck for 2s: pod api-\S+: Unschedulable/),
      });
      const slow = await waitFor({ kind: "Deployment", name: "slow", failOn });
      await api.create(deployment(namespace, "slow", { delay: 8 }));
      await awaitPhase(api, slow, "Succeeded");
    },
  );

  test("G4: requests that name each other do not quote each other", async () => {
    const namespace = await cluster.namespace();
    const on = (name, other) =>
      createRequest(
        api,
        namespace,
        { targets: [{ resource: { kind: "WaitRequest", name: other } }] },
        { name },
      );
    const [a] = await Promise.all([on("a", "b"), on("b", "a")]);
    const { status } = await awaitMessage(
      api,
      a,
      /request a is Waiting, on .*in turn|[Cc]ycle|each other/,
    );
    expect(status.message.length).toBeLessThan(200);
  });

  test("follows an inventory only as far as the author may read", async () => {
    const namespace = await cluster.namespace();
    const resource = await degraded(namespace);
    const rules = [{ apiGroups: ["*"], resources: ["*"], verbs: ["*"] }];
    await api.create({ ...ref(`${RBAC}/v1`, "Role", { namespace, name: "all" }), rules });
    await api.create({
      ...ref(`${RBAC}/v1`, "RoleBinding", { namespace, name: "all" }),
      roleRef: { apiGroup: RBAC, kind: "Role", name: "all" },
      subjects: [{ apiGroup: RBAC, kind: "User", name: "alice" }],
    });
    const spec = { targets: [{ resource }] };
    await awaitMessage(api, await createRequest(api, namespace, spec), "ImagePullBackOff");
    const strict = { targets: [{ resource: { ...resource, failOn: ["stuck"] } }] };
    const hers = await eventually(() => createRequest(api.as("alice"), namespace, strict));
    const { status } = await awaitMessage(
      api,
      hers,
      'user "alice" needs "get" on deployments.apps "api"',
    );
    expect(status.phase).toBe("Waiting");
    expect(JSON.stringify(status)).not.toMatch(/pod api|ImagePull/);
  });
});

test("stuck= keeps its time over a restart, and a narrowed operator names what it lacks", async () => {
  const { namespace, waitFor } = await sceneOn(cluster);
  await api.create(deployment(namespace, "api", UNSCHEDULABLE));
  const request = await waitFor({ ...API, failOn: ["stuck=1h"] });
  const { status } = await awaitMessage(api, request, "Unschedulable");
  await operator.kill();
  // As if the run had begun, and had seen the cause, an hour ago.
  const memory = JSON.parse(status.targets[0].memory);
  memory.causes[0][1] -= 3_600_000;
  await api.patchStatus(request, {
    startTime: new Date(Date.parse(status.startTime) - 3_600_000).toISOString(),
    targets: [{ ...status.targets[0], memory: JSON.stringify(memory) }],
  });
  const rules = operatorRules(
    "mutatingwebhookconfigurations",
    "deployments",
    "replicasets",
    "pods",
  );
  const { token } = await restrictedAccount(cluster, rules);
  operator = await startOperator(cluster, { kubeconfig: cluster.kubeconfigWith({ token }) });
  expect((await awaitPhase(api, request, "Failed", patience)).status.message).toContain(
    "stuck for 1h",
  );
  const outer = { targets: [{ resource: { kind: "Service", name: "web" } }] };
  await createRequest(api, namespace, outer, { name: "inner" });
  await awaitMessage(
    api,
    await waitFor({ kind: "WaitRequest", name: "inner" }),
    /cannot look for the cause: .*services/,
  );
});
