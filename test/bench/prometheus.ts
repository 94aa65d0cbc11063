import { setTimeout as sleep } from "node:timers/promises";
import { startPrometheus } from "../harness/prometheus";
import { createRequest, type Observed } from "../harness/requests";
import { cpuTime, fixed, forEach, type Row } from "./measure";
import { REQUESTS, teamOf, type Stage } from "./stage";

/**
 * The costly case: a request for each target, and a value that differs at each look. Two minutes
 * hold a whole number of looks.
 */
export async function prometheus(stage: Stage, count: number, scale: number): Promise<Row[]> {
  const { api } = stage;
  const seconds = scale < 1 ? 60 : 120;
  const server = await startPrometheus("none", []);
  try {
    await server.until(() => server.query("vector(1)"));
    await stage.startOperator(["--allow-loopback"]);
    const stopWatching = await stage.watch();
    await forEach(count, index => {
      const query = `vector(time() % 997 / 1000) + ${index % 10}`;
      const targets = [{ prometheus: { url: `http://${server.address}`, query, max: 10 } }];
      const spec = { timeout: "3h", interval: "30s", stableFor: "2h", targets };
      return createRequest(api, teamOf(index), spec);
    });
    await stage.settle();
    stopWatching();
    // Values begin to be written a minute after the first status.
    await sleep(scale < 1 ? 15_000 : 60_000);

    const { pid } = stage.operator;
    const before = { cpu: cpuTime(pid), looks: await looks(server.address) };
    await sleep(seconds * 1000);
    const share = (cpuTime(pid) - before.cpu) / (seconds * 10);
    const asked = (await looks(server.address)) - before.looks;
    const all = await api.list<Observed>(REQUESTS);
    const soaking = all.filter(({ status }) => status.targets[0].reason === "Stabilizing").length;
    return [
      {
        measure: `CPU for ${count} \`prometheus\` targets at 30 s`,
        figure: `${fixed(share)}% of a core; ${fixed(asked / seconds)} queries a second; ${soaking} in range`,
        target: "Under 10%",
        met: share < 10 && soaking === count && asked >= 0.9 * count * (seconds / 30),
      },
    ];
  } finally {
    await server.stop();
  }
}

/** As Prometheus counts them. */
async function looks(address: string): Promise<number> {
  const metrics = await (await fetch(`http://${address}/metrics`)).text();
  const line = /^prometheus_http_requests_total{code="200",handler="\/api\/v1\/query"} (\S+)/m;
  return Number(line.exec(metrics)[1]);
}
