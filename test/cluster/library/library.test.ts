// Each case is a program of its own, so it passes only if that program exits by itself.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { deployment, eventually, ref, run, sharedPlane, startDaemon } from "../../harness";
import { reply, startEks } from "../../harness/eks";
import { libraryProject } from "../../harness/library";

const [cluster, project, eks] = await Promise.all([
  sharedPlane({ controllers: true }),
  libraryProject(),
  startEks(),
]);
afterAll(eks.stop);
const { api } = cluster;
const env = {
  PATH: process.env.PATH,
  HOME: project,
  NODE_OPTIONS: "--trace-warnings",
  KUBECONFIG: cluster.kubeconfig,
  AWS_ACCESS_KEY_ID: "DUMMYKEY",
  AWS_SECRET_ACCESS_KEY: "dummy",
  AWS_ENDPOINT_URL_EKS: eks.url,
  AWS_EC2_METADATA_DISABLED: "true",
};
const node = (file: string, ...args: string[]) =>
  run(process.execPath, [join(project, file), ...args], { env });

let programs = 0;
/** Runs the body of an async function, and returns its result. It must print nothing. */
async function program(body: string, given: object = {}) {
  const file = `program-${programs++}.mjs`;
  writeFileSync(
    join(project, file),
    `const { ${Object.keys(given)} } = ${JSON.stringify(given)};
     const library = () => import("waitrequest");
     const turn = () => new Promise(resolve => setImmediate(resolve));
     /** What still keeps the process alive, after the turns that closing takes. */
     async function alive() {
       for (let turns = 0; turns < 10; turns++) await turn();
       return process.getActiveResourcesInfo().filter(kind => /Timeout|TCP|Connect/.test(kind));
     }
     console.log(JSON.stringify(await (async () => { ${body} })()));`,
  );
  const { code, stdout, stderr } = await node(file);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return JSON.parse(stdout);
}

const is = (status: string) => reply(200, { cluster: { status } });

