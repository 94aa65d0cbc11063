// D26: `--applied`, where a commit only removes something. Each tool is the real one.
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dissocPath, mergeDeepRight } from "ramda";
import { expect, test } from "vitest";
import { bundle, deployment, ref, run, sharedPlane, tool } from "../../harness";
import { startScript } from "../../harness/scripts";

const cluster = await sharedPlane();
const env = { HOME: cluster.dir, KUBECONFIG: cluster.kubeconfig };

function release(namespace: string, tag: string) {
  const app = {
    name: "app",
    image: `app:${tag}`,
    ports: [{ containerPort: 80 }],
    env: ["KEPT", "DEBUG"].map(name => ({ name, value: "1" })),
  };
  const api = deployment(namespace, "api", { podSpec: { containers: [app] } });
  return [
    mergeDeepRight(api, { metadata: { labels: { tier: "web" } } }),
    { ...ref("v1", "Secret", { namespace, name: "api" }), stringData: { key: "value" } },
    {
      ...ref("v1", "ConfigMap", { namespace, name: "api", annotations: { note: "1" } }),
      data: { kept: "1", old: "1" },
    },
    { ...ref("v1", "Service", { namespace, name: "api" }), spec: { ports: [{ port: 80 }] } },
  ];
}

const REMOVALS = {
  "metadata.labels.tier": [0, "metadata", "labels", "tier"],
  "env[1]": [0, "spec", "template", "spec", "containers", 0, "env", 1],
  "metadata.annotations.note": [2, "metadata", "annotations"],
  "data.old": [2, "data", "old"],
};

const kubectl =
  (first: string[], later = first) =>
  (chart: string, _: string, again: boolean) =>
    cluster.kubectl([...(again ? later : first), "-f", join(chart, "templates")]);

const helm = (program: string) => async (chart: string, namespace: string) => {
  const args = ["upgrade", "--install", "-n", namespace, "shop", chart];
  const { code, stderr } = await run(tool(program), args, { env });
  expect(code, stderr).toBe(0);
};

test.concurrent.for([
  ["client-side apply", kubectl(["apply"])],
  ["server-side apply", kubectl(["apply", "--server-side"])],
  ["kubectl replace", kubectl(["create"], ["replace"])],
  ["Helm 3", helm("helm3")],
  ["Helm 4", helm("helm")],
] as const)("D26: a removal is awaited until %s delivers it", async ([, deliver]) => {
  const namespace = await cluster.namespace();
  const chart = mkdtempSync(join(cluster.dir, "chart-"));
  mkdirSync(join(chart, "templates"));
  writeFileSync(join(chart, "Chart.yaml"), "{apiVersion: v2, name: shop, version: 1.0.0}");
  const file = join(chart, "templates", "all.yaml");
  const commit = objects =>
    writeFileSync(file, objects.map(each => `---\n${JSON.stringify(each)}\n`).join(""));
  const line = [await bundle(), "for", "-f", file, "--for=create", "--applied"];
  const wait = () => startScript(cluster, process.execPath, ...line);

  // The pull policy that `latest` brings stays after the tag has changed, and is no leftover.
  commit(release(namespace, "latest"));
  await deliver(chart, namespace, false);
  let objects = release(namespace, "1");
  const removals = Object.entries(REMOVALS);
  commit(objects);
  await deliver(chart, namespace, true);

  for (const round of [0, 1]) {
    const removed = removals.filter((_, index) => index % 2 === round);
    objects = removed.reduce((rest, [, path]) => dissocPath(path, rest), objects);
    commit(objects);
    const waiting = await wait();
    for (const [field] of removed) await waiting.says(field);
    await deliver(chart, namespace, true);
    await waiting.exits(0);
  }
});
