// Whose rights count. test/gitops/argocd.test.ts has the same with Argo CD itself.
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  ApiProxy,
  awaitMessage,
  awaitPhase,
  createRequest,
  eventually,
  pod,
  privateCluster,
  ref,
  sharedCluster,
  startOperator,
  waitRequest,
  type Cluster,
} from "../../harness";

const shared = await sharedCluster();
const RBAC = "rbac.authorization.k8s.io";
const AUTHOR = "waitrequest.dev/author";
const FORGED = JSON.stringify({ username: "root", groups: ["system:masters"] });
const CONTROLLER = "system:serviceaccount:delivery:controller";
const FLUX = { labels: { "kustomize.toolkit.fluxcd.io/name": "apps" } };
const REVIEWS = { method: "POST", path: /subjectaccessreviews/ };
const absent = (name = "absent") => ({ targets: [{ resource: { kind: "ConfigMap", name } }] });
const authorOf = ({ metadata }) => JSON.parse(metadata.annotations?.[AUTHOR] ?? "{}").username;

/** Alice may do anything in her namespace, until `revoke`. */
async function tenant(cluster: Cluster) {
  const { api } = cluster;
  const namespace = await cluster.namespace();
  const rules = [{ apiGroups: ["*"], resources: ["*"], verbs: ["*"] }];
  await api.create({ ...ref(`${RBAC}/v1`, "Role", { namespace, name: "all" }), rules });
  const binding = {
    ...ref(`${RBAC}/v1`, "RoleBinding", { namespace, name: "all" }),
    roleRef: { apiGroup: RBAC, kind: "Role", name: "all" },
    subjects: [{ apiGroup: RBAC, kind: "User", name: `alice-${namespace}` }],
  };
  const alice = api.as(`alice-${namespace}`);
  const reads = () => alice.get(binding).then(Boolean, () => false);
  const grant = () => api.create(binding).then(() => eventually(reads));
  const revoke = () => api.delete(binding).then(() => eventually(async () => !(await reads())));
  await grant();
  return { namespace, alice, name: `alice-${namespace}`, grant, revoke };
}

