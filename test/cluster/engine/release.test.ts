import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { afterAll, describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  awaitStatus,
  bundle,
  createRequest,
  eventually,
  job,
  libraryBundle,
  recordVersions,
  ref,
  run,
  RUNNERS,
  sceneOn,
  sharedCluster,
  type KubeObject,
  type Phase,
} from "../../harness";

const [cluster, command] = await Promise.all([sharedCluster(), bundle()]);
const { api } = cluster;
const RBAC = "rbac.authorization.k8s.io";
const from = { kind: "ConfigMap", name: "release", path: "{.data.version}" };
const flag = { resource: { kind: "ConfigMap", name: "flag-$(release)" } };

/** Answers with the query's `v`, at the path /v2 only. */
const server = createServer(({ url }, response) => {
  const { pathname, searchParams } = new URL(url, "http://a");
  response.writeHead(pathname === "/v2" ? 200 : 404).end(JSON.stringify(searchParams.get("v")));
}).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(() => void server.close().closeAllConnections());

async function scene(runner?: string) {
  const { namespace, core, wait } = await sceneOn(cluster, runner);
  return {
    ...{ namespace, core },
    follow: (targets: object, rest?: object) => wait(targets, { release: { from }, ...rest }),
    ship: (version: string) => api.apply(core("ConfigMap", "release", { data: { version } })),
    raise: (version: string) => api.apply(core("ConfigMap", `flag-${version}`)),
    cli: (...args: string[]) =>
      run(process.execPath, [command, ...args, "-n", namespace], {
        env: { KUBECONFIG: cluster.kubeconfig, HOME: cluster.dir },
      }),
  };
}

const reaches = (request: KubeObject, phase: Phase, release?: string) =>
  awaitStatus(api, request, status => status.phase === phase && status.release === release, {
    wanted: `${phase} for ${release}`,
  });

