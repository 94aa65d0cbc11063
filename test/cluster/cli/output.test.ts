import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { screenAfter, textOf } from "../../../docs/picture/screen";
import {
  ApiProxy,
  awaitMessage,
  awaitPhase,
  bundle,
  deployment,
  eventually,
  job,
  pod,
  restrictedAccount,
  run,
  sceneOn,
  sharedCluster,
  waitRequest,
  type KubeObject,
  type ProxiedCall,
} from "../../harness";

const [cluster, command] = await Promise.all([sharedCluster({ controllers: true }), bundle()]);
const { api } = cluster;
const proxy = await ApiProxy.start(cluster);
afterAll(() => proxy.stop());

/** The output is judged at this timeout, so a busy machine must have read the objects by then. */
const TIMEOUT = "12s";
const UNRULY = "\x1b[31mpanic\x1b[0m\n\tat main\n::add-mask::a\n ##[error]b\u202e\n";
const objectsIn = (text: string) =>
  text
    .trimEnd()
    .split("\n")
    .map(line => JSON.parse(line));

async function scene() {
  const base = await sceneOn(cluster);
  const { namespace } = base;
  const isLog = ({ path }: ProxiedCall) => path.includes(`/${namespace}/`) && path.endsWith("/log");
  return {
    ...base,
    isLog,
    answerLogs: (text = UNRULY) => proxy.answer(isLog, 200, { text }),
    cli: (line: string, env: object = {}) =>
      run(process.execPath, [command, ...line.split(" "), "-n", namespace], {
        env: { KUBECONFIG: proxy.kubeconfig, HOME: cluster.dir, ...env },
      }),
    /** Creates workloads, and waits until a pod of each has crashed. */
    async crashing(...objects: KubeObject[]) {
      for (const object of objects) {
        await api.create(object);
        const get = ["get", "pods", "-n", namespace, "-l", `app=${object.metadata.name}`, "-ojson"];
        await eventually(async () => (await cluster.kubectl(get)).includes('"exitCode": 1'), {
          timeout: 60_000,
          interval: 500,
        });
      }
    },
  };
}

