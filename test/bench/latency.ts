import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { KubeObject } from "../harness/api";
import { startDaemon, tool } from "../harness/processes";
import { addOpen, resumed } from "./crowd";
import { createResult, RELAY, RELAYED, result } from "./floor";
import { forEach, median, ratio, type Row } from "./measure";
import { appName, ROLLED_OUT, Witness, type Stage } from "./stage";

/** Samples that warm up the operator and the relay, and do not count. */
const WARM_UP = 50;
/** Lets the machine go quiet between samples. */
const GAP = 40;
/** Within these rounds, each contender follows each of the others once. */
const TURNS = [
  ["ours", "floor", "kubectl"],
  ["ours", "kubectl", "floor"],
];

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
  const { api, ours } = stage;
  const total = count + WARM_UP;
  const waiting = await addOpen(stage, total);
  const objects = [];
  await forEach(total, async index => {
    const name = appName(index);
    objects[index] = {
      ...waiting[index],
      relayed: await stage.rollingOut(RELAYED, name),
      written: await createResult(api, { namespace: RELAYED, name }),
      waited: await stage.rollingOut("default", name),
    };
  });
  const floor = new Witness();
  const relay = await startRelay(stage);
  const stops = [relay.kill, await floor.follow(api, result()), await stage.watch()];
  await resumed(stage, total);

  async function sample(target: KubeObject, seen: Promise<number>, gap = GAP) {
    await sleep(gap);
    const began = performance.now();
    const [at] = await Promise.all([seen, api.patchStatus(target, ROLLED_OUT)]);
    return at - began;
  }
  const contenders = {
    ours: ({ request, target }, gap?: number) =>
      sample(target, stage.alive(ours.success(request)), gap),
    floor: ({ relayed, written }, gap?: number) => sample(relayed, floor.success(written), gap),
    kubectl: async ({ waited }) => sample(waited, (await kubectlWait(stage, waited)).exit),
  };
  for (const each of objects.splice(0, WARM_UP)) {
    await Promise.all([contenders.ours(each, 0), contenders.floor(each, 0)]);
  }
  await resumed(stage);
  const times = { ours: [], floor: [], kubectl: [] };
  for (const [index, each] of objects.entries()) {
    for (const name of TURNS[index % TURNS.length]) times[name].push(await contenders[name](each));
  }
  for (const stop of stops) await stop();
  const medians = (other: number[]) => [median(times.ours), median(other)];
  return [
    ratio("Change to verdict, over the floor", medians(times.floor), 1.5),
    ratio("Change to verdict, over `kubectl wait`", medians(times.kubectl), 1),
  ];
}
