// `make planted`: shows that the tests can fail. Arguments choose bugs by words of their names.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { range } from "ramda";
import { bundlePlayer } from "../simulation/bundle";
import { drawScenario } from "../simulation/generator";
import { playSeeds, type Played } from "../simulation/pool";
import { Random } from "../simulation/random";
import { BUGS, type Bug } from "./bugs";

const SOURCE = resolve(import.meta.dirname, "../..");
/** Those of `make test`. */
const SEEDS = range(0, 2_000).map(seed => ({ seed, ...drawScenario(new Random(seed).fork()) }));
/** Signs of a bug that no longer fits the code around it, which any test would catch. */
const MISFIT = /ReferenceError|TypeError|SyntaxError|Transform failed/;

const words = process.argv.slice(2);
const bugs = BUGS.filter(({ name }) => words.every(word => name.includes(word)));

const copy = mkdtempSync(join(tmpdir(), "planted-"));
process.on("exit", () => rmSync(copy, { recursive: true }));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));
for (const path of ["capabilities", "test", "package.json", "tsconfig.json", "vitest.config.ts"])
  cpSync(join(SOURCE, path), join(copy, path), { recursive: true });
symlinkSync(join(SOURCE, "node_modules"), join(copy, "node_modules"));

async function firstFailure(seeds: number[]): Promise<Played | undefined> {
  const player = await bundlePlayer(copy, join(copy, "dist"));
  let first: Played | undefined;
  await playSeeds(seeds, { player }, played => {
    if (played.problems.length > 0) first ??= played;
    return !first;
  });
  return first;
}

function runTest([file, name]: Bug["test"], root: string): { passed: boolean; output: string } {
  const args = ["run", file, "--testNamePattern", name, "--bail", "1"];
  const vitest = join(SOURCE, "node_modules/.bin/vitest");
  const env = { ...process.env, NO_COLOR: "1" };
  const { status, stdout, stderr } = spawnSync(vitest, args, { cwd: root, env, encoding: "utf8" });
  return { passed: status === 0, output: stdout + stderr };
}

const catchers = new Set<number>();

/** Says what caught the bug that is now in the copy. Throws if nothing did. */
async function catchIt({ test, among }: Bug): Promise<string> {
  if (test) {
    const { passed, output } = runTest(test, copy);
    if (passed) throw new Error(`${test[0]} passes with it`);
    if (MISFIT.test(output) || !/Tests +\d+ failed/.test(output)) throw new Error(output);
    if (!runTest(test, SOURCE).passed) throw new Error(`${test[0]} fails without it too`);
    return `${test[0]}, "${test[1]}"`;
  }
  const seeds = SEEDS.filter(among).map(({ seed }) => seed);
  const failure = await firstFailure(seeds);
  if (!failure) throw new Error(`all ${seeds.length} seeds pass with it`);
  if (MISFIT.test(failure.problems.join())) throw new Error(failure.problems.join("\n"));
  catchers.add(failure.seed);
  return `seed ${failure.seed}: ${failure.problems[0].split("\n")[0]}`;
}

async function plant(bug: Bug): Promise<string> {
  const path = join(copy, "capabilities", bug.file);
  const sound = readFileSync(path, "utf8");
  const parts = sound.split(bug.find);
  if (parts.length !== 2)
    throw new Error(`its text is in ${bug.file} ${parts.length - 1} times; mend it in bugs.ts`);
  writeFileSync(path, parts.join(bug.put));
  return catchIt(bug).finally(() => writeFileSync(path, sound));
}

let caught = 0;
for (const bug of bugs) {
  try {
    console.log(`caught  ${bug.name}\n        by ${await plant(bug)}`);
    caught++;
  } catch (error) {
    console.log(`MISSED  ${bug.name}\n        ${error.message}`);
  }
}
const anyway = await firstFailure([...catchers]);
if (anyway) console.log(`Seed ${anyway.seed} fails with no bug planted, so it proves nothing.`);
console.log(`${caught} of ${bugs.length} bugs were caught.`);
process.exit(caught > 0 && caught === bugs.length && !anyway ? 0 : 1);