describe.concurrent("--logs", () => {
  it("shows a crash's previous run once, as text, for a Deployment and its Service", async () => {
    const { namespace, core, cli, crashing, answerLogs } = await scene();
    const { calls } = answerLogs();
    const spec = { selector: { app: "api" }, ports: [{ port: 80 }] };
    await api.create(core("Service", "api", { spec }));
    await crashing(deployment(namespace, "api", { behaviour: "crash" }));
    const lines = ["svc/api", "deploy/api svc/api"].map(
      each => `for ${each} --timeout ${TIMEOUT} --logs`,
    );
    for (const { code, stdout } of await Promise.all(lines.map(line => cli(line)))) {
      expect(code).toBe(2);
      expect(stdout.slice(stdout.indexOf("log of")).split("\n").slice(0, 5)).toEqual([
        expect.stringMatching(/^log of pod \S+\/api-\S+, container app, previous run:$/),
        "  | panic",
        "  |     at main",
        "  | ::add-mask::a",
        "  |  ## [error]b",
      ]);
      expect(stdout).toMatch(/\[error\]b\n\S+ is Pending: [^]*\nTimedOut .*\n$/);
    }
    const query = { container: "app", previous: "true", tailLines: "20", limitBytes: "262144" };
    expect(calls.map(call => Object.fromEntries(call.query))).toEqual([query, query]);

    const env = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: join(cluster.dir, randomUUID()) };
    expect((await cli(`for deploy/api --timeout ${TIMEOUT} --logs`, env)).stdout).toContain(
      "| panic",
    );
    const summary = readFileSync(env.GITHUB_STEP_SUMMARY, "utf8");
    expect(summary).toContain("TimedOut");
    expect(summary).not.toContain("panic");
  });

  it("shows a failed Job's pod, on standard error with -o json", async () => {
    const { namespace, cli, answerLogs } = await scene();
    answerLogs("no such table\n");
    await api.create(job(namespace, "migrate", { behaviour: "exit-1" }));
    const { code, stdout, stderr } = await cli("for job/migrate --logs -o json");
    expect(code).toBe(1);
    expect(objectsIn(stdout).at(-1)).toMatchObject({ phase: "Failed", exitCode: 1 });
    expect(stderr).toMatch(/migrate-\w+, container app:\n {2}\| no such table\n$/);
  });

  it("shows three init containers of a set, under `for` and under `wait`", async () => {
    const { namespace, cli, crashing, answerLogs, waitFor } = await scene();
    answerLogs();
    await api.create(pod(namespace, "a"));
    await crashing(...["b", "c", "d", "e"].map(name => pod(namespace, name, { init: "crash" })));
    const request = await waitFor({ kind: "Pod", all: true }, { timeout: TIMEOUT });
    await awaitPhase(api, request, "TimedOut");
    for (const line of [`for pod --all --timeout ${TIMEOUT}`, `wait ${request.metadata.name}`]) {
      const { code, stdout } = await cli(`${line} --logs`);
      expect(code).toBe(2);
      expect(stdout.match(/^log of pod \S+\/[b-e], container init,/gm)).toHaveLength(3);
    }
  });

  it("falls back on the current run, and cuts a flood", async () => {
    const { namespace, cli, crashing, answerLogs, isLog } = await scene();
    proxy.answer(call => isLog(call) && call.query.has("previous"), 400);
    answerLogs(`${"x".repeat(5000)}\n`.repeat(1000));
    await crashing(pod(namespace, "api", { behaviour: "crash" }));
    const { stdout } = await cli(`for pod/api --timeout ${TIMEOUT} --logs`);
    expect(stdout).toContain("container app:\n  | xxx");
    expect(stdout.length).toBeLessThan(25_000);
  });

  it("keeps the exit code when the right is missing, or no answer comes", async () => {
    const { namespace, cli, crashing, isLog } = await scene();
    const rules = [{ apiGroups: [""], resources: ["pods"], verbs: ["get", "list", "watch"] }];
    const { token } = await restrictedAccount(cluster, rules);
    await crashing(pod(namespace, "api", { behaviour: "crash" }));
    proxy.hold(isLog);
    const line = `for pod/api --timeout ${TIMEOUT} --logs`;
    const KUBECONFIG = cluster.kubeconfigWith({ token });
    expect(await Promise.all([cli(line, { KUBECONFIG }), cli(line)])).toMatchObject([
      { code: 2, stdout: expect.stringContaining(`to get pods/log in namespace ${namespace}\n`) },
      { code: 2, stdout: expect.stringContaining("container app: no answer in 10s\n") },
    ]);
  });
});

