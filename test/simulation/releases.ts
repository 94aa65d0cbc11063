// A request that follows a release, what acts on it, and what it must never say.
import { isOverridden } from "../../capabilities/api/override";
import type { Status } from "../../capabilities/api/status";
import { KINDS } from "./api-server";
import { blindSpans, deafSpans, dueAfter } from "./calm";
import { EPOCH, seconds } from "./clock";
import { drawFault, QUIET_WATCH_FAULTS, type Fault } from "./faults";
import type { Random } from "./random";
import type { Follower, Request, Scenario } from "./scenario";
import { stateAt, type Thing } from "./things";
import type { World } from "./world";

export const TRACKER = "tracker";
const MIGRATION = "migrate";
const CREATED = 3_000;
/** To hear of a change, read the targets, confirm the source and write. */
const PROMPT = 8_000;

/** The true life of the source. Undefined: it does not exist. */
export interface Releases {
  steps: [at: number, release: string | undefined][];
  continuous: boolean;
  timeout: number;
  closeAfter?: number;
  override?: { at: number; until: number };
}

export interface TrackerWrite {
  at: number;
  status: Status;
}

const STORIES = [
  ["a", "b"],
  ["a", "b", "a"],
  ["a", "b", "a", "c"],
  ["a", "b", "c"],
  ["a", undefined, "a"],
  ["a", undefined, "b"],
  ["a", undefined],
  [undefined, "a", "b"],
];

/** Each release has a Deployment of its own. All share the name of a Job, which is cleaned up. */
export function withReleases(scenario: Scenario, random: Random): Scenario {
  if (scenario.followers.length > 0 || !random.chance(0.2)) return scenario;
  let time = CREATED + 3_000;
  const steps = random.pick(STORIES).map((release, index): Releases["steps"][number] => {
    if (index > 0) time += random.between(1, random.pick([40, 3_000, 9_000]));
    return [index > 0 ? time : 0, release];
  });
  const [change] = steps[1];
  const after = (at: number) => at + random.between(100, 2_500);
  const apps = ["a", "b", "c"].map((release): Thing => {
    const readyAt = random.pick([0, 0, 0, after(change), after(time)]);
    return thing(`app-${release}`, "Deployment", random.chance(0.9) ? [[readyAt, "ready"]] : []);
  });
  const job = thing(MIGRATION, "Job", [[0, random.pick(["ready", "ready", "ready", "failed"])]]);
  if (random.chance(0.6)) job.steps.push([change - random.between(1, 1_000), "absent"]);
  if (job.steps[1] && random.chance(0.75)) job.steps.push([after(time), "ready"]);
  const followers = random.times(1, 2, (index): Follower => {
    const kind = random.pick(["pod", "request"] as const);
    return { name: `${kind}-${index}`, kind, on: TRACKER, createdAt: after(change) };
  });
  const kind = random.pick([...QUIET_WATCH_FAULTS, "silentWatch", "lateWatch", "crash", "crash"]);
  const from = change + random.between(-1_500, kind === "crash" ? 2_500 : -100);
  const fault = drawFault(random, kind, from, kind === "crash" ? "all" : "targets");
  const faults = [...scenario.faults, ...(random.chance(0.7) ? [fault] : [])];
  const releases = { steps, continuous: random.chance(0.4), timeout: random.pick([4_000, 20_000]) };
  const held = drawHeld(random, releases, faults);
  // So that the release changes while only `closeAfter` keeps the gate open.
  if (held.closeAfter)
    apps[0].steps = [
      [0, "ready"],
      [CREATED + random.between(500, 1_000), "absent"],
    ];
  return {
    ...scenario,
    followers,
    things: [...scenario.things, ...apps, job],
    faults: faults.sort((a, b) => a.from - b.from),
    releases: { ...releases, ...held },
  };
}

