import { createHash, randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import { awaitMessage, awaitPhase, eventually, recordVersions, startOperator } from "../harness";
import { nodeCluster } from "../harness/node";
import { container, podScene } from "./pod-scene";

const cluster = await nodeCluster();
const { api } = cluster;
const operator = await startOperator(cluster);
const { wait, sh, core, startPod, namespace } = await podScene(cluster);
await startPod();

const digestOf = (data: Buffer | string) => createHash("sha256").update(data).digest("hex");
const big = randomBytes(900 * 1024);
const bigSecret = { data: { blob: big.toString("base64") } };
const BIG = { secret: "big", key: "blob" };
const SMALL = { configMap: "small", key: "a.txt" };
await api.create(core("Secret", "big", bigSecret));
await api.create(core("ConfigMap", "small", { data: { "a.txt": "one\n", "-empty": "" } }));

const file = (path: string, rest: object = {}) => ({ file: { pod: "app", path, ...rest } });

describe.concurrent("file", () => {
  test("900 KiB of binary arrive whole, and are not copied again while they match", async () => {
    const target = file("/data/big", { copyFrom: BIG, sha256: digestOf(big).toUpperCase() });
    await awaitPhase(api, await wait(target), "Succeeded");
    expect(await sh("sha256sum </data/big")).toContain(digestOf(big));

    const inode = await sh("stat -c %i /data/big");
    await awaitPhase(api, await wait(target), "Succeeded");
    expect(await sh("stat -c %i /data/big")).toBe(inode);
  });

  test("the example copies its settings, then waits for the app's own file", async () => {
    await cluster.kubectl(["apply", "-n", namespace, "-f", "examples/file-copy.yaml"]);
    const request = core("WaitRequest", "settings-loaded", {
      apiVersion: "waitrequest.dev/v1alpha1",
    });
    await awaitMessage(api, request, '"/data/loaded" does not exist');
    expect(await sh("cat /data/settings.ini; touch /data/loaded")).toBe("currency = EUR\n");
    await awaitPhase(api, request, "Succeeded");
  });

  test("a missing directory is named, and every key is copied once it exists", async () => {
    const request = await wait(file("/data/later", { copyFrom: { configMap: "small" } }));
    await awaitMessage(api, request, 'directory "/data/later" does not exist');
    await sh("mkdir /data/later");
    await awaitPhase(api, request, "Succeeded");
    expect(await sh("cd /data/later; ls -A; cat ./*")).toBe("-empty\na.txt\none\n");
  });

  test("a path with spaces, quotes, a backslash and a newline stays a path", async () => {
    const path = '/data/-it\'s a "file" \\n $(touch x) *\n';
    await awaitPhase(api, await wait(file(path, { copyFrom: SMALL })), "Succeeded");
    await awaitPhase(api, await wait(file(path, { sha256: digestOf("one\n") })), "Succeeded");
    expect(await sh('cat "$1"', path)).toBe("one\n");
  });

  test("a container with no shell says so, and not that the file is absent", async () => {
    const bare = { command: ["/bin/sleep", "9999"], env: [{ name: "PATH", value: "/nowhere" }] };
    await startPod({ name: "bare" }, { containers: [container("main", bare)] });
    const request = await wait(file("/bin/sleep", { pod: "bare" }), { timeout: "3s" });
    const { status } = await awaitPhase(api, request, "TimedOut");
    expect(status.message).toContain('has no "sh" to run');
    expect(status.targets?.[0]).toMatchObject({ state: "Pending", reason: "BinaryNotFound" });
  });

  test("a large copy that cannot be written ends with the cause", async () => {
    const request = await wait(file("/sys/big", { copyFrom: BIG }), { interval: "1h" });
    await awaitMessage(api, request, /cannot write "\/sys\/big": .*(Read-only|denied)/);
  });

  test("a source that disagrees with sha256 is not copied", async () => {
    const request = await wait(file("/data/wrong", { copyFrom: BIG, sha256: digestOf("") }));
    await awaitMessage(api, request, "does not match sha256");
    expect(await sh("ls /data")).not.toContain("wrong");
  });

  test("an init container gets the file that it waits for", async () => {
    const command = ["sh", "-c", "until [ -e /data/go ]; do sleep 1; done"];
    await startPod({ name: "gated" }, { initContainers: [container("gate", { command })] });
    const copy = file("/data/go", { pod: "gated", container: "gate", copyFrom: SMALL });
    const request = await wait([copy, { resource: { kind: "Pod", name: "gated" } }], {
      require: "InOrder",
    });
    await awaitPhase(api, request, "Succeeded");
  });

  test("a relative path is refused when applied", async () => {
    await expect(wait(file("data/x"))).rejects.toThrow("must be absolute");
  });
});

test.each(["container", "kubelet", "containerd"] as const)(
  "a %s killed in mid-copy leaves the old file, and a later copy tidies up",
  async victim => {
    const scene = await podScene(cluster);
    const pod = await scene.startPod();
    await api.create(scene.core("Secret", "big", bigSecret));
    await scene.sh("mkdir /data/out; echo old >/data/out/big; touch /data/stall");
    // This shell holds back the rest of a copy's input for as long as /data/stall exists.
    await scene.install(
      "sh",
      `case "$*" in *.waitrequest-*) [ -e /data/stall ] &&
         { { head -c 400000; sleep 9999; } | /bin/sh "$@"; exit; } ;; esac
       exec /bin/sh "$@"`,
    );
    const request = await scene.wait(file("/data/out/big", { copyFrom: BIG }));
    const record = await recordVersions(api, request);
    await eventually(() => scene.sh("test -s /data/out/.waitrequest-*"));

    await (victim === "container" ? cluster.killContainer(pod) : cluster.kill(victim));
    await eventually(() => record.versions.some(v => v.status?.message?.includes("pod app")));
    expect(record.versions.map(({ status }) => status?.phase)).not.toContain("Succeeded");
    expect(JSON.stringify(record.versions)).not.toContain(digestOf(big));
    record.stop();
    await api.delete(request);

    if (victim !== "container") await cluster.start(victim);
    expect(await eventually(() => scene.sh("cat /data/out/big; rm /data/stall"))).toBe("old\n");
    await awaitPhase(api, await scene.wait(file("/data/out/big", { copyFrom: BIG })), "Succeeded");
    expect(await scene.sh("ls -A /data/out; sha256sum </data/out/big")).toBe(
      `big\n${digestOf(big)}  -\n`,
    );
  },
);

test("the operator's log has no unhandled rejection, and no digest of the Secret", () => {
  const lines = operator.logs().map(line => JSON.stringify(line));
  expect(lines.filter(line => /unhandled|uncaught|"raw"/i.test(line))).toEqual([]);
  expect(lines.filter(line => line.includes(digestOf(big)))).toEqual([]);
});
