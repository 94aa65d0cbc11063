import { describe, expect, test } from "vitest";
import {
  awaitPhase,
  awaitStatus,
  bundle,
  createRequest,
  deployment,
  eventually,
  pod,
  privateCluster,
  ref,
  run,
  sceneOn,
  startOperator,
} from "../../harness";
import {
  createAll,
  endlessReplies,
  endlessServer,
  judged,
  manyGates,
} from "../../harness/neighbours";

const cluster = await privateCluster({ controllers: true });
const { api } = cluster;
let operator = await startOperator(cluster);

const gatedBy = (...names: string[]) => ({
  podSpec: { schedulingGates: names.map(name => ({ name })) },
});
const OURS = "waitrequest.dev/db";
const labelled = (name = "db") => ({ labels: { "waitrequest.dev/gate": name } });

async function scene() {
  const { namespace, core, waitFor } = await sceneOn(cluster);
  const pods = () => api.list(ref("v1", "Pod", { namespace }));
  return {
    namespace,
    pods,
    open: (name = "db") => api.create(core("ConfigMap", name)),
    shut: () => api.delete(core("ConfigMap", "db")),
    request: (spec: object = {}, name = "db") =>
      createRequest(
        api,
        namespace,
        { targets: [{ resource: { kind: "cm", name } }], ...spec },
        { name },
      ),
    gates: async () =>
      (await pods()).map(({ spec }) => (spec.schedulingGates ?? []).map(gate => gate.name)),
    /** Lets the operator's own clock run, for showing that something does not happen. */
    outlast: async () =>
      awaitPhase(api, await waitFor({ kind: "cm", name: "never" }, { timeout: "2s" }), "TimedOut"),
    told: (reason: string, words: string) =>
      eventually(async () => {
        const events = await api.list(ref("v1", "Event", { namespace }), {
          fieldSelector: `reason=${reason}`,
        });
        expect(events).toMatchObject([
          { involvedObject: { kind: "Pod" }, message: expect.stringContaining(words) },
        ]);
      }),
  };
}

