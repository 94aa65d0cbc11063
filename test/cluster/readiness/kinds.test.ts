import { describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  createRequest,
  deployment,
  eventually,
  ref,
  sharedCluster,
} from "../../harness";

const cluster = await sharedCluster();
const { api } = cluster;
const discovery = { timeout: 60_000 };

async function scene() {
  const namespace = await cluster.namespace();
  return {
    namespace,
    group: `${namespace}.example.com`,
    wait: (resource: object, timeout = "5m") =>
      createRequest(api, namespace, {
        timeout,
        interval: "1s",
        targets: [{ resource: { name: "one", for: "create", ...resource } }],
      }),
    add: (group: string, kind: string) =>
      eventually(() => api.create(ref(`${group}/v1`, kind, { namespace, name: "one" }))),
  };
}

function install(group: string, kind: string, plural: string, shortNames: string[] = []) {
  const status = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const schema = { openAPIV3Schema: { type: "object", properties: { status } } };
  return api.create({
    ...ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", { name: `${plural}.${group}` }),
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural, shortNames },
      versions: [{ name: "v1", served: true, storage: true, subresources: { status: {} }, schema }],
    },
  });
}

describe.concurrent("naming a kind", () => {
  test.for([
    ...[
      "Deployment",
      "deployment",
      "DEPLOYMENTS",
      "deploy",
      "Deploy",
      "deployments.apps",
      "Deployment.Apps",
      "deploy.apps",
      "deployments.v1.apps",
    ].map(kind => ({ kind })),
    { kind: "Deployment", apiVersion: "apps/v1" },
    { kind: "ns", name: "default", namespace: "ignored" },
  ])("%j finds the object", async resource => {
    const { namespace, wait } = await scene();
    await api.create(deployment(namespace, "one"));
    await awaitPhase(api, await wait(resource), "Succeeded");
  });

  test.for([
    { kind: "Deploymnet" },
    { kind: "deployments.batch" },
    { kind: "Deployment", apiVersion: "apps/v9" },
    { kind: "Deployment", apiVersion: "v1" },
  ])("%j was never served, so it satisfies neither create nor delete", async resource => {
    const { namespace, wait } = await scene();
    await api.create(deployment(namespace, "one"));
    const goals = [
      {},
      { name: "absent", for: "delete" },
      { name: undefined, all: true, for: "delete" },
      { name: undefined, all: true, minCount: 0 },
    ];
    await Promise.all(
      goals.map(async goal => {
        const { status } = await awaitPhase(
          api,
          await wait({ ...resource, ...goal }, "3s"),
          "TimedOut",
        );
        expect(status.message).toContain(resource.kind);
      }),
    );
  });

  test("an irregular plural comes from discovery", async () => {
    const { group, wait, add } = await scene();
    await install(group, "Goose", "geese", ["honk"]);
    await add(group, "Goose");
    await Promise.all(
      ["Goose", "geese", "honk", `goose.${group}`].map(async kind =>
        awaitPhase(api, await wait({ kind }), "Succeeded", discovery),
      ),
    );
    await awaitPhase(api, await wait({ kind: "gooses" }, "2s"), "TimedOut");
  });

  test("a clash between custom kinds lists the candidates, and a group settles it", async () => {
    const { group, wait, add } = await scene();
    const [east, west] = [`east.${group}`, `west.${group}`];
    await Promise.all(
      [east, west].map(async each => {
        await install(each, "Twin", "twins");
        await add(each, "Twin");
      }),
    );
    for (const resource of [
      { kind: `twins.${east}` },
      { kind: "Twin", apiVersion: `${west}/v1` },
    ]) {
      await awaitPhase(api, await wait(resource), "Succeeded", discovery);
    }
    const { status } = await awaitMessage(api, await wait({ kind: "Twin" }), east);
    expect(status.message).toContain(west);
    expect(status.phase).not.toBe("Succeeded");
  });

  test("a built-in kind wins a clash", async () => {
    const { namespace, group, wait, add } = await scene();
    await install(group, "LimitRange", "limitranges");
    await add(group, "LimitRange");
    await awaitPhase(api, await wait({ kind: `LimitRange.${group}` }), "Succeeded", discovery);
    const request = await wait({ kind: "LimitRange" });
    expect((await awaitMessage(api, request, /not (found|exist)/)).status.phase).toBe("Waiting");
    await api.create(ref("v1", "LimitRange", { namespace, name: "one" }));
    await awaitPhase(api, request, "Succeeded");
  });
});

describe.concurrent("kinds that come and go", () => {
  test("a wait picks up a CRD that is installed later", async () => {
    const { group, wait, add } = await scene();
    const request = await wait({ kind: "Latecomer" });
    expect((await awaitMessage(api, request, "Latecomer")).status.phase).toBe("Waiting");
    await install(group, "Latecomer", "latecomers");
    await add(group, "Latecomer");
    await awaitPhase(api, request, "Succeeded", discovery);
  });

  test("removing the CRD satisfies a running delete", async () => {
    const { group, wait, add } = await scene();
    const crd = await install(group, "Leaver", "leavers");
    const object = await add(group, "Leaver");
    await api.patch(object, { metadata: { finalizers: ["example.com/hold"] } });
    await api.delete(object);
    const requests = await Promise.all(
      [{}, { name: undefined, all: true }].map(picker =>
        wait({ kind: "Leaver", for: "delete", ...picker }),
      ),
    );
    await Promise.all(requests.map(each => awaitMessage(api, each, "example.com/hold", discovery)));
    await api.delete(crd);
    await api.patch(object, { metadata: { finalizers: null } });
    await Promise.all(requests.map(each => awaitPhase(api, each, "Succeeded", discovery)));
  });
});

describe.concurrent("ready for a kind with no rule of its own", () => {
  test("a custom kind needs a fresh Ready=True, and fails on Stalled=True", async () => {
    const { group, wait, add } = await scene();
    await install(group, "Riddle", "riddles");
    const riddle = await add(group, "Riddle");
    const publish = (type: string, observedGeneration = 1) =>
      api.patchStatus(riddle, { conditions: [{ type, status: "True", observedGeneration }] });
    await publish("Pondered");
    const request = await wait({ kind: "Riddle", for: "ready" });
    expect((await awaitMessage(api, request, "Pondered", discovery)).status.phase).toBe("Waiting");
    await api.patchStatus(riddle, { observedGeneration: "0" });
    await publish("Ready");
    expect((await awaitMessage(api, request, /generation/i)).status.phase).toBe("Waiting");
    await api.patchStatus(riddle, { observedGeneration: "1" });
    await awaitPhase(api, request, "Succeeded");
    await publish("Stalled");
    await awaitPhase(api, await wait({ kind: "Riddle", for: "ready" }), "Failed");
  });

  test.for([
    ["Service", { ports: [{ port: 80 }], clusterIP: "None" }],
    [
      "PersistentVolumeClaim",
      { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } },
    ],
  ] as const)("a %s that is not usable does not pass", async ([kind, spec]) => {
    const { namespace, wait } = await scene();
    await api.create({ ...ref("v1", kind, { namespace, name: "one" }), spec });
    const { status } = await awaitPhase(api, await wait({ kind, for: "ready" }, "0s"), "TimedOut");
    expect(status.message).not.toMatch(/not (found|exist)/);
  });
});
