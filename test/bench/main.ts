import { mkdirSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { authors } from "./authors";
import { bursts } from "./burst";
import { clusters } from "./clusters";
import { command } from "./command";
import { followers } from "./followers";
import { gates } from "./gates";
import { large } from "./large";
import { latency } from "./latency";
import { fixed, memory, type Row } from "./measure";
import { CASES, neighbours } from "./neighbours";
import { prometheus } from "./prometheus";
import { RELEASE, releaseBundle } from "./release";
import { restart } from "./restart";
import { BUNDLE, setStage, type Stage, type StageOptions } from "./stage";
import { why } from "./why";
import { write } from "./write";

const { values } = parseArgs({
  options: {
    only: { type: "string" },
    cases: { type: "string" },
    beside: { type: "string" },
    "crd-of": { type: "string", default: RELEASE },
    scale: { type: "string", default: "1" },
    rounds: { type: "string", default: "3" },
    node: { type: "string" },
    profile: { type: "string" },
  },
});
const [scale, rounds] = ["scale", "rounds"].map(flag => {
  if (!(Number(values[flag]) > 0)) throw new Error(`--${flag} must be a number above 0`);
  return Number(values[flag]);
});
const scaled = (size: number) => Math.ceil(size * scale);

function chosen(flag: string, known: string[], fallback = known): string[] {
  const names = values[flag]?.split(",") ?? fallback;
  const unknown = names.find(name => !known.includes(name));
  if (unknown === undefined) return names;
  throw new Error(`--${flag}: "${unknown}" is not one of ${known.join(", ")}`);
}

/** These share one operator and its open requests, and the release runs them too. */
const COMPARED = ["restart", "latency", "burst", "memory"];
const USUAL = ["command", ...COMPARED, "neighbours", "large", "why"];
const only = chosen(
  "only",
  [...USUAL, "gates", "release", "authors", "prometheus", "write", "clusters"],
  USUAL,
);
const wanted = (name: string) => only.includes(name);
const numberOf = ([name]: (typeof CASES)[number]) => name.split(",")[0];
const numbers = chosen("cases", [...new Set(CASES.map(numberOf))]);
const cases = CASES.filter(each => numbers.includes(numberOf(each)));

const THIS = "this build";
const results: Record<string, Row[]> = { [THIS]: [], [RELEASE]: [] };
function show(build: string, rows: Row[]) {
  results[build].push(...rows);
  for (const { measure, figure, target, met } of rows) {
    console.log(`${met ? "met   " : "MISSED"}  ${build}: ${measure}: ${figure} (${target})`);
  }
}

/** A part that breaks is a missed row, and the others still run. */
async function part(build: string, name: string, measure: () => Promise<Row[]>) {
  const began = performance.now();
  try {
    show(build, await measure());
    if (build === THIS) await current.profile(name);
  } catch (error) {
    console.error(error);
    show(build, [{ measure: name, figure: "it broke", target: "to finish", met: false }]);
  }
  console.log(`        ${name} took ${fixed((performance.now() - began) / 1000, 0)} s\n`);
}

let current: Stage;
for (const signal of ["SIGINT", "SIGTERM"])
  process.on(signal, () => void Promise.resolve(current?.stop()).finally(() => process.exit(130)));

async function staged(options: StageOptions, measure: (stage: Stage) => Promise<void>) {
  current = await setStage({ node: values.node, profile: values.profile, ...options });
  await measure(current).finally(current.stop);
}

function resident({ operator }: Stage): Row[] {
  const [now, peak] = [memory(operator.pid), memory(operator.pid, "VmHWM")];
  const figure = `${fixed(peak, 0)} MiB; ${fixed(now, 0)} at the end`;
  return [{ measure: "Peak resident memory", figure, target: "300 MiB", met: peak <= 300 }];
}

async function withCrowd(build: string, stage: Stage) {
  // The other parts need the operator that this one starts.
  await part(build, "restart", () => restart(stage, scaled(10_000)));
  if (!stage.operator?.running()) return;
  const parts = {
    latency: () => latency(stage, Math.max(6, scaled(78))),
    burst: () => bursts(stage, scaled(1000), rounds),
    memory: async () => resident(stage),
  };
  for (const [name, measure] of Object.entries(parts)) {
    if (wanted(name)) await part(build, name, measure);
  }
}

function printTable() {
  console.log(`| Measure | This build | ${RELEASE} | Target |\n| --- | --- | --- | --- |`);
  for (const { measure, figure, target, met } of results[THIS]) {
    const before = results[RELEASE].find(row => row.measure === measure)?.figure ?? "";
    console.log(`| ${measure} | ${met ? figure : `**${figure}**`} | ${before} | ${target} |`);
  }
}

if (values.profile) mkdirSync(values.profile, { recursive: true });
const compares = values.beside !== "none" && ["command", ...COMPARED].some(wanted);
const release = compares && (values.beside ? resolve(values.beside) : releaseBundle());
console.log(
  `${cpus().length} x ${cpus()[0].model}, ${fixed(totalmem() / 2 ** 30, 0)} GiB, ` +
    `Node.js ${process.version}, scale ${scale}\n`,
);

if (["command", ...COMPARED, "neighbours"].some(wanted)) {
  await staged({}, async stage => {
    if (wanted("command")) {
      await part(THIS, "command", async () => {
        const [ours, ...theirs] = await command(stage, release ? [BUNDLE, release] : [BUNDLE]);
        show(RELEASE, theirs);
        return [ours];
      });
    }
    if ([...COMPARED, "neighbours"].some(wanted)) await withCrowd(THIS, stage);
    for (const [name, build] of wanted("neighbours") ? cases : []) {
      await part(THIS, name, () => neighbours(stage, name, build, scale));
    }
  });
}
// A control plane of its own, since each build installs its own CRD and webhooks.
if (release && COMPARED.some(wanted)) {
  await staged({ bundle: release, profile: undefined }, stage => withCrowd(RELEASE, stage));
}
const ALONE: [string, StageOptions, (stage: Stage) => Promise<Row[]>][] = [
  ["large", { limit: 2048 }, stage => large(stage, scaled(100_000))],
  ["why", {}, stage => why(stage, scaled(5000))],
  ["gates", {}, stage => gates(stage, scaled(1000), scale)],
  ["release", {}, stage => followers(stage, scaled(1000), rounds)],
  ["prometheus", {}, stage => prometheus(stage, scaled(1000), scale)],
  ["write", {}, stage => write(stage, values["crd-of"], scaled(1000))],
  ["clusters", {}, stage => clusters(stage, scaled(50), scale)],
  ["authors", {}, stage => authors(stage, scaled(10_000), Math.max(3, scaled(30)))],
];
for (const [name, options, measure] of ALONE) {
  if (wanted(name)) await staged(options, stage => part(THIS, name, () => measure(stage)));
}
printTable();
process.exit(results[THIS].every(row => row.met) ? 0 : 1);
