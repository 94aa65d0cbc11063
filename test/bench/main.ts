import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { startControlPlane } from "../harness/control-plane";
import { command } from "./command";
import { preload, resumed, takeModel } from "./crowd";
import { churn, configMaps, growth, heap, idleCpu, podSets, resident, restart } from "./footprint";
import { gates } from "./gates";
import { large } from "./large";
import { burst, latency } from "./latency";
import { fixed, idle, type Row } from "./measure";
import { CASES, neighbours } from "./neighbours";
import { reviews } from "./reviews";
import { NAMESPACES, setStage, type Stage } from "./stage";

const { values } = parseArgs({
  options: {
    requests: { type: "string", default: "10000" },
    samples: { type: "string", default: "300" },
    scale: { type: "string", default: "1" },
    skip: { type: "string", default: "" },
    only: { type: "string" },
    cases: { type: "string" },
    node: { type: "string", default: process.execPath },
    profile: { type: "string" },
  },
});
const [requests, samples, scale] = ["requests", "samples", "scale"].map(flag => {
  if (!(Number(values[flag]) > 0)) throw new Error(`--${flag} must be a number above 0`);
  return Number(values[flag]);
});
const scaled = (size: number) => Math.ceil(size * scale);
const IDLE_SECONDS = scaled(60);

function chosen(flag: string, known: string[], fallback: string[]): string[] {
  const names = values[flag]?.split(",") ?? fallback;
  const unknown = names.find(name => !known.includes(name));
  if (unknown === undefined) return names;
  throw new Error(`--${flag}: "${unknown}" is not one of ${known.join(", ")}`);
}

/** These share one set of open requests. */
const CROWD_PARTS = ["idle", "latency", "burst", "heap", "restart"];
const PARTS = [
  "command",
  ...CROWD_PARTS,
  "configmaps",
  "neighbours",
  "pods",
  "churn",
  "gates",
  "reviews",
];
const [only, skip] = [chosen("only", [...PARTS, "large"], PARTS), values.skip.split(",")];
const wanted = (name: string) => only.includes(name) && !skip.includes(name);
const numberOf = ([name]: (typeof CASES)[number]) => name.split(",")[0];
const allCases = [...new Set(CASES.map(numberOf))];
const cases = CASES.filter(each => chosen("cases", allCases, allCases).includes(numberOf(each)));

const rows: Row[] = [];
function show(...more: Row[]) {
  rows.push(...more);
  for (const { measure, figure, target, met } of more) {
    console.log(`${met ? "met   " : "MISSED"}  ${measure}: ${figure} (target: ${target})`);
  }
}

let current: Stage;
for (const signal of ["SIGINT", "SIGTERM"])
  process.on(signal, () => void Promise.resolve(current?.stop()).finally(() => process.exit(130)));

/** On a control plane of its own. If it breaks, that is a missed row, and the other parts still run. */
async function staged(name: string, measure: (stage: Stage) => Promise<Row[] | void>) {
  const began = performance.now();
  current = await setStage(values);
  try {
    show(...((await measure(current)) ?? []));
    await current.stopOperator(name);
  } catch (error) {
    console.error(error);
    show({ measure: name, figure: "it broke, as above", target: "to finish", met: false });
  } finally {
    await current.stop();
  }
  console.log(`        ${name} took ${fixed((performance.now() - began) / 1000, 0)} s\n`);
}

async function crowd(stage: Stage) {
  const { api } = stage;
  async function part(name: string, measure: () => Promise<Row[]>) {
    if (!wanted(name)) return;
    show(...(await measure()));
    await stage.profile(name);
  }
  async function start() {
    await stage.startOperator();
    await resumed(stage);
  }

  await stage.startOperator();
  const model = await takeModel(stage);
  const heaps = [];
  if (wanted("heap")) {
    heaps.push(await heap(stage));
    await preload(stage, model, Math.ceil(requests / 10));
    await start();
    heaps.push(await heap(stage));
  }
  await preload(stage, model, requests);
  await stage.watch();
  const background = wanted("idle") && (await idle(api, scaled(10)));
  await start();
  await stage.profile("start");

  await part("idle", async () => {
    const quiet = await idle(api, IDLE_SECONDS, stage.operator.pid);
    const calls = quiet.calls - background.calls;
    const figure = `${fixed(calls, 2)} a second`;
    return [
      { measure: "API calls while idle", figure, target: "1", met: calls <= 1 },
      idleCpu(quiet.share),
    ];
  });
  await part("latency", () => latency(stage, samples));
  await part("burst", () => burst(stage, scaled(1000)));
  show(resident(stage, "Resident memory", 400));
  // Last, because a forced collection would flatter the figures above.
  await part("heap", async () => {
    const [empty, small] = heaps;
    const sizes = [small - empty, (await heap(stage)) - empty];
    return [growth(`${requests / 10} to ${requests} requests: heap`, "MiB", sizes, 10)];
  });
  await part("restart", () => restart(stage));
}

if (values.profile) mkdirSync(values.profile, { recursive: true });
const version = execFileSync(values.node, ["--version"], { encoding: "utf8" }).trim();
console.log(
  `${cpus().length} x ${cpus()[0].model}, ${fixed(totalmem() / 2 ** 30, 0)} GiB, ` +
    `Node.js ${process.version}, the operator on ${version}`,
);
if (values.profile) console.log("The profiler adds to the operator's CPU and memory.");

if (wanted("command")) {
  const plane = await startControlPlane();
  show(...(await command(plane).finally(plane.stop)));
}
if (only.some(name => name !== "command" && name !== "gates"))
  console.log(`${requests} open requests over ${NAMESPACES} namespaces\n`);
if (CROWD_PARTS.some(wanted)) await staged("deployments", crowd);

const ALONE: Record<string, (stage: Stage) => Promise<Row[] | void>> = {
  configmaps: stage => configMaps(stage, requests),
  async neighbours(stage) {
    for await (const more of neighbours(stage, { open: requests, scale, cases })) show(...more);
  },
  pods: stage => podSets(stage, [Math.ceil(requests / 10), requests]),
  churn: stage => churn(stage, requests * 2, scale),
  gates: stage => gates(stage, scaled(1000), scale),
  reviews: stage => reviews(stage, requests, scaled(30)),
  large: stage => large(stage, scaled(100_000), IDLE_SECONDS),
};
for (const [name, measure] of Object.entries(ALONE)) if (wanted(name)) await staged(name, measure);
process.exit(rows.every(row => row.met) ? 0 : 1);
