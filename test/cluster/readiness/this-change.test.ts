// Real controllers, and a wait that starts at once after a change. Repeats give each race its chance.
import { range } from "ramda";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import {
  awaitMessage,
  awaitPhase,
  daemonSet,
  deployment,
  eventually,
  job,
  ref,
  sceneOn,
  sharedCluster,
  statefulSet,
  waitRequest,
} from "../../harness";

const cluster = await sharedCluster({ controllers: true });
const { api } = cluster;
const API = { kind: "Deployment", name: "api" };
const PODS = { kind: "Pod", selector: { matchLabels: { app: "api" } } };
const image = name => ({
  spec: { template: { spec: { containers: [{ name: "app", image: `simulated/${name}` }] } } },
});

async function rolledOut(make = deployment, options = {}) {
  const scene = await sceneOn(cluster);
  const workload = await api.create(make(scene.namespace, "api", options));
  await awaitPhase(api, await scene.waitFor({ kind: workload.kind, name: "api" }), "Succeeded");
  return { ...scene, workload };
}

describe.concurrent("a Deployment past its progress deadline (V1)", () => {
  async function stuck() {
    const scene = await rolledOut();
    await api.patch(scene.workload, {
      spec: { ...image("missing").spec, progressDeadlineSeconds: 2 },
    });
    await awaitPhase(api, await scene.waitFor(API), "Failed");
    return scene;
  }

  test.for(range(0, 4))("succeeds when it is rolled back or fixed, round %i", async round => {
    const { workload, waitFor } = await stuck();
    const { spec } = image(round % 2 ? "ready" : "ready:2");
    const failOn = round < 2 ? [] : ["condition=Progressing=False"];
    const [request] = await Promise.all([
      waitFor({ ...API, failOn, when: ["jsonpath={.spec.progressDeadlineSeconds}=600"] }),
      api.patch(workload, { spec: { ...spec, progressDeadlineSeconds: 600 } }),
    ]);
    await awaitPhase(api, request, "Succeeded");
  });

  test("still fails if an edit does not mend it", async () => {
    const { workload, waitFor } = await stuck();
    await api.patch(workload, { spec: { revisionHistoryLimit: 3 } });
    const request = await waitFor(API);
    await awaitMessage(api, request, "may be about the rollout before");
    const { status } = await awaitPhase(api, request, "Failed");
    expect(status.message).toContain("ProgressDeadlineExceeded");
  });
});

describe.concurrent("a set of pods (V2)", () => {
  const makers = [deployment, statefulSet, daemonSet];

  test.for(range(0, 6))("is not met by the pods from before a bad image, round %i", async round => {
    const { workload, waitFor } = await rolledOut(makers[round % 3]);
    await api.patch(workload, image("missing"));
    const request = await waitFor({ ...PODS, for: round % 2 ? "ready" : "condition=Ready" });
    await awaitMessage(api, request, "ImagePullBackOff");
    expect((await api.get(request)).status.phase).toBe("Waiting");
  });

  test("waits for a paused rollout, unless it has atLeast", async () => {
    const { workload, waitFor } = await rolledOut();
    await api.patch(workload, { spec: { ...image("ready:2").spec, paused: true } });
    const request = await waitFor(PODS);
    await awaitMessage(
      api,
      request,
      "the rollout of Deployment/api is not finished: 0 of 1 updated",
    );
    await awaitPhase(api, await waitFor({ ...PODS, atLeast: 1 }), "Succeeded");
    await api.patch(workload, { spec: { paused: false } });
    await awaitPhase(api, request, "Succeeded");
  });

  test("can be awaited as Running while an ordered StatefulSet waits for it to be ready", async () => {
    const { namespace, waitFor } = await sceneOn(cluster);
    await api.create(
      statefulSet(namespace, "api", { behaviour: "never-ready", spec: { replicas: 3 } }),
    );
    await awaitPhase(
      api,
      await waitFor({ ...PODS, for: "jsonpath={.status.phase}=Running" }),
      "Succeeded",
    );
  });

  test.for(range(0, 2))("does not fail on the pods that a fix replaces, round %i", async round => {
    const { namespace, waitFor } = await sceneOn(cluster);
    const make = round % 2 ? deployment : daemonSet;
    const workload = await api.create(make(namespace, "api", { behaviour: "missing" }));
    const strict = { ...PODS, failOn: ["stuck"] };
    await awaitPhase(api, await waitFor(strict), "Failed");
    const slow = {
      template: {
        ...image("ready").spec.template,
        metadata: { annotations: { "simulated/delay": "2" } },
      },
    };
    await api.patch(workload, { spec: slow });
    await awaitPhase(api, await waitFor(strict), "Succeeded");
  });

  test("is narrowed by a field selector", async () => {
    const { waitFor } = await rolledOut(daemonSet);
    const onNode = await waitFor({ ...PODS, fieldSelector: "spec.nodeName=worker-2" });
    expect((await awaitPhase(api, onNode, "Succeeded")).status.message).toContain("1 of 1 met");
    await awaitMessage(
      api,
      await waitFor({ ...PODS, fieldSelector: "spec.colour=red" }),
      "not supported",
    );
  });
});

