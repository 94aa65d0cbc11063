import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Api, KubeObject } from "../harness/api";
import {
  costlyTests,
  createAll,
  endlessReplies,
  endlessServer,
  flapping,
  hangingProbes,
  helmReleases,
  judged,
  manyGates,
  nineNames,
  overlappingPods,
  overlappingSecrets,
  trivialTests,
  type Load,
  type LoadOptions,
} from "../harness/neighbours";
import { awaitPhase, awaitStatus, type WaitRequest } from "../harness/requests";
import { copies, erase, keyOf, store } from "./clone";
import { addOpen, resumed } from "./crowd";
import { fixed, memory, type Row } from "./measure";
import { ROLLED_OUT, type Stage } from "./stage";

type Case = Load & { flap?(api: Api): Promise<void>; close?(): void };
type Build = (namespace: string, options: LoadOptions) => Case | Promise<Case>;

async function silentServer() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { address, close: () => server.close().closeAllConnections() };
}

function probing(serve: typeof endlessServer, probes: typeof hangingProbes): Build {
  return async (namespace, options) => {
    const { address, close } = await serve();
    return { ...probes(namespace, address, options), close };
  };
}

export const CASES: [string, Build][] = [
  ["N1, costly tests", costlyTests],
  ["N2, many tests", trivialTests],
  ["N3, selectors over Secrets", overlappingSecrets],
  ["N3, selectors over pods", overlappingPods],
  ["N4, nine names", nineNames],
  ["N5, Helm's Secrets", helmReleases],
  ["N6, flapping", flapping],
  ["N8, probes that hang", probing(silentServer, hangingProbes)],
  ["S1, pods with many gates", manyGates],
  ["S2, endless replies", probing(endlessServer, endlessReplies)],
];

/** One bystander's target changes this often, whether or not the last has its verdict. */
const EVERY = 150;
/** There are at least so many bystanders, and more for as long as the load is still arriving. */
const [FEWEST, MOST] = [30, 150];
/** A verdict that takes longer counts as taking this long. */
const GIVE_UP = 20_000;

async function bystanders(stage: Stage, waiting: Stage["open"], goOn: (done: number) => boolean) {
  const times: Promise<number>[] = [];
  for (const { request, target } of waiting) {
    if (!goOn(times.length)) break;
    const began = performance.now();
    const seen = Promise.race([
      stage.ours.success(request).then(at => at - began),
      sleep(GIVE_UP, GIVE_UP, { ref: false }),
    ]);
    times.push(stage.api.patchStatus(target, ROLLED_OUT).then(() => seen));
    await sleep(EVERY);
  }
  return Promise.all(times);
}

/** Straight into etcd, as an earlier release left them: today's webhook would refuse them. */
async function storeAsAdmitted({ plane }: Stage, requests: WaitRequest[]): Promise<KubeObject[]> {
  const creationTimestamp = new Date().toISOString().replace(/\.\d+/, "");
  const objects = requests.map(({ metadata: { namespace }, ...rest }, index) => ({
    ...rest,
    metadata: {
      ...{ namespace, name: `stored-${index}`, uid: randomUUID() },
      ...{ generation: 1, creationTimestamp },
    },
  }));
  await store(plane, { count: objects.length, size: Infinity }, index => ({
    key: keyOf(objects[index]),
    value: JSON.stringify(objects[index]),
  }));
  return objects;
}

async function storeSets({ api, plane }: Stage, { sets }: Load): Promise<KubeObject[]> {
  const stored = [];
  for (const [first, ...rest] of sets) {
    const place = (index: number) => rest[index].metadata;
    stored.push(first, await copies(plane, await api.create(first), rest.length, place));
  }
  // A list comes only once the API server has caught up with etcd.
  for (const [first] of sets) await api.list(first, { labelSelector: "no-such-label" });
  return stored.flat();
}

/** How the heavy request stands, so that a case which did no work does not pass unseen. */
async function outcome({ api }: Stage, { missing }: Load, request?: KubeObject) {
  if (!request) return { text: "no request", right: true };
  await createAll(api, missing ?? []);
  const patience = { timeout: GIVE_UP };
  const reached = missing
    ? awaitPhase(api, request, "Succeeded", patience)
    : awaitStatus(api, request, ({ phase }) => /Waiting|Succeeded/.test(phase), patience);
  const right = Boolean(await reached.catch(() => false));
  // The work lasts until each target is judged. One that is throttled or hangs may never be.
  await awaitStatus(api, request, judged, { timeout: GIVE_UP / 2 }).catch(() => {});
  const { phase = "no status", targets = [] } =
    (await api.get(request as WaitRequest)).status ?? {};
  return { text: `${phase} (${[...new Set(targets.map(each => each.reason))].join(", ")})`, right };
}

async function measure(stage: Stage, load: Case, made: KubeObject[], scale: number) {
  const { api, operator } = stage;
  const waiting = await addOpen(stage, MOST);
  made.push(...waiting.flatMap(Object.values));
  // With no request, the objects themselves are the disturbance.
  const objectsFirst = load.requests.length > 0;
  if (objectsFirst) made.push(...(await storeSets(stage, load)));
  await resumed(stage, MOST);
  // Resets the peak, so that it is this case's.
  writeFileSync(`/proc/${operator.pid}/clear_refs`, "5");

  let busy = true;
  async function disturb() {
    if (!objectsFirst) made.push(...(await storeSets(stage, load)));
    const requests = await createAll(api, load.requests);
    made.unshift(...requests, ...(await storeAsAdmitted(stage, load.stored ?? [])));
    await load.flap?.(api);
    return outcome(stage, load, requests[0]);
  }
  const [times, heavy] = await Promise.all([
    bystanders(stage, waiting, done => busy || done < FEWEST * scale),
    disturb().finally(() => (busy = false)),
  ]);
  if (!operator.running()) return { figure: "the operator died", met: false };
  const [slowest, peak] = [Math.max(...times), memory(operator.pid, "VmHWM")];
  return {
    figure: `${fixed(slowest, 0)} ms; ${fixed(peak, 0)} MiB; ${heavy.text}`,
    met: slowest <= 1000 && peak <= stage.limit && heavy.right,
  };
}

/** One case in a namespace of its own, beside the open requests. It is removed afterwards. */
export async function neighbours(
  stage: Stage,
  name: string,
  build: Build,
  scale: number,
): Promise<Row[]> {
  if (!stage.operator.running()) await stage.startOperator();
  const load = await build(await stage.plane.namespace("heavy"), { scale });
  const unwatch = await stage.watch();
  const made: KubeObject[] = [];
  try {
    const result = await measure(stage, load, made, scale);
    const target = `1 s; ${stage.limitText}`;
    return [{ measure: `Slowest bystander beside ${name}`, target, ...result }];
  } finally {
    unwatch();
    load.close?.();
    await erase(stage.plane, made);
  }
}
