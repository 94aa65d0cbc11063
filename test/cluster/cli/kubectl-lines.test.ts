// Real `kubectl wait` command lines, run through kubectl and through `waitrequest for`.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bundle, deployment, job, pod, ref, run, sceneOn, sharedPlane } from "../../harness";

const cluster = await sharedPlane();
const { api } = cluster;
const { namespace, core, custom } = await sceneOn(cluster);
const command = await bundle();
const is = (...types) => ({ conditions: types.map(type => ({ type, status: "True" })) });
const NOW = "2026-01-01T00:00:00Z";

async function make(object, status, labels = {}) {
  object.metadata.labels = { ...object.metadata.labels, suite: namespace, ...labels };
  const created = await api.create(object);
  return status ? api.patchStatus(created, status) : created;
}

const RUNNING = { phase: "Running", ...is("Ready", "ContainersReady") };
const [{ crd, one }] = await Promise.all([
  custom("Widget"),
  make(pod(namespace, "web-1"), RUNNING, { app: "web", tier: "front" }),
  make(pod(namespace, "web-2"), RUNNING, { app: "web", tier: "back" }),
  make(
    pod(namespace, "db"),
    { phase: "Pending", conditions: [{ type: "Ready", status: "False" }] },
    { app: "db" },
  ),
  make(pod(namespace, "batch-1"), RUNNING, { app: "batch" }),
  make(pod(namespace, "batch-2"), { phase: "Succeeded" }, { app: "batch" }),
  make(deployment(namespace, "api"), { observedGeneration: 1, ...is("Available") }),
  make(job(namespace, "migrate"), {
    startTime: NOW,
    completionTime: NOW,
    ...is("SuccessCriteriaMet", "Complete"),
  }),
  make(job(namespace, "seed"), { startTime: NOW, ...is("FailureTarget", "Failed") }),
  make(core("Secret", "tls", { stringData: { "tls.crt": "x" } })),
  make(core("Service", "lb", { spec: { type: "LoadBalancer", ports: [{ port: 80 }] } }), {
    loadBalancer: { ingress: [{ ip: "192.0.2.1" }] },
  }),
  make(ref("v1", "Node", { name: namespace }), is("Ready")),
]);
await api.patchStatus(one, is("Ready"));
const edited = await make(
  { ...deployment(namespace, "edited"), kind: "ReplicaSet" },
  { observedGeneration: 1, replicas: 1, readyReplicas: 1 },
);
await api.patch(edited, { spec: { minReadySeconds: 5 } });
const file = join(cluster.dir, `${namespace}.json`);
writeFileSync(file, JSON.stringify(deployment(namespace, "api")));

