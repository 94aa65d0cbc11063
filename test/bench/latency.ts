import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { KubeObject } from "../harness/api";
import { startDaemon, tool } from "../harness/processes";
import { bareStatus, FLOOR_NAMESPACE, floorRef, RELAY } from "./floor";
import { fixed, forEach, median, quantile, timed, type Row } from "./measure";
import { ROLLED_OUT, type Stage } from "./stage";

const WARM_UP = 50;
/** Lets the machine go quiet between samples. */
const GAP = 40;
const BURST = 1000;
const BURST_ROUNDS = 3;

async function floorObject({ api }: Stage, name: string) {
  const spec = { targets: [{ resource: { kind: "Deployment", name } }] };
  return api.patchStatus(await api.create({ ...floorRef(name), spec }), bareStatus("Waiting"));
}

async function startRelay({ plane: { server, ca, token, dir } }: Stage) {
  const logFile = join(dir, "relay.log");
  const env = { PATH: process.env.PATH, CONNECTION: JSON.stringify({ server, ca, token }) };
  const relay = startDaemon(process.execPath, ["--import", "tsx", RELAY], { logFile, env });
  await relay.until(() => readFileSync(logFile, "utf8").includes("relaying"));
  return relay;
}

/** Starts real `kubectl wait`, and returns once its watch is open. */
async function kubectlWait({ plane }: Stage, { metadata: { namespace, name } }: KubeObject) {
  const args = ["wait", "-n", namespace, `deploy/${name}`, "--for=condition=Available", "-v=6"];
  const child = spawn(tool("kubectl"), args, {
    env: { HOME: plane.dir, KUBECONFIG: plane.kubeconfig },
  });
  const exit = once(child, "exit").then(([code]) => {
    if (code !== 0) throw new Error(`kubectl wait exited with ${code}`);
    return performance.now();
  });
  const lines = createInterface({ input: child.stderr });
  await Promise.race([
    exit,
    new Promise(open => lines.on("line", line => line.includes("watch=true") && open(line))),
  ]);
  // It heeds no event until its informer has synced, which it checks every 100 ms.
  await sleep(150);
  return { exit };
}

/** From sending a target's change until a watcher sees the verdict, or kubectl has exited. */
export async function latency(stage: Stage, count: number): Promise<Row[]> {
  const { api, ours, floor } = stage;
  const total = count + WARM_UP;
  await stage.fill(stage.open.length + total);
  const others = [];
  await forEach(total, async index => {
    others[index] = {
      relayed: await stage.rollingOut(FLOOR_NAMESPACE, `app-${index}`),
      result: await floorObject(stage, `app-${index}`),
      waited: await stage.rollingOut("default", `app-${index}`),
    };
  });
  const relay = await startRelay(stage);
  async function sample(target: KubeObject, seen: Promise<number>) {
    await sleep(GAP);
    const began = performance.now();
    const [at] = await Promise.all([seen, api.patchStatus(target, ROLLED_OUT)]);
    return at - began;
  }
  const contenders = {
    ours() {
      const { request, target } = stage.open.shift();
      return sample(target, ours.success(request));
    },
    floor: ({ relayed, result }) => sample(relayed, floor.success(result)),
    kubectl: async ({ waited }) => sample(waited, (await kubectlWait(stage, waited)).exit),
  };
  const times = { ours: [], floor: [], kubectl: [] };
  for (const [index, objects] of others.entries()) {
    // Each follows each of the others equally often.
    for (const name of index % 2 ? ["ours", "floor", "kubectl"] : ["floor", "ours", "kubectl"]) {
      const time = await contenders[name](objects);
      if (index >= WARM_UP) times[name].push(time);
    }
  }
  await relay.kill();
  const all = [times.ours, times.floor, times.kubectl];
  const [mid, tail] = [all.map(median), all.map(each => quantile(each, 0.99))];
  const beside = ([a, b, c]: number[]) => `${fixed(a)} ms; floor ${fixed(b)}, kubectl ${fixed(c)}`;
  return [
    {
      measure: "Change to verdict, median",
      figure: `${beside(mid)}: ${fixed(mid[0] / mid[1], 2)} and ${fixed(mid[0] / mid[2], 2)} times`,
      target: "1.5 and 1.1 times",
      met: mid[0] <= 1.5 * mid[1] && mid[0] <= 1.1 * mid[2],
    },
    {
      measure: "The same, 99th percentile",
      figure: `${beside(tail)}: ${fixed(tail[0] / tail[1], 2)} times the floor`,
      target: "5 times",
      met: tail[0] <= 5 * tail[1],
    },
  ];
}

export async function burst(stage: Stage): Promise<Row[]> {
  const { api, ours, floor } = stage;
  const times = { ours: [], bare: [] };
  for (let round = 0; round < BURST_ROUNDS; round++) {
    const target = await stage.rollingOut("team-0", `shared-${round}`);
    const [requests, objects] = [[], []];
    await forEach(BURST, async index => {
      requests.push(
        await stage.waitFor("team-0", { kind: "Deployment", name: target.metadata.name }),
      );
      objects.push(await floorObject(stage, `burst-${round}-${index}`));
    });
    await stage.settle();
    const write = () =>
      forEach(BURST, index => api.patchStatus(objects[index], bareStatus("Succeeded")), 32);
    times.bare.push(await timed(() => Promise.all([...objects.map(floor.success), write()])));
    times.ours.push(
      await timed(() =>
        Promise.all([...requests.map(ours.success), api.patchStatus(target, ROLLED_OUT)]),
      ),
    );
    await stage.settle();
    await forEach(BURST, index => api.delete(requests[index]));
  }
  const [mine, bare] = [median(times.ours), median(times.bare)];
  const figure = `${fixed(mine / 1000, 2)} s; bare writes ${fixed(bare / 1000, 2)} s: ${fixed(mine / bare, 2)} times`;
  return [
    { measure: "One change settles 1,000", figure, target: "2.5 times", met: mine <= 2.5 * bare },
  ];
}
