import { describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  eventually,
  operatorRules,
  recordVersions,
  restrictedAccount,
  startOperator,
} from "../harness";
import { nodeCluster } from "../harness/node";
import { container, podScene } from "./pod-scene";

const cluster = await nodeCluster();
const { api } = cluster;
const rights = [
  ...operatorRules(),
  { apiGroups: [""], resources: ["pods"], verbs: ["list", "watch"] },
];
const execRight = { apiGroups: [""], resources: ["pods/exec"], verbs: ["get", "create"] };
const account = await restrictedAccount(cluster, [...rights, execRight]);
const operator = await startOperator(cluster, {
  kubeconfig: cluster.kubeconfigWith({ token: account.token }),
});
const { wait, sh, install, startPod, namespace } = await podScene(cluster);
await startPod({ labels: { app: "postgres" } });

const script = (text: string, rest: object = {}) => ({
  exec: { pod: "app", command: ["sh", "-c", text], ...rest },
});

describe.concurrent("exec", () => {
  test("the example waits for a missing binary, then for its output", async () => {
    const args = ["apply", "-n", namespace, "-f", "examples/exec.yaml", "-o", "json"];
    const request = JSON.parse(await cluster.kubectl(args));
    const { status } = await awaitMessage(api, request, 'has no "pg_isready" to run');
    expect(status.targets?.[0]).toMatchObject({ state: "Pending", reason: "BinaryNotFound" });

    await install("pg_isready", "echo starting");
    await awaitMessage(api, request, 'standard output lacks "accepting connections"');
    await install("pg_isready", "echo accepting connections");
    await awaitPhase(api, request, "Succeeded");
  });

  test("a failure shows the exit code and the last line of standard error, and no output", async () => {
    const request = await wait(script("echo private; echo first >&2; echo last >&2; exit 3"));
    const { status } = await awaitMessage(api, request, "container main: exit code 3: last");
    expect(status.phase).toBe("Waiting");
    expect(JSON.stringify(status)).not.toMatch(/private|first/);
  });

  test("arguments arrive untouched, with no shell between", async () => {
    const words = ["a b", "", "$HOME;*", "&command=x+%20", "é\n'\""];
    const stdoutContains = words.map(word => `[${word}]`).join("");
    const command = ["printf", "[%s]", ...words];
    await awaitPhase(
      api,
      await wait({ exec: { pod: "app", command, stdoutContains } }),
      "Succeeded",
    );
  });

  test("output of 1 MiB is read, and endless output is cut off", async () => {
    await awaitPhase(api, await wait(script("head -c 1048576 /dev/zero")), "Succeeded");
    const flood = await wait(script("yes"), { interval: "1h" });
    await awaitMessage(api, flood, "over the limit of 1 MiB");
  });

  test("a command that never ends is started once, and the wait times out", async () => {
    const request = await wait(script("echo run >>/data/endless; sleep 9999"), { timeout: "5s" });
    await awaitPhase(api, request, "TimedOut");
    expect(await sh("cat /data/endless")).toBe("run\n");
  });

  test("runs never overlap, and none follows the verdict", async () => {
    const slow = "echo start >>/data/runs; sleep 2; echo end >>/data/runs";
    const request = await wait(script(`${slow}; [ $(wc -l </data/runs) -ge 6 ]`));
    await awaitPhase(api, request, "Succeeded");
    // Another request's four looks take longer than a further run of this one would need.
    await awaitPhase(api, await wait(script("true"), { successThreshold: 4 }), "Succeeded");
    expect(await sh("cat /data/runs")).toBe("start\nend\n".repeat(3));
  });

  test("a pod that comes later is used, in its default container", async () => {
    const request = await wait({ exec: { pod: "late", command: ["sh", "-c", '[ "$CHOSEN" ]'] } });
    await awaitMessage(api, request, "pod late not found");
    const annotations = { "kubectl.kubernetes.io/default-container": "second" };
    const second = container("second", { env: [{ name: "CHOSEN", value: "yes" }] });
    await startPod({ name: "late", annotations }, { containers: [container("first"), second] });
    await awaitPhase(api, request, "Succeeded");
  });

  test("a NUL byte is refused when applied", async () => {
    await expect(wait(script("a\0b"))).rejects.toThrow(/command\[2\]: must not hold a NUL/);
  });
});

test.each(["kubelet", "containerd"] as const)(
  "the death of %s in mid-command is not success",
  async service => {
    const started = `/data/${service}`;
    const request = await wait(script(`touch ${started}; sleep 9999`));
    const record = await recordVersions(api, request);
    await eventually(() => sh(`test -e ${started}`));
    await cluster.kill(service);
    try {
      await eventually(() =>
        record.versions.some(
          ({ status }) => status?.phase === "Succeeded" || status?.message?.includes("pod app"),
        ),
      );
      expect(record.versions.map(({ status }) => status?.phase)).not.toContain("Succeeded");
    } finally {
      record.stop();
      await api.delete(request);
      await cluster.start(service);
    }
  },
);

test("without the right to exec, status has the API server's refusal and a hint", async () => {
  await account.grant(rights);
  const request = await wait(script("false"));
  const { status } = await awaitMessage(api, request, /cannot \w+ resource "pods\/exec"/);
  expect(status.message).toContain("exec may be turned off");
  expect(status.targets?.[0]).toMatchObject({ state: "Pending", reason: "Forbidden" });
});

test("the operator had no unhandled rejection", () => {
  const lines = operator.logs().map(line => JSON.stringify(line));
  expect(lines.filter(line => /unhandled|uncaught|"raw"/i.test(line))).toEqual([]);
});
