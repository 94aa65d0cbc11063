// A request with a `job` target, the Job controller that runs its Jobs, and what must hold of them.
import type { Status } from "../../capabilities/api/status";
import { KINDS } from "./api-server";
import { seconds } from "./clock";
import { drawFault } from "./faults";
import type { Random } from "./random";
import type { Scenario } from "./scenario";
import type { Stored } from "./storage";
import type { World } from "./world";

const SMOKE = "smoke";
const CREATED = 3_000;
/** After the last fault: a takeover, the longest back-off, and the sweep that follows. */
const SETTLING = 75_000;

export interface Smoke {
  require: "All" | "InOrder";
  continuous: boolean;
  timeout: number;
  /** When its other target becomes met, and is unmet for a moment. */
  flagAt: number;
  relapseAt?: number;
  /** How each Job ends, and how long after its creation. */
  fate: "Complete" | "Failed" | "deleted" | "never";
  lasts: number;
  ttl?: number;
  /** An edit to the release "b", or a cancel. */
  edit?: { at: number; spec: object };
}

export function withSmoke(scenario: Scenario, random: Random): Scenario {
  if (scenario.followers.length > 0 || !random.chance(0.15)) return scenario;
  const flagAt = CREATED + random.pick([0, 3_000]);
  const fate = random.pick(["Complete", "Complete", "Failed", "deleted", "never"] as const);
  const lasts = random.pick([200, 2_000]);
  const continuous = random.chance(0.25);
  const edits = [{ cancel: true }, { release: { value: "b" } }, undefined, undefined];
  const [spec, editAt] = [random.pick(edits), flagAt + random.between(0, 2 * lasts)];
  const smoke: Smoke = {
    ...{ flagAt, fate, lasts, continuous },
    require: random.pick(["All", "All", "InOrder"] as const),
    timeout: fate === "never" ? 8_000 : 600_000,
    relapseAt: continuous ? flagAt + random.between(100, 6_000) : undefined,
    ttl: random.pick([0, 0, undefined]),
    edit: spec && { at: editAt, spec },
  };
  // Around the create, the Job's end, or the edit.
  const moment = random.pick([flagAt, flagAt, flagAt + lasts, editAt]) + random.between(0, 200);
  const kind = random.pick([
    "crash",
    "crash",
    "crash",
    "stop",
    "pause",
    "lostReply",
    "slow",
  ] as const);
  const faults = [...scenario.faults, drawFault(random, kind, moment, "all")];
  return { ...scenario, smoke, faults: faults.sort((a, b) => a.from - b.from) };
}

export function smokeSettlesAt({ smoke, faults }: Scenario): number {
  return smoke ? Math.max(smoke.flagAt, ...faults.map(({ to }) => to)) + SETTLING : 0;
}

interface Made {
  at: number;
  name: string;
  release: string;
  endedAt?: number;
}

const named = (name: string) => ({ name, namespace: SMOKE, generation: 1 });

export class SmokeTest {
  readonly #made: Made[] = [];
  readonly #writes: { at: number; status: Status }[] = [];
  readonly #problems: string[] = [];

