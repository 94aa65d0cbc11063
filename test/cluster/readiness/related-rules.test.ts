// Rules that rest on other objects, on an API server without controllers, so that the test sets each state.
import { describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  daemonSet,
  eventually,
  pod,
  ref,
  sceneOn,
  sharedCluster,
  waitRequest,
} from "../../harness";

const cluster = await sharedCluster();
const { api } = cluster;
const READY = { conditions: [{ type: "Ready", status: "True" }] };

function slice(namespace, service, ...pods) {
  const labels = { "kubernetes.io/service-name": service };
  return {
    ...ref("discovery.k8s.io/v1", "EndpointSlice", { namespace, name: service, labels }),
    addressType: "IPv4",
    endpoints: pods.map(name => ({
      addresses: ["10.0.0.1"],
      targetRef: { kind: "Pod", namespace, name },
    })),
  };
}

async function installKind(group, version, kind) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = {
    openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
  };
  await api.apply({
    ...ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", { name: `${plural}.${group}` }),
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural },
      versions: [{ name: version, served: true, storage: true, schema }],
    },
  });
  await eventually(() => api.list(ref(`${group}/${version}`, kind)));
}

describe.concurrent("ready", () => {
  test("a Service is not met by the endpoints of its earlier selector (V9)", async () => {
    const { namespace, core, waitFor } = await sceneOn(cluster);
    for (const name of ["blue", "green"]) await api.create(pod(namespace, name));
    await api.apply(slice(namespace, "web", "blue"));
    await api.create(
      core("Service", "web", { spec: { selector: { app: "green" }, ports: [{ port: 80 }] } }),
    );
    const request = await waitFor({ kind: "Service", name: "web" });
    await awaitMessage(api, request, "its selector does not match pod blue");
    await api.apply(slice(namespace, "web", "green"));
    await awaitPhase(api, request, "Succeeded");
  });

  test("Endpoints and EndpointSlices need an address (V13)", async () => {
    const { namespace, core, wait } = await sceneOn(cluster);
    await api.apply(
      core("Endpoints", "web", { subsets: [{ notReadyAddresses: [{ ip: "10.0.0.1" }] }] }),
    );
    await api.apply(slice(namespace, "web"));
    const request = await wait(
      ["Endpoints", "EndpointSlice"].map(kind => ({ resource: { kind, name: "web" } })),
    );
    await awaitMessage(api, request, /no ready endpoint; .*no ready endpoint/);
    await api.apply(core("Endpoints", "web", { subsets: [{ addresses: [{ ip: "10.0.0.1" }] }] }));
    await api.apply(slice(namespace, "web", "one"));
    await awaitPhase(api, request, "Succeeded");
  });

  test("a webhook configuration needs its Service, an endpoint and its CA (V14)", async () => {
    const { namespace, core, waitFor } = await sceneOn(cluster);
    const annotations = { "cert-manager.io/inject-ca-from": `${namespace}/hook` };
    const clientConfig = { service: { namespace, name: "hook" } };
    const configuration = await api.create({
      ...ref("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", {
        name: namespace,
        annotations,
      }),
      webhooks: [
        {
          name: "hook.example.com",
          clientConfig,
          sideEffects: "None",
          admissionReviewVersions: ["v1"],
        },
      ],
    });
    const request = await waitFor({ kind: configuration.kind, name: namespace });
    await awaitMessage(api, request, `Service ${namespace}/hook does not exist`);
    await api.create(core("Service", "hook", { spec: { ports: [{ port: 443 }] } }));
    await awaitMessage(api, request, "has no ready endpoint");
    await api.apply(slice(namespace, "hook", "one"));
    await awaitMessage(api, request, "has not been injected");
    await api.patch(configuration, [
      { op: "add", path: "/webhooks/0/clientConfig/caBundle", value: btoa(cluster.ca) },
    ]);
    await awaitPhase(api, request, "Succeeded");
  });

  test("a DaemonSet waits for a node that is to come, and a Node for its network (V15, V16)", async () => {
    const { namespace, waitFor } = await sceneOn(cluster);
    const labels = { pool: namespace };
    const node = await api.create(ref("v1", "Node", { name: namespace, labels }));
    const agent = await api.create(
      daemonSet(namespace, "agent", { podSpec: { nodeSelector: labels } }),
    );
    await api.patchStatus(agent, { observedGeneration: 1 });
    const request = await waitFor({ kind: "DaemonSet", name: "agent" });
    await awaitMessage(api, request, `node ${namespace} matches, and is not Ready`);
    await api.patchStatus(node, {
      conditions: [...READY.conditions, { type: "NetworkUnavailable", status: "True" }],
    });
    await awaitMessage(api, request, "is not counted yet");
    await awaitMessage(
      api,
      await waitFor({ kind: "Node", name: namespace }),
      "NetworkUnavailable=True",
    );
    await api.patch(node, { spec: { taints: [{ key: "dedicated", effect: "NoSchedule" }] } });
    expect((await awaitPhase(api, request, "Succeeded")).status.message).toContain(
      "no node matches",
    );
    await api.delete(node);
  });

  test("a claim that is being resized says so (V19)", async () => {
    const { core, waitFor } = await sceneOn(cluster);
    const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "2Gi" } } };
    const claim = await api.create(core("PersistentVolumeClaim", "data", { spec }));
    await api.patchStatus(claim, { phase: "Bound", capacity: { storage: "1500Mi" } });
    const { status } = await awaitPhase(
      api,
      await waitFor({ kind: "pvc", name: "data" }),
      "Succeeded",
    );
    expect(status.message).toContain("its resize is unfinished (1500Mi of 2Gi)");
  });

  test("a Continuous request that has timed out can recover; another cannot (V25)", async () => {
    const { core, waitFor } = await sceneOn(cluster);
    const inner = async mode => {
      const request = await waitFor({ kind: "ConfigMap", name: "flag" }, { mode, timeout: "1s" });
      await awaitPhase(api, request, "TimedOut");
      return waitFor({ kind: "WaitRequest", name: request.metadata.name });
    };
    await awaitPhase(api, await inner("Once"), "Failed");
    const outer = await inner("Continuous");
    await awaitMessage(api, outer, "it can recover");
    await api.create(core("ConfigMap", "flag"));
    await awaitPhase(api, outer, "Succeeded");
  });

  test("an OLM Subscription follows its installedCSV (V27)", async () => {
    const { namespace, waitFor } = await sceneOn(cluster);
    const olm = (kind, name, status) => ({
      ...ref("operators.coreos.com/v1alpha1", kind, { namespace, name }),
      status,
    });
    for (const kind of ["Subscription", "ClusterServiceVersion"])
      await installKind("operators.coreos.com", "v1alpha1", kind);
    const csv = await api.create(olm("ClusterServiceVersion", "db.v2", { phase: "Installing" }));
    await api.create(
      olm("Subscription", "db", {
        state: "AtLatestKnown",
        installedCSV: "db.v2",
        currentCSV: "db.v2",
      }),
    );
    const request = await waitFor({ kind: "subscriptions.operators.coreos.com", name: "db" });
    await awaitMessage(api, request, /db\.v2.*Installing/);
    await api.patch(csv, { status: { phase: "Succeeded" } });
    await awaitPhase(api, request, "Succeeded");
  });
});

