import { ref, type KubeObject, type Query } from "../harness/api";
import { createRequest, type Observed } from "../harness/requests";
import { copies, erase } from "./clone";
import { resumed, settled } from "./crowd";
import { createResult } from "./floor";
import { forEach, median, ratio, timed, type Row } from "./measure";
import { appName, isSettled, REQUESTS, ROLLED_OUT, teamOf, Witness, type Stage } from "./stage";

/** With no client that watches all, one object in this many is watched, to time the burst. */
const SAMPLED = 20;
const [SAMPLE, OTHER] = ["sampled", "ignored"];
const isSampled = (index: number) => index % SAMPLED === 0;

async function onDeployment({ api, rollingOut }: Stage, name: string) {
  const target = await rollingOut(teamOf(0), name);
  const resource = { kind: "Deployment", name };
  return { resource, meet: () => api.patchStatus(target, ROLLED_OUT) };
}

async function onConfigMap({ api }: Stage, name: string) {
  const place = { namespace: "default", name };
  const target = await api.create({ ...ref("v1", "ConfigMap", place), data: { go: "no" } });
  const resource = { kind: "ConfigMap", ...place, for: "jsonpath={.data.go}=yes" };
  return { resource, meet: () => api.patch(target, { data: { go: "yes" } }) };
}

const SHAPES = [
  { measure: "on one Deployment", on: onDeployment, spread: false, watched: false },
  { measure: "with a client that watches all", on: onDeployment, spread: false, watched: true },
  {
    measure: "with that client, in 100 namespaces on one ConfigMap",
    ...{ on: onConfigMap, spread: true, watched: true },
  },
];
type Shape = (typeof SHAPES)[number];

/** From the start of `act` until a watcher has seen the objects succeed. */
async function timeOf(stage: Stage, { watched }: Shape, objects: KubeObject[], act: () => unknown) {
  const [{ apiVersion, kind }] = objects;
  const witness = new Witness();
  const query: Query = watched ? {} : { labelSelector: `part=${SAMPLE}` };
  const unwatch = await witness.follow(stage.api, ref(apiVersion, kind), query);
  const seen = objects.filter((_, index) => watched || isSampled(index)).map(witness.success);
  return stage.alive(timed(() => Promise.all([...seen, act()]))).finally(unwatch);
}

/** The times of one burst, and of as many bare writes under the same watcher. */
async function round(stage: Stage, shape: Shape, name: string, size: number) {
  const { api, plane } = stage;
  const place = (index: number) => ({
    namespace: teamOf(shape.spread ? index : 0),
    name: `${name}-${appName(index)}`,
  });
  const metadata = { ...place(0), labels: { burst: name, part: SAMPLE } };
  const multiply = async (first: KubeObject) => [
    first,
    ...(await copies(plane, first, size - 1, index => ({
      ...place(index + 1),
      swaps: isSampled(index + 1) ? [] : [[SAMPLE, OTHER]],
    }))),
  ];
  const { resource, meet } = await shape.on(stage, name);
  const spec = { timeout: "3h", targets: [{ resource }] };
  const first = await settled(stage, await createRequest(api, teamOf(0), spec, metadata));
  const requests = await multiply(first);
  const results = await multiply(await createResult(api, metadata));
  await resumed(stage, size);

  const write = (index: number) => api.patchStatus(results[index], { phase: "Succeeded" });
  const bare = await timeOf(stage, shape, results, () => forEach(size, write, 32));
  const ours = await timeOf(stage, shape, requests, meet);

  // Labels and Events follow the verdicts, and must not run into the next round.
  await resumed(stage);
  await stage.until(async () => {
    const all = await api.list<Observed>(REQUESTS, { labelSelector: `burst=${name}` });
    return all.filter(each => each.status.phase === "Succeeded" && isSettled(each)).length === size;
  }, 1000);
  await erase(plane, [...requests, ...results]);
  return { ours, bare };
}

/** One change settles `size` requests. */
export async function bursts(stage: Stage, size: number, rounds: number): Promise<Row[]> {
  const times = SHAPES.map(() => []);
  for (let turn = 0; turn < rounds; turn++) {
    for (const [index, shape] of SHAPES.entries()) {
      times[index].push(await round(stage, shape, `burst-${turn}-${index}`, size));
    }
  }
  return SHAPES.map(({ measure }, index) => {
    const medians = ["ours", "bare"].map(side => median(times[index].map(each => each[side])));
    return ratio(
      `${size.toLocaleString("en")} at once, over bare writes, ${measure}`,
      medians,
      2.5,
    );
  });
}
