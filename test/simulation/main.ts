import { randomInt } from "node:crypto";
import { range } from "ramda";
import { describeFailure, playSeeds } from "./pool";

/** `make simulate`: SEEDS new seeds, or those from FROM on. SEED replays one; CALLS=1 adds its calls. */
const { SEED, SEEDS, FROM, CALLS } = process.env;

function whole(name: string, text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  console.error(`${name} must be a whole number below one billion, not "${text}".`);
  process.exit(2);
}

const first = SEED ? whole("SEED", SEED) : FROM ? whole("FROM", FROM) : randomInt(1e6, 9e8);
const count = SEED ? 1 : whole("SEEDS", SEEDS || "2000");
const trace = SEED ? (CALLS ? "calls" : "events") : undefined;

const began = performance.now();
let failures = 0;
await playSeeds(range(first, first + count), { trace }, ({ seed, problems }) => {
  if (problems.length === 0) return true;
  failures++;
  console.log(describeFailure(seed, problems));
  return true;
});
const took = Math.round((performance.now() - began) / 1000);
console.log(`${failures} of ${count} seeds failed, from ${first} on, in ${took} s.`);
process.exit(failures > 0 ? 1 : 0);
