import { randomUUID } from "node:crypto";
import { ref, type KubeObject } from "../harness/api";
import { simulatePod, type Pod } from "../harness/pod-simulation";
import { run } from "../harness/processes";
import { deployment, pod } from "../harness/workloads";
import { readStored, replaced, store, type Swap } from "./clone";
import { fixed, median, ratio, timed, type Row } from "./measure";
import { appName, BUNDLE, teamOf, type Stage } from "./stage";

const ROUNDS = 7;
const REPLICAS = 3;
/** A Deployment, its ReplicaSet and their pods. */
const PER_APP = 2 + REPLICAS;
/** Of the apps. One pod of each crashes. */
const BROKEN_SHARE = 1 / 20;
const KINDS = "deploy,sts,ds,rs,rc,jobs,cronjobs,pods,pvc,nodes,events";
const PRINT_PEAK =
  "data:text/javascript,import fs from 'node:fs';" +
  "process.on('exit',()=>console.error(fs.readFileSync('/proc/self/status','utf8')))";

async function createApp({ api }: Stage, index: number, broken: boolean): Promise<KubeObject[]> {
  const [namespace, name] = [teamOf(index), appName(index)];
  const under = (owner: KubeObject, object: KubeObject) => {
    const { apiVersion, kind, metadata } = owner;
    const reference = { apiVersion, kind, name: metadata.name, uid: metadata.uid };
    const ownerReferences = [{ ...reference, controller: true }];
    return api.create({ ...object, metadata: { ...object.metadata, ownerReferences } as object });
  };
  const ready = REPLICAS - Number(broken);
  const counts = { replicas: REPLICAS, readyReplicas: ready, availableReplicas: ready };
  const top = await api.create(deployment(namespace, name, { spec: { replicas: REPLICAS } }));
  await api.patchStatus(top, { observedGeneration: 1, updatedReplicas: REPLICAS, ...counts });
  const metadata = { namespace, name, labels: { app: name } };
  const { selector, template } = top.spec as Record<string, object>;
  const spec = { selector, template, replicas: REPLICAS };
  const set = await under(top, { ...ref("apps/v1", "ReplicaSet", metadata), spec });
  await api.patchStatus(set, { observedGeneration: 1, ...counts });
  const objects = [top, set];
  for (let replica = 0; replica < REPLICAS; replica++) {
    const behaviour = replica < ready ? "ready" : "crash";
    const options = { behaviour, labels: { app: name }, podSpec: { nodeName: "one" } } as const;
    const made = await under(set, pod(namespace, `${name}-${replica}`, options));
    const times = { start: Date.now() - 60_000, now: Date.now() };
    objects.push(await api.patchStatus(made, simulatePod(made as Pod, times)));
  }
  return objects;
}

/** The first two apps come from the API server, and the rest are copies of them. */
async function fill(stage: Stage, apps: number, broken: number) {
  const status = { conditions: [{ type: "Ready", status: "True" }] };
  await stage.api.create({ ...ref("v1", "Node", { name: "one" }), status });
  for (const [model, first, count] of [
    [0, 2, broken - 1],
    [1, broken + 1, apps - broken - 1],
  ]) {
    const objects = await createApp(stage, model, model === 0);
    const stored = await Promise.all(objects.map(each => readStored(stage.plane, each)));
    const swaps = Array.from({ length: count }, (_, at): Swap[] => [
      [teamOf(model), teamOf(first + at)],
      [appName(model), appName(first + at)],
      ...objects.map(({ metadata }): Swap => [metadata.uid, randomUUID()]),
    ]);
    const size = Math.max(...stored.map(({ value }) => value.length));
    await store(stage.plane, { count: count * PER_APP, size }, index =>
      replaced(stored[index % PER_APP], swaps[Math.floor(index / PER_APP)]),
    );
  }
}

/** Whole processes of `why -A` and `kubectl get -A`, in turns. */
export async function why(stage: Stage, objects: number): Promise<Row[]> {
  const apps = Math.max(2, Math.ceil(objects / PER_APP));
  const broken = Math.ceil(apps * BROKEN_SHARE);
  await fill(stage, apps, broken);
  const env = { HOME: stage.plane.dir, KUBECONFIG: stage.plane.kubeconfig };
  let peak = 0;
  async function ours() {
    const args = ["--import", PRINT_PEAK, BUNDLE, "why", "-A"];
    const { code, stdout, stderr } = await run(process.execPath, args, { env });
    const found = stdout.match(/^Pod .*CrashLoopBackOff.*\n +└ Deployment /gm)?.length;
    if (code !== 1 || found !== broken)
      throw new Error(`why exited with ${code}, and found ${found} of ${broken}\n${stderr}`);
    peak = Math.max(peak, Number(/VmHWM:\s+(\d+)/.exec(stderr)[1]) / 1024);
  }
  const theirs = () => stage.plane.kubectl(["get", KINDS, "-A"], { env });
  const times: number[][] = [[], []];
  // The first round fills each tool's caches.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const turn of round % 2 ? [0, 1] : [1, 0]) {
      const time = await timed([ours, theirs][turn]);
      if (round > 0) times[turn].push(time);
    }
  }
  const size = (apps * PER_APP).toLocaleString("en");
  return [
    ratio(`\`why -A\` on ${size} objects, over \`kubectl get\``, times.map(median), 3),
    {
      measure: "Peak resident memory of that `why -A`",
      figure: `${fixed(peak, 0)} MiB`,
      target: "300 MiB",
      met: peak <= 300,
    },
  ];
}