describe("a pod gate", () => {
  test.concurrent("is the only one removed, and by a request in its own namespace", async () => {
    const [{ namespace, open, request, gates }, elsewhere] = await Promise.all([scene(), scene()]);
    await api.create(pod(elsewhere.namespace, "web", gatedBy(OURS)));
    await api.create(
      pod(namespace, "web", gatedBy("example.com/db", OURS, "waitrequest.dev/other")),
    );
    await Promise.all([request(), open()]);
    await eventually(async () =>
      expect(await gates()).toEqual([["example.com/db", "waitrequest.dev/other"]]),
    );
    expect(await elsewhere.gates()).toEqual([[OURS]]);
  });

  test.concurrent("stays on a missing or failed request, and says why", async () => {
    const { namespace, request, gates, told } = await scene();
    await api.create(pod(namespace, "web", gatedBy(OURS)));
    await told("WaitRequestNotFound", "WaitRequest db not found");
    await request({ timeout: "0s" });
    await told("WaitRequestTimedOut", "ConfigMap/db: not found");
    expect(await gates()).toEqual([[OURS]]);
  });

  test.concurrent("does not open on an earlier generation's verdict", async () => {
    const { namespace, open, shut, request, gates, outlast } = await scene();
    await open();
    const first = await awaitPhase(api, await request(), "Succeeded");
    await shut();
    await api.patch(first, { spec: { runId: "2" } });
    await api.create(pod(namespace, "web", gatedBy(OURS)));
    await outlast();
    expect(await gates()).toEqual([[OURS]]);
  });

  test.concurrent("S5: pods whose update is refused delay no other, and are told", async () => {
    const { namespace, open, request, pods } = await scene();
    const admission = (kind: string, spec: object) =>
      api.create({ ...ref("admissionregistration.k8s.io/v1", kind, { name: namespace }), spec });
    const rule = { apiGroups: [""], apiVersions: ["v1"], resources: ["pods"] };
    await admission("ValidatingAdmissionPolicy", {
      matchConstraints: { resourceRules: [{ ...rule, operations: ["UPDATE"] }] },
      validations: [
        {
          expression: `request.namespace != '${namespace}' || !request.name.startsWith('a-')`,
          message: "frozen",
        },
      ],
    });
    const binding = await admission("ValidatingAdmissionPolicyBinding", {
      policyName: namespace,
      validationActions: ["Deny"],
    });
    const named = (prefix: string, length: number) =>
      Array.from({ length }, (_, index) => pod(namespace, `${prefix}-${index}`, gatedBy(OURS)));
    const frozen = await createAll(api, named("a", 16));
    await createAll(api, named("b", 20));
    await eventually(() =>
      expect(api.patch(frozen[0], { metadata: { labels: { a: "b" } } })).rejects.toThrow("frozen"),
    );
    const gated = async () => (await pods()).filter(({ spec }) => spec.schedulingGates).length;

    await Promise.all([request(), open()]);
    await eventually(async () => expect(await gated()).toBe(16));
    await eventually(async () => {
      const fieldSelector = "reason=GateRemovalRefused";
      const events = await api.list(ref("v1", "Event", { namespace }), { fieldSelector });
      expect(events).toMatchObject(Array(16).fill({ message: expect.stringContaining("frozen") }));
    });
    await api.delete(binding);
    await eventually(async () => expect(await gated()).toBe(0));
  });

  test.concurrent("S1: a pod with 10,000 is told so, and one with 32 is released", async () => {
    const { namespace, open, request, pods, told } = await scene();
    const [[heavy]] = manyGates(namespace, { scale: 0 }).sets;
    await api.create(heavy);
    await told("TooManyGates", "over 32 waitrequest.dev/ scheduling gates");
    await api.delete(heavy);
    const others = (prefix: string, length: number) =>
      Array.from({ length }, (_, index) => `${prefix}/g${index}`);
    const names = [...others("a.io", 40), ...others("waitrequest.dev", 31), OURS];
    await Promise.all([api.create(pod(namespace, "web", gatedBy(...names))), request(), open()]);
    await eventually(async () =>
      expect(await pods()).toMatchObject([{ spec: gatedBy(...names.slice(0, -1)).podSpec }]),
    );
  });

  test.concurrent(
    "S2: opens beside probes whose replies never end, which are cut off",
    async () => {
      const [{ namespace, open, request, gates }, heavy] = await Promise.all([scene(), scene()]);
      const server = await endlessServer();
      const { requests } = endlessReplies(heavy.namespace, server.address, { scale: 0 });
      const [probing] = await createAll(api, requests);
      await Promise.all([api.create(pod(namespace, "web", gatedBy(OURS))), request(), open()]);
      await eventually(async () => expect(await gates()).toEqual([[]]));
      // On a busy machine a look can run out of time before it reaches a limit, and is repeated.
      const { status } = await awaitStatus(
        api,
        probing,
        status => judged(status) && status.targets.every(({ reason }) => reason !== "LookTimedOut"),
        { timeout: 90_000 },
      ).finally(() => server.close());
      expect(new Set(status.targets.map(({ reason }) => reason))).toEqual(
        new Set(["BodyTooLarge", "ReplyTooLarge"]),
      );
      await api.delete(probing);
    },
  );

  test("holds a Deployment's pods across a restart, and opens only on what still holds", async () => {
    const [once, continuous] = await Promise.all([scene(), scene()]);
    await api.create(
      deployment(once.namespace, "web", { ...gatedBy(OURS), spec: { replicas: 3 } }),
    );
    await Promise.all([once.request(), continuous.open()]);
    await awaitPhase(api, await continuous.request({ mode: "Continuous" }), "Succeeded");
    await eventually(async () => (await once.pods()).length === 3);

    await operator.kill();
    await continuous.shut();
    await api.create(pod(continuous.namespace, "late", gatedBy(OURS)));
    operator = await startOperator(cluster);
    await once.outlast();
    const nodes = async () =>
      [...(await once.pods()), ...(await continuous.pods())].map(({ spec }) => spec.nodeName);
    expect(await nodes()).toEqual([undefined, undefined, undefined, undefined]);

    await Promise.all([once.open(), continuous.open()]);
    await eventually(async () => (await nodes()).every(Boolean));
  });
});

describe.concurrent("the label", () => {
  const admit = (options: object, namespace = "default") =>
    api.create(pod(namespace, "web", options), { dryRun: "All" });

  test.for<[string, object, string[] | undefined]>([
    ["adds its gate", labelled(), [OURS]],
    ["keeps other gates", { ...labelled(), ...gatedBy("a.io/b") }, ["a.io/b", OURS]],
    ["adds none twice", { ...labelled(), ...gatedBy(OURS) }, [OURS]],
    ["is needed", {}, undefined],
  ])("%s, and changes nothing else", async ([, options, gates]) => {
    const { metadata, spec } = await admit(options);
    expect((spec as { schedulingGates?: object[] }).schedulingGates).toEqual(
      gates?.map(name => ({ name })),
    );
    expect(metadata.annotations).toBeUndefined();
  });

  test.for(["kube-system", "pepr-system"])("works in %s", async namespace => {
    expect((await admit(labelled(), namespace)).spec).toMatchObject(gatedBy(OURS).podSpec);
  });

  test.for(["", "Db", "my_db", "a..b", "a".repeat(64)])("refuses the value %j", async value => {
    await expect(admit(labelled(value))).rejects.toThrow(
      /denied the request: label waitrequest.dev\/gate: .* cannot name a WaitRequest/,
    );
  });

  test("refuses a pod that has a node, which no gate can hold", async () => {
    await expect(admit({ ...labelled(), podSpec: { nodeName: "n" } })).rejects.toThrow(
      /cannot hold a pod that has spec.nodeName/,
    );
  });

  test("holds a Deployment's pod until the request succeeds", async () => {
    const { namespace, open, request, gates, pods } = await scene();
    await Promise.all([request(), api.create(deployment(namespace, "web", labelled()))]);
    await eventually(async () => expect(await gates()).toEqual([[OURS]]));
    await open();
    await eventually(async () => Boolean((await pods())[0]?.spec.nodeName));
  });
});

