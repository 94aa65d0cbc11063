import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { range } from "ramda";
import { afterAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import {
  ApiProxy,
  awaitPhase,
  bundle,
  eventually,
  pod,
  restrictedAccount,
  sceneOn,
  sharedCluster,
  waitRequest,
} from "../../harness";

const cluster = await sharedCluster();
const { api } = cluster;
const command = await bundle();
const proxy = await ApiProxy.start(cluster);
afterAll(() => proxy.stop());

function start(args: string[], { kubeconfig = proxy.kubeconfig, input = "" } = {}) {
  const child = spawn(process.execPath, [command, "for", ...args], {
    env: { HOME: cluster.dir, KUBECONFIG: kubeconfig, PATH: process.env.PATH },
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", text => (output += text));
  child.stdin.on("error", () => {}).end(input);
  const ended = once(child, "close").then(() => ({ code: child.exitCode, output }));
  return {
    child,
    ended,
    shows: (text: string) => eventually(() => expect(output).toContain(text)),
  };
}

const NOWHERE = { kubeconfig: "/nonexistent" };
const jsonLines = (...objects) => ({ input: objects.map(each => JSON.stringify(each)).join("\n") });

describe.concurrent("with no cluster", () => {
  test("waits for a URL and a command together", async () => {
    let status = 503;
    const server = createServer((_, response) => response.writeHead(status).end()).listen(
      0,
      "127.0.0.1",
    );
    await once(server, "listening");
    const flag = join(cluster.dir, `flag $(x) ${server.address().port}`);
    const url = `http://localhost:${server.address().port}/up?token=hidden`;
    const wait = start([url, "--interval=1s", "--", "test", "-e", flag], NOWHERE);
    await wait.shows("HTTP 503");
    status = 200;
    await wait.shows("exit code 1");
    writeFileSync(flag, "");
    const { code, output } = await wait.ended;
    server.close();
    expect(code).toBe(0);
    expect(output).not.toContain("hidden");
  });

  test.for([
    ["SIGINT", 130],
    ["SIGTERM", 143],
    ["its deadline", 2],
  ])("leaves no child running after %s", async ([ending, code]) => {
    const file = join(cluster.dir, `pid-${code}-${process.pid}`);
    const script = 'trap "" TERM INT; sleep 300 & echo $! > "$0.new"; mv "$0.new" "$0"; wait';
    const wait = start(
      [`--timeout=${code === 2 ? "0s" : "5m"}`, "--", "sh", "-c", script, file],
      NOWHERE,
    );
    await eventually(() => existsSync(file));
    if (code !== 2) wait.child.kill(ending);
    expect((await wait.ended).code).toBe(code);
    const stat = `/proc/${readFileSync(file, "utf8").trim()}/stat`;
    await eventually(() => !existsSync(stat) || / Z /.test(readFileSync(stat, "utf8")));
  });

  test.for([
    ["pg_isready", "-h", "db"],
    ["psql", "--version"],
    ["-k", "", "--", "true"],
    ["redis://localhost:1", "--key", "a", "--key", "b"],
    ["-f", "examples/shop.yaml", "examples/demo"],
  ])("refuses a line that would wait for less than it says: %j", async line => {
    expect((await start([...line, "--timeout=0"], NOWHERE).ended).code).toBe(3);
  });

  test("takes no command from a file", async () => {
    const request = waitRequest("default", { targets: [{ command: ["true"] }] }, { name: "a" });
    expect((await start(["-f", "-"], { ...NOWHERE, ...jsonLines(request) }).ended).code).toBe(3);
  });
});

describe.concurrent("objects", () => {
  test("must meet several --for on the same version", async () => {
    const { namespace, core } = await sceneOn(cluster);
    const flags = await api.create(core("ConfigMap", "flags", { data: { a: "1" } }));
    const wait = start([
      "cm/flags",
      "-n",
      namespace,
      "--for=jsonpath={.data.a}",
      "--for=jsonpath={.data.b}",
    ]);
    await wait.shows("{.data.b} is not set");
    await api.patch(flags, { data: { a: null, b: "1" } });
    await wait.shows("{.data.a} is not set");
    await api.patch(flags, { data: { a: "1" } });
    expect((await wait.ended).code).toBe(0);
  });

  test.for([["pod/brief"], ["pod", "-l", "app=brief"]])("appear, then go: %j", async what => {
    const { namespace } = await sceneOn(cluster);
    const wait = start([...what, "-n", namespace, "--for=create", "--for=delete"]);
    await wait.shows("has yet to appear");
    await api.delete(await api.create(pod(namespace, "brief")));
    expect((await wait.ended).code).toBe(0);
  });

  test("are told of a slip in a kind or a namespace, until it exists", async () => {
    const namespace = `late-${process.pid}`;
    const wait = start(["Deploymnet/api", "cm/flag", "-n", namespace, "--require=any"]);
    await wait.shows("did you mean Deployment?");
    await wait.shows(`namespace ${namespace} does not exist`);
    await api.create({ apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } });
    await wait.shows(`not found in namespace ${namespace}\n`);
    await api.create({
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { namespace, name: "flag" },
    });
    expect((await wait.ended).code).toBe(0);
  });

  test.for([
    ["get alone", { verbs: ["get"] }, 12],
    [
      "rights on their names only",
      { verbs: ["get", "list", "watch"], resourceNames: range(0, 12).map(n => `c${n}`) },
      12,
    ],
  ])("are polled with %s", async ([, rule, count]) => {
    const { namespace, core } = await sceneOn(cluster);
    const { token } = await restrictedAccount(cluster, [
      { apiGroups: [""], resources: ["configmaps"], ...rule },
    ]);
    const names = range(0, count).map(n => `c${n}`);
    for (const name of names.slice(1)) await api.create(core("ConfigMap", name));
    const wait = start(["cm", ...names, "-n", namespace, "--interval=1s"], {
      kubeconfig: cluster.kubeconfigWith({ token }),
    });
    await wait.shows("ConfigMap/c0 is Pending: not found");
    await api.create(core("ConfigMap", "c0"));
    expect((await wait.ended).code).toBe(0);
  });

  test("from manifests take a few calls however many they are, and nothing is written", async () => {
    const { namespace, core } = await sceneOn(cluster);
    const maps = range(0, 200).map(n => core("ConfigMap", `c${n}`));
    for (const map of maps.slice(1)) await api.create(map);
    const wait = start(["-f", "-"], jsonLines(...maps));
    await wait.shows("199 of 200 met");
    await api.create(maps[0]);
    expect((await wait.ended).code).toBe(0);
    const calls = proxy.calls({ path: `/${namespace}/` });
    expect(calls.length).toBeLessThan(8);
    expect(calls.filter(({ method }) => method !== "GET")).toEqual([]);
  });

  test("give a request that the operator passes too", async () => {
    const { namespace, core } = await sceneOn(cluster);
    await api.create(core("ConfigMap", "on", { data: { a: "1" } }));
    const line = [
      "cm/on",
      "-n",
      namespace,
      "--for=jsonpath={.data.a}=1",
      "--for=ready",
      "--timeout=1m",
    ];
    const { output } = await start([...line, "--print-request"], NOWHERE).ended;
    await cluster.kubectl(["create", "-f", "-"], { input: output });
    await awaitPhase(api, parse(output), "Succeeded");
  });
});