describe.concurrent("a kind with no stamp (V7)", () => {
  async function edited(status) {
    const { custom, waitFor } = await sceneOn(cluster);
    const { one, target } = await custom("Queue");
    await api.patchStatus(one, status);
    await api.patch(one, { spec: { size: 2 } });
    const request = await waitFor(target);
    await awaitMessage(api, request, "it was just edited");
    return { one, request };
  }

  test("is judged on the status that follows an edit", async () => {
    const { one, request } = await edited(READY);
    await api.patchStatus(one, { conditions: [{ type: "Stalled", status: "True" }] });
    await awaitPhase(api, request, "Failed");
  });

  test("does not fail on the error from before an edit", async () => {
    const { one, request } = await edited({ conditions: [{ type: "Stalled", status: "True" }] });
    await api.patchStatus(one, READY);
    await awaitPhase(api, request, "Succeeded");
  });

  test("is one whose only stamp is on a condition that the test does not read", async () => {
    const { custom, waitFor } = await sceneOn(cluster);
    const { one, target } = await custom("Queue");
    await api.patchStatus(one, {
      state: "Serving",
      conditions: [{ type: "Ready", status: "True", observedGeneration: 1 }],
    });
    await api.patch(one, { spec: { size: 2 } });
    await awaitMessage(
      api,
      await waitFor({ ...target, for: "jsonpath={.status.state}=Serving" }),
      "it was just edited",
    );
  });

  test("is met after a few seconds if its status stays as it is", async () => {
    await awaitPhase(api, (await edited(READY)).request, "Succeeded");
  });

  test("is held by an edit that only removes a field, if the wait sees it", async () => {
    const { custom, waitFor } = await sceneOn(cluster);
    const { one, target } = await custom("Queue");
    await api.patch(one, { spec: { broken: true } });
    await api.patchStatus(one, READY);
    const request = await waitFor({ ...target, when: ["cel=!has(spec.broken)"] });
    await awaitMessage(api, request, "when[0]");
    await api.patch(one, { spec: { broken: null } });
    await awaitMessage(api, request, "it was just edited");
  });
});

