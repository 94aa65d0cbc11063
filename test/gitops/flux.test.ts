// Only the flux command runs here. Its controllers do not, so kubectl applies what it builds.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import {
  awaitPhase,
  eventually,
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
edit("kustomizations.yaml", "targetNamespace: shop", `targetNamespace: ${namespace}`);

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

test("flux diff shows a real change, and no drift from the status or the label", async () => {
  await installDefinitions();
  const request = waitRequest(namespace, {}, { name: "database" });
  expect(await diff("gate")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`WaitRequest/${namespace}/database created`),
  });

  await apply("gate");
  await awaitPhase(api, request, "Waiting");
  await api.create(statefulSet(namespace, "postgres"));
  const { status } = await awaitPhase(api, request, "Succeeded");
  await eventually(async () =>
    expect((await api.get(request)).metadata.labels).toMatchObject({
      "waitrequest.dev/cacheID": status.cacheID,
    }),
  );
  await apply("app");
  for (const name of ["gate", "app"])
    expect(await diff(name)).toMatchObject({ code: 0, stdout: "" });

  edit("gate/request.yaml", "runId: 1.4.2", "runId: 1.4.3");
  await apply("gate");
  const next = await awaitPhase(api, request, "Succeeded");
  expect(next.status.specHash).not.toBe(status.specHash);

  edit("gate/request.yaml", "timeout: 4m", "timeout: 3m");
  expect(await diff("gate")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/database drifted.*spec\.timeout.*4m.*3m/s),
  });
});