/** An override's times are compared with true ones, which a step of the wall clock would upset. */
function drawHeld(random: Random, { steps, continuous }: Releases, faults: Fault[]) {
  const at = Math.round(steps[1][0] + random.between(-2_000, 4_000));
  const override = { at, until: at + random.pick([1_500, 6_000, 25_000]) };
  const isSteady = faults.every(({ kind }) => kind !== "clockStep");
  return {
    closeAfter: continuous && random.chance(0.65) ? 150_000 : undefined,
    override: isSteady && random.chance(0.35) ? override : undefined,
  };
}

function thing(name: string, kind: Thing["kind"], steps: Thing["steps"]): Thing {
  return { name, kind, steps, latency: 0 };
}

export function scheduleReleases(
  { storage, scenario: { releases } }: World,
  at: (time: number, what: string, action: () => void) => void,
): void {
  if (!releases) return;
  const named = (name: string) => ({ name, namespace: "default", generation: 1 });
  for (const [time, version] of releases.steps) {
    const source = { ...KINDS.configmaps, metadata: named("release"), data: { version } };
    at(time, `the release is ${version}`, () =>
      version
        ? storage.put("configmaps", source)
        : storage.delete("configmaps", "default", "release"),
    );
  }
  const spec = {
    release: { from: { kind: "ConfigMap", name: "release", path: "{.data.version}" } },
    mode: releases.continuous ? "Continuous" : "Once",
    timeout: `${releases.timeout}ms`,
    ...(releases.closeAfter && { closeAfter: `${releases.closeAfter}ms` }),
    targets: [
      { resource: { kind: "Deployment", name: "app-$(release)" } },
      { resource: { kind: "Job", name: MIGRATION } },
    ],
  };
  const status = { observedGeneration: -1 };
  at(CREATED, `${TRACKER} is created`, () =>
    storage.put("waitrequests", { ...KINDS.waitrequests, metadata: named(TRACKER), spec, status }),
  );
  if (!releases.override) return;
  const override = { until: storedTime(releases.override.until), reason: "incident" };
  at(releases.override.at, `${TRACKER} is overridden until ${override.until}`, () => {
    const old = storage.get("waitrequests", "default", TRACKER)!;
    const metadata = { ...old.metadata, generation: 2 };
    storage.put("waitrequests", { ...old, metadata, spec: { ...spec, override } });
  });
}

const storedTime = (time: number): string => new Date(EPOCH + time).toISOString();

/** By then the status is about the last release, and is a verdict. */
export function releasesSettleAt({ releases, faults, things }: Scenario): number {
  if (!releases) return 0;
  const watched = { targets: [{ things: [things.at(-1)] }], interval: 5_000 } as Request;
  const spans = [...blindSpans(faults, watched), ...deafSpans(faults)];
  const heard = dueAfter(
    Math.max(releases.steps.at(-1)![0], releases.override?.until ?? 0),
    PROMPT,
    spans,
  );
  return dueAfter(heard, releases.timeout + PROMPT, spans);
}

/** The first time in a span at which the thing was in that state. */
function firstTime(thing: Thing, state: string, from: number, to: number): number {
  const times = [from, ...thing.steps.map(([at]) => at).filter(at => from < at && at <= to)];
  return times.find(time => stateAt(thing, time) === state) ?? Infinity;
}

function wasNamed({ steps }: Releases, release: string | undefined, from: number, to: number) {
  const ends = (index: number) => steps[index + 1]?.[0] ?? Infinity;
  return steps.some(([at, named], i) => named === release && at <= to && from < ends(i));
}