describe.concurrent("a CRD's own rule", () => {
  const annotate = (crd, ready, failed = null) =>
    api.patch(crd, {
      metadata: {
        annotations: { "waitrequest.dev/ready": ready, "waitrequest.dev/failed": failed },
      },
    });

  test("applies to a running wait, and never falls back when it does not parse", async () => {
    const { custom, waitFor } = await sceneOn(cluster);
    const { crd, one, target } = await custom("Shop");
    const request = await waitFor(target);
    await awaitMessage(api, request, "no Ready condition");
    await annotate(crd, "cel=status.state ==");
    await awaitMessage(api, request, `waitrequest.dev/ready of CRD ${crd.metadata.name}: bad CEL`);
    await api.patchStatus(one, { ...READY, state: "Starting" });
    await annotate(crd, 'cel=status.state == "Serving"');
    await awaitMessage(api, request, '"Serving" is false');
    await api.patchStatus(one, { state: "Serving", observedGeneration: 0 });
    await awaitMessage(api, request, "out of date");
    await api.patchStatus(one, { observedGeneration: 1 });
    await awaitPhase(api, request, "Succeeded");
  });

  test("fails an object that is also ready", async () => {
    const { custom, waitFor } = await sceneOn(cluster);
    const { crd, one, target } = await custom("Shop");
    await api.patchStatus(one, { ...READY, state: "Broken" });
    await annotate(crd, "condition=Ready", "jsonpath={.status.state}=Broken");
    await awaitPhase(api, await waitFor(target), "Failed");
  });

  test("is not needed for a kind whose status has no fields", async () => {
    const { custom, waitFor } = await sceneOn(cluster);
    const schema = {
      type: "object",
      properties: { spec: { type: "object" }, status: { type: "object" } },
    };
    await awaitPhase(api, await waitFor((await custom("Plain", { schema })).target), "Succeeded");
  });
});

describe.concurrent("a target that is met by absence", () => {
  test.for([
    { name: "api", for: "delete" },
    { all: true, minCount: 0 },
  ])("says when its namespace does not exist (V18): %o", async pick => {
    const { namespace, waitFor } = await sceneOn(cluster);
    const message = async where =>
      (
        await awaitPhase(
          api,
          await waitFor({ kind: "Pod", namespace: where, ...pick }),
          "Succeeded",
        )
      ).status.message;
    expect(await message("shpo")).toContain("namespace shpo does not exist");
    expect(await message(namespace)).not.toMatch(/namespace \S+ does not exist/);
  });
});

describe.concurrent("admission", () => {
  async function submit(resource, rest = {}) {
    const request = waitRequest("default", { targets: [{ resource }], ...rest }, { name: "dry" });
    return cluster.tryKubectl(["create", "--dry-run=server", "-f", "-"], {
      input: JSON.stringify(request),
    });
  }

  test.for([
    [
      { kind: "Pod", name: "api-*", for: "delete" },
      /name: no Pod can be named "api-\*"; a name is not a pattern/,
    ],
    [{ kind: "Pod", names: ["a", "app=web"] }, /names\[1\]: .*use selector/],
    [{ kind: "deploy", name: "API", for: "delete" }, /only a-z/],
    [{ kind: "Widget", name: "${NAME}" }, /variable/],
    [
      { kind: "Pod", name: "a", for: "delete", when: ["condition=Ready"] },
      /when: does not go with for: delete/,
    ],
    [{ kind: "Pod", name: "a", when: ["ready"] }, /when\[0\]: "ready" is not a known form/],
    [{ kind: "Pod", name: "a", fieldSelector: "a=b" }, /fieldSelector: needs selector or all/],
    [
      { kind: "Pod", all: true, fieldSelector: "status.phase in (a)" },
      /fieldSelector: .* is not field=value/,
    ],
  ])("refuses %j (V17)", async ([resource, why]) => {
    expect(await submit(resource)).toMatchObject({ code: 1, stderr: expect.stringMatching(why) });
  });

  test.for([
    [
      { kind: "deploy", name: "a" },
      { stableFor: "10m" },
      /Warning: spec.stableFor: .* can never succeed/,
    ],
    [{ kind: "deploy", name: "a" }, { successThreshold: 200 }, /Warning: spec.successThreshold/],
    [{ kind: "deploy", name: "a", atLeast: 1 }, {}, /Warning: .*atLeast: counts objects/],
    [
      { kind: "deploy", name: "a", failOn: ["jsonpath={.status.phase}=Failed"] },
      {},
      /failOn\[0\]: deploy has no field status.phase; there it has availableReplicas/,
    ],
    [
      { kind: "Pod", name: "a", failOn: ["cel=self.status.phaes == 'Failed'"] },
      {},
      /no field status.phaes/,
    ],
    [
      {
        kind: "Pod",
        name: "a",
        failOn: [
          "jsonpath={.status.containerStatuses[0].state.waiting.reason}=X",
          "cel=metadata.labels.a == 'b'",
        ],
      },
      {},
      /^$/,
    ],
    [{ kind: "ClusterRole", name: "system:a*b" }, {}, /^$/],
  ])("admits %j %j, and warns of what is odd (V26)", async ([resource, rest, warning]) => {
    expect(await submit(resource, rest)).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(warning),
    });
  });
});