/** A gate that sends a Secret's token to a server of the author's. */
async function tokenGate(cluster: Cluster) {
  const { namespace, alice, ...rights } = await tenant(cluster);
  const tokens = new Set<unknown>();
  const server = createServer((request, response) => {
    tokens.add(request.headers.authorization);
    response.end();
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, "listening");
  const secret = ref("v1", "Secret", { namespace, name: "token" });
  const rotate = (Authorization: string) =>
    cluster.api.apply({ ...secret, stringData: { Authorization } });
  await rotate("first");
  const http = { url: `http://127.0.0.1:${server.address().port}`, headersSecret: "token" };
  const spec = { mode: "Continuous", interval: "1s", targets: [{ http }] };
  const request = await createRequest(alice, namespace, spec);
  await awaitPhase(cluster.api, request, "Succeeded");
  return { ...rights, request, rotate, tokens };
}

test("L1: a rotated Secret is not sent for an author who has lost their rights", async () => {
  const { request, rotate, tokens, revoke, grant } = await tokenGate(shared);
  await revoke();
  await rotate("second");
  await eventually(async () => {
    const { status } = await shared.api.get(request);
    return tokens.has("second") || status.phase === "Waiting";
  });
  expect([...tokens]).toEqual(["first"]);
  await awaitMessage(shared.api, request, /user "alice-.*" needs "use" on probes/);
  await grant();
  await eventually(() => tokens.has("second"));
  await shared.api.delete(request);
});

describe.concurrent("the recorded author", () => {
  const { api } = shared;

  test("is whoever wrote the spec, whatever they claim", async () => {
    const { namespace, alice, name } = await tenant(shared);
    const claim = { name: "gate", annotations: { [AUTHOR]: FORGED } };
    const request = await createRequest(alice, namespace, absent(), claim);
    expect(authorOf(request)).toBe(name);
    await awaitPhase(api, request, "Waiting");
    const bob = api.as("bob", ["system:masters"]);
    for (const patch of [
      { metadata: { annotations: { [AUTHOR]: FORGED } } },
      { metadata: { annotations: { [AUTHOR]: null } } },
      { metadata: { annotations: null } },
      { metadata: { labels: { team: "a" } } },
      { spec: { cancel: true }, metadata: { annotations: { [AUTHOR]: FORGED } } },
      { spec: { cancel: false, rerun: { after: 1 }, ttlSecondsAfterFinished: 600 } },
    ])
      expect(authorOf(await bob.patch(request, patch))).toBe(name);
    expect(authorOf(await bob.apply(waitRequest(namespace, absent(), claim)))).toBe(name);
    const input = JSON.stringify(waitRequest(namespace, absent(), { name: "gate" }));
    await eventually(() => shared.kubectl(["replace", "-f", "-"], { input }));
    expect(authorOf(await api.get(request))).toBe(name);
    expect(authorOf(await bob.patch(request, { spec: { runId: "2" } }))).toBe("bob");
  });

  test("S14: may wait on their own Namespace, and on no other", async () => {
    const { namespace, alice } = await tenant(shared);
    const on = (name: string) =>
      createRequest(alice, namespace, { targets: [{ resource: { kind: "Namespace", name } }] });
    await awaitPhase(api, await on(namespace), "Succeeded");
    await expect(on("default")).rejects.toThrow('"get" on namespaces "default"');
  });
});

describe.concurrent("L2: a GitOps controller's request", () => {
  const { api } = shared;
  const controller = api.as(CONTROLLER, ["system:masters"]);
  const other = { kind: "ConfigMap", namespace: "kube-system", name: "db" };
  const set = { kind: "Pod", namespace: "kube-system", all: true };
  const submit = (target: object, user = controller, metadata = {}) =>
    user.create(waitRequest("default", { targets: [target] }, { name: "try", ...metadata }), {
      dryRun: "All",
    });

  test.for<[string, object]>([
    ["for: reads data.dsn", { ...other, for: "jsonpath={.data.dsn}=x" }],
    ["for: reads data.key", { ...other, kind: "Secret", for: "cel=has(self.data.key)" }],
    ["for: reads all", { ...other, for: "jsonpath={..dsn}" }],
    ["for: reads metadata of", { ...other, for: "jsonpath={.metadata.*}" }],
    ["for: reads metadata of", { ...other, for: 'cel=metadata["anno" + "tations"].a == "b"' }],
    ["when[0]: reads metadata.annotations.a", { ...other, when: ["cel=metadata.annotations.a"] }],
    ["failOn[1]: reads spec.x", { ...other, failOn: ["delete", "cel=status.x == spec.x"] }],
    [
      "fieldSelector: reads spec.nodeName",
      { ...set, fieldSelector: "status.phase=a,spec.nodeName=b" },
    ],
    ["for: reads spec", { ...set, namespace: "*", for: "jsonpath={.spec}" }],
    ["for: reads spec", { kind: "PersistentVolume", name: "a", for: "jsonpath={.spec}" }],
  ])("is refused at resource.%s", async ([words, resource]) => {
    await expect(submit({ resource })).rejects.toThrow(`spec.targets[0].resource.${words}`);
  });

  test.for([
    { exec: { namespace: "kube-system", pod: "a", command: ["true"] } },
    { file: { namespace: "kube-system", pod: "a", path: "/a" } },
    { dryRun: { object: ref("v1", "ConfigMap", { namespace: "kube-system", name: "a" }) } },
  ])("is refused %j", async target => {
    await expect(submit(target)).rejects.toThrow(
      /service account of namespace delivery.*RoleBinding/,
    );
  });

  test.for([
    other,
    { ...other, for: "delete" },
    { ...other, for: "condition=Ready", failOn: ["stuck"] },
    {
      ...other,
      when: ["jsonpath={.metadata.labels.a}=b"],
      for: "cel=status.a == metadata.generation",
    },
    { ...set, fieldSelector: "status.phase!=Failed,metadata.name=a\\,spec.b" },
    { ...other, namespace: "default", for: "jsonpath={.data.dsn}" },
    { kind: "Namespace", name: "default", for: "jsonpath={.metadata.annotations.a}" },
  ])("may wait on %j", resource => submit({ resource }));

  test("is known by its marks too, and is lifted by the commands in the refusal", async () => {
    const [namespace, theirs] = [await shared.namespace(), await shared.namespace()];
    const settings = ref("v1", "ConfigMap", { namespace: theirs, name: "db" });
    await api.create({ ...settings, data: { dsn: "theirs" } });
    const resource = { ...other, namespace: theirs, for: "jsonpath={.data.dsn}=x" };
    const create = (metadata = {}) =>
      createRequest(api, namespace, { targets: [{ resource }] }, metadata);
    const refusal = await create(FLUX).then(String, error => error.message);
    expect(refusal).toContain("Argo CD or Flux applies this request");

    const adopted = await create();
    await awaitMessage(api, adopted, /theirs/);
    await api.patch(adopted, { metadata: FLUX });
    const { status } = await awaitMessage(api, adopted, /for: reads data.dsn/);
    expect(JSON.stringify(status)).not.toContain("theirs");

    for (const command of refusal.split("kubectl ").slice(1))
      await shared.kubectl(command.replaceAll(/'| && /g, "").split(" "));
    await awaitMessage(api, await eventually(() => create(FLUX)), /theirs/);
    await awaitMessage(api, adopted, /theirs/);
  });
});

test("a root cause quotes no request of another namespace, and no hook's output", async () => {
  const { api } = shared;
  const [namespace, theirs] = [await shared.namespace(), await shared.namespace()];
  await api.create({
    ...ref("v1", "ConfigMap", { namespace: theirs, name: "db" }),
    data: { dsn: "private" },
  });
  const resource = { kind: "ConfigMap", name: "db", for: "jsonpath={.data.dsn}=x" };
  await awaitMessage(
    api,
    await createRequest(api, theirs, { targets: [{ resource }] }, { name: "db" }),
    /private/,
  );
  await api.apply(ref("v1", "ServiceAccount", { namespace: theirs, name: "default" }));
  await api.create(
    pod(theirs, "held", { podSpec: { schedulingGates: [{ name: "waitrequest.dev/db" }] } }),
  );
  const waiting = { reason: "PostStartHookError", message: "private" };
  await api.patchStatus(await api.create(pod(theirs, "hooked")), {
    containerStatuses: [
      { name: "app", image: "a", imageID: "", ready: false, restartCount: 0, state: { waiting } },
    ],
  });
  const on = (from: string, name: string) =>
    createRequest(api, from, {
      timeout: "6s",
      targets: [{ resource: { kind: "Pod", namespace: theirs, name } }],
    });
  const messages = await Promise.all(
    [on(theirs, "held"), on(namespace, "held"), on(namespace, "hooked")].map(
      async request => (await awaitPhase(api, await request, "TimedOut")).status.message,
    ),
  );
  expect(messages.map(text => text.includes("private"))).toEqual([true, false, false]);
  expect(messages.slice(1).join()).toMatch(/waitrequest.dev\/db.*PostStartHookError/);
});

test("rights are reviewed as time passes, and no answer is no refusal", async () => {
  const cluster = await privateCluster();
  const { api } = cluster;
  const proxy = await ApiProxy.start(cluster);
  onTestFinished(() => proxy.stop());
  const args = ["--rights-interval", "1s", "--trusted-authors", CONTROLLER];
  await startOperator(cluster, { args, kubeconfig: proxy.kubeconfig });

  const { namespace, alice, revoke, grant } = await tenant(cluster);
  const settings = ref("v1", "ConfigMap", { namespace, name: "db" });
  const write = (dsn: string) => api.apply({ ...settings, data: { dsn } });
  await write("one");
  const resource = { kind: "ConfigMap", name: "db", for: "jsonpath={.data.dsn}=x" };
  const request = await createRequest(alice, namespace, { targets: [{ resource }] });
  await awaitMessage(api, request, /"one"/);
  await revoke();
  await awaitMessage(api, request, /needs "get" on configmaps "db"/);
  await write("x");
  const reviews = proxy.calls(REVIEWS).length;
  await eventually(() => proxy.calls(REVIEWS).length > reviews + 1);
  expect((await api.get(request)).status).toMatchObject({
    phase: "Waiting",
    targets: [{ state: "Pending", reason: "AuthorForbidden" }],
  });
  await grant();
  await awaitPhase(api, request, "Succeeded");

  const trusted = api.as(CONTROLLER, ["system:masters"]);
  const across = {
    targets: [{ resource: { ...resource, namespace, for: "jsonpath={.data.dsn}=y" } }],
  };
  const waiting = await createRequest(trusted, "default", across);
  const { request: gate, rotate, tokens } = await tokenGate(cluster);
  const outage = proxy.answer(REVIEWS, 500);
  await outage.caught(2);
  await write("y");
  await awaitPhase(api, waiting, "Succeeded");
  expect((await api.get(gate)).status.phase).toBe("Succeeded");
  await rotate("second");
  await awaitMessage(api, gate, /Secret token is not used until/);
  expect([...tokens]).toEqual(["first"]);
  outage.release();
  await eventually(() => tokens.has("second"));
}, 120_000);
