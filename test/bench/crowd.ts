// Open requests, each on a Deployment of its own: copies of one that the operator wrote.
import { createHash, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { ref, type KubeObject } from "../harness/api";
import { eventually } from "../harness/eventually";
import { createRequest, type Observed } from "../harness/requests";
import { metric } from "../harness/telemetry";
import { readStored, replaced, store, uidSwaps, type Swap } from "./clone";
import { cpuTime } from "./measure";
import { appName, isSettled, PATIENCE, REQUESTS, teamOf, type Stage } from "./stage";

const MODEL = { namespace: "team-xx", name: "app-xxxxxx" };

/** Its keys are sorted and it has no default, as in the text that `status.specHash` digests. */
const specFor = (name: string) => ({
  targets: [{ resource: { kind: "Deployment", name } }],
  timeout: "3h",
});
const hashFor = (name: string) =>
  createHash("sha256")
    .update(JSON.stringify(specFor(name)))
    .digest("hex")
    .slice(0, 32);

/** The request once it has stopped changing: its cause and its label may follow the first status. */
export async function settled(stage: Stage, created: KubeObject, still = 250): Promise<Observed> {
  let request: Observed;
  await stage.until(async () => {
    const before = request?.metadata.resourceVersion;
    request = (await stage.api.get(created)) as Observed;
    return isSettled(request) && request.metadata.resourceVersion === before;
  }, still);
  return request;
}

/** Has an operator open one request, and keeps it and its target as etcd stores them. */
async function takeModel(stage: Stage) {
  const { api, plane } = stage;
  await stage.startOperator();
  await api.create(ref("v1", "Namespace", { name: MODEL.namespace }));
  const target = await stage.rollingOut(MODEL.namespace, MODEL.name);
  const created = await createRequest(api, MODEL.namespace, specFor(MODEL.name), MODEL);
  const request = await settled(stage, created, 1500);
  if (request.status.specHash !== hashFor(MODEL.name)) throw new Error("specHash has changed");
  const stored = {
    request: await readStored(plane, request),
    target: await readStored(plane, target),
  };
  await api.delete(request);
  await api.delete(target);
  // A clean stop gives up the Lease, so that the next operator need not wait for it.
  await stage.operator.stop();
  return { request, target, stored };
}

export type Model = Awaited<ReturnType<typeof takeModel>>;

/** Stores `count` more open requests and their targets, and returns them. */
export async function addOpen(stage: Stage, count: number) {
  const { plane, model } = stage;
  const added = Array.from({ length: count }, () => {
    const index = stage.created++;
    const place = { namespace: teamOf(index), name: appName(index) };
    return {
      request: ref(REQUESTS.apiVersion, REQUESTS.kind, { ...place, uid: randomUUID() }),
      target: ref("apps/v1", "Deployment", { ...place, uid: randomUUID() }),
    };
  });
  const swaps = ({ metadata }: KubeObject): Swap[] => [
    [MODEL.namespace, metadata.namespace],
    [MODEL.name, metadata.name],
    [model.target.metadata.uid, metadata.uid],
  ];
  const { request, target } = model.stored;
  await store(plane, { count, size: target.value.length }, index =>
    replaced(target, swaps(added[index].target)),
  );
  await store(plane, { count, size: request.value.length }, index => {
    const { name, uid } = added[index].request.metadata;
    return replaced(request, [
      ...swaps(added[index].target),
      ...uidSwaps(model.request.metadata.uid, uid),
      [model.request.status.specHash, hashFor(name)],
    ]);
  });
  return added;
}

/** Leaves `count` requests open, and no operator running. */
export async function preload(stage: Stage, count: number) {
  const { api, plane } = stage;
  stage.model = await takeModel(stage);
  // Stopped, it fills its caches from one list instead of an event for each object.
  await plane.stopApiServer();
  stage.open = await addOpen(stage, count);
  await plane.startApiServer();
  // A watch is refused until its cache is full.
  for (const { apiVersion, kind } of [REQUESTS, stage.model.target]) {
    const none = ref(apiVersion, kind, { namespace: MODEL.namespace });
    (await eventually(() => api.watch(none, () => {}), { ...PATIENCE, interval: 500 })).stop();
  }
}

/** Waits until the operator runs the open requests and `more` others, and has gone quiet. */
export async function resumed(stage: Stage, more = 0) {
  const { operator } = stage;
  const count = stage.open.length + more;
  await stage.until(async () => {
    const waiting = await metric(operator, 'waitrequest_requests{phase="Waiting"}');
    const due = await metric(operator, "waitrequest_queue_depth");
    if (waiting < count || due > 0) throw new Error(`${waiting} of ${count} run, ${due} are due`);
  }, 500);
  // An operator that never goes quiet is for the figures to show.
  for (let look = 0; look < 30 + count / 1000; look++) {
    const before = cpuTime(operator.pid);
    await sleep(400);
    if (cpuTime(operator.pid) - before <= 40) return;
  }
}