describe.concurrent("the output", () => {
  it("as JSON ends with TimedOut when the command stops following", async () => {
    const { cli, waitFor } = await scene();
    const request = await waitFor({ kind: "ConfigMap", name: "go" });
    await awaitPhase(api, request, "Waiting");
    const { name } = request.metadata;
    const { code, stdout } = await cli(`wait ${name} --timeout ${TIMEOUT} -o json`);
    expect(code).toBe(2);
    expect(objectsIn(stdout).at(-1)).toMatchObject({
      phase: "TimedOut",
      message: expect.stringContaining(`--timeout ${TIMEOUT} passed`),
      targets: [{ name: "ConfigMap/go", state: "Pending", request: name }],
    });
  });

  it("under GitHub Actions has annotations and a summary, and no command from the cluster", async () => {
    const { cli, core } = await scene();
    await api.create(core("ConfigMap", "a", { data: { state: "##[error]x" } }));
    const line = `for cm/a cm/b --for jsonpath={.data.state}=##[ok] --timeout ${TIMEOUT}`;
    const env = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: join(cluster.dir, randomUUID()) };
    const [text, json, unwritable] = await Promise.all([
      cli(line, env),
      cli(`${line} -o json`, env),
      cli(line, { ...env, GITHUB_STEP_SUMMARY: cluster.dir }),
    ]);
    for (const annotated of [text.stdout, json.stderr]) {
      expect(annotated.match(/^::.*?::/gm)).toEqual(
        ["a", "b"].map(name => `::error title=ConfigMap/${name} is Pending::`),
      );
    }
    expect(text.stdout).toMatch(/\nTimedOut \(0\/\d met, after \w+\): .*\n$/);
    expect(text.stdout + json.stdout + json.stderr).not.toContain("##[");
    expect(objectsIn(json.stdout).at(-1).message).toContain("##[");
    expect(readFileSync(env.GITHUB_STEP_SUMMARY, "utf8").match(/^###.*TimedOut$/gm)).toHaveLength(
      2,
    );
    expect(unwritable).toMatchObject({ code: 2, stderr: expect.stringContaining("cannot write") });
  });

  it("W15: says where it looked, in status and in the command's lines", async () => {
    const [{ namespace, cli, waitFor }, other] = await Promise.all([scene(), scene()]);
    await api.create(other.core("ConfigMap", "far", { data: { a: "0" } }));
    const far = { kind: "ConfigMap", name: "far", for: "jsonpath={.data.a}=1" };
    const expected: [object, string][] = [
      [{ kind: "ConfigMap", name: "go" }, `ConfigMap/go: not found in namespace ${namespace}`],
      [{ kind: "Pod", all: true }, `Pod/*: 0 matched, 1 needed in namespace ${namespace}`],
      [{ ...far, namespace: other.namespace }, `far: in namespace ${other.namespace}, `],
    ];
    for (const [resource, message] of expected) {
      const request = await waitFor(resource);
      await awaitMessage(api, request, message);
    }
    const [{ stdout }, clusterWide] = await Promise.all([
      run(process.execPath, [command, "for", "cm/far", "--timeout", TIMEOUT], {
        env: { KUBECONFIG: cluster.kubeconfig },
      }),
      cli(`for node/none --timeout ${TIMEOUT}`),
    ]);
    expect(stdout).toContain("ConfigMap/far is Pending: not found in namespace default\n");
    expect(stdout).toMatch(/^the context is \S+, and no -n was given$/m);
    expect(clusterWide.stdout).toContain("Node/none is Pending: not found\n");
  });

  it("with -q is the verdict and what blocked", async () => {
    const { namespace, cli, core, waitFor } = await scene();
    await api.create(core("ConfigMap", "a"));
    const request = await waitFor({ kind: "ConfigMap", name: "b" }, { timeout: TIMEOUT });
    const [met, unmet, json, name, followed, printed] = await Promise.all([
      cli("for cm/a -q"),
      cli(`for cm/a cm/b --quiet --timeout ${TIMEOUT}`),
      cli(`for cm/a cm/b -q --timeout ${TIMEOUT} -o json`),
      cli("for cm/a -q -o name"),
      cli(`wait ${request.metadata.name} -q`),
      cli("for cm/a -q --print-request"),
    ]);
    const missing = `ConfigMap/b is Pending: not found in namespace ${namespace}\n`;
    expect(met.stdout).toMatch(/^Succeeded \(1\/1 met.*\n$/);
    expect(unmet.stdout).toMatch(new RegExp(`^${missing}the context .*\nTimedOut \\(1/2 met.*\n$`));
    expect(objectsIn(json.stdout)).toMatchObject([{ phase: "TimedOut", progress: "1/2" }]);
    expect(name).toMatchObject({
      stdout: "configmap/a\n",
      stderr: expect.stringMatching(/^Succ.*\n$/),
    });
    expect(followed.stdout).toContain(missing);
    expect(followed.stdout).not.toContain("Waiting");
    expect(printed).toMatchObject({ code: 3, stderr: expect.stringContaining("--quiet") });
  });
});

// One at a time: each must read 130 objects before its timeout, on a busy machine too.
describe("a release of 130 objects in another namespace, of which four block", async () => {
  const { namespace, core, cli, crashing, answerLogs } = await scene();
  const spec = { selector: { app: "api" }, ports: [{ port: 80 }] };
  const kinds = ["ConfigMap", "Secret", "ServiceAccount", "LimitRange"];
  const ready = Array.from({ length: 126 }, (_, n) => core(kinds[n % 4]!, `part-${n}`));
  const [service, workload] = [
    core("Service", "api", { spec }),
    deployment(namespace, "api", { behaviour: "crash" }),
  ];
  const missing = ["dashboards", "alerts"].map(name => core("ConfigMap", name));
  const file = join(cluster.dir, `${randomUUID()}.json`);
  const items = [...ready, service, workload, ...missing];
  const env = { KUBECONFIG: proxy.kubeconfig, HOME: cluster.dir };

  beforeAll(async () => {
    writeFileSync(file, JSON.stringify({ apiVersion: "v1", kind: "List", items }));
    answerLogs("starting\n".repeat(20));
    for (const each of [...ready, service]) await api.create(each);
    await crashing(workload);
  });

  // The options are those of util-linux's `script`.
  it.runIf(process.platform === "linux")("W12: ends on one screen, after the logs", async () => {
    const line = `stty cols 80 rows 24; "$NODE" "$CLI" for -f ${file} --timeout ${TIMEOUT} --logs`;
    const { PATH } = process.env;
    const { code, stdout } = await run("script", ["-qec", line, "/dev/null"], {
      env: { ...env, PATH, NODE: process.execPath, CLI: command, TERM: "xterm" },
    });
    expect(code).toBe(2);
    const screen = textOf(screenAfter(stdout).slice(-23));
    const [, end = ""] = screen.split(/\| starting\n(?=✗ TimedOut {2}126\/130 met)/);
    for (const name of [
      "Deployment/api",
      "Service/api",
      "ConfigMap/dashboards",
      "ConfigMap/alerts",
    ])
      expect(end, screen).toContain(name);
    expect(end).not.toContain("✓");
    expect(end.match(/\bpod api-/g)).toHaveLength(1);
    expect(Math.max(...end.split("\n").map(each => each.length))).toBeLessThanOrEqual(80);
  });

  it("W14: says the pod once, under its Deployment, in the log and in status", async () => {
    const targets = ["Service", "Deployment"].map(kind => ({ resource: { kind, name: "api" } }));
    const request = await api.create(waitRequest(namespace, { targets }));
    const { stdout } = await cli(`for -f ${file} --timeout ${TIMEOUT} -q`);
    expect(stdout.split("\n").slice(0, 3)).toEqual([
      "Deployment/api is Pending: 0 of 1 available",
      expect.stringMatching(/^ {2}cause: pod api-\S+: container app: /),
      "  also blocks Service/api",
    ]);
    expect(stdout.match(/\bpod api-/g)).toHaveLength(1);
    const { status } = await awaitMessage(api, request, "also blocked: Service/api");
    expect(status.message).toMatch(/^Deployment\/api: 0 of 1 available; pod api-/);
    expect(status.message.match(/\bpod api-/g)).toHaveLength(1);
  });

  it("W13: has a short log, with none of the machinery", async () => {
    const { stdout } = await run(
      process.execPath,
      [command, "for", "-f", file, "--timeout", TIMEOUT],
      { env },
    );
    expect(stdout).not.toMatch(/look|confirm|no -n/);
    // On a starved machine the Secrets may be the target that says, after 5 s, that answers are slow.
    if (!/^Secret.* is Pending: .*(no answer|delayed|must stay so)/m.test(stdout))
      expect(stdout).not.toMatch(/Secret.* is Met/);
    expect(stdout.split("\n").length).toBeLessThan(35);
    expect(stdout).toContain(`Deployment/api is Pending: in namespace ${namespace}, `);
    expect(stdout).toMatch(/\nTimedOut \(126\/130 met, .*\n$/);
  });
});