describe.concurrent("when (V8)", () => {
  test.for(range(0, 2))(
    "holds a request that is applied before its Deployment, round %i",
    async () => {
      const { namespace } = await rolledOut();
      const when = ['cel=spec.template.spec.containers[0].image.endsWith("/missing")'];
      const spec = { targets: [{ resource: { ...API, when, failOn: ["stuck"] } }] };
      const request = waitRequest(namespace, spec, { name: "first" });
      const input = [request, deployment(namespace, "api", { behaviour: "missing" })].map(each =>
        stringify(each),
      );
      await cluster.kubectl(["apply", "-f", "-"], { input: input.join("---\n") });
      await awaitPhase(api, request, "Failed");
    },
  );

  test("keeps an earlier Job's failure out of the verdict, and names the test", async () => {
    const { namespace, waitFor } = await sceneOn(cluster);
    const old = await api.create(job(namespace, "migrate", { behaviour: "exit-1" }));
    await awaitPhase(api, await waitFor({ kind: "Job", name: "migrate" }), "Failed");
    const when = ["jsonpath={.spec.template.spec.containers[0].image}=simulated/exit-0"];
    const request = await waitFor({ kind: "Job", name: "migrate", when, failOn: ["delete"] });
    await awaitMessage(api, request, `when[0] (${when[0]}) does not hold yet`);
    await api.delete(old);
    await api.create(job(namespace, "migrate"));
    await awaitPhase(api, request, "Succeeded");
  });
});

describe.concurrent("a Service", () => {
  async function serve(spec, options) {
    const scene = await sceneOn(cluster);
    const workload = await api.create(deployment(scene.namespace, "api", options));
    const base = { selector: { app: "api" }, ports: [{ port: 80 }] };
    const service = await api.create(scene.core("Service", "api", { spec: { ...base, ...spec } }));
    await eventually(async () => {
      const slices = await api.list(
        ref("discovery.k8s.io/v1", "EndpointSlice", { namespace: scene.namespace }),
      );
      return slices.some(slice => slice.endpoints?.some(each => each.conditions.ready));
    });
    return { workload, service, request: await scene.waitFor({ kind: "Service", name: "api" }) };
  }

  test.for(range(0, 2))(
    "is not ready on an address published for a crashing pod, round %i (V10)",
    async () => {
      const { workload, request } = await serve(
        { publishNotReadyAddresses: true },
        { behaviour: "crash" },
      );
      await awaitMessage(api, request, /no ready endpoint.*CrashLoopBackOff/);
      await api.patch(workload, image("ready"));
      await awaitPhase(api, request, "Succeeded");
    },
  );

  test("names a targetPort that no pod has (V11)", async () => {
    const { service, request } = await serve({ ports: [{ port: 80, targetPort: "web" }] });
    await awaitMessage(api, request, "no ready pod has a port named web");
    await api.patch(service, { spec: { ports: [{ port: 80, targetPort: 8080 }] } });
    await awaitPhase(api, request, "Succeeded");
  });
});

