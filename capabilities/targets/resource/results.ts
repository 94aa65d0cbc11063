import type { Cluster } from "../../kube/cluster";
import type { Query, Source } from "../../kube/informer/source";
import type { Change } from "../../kube/informer/view";
import { qualifiedName } from "../../kube/kinds";
import type { KubeObject } from "../../kube/objects";
import type { KindDefinition } from "../../readiness/definition";
import { doubtAbout } from "../../readiness/edits";
import { byEvents } from "../../readiness/ended-jobs";
import { asOf, withExpiry } from "../../readiness/expiry";
import type { Tests } from "../../readiness/object";
import { pending, type Result } from "../../readiness/result";
import { Applied } from "./applied";
import { Dependencies, type DependencyListener } from "./dependencies";
import { Grace } from "./grace";
import { resultLookups } from "./lookups";
import { afterRemoval, judgeMember, NOT_APPEARED, type Member } from "./member";
import type { Memory } from "./memory";
import { OpenGates } from "./open-gates";
import { jobEventsLookup, releaseLookups } from "./release-lookups";
import { Rollouts, type PodScope } from "./rollouts";
import { Tally, type Summary } from "./tally";

/** Deleting a namespace or a release removes objects one by one, and the unready ones may go first. */
const SETTLE = 2_000;

const ONE_PLACE = /(^|,)(spec\.nodeName|metadata\.name)==?/;

export interface ResultsOptions {
  cluster: Cluster;
  source: Source;
  /** One per name, or one selector. */
  queries: Query[];
  tests: Tests;
  memory: Memory;
  /** Whether these are pods whose workloads must have finished rolling out. */
  followsRollouts: boolean;
  /** See `ResourceSpec.manifests`. */
  manifests?: ReadonlyMap<string, unknown>;
}

export interface ResultsListener extends DependencyListener {
  onGraceExpired(): void;
  onSuccessExpired(key: string): void;
}

function scopeOf({ source, queries: [query] }: ResultsOptions): PodScope | undefined {
  if (source.fieldSelector || !query || !("selector" in query)) return undefined;
  return { namespace: source.namespace, selector: query.selector };
}

/** Judges the members of one target as it is handed them, and keeps their results counted. */
export class Results {
  readonly dependencies: Dependencies;
  readonly applied?: Applied;
  readonly memory: Memory;
  grace?: Grace;
  readonly #cluster: Cluster;
  readonly #source: Source;
  readonly #listener: ResultsListener;
  readonly #tally = new Tally();
  readonly rollouts?: Rollouts;
  readonly #gates?: OpenGates;
  readonly #onePlace: boolean;
  #tests: Tests;
  #hasAppeared = false;
  #settlesAt?: number;

  constructor(options: ResultsOptions, listener: ResultsListener) {
    const { cluster, source, tests, manifests } = options;
    this.#cluster = cluster;
    this.#source = source;
    this.#listener = listener;
    this.#tests = tests;
    this.memory = options.memory;
    this.#onePlace = ONE_PLACE.test(source.fieldSelector ?? "");
    this.dependencies = new Dependencies(cluster.informers, listener);
    if (options.followsRollouts)
      this.rollouts = new Rollouts(this.dependencies, tests, scopeOf(options));
    if (
      qualifiedName(source.resource) === "waitrequests.waitrequest.dev" &&
      !isAboutPresence(tests)
    )
      this.#gates = new OpenGates(cluster.clock, key => listener.onSuccessExpired(key));
    if (manifests) this.applied = new Applied(cluster.client, source, manifests);
  }

