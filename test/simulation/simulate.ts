import { seconds } from "./clock";
import { featuresOf } from "./coverage";
import { checkActs, PASSAGE } from "./gates";
import { drawScenario } from "./generator";
import { checkHeldOpen } from "./held-open";
import { labelOf, periodsOf } from "./history";
import { smokeSettlesAt } from "./jobs";
import { dutiesOf, type Duty } from "./liveness";
import { Random } from "./random";
import { checkReleases, releasesSettleAt } from "./releases";
import { checkSafety } from "./safety";
import { specOf, type Scenario } from "./scenario";
import { checkThresholds } from "./thresholds";
import { World, type Tracing } from "./world";

const STRIDE = 5_000;
/** Time for a verdict that should not change to do so. */
const AFTERMATH = 5_000;
/** A 410 may be lost on its way, so one version may be tried again. */
const MOST_EXPIRED = 4;

export interface Outcome {
  problems: string[];
  /** What this seed exercised. */
  features: Set<string>;
}

/** Plays one seed to its end, and judges what was stored. */
export async function simulate(seed: number, tracing: Tracing = {}): Promise<Outcome> {
  const random = new Random(seed);
  const scenario = drawScenario(random.fork());
  tracing.events?.(`seed ${seed}: ${scenario.theme}, ${scenario.replicas} replica(s)`);
  for (const request of scenario.requests)
    tracing.events?.(`${request.name}: ${JSON.stringify(specOf(request))}`);
  const world = new World(scenario, random, tracing);
  const problems: string[] = [];
  const crashed = (error: unknown): void =>
    void problems.push(`uncaught: ${error instanceof Error ? error.stack : String(error)}`);
  process.on("unhandledRejection", crashed);
  await play(world).catch(crashed);
  world.close();
  await new Promise(resolve => setImmediate(resolve));
  process.off("unhandledRejection", crashed);

  problems.push(...checkActs(world), ...checkHeldOpen(world), ...checkReleases(world));
  problems.push(...checkThresholds(world));
  problems.push(...(world.smoke?.check() ?? []));
  // Looks stand in for a broken watch, so no verdict would show this.
  for (const [watch, times] of world.expired)
    if (times > MOST_EXPIRED)
      problems.push(`the watch ${watch} got 410 ${times} times: it needs a list`);
  const duties: Duty[] = [];
  for (const run of world.runs) {
    const periods = periodsOf(run, scenario);
    const due = dutiesOf(run, periods, scenario.faults).filter(
      ({ by, done }) => done || by <= world.timeline.now,
    );
    const missed = due
      .filter(duty => !duty.done)
      .map(duty => `at ${seconds(duty.by)} ${duty.failure}`);
    for (const problem of [...checkSafety(run, periods), ...missed])
      problems.push(`${labelOf(run)}: ${problem}`);
    duties.push(...due.filter(({ by }) => by <= world.timeline.now + STRIDE));
  }
  return { problems, features: featuresOf(world, duties) };
}

/** Runs until the script is over and the operator owes nothing more. */
async function play(world: World): Promise<void> {
  const { scenario, timeline, runs } = world;
  const owing = (): boolean =>
    runs.some(run =>
      dutiesOf(run, periodsOf(run, scenario), scenario.faults).some(
        ({ by, done }) => !done && by > timeline.now,
      ),
    );
  await timeline.runUntil(
    Math.max(endOfScript(scenario), releasesSettleAt(scenario), smokeSettlesAt(scenario)),
  );
  do {
    while (owing()) await timeline.runUntil(timeline.now + STRIDE);
    await timeline.runUntil(timeline.now + AFTERMATH);
  } while (owing());
}

function endOfScript({ things, requests, followers, faults }: Scenario): number {
  return Math.max(
    ...followers.map(({ createdAt }) => createdAt + PASSAGE),
    ...things.flatMap(({ steps }) => steps.map(([at]) => at)),
    ...requests.flatMap(({ createdAt, edits }) => [createdAt, ...edits.map(({ at }) => at)]),
    ...requests.flatMap(({ overrides = [] }) => overrides.map(({ at }) => at)),
    ...faults.map(({ to }) => to),
  );
}
