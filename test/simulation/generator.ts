import { drawFault, FAULT_KINDS, QUIET_WATCH_FAULTS, type Fault, type FaultKind } from "./faults";
import { GATE } from "./gates";
import { HELD } from "./held-open";
import { withSmoke } from "./jobs";
import type { Random } from "./random";
import { withReleases } from "./releases";
import {
  EDIT_KINDS,
  type Edit,
  type Follower,
  type Request,
  type Scenario,
  type Target,
} from "./scenario";
import { drawSteps, type Kind, type Shape, type Thing } from "./things";
import { withThreshold } from "./thresholds";

/** By then the first leader is elected. */
const START = 3_000;

/** Draws the parts of one scenario. A theme fixes some, and leaves the rest to chance. */
class Draft {
  readonly things: Thing[] = [];
  readonly faults: Fault[] = [];
  readonly targets: Target[] = [];
  /** The time around which things change and faults begin. */
  pivot: number;

  constructor(readonly random: Random) {
    this.pivot = START + random.between(2_000, random.pick([4_500, 10_000]));
  }

  named(kinds: Kind[], ...shapes: Shape[]): Target {
    const kind = this.random.pick(kinds);
    return this.#add({ things: shapes.map(shape => this.#thing(kind, shape)) });
  }

  set(kind: Kind, shapes: Shape[]): Target {
    const { random } = this;
    const name = `set-${this.targets.length}`;
    const things = shapes.map(shape => this.#thing(kind, shape, name));
    const atLeast = kind !== "Job" && random.chance(0.15) ? random.int(1, 2) : undefined;
    const minCount = random.pick([1, 1, 1, 2]);
    return this.#add({
      things,
      set: { name, by: random.pick(["selector", "all"]), minCount, atLeast },
    });
  }

  anyTarget(): Target {
    const { random } = this;
    if (this.targets.length > 0 && random.chance(0.3)) return random.pick(this.targets);
    const shape = (): Shape =>
      random.pick(["steady", "rises", "rises", "falls", "flashes", "blinks", "wanders", "never"]);
    const job = (): Shape => random.pick(["steady", "completes", "completes", "fails", "vanishes"]);
    return random.pick([
      () => this.named(["Deployment", "ConfigMap"], shape()),
      () => this.named(["Probe", "Probe", "Cloud"], shape()),
      () => this.named(["Deployment", "ConfigMap", "Probe", "Cloud"], "rises"),
      () => this.named(["Deployment", "ConfigMap"], ...random.times(2, 3, shape)),
      () => this.named(["Job"], random.chance(0.3) ? "reruns" : job()),
      () => this.set("Deployment", random.times(1, 3, shape)),
      () => this.set("Job", random.times(1, 3, job)),
    ])();
  }

  /** A Continuous request whose target flips many times, and then stays ready. */
  flapping(): Request {
    const { random } = this;
    const target = this.named(["Deployment", "ConfigMap"], "steady");
    const [thing] = target.things as [Thing];
    const period = random.pick([100, 400, 1_500]);
    for (let flip = 0, flips = 2 * random.int(3, 8); flip < flips; flip++)
      thing.steps.push([this.pivot + flip * period, flip % 2 ? "ready" : "absent"]);
    return this.request("flapping", START, { ...AT_ONCE, continuous: true, targets: [target] });
  }

  /** A gate that is open at the pivot. A fault begins then, and its targets may fall under cover of that. */
  gate(): { request: Request; followers: Follower[]; faults: Fault[] } {
    const { random, pivot } = this;
    const kind = random.pick([...QUIET_WATCH_FAULTS, "pause", "pause", "crash", "crash"] as const);
    const isProcess = kind === "pause" || kind === "crash";
    const lasts = isProcess ? random.between(6_000, 9_000) : random.pick([20_000, 90_000]);
    const faults = [
      { ...drawFault(random, kind, pivot, isProcess ? "all" : "targets"), to: pivot + lasts },
    ];
    if (kind === "crash")
      faults.push({ ...drawFault(random, "hang", pivot, "probes"), to: pivot + 40_000, rate: 1 });
    const targets = random.times(1, 2, () => {
      const target = this.named(isProcess ? ["Probe"] : ["Deployment", "ConfigMap"], "steady");
      const [thing] = target.things as [Thing];
      thing.latency = 400;
      if (random.chance(0.6)) thing.steps.push([pivot + random.between(300, 1_000), "absent"]);
      return target;
    });
    const fixed = { ...AT_ONCE, continuous: true, targets, edits: [] };
    const request = this.request(GATE, START, {
      ...fixed,
      stableFor: random.pick([0, 0, 0, 1_000]),
    });
    const link: Follower = {
      name: "link",
      kind: "gate",
      on: GATE,
      createdAt: random.pick([START, START, pivot + 2_000]),
    };
    const chain = random.chance(0.3) ? [link] : [];
    const followers = random.times(2, 4, (index): Follower => {
      const kind = random.pick(["pod", "request"] as const);
      // The first kind of time puts the fault between a look and its use.
      const after = random.pick([-random.between(50, 200), random.between(1_000, lasts)]);
      const { name: on } = random.pick([request, ...chain]);
      return { name: `${kind}-${index}`, kind, on, createdAt: pivot + after };
    });
    return { request, followers: [...chain, ...followers], faults };
  }

  /** A gate that `closeAfter` or overrides hold open while its targets are down. The leader may crash meanwhile. */
  heldOpen(): { request: Request; followers: Follower[]; faults: Fault[] } {
    const { random, pivot } = this;
    const rides = random.chance(0.5);
    const closeAfter = random.pick([3_000, 8_000, 30_000, 30_000, 150_000]);
    const span = rides ? closeAfter : random.pick([4_000, 12_000, 40_000]);
    const targets = random.times(1, 2, () => {
      const target = this.named(["Deployment", "ConfigMap", "Probe"], "steady");
      const [thing] = target.things as [Thing];
      thing.latency = 50;
      let at = rides || random.chance(0.5) ? pivot + random.between(0, 2_000) : 1_000;
      for (let flip = 0, flips = random.pick([1, 1, 2, 3, 4]); flip < flips; flip++) {
        thing.steps.push([at, flip % 2 ? "ready" : "absent"]);
        at += random.between(500, 1.5 * Math.min(span, 30_000));
      }
      return target;
    });
    const first = { at: pivot, until: Math.round(pivot + span) };
    const later = pivot + random.between(500, span);
    const second = random.pick([
      [],
      [],
      [{ at: later }],
      [{ at: later, until: Math.round(later + span / 2) }],
    ]);
    const request = this.request(HELD, START, {
      ...{ ...AT_ONCE, targets, edits: [], timeout: random.pick([1_000, 20_000]) },
      ...(rides
        ? { continuous: true, closeAfter }
        : { continuous: random.chance(0.5), overrides: [first, ...second] }),
    });
    const followers = random.times(1, 3, (index): Follower => {
      const kind = random.pick(["pod", "request"] as const);
      return {
        name: `${kind}-${index}`,
        kind,
        on: HELD,
        createdAt: pivot + random.between(0, span + 8_000),
      };
    });
    const faults = random.times(0, 1, () =>
      drawFault(
        random,
        random.pick(["crash", "crash", "stop", "pause"]),
        pivot + random.between(0, span),
        "all",
      ),
    );
    return { request, followers, faults };
  }

  /** A set must stay met, while a member that is not ready comes and goes, and its watch has no news. */
  visited(): { request: Request; fault: Fault } {
    const { random, pivot } = this;
    const target = this.set("Deployment", ["steady", "steady"]);
    target.set = { ...target.set!, minCount: 1, atLeast: undefined };
    target.things[1]!.steps = [
      [pivot, "pending"],
      [pivot + 3_000, "absent"],
    ];
    const kind = random.pick(["muteWatch", "shortWatch"] as const);
    const hold = { stableFor: Math.ceil(pivot - START) + 4_000, interval: 1_000, timeout: 60_000 };
    return {
      request: this.request("visited", START, {
        ...AT_ONCE,
        ...hold,
        targets: [target],
        edits: [],
      }),
      fault: { ...drawFault(random, kind, pivot - 500, "targets"), to: pivot + 25_000 },
    };
  }

  /** A Continuous success whose probe stays ready, while every look at it fails. */
  doubted(): { request: Request; fault: Fault } {
    const { random, pivot } = this;
    const targets = [this.named(["Probe"], "steady")];
    const fault = drawFault(random, random.pick(["500", "429", "hang"]), pivot + 5_000, "probes");
    const fixed = { ...AT_ONCE, continuous: true, targets, edits: [] };
    return {
      request: this.request("doubted", START, { ...fixed, stableFor: random.pick([0, 1_000]) }),
      fault: { ...fault, to: fault.from + 30_000, rate: 1 },
    };
  }

  /** Another writer stores a status while this leader runs the wait. */
  overruled(): Request {
    const targets = [this.named(["Probe", "ConfigMap"], this.random.pick(["rises", "never"]))];
    const edits: Edit[] = [{ at: this.pivot - this.random.between(0, 1_000), kind: "overrule" }];
    const fixed = { ...AT_ONCE, continuous: false, timeout: 12_000, targets, edits };
    return this.request("overruled", START, fixed);
  }

  /** A fault that begins before the pivot, and lasts until some time after it. */
  cover(kinds: FaultKind[], on: Fault["on"], after: number): void {
    const from = this.pivot - this.random.between(200, 1_500);
    const kind = this.random.pick(kinds);
    const fault = drawFault(this.random, kind, from, kind === "crash" ? "all" : on);
    this.faults.push({ ...fault, to: Math.max(fault.to, this.pivot + after) });
  }

  request(name: string, createdAt: number, fixed: Partial<Request>): Request {
    const { random } = this;
    const edit = (): Edit => ({
      at: createdAt + random.between(0, 20_000),
      kind: random.pick(EDIT_KINDS),
    });
    return {
      name,
      createdAt,
      targets: fixed.targets ?? random.times(1, 3, () => this.anyTarget()),
      require: random.pick(["All", "All", "Any", "InOrder"]),
      continuous: random.chance(0.2),
      timeout: random.pick([0, 4_000, 8_000, 15_000, 15_000, 25_000, 25_000, 40_000, 110_000]),
      interval: random.pick([1_000, 2_000, 5_000]),
      stableFor: random.chance(0.2) ? random.int(1, 8) * 1_000 : 0,
      threshold: random.chance(0.15) ? random.int(2, 3) : 1,
      edits: random.chance(0.3) ? random.times(1, 2, edit) : [],
      ...fixed,
    };
  }

  #thing(kind: Kind, shape: Shape, set?: string): Thing {
    const thing = {
      name: `${kind.toLowerCase()}-${this.things.length + 10}`,
      kind,
      set,
      steps: drawSteps(this.random, kind, shape, this.pivot),
      latency: this.random.pick([50, 50, 400, 4_000]),
    };
    this.things.push(thing);
    return thing;
  }

  #add(target: Target): Target {
    this.targets.push(target);
    return target;
  }
}