export function* checkReleases(world: World): Generator<string> {
  const { releases } = world.scenario;
  if (!releases) return;
  /** The earliest step that the status can be about, given those before it. */
  let step = 0;
  for (const [index, write] of world.tracked.entries()) {
    const { release, phase } = write.status;
    const label = `${TRACKER}: ${phase} for release ${release} at ${seconds(write.at)}`;
    if (release === undefined) {
      if (isOwnVerdict(write.status)) yield `${label} is about no release`;
      continue;
    }
    const before = world.tracked[index - 1]?.status;
    // A status without a release ends the run, so the same release again is a later step.
    const went = before && !before.release && world.tracked.slice(0, index).some(hasRelease);
    // An override also ends a run that had its verdict, and the source may be slow to answer then.
    const least = went && !(write.at > (releases.override?.at ?? Infinity)) ? step + 1 : step;
    step = releases.steps.findIndex(
      ([at, it], i) => i >= least && it === release && at <= write.at,
    );
    if (step < 0) return yield `${label}: the source had not named it since the status before`;
    const problem = checkEvidence(world.scenario, write, releases.steps[step][0]);
    if (problem) yield `${label} ${problem}`;
  }
  yield* checkFollowers(world, releases);
  yield* checkSettled(world, releases);
}

const isOwnVerdict = (status: Status) =>
  (status.phase === "Succeeded" || status.phase === "Failed") && !isOverridden(status);

const hasRelease = ({ status }: TrackerWrite) => status.release !== undefined;

function checkEvidence(
  { things, releases }: Scenario,
  { at, status }: TrackerWrite,
  since: number,
) {
  const own = [`app-${status.release}`, MIGRATION].map(name => things.find(it => it.name === name));
  const times = (status.targets ?? []).map(({ state }, index) =>
    state === "Pending"
      ? since
      : firstTime(own[index], state === "Met" ? "ready" : "failed", since, at),
  );
  if (times.includes(Infinity)) return "shows evidence from before that release";
  const decided =
    status.phase === "Failed" ? firstTime(own[1], "failed", since, at) : Math.max(...times);
  const outdated = isOwnVerdict(status) && !wasNamed(releases, status.release, decided, at);
  return outdated && "came after the source had moved on";
}

function* checkFollowers({ scenario, passed, tracked }: World, releases: Releases) {
  for (const { name, createdAt } of scenario.followers) {
    const at = passed.get(name);
    const { override } = releases;
    if (override && override.at <= at && createdAt < override.until) continue;
    const earned = tracked.some(
      ({ at: written, status }) =>
        status.phase === "Succeeded" &&
        !isOverridden(status) &&
        written <= at &&
        wasNamed(releases, status.release, createdAt, at),
    );
    if (at && !earned) yield `${name} passed at ${seconds(at)}, on the verdict of a release before`;
  }
}

function* checkSettled({ scenario, tracked }: World, { steps, continuous }: Releases) {
  const by = releasesSettleAt(scenario);
  // A leader that takes over after a step of the wall clock has only the stored deadline to go by.
  if (scenario.faults.some(({ kind }: Fault) => kind === "clockStep")) return;
  const { status } = tracked.findLast(({ at }) => at <= by) ?? {};
  const { release, phase = "Waiting" } = status ?? {};
  if (isOverridden(status)) yield `${TRACKER} was still overridden at ${seconds(by)}`;
  const last = steps.at(-1)![1];
  if (release !== last) yield `${TRACKER} was about ${release} at ${seconds(by)}, not ${last}`;
  if (phase === "Waiting" && !continuous) yield `${TRACKER} had no verdict at ${seconds(by)}`;
}

export const RELEASE_FEATURES = [
  "release a, b, a",
  "release gone",
  "release Succeeded again",
  "release changes under an override",
  "release changes under closeAfter",
];

export function releaseFeatures({ tracked }: World): string[] {
  const story = (text: (status: Status) => string) => tracked.map(it => text(it.status)).join("");
  const releases = story(({ release }) => release ?? "-");
  const successes = story(({ release, phase }) => (phase === "Succeeded" ? release : ""));
  const left = tracked
    .filter(
      ({ status }, index) =>
        status.release && (tracked[index + 1]?.status ?? status).release !== status.release,
    )
    .map(({ status }) => status);
  const found = [
    /a.*b.*a/.test(releases),
    /\w-/.test(releases),
    new Set(successes).size > 1,
    left.some(isOverridden),
    left.some(({ unmetSince }) => unmetSince),
  ];
  return RELEASE_FEATURES.filter((_, index) => found[index]);
}