describe.concurrent("the library", () => {
  test("the example waits for a namespace's Deployments, or says what failed", async () => {
    const [good, bad] = await Promise.all([cluster.namespace(), cluster.namespace()]);
    const stuck = { behaviour: "never-ready", spec: { progressDeadlineSeconds: 1 } } as const;
    await api.create(deployment(good, "api", { delay: 1 }));
    await api.create(deployment(bad, "api", stuck));
    const [met, failed] = await Promise.all([good, bad].map(ns => node("deployments.mjs", ns)));
    expect(met).toMatchObject({ code: 0, stderr: "" });
    expect((await api.get(deployment(good, "api"))).status).toMatchObject({ readyReplicas: 1 });
    expect(failed).toMatchObject({ code: 1, stderr: expect.stringMatching(/^Failed: .*api/) });
  });

  test("the EKS example prints each change once", async () => {
    eks.script("/clusters/shop", is("CREATING"));
    const logFile = join(project, "eks.log");
    const lines = () => readFileSync(logFile, "utf8").trimEnd().split("\n");
    const args = [join(project, "eks.mjs"), "eu-west-1", "shop"];
    const example = startDaemon(process.execPath, args, { env, logFile });
    await example.until(() => lines().some(line => /^Waiting: .*CREATING/.test(line)));
    const looks = eks.calls("/clusters/shop").length;
    await example.until(() => eks.calls("/clusters/shop").length > looks);
    eks.script("/clusters/shop", is("ACTIVE"));
    expect((await example.exited).code).toBe(0);
    expect(lines().at(-1)).toMatch(/^Succeeded: .*ACTIVE/);
    const repeated = lines().filter((line, index, all) => line === all[index - 1]);
    expect([
      ...repeated,
      ...lines()
        .slice(0, -1)
        .filter(line => !line.startsWith("Waiting: ")),
    ]).toEqual([]);
  });

  test("importing and using it leave nothing behind", async () => {
    eks.script("/clusters/tidy", is("ACTIVE"));
    const targets = [
      { resource: { kind: "ns", name: "default", for: "cel=status.phase == 'Active'" } },
      { eks: { region: "eu-west-1", cluster: "tidy" } },
      { command: ["true"] },
    ];
    const [before, imported, used] = await program(
      `const v8 = await import("node:v8");
       // Node.js adds a symbol to globalThis when its own fetch is first touched.
       void Response;
       const state = async () => ({
         alive: await alive(),
         globals: Reflect.ownKeys(globalThis).map(String),
         listeners: process.eventNames().map(name => [String(name), process.listenerCount(name)]),
         env: { ...process.env },
         flags: v8.cachedDataVersionTag(),
       });
       const before = await state();
       const { waitFor } = await library();
       const imported = await state();
       await waitFor({ targets });
       return [before, imported, await state()];`,
      { targets },
    );
    expect(imported).toEqual(before);
    expect(used).toEqual(before);
  });

  test("200 waits at once share their sockets and one signal, and each ends its own way", async () => {
    const namespace = await cluster.namespace();
    await api.create(ref("v1", "ConfigMap", { namespace, name: "here" }));
    const result = await program(
      `const { waitFor } = await library();
       const control = new AbortController();
       let late = 0;
       const start = name => {
         let settled = false;
         const options = { namespace, signal: control.signal, onProgress: () => settled && late++ };
         return waitFor({ targets: [{ resource: { kind: "cm", name } }] }, options)
           .catch(error => error.status)
           .then(({ phase }) => ((settled = true), phase));
       };
       const [absent, here] = ["absent", "here"].map(name => Array.from({ length: 100 }, () => start(name)));
       const met = new Set(await Promise.all(here));
       const sockets = (await alive()).filter(kind => kind.includes("TCP")).length;
       control.abort();
       const cancelled = new Set(await Promise.all(absent));
       return { phases: [...met, ...cancelled], sockets, alive: await alive(), late };`,
      { namespace },
    );
    expect(result).toMatchObject({ phases: ["Succeeded", "Cancelled"], alive: [], late: 0 });
    expect(result.sockets).toBeLessThan(20);
  });

  test("an abort ends a command, a credential plugin and a handshake that hang", async () => {
    const silent = createServer(socket => socket.on("error", () => {}).resume());
    await once(silent.listen(0, "127.0.0.1"), "listening");
    const server = `https://127.0.0.1:${(silent.address() as AddressInfo).port}`;
    const [commandPid, pluginPid, dialled] = ["command", "plugin", "dialled"].map(name =>
      join(project, name),
    );
    silent.on("connection", () => writeFileSync(dialled, "1"));
    const hang = (file: string) => ["sh", "-c", 'echo $$ >"$0"; exec sleep 9999', file];
    const config = JSON.parse(readFileSync(cluster.kubeconfig, "utf8"));
    config.users[0].user = { exec: { command: "sh", args: hang(pluginPid).slice(1) } };
    const withPlugin = join(project, "with-plugin");
    writeFileSync(withPlugin, JSON.stringify(config));
    const resource = { kind: "ns", name: "default" };
    const waits = [
      [{ command: hang(commandPid) }],
      [{ resource }, withPlugin],
      [{ resource }, cluster.kubeconfigWith({ server })],
    ];
    const result = await program(
      `const [{ waitFor }, fs] = await Promise.all([library(), import("node:fs")]);
       const control = new AbortController();
       const all = waits.map(([target, kubeconfig]) =>
         waitFor({ targets: [target] }, { kubeconfig, signal: control.signal }).catch(error => error.status.phase));
       while (!files.every(file => fs.statSync(file, { throwIfNoEntry: false })?.size))
         await new Promise(resolve => setTimeout(resolve, 20));
       control.abort();
       return { phases: await Promise.all(all), alive: await alive() };`,
      { waits, files: [commandPid, pluginPid, dialled] },
    ).finally(() => silent.close());
    expect(result).toEqual({ phases: ["Cancelled", "Cancelled", "Cancelled"], alive: [] });
    for (const file of [commandPid, pluginPid]) {
      const pid = Number(readFileSync(file, "utf8"));
      await eventually(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"));
    }
  });

  test("the host's event loop turns while a costly test is judged", async () => {
    const namespace = await cluster.namespace();
    const names = Array.from({ length: 80 }, (_, index) => `m${index}`);
    const data = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`k${index}`, "v"]));
    for (const name of names)
      await api.create({ ...ref("v1", "ConfigMap", { namespace, name }), data });
    const costly = "cel=self.data.all(a, self.data.all(b, a != '' && b != ''))";
    // Shares of the process's own CPU time, which other load does not change.
    const { longest, total } = await program(
      `const { waitFor, judge } = await library();
       judge({}, { for: "cel=true" });
       const used = () => process.cpuUsage().user;
       const began = used();
       let [last, longest] = [began, 0];
       const timer = setInterval(() => ((longest = Math.max(longest, used() - last)), (last = used())), 1);
       await waitFor({ targets: [{ resource: { kind: "cm", names, for: costly } }] }, { namespace });
       clearInterval(timer);
       return { longest: Math.max(longest, used() - last), total: used() - began };`,
      { namespace, names, costly },
    );
    expect(longest / total).toBeLessThan(0.5);
  });
});