const AT_ONCE = { stableFor: 0, threshold: 1, timeout: 20_000 };
const BLINDING: FaultKind[] = ["silentWatch", "lateWatch", "staleWatch", "410"];

/** Kinds of situation in which an engine is tempted to be wrong. Each shapes the first request. */
const THEMES: Record<string, (draft: Draft, random: Random) => Partial<Request>> = {
  free: () => ({}),

  /** One target stops being true just before another starts: old evidence would join them. */
  handover(draft, random) {
    const falls = draft.named(["Probe", "Probe", "Cloud", "Cloud", "Deployment"], "falls");
    const rises = draft.named(["ConfigMap", "Deployment", "Probe"], "rises");
    if (random.chance(0.3)) draft.cover([...BLINDING, "slow"], "targets", 2_000);
    const require = random.pick(["All", "InOrder"]);
    const order = random.pick([
      [falls, rises],
      [rises, falls],
      [falls, rises, falls],
    ]);
    return { ...AT_ONCE, require, targets: require === "All" ? order.slice(0, 2) : order };
  },

  /** A streak is broken while the watch says nothing. */
  blink(draft, random) {
    draft.cover(BLINDING, "targets", 1_000);
    const target = random.chance(0.8)
      ? draft.named(
          ["Deployment", "ConfigMap"],
          "blinks",
          ...random.times(0, 1, () => "steady" as const),
        )
      : draft.set("Deployment", ["blinks", "steady"]);
    const span = Math.ceil((draft.pivot - START) / 1_000) + random.int(1, 3);
    const hold = random.chance(0.7)
      ? { stableFor: span * 1_000 }
      : { threshold: span + 1, interval: 1_000 };
    return { ...AT_ONCE, timeout: random.pick([25_000, 110_000]), targets: [target], ...hold };
  },

  /** A new run begins, perhaps unseen, after the target of the old one has gone. */
  rerun(draft, random) {
    const targets = [draft.named(["Deployment", "ConfigMap", "Probe", "Cloud"], "falls")];
    if (random.chance(0.4)) draft.cover(["crash"], "all", 1_500);
    else draft.cover(["lostEvents", "silentWatch", "410", "lateWatch"], "binding", 1_500);
    const kind = random.pick(["undone", "undone", "restore", "runId", "recreate"]);
    return {
      ...AT_ONCE,
      timeout: 8_000,
      targets,
      edits: [{ at: draft.pivot + random.between(0, 1_000), kind }],
    };
  },

  /** Jobs end and are cleaned up, perhaps unseen. */
  cleanUp(draft, random) {
    const ends = random.times(1, 2, () => random.pick(["fails", "fails", "completes"]));
    const others = random.times(0, 1, () => draft.named(["ConfigMap"], "rises"));
    if (random.chance(0.8)) draft.cover(["crash", "crash", ...BLINDING], "targets", 4_000);
    const timeout = random.pick([15_000, 40_000, 110_000]);
    return { ...AT_ONCE, timeout, targets: [draft.set("Job", ["steady", ...ends]), ...others] };
  },

  /** A set is deleted, the member that blocks it first. */
  teardown(draft, random) {
    const ready = random.times(1, 2, () => "goesLast" as const);
    return { ...AT_ONCE, targets: [draft.set("Deployment", ["goesFirst", ...ready])] };
  },

  /** The target is met shortly before the deadline, when nothing would prompt a look. */
  lastMinute(draft, random) {
    draft.pivot += 5_000;
    const target = draft.named(["Probe", "Probe", "Deployment"], "rises");
    const polled = target.things[0]?.kind === "Probe";
    const kind = polled ? random.pick(["429", "500"]) : "silentWatch";
    const fault = drawFault(random, kind, START + 1_500, polled ? "probes" : "targets");
    draft.faults.push({ ...fault, to: draft.pivot });
    return { ...AT_ONCE, targets: [target], timeout: Math.round(draft.pivot - START) + 3_000 };
  },
};

