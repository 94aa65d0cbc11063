// A request with a failureThreshold, on a metric or a watched Deployment. "pending" is what is bad.
import { blindSpans } from "./calm";
import { seconds } from "./clock";
import { storedAt, type Run } from "./history";
import type { Random } from "./random";
import type { Request, Scenario } from "./scenario";
import type { Thing } from "./things";
import { clip, complement, intersect, type Span } from "./truth";
import type { World } from "./world";

const CREATED = 3_000;
/** For each look, and for the write. */
const [LOOK, PROMPT] = [500, 5_000];

export const THRESHOLD_FEATURES = ["Probe", "Deployment"].flatMap(kind =>
  ["Failed", "Succeeded"].map(phase => `failureThreshold ${kind} ${phase}`),
);

/** It is bad in bursts or for long, cannot be told in between, and may come right. */
export function withThreshold(scenario: Scenario, random: Random): Scenario {
  if (scenario.followers.length > 0 || scenario.releases || !random.chance(0.15)) return scenario;
  let time = CREATED;
  const gap = random.pick([100, 1_000, 3_000]);
  const steps: Thing["steps"] = [[0, "pending"]];
  for (let left = random.int(0, 3); left > 0; left--)
    for (const state of ["absent", "pending"] as const)
      steps.push([(time += random.between(1, gap)), state]);
  if (random.chance(0.6)) steps.push([time + random.between(1, gap), "ready"]);
  const kind = random.pick(["Probe", "Deployment"] as const);
  const thing: Thing = { name: "measured", kind, steps, latency: 50 };
  const request: Request = {
    name: "strict",
    createdAt: CREATED,
    targets: [{ things: [thing], failureThreshold: random.int(2, 4) }],
    require: "All",
    continuous: false,
    timeout: 40_000,
    interval: random.pick([1_000, 2_000]),
    stableFor: 0,
    threshold: 1,
    edits: [],
  };
  const { things, requests } = scenario;
  return { ...scenario, things: [...things, thing], requests: [...requests, request] };
}

function strictRuns({ runs }: World): Run[] {
  return runs.filter(({ request }) => request.targets[0].failureThreshold);
}

/** It fails no sooner than that many looks can be made, and soon after they have been. */
export function* checkThresholds(world: World): Generator<string> {
  for (const run of strictRuns(world)) {
    const { targets, interval } = run.request;
    const [{ things, failureThreshold }] = targets;
    const bad = things[0].steps.flatMap(([at, state], index, all): Span[] =>
      state === "pending" ? [[at, all[index + 1]?.[0] ?? Infinity]] : [],
    );
    const failure = run.writes.find(({ status }) => status.phase === "Failed");
    const lastBad = failure && (clip(bad, run.from, failure.at).at(-1)?.[1] ?? 0);
    if (failure && lastBad - run.from < (failureThreshold - 1) * interval)
      yield `strict failed at ${seconds(failure.at)}, before ${failureThreshold} bad looks`;
    const calm = complement(blindSpans(world.scenario.faults, run.request));
    const seen = clip(intersect([bad, calm]), run.writes[0]?.at ?? Infinity, world.timeline.now);
    for (const [from, to] of seen) {
      const by = from + failureThreshold * (interval + LOOK) + PROMPT;
      if (by <= to && storedAt(run, by)?.status.phase === "Waiting")
        yield `strict was still Waiting at ${seconds(by)}, though bad since ${seconds(from)}`;
    }
  }
}

export function thresholdFeatures(world: World): string[] {
  return strictRuns(world).map(
    ({ request, writes }) =>
      `failureThreshold ${request.targets[0].things[0].kind} ${writes.at(-1)?.status.phase}`,
  );
}
