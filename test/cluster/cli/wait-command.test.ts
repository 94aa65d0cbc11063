import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import {
  ApiProxy,
  awaitPhase,
  bundle,
  createRequest,
  eventually,
  installCrd,
  privateCluster,
  ref,
  restrictedAccount,
  sceneOn,
  sharedCluster,
  waitRequest,
  type Cluster,
} from "../../harness";

const [cluster, bare, command] = await Promise.all([sharedCluster(), privateCluster(), bundle()]);
const { api } = cluster;
const cleanUps: (() => unknown)[] = [];
afterAll(() => Promise.all(cleanUps.map(cleanUp => cleanUp())));

function start(args: string[], { kubeconfig = cluster.kubeconfig, input = [] as object[] } = {}) {
  let output = "";
  const env = { KUBECONFIG: kubeconfig, HOME: cluster.dir };
  const child = execFile(process.execPath, [command, ...args], { env });
  for (const stream of [child.stdout!, child.stderr!]) stream.on("data", text => (output += text));
  child.stdin!.on("error", () => {}).end(JSON.stringify(input));
  cleanUps.push(() => child.kill("SIGKILL"));
  return {
    child,
    says: (text: string) => eventually(() => expect(output).toContain(text), { timeout: 60_000 }),
    ended: new Promise(resolve => child.once("close", code => resolve({ code, output }))),
  };
}

const exit = (code: number, text: string) => ({ code, output: expect.stringContaining(text) });
const flag = (name: string) => ({ resource: { kind: "ConfigMap", name, for: "create" } });

/** A namespace where the request `gate` waits for the ConfigMap `go`. */
async function gate(spec: object = {}, on: Cluster = cluster) {
  const { namespace, core } = await sceneOn(on);
  const request = waitRequest(namespace, { targets: [flag("go")], ...spec }, { name: "gate" });
  const go = core("ConfigMap", "go");
  return {
    namespace,
    request,
    go,
    create: () => on.api.create(request),
    open: () => on.api.create(go),
    follow: (kubeconfig = on.kubeconfig, ...more: string[]) =>
      start(["wait", "gate", "-n", namespace, ...more], { kubeconfig }),
    apply: (...input: object[]) => start(["wait", "-f", "-", "-n", namespace], { input }),
  };
}

async function throughProxy(spec?: object, ...flags: string[]) {
  const [scene, proxy] = await Promise.all([gate(spec), ApiProxy.start(cluster)]);
  cleanUps.push(() => proxy.stop());
  await awaitPhase(api, await scene.create(), "Waiting");
  const wait = scene.follow(proxy.kubeconfig, ...flags);
  const watching = () => proxy.calls({ watch: true }).some(call => call.status === 200);
  await eventually(watching, { timeout: 90_000 });
  return { ...scene, proxy, wait };
}

