import { expect, it } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  createRequest,
  eventually,
  ref,
  sharedCluster,
} from "../../harness";

const cluster = await sharedCluster();
const { api } = cluster;
const namespace = await cluster.namespace("cel");

const waitFor = (resource: object) =>
  createRequest(api, namespace, { timeout: "5m", targets: [{ resource }] });
const configMap = (name: string, labels = {}) =>
  api.create(ref("v1", "ConfigMap", { namespace, name, labels }));

it.each([
  ["status.phase ==", "bad CEL: at 1:"],
  ["status.phase.startWith('R')", "is not a known function"],
  ["object.ready", "unknown variable"],
])("refuses %s at admission", async (source, advice) => {
  const request = waitFor({ kind: "Pod", name: "web", for: `cel=${source}` });
  await expect(request).rejects.toThrow(advice);
});

it("is Pending while a field is missing, and Met once it is there", async () => {
  const settings = await configMap("settings");
  const request = await waitFor({
    kind: "ConfigMap",
    name: "settings",
    for: "cel=int(self.data.schema) >= 7",
  });
  const { status } = await awaitMessage(api, request, "field not found: data");
  expect(status).toMatchObject({ phase: "Waiting", targets: [{ state: "Pending" }] });
  await api.patch(settings, { data: { schema: "12" } });
  await awaitPhase(api, request, "Succeeded");
});

it("stops a runaway over many objects and says so, while other requests go on", async () => {
  const labels = { set: "many" };
  for (let n = 0; n < 100; n++) await configMap(`many-${n}`, labels);
  const loops = "[0,1,2,3,4,5,6,7,8,9].all(x, ".repeat(12);
  const runaway = await waitFor({
    kind: "ConfigMap",
    selector: { matchLabels: labels },
    for: `cel=${loops}true${")".repeat(12)}`,
  });
  await awaitMessage(api, runaway, "past its budget");

  const other = await waitFor({ kind: "ConfigMap", name: "later", for: "cel=metadata.uid != ''" });
  await configMap("later");
  await awaitPhase(api, other, "Succeeded");
  expect((await awaitMessage(api, runaway, "past its budget")).status.phase).toBe("Waiting");
});

it("waits on a healthy Argo CD Application until it is at the wanted revision", async () => {
  const schema = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  await api.apply({
    ...ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", {
      name: "applications.argoproj.io",
    }),
    spec: {
      group: "argoproj.io",
      scope: "Namespaced",
      names: { kind: "Application", plural: "applications" },
      versions: [
        { name: "v1alpha1", served: true, storage: true, schema: { openAPIV3Schema: schema } },
      ],
    },
  });
  const application = await eventually(() =>
    api.create({
      ...ref("argoproj.io/v1alpha1", "Application", { namespace, name: "database" }),
      status: { health: { status: "Healthy" }, sync: { status: "Synced", revision: "0ld" } },
    }),
  );
  const request = await waitFor({
    apiVersion: "argoproj.io/v1alpha1",
    kind: "Application",
    name: "database",
    for: "cel=status.health.status == 'Healthy' && status.sync.revision == 'n3w'",
  });
  expect((await awaitMessage(api, request, "is false")).status.phase).toBe("Waiting");
  await api.patch(application, { status: { sync: { revision: "n3w" } } });
  await awaitPhase(api, request, "Succeeded");
});

it.each([
  ["D1", "jsonpath={.spec.containers[*].image}=app:bad", "Failed", "failOn holds"],
  ["D2", 'cel=size(spec.containers) > "3"', "Waiting", "no matching overload"],
])("%s: a ready pod does not pass with failOn %s", async (id, test, phase, message) => {
  const name = id.toLowerCase();
  const containers = ["a", "b"].map(name => ({ name, image: "app:bad" }));
  const pod = await api.create({ ...ref("v1", "Pod", { namespace, name }), spec: { containers } });
  await api.patchStatus(pod, { phase: "Running", conditions: [{ type: "Ready", status: "True" }] });
  const request = await waitFor({ kind: "Pod", name, for: "condition=Ready", failOn: [test] });
  expect((await awaitMessage(api, request, message)).status).toMatchObject({ phase });
});

it.each([
  ["D3", "jsonpath={..conditions[0].status}=True", "condition Ready is out of date"],
  [
    "D4",
    'cel=status.conditions.all(c, c.status == "True" || c.type == "Degraded")',
    "condition Ready is out of date",
  ],
])("%s: a stale condition does not answer %s", async (id, test, message) => {
  const name = id.toLowerCase();
  const budget = await api.create({
    ...ref("policy/v1", "PodDisruptionBudget", { namespace, name }),
    spec: { minAvailable: 1 },
  });
  await api.patch(budget, { spec: { minAvailable: 2 } });
  const rest = { reason: "Set", message: "", lastTransitionTime: "2026-01-01T00:00:00Z" };
  const conditions = [
    { ...rest, type: "Ready", status: "True", observedGeneration: 1 },
    { ...rest, type: "Degraded", status: "False", observedGeneration: 2 },
  ];
  await api.patchStatus(budget, { observedGeneration: 2, conditions });
  const request = await waitFor({ kind: "PodDisruptionBudget", name, for: test });
  expect((await awaitMessage(api, request, message)).status).toMatchObject({ phase: "Waiting" });
});
