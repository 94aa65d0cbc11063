import { describe, expect, test } from "vitest";
import {
  awaitPhase,
  bundle,
  BUSYBOX,
  nodeCluster,
  run,
  sceneOn,
  startOperator,
  waitRequest,
} from "../harness";
import { cronJob } from "../harness/cron-jobs";

const cluster = await nodeCluster();
const { api, kubectl } = cluster;
await startOperator(cluster);
const JOB = { job: { cronJob: "smoke" } };
const PATIENCE = { timeout: 120_000 };

const shell = (name: string, script: string) => ({
  name,
  image: BUSYBOX,
  imagePullPolicy: "Never",
  command: ["sh", "-c", script],
});

async function scene(script: string, podSpec: object = {}) {
  const base = await sceneOn(cluster);
  const pod = { automountServiceAccountToken: false, ...podSpec };
  await api.create(
    cronJob(base.namespace, "smoke", { container: shell("test", script), podSpec: pod }),
  );
  return base;
}

describe.concurrent("a job target", { timeout: 200_000 }, () => {
  test("passes, and each container sees the release as text", async () => {
    const PRINT = 'echo "$WAITREQUEST_RELEASE"';
    const { namespace, wait } = await scene(PRINT, { initContainers: [shell("first", PRINT)] });
    const value = "v1 $(KUBERNETES_SERVICE_HOST) $$ $";
    await awaitPhase(api, await wait(JOB, { release: { value } }), "Succeeded", PATIENCE);
    const logs = ["logs", "-n", namespace, "-l", "job-name", "--all-containers"];
    expect(await kubectl(logs)).toBe(`${value}\n${value}\n`);
  });

  // The line that it prints is nowhere in the pod's spec, so only the log can show it.
  const FAILS = "echo expected $((6 * 7)) orders; exit 3";

  test("names the pod and the cause of a failure", async () => {
    const { namespace, wait } = await scene(FAILS);
    const { status } = await awaitPhase(api, await wait(JOB), "Failed", PATIENCE);
    const [, pod] = /pod (smoke-\S+): container test: exit code 3/.exec(status.message) ?? [];
    expect(pod, status.message).toBeDefined();
    expect(await kubectl(["logs", "-n", namespace, pod])).toContain("expected 42 orders");
  });

  test("has its pod's log shown by for --logs", async () => {
    const { namespace } = await scene(FAILS);
    const { code, stdout, stderr } = await run(
      process.execPath,
      [await bundle(), "for", "-f", "-", "--logs"],
      {
        env: { HOME: cluster.dir, KUBECONFIG: cluster.kubeconfig },
        input: JSON.stringify(waitRequest(namespace, { targets: [JOB], timeout: "2m" })),
      },
    );
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining("expected 42 orders")]);
  });
});
