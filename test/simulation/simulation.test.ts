import { symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { range } from "ramda";
import { afterAll, describe, expect, it } from "vitest";
import { ROOT, tempDir } from "../harness/processes";
import { bundlePlayer } from "./bundle";
import { FEATURES } from "./coverage";
import { describeFailure, playSeeds } from "./pool";
import { simulate } from "./simulate";

const SEEDS = 2_000;
/** Seeds that once found a bug. */
const PINNED = [407159714, 407153249, 407159304, 314604303, 479420295, 479427985, 479433106];
/** Each feature must occur in this many seeds. */
const FAIR = 20;

const dir = tempDir();
afterAll(dir.remove);

describe("the operator, in simulation", () => {
  const seedsWith = new Map<string, number>();
  let played = 0;
  let failed = false;

  it(`keeps its promises in seeds 0 to ${SEEDS - 1}`, { timeout: 1_200_000 }, async () => {
    const failures: string[] = [];
    await symlink(join(ROOT, "node_modules"), join(dir.path, "node_modules"));
    const player = await bundlePlayer(ROOT, dir.path);
    // One process, since other test files run beside this one.
    await playSeeds(
      [...range(0, SEEDS), ...PINNED],
      { processes: 1, player },
      ({ seed, problems, features }) => {
        if (problems.length > 0) failures.push(describeFailure(seed, problems));
        for (const feature of features) seedsWith.set(feature, (seedsWith.get(feature) ?? 0) + 1);
        played++;
        return failures.length < 3;
      },
    );
    failed = failures.length > 0;
    expect(failures.length, failures.join("\n")).toBe(0);
  });

  it.each([
    ["spins", "for (;;);"],
    ["spins in promises", "for (;;) await 0;"],
    ["waits for ever", "await new Promise(() => {});"],
  ])("names a seed that %s, and plays on", async (_, hang) => {
    const player = join(dir.path, "hanging.mjs");
    await writeFile(
      player,
      `process.on("message", async seed => {
         if (seed === 7) { ${hang} }
         process.send({ problems: [], features: [] });
       }).send("ready");`,
    );
    const found = new Map<number, string>();
    await playSeeds([7, 8], { processes: 1, player, patience: 2_000 }, ({ seed, problems }) =>
      Boolean(found.set(seed, problems.join())),
    );
    expect([...found]).toEqual([
      [7, expect.stringContaining("it hangs")],
      [8, ""],
    ]);
  });

  it("meets every phase, form and fault in a fair number of those seeds", ({ skip }) => {
    if (played < SEEDS) skip("it needs all the seeds to have run");
    const counts = FEATURES.map(feature => [feature, seedsWith.get(feature) ?? 0] as const);
    expect(counts.filter(([, seeds]) => seeds < FAIR)).toEqual([]);
  });

  it("does exactly the same when a seed is replayed", async ({ skip }) => {
    if (failed) skip("it plays seeds in this process, where one that hangs would never end");
    const traceOf = async (seed: number): Promise<string> => {
      const lines: string[] = [];
      const note = (line: string): void => void lines.push(line);
      await simulate(seed, { events: note, calls: note });
      return lines.join("\n");
    };
    const traces: string[] = [];
    for (const seed of range(0, 40)) traces.push(await traceOf(seed));
    // Backwards, so that anything left over from the seed before would show.
    for (const seed of range(0, 40).reverse()) expect(await traceOf(seed)).toBe(traces[seed]);
    expect(new Set(traces).size).toBe(traces.length);
  });
});
