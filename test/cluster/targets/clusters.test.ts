// `resource.cluster` and `--contexts`, on two control planes. The hub has no controllers.
import { execFileSync } from "node:child_process";
import { closeSync, constants, existsSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import {
  ApiProxy,
  awaitMessage,
  awaitPhase,
  awaitStatus,
  bundle,
  createRequest,
  deployment,
  eventually,
  job,
  ref,
  restrictedAccount,
  run,
  RUNNERS,
  sceneOn,
  sharedCluster,
  waitRequest,
  type KubeObject,
} from "../../harness";
import { libraryProject } from "../../harness/library";
import { startScript } from "../../harness/scripts";
import { httpServer, stopServers } from "../../unit/targets/network/servers";

const [hub, spoke, project] = await Promise.all([
  sharedCluster(),
  sharedCluster({ controllers: true }),
  libraryProject(),
]);
const RBAC = "rbac.authorization.k8s.io";
const base64 = (text: string) => Buffer.from(text).toString("base64");
const proxies: ApiProxy[] = [];
afterAll(() => Promise.all([stopServers(), ...proxies.map(proxy => proxy.stop())]));

async function proxied() {
  const proxy = await ApiProxy.start(spoke);
  proxies.push(proxy);
  return proxy;
}

/** A context for each entry, which is the spoke's but for what it says. */
function kubeconfigOf(contexts: Record<string, object>) {
  const all = Object.entries(contexts).map(([name, changes]) => ({ ...spoke, name, ...changes }));
  return JSON.stringify({
    clusters: all.map(({ name, server, ca, cluster }) => ({
      name,
      cluster: { server, "certificate-authority-data": base64(ca), ...cluster },
    })),
    users: all.map(({ name, token, user }) => ({ name, user: user ?? { token } })),
    contexts: all.map(({ name, home }) => ({
      name,
      context: { cluster: name, user: name, namespace: home },
    })),
    "current-context": all[0].name,
  });
}

/** A namespace of the same name in both clusters. */
async function scene(runner?: string) {
  const here = await sceneOn(hub, runner);
  await spoke.api.create(ref("v1", "Namespace", { name: here.namespace }));
  const store = (name: string, changes: object = {}, key = "value") =>
    hub.api.apply(
      here.core("Secret", name, { data: { [key]: base64(kubeconfigOf({ changes })) } }),
    );
  return { ...here, store };
}

const at = (secret: string, kind: string, name: string, rest: object = {}) => ({
  resource: { kind, name, cluster: { secret }, ...rest },
});
const awaitReasons = (request: KubeObject, ...wanted: (string | RegExp)[]) =>
  awaitStatus(
    hub.api,
    request,
    ({ targets = [] }) =>
      wanted.every((it, i) => `${targets[i]?.state} ${targets[i]?.reason}`.match(it)),
    { wanted: wanted.join() },
  );
const reading = (...resources: string[]) => [
  { apiGroups: ["*"], resources, verbs: ["list", "watch"] },
];

describe.concurrent("resource.cluster", () => {
  test.each(RUNNERS)("%s judges and explains the other cluster's object", async runner => {
    const { namespace, store, wait } = await scene(runner);
    await store("eu", { home: "ignored" }, "value.yaml");
    await hub.api.create(deployment(namespace, "api", { spec: { replicas: 7 } }));
    await spoke.api.create(deployment(namespace, "api", { behaviour: "missing" }));
    const request = await wait(at("eu", "deploy", "api"));
    await awaitMessage(
      hub.api,
      request,
      /^Deployment\/api@eu: in cluster eu, 0 of 1 available.*pod api-.*ImagePullBackOff/,
    );
    await spoke.kubectl(["set", "image", "-n", namespace, "deploy/api", "app=simulated/ready"]);
    await awaitPhase(hub.api, request, "Succeeded");
  });

  test("the library waits there, and leaves nothing open", async () => {
    const { namespace, store, core } = await scene();
    await store("eu");
    await spoke.api.create(core("ConfigMap", "there"));
    const call = JSON.stringify([{ targets: [at("eu", "cm", "there")] }, { namespace }]);
    const file = join(project, "remote.mjs");
    const program = `console.log((await waitFor(...${call})).message);`;
    writeFileSync(file, `import { waitFor } from "waitrequest";\n${program}`);
    const env = { HOME: project, KUBECONFIG: hub.kubeconfig };
    expect(await run(process.execPath, [file], { env })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("ConfigMap/there@eu: in cluster eu, "),
    });
  });

  test("the author needs the Secret and probes, and a kind and its rule come from there", async () => {
    const { namespace, store } = await scene();
    await store("eu");
    const there = await sceneOn(spoke);
    const { crd, one, target } = await there.custom("Widget");
    const annotations = { "waitrequest.dev/ready": "jsonpath={.status.colour}=green" };
    await spoke.api.patch(crd, { metadata: { annotations } });
    const role = ref(`${RBAC}/v1`, "Role", { namespace, name: "author" });
    const rule = (verb, resource) => ({ apiGroups: ["*"], resources: [resource], verbs: [verb] });
    const grant = (...more) =>
      hub.api.apply({ ...role, rules: [rule("create", "waitrequests"), ...more] });
    await grant(rule("use", "probes"));
    await hub.api.create({
      ...ref(`${RBAC}/v1`, "RoleBinding", role.metadata),
      roleRef: { apiGroup: RBAC, kind: "Role", name: "author" },
      subjects: [{ kind: "User", name: namespace }],
    });
    const targets = [at("eu", target.kind, "one", { namespace: there.namespace })];
    const create = () => createRequest(hub.api.as(namespace), namespace, { targets });
    const refuses = (says: RegExp) =>
      eventually(() => {
        const dry = hub.api
          .as(namespace)
          .create(waitRequest(namespace, { targets }), { dryRun: "All" });
        return expect(dry).rejects.toThrow(says);
      });
    await refuses(/needs "get" on secrets "eu"/);
    await grant(rule("get", "secrets"));
    await refuses(/needs "use" on probes/);
    await grant(rule("get", "secrets"), rule("use", "probes"));
    const request = await eventually(create);
    await spoke.api.patchStatus(one, { colour: "red" });
    await awaitMessage(hub.api, request, /colour.*red/);

    await grant(rule("use", "probes"));
    await refuses(/needs "get" on secrets "eu"/);
    const proxy = await proxied();
    await store("eu", { server: proxy.server });
    await awaitReasons(request, "AuthorForbidden");
    expect(proxy.calls()).toEqual([]);
    await grant(rule("get", "secrets"), rule("use", "probes"));
    await spoke.api.patchStatus(one, { colour: "green" });
    await awaitPhase(hub.api, request, "Succeeded", { timeout: 60_000 });
  });

  test("a forbidden kubeconfig is refused without being run, read or dialled", async () => {
    const { namespace, store, wait } = await scene();
    const [marker, fifo] = ["ran", "fifo"].map(name => join(hub.dir, `${namespace}-${name}`));
    execFileSync("mkfifo", [fifo]);
    const proxy = await proxied();
    const { server } = proxy;
    const plain = await httpServer((_, response) => (writeFileSync(marker, ""), response.end()));
    const { token } = spoke;
    const touch = { command: "touch", args: [marker], interactiveMode: "Never" };
    const forms = {
      exec: { user: { exec: { apiVersion: "client.authentication.k8s.io/v1", ...touch } } },
      "auth-provider": {
        user: {
          "auth-provider": { name: "gcp", config: { "cmd-path": "touch", "cmd-args": marker } },
        },
      },
      tokenFile: { user: { token, tokenFile: fifo } },
      "client-certificate": { user: { token, "client-certificate": fifo } },
      "client-key": { user: { token, "client-key": fifo } },
      "certificate-authority": { cluster: { "certificate-authority": fifo } },
      "proxy-url": { cluster: { "proxy-url": `http://${plain.address}` } },
      "insecure-skip-tls-verify": { cluster: { "insecure-skip-tls-verify": true } },
      server: { server: `http://${plain.address}` },
      as: { user: { token, as: "admin" } },
    };
    const names = Object.keys(forms);
    for (const name of names) await store(name.toLowerCase(), { server, ...forms[name] });
    const request = await wait(names.map(name => at(name.toLowerCase(), "ns", "default")));
    const { status } = await awaitReasons(request, ...names.map(() => "Pending BadSecret"));
    expect(status.targets.map(({ message }) => /\.([\w-]+) is refused/.exec(message)?.[1])).toEqual(
      names,
    );
    expect([existsSync(marker), proxy.calls()]).toEqual([false, []]);
    // Whoever had opened it would still be waiting for a writer.
    const write = () => closeSync(openSync(fifo, constants.O_WRONLY | constants.O_NONBLOCK));
    expect(write).toThrow("ENXIO");
  });

  test("a cluster that is down, slow or hangs delays no other target", async () => {
    const { store, wait, core } = await scene();
    const [down, slow, hung] = await Promise.all([proxied(), proxied(), proxied()]);
    down.down();
    slow.slow({}, 1_500);
    const held = hung.hold({ path: "/namespaces/" });
    for (const [name, { server }] of Object.entries({ down, slow, hung, up: spoke }))
      await store(name, { server });
    // More lists than a namespace may have at once in one cluster.
    const kinds = "cm svc sa pvc pod ep limits quota".split(" ");
    const stuck = await wait(kinds.map(kind => at("hung", kind, "a", { for: "delete" })));
    await held.caught(6);
    const [first] = held.calls;
    await Promise.all([hub, spoke].map(({ api }) => api.create(core("ConfigMap", "a"))));
    const healthy = [at("up", "cm", "a"), { resource: { kind: "cm", name: "a" } }];
    const request = await wait([...healthy, at("down", "cm", "a"), at("slow", "cm", "a")]);
    await awaitReasons(request, "Met", "Met");
    // None of the hanging lists had to be given up first.
    expect(held.calls.filter(({ path }) => path === first.path)).toHaveLength(1);
    const { status } = await awaitReasons(request, "Met", "Met", /Connection|TLS/, "Met");
    expect(status.message).toMatch(/^\S+@down: in cluster down, cannot reach the API server/);
    down.up();
    await awaitPhase(hub.api, request, "Succeeded", { timeout: 60_000 });
    const { status: last } = await awaitMessage(hub.api, stuck, /in cluster hung, .*answer/);
    expect(last.phase).toBe("Waiting");
  });

  test("a rotated token is used in the same run, over the same watch", async () => {
    const { store, wait, core } = await scene();
    const [proxy, first, second] = await Promise.all([
      proxied(),
      restrictedAccount(spoke, reading("configmaps")),
      restrictedAccount(spoke, reading("configmaps")),
    ]);
    const { server } = proxy;
    await spoke.api.create(core("ConfigMap", "a"));
    await store("eu", { server, token: "expired" });
    const request = await wait([{ ...at("eu", "cm", "a"), stableFor: "1h" }, at("eu", "cm", "b")]);
    const { status } = await awaitMessage(hub.api, request, "refuses the credentials in Secret eu");
    await store("eu", { server, token: first.token });
    await awaitReasons(request, "Stabilizing", "NotFound");
    const watches = () => proxy.calls({ watch: true, path: "configmaps" });
    await eventually(() => watches().length > 0);
    const discoveries = proxy.calls({ path: /^\/apis?$/ }).length;
    await store("eu", { server, token: second.token });
    await eventually(() => proxy.calls().at(-1).headers.authorization.endsWith(second.token));
    await first.grant([]);
    await spoke.api.create(core("ConfigMap", "b"));
    const { status: later } = await awaitReasons(request, "Stabilizing", "Met");
    expect(later.startTime).toBe(status.startTime);
    expect(proxy.calls({ path: /^\/apis?$/ })).toHaveLength(discoveries);
  });

  test("a Secret that names another cluster keeps no evidence or memory of the first", async () => {
    const { namespace, store, wait } = await scene();
    await store("eu");
    const migration = await spoke.api.create(job(namespace, "migrate"));
    const request = await wait([
      at("eu", "job", "migrate"),
      { resource: { kind: "cm", name: "go" } },
    ]);
    const { status: before } = await awaitReasons(request, "Met");
    expect(before.targets[0].memory).toContain(migration.metadata.uid);
    await spoke.api.delete(migration);
    // The same cluster under another user is no reason to forget.
    const weak = await restrictedAccount(spoke, []);
    await store("eu", { token: weak.token });
    await awaitReasons(request, "Pending Forbidden");
    await store("eu");
    await awaitReasons(request, "Met");
    await store("eu", { server: hub.server, ca: hub.ca, token: hub.token });
    const { status: after } = await awaitReasons(request, "Pending NotFound");
    expect(after.targets[0].memory).not.toContain(migration.metadata.uid);
    await hub.api.delete(ref("v1", "Secret", { namespace, name: "eu" }));
    await awaitReasons(request, "Pending SecretNotFound");
  });

  test("no tenant gets another's objects, and the last user closes the watch", async () => {
    const [rich, poor, proxy] = await Promise.all([scene(), scene(), proxied()]);
    const { server } = proxy;
    await spoke.api.create(rich.core("ConfigMap", "plans", { data: { step: "merger" } }));
    await rich.store("eu", { server });
    const { token } = await restrictedAccount(spoke, []);
    await Promise.all([poor.store("eu", { server, token }), rich.store("weak", { server, token })]);
    const test = { namespace: rich.namespace, for: "jsonpath={.data.step}=done" };
    const shared = await Promise.all([1, 2].map(() => rich.wait(at("eu", "cm", "plans", test))));
    for (const request of shared) await awaitMessage(hub.api, request, "merger");
    const others = [
      poor.wait(at("eu", "cm", "plans", test)),
      rich.wait(at("weak", "cm", "plans", test)),
    ];
    for (const request of await Promise.all(others)) {
      const { status } = await awaitReasons(request, "Pending Forbidden");
      expect(JSON.stringify(status)).not.toContain("merger");
    }
    await eventually(() => proxy.watching() === 1);
    for (const request of shared) await hub.api.delete(request);
    await eventually(() => proxy.watching() === 0);
  });

  test("a gate there is not its namesake here, and counts until its validUntil", async () => {
    const { namespace, store, core } = await scene();
    const proxy = await proxied();
    await store("eu", { server: proxy.server });
    const create = (api, name, spec) => createRequest(api, namespace, spec, { name });
    const onGate = [{ resource: { kind: "wr", name: "gate" } }];
    const gate = await create(spoke.api, "gate", {
      mode: "Continuous",
      targets: [{ resource: { kind: "cm", name: "open" } }],
    });
    afterwards.push(gate);
    const local = await create(hub.api, "gate", { targets: [at("eu", "wr", "gate")] });
    const follower = await create(hub.api, "follower", { targets: onGate });
    await awaitMessage(hub.api, local, /open.*not found/);
    for (const request of [local, follower]) {
      const { status } = await awaitMessage(
        hub.api,
        request,
        "gate@eu: in cluster eu, Ready=False",
      );
      expect(status.targets[0].reason).not.toBe("Cycle");
    }
    await spoke.api.create(core("ConfigMap", "open"));
    await awaitPhase(hub.api, follower, "Succeeded");

    const stale = await awaitPhase(spoke.api, gate, "Succeeded");
    stale.status.validUntil = "2020-01-01T00:00:00.000Z";
    const text = JSON.stringify({ metadata: stale.metadata, items: [stale] });
    proxy.answer({ path: "waitrequests", watch: false }, 200, { text });
    proxy.silenceWatches();
    const late = await create(hub.api, "late", { targets: [at("eu", "wr", "gate")] });
    await awaitMessage(hub.api, late, "no operator has confirmed its success");
  });

  test("release.from follows an object there", async () => {
    const { store, wait, core } = await scene();
    await store("eu");
    await hub.api.create(core("ConfigMap", "app", { data: { version: "local" } }));
    const source = await spoke.api.create(core("ConfigMap", "app", { data: { version: "v1" } }));
    const from = { ...at("eu", "cm", "app").resource, path: "{.data.version}" };
    const request = await wait({ resource: { kind: "cm", name: "app" } }, { release: { from } });
    const about = version => status => status.phase === "Succeeded" && status.release === version;
    await awaitStatus(hub.api, request, about("v1"));
    await spoke.api.patch(source, { data: { version: "v2" } });
    await awaitStatus(hub.api, request, about("v2"));
    await store("eu", { server: hub.server, ca: hub.ca, token: hub.token });
    await awaitStatus(hub.api, request, about("local"));
  });
});

