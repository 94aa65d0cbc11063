import { tmpdir } from "node:os";
import { expect, it } from "vitest";
import { Entry } from "../../../capabilities/kube/kubeconfig/entry";
import { runPlugin } from "../../../capabilities/kube/kubeconfig/plugin";

const ENV = { PATH: process.env.PATH, KUBERC: "off" };
const run = (command, args, signal?) =>
  runPlugin(new Entry({ command, args, interactiveMode: "Never" }), new Entry(), ENV, signal);

it("takes the token that a plugin prints", async () => {
  const proof = await run("echo", ['{"status":{"token":"t"}}']);
  expect(proof.authorization).toBe("Bearer t");
});

it.each([
  ["exited with 7", "sh", ["-c", "exit 7"]],
  ["exited with SIGTERM", "sh", ["-c", "kill $$"]],
  ["printed more than 1 MiB", "yes", []],
  ["was not found: install it", "no-such-plugin", []],
  ["failed: spawn", tmpdir(), []],
])("says that a plugin %s", async (why, command, args) => {
  await expect(run(command, args)).rejects.toThrow(`the plugin ${command} ${why}`);
});

it("stops a plugin when its caller ends", async () => {
  const control = new AbortController();
  const proof = run("sleep", ["60"], control.signal);
  control.abort();
  await expect(proof).rejects.toThrow("the plugin sleep was stopped");
});
