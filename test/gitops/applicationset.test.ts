// The rule for ApplicationSet, against its real controller.
import { afterAll, expect, test } from "vitest";
import { bundle, eventually, privateCluster, ref, run } from "../harness";
import { application, startApplicationSets } from "../harness/argocd";

const cluster = await privateCluster();
const { api } = cluster;
const controller = await startApplicationSets(cluster);
afterAll(() => controller.kill());
const namespace = "argocd";

const generating = (...names: string[]) => [{ list: { elements: names.map(name => ({ name })) } }];
const inProject = (project: string) => ({ spec: { template: { spec: { project } } } });
const generated = (name: string) => api.find(application(name, "", ""));

function create(name: string, rest: object = {}) {
  const { spec } = application(name, "default", "file:///unused");
  const template = { metadata: { name: "{{.name}}" }, spec };
  return api.create({
    ...ref("argoproj.io/v1alpha1", "ApplicationSet", { namespace, name }),
    spec: { goTemplate: true, generators: generating(name), template, ...rest },
  });
}

async function waitFor(name: string, timeout = "60s") {
  const args = ["for", `applicationset/${name}`, "-n", namespace, "--timeout", timeout];
  const { code, stdout, stderr } = await run(process.execPath, [await bundle(), ...args], {
    env: { HOME: cluster.dir, KUBECONFIG: cluster.kubeconfig },
  });
  return { code, said: stdout + stderr };
}

async function expectHeld(set, why: string) {
  await eventually(async () => expect(JSON.stringify((await api.get(set)).status)).toContain(why), {
    timeout: 60_000,
  });
  const { code, said } = await waitFor(set.metadata.name, "0");
  expect([code, said]).toEqual([2, expect.stringContaining(why)]);
}

test.concurrent("it is Met once its Applications exist, also after an edit", async () => {
  const set = await create("eu");
  expect(await waitFor("eu")).toMatchObject({ code: 0 });
  expect(await generated("eu")).not.toBeNull();
  await api.patch(set, { spec: { generators: generating("us") } });
  expect(await waitFor("eu")).toMatchObject({ code: 0 });
  expect(await generated("us")).not.toBeNull();
  // Its finalizer is for the application controller, which does not run here.
  expect((await generated("eu"))?.metadata.deletionTimestamp).toBeDefined();
});

test.concurrent("a template that does not render holds it, with the cause", async () => {
  const generators = [{ list: { elements: [{ other: "x" }] } }];
  const set = await create("typo", { generators, goTemplateOptions: ["missingkey=error"] });
  await expectHeld(set, "map has no entry for key");
});

test.concurrent(
  "an edit that breaks it does not pass on the old status, and can be mended",
  async () => {
    const set = await create("edited");
    expect(await waitFor("edited")).toMatchObject({ code: 0 });
    await api.patch(set, inProject("missing"));
    expect(await waitFor("edited", "0")).toMatchObject({ code: 2 });
    await expectHeld(set, "project missing which does not exist");
    await api.patch(set, inProject("default"));
    expect(await waitFor("edited")).toMatchObject({ code: 0 });
  },
);

test.concurrent("a refresh is handled before it is Met", async () => {
  const set = await create("refreshed");
  const key = "argocd.argoproj.io/application-set-refresh";
  await api.patch(set, { metadata: { annotations: { [key]: "true" } } });
  expect(await waitFor("refreshed")).toMatchObject({ code: 0 });
  expect((await api.get(set)).metadata.annotations?.[key]).toBeUndefined();
});