export const THEME_NAMES = Object.keys(THEMES);

function addRarities(draft: Draft, requests: Request[], faults: Fault[]): void {
  if (draft.random.chance(0.06)) requests.push(draft.overruled());
  if (!draft.random.chance(0.06)) return;
  const { request, fault } = draft.doubted();
  requests.push(request);
  faults.push(fault);
}

export function drawScenario(random: Random): Scenario {
  return withThreshold(withSmoke(withReleases(drawRest(random), random), random), random);
}

function drawRest(random: Random): Scenario {
  const draft = new Draft(random);
  const theme = random.pick([...THEME_NAMES, "free", "free", "handover"]);
  const fixed = THEMES[theme]?.(draft, random) ?? {};
  const requests = [
    draft.request("first", START + random.between(0, 500), fixed),
    ...random.times(0, 2, index =>
      draft.request(`other-${index}`, START + random.between(0, 12_000), {}),
    ),
  ];
  const noise = random.times(0, theme === "free" ? 4 : 1, () =>
    drawFault(random, random.pick(FAULT_KINDS), START + random.between(0, 18_000)),
  );
  // With one step at most, a stored time can be traced back to the true one.
  const step = noise.find(fault => fault.kind === "clockStep");
  const faults = [
    ...draft.faults,
    ...noise.filter(fault => fault.kind !== "clockStep" || fault === step),
  ];
  const scenario = {
    theme,
    things: draft.things,
    requests,
    replicas: random.pick([1, 1, 2]),
    // The second gains a digit during the run. The third is beyond 2^53.
    firstVersion: random.pick([100n, 9_980n, 1_700_000_000_000_000_000n]),
    pageSize: random.pick([500, 500, 2]),
  };
  // Last, so that the seeds which are pinned in the tests keep the rest of their scenario.
  if (random.chance(0.06)) requests.push(draft.flapping());
  const gate = random.chance(0.2) ? draft.gate() : undefined;
  const visited = !gate && random.chance(0.05) ? draft.visited() : undefined;
  requests.push(...[gate, visited].flatMap(each => each?.request ?? []));
  faults.push(...(gate?.faults ?? []), ...(visited ? [visited.fault] : []));
  if (!gate && !visited) addRarities(draft, requests, faults);
  const followers = gate?.followers ?? [];
  // Its checks compare stored times with true ones, which a step of the wall clock would upset.
  if (!gate && !step && random.chance(0.15)) {
    const held = draft.heldOpen();
    requests.push(held.request);
    followers.push(...held.followers);
    faults.push(...held.faults);
  }
  return { ...scenario, followers, faults: faults.sort((a, b) => a.from - b.from) };
}
