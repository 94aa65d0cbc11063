import { describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  BUSYBOX,
  daemonSet,
  deployment,
  eventually,
  job,
  NODE_NAME,
  nodeCluster,
  pod,
  run,
  sceneOn,
  startOperator,
  statefulSet,
} from "../harness";

const cluster = await nodeCluster();
const { api } = cluster;
await startOperator(cluster);

const SLOW = { timeout: 90_000 };
const WEB = { kind: "Deployment", name: "web" };
const STRICT = { ...WEB, failOn: ["stuck"] };
const MISSING_IMAGE = { image: "localhost:1/missing:1" };
const script = (text: string) => ({ command: ["sh", "-c", text] });
const GATED = {
  readinessProbe: { exec: { command: ["test", "-e", "/tmp/go"] }, periodSeconds: 1 },
};
// Without a probe, the kubelet calls a container ready for the moment that it runs.
const CRASHING = { ...script("exit 3"), ...GATED };

const running = (container: object = {}, rest: object = {}) => ({
  podSpec: {
    terminationGracePeriodSeconds: 1,
    containers: [{ name: "app", image: BUSYBOX, ...container }],
    ...rest,
  },
});

async function scene() {
  const base = await sceneOn(cluster);
  const { namespace, core } = base;
  return {
    ...base,
    deploy: (container?: object, rest?: object) =>
      api.apply(deployment(namespace, "web", running(container, rest))),
    /** Creates the file that the pod's probe or command waits for. */
    async release(container = "app") {
      const [{ metadata }] = await api.list(core("Pod", ""));
      const touch = ["exec", "-n", namespace, metadata.name!, "-c", container];
      await eventually(() => cluster.kubectl([...touch, "--", "touch", "/tmp/go"]), SLOW);
    },
  };
}

describe.concurrent("ready", () => {
  test.for([
    ["Deployment", deployment],
    ["StatefulSet", statefulSet],
    ["DaemonSet", daemonSet],
    ["Pod", pod],
  ] as const)("holds for a %s only once its probe passes", async ([kind, build]) => {
    const { namespace, waitFor, release } = await scene();
    const request = await waitFor({ kind, name: "web" });
    await api.create(build(namespace, "web", running(GATED)));
    const { status } = await awaitMessage(api, request, "app: running, but not ready", SLOW);
    expect(status.phase).toBe("Waiting");
    await release();
    await awaitPhase(api, request, "Succeeded");
  });

  test("holds for a Service only once a pod behind it is ready", async () => {
    const { core, deploy, waitFor, release } = await scene();
    const spec = { selector: { app: "web" }, ports: [{ port: 80 }] };
    await api.create(core("Service", "web", { spec }));
    const request = await waitFor({ kind: "Service", name: "web" });
    await awaitMessage(api, request, "its selector matches no pod");
    await deploy(GATED);
    await awaitMessage(api, request, /no ready endpoint.*running, but not ready/, SLOW);
    await release();
    await awaitPhase(api, request, "Succeeded");
  });

  test("D14: holds for a pod with a new image only once its container is replaced", async () => {
    const { namespace, waitFor } = await scene();
    const ctr = ["--namespace", "k8s.io", "images", "tag", "--force", BUSYBOX];
    const aliases = ["b", "c"].map(tag => `${BUSYBOX}-${tag}`);
    expect((await run("ctr", [...ctr, ...aliases])).code).toBe(0);
    // As process 1, sleep ignores SIGTERM, so the old container stays for the grace period.
    const container = { image: aliases[0], command: ["sleep", "3600"] };
    const web = await api.create(
      pod(namespace, "web", running(container, { terminationGracePeriodSeconds: 8 })),
    );
    const target = { kind: "Pod", name: "web" };
    await awaitPhase(api, await waitFor(target), "Succeeded", SLOW);
    const containerOf = async () => (await api.get(web)).status.containerStatuses[0];
    const { image, state } = await containerOf();
    expect(image, "containerd reports another tag of the same image").toBe(BUSYBOX);
    await eventually(() => Date.now() >= Date.parse(state.running.startedAt) + 1000);
    await cluster.kubectl(["set", "image", "-n", namespace, "pod/web", `app=${aliases[1]}`]);
    const request = await waitFor(target);
    await awaitMessage(api, request, `container app still runs ${BUSYBOX}`);
    await awaitPhase(api, request, "Succeeded", SLOW);
    expect((await containerOf()).restartCount).toBe(1);
  });

  test("holds for the Node", async () => {
    const { waitFor } = await scene();
    await awaitPhase(api, await waitFor({ kind: "Node", name: NODE_NAME }), "Succeeded");
  });

  test("holds for a Job when it completes, not while its pod is ready", async () => {
    const { namespace, waitFor, release } = await scene();
    const work = running(script("until [ -e /tmp/go ]; do sleep 0.2; done"));
    const created = await api.create(job(namespace, "work", work));
    await eventually(
      async () => expect((await api.get(created)).status).toMatchObject({ ready: 1 }),
      SLOW,
    );
    const request = await waitFor({ kind: "Job", name: "work" });
    await awaitMessage(api, request, "0 of 1 complete, 1 active");
    await release();
    await awaitPhase(api, request, "Succeeded");
  });

  test.for([
    ["Job", job, "BackoffLimitExceeded"],
    ["Pod", pod, "PodFailed"],
  ] as const)("fails for a %s that failed, with the exit code", async ([kind, build, reason]) => {
    const { namespace, waitFor } = await scene();
    const request = await waitFor({ kind, name: "work" });
    await api.create(build(namespace, "work", running(CRASHING, { restartPolicy: "Never" })));
    const { status } = await awaitPhase(api, request, "Failed", SLOW);
    expect(status.targets?.[0].reason).toBe(reason);
    expect(status.message).toContain("exit code 3");
  });
});

