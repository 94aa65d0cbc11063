import { describe, expect, it } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  bundle,
  deployment,
  eventually,
  job,
  ref,
  restrictedAccount,
  run,
  sceneOn,
  sharedCluster,
  waitRequest,
  type KubeObject,
  type WaitRequest,
} from "../../harness";

const [cluster, command] = await Promise.all([sharedCluster({ controllers: true }), bundle()]);
const { api } = cluster;

const exit = (code: number, text = "") => ({ code, output: expect.stringContaining(text) });
const named = (kind: string, name: string, rest = {}) => ({ resource: { kind, name, ...rest } });
const API = named("Deployment", "api", { failOn: ["stuck"] });
const FLAG = named("ConfigMap", "flag", { for: "jsonpath={.data.on}=yes" });
const GO = named("ConfigMap", "go", { for: "create" });
const SHORT = { timeout: "5s" };

async function waitrequest(args: string[], input: object[] = [], kubeconfig = cluster.kubeconfig) {
  const { code, stdout, stderr } = await run(process.execPath, [command, "wait", ...args], {
    input: JSON.stringify(input),
    env: { KUBECONFIG: kubeconfig, HOME: cluster.dir },
  });
  return { code, output: stdout + stderr };
}

/** A namespace, and the request `gate` as its file has it. */
async function gate(targets: object[], spec: object = {}) {
  const { namespace, core } = await sceneOn(cluster);
  const request = waitRequest(namespace, { targets, timeout: "90s", ...spec }, { name: "gate" });
  const stored = async () => (await api.get(request)) as WaitRequest;
  return {
    ...{ namespace, core, request, stored },
    flag: (data: object = { on: "yes" }) => core("ConfigMap", "flag", { data }),
    began: async () => (await stored()).status?.startTime,
    apply: (...objects: object[]) => waitrequest(["-f", "-"], [...objects, request]),
    release: (image: string) =>
      deployment(namespace, "api", { podSpec: { containers: [{ name: "app", image }] } }),
  };
}

async function remove(object: KubeObject) {
  const { name, namespace } = object.metadata;
  await cluster.kubectl(["delete", object.kind, name!, "-n", namespace!, "--wait=false"]);
  await eventually(async () => (await api.find(object)) === null);
}

describe.concurrent("wait -f, release after release", { timeout: 300_000 }, () => {
  // After the first release, a bad one follows a good one twice, and a good one a bad one twice.
  it.each([
    ["C1", "Once", "wait -f"],
    ["C1", "Once", "another tool"],
    ["C2", "Continuous", "wait -f"],
    ["C2", "Continuous", "another tool"],
  ])("%s: every exit code is right under %s, applied by %s", async (_, mode, applier) => {
    const { apply, release } = await gate([API], { mode });
    for (let round = 0; round <= 4; round++) {
      const good = round % 2 === 0;
      const next = release(`simulated/${good ? "ready" : "missing"}:${round}`);
      const result = await (applier === "wait -f"
        ? apply(next)
        : api.apply(next).then(() => apply()));
      expect(result, `release ${round}`).toEqual(good ? exit(0) : exit(1, `missing:${round}`));
    }
  });
});

