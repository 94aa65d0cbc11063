import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { BUSYBOX, eventually, nodeCluster, ref, ROOT, tempDir } from "../harness";

const cluster = await nodeCluster();
const namespace = await cluster.namespace();
const kubectl = (...args: string[]) => cluster.kubectl(["-n", namespace, ...args]);

async function runPod(name: string, image = BUSYBOX) {
  await kubectl("run", name, "--image", image, "--restart=Never");
  await kubectl("wait", "--for=condition=Ready", `pod/${name}`, "--timeout=60s");
  return ref("v1", "Pod", { namespace, name });
}

test("a pod runs an image made from a folder", async () => {
  const { path, remove } = tempDir();
  onTestFinished(remove);
  mkdirSync(join(path, "bin"));
  copyFileSync(join(ROOT, ".tools/runtime/usr/bin/busybox"), join(path, "bin/busybox"));
  writeFileSync(join(path, "greeting"), "hello");
  await cluster.importImage("localhost/own:1", path, { Cmd: ["/bin/busybox", "sleep", "600"] });
  await runPod("own", "localhost/own:1");
  expect(await kubectl("exec", "own", "--", "/bin/busybox", "cat", "/greeting")).toBe("hello");
});

test("a killed container reports exit code 137", async () => {
  await cluster.killContainer(await runPod("killed"));
  await eventually(async () =>
    expect(await kubectl("get", "pod/killed", "-o", "jsonpath={..exitCode}")).toBe("137"),
  );
});

test.for(["kubelet", "containerd"] as const)("exec fails while %s is down", async service => {
  await runPod(service);
  await cluster.kill(service);
  await expect(kubectl("exec", service, "--", "true")).rejects.toThrow("exited with 1");
  await cluster.start(service);
  await eventually(() => kubectl("exec", service, "--", "true"));
});
