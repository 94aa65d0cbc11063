// What the command is given is acted on: every flag, every hook, and every line that a file has lost.
import { spawn } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { afterAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import {
  bundle,
  deployment,
  eventually,
  job,
  run,
  sceneOn,
  sharedCluster,
  tool,
  waitRequest,
} from "../../harness";
import { httpServer, stopServers } from "../../unit/targets/network/servers";

afterAll(stopServers);

const [cluster, command] = await Promise.all([sharedCluster(), bundle()]);
const { api } = cluster;
const env = { HOME: cluster.dir, KUBECONFIG: cluster.kubeconfig, PATH: process.env.PATH };
const json = (...objects) => objects.map(each => JSON.stringify(each)).join("\n");
const flag = name => ({ resource: { kind: "ConfigMap", name, for: "create" } });

async function waitrequest(args: string[], input = "") {
  const result = await run(process.execPath, [command, ...args], { env, input });
  return { ...result, output: result.stdout + result.stderr };
}

const exit = (code, text) => ({ code, output: expect.stringContaining(text) });

function fail(object) {
  const conditions = ["FailureTarget", "Failed"].map(type => ({ type, status: "True" }));
  return api.patchStatus(object, { startTime: "2026-01-01T00:00:00Z", conditions });
}

describe.concurrent("D23: wait -f removes what the file has lost", () => {
  test.for([["apply"], ["apply", "--server-side"], ["create"]])(
    "from a request, after kubectl %j",
    async verb => {
      const { namespace, core } = await sceneOn(cluster);
      await api.create(core("ConfigMap", "here"));
      const spec = { targets: [flag("here"), flag("missing")], timeout: "1s" };
      const request = more => waitRequest(namespace, { ...spec, ...more }, { name: "gate" });
      await cluster.kubectl([...verb, "-f", "-"], { input: json(request({ require: "Any" })) });
      expect(await waitrequest(["wait", "-f", "-"], json(request({})))).toMatchObject(
        exit(2, "1/2"),
      );
    },
  );

  test("from a Deployment, but not what others set, and kubectl apply still works", async () => {
    const { namespace } = await sceneOn(cluster);
    const app = (...names) => {
      const object = deployment(namespace, "api");
      object.spec.template.spec.containers[0].env = names.map(name => ({ name, value: "1" }));
      return object;
    };
    const names = async () =>
      (await api.get(app())).spec.template.spec.containers[0].env.map(({ name }) => name);
    await cluster.kubectl(["apply", "-f", "-"], { input: json(app("A", "B", "C")) });
    await cluster.kubectl(["-n", namespace, "label", "deploy/api", "team=shop"]);
    const targets = [{ resource: { kind: "Deployment", name: "api", for: "create" } }];
    const files = json(app("A", "B"), waitRequest(namespace, { targets }, { name: "gate" }));
    expect(await waitrequest(["wait", "-f", "-"], files)).toMatchObject({ code: 0 });
    expect(await names()).toEqual(["A", "B"]);
    expect((await api.get(app())).metadata.labels.team).toBe("shop");
    await cluster.kubectl(["apply", "-f", "-"], { input: json(app("A")) });
    expect(await names()).toEqual(["A"]);
  });
});

describe.concurrent("D24: for -f", () => {
  const hook = (namespace, name, events) => {
    const object = job(namespace, name);
    return { ...object, metadata: { ...object.metadata, annotations: { "helm.sh/hook": events } } };
  };

  test("judges the hook that failed a Helm install, and skips it once it is gone", async () => {
    const { namespace, core } = await sceneOn(cluster);
    const chart = join(cluster.dir, `chart-${namespace}`);
    const migrate = hook(namespace, "migrate", "post-install");
    mkdirSync(join(chart, "templates"), { recursive: true });
    writeFileSync(join(chart, "Chart.yaml"), "{apiVersion: v2, name: shop, version: 1.0.0}");
    for (const each of [migrate, core("ConfigMap", "settings")])
      writeFileSync(join(chart, "templates", `${each.kind}.yaml`), JSON.stringify(each, null, 1));
    const helm = verb => run(tool("helm"), [verb, "shop", chart, "-n", namespace], { env });
    const installing = helm("install");
    await eventually(() => fail(migrate), { timeout: 60_000 });
    expect((await installing).code).toBe(1);
    const { stdout } = await helm("template");
    expect(await waitrequest(["for", "-f", "-"], stdout)).toMatchObject(exit(1, "Job/migrate"));
    await cluster.kubectl(["-n", namespace, "delete", "job/migrate"]);
    expect(await waitrequest(["for", "-f", "-"], stdout)).toMatchObject(exit(0, "is skipped"));
  });

  test("judges a Job with generateName", async () => {
    const { namespace, core } = await sceneOn(cluster);
    const seed = { ...job(namespace, "seed"), metadata: { namespace, generateName: "seed-" } };
    const files = json(seed, await api.create(core("ConfigMap", "settings")));
    expect(await waitrequest(["for", "-f", "-"], files)).toMatchObject(exit(0, "is skipped"));
    await fail(
      JSON.parse(await cluster.kubectl(["create", "-o=json", "-f", "-"], { input: json(seed) })),
    );
    expect(await waitrequest(["for", "-f", "-"], files)).toMatchObject(exit(1, "Job/seed-"));
  });

  test("leaves test and delete hooks aside, and takes no absent hook for a success", async () => {
    const { namespace, core } = await sceneOn(cluster);
    const aside = [hook(namespace, "a", "test"), hook(namespace, "b", "pre-delete, post-delete")];
    for (const each of aside) await fail(await api.create(each));
    const absent = hook(namespace, "c", "pre-install");
    const codeOf = async (objects, ...flags) =>
      (await waitrequest(["for", "-f", "-", "--timeout=0", ...flags], json(...objects))).code;
    expect(await codeOf([...aside, await api.create(core("ConfigMap", "here"))])).toBe(0);
    expect(await codeOf([absent])).toBe(3);
    expect(await codeOf([absent, core("ConfigMap", "missing")], "--require=Any")).toBe(2);
  });
});

describe.concurrent("D27: a flag", () => {
  const URL = "for https://127.0.0.1:1/ --timeout=0";
  const OBJECT = "for cm/a --timeout=0";
  test.for([
    [`${URL} --insecure-skip-tls-verify`, "--insecure-skip-tls-verify is about the Kubernetes API"],
    [`${URL} -n shop`, "--namespace is about"],
    [`${URL} --logs`, "--logs is about"],
    [`${URL} -R`, "-R goes only with -f"],
    [`${OBJECT} --print-request --context=local`, "--print-request calls none"],
    [`${OBJECT} -o go-template=x`, "Allowed choices"],
    [`${OBJECT} -o jsonpath={.a`, "is not closed"],
    [`${OBJECT} -o jsonpath={end}`, "has no {range}"],
    [`${URL} --body-contains=a --body-contains=b`, "only once"],
    [`${URL} --expect=`, "--expect is about a tcp"],
    [`${OBJECT} -v=6`, "no log levels"],
    [`${OBJECT} --password=x`, "--password needs --username"],
    [`${OBJECT} --server=http://127.0.0.1:1 --token=x`, "gets no credentials"],
    ["judge -f - --rules=crd.yaml --for=create", "--rules says what ready means"],
    ["for cm -l a=1 -l b=2 --timeout=0", "only once"],
    ["for cm --all -A -n shop --timeout=0", "does not go with -A"],
    [
      "operator --kubeconfig=/nonexistent --webhook-address=127.0.0.1:0",
      "only with --role admission",
    ],
  ])("with no effect is refused: %s", async ([line, why]) => {
    expect(await waitrequest(line.split(" "))).toMatchObject(exit(3, why));
  });

  test("-o prints the objects as kubectl wait does, and nothing else", async () => {
    const { namespace, core } = await sceneOn(cluster);
    for (const name of ["a", "b"]) {
      const map = core("ConfigMap", name, { data: { on: "yes" } });
      const more = { labels: { set: "x" }, finalizers: ["a.test/one", "a.test/two"] };
      await api.create({ ...map, metadata: { ...map.metadata, ...more } });
    }
    const both = async (...words) => {
      const args = [...words, "-n", namespace, "--for=jsonpath={.data.on}=yes"];
      return [
        (await waitrequest(["for", ...args])).stdout,
        await cluster.kubectl(["wait", ...args]),
      ];
    };
    // With a range, kubectl prints only the first of several objects.
    for (const [what, format] of [
      ["cm -l set=x", "name"],
      ["cm -l set=x", 'jsonpath={.metadata.name}: {.data}{.none}{"\\n"}'],
      ["cm/a", "jsonpath={range .metadata.finalizers[*]}<{@}>{end} {$.metadata.managedFields[0]}"],
      ["cm/a", "jsonpath={range .metadata}{@.name}:{range .finalizers[*]} {@}{end};{end}"],
    ]) {
      const [ours, theirs] = await both(...what.split(" "), "-o", format);
      expect(ours).toBe(theirs);
    }
    const [ours, theirs] = await both("cm/a", "-o", "yaml");
    expect(parse(ours)).toEqual(parse(theirs));
  });

  test("-o name prints what has gone under --for=delete, as kubectl does", async ({
    onTestFinished,
  }) => {
    const { namespace, core } = await sceneOn(cluster);
    const going = await api.create(core("ConfigMap", "going"));
    const line = ["for", "-n", namespace, "cm/going", "cm/never", "--for=delete", "-o", "name"];
    const child = spawn(process.execPath, [command, ...line], { env });
    onTestFinished(() => void child.kill());
    const stdout = readText(child.stdout);
    for await (const chunk of child.stderr.iterator({ destroyOnReturn: false }))
      if (String(chunk).includes("Pending")) break;
    await api.delete(going);
    expect(await stdout).toBe("configmap/going\n");
  });

  test("-H is sent, and its value is in no output", async () => {
    const server = await httpServer(({ headers }, reply) => reply.end(JSON.stringify(headers)));
    const summary = join(cluster.dir, `summary-${server.port}`);
    const actions = { ...env, GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: summary };
    const line = ["for", server.url, "--timeout=0", "-H", "X-A:hunter2", "--header=X-B: hunter2"];
    for (const [code, ...more] of [
      [0, "--status", "204", "--status=200", "--cel", 'self["x-a"] == self["x-b"]'],
      [2, "--body-contains=absent"],
      [2, "--cel", 'int(self["x-a"]) == 1', "-o=json"],
      [0, "--print-request"],
      [3, "-Hhunter2"],
    ]) {
      const result = await run(process.execPath, [command, ...line, ...more], { env: actions });
      expect(result.code, result.stderr).toBe(code);
      expect(result.stdout + result.stderr + readFileSync(summary)).not.toContain("hunter2");
    }
  });

  test("--timeout outranks a request in a file, and --require is refused there", async () => {
    const { namespace } = await sceneOn(cluster);
    const file = json(
      waitRequest(namespace, { targets: [flag("missing")], timeout: "20s" }, { name: "a" }),
    );
    const { code, stdout } = await waitrequest(["for", "-f", "-", "--timeout=1s", "-o=json"], file);
    const { startTime, deadline } = JSON.parse(stdout.trimEnd().split("\n").at(-1));
    expect([code, Date.parse(deadline) - Date.parse(startTime)]).toEqual([2, 1000]);
    expect(await waitrequest(["for", "-f", "-", "--require=Any"], file)).toMatchObject(
      exit(3, "spec.require"),
    );
  });

  test.for(["for cm/a", "wait a"])("--timeout bounds a credential plugin: %s", async line => {
    const path = cluster.kubeconfigWith({});
    const config = JSON.parse(readFileSync(path, "utf8"));
    config.users[0].user = { exec: { command: "sleep", args: ["30"] } };
    writeFileSync(path, JSON.stringify(config));
    const args = [...line.split(" "), "--kubeconfig", path, "--timeout=1s"];
    expect(await waitrequest(args)).toMatchObject(exit(2, "did not answer in 5s"));
  });
});