describe.concurrent("a request that follows a release", () => {
  test.for(["Once", "Continuous"])("%s starts again from each phase", async mode => {
    const { follow, ship, raise, namespace } = await scene();
    await Promise.all([ship("a"), raise("a"), raise("d")]);
    const request = await follow(flag, { mode, timeout: "10s" });
    await reaches(request, "Succeeded", "a");
    const record = await recordVersions(api, request);
    await ship("b");
    await reaches(request, "Waiting", "b");
    await ship("c");
    await awaitMessage(api, request, /flag-c: not found.*replaces release "b", whose run had not/);
    await reaches(request, "TimedOut", "c");
    await ship("d");
    await reaches(request, "Succeeded", "d");
    const passed = record.versions.filter(({ status }) => status.phase === "Succeeded");
    expect(passed.every(({ status }) => /[ad]/.test(status.release))).toBe(true);
    record.stop();

    const table = await cluster.kubectl(["get", "wr", "-o", "wide", "-n", namespace]);
    expect(table).toMatch(/^NAME +PHASE .*MESSAGE +DEADLINE +RELEASE\n.* d\b/);
    await eventually(async () => {
      const events = await api.list(ref("v1", "Event", { namespace }));
      const said = Object.fromEntries(events.map(({ reason, message }) => [reason, message]));
      expect(said.Succeeded).toMatch(/^release d: /);
      expect(said.NewRelease).toBe("a run for release d has begun; release c was TimedOut");
      expect(said.NoLongerMet).toBeUndefined();
    });

    await api.patch(request, { spec: { cancel: true } });
    await reaches(request, "Cancelled", "d");
    await ship("a");
    await reaches(await follow(flag), "Succeeded", "a");
    await reaches(request, "Cancelled", "d");
  });

  test("says so when an edit of the value replaces a run that had not ended", async () => {
    const { follow } = await scene();
    const request = await follow(flag, { release: { value: "a" } });
    await awaitMessage(api, request, /flag-a: not found/);
    await api.patch(request, { spec: { release: { value: "b" } } });
    const replacing = await awaitMessage(api, request, /flag-b: not found/);
    expect(replacing.status.message).toContain('replaces release "a", whose run had not ended');
    const { metadata } = await api.patch(request, { spec: { timeout: "9m" } });
    const { status } = await awaitStatus(
      api,
      request,
      it => it.observedGeneration === metadata.generation,
    );
    expect(status.message).not.toContain("replaces");
  });

  test("G2: forgets the Job of the release before, also when that release returns", async () => {
    const { follow, ship, namespace } = await scene();
    const migration = await api.create(job(namespace, "migrate"));
    const now = new Date().toISOString();
    const conditions = ["SuccessCriteriaMet", "Complete"].map(type => ({ type, status: "True" }));
    await api.patchStatus(migration, { conditions, startTime: now, completionTime: now });
    await ship("a");
    const request = await follow({ resource: { kind: "Job", name: "migrate" } });
    await reaches(request, "Succeeded", "a");
    await api.delete(migration, { propagationPolicy: "Background" });
    await ship("b");
    await ship("a");
    await awaitMessage(api, request, "not found");
    await reaches(request, "Waiting", "a");
  });

  test("gets no second verdict while a finalizer holds its deletion, and passes nobody", async () => {
    const { namespace, follow, ship, raise } = await scene();
    await Promise.all([ship("a"), raise("a")]);
    const request = await follow(flag);
    const { status } = await reaches(request, "Succeeded", "a");
    await api.patch(request, { metadata: { finalizers: ["example.com/hold"] } });
    await api.delete(request);
    await ship("b");
    const targets = [{ resource: { kind: "wr", name: request.metadata.name } }];
    const next = await createRequest(api, namespace, { timeout: "2s", targets });
    await awaitPhase(api, next, "TimedOut");
    const held = await api.patch(request, { metadata: { finalizers: null } });
    expect(held).toMatchObject({ metadata: { generation: 2 }, status });
  });

  test("waits, and says why, while there is no value", async () => {
    const { follow, ship, raise, core } = await scene();
    const request = await follow(flag, { timeout: "1s" });
    const { status } = await reaches(request, "TimedOut");
    expect(status.message).toBe("the release is not known: ConfigMap release: not found");
    expect(status.targets).toMatchObject([{ name: "ConfigMap/flag-$(release)" }]);
    await api.apply(core("ConfigMap", "release", { data: { x: "1", y: "2" } }));
    await awaitMessage(api, request, "{.data.version} has no value");
    const several = await follow(flag, { release: { from: { ...from, path: "{.data.*}" } } });
    await awaitMessage(api, several, "matches 2 values");
    await raise("a");
    await ship("a");
    await reaches(request, "Succeeded", "a");
    await api.delete(core("ConfigMap", "release"));
    await awaitMessage(api, request, "ConfigMap release: not found");
    await ship("not_a_name");
    await awaitMessage(api, request, 'release "not_a_name" does not fit: name: no ConfigMap can');
  });

  test.for(RUNNERS)("has it filled in at each place, for %s", async runner => {
    const { follow, ship, core } = await scene(runner);
    await ship("v1");
    const url = `http://127.0.0.1:${server.address().port}/$(release)?v=$(release)`;
    const request = await follow([
      { resource: { ...flag.resource, when: ["jsonpath={.data.v}=$(release)"] } },
      { resource: { kind: "cm", selector: { matchLabels: { v: "$(release)" } } } },
      { resource: { kind: "cm", name: "flag-v2", for: "cel=self.data.v == release" } },
      { http: { url, cel: "self == release" } },
    ]);
    const object = core("ConfigMap", "flag-v2", { data: { v: "v2" } });
    await api.create({ ...object, metadata: { ...object.metadata, labels: { v: "v2" } } });
    await awaitMessage(api, request, 'self.data.v == "v1" is false');
    await ship("v2");
    await reaches(request, "Succeeded", "v2");
  });

  test("takes a value, and so does the library", async () => {
    const { follow, ship, raise, namespace } = await scene();
    await Promise.all([raise("a"), ship("a")]);
    const request = await follow(flag, { release: { value: "a" } });
    await reaches(request, "Succeeded", "a");
    await api.patch(request, { spec: { release: { value: "b" } } });
    await reaches(request, "Waiting", "b");
    const { waitFor } = createRequire(import.meta.url)(await libraryBundle());
    const options = { namespace, kubeconfig: cluster.kubeconfig };
    const status = await waitFor({ release: { from }, targets: [flag] }, options);
    expect(status).toMatchObject({ phase: "Succeeded", release: "a" });
  });

  test("keeps one deadline in the library, however often the release changes", async () => {
    const { ship, namespace } = await scene();
    await ship("0");
    const { waitFor } = createRequire(import.meta.url)(await libraryBundle());
    const seen = [];
    const onProgress = ({ release, deadline }) => {
      if (!release || seen.at(-1)?.release === release) return;
      if (seen.push({ release, deadline }) < 3) return ship(String(seen.length));
    };
    const spec = { release: { from }, targets: [{ resource: { kind: "cm", name: "flag-2" } }] };
    const options = { namespace, kubeconfig: cluster.kubeconfig, onProgress };
    const waiting = waitFor(spec, options);
    await eventually(() => seen.length === 3);
    await api.create(ref("v1", "ConfigMap", { namespace, name: "flag-2" }));
    await waiting;
    expect(new Set(seen.map(({ deadline }) => deadline)).size).toBe(1);
  });

  test("does not let closeAfter ride out a change of release", async () => {
    const { follow, ship, raise, core } = await scene();
    await Promise.all([ship("a"), raise("a")]);
    const request = await follow(flag, { mode: "Continuous", closeAfter: "1h" });
    await reaches(request, "Succeeded", "a");
    await api.delete(core("ConfigMap", "flag-a"));
    await awaitMessage(api, request, "stays open");
    await ship("b");
    expect((await reaches(request, "Waiting", "b")).status.unmetSince).toBeUndefined();
  });

  test("has its TTL, which runs from a verdict", async () => {
    const { follow, ship, raise } = await scene();
    await ship("a");
    const request = await follow(flag, { ttlSecondsAfterFinished: 1 });
    await reaches(request, "Waiting", "a");
    await raise("a");
    await eventually(() =>
      api.get(request).then(
        () => false,
        error => /not found/.test(error.message),
      ),
    );
  });

  test("answers wait --release only about that release", async () => {
    const { follow, ship, raise, cli } = await scene();
    await Promise.all([ship("a"), raise("a"), raise("b")]);
    const request = await reaches(await follow(flag), "Succeeded", "a");
    const { name } = request.metadata;
    const early = await cli("wait", name, "--release", "b", "--timeout", "1s");
    expect(early.stdout + early.stderr).toContain('no run for release "b" has begun');
    expect(early.code).toBe(2);
    const waiting = cli("wait", name, "--release", "b");
    await ship("b");
    expect((await waiting).code).toBe(0);
    expect((await cli("wait", name, "--fresh")).code).toBe(0);
    const plain = await follow({ resource: { kind: "cm", name: "a" } }, { release: undefined });
    const refused = await cli("wait", plain.metadata.name, "--release", "b");
    expect(refused).toMatchObject({ code: 3, stderr: expect.stringContaining("spec.release") });
  });

  test("needs rights on its source, and on any name that a release could make", async () => {
    const { namespace, ship } = await scene();
    const name = `bob-${namespace}`;
    const grant = (...resourceNames: string[]) =>
      api.apply({
        ...ref(`${RBAC}/v1`, "Role", { namespace, name }),
        rules: [
          { apiGroups: ["waitrequest.dev"], resources: ["waitrequests"], verbs: ["*"] },
          { apiGroups: [""], resources: ["configmaps"], verbs: ["get"], resourceNames },
        ],
      });
    await Promise.all([grant("flag-a"), ship("a")]);
    await api.create({
      ...ref(`${RBAC}/v1`, "RoleBinding", { namespace, name }),
      roleRef: { apiGroup: RBAC, kind: "Role", name },
      subjects: [{ apiGroup: RBAC, kind: "User", name }],
    });
    const submit = (source = from) =>
      createRequest(api.as(name), namespace, { release: { from: source }, targets: [flag] });
    await eventually(async () => {
      const refusal = await submit().then(String, error => error.message);
      expect(refusal).toMatch(/resource: user \S+ needs "get" on configmaps in namespace/);
      expect(refusal).toMatch(/spec.release.from: user \S+ needs "get" on configmaps "release"/);
    });
    await expect(submit({ ...from, kind: "secret" })).rejects.toThrow("may not be a Secret");
    await grant();
    await reaches(await eventually(submit), "Waiting", "a");
  });

  test("reads only status and metadata of another namespace's source, under GitOps", async () => {
    const [{ namespace, raise, follow, cli }, theirs] = await Promise.all([scene(), scene()]);
    await Promise.all([theirs.ship("a"), raise("a")]);
    const labels = { "kustomize.toolkit.fluxcd.io/name": "apps" };
    const submit = (path: string, metadata?: object) => {
      const release = { from: { ...from, namespace: theirs.namespace, path } };
      return createRequest(api, namespace, { release, targets: [flag] }, metadata);
    };
    await expect(submit(from.path, { labels })).rejects.toThrow(
      "spec.release.from.path: reads data.version",
    );
    await reaches(await submit("{.metadata.name}", { labels }), "Waiting", "release");

    const adopted = await reaches(await submit(from.path), "Succeeded", "a");
    await api.patch(adopted, { metadata: { labels } });
    await awaitMessage(api, adopted, /the release is not known: .*path: reads data.version/);
    await awaitPhase(api, adopted, "Waiting");

    // The caller can read the source, but no run for it will begin.
    const blind = await follow(flag, {
      release: { from: { ...from, namespace: theirs.namespace, name: "later" } },
      timeout: "8s",
    });
    await api.patch(blind, { metadata: { labels } });
    await awaitMessage(api, blind, "path: reads data.version");
    await api.apply(theirs.core("ConfigMap", "later", { data: { version: "b" } }));
    const waited = await cli("wait", blind.metadata.name, "--timeout=40s");
    expect(waited.code).toBe(2);
    expect(waited.stdout + waited.stderr).not.toContain("no run for release");
  });
});
