import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { KubeConfig } from "@kubernetes/client-node";
import { afterAll, expect, it, vi } from "vitest";
import { exportKubeConfig } from "../../../cli/kubeconfig";
import { tempDir } from "../../harness/processes";

const dir = tempDir();
afterAll(dir.remove);

function file(name: string) {
  const config = {
    clusters: [{ name, cluster: { server: `https://${name}.invalid` } }],
    users: [{ name, user: {} }],
    contexts: [{ name, context: { cluster: name, user: name } }],
    "current-context": name,
  };
  writeFileSync(join(dir.path, name), JSON.stringify(config));
  return join(dir.path, name);
}

it.each([
  [{}, "first"],
  [{ context: "second" }, "second"],
  [{ kubeconfig: file("third") }, "third"],
])("with %j, the operator's libraries pick the cluster that kubectl would", (flags, name) => {
  vi.stubEnv("TMPDIR", dir.path);
  vi.stubEnv("KUBECONFIG", [file("first"), file("second")].join(":"));
  exportKubeConfig(flags);
  const config = new KubeConfig();
  config.loadFromDefault();
  expect(config.getCurrentCluster().name).toBe(name);
});

it("refuses to guess a cluster", () => {
  vi.stubEnv("KUBERNETES_SERVICE_HOST", "");
  vi.stubEnv("KUBECONFIG", join(dir.path, "missing"));
  expect(() => exportKubeConfig({})).toThrow("there is no kubeconfig");
});