describe.concurrent("wait -f on a stored run", { timeout: 180_000 }, () => {
  it("reruns once for a change, and leaves the file's runId and kubectl diff alone", async () => {
    const { apply, flag, began, stored, request } = await gate([FLAG], { runId: "mine" });
    expect(await apply(flag())).toEqual(exit(0));
    const first = await began();
    expect(await apply(flag())).toEqual(exit(0, " ago"));
    expect(await began()).toBe(first);

    const changed = flag({ on: "yes", more: "1" });
    expect(await apply(changed)).toEqual(exit(0, "because ConfigMap/flag has changed"));
    const second = await began();
    expect(second).not.toBe(first);
    expect(await apply(changed)).toEqual(exit(0));
    expect(await stored()).toMatchObject({
      spec: { runId: "mine" },
      status: { startTime: second },
    });
    const diff = ["diff", "--server-side", "--field-manager=waitrequest-cli", "-f", "-"];
    const env = { PATH: process.env.PATH };
    expect(await cluster.kubectl(diff, { input: JSON.stringify(request), env })).toBe("");
  });

  it("sees a removed field, though the request was written after it", async () => {
    const { apply, flag, request } = await gate([FLAG], SHORT);
    expect(await apply(flag())).toEqual(exit(0));
    await api.patch(flag(), { data: { on: null } });
    await api.patch(request, { metadata: { labels: { release: "2" } } });
    expect(await apply()).toEqual(exit(2, "starting a new run, because ConfigMap/flag"));
    expect(await apply(flag())).toEqual(exit(0));
  });

  it("does not take a verdict that a new TTL carries over", async () => {
    const { apply, flag, request } = await gate([FLAG], SHORT);
    expect(await apply(flag())).toEqual(exit(0));
    const spec = { ...request.spec, ttlSecondsAfterFinished: 3600 };
    const input = [flag({ on: "no" }), { ...request, spec }];
    expect(await waitrequest(["-f", "-"], input)).toEqual(exit(2));
  });

  it("sees a target that is gone, one that is back, and a set that shrank", async () => {
    const set = { resource: { kind: "ConfigMap", selector: { matchLabels: { a: "b" } } } };
    const { apply, core } = await gate([GO, named("Secret", "old", { for: "delete" }), set], SHORT);
    const [go, one, two] = ["go", "one", "two"].map(name => core("ConfigMap", name));
    for (const member of [one, two]) member.metadata.labels = { a: "b" };
    expect(await apply(go, one, two)).toEqual(exit(0));
    await api.delete(two);
    expect(await apply()).toEqual(exit(0, "a=b has changed"));
    await api.delete(go);
    expect(await apply()).toEqual(exit(2, "ConfigMap/go is now Pending"));
    expect(await apply(go)).toEqual(exit(0));
    await api.create(core("Secret", "old"));
    expect(await apply()).toEqual(exit(2, "Secret/old has changed"));
  });

  it("sees a change that came between the verdict and its label", async () => {
    const { apply, flag, request, stored } = await gate([FLAG]);
    await api.create(flag());
    await awaitPhase(api, await api.apply(request), "Succeeded");
    await api.patch(flag(), { data: { more: "1" } });
    await eventually(async () => {
      const { metadata, status } = await stored();
      return metadata.labels?.["waitrequest.dev/cacheID"] === status?.cacheID;
    });
    expect(await apply()).toEqual(exit(0, "ConfigMap/flag has changed"));
  });

  it("takes what kubectl saved, also once that request is gone (C8)", async () => {
    const { apply, flag, request, namespace } = await gate([FLAG]);
    expect(await apply(flag())).toEqual(exit(0));
    const saved = JSON.parse(await cluster.kubectl(["get", "wr", "-n", namespace, "-o", "json"]));
    await remove(request);
    expect(await waitrequest(["-f", "-"], [saved])).toEqual(exit(0, "Succeeded"));
  });

  it("sees that a Service's endpoints have changed", async () => {
    const { apply, core, release, began } = await gate([named("Service", "api")]);
    const spec = { selector: { app: "api" }, ports: [{ port: 80 }] };
    const workload = release("simulated/ready");
    expect(await apply(workload, core("Service", "api", { spec }))).toEqual(exit(0));
    const first = await began();
    const template = { spec: { containers: [{ name: "app", image: "simulated/ready:2" }] } };
    await api.patch(workload, { spec: { template } });
    await cluster.kubectl(["rollout", "status", "deploy/api", "-n", workload.metadata.namespace!]);
    expect(await apply()).toEqual(exit(0, "Service/api has changed"));
    expect(await began()).not.toBe(first);
  });

  it.each(["All", "InOrder"])(
    "%s: keeps the result of a Job that was cleaned up",
    async require => {
      const scene = await gate([FLAG, named("Job", "migrate")], { require });
      const { apply, flag, began, namespace } = scene;
      const migrate = job(namespace, "migrate");
      expect(await apply(flag(), migrate)).toEqual(exit(0));
      await remove(migrate);
      const first = await began();
      expect(await apply()).toEqual(exit(0));
      expect(await began()).toBe(first);
      for (const more of ["1", "2"]) {
        expect(await apply(flag({ on: "yes", more }))).toEqual(exit(0, "starting a new run"));
      }
      expect(await apply(job(namespace, "migrate", { behaviour: "exit-1" }))).toEqual(exit(1));
    },
  );

  it("starts over when InOrder has passed a target that then changed", async () => {
    const { apply, release, request } = await gate([API, GO], { require: "InOrder" });
    await api.apply(release("simulated/ready"));
    await awaitMessage(api, await api.create(request), "ConfigMap/go");
    await api.apply(release("simulated/missing"));
    expect(await apply()).toEqual(exit(1, "starting a new run"));
  });

  it("joins a run that is going, and checks its verdict when that comes", async () => {
    const { apply, core, flag, request, began, stored } = await gate([FLAG, GO], {
      require: "InOrder",
    });
    await api.create(flag());
    await awaitMessage(api, await api.create(request), "ConfigMap/go");
    const first = await began();
    expect(await waitrequest(["-f", "-", "--timeout=1s"], [request])).toEqual(exit(2, "--timeout"));
    expect(await began()).toBe(first);

    const joined = apply();
    await api.patch(flag(), { data: { on: "no" } });
    await api.create(core("ConfigMap", "go"));
    await eventually(async () => (await stored()).metadata.generation === 2, { timeout: 60_000 });
    await api.patch(flag(), { data: { on: "yes" } });
    expect(await joined).toEqual(exit(0, "starting a new run"));
  });

  it("has the operator probe again", async () => {
    const { apply } = await gate([{ tcp: { address: new URL(cluster.server).host } }]);
    expect(await apply()).toEqual(exit(0));
    expect(await apply()).toEqual(exit(0, "only the operator can tell"));
  });

  it("does not pass for a caller who may not read the target", async () => {
    const { apply, flag, request } = await gate([FLAG]);
    expect(await apply(flag())).toEqual(exit(0));
    const rule = { apiGroups: ["waitrequest.dev"], resources: ["waitrequests"], verbs: ["*"] };
    const kubeconfig = cluster.kubeconfigWith(
      await restrictedAccount(cluster, [rule]).then(({ token }) => ({ token })),
    );
    await eventually(async () =>
      expect(await waitrequest(["-f", "-"], [request], kubeconfig)).toEqual(
        exit(3, "cannot start a new run"),
      ),
    );
  });

  it("replays by name, with the age, and starts over with --fresh", async () => {
    const { flag, request, namespace, began } = await gate([FLAG], SHORT);
    await api.create(flag());
    await awaitPhase(api, await api.create(request), "Succeeded");
    const first = await began();
    expect(await waitrequest(["-f", "-", "--fresh"], [request])).toEqual(exit(0));
    expect(await began()).not.toBe(first);
    await api.delete(flag());
    expect(await waitrequest(["gate", "-n", namespace])).toEqual(exit(0, " ago"));
    expect(await waitrequest(["gate", "-n", namespace, "--fresh"])).toEqual(exit(2));
  });
});

