import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "../harness/eventually";
import { awaitMessage } from "../harness/requests";
import { metric } from "../harness/telemetry";
import { pod } from "../harness/workloads";
import { cpuTime, fixed, forEach, median, memory, timed, type Row } from "./measure";
import { NAMESPACES, PATIENCE, ROLLED_OUT, type Stage } from "./stage";

const POD_CHANGES = 500;
const POD_READS = 5;
/** "No faster than linearly", with room for noise. */
const LINEAR = 1.25;

/** Live heap in MiB, after a full collection. */
export async function heap({ operator }: Stage): Promise<number> {
  const collections = () => operator.logs().filter(line => line.msg === "collected").length;
  const before = collections();
  process.kill(operator.pid, "SIGUSR2");
  await eventually(() => collections() > before);
  return (await metric(operator, "nodejs_heap_size_used_bytes")) / 2 ** 20;
}

export function growth(
  measure: string,
  unit: string,
  [small, large]: number[],
  factor: number,
): Row {
  const figure = `${fixed(small, 2)} to ${fixed(large, 2)} ${unit}: ${fixed(large / small)} times`;
  return { measure, figure, target: `${factor} times`, met: large / small <= factor * LINEAR };
}

export async function restart(stage: Stage): Promise<Row[]> {
  await stage.settle();
  await stage.operator.kill();
  const { request, target } = stage.open.pop();
  await stage.api.patchStatus(target, ROLLED_OUT);
  const before = stage.ours.writes;
  const verdict = stage.ours.success(request).then(() => Date.now());
  await stage.startOperator();
  const leading = stage.operator.logs().find(line => line.msg === "leading").time as number;
  const seconds = ((await verdict) - leading) / 1000;
  await sleep(15_000);
  // The verdict and its label.
  const rewrites = stage.ours.writes - before - 2;
  const peak = memory(stage.operator.pid, "VmHWM");
  return [
    {
      measure: "Restart, from the Lease to the newest request's verdict",
      figure: `${fixed(seconds)} s; ${rewrites} other writes`,
      target: "20 s; none",
      met: seconds <= 20 && rewrites === 0,
    },
    {
      measure: "Resident memory, peak of that restart",
      figure: `${fixed(peak, 0)} MiB`,
      target: "400 MiB",
      met: peak <= 400,
    },
  ];
}

/** One request over many pods, none of them ready. */
export async function podSets(stage: Stage, sizes: number[]): Promise<Row[]> {
  const { api } = stage;
  // A new process, so that nothing earlier is freed while its heap is compared.
  await stage.operator.kill();
  await stage.startOperator();
  const results = { read: [], heap: [], change: [] };
  for (const size of sizes) {
    const namespace = await stage.plane.namespace("pods");
    const pods = [];
    await forEach(size, async index => {
      const built = pod(namespace, `web-${index}`, { podSpec: { nodeName: "worker" } });
      built.metadata.labels = { app: "web" };
      pods[index] = await api.create(built);
    });
    const set = { kind: "Pod", selector: { matchLabels: { app: "web" } } };
    // A verdict is written at once, where progress would be debounced.
    const reads = [];
    while (reads.length < POD_READS) {
      const read = async () =>
        stage.ours.success(await stage.waitFor(namespace, { ...set, for: "create" }));
      reads.push((await timed(read)) / 1000);
    }
    results.read.push(median(reads));
    await stage.settle();
    const before = await heap(stage);
    const request = await stage.waitFor(namespace, set);
    await awaitMessage(api, request, `0 of ${size} met`, PATIENCE);
    results.heap.push((await heap(stage)) - before);
    const cpu = cpuTime(stage.operator.pid);
    const ready = { phase: "Running", conditions: [{ type: "Ready", status: "True" }] };
    await forEach(POD_CHANGES, index => api.patchStatus(pods[index], ready), 1);
    await awaitMessage(api, request, `${POD_CHANGES} of ${size} met`, PATIENCE);
    results.change.push((cpuTime(stage.operator.pid) - cpu) / POD_CHANGES);
    await api.delete(request);
  }
  const [span, factor] = [sizes.join(" to "), sizes[1] / sizes[0]];
  return [
    growth(`${span} pods: time to a verdict on all`, "s", results.read, factor),
    growth(`${span} pods: heap`, "MiB", results.heap, factor),
    {
      ...growth(`${span} pods: CPU per pod change`, "ms", results.change, 2),
      target: "about the same",
    },
  ];
}

/** Creates and deletes requests, a thousand at a time, half of them after their verdict. */
export async function churn(stage: Stage, count: number): Promise<Row[]> {
  const { api, operator } = stage;
  async function round() {
    const requests = [];
    await forEach(1000, async index => {
      const resource = {
        kind: "Deployment",
        name: `app-${index}`,
        for: index % 2 ? "ready" : "create",
      };
      requests.push(await stage.waitFor(`team-${index % NAMESPACES}`, resource));
    });
    await forEach(1000, index => api.delete(requests[index]));
  }
  async function rest() {
    // Longer than idle sockets and the memory of deleted requests last.
    await sleep(125_000);
    return {
      "Heap, MiB": await heap(stage),
      Sockets: await metric(operator, 'nodejs_active_resources{type="TCPSocketWrap"}'),
      Timers: await metric(operator, 'nodejs_active_resources{type="Timeout"}'),
      Watches: await metric(operator, "waitrequest_open_watches"),
    };
  }
  await round();
  const before = await rest();
  for (let done = 0; done < count; done += 1000) await round();
  const after = await rest();
  return Object.keys(before).map(name => ({
    measure: `After ${count} created and deleted: ${name.toLowerCase().replace("mib", "MiB")}`,
    figure: `${fixed(before[name], 0)} to ${fixed(after[name], 0)}`,
    target: "near the start",
    met: after[name] <= before[name] * 1.1 + 3,
  }));
}