describe.concurrent("the message", () => {
  test.for(["Deployment", "Pod"])("names the worst %s of seven first (V20)", async kind => {
    const { namespace, waitFor } = await sceneOn(cluster);
    for (const name of "abcdefg") {
      await api.create(
        deployment(namespace, name, { behaviour: name === "g" ? "crash" : "never-ready" }),
      );
    }
    await awaitMessage(
      api,
      await waitFor({ kind, all: true }),
      /0 of 7 met; g[^;]*(; pod [^;]*)?CrashLoopBackOff/,
    );
  });

  test("names both containers when one outlives a Job's work (V21)", async () => {
    const { namespace, waitFor } = await sceneOn(cluster);
    const containers = [
      { name: "work", image: "simulated/exit-0" },
      { name: "proxy", image: "simulated/ready" },
    ];
    await api.create(job(namespace, "migrate", { podSpec: { containers } }));
    const request = await waitFor({ kind: "Job", name: "migrate" });
    await awaitMessage(api, request, "container work has finished, but container proxy still runs");
  });

  test.for([
    [{ httpGet: { port: 80 } }, "HTTP probe failed with statuscode: 503", /statuscode: 503/],
    [
      { exec: { command: ["check"] } },
      "password=hunter2",
      /failed: its command's output is in the pod's Events$/,
    ],
  ])(
    "gives the kubelet's reason for a failing probe, but no output (V22)",
    async ([readinessProbe, detail, shown]) => {
      const { namespace, waitFor, core } = await sceneOn(cluster);
      const containers = [{ name: "app", image: "simulated/never-ready", readinessProbe }];
      await api.create(deployment(namespace, "api", { podSpec: { containers } }));
      const { metadata } = await eventually(
        async () => (await api.list(ref("v1", "Pod", { namespace })))[0] ?? false,
      );
      const involvedObject = { kind: "Pod", namespace, name: metadata.name, uid: metadata.uid };
      const message = `Readiness probe failed: ${detail}`;
      await api.create(
        core("Event", "probe", { involvedObject, type: "Warning", reason: "Unhealthy", message }),
      );
      await awaitMessage(api, await waitFor(API), shown);
    },
  );

  test("says to delete the pod that a reverted StatefulSet never replaces (V23)", async () => {
    const { workload, waitFor, core } = await rolledOut(statefulSet);
    await api.patch(workload, image("missing"));
    const request = await waitFor({ kind: "StatefulSet", name: "api" });
    await awaitMessage(api, request, "ImagePullBackOff");
    await api.patch(workload, image("ready"));
    const { status } = await awaitMessage(api, request, /pod api-0 .* delete that pod/);
    expect(status.message).not.toContain("missing");
    await api.delete(core("Pod", "api-0"));
    await awaitPhase(api, request, "Succeeded");
  });

  test("tells what the request behind a pod gate waits for (V24)", async () => {
    const { namespace, waitFor } = await sceneOn(cluster);
    const targets = [{ resource: { kind: "ConfigMap", name: "schema" } }, { resource: API }];
    const gate = await api.create(waitRequest(namespace, { targets }, { name: "db" }));
    await api.create(
      deployment(namespace, "api", {
        podSpec: { schedulingGates: [{ name: "waitrequest.dev/db" }] },
      }),
    );
    const cause =
      /gate waitrequest.dev\/db; request db is Waiting, on ConfigMap\/schema: not found/;
    await awaitMessage(api, await waitFor(API), cause);
    // It waits for the pods that it holds, and still quotes itself only once.
    const { status } = await awaitMessage(api, gate, /request db is Waiting, on .*pod api-/);
    expect(status.message.match(/request db/g)).toHaveLength(1);
  });
});

test.concurrent("a test that a finished Job can no longer meet fails at once", async () => {
  const { namespace, waitFor } = await sceneOn(cluster);
  await api.create(job(namespace, "done"));
  const request = await waitFor({ kind: "Job", name: "done", for: "condition=Failed" });
  expect((await awaitPhase(api, request, "Failed")).status.message).toContain(
    "the Job is complete",
  );
});

test.concurrent("a token Secret and an aggregated role wait until they are filled in", async () => {
  const { namespace, waitFor, core } = await sceneOn(cluster);
  const secret = core("Secret", "token", { type: "kubernetes.io/service-account-token" });
  secret.metadata.annotations = { "kubernetes.io/service-account.name": "default" };
  await eventually(() => api.get(core("ServiceAccount", "default")));
  const role = (name, metadata, rest) => ({
    ...ref("rbac.authorization.k8s.io/v1", "ClusterRole", { name, ...metadata }),
    ...rest,
  });
  const labels = { [namespace]: "yes" };
  await api.create(
    role(
      `${namespace}-part`,
      { labels },
      { rules: [{ apiGroups: [""], resources: ["pods"], verbs: ["get"] }] },
    ),
  );
  const whole = role(
    namespace,
    {},
    { aggregationRule: { clusterRoleSelectors: [{ matchLabels: labels }] } },
  );
  for (const [object, filled] of [
    [secret, each => each.data?.token],
    [whole, each => each.rules?.length],
  ]) {
    const request = await waitFor({ kind: object.kind, name: object.metadata.name });
    await awaitMessage(api, request, "not found");
    await api.create(object);
    await awaitPhase(api, request, "Succeeded");
    expect(filled(await api.get(object))).toBeTruthy();
  }
});