describe.concurrent("wait -f on bad input", () => {
  it("C7: says that a field is immutable, however long its value", async () => {
    const { apply, namespace } = await gate([named("Job", "migrate")]);
    const env = Array.from({ length: 200 }, (_, n) => ({ name: `V${n}`, value: "a, b: c" }));
    const migrate = (image: string) =>
      job(namespace, "migrate", { podSpec: { containers: [{ name: "app", image, env }] } });
    await api.create(migrate("simulated/exit-0:1"));
    expect(await apply(migrate("simulated/exit-0:2"))).toEqual(
      exit(3, "spec.template: Invalid value: field is immutable"),
    );
  });

  it("C6: names a namespace that does not exist and its near miss, and applies nothing", async () => {
    const { apply, flag, namespace } = await gate([FLAG]);
    const slip = namespace.replace("test", "tset");
    const text = `namespace "${slip}" does not exist: did you mean "${namespace}"?`;
    // Named as its namespace is, which must not pass for creating that.
    const stray = ref("v1", "ConfigMap", { namespace: slip, name: slip });
    expect(await apply(flag(), stray)).toEqual(exit(3, text));
    expect(await api.find(flag())).toBeNull();
    expect(await waitrequest(["gate", "-n", slip])).toEqual(exit(3, text));
  });
});
