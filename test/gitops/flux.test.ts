// Only the flux command runs here. Its controllers do not, so kubectl applies what it builds.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import {
  awaitMessage,
  awaitPhase,
  bundle,
  eventually,
  job,
  ref,
  ROOT,
  run,
  sharedCluster,
  statefulSet,
  tool,
  waitRequest,
} from "../harness";

const cluster = await sharedCluster({ controllers: true });
const { api, dir } = cluster;
const namespace = await cluster.namespace();
// A copy, since flux writes into the folder that it builds.
const repo = join(dir, `flux-${namespace}`);
cpSync(join(ROOT, "examples/gitops/flux"), repo, { recursive: true });
const edit = (file: string, from: string, to: string) =>
  writeFileSync(join(repo, file), readFileSync(join(repo, file), "utf8").replaceAll(from, to));
// Variable substitution is turned on, to show that it leaves `$(release)` alone.
const postBuild = "postBuild: { substitute: { release: replaced, tag: v1 } }";
edit(
  "kustomizations.yaml",
  "targetNamespace: shop",
  `targetNamespace: ${namespace}\n  ${postBuild}`,
);
edit("app/deployment.yaml", "YOUR_IMAGE", '"registry:5000/web:${tag}"');

const env = { HOME: dir, KUBECONFIG: cluster.kubeconfig };

/** The command reads Kustomizations, so their CRD, which it carries within itself, must be served. */
async function installDefinitions() {
  const args = ["install", "--export", "--components=kustomize-controller"];
  const { code, stdout, stderr } = await run(tool("flux"), args, { env });
  expect(code, stderr).toBe(0);
  const objects = parseAllDocuments(stdout).map(each => each.toJS());
  await api.apply(objects.find(each => each?.kind === "CustomResourceDefinition"));
  await api.apply(ref("v1", "Namespace", { name: "flux-system" }));
  await eventually(() => cluster.kubectl(["apply", "-f", join(repo, "kustomizations.yaml")]));
}

function flux(verb: string, name: string, ...flags: string[]) {
  const definitions = join(repo, "kustomizations.yaml");
  const files = ["--path", join(repo, name), "--kustomization-file", definitions];
  return run(tool("flux"), [verb, "kustomization", name, ...files, ...flags], { env });
}
const diff = (name: string) => flux("diff", name, "--progress-bar=false");

async function apply(name: string) {
  const { code, stdout, stderr } = await flux("build", name, "--dry-run");
  expect(code, stderr).toBe(0);
  const built = join(repo, `${name}.built.yaml`);
  writeFileSync(built, stdout);
  const asFlux = ["--server-side", "--field-manager=kustomize-controller"];
  await cluster.kubectl(["apply", ...asFlux, "-f", built]);
}

function migration(image: string) {
  const made = job(namespace, "migrate");
  made.spec.template.metadata.annotations = { "simulated/behaviour": "exit-0" };
  made.spec.template.spec.containers[0].image = image;
  return made;
}

beforeAll(installDefinitions);

test("G2, G6: a new image is a new spec, which the last migration does not pass, and nothing drifts", async () => {
  const request = waitRequest(namespace, {}, { name: "dependencies" });
  // Flux compares two reads, and the operator can write its label between them. Real drift stays.
  const expectNoDrift = (name: string) =>
    eventually(async () => expect(await diff(name)).toMatchObject({ code: 0, stdout: "" }));
  expect(await diff("gate")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`WaitRequest/${namespace}/dependencies created`),
  });

  await apply("gate");
  expect(await api.list(ref("apps/v1", "Deployment", { namespace }))).toEqual([]);
  await awaitPhase(api, request, "Waiting");
  await api.create(statefulSet(namespace, "postgres"));
  const first = await api.create(migration("registry:5000/web:v1"));
  const { status } = await awaitPhase(api, request, "Succeeded");
  await eventually(async () =>
    expect((await api.get(request)).metadata.labels).toMatchObject({
      "waitrequest.dev/cacheID": status.cacheID,
    }),
  );
  await apply("app");
  for (const name of ["gate", "app"]) await expectNoDrift(name);

  // Flux takes a status of an earlier generation for work in progress, so it needs no operator to hold.
  edit("app/deployment.yaml", "${tag}", "v2");
  await apply("gate");
  expect(await awaitMessage(api, request, /Job\/migrate: .*web:v1.*web:v2/)).toMatchObject({
    metadata: { generation: status.observedGeneration! + 1 },
    status: { phase: "Waiting", release: "registry:5000/web:v2" },
  });
  await expectNoDrift("gate");

  const override = async (...flags: string[]) => {
    const line = [await bundle(), "override", "dependencies", "-n", namespace, ...flags];
    expect(await run(process.execPath, line, { env })).toMatchObject({ code: 0 });
  };
  await override("--for=30m", "--reason=INC-42");
  await expectNoDrift("gate");
  await apply("gate");
  await awaitMessage(api, request, /^overridden by/);
  await override("--end");
  await awaitPhase(api, request, "Waiting");

  await api.delete(first);
  await api.create(migration("registry:5000/web:v2"));
  await awaitPhase(api, request, "Succeeded");

  // An app of plain YAML files gives the same request.
  rmSync(join(repo, "app/kustomization.yaml"));
  edit("gate/kustomization.yaml", "../app", "../app/deployment.yaml");
  await expectNoDrift("gate");

  edit("gate/request.yaml", "timeout: 4m", "timeout: 3m");
  expect(await diff("gate")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/dependencies drifted.*spec\.timeout.*4m.*3m/s),
  });
}, 240_000);

test("kubectl's kustomize builds the same request, with $(release) as it was written", async () => {
  const built = await cluster.kubectl(["kustomize", "examples/gitops/flux/gate"]);
  expect(parseAllDocuments(built).map(each => each.toJS().spec.release)).toEqual([
    { value: "YOUR_IMAGE" },
  ]);
  expect(built).toContain("=$(release)");
});

test("an earlier release's recipe starts a run for each runId", async () => {
  const elsewhere = await cluster.namespace();
  const text = readFileSync(join(ROOT, "test/gitops/earlier/flux-request.yaml"), "utf8");
  await api.create(statefulSet(elsewhere, "postgres"));
  const runs = new Set();
  for (const runId of ["1.4.2", "1.4.3"]) {
    const input = text.replace("1.4.2", runId);
    await cluster.kubectl(["apply", "--server-side", "-n", elsewhere, "-f", "-"], { input });
    const request = waitRequest(elsewhere, {}, { name: "database" });
    runs.add((await awaitPhase(api, request, "Succeeded")).status.startTime);
  }
  expect(runs.size).toBe(2);
});
