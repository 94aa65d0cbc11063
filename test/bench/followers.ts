import { ref } from "../harness/api";
import { createRequest } from "../harness/requests";
import { fixed, forEach, median, type Row } from "./measure";
import { teamOf, type Stage } from "./stage";

/** Requests in all the namespaces follow one source, which then changes. */
export async function followers(stage: Stage, count: number, rounds: number): Promise<Row[]> {
  const { api } = stage;
  const metadata = { namespace: teamOf(0), name: "release" };
  const ship = (version: string) =>
    api.apply({ ...ref("v1", "ConfigMap", metadata), data: { version } });
  await ship("0");
  await stage.rollingOut(teamOf(0), "app");
  await stage.startOperator();
  await stage.watch();
  const before = await configMapWatches(stage);
  const spec = {
    release: { from: { kind: "ConfigMap", ...metadata, path: "{.data.version}" } },
    timeout: "3h",
    targets: [{ resource: { kind: "Deployment", namespace: teamOf(0), name: "app" } }],
  };
  /** By release: when each request was first seen to be about it. */
  const starts = new Map<string, Map<string, number>>();
  const started = (release: string) => starts.get(release)?.size === count;
  stage.ours.onChange = ({ metadata, status }) => {
    const seen = starts.get(status?.release) ?? new Map<string, number>();
    starts.set(status?.release, seen);
    if (!seen.has(metadata.uid)) seen.set(metadata.uid, performance.now());
  };
  await forEach(count, index => createRequest(api, teamOf(index), spec));
  await stage.until(() => started("0"));
  const times: number[] = [];
  for (let round = 1; round <= rounds; round++) {
    await stage.settle();
    const began = performance.now();
    await ship(String(round));
    await stage.until(() => started(String(round)));
    times.push((Math.max(...starts.get(String(round)).values()) - began) / 1000);
  }
  const watches = (await configMapWatches(stage)) - before;
  return [
    {
      measure: `From a new release to the new run of the last of ${count} requests`,
      figure: `median ${fixed(median(times))} s, slowest ${fixed(Math.max(...times))} s`,
      target: "5 s",
      met: median(times) <= 5,
    },
    { measure: "Watches on their source", figure: `${watches}`, target: "1", met: watches === 1 },
  ];
}

/** As the API server counts them. */
async function configMapWatches({ plane }: Stage): Promise<number> {
  const metrics = await plane.kubectl(["get", "--raw", "/metrics"]);
  const open = /^apiserver_longrunning_requests\{.*resource="configmaps".*verb="WATCH".*\} (\d+)/gm;
  return [...metrics.matchAll(open)].reduce((sum, [, count]) => sum + Number(count), 0);
}
