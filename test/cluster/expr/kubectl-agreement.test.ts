import { describe, expect, it } from "vitest";
import { selectorText, selects, type LabelSelector } from "../../../capabilities/expr/selector";
import {
  ApiError,
  awaitStatus,
  createRequest,
  eventually,
  ref,
  sharedCluster,
  type KubeObject,
} from "../../harness";
import {
  agreements,
  anyCase,
  falseGreens,
  gadget,
  widerFilters,
} from "../../unit/expr/kubectl-cases";

const cluster = await sharedCluster();
const { api } = cluster;
const namespace = await cluster.namespace("agreement");
const group = gadget.apiVersion.split("/")[0];

// No status subresource, so that the object is stored as it is written.
const schema = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
await api.apply({
  ...ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", { name: `gadgets.${group}` }),
  spec: {
    group,
    scope: "Namespaced",
    names: { kind: "Gadget", plural: "gadgets" },
    versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: schema } }],
  },
});
const sample = await eventually(() =>
  api.create({ ...gadget, metadata: { ...gadget.metadata, namespace } }),
);
await eventually(() => cluster.kubectl(["get", "-n", namespace, `gadgets.${group}/sample`]));

// This control plane has no controllers, so these keep the status that they are given.
const labels = { app: "shop" };
const podSpec = { containers: [{ name: "app", image: "shop:1" }] };
const deployment = await api.create({
  ...ref("apps/v1", "Deployment", { namespace, name: "shop" }),
  spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: podSpec } },
});
await api.patchStatus(deployment, {
  observedGeneration: 1,
  replicas: 1,
  conditions: [
    { type: "Available", status: "False" },
    { type: "Progressing", status: "True" },
  ],
});
const stale = await api.create({
  ...gadget,
  metadata: { namespace, name: "stale" },
  status: { conditions: [{ type: "Ready", status: "True", observedGeneration: 0 }] },
});
const secret = await api.create({
  ...ref("v1", "Secret", { namespace, name: "token" }),
  stringData: { "tls.key": "a" },
});

async function kubectlSays(expression: string, { kind, metadata }: KubeObject) {
  const type = kind === "Gadget" ? `gadgets.${group}` : kind;
  const wait = (name?: string) =>
    cluster.tryKubectl([
      "wait",
      "-n",
      namespace,
      `${type}/${name}`,
      "--timeout=0",
      "--for",
      expression,
    ]);
  if ((await wait(metadata.name)).code === 0) return "met";
  // Every failure exits with 1, but only an expression that kubectl takes gets as far as a lookup.
  const { stderr } = await wait("absent");
  if (stderr.includes('"absent" not found')) return "unmet";
  expect(stderr).not.toMatch(/server|connection/i);
  return "refused";
}

async function operatorSays(expression: string, { apiVersion, kind, metadata }: KubeObject) {
  const resource = { apiVersion, kind, name: metadata.name, for: expression };
  let request;
  try {
    request = await createRequest(api, namespace, { timeout: "0s", targets: [{ resource }] });
  } catch (error) {
    const namesTheField = error instanceof ApiError && error.message.includes("resource.for");
    if (namesTheField && error.status < 500) return "refused";
    throw error;
  }
  const { status } = await awaitStatus(api, request, ({ phase }) => !!phase && phase !== "Waiting");
  if (status.phase === "Succeeded") return "met";
  return status.phase === "TimedOut" ? "unmet" : `${status.phase}: ${status.message}`;
}

async function verdicts(expression: string, object: KubeObject = sample) {
  const [kubectl, ours] = await Promise.all([
    kubectlSays(expression, object),
    operatorSays(expression, object),
  ]);
  return { kubectl, ours };
}

describe.concurrent("a request agrees with kubectl wait", () => {
  it.each(agreements)("that $expression is $ours", async ({ expression, kubectl, ours }) => {
    expect(await verdicts(expression)).toEqual({ kubectl, ours });
  });

  it.each([
    ["condition=Progressing", "met", deployment],
    ["condition=Available", "unmet", deployment],
    ["condition=available=false", "met", deployment],
    ["jsonpath={.kind}=Deployment", "met", deployment],
    ["jsonpath={.status.replicas}=1", "met", deployment],
    ["jsonpath={.status.readyReplicas}=0", "unmet", deployment],
    ["jsonpath={..containers[0].image}=shop:1", "met", deployment],
    ["jsonpath={.data.tls\\.key}=YQ==", "met", secret],
    ["jsonpath={.data.tls\\.key}=a", "unmet", secret],
    ["condition=Ready", "unmet", stale],
  ])("that %s is %s on another object", async (expression, outcome, object) => {
    expect(await verdicts(expression, object)).toEqual({ kubectl: outcome, ours: outcome });
  });
});

describe.concurrent("a request parts from kubectl wait", () => {
  it.each(falseGreens)("by not passing $expression", async ({ expression, ours }) => {
    expect(await verdicts(expression)).toEqual({ kubectl: "met", ours });
  });

  it.each(anyCase)(
    "by taking the keyword of $expression",
    async ({ expression, kubectl, ours }) => {
      expect(await verdicts(expression)).toEqual({ kubectl, ours });
    },
  );

  it.each(widerFilters)("by reading $path as kubectl get does", async ({ path, prints }) => {
    const get = ["get", "-n", namespace, `gadgets.${group}/sample`, `--output=jsonpath=${path}`];
    expect(await cluster.kubectl(get)).toBe(prints);
    expect(await verdicts(prints ? `jsonpath=${path}=${prints}` : `jsonpath=${path}`)).toEqual({
      kubectl: "refused",
      ours: prints ? "met" : "unmet",
    });
  });
});

it("a selector picks what the API server picks for its text", async () => {
  const maps = await Promise.all(
    [undefined, { app: "" }, { app: "a" }, { app: "in" }].map((labels, index) =>
      api.create(ref("v1", "ConfigMap", { namespace, name: `map-${index}`, labels })),
    ),
  );
  const sets = [[""], ["a"], ["", "a"], ["a", "in"]];
  const selectors: LabelSelector[] = [
    ...["Exists", "DoesNotExist"].map(operator => ({ operator })),
    ...["In", "NotIn"].flatMap(operator => sets.map(values => ({ operator, values }))),
  ].map(rule => ({ matchExpressions: [{ key: "app", ...rule }] }));
  selectors.push({
    matchLabels: { app: "" },
    matchExpressions: [{ key: "b", operator: "NotIn", values: ["a"] }],
  });
  const names = (objects: KubeObject[]) => objects.map(({ metadata }) => metadata.name);
  for (const selector of selectors) {
    const labelSelector = selectorText(selector);
    const listed = await api.list(ref("v1", "ConfigMap", { namespace }), { labelSelector });
    const picked = maps.filter(({ metadata }) => selects(selector, metadata.labels));
    expect(names(picked), labelSelector).toEqual(names(listed));
  }
});