/** Requests in the spoke that its operator would otherwise renew for the rest of the run. */
const afterwards: KubeObject[] = [];
afterAll(() => Promise.all(afterwards.map(request => spoke.api.delete(request))));

describe.concurrent("--contexts", () => {
  /** `here` is the hub and `there` the spoke, each with a default namespace of its own. */
  async function contexts(more: Record<string, object> = {}) {
    const [here, there] = await Promise.all([sceneOn(hub), sceneOn(spoke)]);
    const kubeconfig = join(hub.dir, `${here.namespace}.kubeconfig`);
    const { server, ca, token } = hub;
    const both = {
      here: { server, ca, token, home: here.namespace },
      there: { home: there.namespace },
    };
    writeFileSync(kubeconfig, kubeconfigOf({ ...both, ...more }));
    const start = async (...words: string[]) =>
      startScript({ dir: hub.dir, kubeconfig }, process.execPath, await bundle(), ...words);
    return { here, there, start };
  }

  test("waits in each context's own namespace, and probes a URL once", async () => {
    const { here, there, start } = await contexts();
    const { address } = await httpServer((_, response) => response.end());
    await hub.api.create(here.core("ConfigMap", "a"));
    const wait = await start(
      "for",
      "cm/a",
      `http://${address}`,
      "--contexts",
      "here,there",
      "-o",
      "json",
    );
    await wait.says(`ConfigMap/a@there: not found in namespace ${there.namespace}`);
    await spoke.api.create(there.core("ConfigMap", "a"));
    const last = JSON.parse((await wait.exits(0)).trim().split("\n").at(-1));
    expect(last.targets.map(({ name }) => name)).toEqual([
      "ConfigMap/a@here",
      "ConfigMap/a@there",
      expect.stringContaining(address),
    ]);
    const given = await start(
      "for",
      "cm/a",
      "--contexts=here,there",
      "-n",
      here.namespace,
      "--timeout=0",
    );
    expect(await given.exits(2)).toContain(`not found in namespace ${here.namespace}`);
  });

  test("takes manifests, with their hooks and requests, to each", async () => {
    const { here, there, start } = await contexts();
    const file = join(hub.dir, `${here.namespace}.yaml`);
    const hook = job(undefined, "hook");
    hook.metadata.annotations = { "helm.sh/hook": "pre-install" };
    const targets = [{ resource: { kind: "cm", name: "b" } }];
    const objects = [
      ref("v1", "ConfigMap", { name: "a" }),
      hook,
      waitRequest(undefined, { targets }, { name: "gate" }),
    ];
    writeFileSync(file, objects.map(each => JSON.stringify(each)).join("\n"));
    for (const name of ["a", "b"]) await hub.api.create(here.core("ConfigMap", name));
    await spoke.api.create(there.core("ConfigMap", "a"));
    const wait = await start("for", "-f", file, "--contexts", "here", "--contexts", "there");
    await wait.says(/gate@there: .*ConfigMap\/b.*not found/);
    await spoke.api.create(there.core("ConfigMap", "b"));
    await wait.exits(0);
  });

  test("a context that is down or whose plugin hangs is named, and delays no other", async () => {
    const down = await proxied();
    down.down();
    const exec = { apiVersion: "client.authentication.k8s.io/v1", interactiveMode: "Never" };
    const { there, start } = await contexts({
      down: { server: down.server },
      stuck: { user: { exec: { ...exec, command: "sleep", args: ["600"] } } },
    });
    const line = ["--contexts", "stuck,down,there", "-n", there.namespace];
    await spoke.api.create(job(there.namespace, "migrate", { behaviour: "exit-1" }));
    const [failing, waiting] = await Promise.all([
      start("for", "job/migrate", ...line, "--timeout=1h"),
      start("for", "ns/default", ...line, "--timeout=3s", "-q"),
    ]);
    expect(await failing.exits(1)).toMatch(/Job\/migrate@there.*pod migrate-/s);
    const verdict = await waiting.exits(2);
    expect(verdict).toMatch(/@stuck.*no answer from the kubeconfig's credential plugin/);
    expect(verdict).toMatch(/@down.*cannot reach the API server/);
    expect(verdict).toContain("1/3 met");
  });

  test("causes and logs come from the context that blocks", async () => {
    const proxy = await proxied();
    proxy.answer({ path: /\/log$/ }, 200, { text: "panic: no database\n" });
    const { there, start } = await contexts({ logged: { server: proxy.server } });
    await spoke.api.create(deployment(there.namespace, "api", { behaviour: "crash" }));
    const line = ["--contexts", "here,logged", "-n", there.namespace];
    const wait = await start("for", "deploy", "--all", ...line, "--fail-on=stuck", "--logs");
    const output = await wait.exits(1);
    expect(output).toMatch(/log of pod \S+@logged, container app.*\n {2}\| panic: no database/);
    expect(output).toMatch(/Deployment\/api@logged.*CrashLoopBackOff/s);
  });

  test("an unknown context is bad input, and the known ones are completed", async () => {
    const proxy = await proxied();
    const { start } = await contexts({ known: { server: proxy.server } });
    const wait = await start("for", "cm/a", "--contexts", "known,knwn");
    expect(await wait.exits(3)).toContain('the kubeconfig has no context "knwn": it has here');
    expect(proxy.calls()).toEqual([]);
    const completion = await start("__complete", "for", "--contexts", "here,");
    expect(await completion.exits(0)).toBe("here,there\nhere,known\n:4\n");
  });
});
