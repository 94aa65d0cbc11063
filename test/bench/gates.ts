import { setTimeout as sleep } from "node:timers/promises";
import { ref } from "../harness/api";
import { createRequest, type Observed } from "../harness/requests";
import { pod } from "../harness/workloads";
import { fixed, forEach, idleCalls, median, type Row } from "./measure";
import { appName, NAMESPACES, REQUESTS, ROLLED_OUT, teamOf, type Stage } from "./stage";

/** One period of renewals, and a little more. */
const PERIOD_SECONDS = 65;
/** The rate is that of the busiest span of this length. */
const WINDOW = 5_000;
const PODS = 50;

/** Idle Once requests alone, then as many open Continuous gates beside them. */
export async function gates(stage: Stage, count: number, scale: number): Promise<Row[]> {
  const { api } = stage;
  const seconds = Math.ceil(15 * scale);
  const background = await idleCalls(api, seconds);
  await stage.startOperator();
  await stage.watch();
  await stage.fill(count);
  const calls = (await idleCalls(api, seconds)) - background;

  const renewals = await followRenewals(stage);
  await forEach(count, index => openGate(stage, index));
  await stage.until(() => renewals.until.size === count);
  await sleep(Math.max(PERIOD_SECONDS, count / 16) * 1000);
  const releases = await releaseTimes(stage, Math.min(PODS, count));

  const { times, until } = renewals;
  const busiest = times.map(from => times.filter(at => from <= at && at < from + WINDOW).length);
  const rate = Math.max(0, ...busiest) / (WINDOW / 1000);
  const expired = [...until.values()].filter(time => !(Date.parse(time) > Date.now())).length;
  const slowest = Math.max(...releases);
  return [
    {
      measure: `API calls with ${count} idle Once requests`,
      figure: `${fixed(calls, 2)} a second`,
      target: "1",
      met: calls <= 1,
    },
    {
      measure: `Renewals of ${count} open gates, in the busiest ${WINDOW / 1000} s`,
      figure: `${fixed(rate)} a second; ${times.length} in all, ${expired} expired`,
      target: "under 20, each gate renewed",
      met: rate < 20 && times.length >= count && expired === 0,
    },
    {
      measure: "From a gated pod's creation to its release",
      figure: `median ${fixed(median(releases), 0)} ms, slowest ${fixed(slowest, 0)} ms`,
      target: "1000 ms",
      met: slowest <= 1000,
    },
  ];
}

const gateName = (index: number) => `gate-${appName(index)}`;

async function openGate({ api, rollingOut }: Stage, index: number) {
  const [namespace, name] = [teamOf(index), gateName(index)];
  await api.patchStatus(await rollingOut(namespace, name), ROLLED_OUT);
  const spec = { mode: "Continuous", targets: [{ resource: { kind: "Deployment", name } }] };
  await createRequest(api, namespace, spec, { name });
}

/** Each gate's `validUntil`, and when one moved. */
async function followRenewals({ api }: Stage) {
  const until = new Map<string, string>();
  const times: number[] = [];
  await api.watch<Observed>(REQUESTS, ({ object: { metadata, status } }) => {
    const before = until.get(metadata.uid);
    if (before && status?.validUntil !== before) times.push(performance.now());
    if (before || status?.validUntil) until.set(metadata.uid, status?.validUntil);
  });
  return { until, times };
}

async function releaseTimes(stage: Stage, count: number): Promise<number[]> {
  const { api } = stage;
  const times: number[] = [];
  for (let index = 0; index < count; index++) {
    const namespace = teamOf(index % NAMESPACES);
    await api.apply(ref("v1", "ServiceAccount", { namespace, name: "default" }));
    const podSpec = { schedulingGates: [{ name: `waitrequest.dev/${gateName(index)}` }] };
    const began = performance.now();
    const created = await api.create(pod(namespace, appName(index), { podSpec }));
    await stage.until(async () => !(await api.get(created)).spec.schedulingGates?.length, 10);
    times.push(performance.now() - began);
  }
  return times;
}