describe.concurrent("the message names the root cause", () => {
  test("of a pod that fits no node", async () => {
    const { deploy, waitFor } = await scene();
    await deploy({ resources: { requests: { cpu: "4000" } } });
    await awaitMessage(api, await waitFor(WEB), /Unschedulable: .*1 Insufficient cpu\.$/);
  });

  test("of an init container that crashes", async () => {
    const { deploy, waitFor } = await scene();
    await deploy({}, { initContainers: [{ name: "setup", image: BUSYBOX, ...script("exit 4") }] });
    const cause = "init container setup: CrashLoopBackOff (exit code 4";
    await awaitMessage(api, await waitFor(WEB), cause, SLOW);
  });

  test("of an init container that is still running, until it ends", async () => {
    const { deploy, waitFor, release } = await scene();
    const setup = script("until [ -e /tmp/go ]; do sleep 0.2; done");
    await deploy({}, { initContainers: [{ name: "setup", image: BUSYBOX, ...setup }] });
    const request = await waitFor(STRICT);
    await awaitMessage(api, request, "init container setup: still running", SLOW);
    await release("setup");
    await awaitPhase(api, request, "Succeeded");
  });

  test("of a volume whose ConfigMap is missing, until it exists", async () => {
    const { core, deploy, waitFor } = await scene();
    await deploy(
      { volumeMounts: [{ name: "settings", mountPath: "/settings" }] },
      { volumes: [{ name: "settings", configMap: { name: "settings" } }] },
    );
    const request = await waitFor(STRICT);
    await awaitMessage(api, request, /FailedMount: .*configmap "settings" not found/, SLOW);
    await api.create(core("ConfigMap", "settings"));
    await awaitPhase(api, request, "Succeeded", SLOW);
  });

  test("of a variable whose Secret is missing, until it exists", async () => {
    const { core, deploy, waitFor } = await scene();
    await deploy({
      env: [{ name: "KEY", valueFrom: { secretKeyRef: { name: "db", key: "key" } } }],
    });
    const request = await waitFor(STRICT);
    await awaitMessage(api, request, 'CreateContainerConfigError (secret "db" not found)', SLOW);
    await api.create(core("Secret", "db", { stringData: { key: "value" } }));
    await awaitPhase(api, request, "Succeeded", SLOW);
  });
});

describe.concurrent("failOn stuck", () => {
  test.for([
    ["an invalid image name", { image: "Not An Image" }, "InvalidImageName"],
    ["a missing image", MISSING_IMAGE, "ImagePullBackOff"],
    ["a crash loop", CRASHING, "CrashLoopBackOff (exit code 3"],
  ] as const)("fails on %s, which a plain wait only reports", async ([, container, cause]) => {
    const { deploy, waitFor } = await scene();
    await deploy(container);
    const [plain, strict] = await Promise.all([waitFor(WEB), waitFor(STRICT)]);
    const { status } = await awaitPhase(api, strict, "Failed", SLOW);
    expect(status.message).toContain(`container app: ${cause}`);
    expect(status.message?.match(/pod web-/g), "no older state of the pod").toHaveLength(1);
    expect((await awaitMessage(api, plain, cause, SLOW)).status.phase).toBe("Waiting");
  });

  test("spares a rollout that replaces a stuck pod", async () => {
    const { deploy, waitFor } = await scene();
    await deploy({ image: "Not An Image" });
    const plain = await waitFor(WEB);
    await awaitMessage(api, plain, "InvalidImageName", SLOW);
    await deploy();
    await awaitPhase(api, await waitFor(STRICT), "Succeeded", SLOW);
    await awaitPhase(api, plain, "Succeeded");
  });
});