// These run in order, and stop the operator.
describe("with the operator gone", () => {
  const WEBHOOK = ref("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", {
    name: "waitrequest-local",
  });
  const release = async (...args: string[]) =>
    run(process.execPath, [await bundle(), "release-gates", ...args], {
      env: { KUBECONFIG: cluster.kubeconfig },
    });
  let leftover: object;

  test("it has warned, and only labelled pods are refused", async () => {
    await operator.stop();
    expect(JSON.stringify(operator.logs())).toContain("waitrequest release-gates -A");
    leftover = { ...WEBHOOK, webhooks: (await api.get(WEBHOOK)).webhooks };
    const { namespace } = await scene();
    await expect(api.create(pod(namespace, "a", labelled()))).rejects.toThrow("gate.waitrequest");
    const plain = await api.create(pod(namespace, "b"));
    await api.patch(plain, { metadata: labelled() });
  });

  test("release-gates removes only our gates, where it is told to", async () => {
    const [here, there] = await Promise.all([scene(), scene()]);
    await api.create(pod(here.namespace, "web", gatedBy(OURS, "a.io/b", "waitrequest.dev/x")));
    await api.create(pod(there.namespace, "web", gatedBy(OURS)));

    const [rehearsed, refused, both] = await Promise.all([
      release("-A", "--dry-run"),
      release("-A", "--as=nobody"),
      release("-A", "-n", "a"),
    ]);
    expect(rehearsed.stdout).toContain(`Pod ${here.namespace}/web released from db, x (dry run)`);
    expect(refused).toMatchObject({ code: 3, stderr: expect.stringContaining("forbidden") });
    expect(both).toMatchObject({ code: 3, stderr: expect.stringContaining("-A or -n") });
    expect(await there.gates()).toEqual([[OURS]]);

    expect(await release("-n", here.namespace)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("waitrequest-local stays"),
    });
    expect([await here.gates(), await there.gates()]).toEqual([[["a.io/b"]], [[OURS]]]);

    expect(await release("-A")).toMatchObject({ code: 0, stderr: "" });
    expect([await here.gates(), await there.gates()]).toEqual([[["a.io/b"]], [[]]]);
    await eventually(() => api.create(pod(there.namespace, "new", labelled())));
  });

  const admit = (options: object) => api.create(pod("default", "web", options), { dryRun: "All" });

  test("D22: an operator without pod gates refuses new pods that ask for one", async () => {
    const { namespace } = await scene();
    const old = await api.create(pod(namespace, "old", labelled()));
    await api.create({ ...WEBHOOK, ...leftover });
    operator = await startOperator(cluster, { args: ["--no-pod-gates"] });
    expect(await api.find(WEBHOOK)).toBeNull();
    for (const options of [labelled(), gatedBy(OURS)])
      await eventually(() => expect(admit(options)).rejects.toThrow("with --pod-gates"));
    await admit(gatedBy("a.io/b"));
    await api.patch(old, { metadata: { labels: { team: "shop" } } });
    await api.delete(old);
    await operator.stop();
  });

  test("D22: one that trusts all authors refuses the label, but not the field", async () => {
    operator = await startOperator(cluster, { args: ["--trust-all-authors"] });
    await eventually(() =>
      expect(admit(labelled())).rejects.toThrow("without --trust-all-authors"),
    );
    await admit({ ...labelled(), ...gatedBy(OURS) });
    const many = Array.from({ length: 33 }, (_, index) => `${OURS}-${index}`);
    await admit(gatedBy("a.io/b", ...many.slice(1)));
    await expect(admit(gatedBy(...many))).rejects.toThrow("at most 32 waitrequest.dev/");
    await operator.stop();
    expect((await release("-A")).stdout).toContain("PolicyBinding waitrequest-local deleted");
    await eventually(() => admit(labelled()));
  });

  test("one with pod gates takes the refusal away again", async () => {
    await (await startOperator(cluster, { args: ["--no-pod-gates"] })).stop();
    await startOperator(cluster);
    expect((await eventually(() => admit(labelled()))).spec).toMatchObject(gatedBy(OURS).podSpec);
  });
});