async function both(line: string, timeout: string) {
  const words = line.match(/(?:[^\s']+|'[^']*')+/g).map(word => word.replaceAll("'", ""));
  const filled = words.map(word =>
    word.replace("$NS", namespace).replace("$CRD", crd.metadata.name).replace("$FILE", file),
  );
  const args = [
    ...(words.includes("-A") ? [] : ["-n", namespace]),
    `--timeout=${timeout}`,
    ...filled,
  ];
  const env = { HOME: cluster.dir, KUBECONFIG: cluster.kubeconfig };
  const theirs = await cluster.tryKubectl(["wait", ...args]);
  return { theirs, ours: await run(process.execPath, [command, "for", ...args], { env }) };
}

describe.concurrent("a kubectl wait line", () => {
  test.for([
    "--for=condition=Ready pod/web-1",
    "--for condition=ready pods web-1 web-2",
    "pod/web-1 pod/web-2 --for=condition=ContainersReady",
    "--for=condition=Ready=false pod/db",
    "--for=condition=ready pod -l app=web",
    "--for=condition=ready po --selector=app==web,tier!=back",
    "--for=condition=ready pod -l 'tier in (front, back)'",
    "--for=condition=ready pod -lapp=web,!canary",
    "--for=condition=Ready pod -A -l suite=$NS,app=web",
    "--for=condition=Ready pods --field-selector metadata.name=web-1",
    "--for=condition=Available deployment/api --timeout=-1s",
    "--for=condition=available deployments.apps --all --timeout=0",
    "--for=condition=Available deployment.v1.apps/api --namespace=$NS",
    "--for=condition=Available -f $FILE",
    "--for=condition=complete job/migrate",
    "--for=condition=failed job seed",
    "--for=condition=Ready node/$NS",
    "--for condition=established crd/$CRD",
    "--for=condition=Ready $CRD/one",
    "--for=jsonpath='{.status.phase}'=Running pod/web-1",
    `--for=jsonpath='{.status.conditions[?(@.type=="Ready")].status}'=True pod/web-1`,
    "--for=jsonpath='{.status.loadBalancer.ingress}' service/lb",
    "--for=jsonpath='{.data.tls\\.crt}' secret/tls",
    "--for=jsonpath='{.metadata.labels.suite}'=$NS deploy,job --all",
    "--for=create secret/tls",
    "--for=delete pod/gone",
    "--for=delete pod -l app=gone",
    "--for=condition=Ready pod/web-1 -o name",
  ])("passes with both: %s", async line => {
    const { theirs, ours } = await both(line, "1m");
    expect([theirs.code, ours.code], theirs.stderr + ours.stdout + ours.stderr).toEqual([0, 0]);
  });

  test.for([
    ["--for=condition=Ready pod/db", 2],
    ["--for=condition=Ready pod -l 'app in (web,db)'", 2],
    ["--for=condition=Ready pod -l app=none", 2],
    ["--for=condition=Ready pod/absent", 2],
    ["--for=jsonpath='{.status.phase}'=Running pod/db", 2],
    ["--for=delete pod/web-1", 2],
    ["--for=create secret/absent", 2],
    ["--for=condition=Ready gizmo/one", 2],
    ["--for=condition=complete job/seed --timeout=5s", 1],
    ["--for=condition=Ready pod", 3],
    ["--for=condition=Ready pod/db -l app=db", 3],
    ["--for=Available deploy/api", 3],
  ])("fails with both: %s", async ([line, code]) => {
    const { theirs, ours } = await both(line, code === 2 ? "1s" : "1m");
    expect([theirs.code, ours.code], theirs.stderr + ours.stdout + ours.stderr).toEqual([1, code]);
  });

  test.for([
    ["--for=condition=Ready pod -l app=batch", 1, 0],
    ["secret/tls", 1, 0],
    ["--for=jsonpath='{.status.readyReplicas}'=1 rs/edited", 0, 2],
    ["--for=delete pod/api-*", 0, 3],
  ])("differs on purpose, as the docs say: %s", async ([line, kubectl, waitrequest]) => {
    const { theirs, ours } = await both(line, "5s");
    expect([theirs.code, ours.code], theirs.stderr + ours.stdout).toEqual([kubectl, waitrequest]);
    expect(readFileSync("docs/migrating.md", "utf8")).toContain(`\`${line}\``);
  });
});

describe("S14: a category", () => {
  const ours = (...args: string[]) =>
    run(process.execPath, [
      command,
      "for",
      "all",
      "-n",
      namespace,
      "--kubeconfig",
      cluster.kubeconfig,
      ...args,
    ]);

  test.concurrent.each([
    ["-l app=web --for=condition=Ready --timeout=30s", 0, "Succeeded"],
    ["-l app=db --for=condition=Ready --timeout=0", 2, "db"],
    ["-l app=none --for=delete --timeout=30s", 0, "Succeeded"],
    ["-l app=none", 3, "no object of them matches"],
    ["-l app=db --require=Any", 3, "name the kinds"],
  ])("all %s exits with %i", async (line, code, said) => {
    const result = await ours(...line.split(" "));
    expect(result.stdout + result.stderr).toContain(said);
    expect(result.code).toBe(code);
  });
});