  /** For how much longer removals keep the set from counting as met. */
  get unsettledFor(): number {
    return (this.#settlesAt ?? -Infinity) - this.#cluster.clock.now();
  }

  /** See `Observation.gates`. */
  get gates(): KubeObject[] | undefined {
    const met = this.#gates?.objects.filter(([key]) => this.#tally.stateOf(key) === "Met");
    return met?.length ? met.map(([, object]) => object) : undefined;
  }

  /** The members whose results the clock has overtaken. */
  get expired(): string[] {
    return this.#gates?.expired ?? [];
  }

  keys(): string[] {
    return this.#tally.keys();
  }

  /** It names up to `most` members of each state. */
  summary(most: number, objectAt: (key: string) => KubeObject | undefined): Summary {
    const unseen = this.#tests.mustAppear && !this.#hasAppeared;
    const summary = this.#tally.summary(most);
    if (!this.rollouts) return unseen ? { ...summary, hold: NOT_APPEARED } : summary;
    const superseded = (key: string): boolean => this.rollouts!.mayBeSuperseded(key, objectAt(key));
    const failures = summary.counts.Failed > 0 ? this.#tally.summary(Infinity).first.Failed : [];
    // The pods of one node need not wait for a rollout that another node holds up.
    const spared = this.#onePlace && !this.keys().some(superseded);
    return {
      ...summary,
      hold: spared ? undefined : this.rollouts.hold,
      failuresSuperseded: failures.length > 0 && failures.every(({ key }) => superseded(key)),
    };
  }

  /** Returns whether it differs from the definition before, so that members must be judged again. */
  redefine(definition: KindDefinition): boolean {
    const before = this.#tests.definition ?? {};
    const fields = Object.keys({ ...before, ...definition }) as (keyof KindDefinition)[];
    if (fields.every(field => before[field] === definition[field])) return false;
    this.#tests = { ...this.#tests, definition };
    return true;
  }

  /** `current` is what the view held under that key just after the change. */
  take({ key, object, what, inferred, late }: Change, current: KubeObject | undefined): boolean {
    const { memory } = this;
    // A late event matters only where it can tell how a Job that is gone had ended.
    if (late && (current || memory.recall(key)?.result)) return false;
    if (late && what === "present") this.judge(key, object);
    if (what !== "present" && !inferred)
      memory.remember(key, afterRemoval(memory.recall(key), what, this.#tests));
    return this.judge(key, current) || what !== "present";
  }

  /** Returns whether the summary or the memory may have changed. */
  judge(key: string, stored: KubeObject | undefined): boolean {
    const object = this.#gates ? asOf(stored, this.#cluster.clock.wall()) : stored;
    this.#gates?.track(key, object);
    if (this.rollouts?.isOwner(key)) return (this.rollouts.judge(key), true);
    return this.#record(key, object, this.#tests);
  }

  close(): void {
    this.dependencies.close();
    this.grace?.close();
    this.#gates?.close();
  }

  #record(key: string, object: KubeObject | undefined, tests: Tests): boolean {
    const { memory } = this;
    const before = { recollection: memory.recall(key), state: this.#tally.stateOf(key) };
    this.#hasAppeared ||= object !== undefined;
    const { member, unread } = this.#assess(key, object, tests);
    const rehomed = this.rollouts?.track(key, object) ?? false;
    memory.remember(key, member.recollection);
    if (before.state && !member.result) this.#onRemoval(before.state === "Met");
    const counted = this.#tally.set(key, member);
    const remembered = memory.recall(key) !== before.recollection;
    return [counted, remembered, unread, rehomed, this.applied?.needsLook].some(Boolean);
  }

  /** `unread`: it rests on other objects that have yet to be read. */
  #assess(
    key: string,
    object: KubeObject | undefined,
    base: Tests,
  ): { member: Member; unread: boolean } {
    const tests = this.applied ? { ...base, notMeant: this.applied.hold(key, object) } : base;
    const job = object ? undefined : this.#absentJob(key, tests);
    const related = this.dependencies.hold(key, known => {
      if (!object) return job ? [jobEventsLookup(this.#source.namespace)] : [];
      return [...releaseLookups(object, tests, known), ...resultLookups(object, tests, known)];
    });
    const unread = related?.hasRead === false;
    const known = related?.hasRead ? { ...tests, related: related.objects } : tests;
    const member = judgeMember(object, this.memory.recall(key), known);
    if (job && member.result) member.result = this.#byEvents(key, job, member.result, known);
    if (this.#gates && member.result) member.result = withExpiry(member.result, object);
    if (unread && mayBeOverturned(member.result))
      member.result = pending("NeedsOtherObjects", "no answer yet about what it depends on");
    return { member: this.#withGrace(key, object, member, known), unread };
  }

  /** Names the Job, if its Events may tell what became of it. */
  #absentJob(name: string, { release, named, goal }: Tests): unknown {
    const { resource, namespace } = this.#source;
    const isAwaited = release && named && goal.type !== "delete";
    if (!isAwaited || qualifiedName(resource) !== "jobs.batch" || this.memory.recall(name)?.result)
      return undefined;
    return { apiVersion: "batch/v1", kind: "Job", metadata: { namespace, name } };
  }

  #byEvents(key: string, job: unknown, before: Result, tests: Tests): Result {
    const { clock } = this.#cluster;
    const uid = this.memory.recall(key)?.uid;
    const result = byEvents({ job, uid, result: before, wall: clock.wall() }, tests);
    if (tests.ifPresent) return result.state === "Failed" ? result : before;
    // An apply that is under way may be about to create the next Job of this name.
    if (result.state === "Met" && this.#tally.stateOf(key) !== "Met")
      this.#settlesAt = clock.now() + SETTLE;
    return result;
  }

  #withGrace(key: string, object: KubeObject | undefined, member: Member, tests: Tests): Member {
    const doubt = object && doubtAbout(object, tests);
    if (!doubt || !member.result) return (this.grace?.forget(key), member);
    this.grace ??= new Grace(this.#cluster.clock, () => this.#listener.onGraceExpired());
    return { ...member, result: this.grace.review(key, object, doubt, member.result) };
  }

  /** Losing a met member cannot make a set met, but it shows that removals are still going on. */
  #onRemoval(wasMet: boolean): void {
    if (!wasMet || this.unsettledFor > 0) this.#settlesAt = this.#cluster.clock.now() + SETTLE;
  }
}

/** By objects that have yet to be read. */
function mayBeOverturned(result: Result | undefined): boolean {
  return result?.state === "Met" || result?.reason === "ProgressDeadlineExceeded";
}

function isAboutPresence({ goal, when, alsoFor }: Tests): boolean {
  return (goal.type === "create" || goal.type === "delete") && !when?.length && !alsoFor?.length;
}
