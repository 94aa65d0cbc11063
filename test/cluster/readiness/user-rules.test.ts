// A user's rules in the operator, the command and the library.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  bundle,
  privateCluster,
  run,
  sceneOn,
  startOperator,
  waitRequest,
} from "../../harness";
import { libraryProject } from "../../harness/library";

const [cluster, project] = await Promise.all([privateCluster(), libraryProject()]);
const { api, dir } = cluster;
const env = { HOME: dir, KUBECONFIG: cluster.kubeconfig };
// Each test has a group of its own.
const text = readFileSync("examples/rules/rules.yaml", "utf8").replace("Database.", "Database.**.");
const [file, bad] = [join(dir, "rules.yaml"), join(dir, "bad.yaml")];
writeFileSync(file, text);
writeFileSync(bad, text.replace("isNot", "isNott"));
await startOperator(cluster, { args: ["--rules", file] });

const command = async (...args: string[]) =>
  run(process.execPath, [await bundle(), ...args], { env });
const isTrue = (type: string) => ({ conditions: [{ type, status: "True" }] });

/** Both the generic rule and its CRD's annotation would pass it. */
async function moving() {
  const scene = await sceneOn(cluster);
  const { crd, one, target } = await scene.custom("Database");
  await api.patch(crd, {
    metadata: { annotations: { "waitrequest.dev/ready": "condition=Ready" } },
  });
  await api.patch(one, { spec: { shards: 3 } });
  await api.patchStatus(one, { ...isTrue("Ready"), observedGeneration: 2, shards: 2 });
  return { ...scene, one, target };
}

test.concurrent("the operator follows them above a CRD's annotation", async () => {
  const { one, target, waitFor } = await moving();
  const request = await waitFor(target);
  await awaitMessage(api, request, "shards are still moving");
  await api.patchStatus(one, { shards: 3 });
  await awaitPhase(api, request, "Succeeded");
  await api.patchStatus(one, isTrue("Rejected"));
  await awaitPhase(api, await waitFor(target), "Failed");
});

test.concurrent("`wait` takes the operator's verdict where its own rules differ", async () => {
  const { namespace, custom } = await sceneOn(cluster);
  const { crd, one, target } = await custom("Database");
  await api.patch(crd, {
    metadata: { annotations: { "waitrequest.dev/ready": "condition=Never" } },
  });
  await api.patch(one, { spec: { shards: 3 } });
  await api.patchStatus(one, { ...isTrue("Ready"), observedGeneration: 2, shards: 3 });
  const path = join(dir, `${namespace}.json`);
  const request = waitRequest(namespace, { targets: [{ resource: target }] }, { name: "db" });
  writeFileSync(path, JSON.stringify(request));
  expect(await command("wait", "-f", path)).toMatchObject({ code: 0 });
  expect(await command("wait", "-f", path)).toMatchObject({ code: 0 });
});

test.concurrent("the operator does not start with a bad file", async () => {
  expect(await command("operator", "--rules", bad)).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/bad.yaml: line 7: .*did you mean isNot\?/),
  });
});

test.concurrent("`for` follows them", async () => {
  const { namespace, one, target } = await moving();
  const line = ["for", `${target.kind}/one`, "-n", namespace, "--timeout=0"];
  expect(await command(...line)).toMatchObject({ code: 0 });
  const { code, stdout, stderr } = await command(...line, "--rules", file);
  expect([code, stdout + stderr]).toEqual([2, expect.stringContaining("shards are still moving")]);
  await api.patchStatus(one, { shards: 3 });
  expect(await command(...line, "--rules", file)).toMatchObject({ code: 0 });
});

test.concurrent.each([
  [["ns/default", "--rules", bad], "bad.yaml: line 7"],
  [["ns/default", "--rules", file, "--print-request"], "--rules cannot go in a request"],
  [["--rules", file, "--", "true"], "--rules is about Kubernetes objects"],
  [["ns/default", "--rules", "examples/shop.yaml"], "give a file that starts with rules:"],
])("`for` refuses bad usage %#", async (args, said) => {
  expect(await command("for", ...args)).toMatchObject({
    code: 3,
    stdout: "",
    stderr: expect.stringContaining(said),
  });
});

test.concurrent("waits of the library that run at once each keep their own rules", async () => {
  const { namespace, target } = await moving();
  const fails = [{ kinds: target.kind, checks: [{ failsAt: "status.shards", in: 2 }] }];
  const program = join(project, "rules.mjs");
  writeFileSync(
    program,
    `import { waitFor } from "waitrequest";
     const spec = ${JSON.stringify({ targets: [{ resource: target }], timeout: "3s" })};
     const phaseWith = rules => waitFor(spec, { namespace: "${namespace}", rules }).catch(e => e.status);
     const all = await Promise.all(${JSON.stringify([text, fails, []])}.map(phaseWith));
     console.log(all.map(({ phase }) => phase).join());`,
  );
  expect(await run(process.execPath, [program], { env })).toMatchObject({
    stdout: "TimedOut,Failed,Succeeded\n",
    stderr: "",
  });
});
