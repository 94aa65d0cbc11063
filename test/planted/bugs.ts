import type { FaultKind } from "../simulation/faults";
import type { Scenario } from "../simulation/scenario";

export interface Bug {
  name: string;
  /** Under `capabilities/`. It must hold `find` exactly once. */
  file: string;
  find: string;
  put: string;
  /** Which of the simulation's fixed seeds to try. Unlike a number, this outlasts a new draw. */
  among?: (scenario: Scenario) => boolean;
  /** Or else, a unit test that catches it. */
  test?: [file: string, name: string];
}

const asks = ({ requests }: Scenario, name: string) => requests.some(each => each.name === name);
const suffers = ({ faults }: Scenario, ...kinds: FaultKind[]) =>
  faults.some(({ kind }) => kinds.includes(kind));
/** One of the gate's targets falls, under cover of such a fault. */
const gateFalls = (scenario: Scenario, ...kinds: FaultKind[]) =>
  suffers(scenario, ...kinds) &&
  scenario.requests.some(
    ({ name, targets }) => name === "gate" && targets.some(({ things }) => things[0].steps[1]),
  );

const heldBy = ({ requests }: Scenario, field: "closeAfter" | "overrides") =>
  requests.some(each => each[field]);

export const BUGS: Bug[] = [
  {
    name: "A new release keeps the last one's memory",
    file: "engine/release-run.ts",
    find: "seed(plan, held,",
    put: "seed(plan, this.#shown,",
    among: ({ releases }) => releases !== undefined,
  },
  {
    name: "A verdict needs no look at the release's source",
    file: "engine/release-run.ts",
    find: "if (!this.#source || isShown) return true;",
    put: "if (this.plan) return true;",
    among: scenario => Boolean(scenario.releases) && suffers(scenario, "silentWatch", "muteWatch"),
  },
  {
    name: "An act needs no look at the release's source",
    file: "engine/release-run.ts",
    find: "Math.min(at, this.#source?.confirmedAt ?? Infinity)",
    put: "at",
    among: scenario => Boolean(scenario.releases) && suffers(scenario, "silentWatch", "muteWatch"),
  },
  {
    name: "S13: no list follows a 410",
    file: "kube/informer/retry-watcher.ts",
    find: "if (!hasCode(error, 410) || this.#cursor === undefined) return;",
    put: "return;",
    among: scenario => scenario.theme === "blink" && suffers(scenario, "410"),
  },
  {
    name: "S13: an error keeps a Continuous success",
    file: "engine/decide.ts",
    find: 'assuming("Met", ["Unseen"])',
    put: 'assuming("Met", ["Unseen", "Error"])',
    among: scenario => asks(scenario, "doubted"),
  },
  {
    name: "S13: another writer's status is ignored",
    file: "controller/controller.ts",
    find: "else if (rewritten) this.#release(uid);",
    put: "",
    among: scenario => asks(scenario, "overruled"),
  },
  {
    name: "S13: an error keeps a streak",
    file: "engine/target-state.ts",
    find: "result: event.result,\n    streak: undefined,",
    put: "result: event.result,",
    test: ["test/unit/engine/target-state.test.ts", "counts again after an error"],
  },
  {
    name: "D17: after a restart, a stored success needs no look",
    file: "engine/run.ts",
    find: "return this.#confirmedAt;",
    put: "return this.#confirmedAt === -Infinity ? Infinity : this.#confirmedAt;",
    among: scenario => gateFalls(scenario, "crash"),
  },
  {
    name: "D18: an open watch confirms a gate",
    file: "engine/run.ts",
    find: "if (!this.#continuous) return Infinity;",
    put: 'if (!this.#continuous || this.#workers.every(w => w.watched && w.state === "Met")) return Infinity;',
    among: scenario => gateFalls(scenario, "muteWatch", "bufferedWatch"),
  },
  {
    name: "D19: a pod is released on a look from before a pause",
    file: "controller/pod-gates.ts",
    find: "const FRESH = 2_000;",
    put: "const FRESH = Infinity;",
    among: scenario =>
      gateFalls(scenario, "pause") &&
      scenario.followers.some(
        ({ kind, createdAt }) =>
          kind === "pod" && scenario.faults.some(f => f.kind === "pause" && createdAt < f.from),
      ),
  },
  {
    name: "D20: a watch with no news counts as delivering",
    file: "kube/informer/delivery.ts",
    find: "return heard.signal.aborted;",
    put: "return true;",
    among: scenario => asks(scenario, "visited"),
  },
  {
    name: "targets that were met at different times count as met together",
    file: "engine/decide.ts",
    find: 'outcome === "Met" && evidence.confirmed',
    put: 'outcome === "Met"',
    among: ({ theme }) => theme === "handover",
  },
  {
    name: "closeAfter counts again after a restart",
    file: "engine/continuous.ts",
    find: "Date.parse(stored.unmetSince)",
    put: "clock.wall()",
    among: scenario => heldBy(scenario, "closeAfter") && suffers(scenario, "crash", "stop"),
  },
  {
    name: "closeAfter lasts twice as long",
    file: "engine/close-after.ts",
    find: "clock.now() + closeAfter",
    put: "clock.now() + 2 * closeAfter",
    among: scenario => heldBy(scenario, "closeAfter"),
  },
  {
    name: "G6: a success that was overridden stands after a restart",
    file: "controller/intent.ts",
    find: "shown?.reason === OVERRIDDEN",
    put: "false",
    among: scenario => heldBy(scenario, "overrides") && suffers(scenario, "crash", "stop"),
  },
  {
    name: "G6: an override outlives its end for readers",
    file: "controller/override.ts",
    find: "new Date(this.#until)",
    put: "new Date(this.#until + 60_000)",
    among: scenario => heldBy(scenario, "overrides"),
  },
  {
    name: "a Job is created before status names it",
    file: "targets/job/observer.ts",
    find: "this.#awaitsStatus = !this.#isStored;",
    put: "",
    among: scenario => Boolean(scenario.smoke) && suffers(scenario, "crash"),
  },
  {
    name: "a Job that was removed unseen is judged without its Events",
    file: "targets/job/observer.ts",
    find: "await eventsOfJob(place, this.#name)",
    put: "[]",
    among: scenario => Boolean(scenario.smoke) && suffers(scenario, "crash"),
  },
  {
    name: "a Job outlives its run after a crash",
    file: "controller/controller.ts",
    find: "this.#jobs.start();",
    put: "",
    among: scenario => scenario.smoke?.fate === "never",
  },
  {
    name: "a wait times out early",
    file: "engine/decide.ts",
    find: "deadline: now + timeout",
    put: "deadline: now + timeout / 2",
    among: ({ theme }) => theme === "teardown",
  },
  {
    name: "a status is written to a newer generation",
    file: "status/patch.ts",
    find: '{ op: "test", path: "/metadata/generation", value: request.metadata.generation },',
    put: "",
    among: scenario => asks(scenario, "flapping"),
  },
  {
    name: "a streak is complete as soon as it starts",
    file: "engine/streak.ts",
    find: "mustHold(timing) || settle !== undefined ? undefined : now",
    put: "settle !== undefined ? undefined : now",
    among: ({ theme }) => theme === "blink",
  },
];