  constructor(
    private readonly world: World,
    private readonly smoke: Smoke,
  ) {
    const { storage, timeline } = world;
    const { flagAt, relapseAt, edit, ttl } = smoke;
    const flag = () => storage.put("configmaps", { ...KINDS.configmaps, metadata: named("flag") });
    const template = { spec: { containers: [{ name: "test" }] } };
    const spec = { jobTemplate: { spec: { ttlSecondsAfterFinished: ttl, template } } };
    storage.put("cronjobs", { ...KINDS.cronjobs, metadata: named(SMOKE), spec });
    timeline.at(CREATED, () => this.#create());
    timeline.at(flagAt, flag);
    if (relapseAt) timeline.at(relapseAt, () => storage.delete("configmaps", SMOKE, "flag"));
    if (relapseAt) timeline.at(relapseAt + 1_000, flag);
    if (edit) timeline.at(edit.at + 1, () => this.#edit(edit.spec));
  }

  /** Takes note of a write that the operator made. Returns whether it was about this request. */
  served(method: string | undefined, object: Stored, by: string): boolean {
    if (!method || object.metadata?.namespace !== SMOKE) return false;
    const { kind, metadata } = object;
    const status = object.status as Status;
    this.world.trace?.(`${by} ${method} ${kind} ${metadata.name} ${status?.message ?? ""}`);
    if (kind === "WaitRequest") this.#writes.push({ at: this.world.timeline.now, status });
    if (kind === "Job" && method === "POST") this.#run(object);
    if (kind === "Job" && method === "DELETE") this.#noteDeletion(metadata.name);
    return true;
  }

  *check(): Generator<string> {
    yield* this.#problems;
    for (const [index, { at, release }] of this.#made.entries()) {
      const label = `${SMOKE}: the Job for release ${release} at ${seconds(at)}`;
      if (this.#made.findIndex(it => it.release === release) < index) yield `${label} is a second`;
      if (at < this.smoke.flagAt) yield `${label} came before the other target was met`;
    }
    const unfounded = this.#writes.find(write => !this.#isFounded(write.at, write.status));
    if (unfounded)
      yield `${SMOKE}: no Job bears out ${unfounded.status.phase} at ${seconds(unfounded.at)}`;
    yield* this.#checkEnd();
  }

  get features(): string[] {
    const phases = this.#made.length > 0 ? this.#writes.map(({ status }) => status.phase) : [];
    return phases.map(phase => `job ${phase}`);
  }

  *#checkEnd(): Generator<string> {
    const { smoke, world } = this;
    const phase = this.#writes.at(-1)?.status.phase;
    const running = world.storage
      .list("jobs")
      .filter(it => it.metadata.namespace === SMOKE && !it.status);
    const mayRun = smoke.continuous && phase !== "Cancelled" ? 1 : 0;
    // A step of the wall clock can move a deadline, or make a Job's Events seem too old to last.
    if (world.scenario.faults.some(({ kind }) => kind === "clockStep")) return;
    if (running.length > mayRun) yield `${SMOKE}: a Job outlived its run`;
    const due = { Complete: "Succeeded", Failed: "Failed", deleted: "Failed", never: "TimedOut" };
    const isCancelled = phase === "Cancelled" && smoke.edit && "cancel" in smoke.edit.spec;
    if (phase !== due[smoke.fate] && !isCancelled) yield `${SMOKE} ended as ${phase}`;
  }

  #isFounded(at: number, { phase, release }: Status): boolean {
    if (phase !== "Succeeded" && phase !== "Failed") return true;
    const hasEnded = this.#made.some(it => it.release === release && it.endedAt <= at);
    return hasEnded && (phase === "Succeeded") === (this.smoke.fate === "Complete");
  }

  #noteDeletion(name: string): void {
    const { release, endedAt } = this.#made.find(it => it.name === name);
    const { phase, release: awaited } = this.#writes.at(-1)?.status ?? {};
    const now = seconds(this.world.timeline.now);
    if (!endedAt && phase === "Waiting" && awaited === release)
      this.#problems.push(`${SMOKE}: its Job was deleted at ${now}, while it waited`);
  }

  #create(): void {
    const { require, continuous, timeout } = this.smoke;
    const spec = {
      ...{ require, mode: continuous ? "Continuous" : "Once", timeout: `${timeout}ms` },
      release: { value: "a" },
      targets: [{ resource: { kind: "ConfigMap", name: "flag" } }, { job: { cronJob: SMOKE } }],
    };
    const request = { metadata: named(SMOKE), spec, status: { observedGeneration: -1 } };
    this.world.storage.put("waitrequests", { ...KINDS.waitrequests, ...request });
  }

  #edit(change: object): void {
    const { storage } = this.world;
    const old = storage.get("waitrequests", SMOKE, SMOKE);
    const metadata = { ...old.metadata, generation: 2 };
    storage.put("waitrequests", { ...old, metadata, spec: { ...(old.spec as object), ...change } });
  }

  /** As the Job controller, the TTL controller or someone with kubectl would. */
  #run(job: Stored): void {
    const { storage, timeline } = this.world;
    const { fate, lasts } = this.smoke;
    const { name, uid } = job.metadata;
    const { template, ttlSecondsAfterFinished: ttl } = job.spec as Record<string, never>;
    const made: Made = { at: timeline.now, name, release: releaseIn(template) };
    this.#made.push(made);
    const record = (reason: string) => {
      const event = { reason, involvedObject: { kind: "Job", name, uid } };
      storage.put("events", { ...KINDS.events, metadata: named(`${uid}.${reason}`), ...event });
    };
    record("SuccessfulCreate");
    if (fate === "never") return;
    timeline.at(timeline.now + lasts, () => {
      if (storage.get("jobs", SMOKE, name)?.metadata.uid !== uid) return;
      made.endedAt = timeline.now;
      if (fate === "deleted") return storage.delete("jobs", SMOKE, name);
      storage.put("jobs", { ...job, status: { conditions: [{ type: fate, status: "True" }] } });
      record(fate === "Complete" ? "Completed" : "BackoffLimitExceeded");
      if (ttl === 0) storage.delete("jobs", SMOKE, name);
    });
  }
}

function releaseIn({ spec }: { spec: { containers: { env: { value: string }[] }[] } }): string {
  return spec.containers[0].env[0].value;
}

export const SMOKE_FEATURES = ["Succeeded", "Failed", "TimedOut", "Cancelled"].map(
  it => `job ${it}`,
);