// Eight commands start at once, and some tests run five in a row.
describe.concurrent("waitrequest wait", { timeout: 300_000 }, () => {
  it("without an operator, names the missing CRD, distrusts old status, and outlives a restart", async () => {
    const scene = await gate({}, bare);
    const { kubeconfig } = bare;
    expect(await scene.follow().ended).toEqual(exit(3, "no WaitRequest CRD"));
    const applying = start(["wait", "-f", "-"], { kubeconfig, input: [scene.request] });
    expect(await applying.ended).toEqual(exit(3, "no WaitRequest CRD"));

    await installCrd(bare);
    await eventually(scene.create);
    await bare.api.patchStatus(scene.request, { observedGeneration: 1, phase: "Succeeded" });
    await bare.api.patch(scene.request, { spec: { runId: "2" } });
    const wait = scene.follow();
    await wait.says("no operator has picked this request up");
    await bare.stopApiServer();
    await wait.says("cannot reach the API server");
    await bare.startApiServer();
    await eventually(() =>
      bare.api.patchStatus(scene.request, { observedGeneration: 2, phase: "Failed" }),
    );
    expect(await wait.ended).toEqual(exit(1, "gate: Failed"));
  });

  it("prints each change once, in plain text, and exits 0 on Succeeded", async () => {
    const scene = await gate();
    const wait = scene.apply(scene.request);
    await wait.says("ConfigMap/go is Pending");
    await scene.open();
    const { code, output } = (await wait.ended) as { code: number; output: string };
    const lines = output.trimEnd().split("\n");
    expect(code).toBe(0);
    expect(lines.at(-1)).toMatch(/^gate: Succeeded \(1\/1 met, after \w+\)$/);
    expect(new Set(lines).size).toBe(lines.length);
    expect(output).not.toContain("\x1b");
  });

  it("ends as soon as one of several cannot succeed, and ranks Cancelled over TimedOut", async () => {
    const { namespace, create, follow } = await gate();
    const make = (name: string, spec: object) =>
      createRequest(api, namespace, { targets: [flag("go")], ...spec }, { name });
    await create();
    await awaitPhase(api, await make("late", { timeout: "0s" }), "TimedOut");
    await awaitPhase(api, await make("off", { cancel: true }), "Cancelled");
    expect(await follow(undefined, "wr/late").ended).toEqual(exit(2, "late: TimedOut"));
    expect(await follow(undefined, "late", "off").ended).toEqual(exit(1, "off: Cancelled"));
  });

  it("does not pass a new runId on the last run's verdict, whoever applied that", async () => {
    const scene = await gate({ runId: "1" });
    await scene.open();
    await awaitPhase(api, await scene.create(), "Succeeded");
    await api.delete(scene.go);
    const spec = { ...scene.request.spec, runId: "2", timeout: "1s" };
    expect(await scene.apply({ ...scene.request, spec }).ended).toEqual(exit(2, "gate: TimedOut"));
  });

  it("applies other kinds first, in a new namespace, and counts a verdict with a TTL of 0", async () => {
    const namespace = `new-${randomUUID()}`;
    const spec = { targets: [flag("go")], timeout: "0s", ttlSecondsAfterFinished: 0 };
    const others = [
      ref("v1", "Namespace", { name: namespace }),
      ref("v1", "ConfigMap", { namespace, name: "go" }),
    ];
    const apply = (spec: object) =>
      start(["wait", "-f", "-"], { input: [waitRequest(namespace, spec), ...others] }).ended;
    expect(await apply({ ...spec, timout: "1s" })).toEqual(exit(3, "timout"));
    expect(await api.find(others[0])).toBeNull();
    expect(await apply(spec)).toEqual(exit(0, " created\n"));
  });

  it("applies an object whose CRD is in the same file", async () => {
    const { namespace, request, apply } = await gate({
      targets: [{ resource: { kind: "ConfigMap", name: "none", for: "delete" } }],
    });
    const group = `${namespace}.example.com`;
    const schema = { openAPIV3Schema: { type: "object" } };
    const crd = {
      ...ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", { name: `knobs.${group}` }),
      spec: {
        group,
        scope: "Namespaced",
        names: { kind: "Knob", plural: "knobs" },
        versions: [{ name: "v1", served: true, storage: true, schema }],
      },
    };
    const knob = ref(`${group}/v1`, "Knob", { name: "one" });
    expect(await apply(crd, knob, request).ended).toEqual(exit(0, "Knob/one applied"));
  });

  it("applies nothing if any document is wrong", async () => {
    const { request, go, apply } = await gate();
    const wrong: [object[], string][] = [
      [[], "no WaitRequest to follow"],
      [[{ ...request, spec: { ...request.spec, timout: "1s" } }], "timout"],
      [[{ ...request, metadata: { name: "gate", namespace: "other" } }], "but -n says"],
      [[request, request], "given twice"],
      [[request, ref("v1", "Knob", { name: "one" })], "serves no Knob"],
    ];
    for (const [objects, text] of wrong) {
      expect(await apply(go, ...objects).ended).toEqual(exit(3, text));
    }
    expect(await api.find(go)).toBeNull();
  });

  it("takes kubectl's flags on either side, and the context's namespace", async () => {
    const { namespace, open, create } = await gate();
    await Promise.all([open(), create()]);
    const config = JSON.parse(readFileSync(cluster.kubeconfig, "utf8"));
    config.contexts.push({ name: "shop", context: { ...config.contexts[0].context, namespace } });
    const file = join(cluster.dir, randomUUID());
    writeFileSync(file, JSON.stringify(config));
    const merged = { kubeconfig: ["/nowhere", cluster.kubeconfig, file].join(delimiter) };
    for (const wait of [
      start(["--kubeconfig", file, "wait", "gate", "--context=shop"], { kubeconfig: "" }),
      start(["--context", "shop", "wait", "gate"], merged),
      start([`-n=${namespace}`, "wait", "gate"]),
    ]) {
      expect(await wait.ended).toEqual(exit(0, "Succeeded"));
    }
  });

  it.each([
    [["wait"], "either the names"],
    [["wait", "a", "-f", "-"], "either the names"],
    [["wait", "absent"], 'no WaitRequest "absent" in namespace "default"'],
    [["wait", "deploy/api"], "not the name of a WaitRequest"],
    [["wait", "a", "--timeout", "30"], "has no unit"],
    [["wait", "a", "--timeout", "##[error]x"], "'## [error]x' is invalid"],
    [["wait", "a", "--context", "prod"], 'no context "prod"'],
    [["wait", "a", "--kubeconfig", "/nowhere"], "cannot read the kubeconfig /nowhere"],
    [["operator", "-n", "shop"], "operator does not take --namespace"],
  ])("exits 3 for %j", async (args, text) => {
    expect(await start(args).ended).toEqual(exit(3, text));
  });

  it("exits 3 at once when it may not list or may not watch", async () => {
    const scene = await gate();
    await scene.create();
    const rule = { apiGroups: ["waitrequest.dev"], resources: ["*"], resourceNames: ["gate"] };
    for (const [has, lacks] of [
      ["get", "list"],
      ["list", "watch"],
    ]) {
      const { token } = await restrictedAccount(cluster, [{ ...rule, verbs: [has] }]);
      const { ended } = scene.follow(cluster.kubeconfigWith({ token }));
      expect(await ended).toEqual(exit(3, `cannot ${lacks}`));
    }
  });

  it("exits 1 when the request is deleted, even if one of that name then succeeds", async () => {
    const { proxy, wait, request, open, create } = await throughProxy();
    proxy.down();
    await api.delete(request);
    await open();
    await awaitPhase(api, await create(), "Succeeded");
    proxy.up();
    expect(await wait.ended).toEqual(exit(1, "deleted before a verdict"));
  });

  it("finds a verdict that came and was cleaned up during an outage", async () => {
    const { proxy, wait, request, open } = await throughProxy({ ttlSecondsAfterFinished: 0 });
    proxy.down();
    await wait.says("trying again");
    await open();
    await eventually(async () => (await api.find(request)) === null);
    proxy.up();
    expect(await wait.ended).toEqual(exit(0, "Succeeded"));
  });

  it.each<[string, (proxy: ApiProxy) => unknown]>([
    ["dropped", proxy => proxy.cutWatches()],
    ["expired", proxy => (proxy.answer({ watch: true }, 410), proxy.cutWatches())],
    ["silent", proxy => proxy.silenceWatches()],
  ])("survives a %s watch", async (_, spoil) => {
    const { proxy, wait, open } = await throughProxy();
    spoil(proxy);
    await open();
    expect(await wait.ended).toEqual(exit(0, "Succeeded"));
  });

  it("exits 3 after a long outage, and at once if the server is away from the start", async () => {
    const { proxy, wait, follow } = await throughProxy({}, "--max-outage", "1s");
    proxy.down();
    expect(await wait.ended).toEqual(exit(3, "gave up after 1s"));
    expect(await follow(proxy.kubeconfig).ended).toEqual(exit(3, `${proxy.server}: cannot reach`));
  });

  it("leaves the request running on --timeout and on SIGINT", async () => {
    const { wait, follow, request } = await throughProxy();
    expect(await follow(undefined, "--timeout=1s").ended).toEqual(exit(2, "--timeout 1s passed"));
    wait.child.kill("SIGINT");
    expect(await wait.ended).toMatchObject({ code: 130 });
    expect((await api.get(request)).status?.phase).toBe("Waiting");
  });
});
