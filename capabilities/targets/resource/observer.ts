import { MOST_NAMED } from "../../base/text";
import { parseFailTest, parseFieldTest, parseGoal } from "../../expr/goal";
import type { Resolution } from "../../kube/discovery";
import { hasCode, LookError } from "../../kube/errors";
import { isBuiltIn, nearestKind, qualifiedName, type APIResource } from "../../kube/kinds";
import { isTooLarge } from "../../kube/tenant";
import { withTimeout } from "../../kube/timeout";
import { picksJobPods } from "../../readiness/ended-jobs";
import type { Cause } from "../../readiness/causes/cause";
import type { Tests } from "../../readiness/object";
import { couldNotLook, type Result } from "../../readiness/result";
import type { Observation } from "../observation";
import {
  LOOK_LIMIT,
  type Blocker,
  type Count,
  type Look,
  type Observer,
  type ObserverScope,
} from "../target";
import type { Seen, Unresolved } from "./judge";
import { KindWatcher } from "./kind-watcher";
import { resourceLabel } from "./label";
import { Members, type MembersListener, type News } from "./members";
import { Memory } from "./memory";
import { NamespaceWatcher } from "./namespace-watcher";
import { bound } from "./release";
import { fateOf } from "./removed-kind";
import { RootCauses, type CauseListener } from "./root-causes";
import { namesOf, type ResourceSpec } from "./schema";
import { transformFor } from "./transform";

/** Only its pods show which of several workloads is worst off, so more are explained than are named. */
const MOST_EXPLAINED = 100;
/** A look that takes this long is worth a word in status. */
const SLOW_LOOK = 2_000;
/** A list that is cut off starts again from its beginning, so one that delivers gets this long. */
const LONGEST_LOOK = 120_000;

/** Finds the target's kind, again whenever its CRD comes or goes, and stamps what its members show. */
export class ResourceObserver implements Observer<Seen>, MembersListener, CauseListener {
  readonly #spec: ResourceSpec;
  readonly #scope: ObserverScope<Seen>;
  readonly #tests: Tests;
  readonly #memory: Memory;
  readonly #causes: RootCauses;
  #resource?: APIResource;
  /** Set for the goal `ready`, unless a rule of the user's outranks what it would find. */
  #kindWatcher?: KindWatcher;
  /** Set if the first look found nothing in a namespace that the target names. */
  #namespaceWatcher?: NamespaceWatcher;
  /** At most one of these two is set: the kind is served, or discovery is polled until it is. */
  #members?: Members;
  #awaitingKind?: { stop(): void; outdated: boolean };
  /** When the last look at `#members` that succeeded was asked for. Their events are all later. */
  #askedAt = -Infinity;
  /** Something else changed while the members were half judged. Their next news carries it. */
  #pushDue = false;
  /** When the look that is on its way was asked for. */
  #lookingSince = Infinity;
  /** What has happened while a look's answer is on its way. It must not overtake that answer. */
  #afterAnswer?: (() => void)[];

  constructor(spec: ResourceSpec, scope: ObserverScope<Seen>) {
    this.#spec = spec;
    this.#scope = scope;
    this.#memory = new Memory(scope.memory, scope.memoryRoom);
    this.#tests = {
      when: spec.when?.map(text => bound(parseFieldTest(text), spec)),
      goal: bound(parseGoal(spec.for ?? "ready"), spec),
      alsoFor: spec.alsoFor?.map(text => parseFieldTest(text)),
      mustAppear: spec.mustAppear,
      ifPresent: spec.ifPresent,
      failOn: spec.failOn?.map(text => bound(parseFailTest(text), spec)),
      named: namesOf(spec) !== undefined,
      ignoreGeneration: spec.ignoreGeneration ?? false,
      definition: undefined,
      namespace: undefined,
      userRules: scope.userRules,
      release: scope.release,
      compares: spec.manifests !== undefined,
      ofJob: picksJobPods(spec.selector),
    };
    this.#causes = new RootCauses(
      scope,
      { failOn: this.#tests.failOn, memory: this.#memory },
      this,
    );
  }

  get hasSynced(): boolean {
    if (!this.#members) return this.#awaitingKind?.outdated === false;
    return (
      this.#askedAt > -Infinity && this.#members.hasSynced && (this.#kindWatcher?.hasSynced ?? true)
    );
  }

  get busy(): Result | undefined {
    const delay = this.#members?.judging.delay;
    return delay && couldNotLook(delay);
  }

  get trouble(): string | undefined {
    const slow = this.#scope.cluster.clock.now() - this.#lookingSince >= SLOW_LOOK;
    return slow ? this.#delay.message : undefined;
  }

  get watchTrouble(): string | undefined {
    const failure = this.#members?.watchFailure;
    if (!(failure instanceof LookError)) return undefined;
    return `watching it fails: ${failure.message}`;
  }

  get explaining(): boolean {
    return this.#causes.loading;
  }

  get label(): string | undefined {
    return this.#resource && resourceLabel(this.#spec, this.#resource.kind);
  }

  get blockers(): Blocker[] | undefined {
    if (!this.#members || namesOf(this.#spec)?.length === 1) return undefined;
    const members = this.#members;
    const { first } = this.#causes.explain(members.summary(Infinity), key => members.objectAt(key));
    return [...first.Failed, ...first.Pending];
  }

  get causes(): Cause[] {
    return this.#causes.causes;
  }

  get count(): Count | undefined {
    if (!this.#members) return undefined;
    const { Met, Pending, Failed } = this.#members.summary(0).counts;
    return { met: Met, total: Met + Pending + Failed };
  }

  get namespaced(): boolean {
    return this.#resource?.namespaced ?? false;
  }

  get memory(): string | undefined {
    return this.#memory.toText();
  }

  look({ signal, catchUp }: Look): Promise<Observation<Seen>> {
    const { clock, informers } = this.#scope.cluster;
    const attempt = async (signal: AbortSignal): Promise<Observation<Seen>> => {
      const asked = (this.#lookingSince = clock.now());
      try {
        return await this.#read({ signal, catchUp }, false);
      } catch (error) {
        if (this.#members?.judging.hasEnded || isTooLarge(error)) this.#unfollow();
        // On a list, 404 means that the kind is not served there. It says nothing about objects.
        if (!hasCode(error, 404)) throw error;
        this.#unfollow();
        return await this.#read({ signal, catchUp }, true);
      } finally {
        if (this.#lookingSince === asked) this.#lookingSince = Infinity;
      }
    };
    const reason = (): Error => this.#delay;
    // The client still cuts off a list that brings nothing.
    const goesOn = (): boolean =>
      clock.now() - this.#lookingSince < LONGEST_LOOK &&
      clock.now() - informers.store.lists.deliveredAt < SLOW_LOOK;
    return withTimeout(attempt, LOOK_LIMIT, { clock, signal, reason, goesOn });
  }

  judged(): void {
    const reports = this.#afterAnswer ?? [];
    this.#afterAnswer = undefined;
    for (const report of reports) report();
  }

  onMembers({ keys, differs, gap }: News): void {
    if (keys.length === 0 && !gap && !this.hasSynced) return this.#report();
    const matters = differs || gap || keys.length === 0 || this.#pushDue;
    if (matters || keys.some(key => this.#causes.follows(key))) this.#push(gap);
  }

  onStall(): void {
    this.#askedAt = -Infinity;
    this.#report();
  }

  onCause(): void {
    this.#pushDue = this.#members?.judging.isEmpty === false;
    if (!this.#pushDue) this.#push(false);
  }

  close(): void {
    this.#unfollow();
  }

  #unfollow(): void {
    this.#members?.close();
    this.#causes.close();
    this.#kindWatcher?.close();
    this.#namespaceWatcher?.close();
    this.#awaitingKind?.stop();
    this.#members = this.#awaitingKind = this.#kindWatcher = undefined;
    this.#askedAt = -Infinity;
  }

  async #read(look: Pick<Look, "signal" | "catchUp">, fresh: boolean): Promise<Observation<Seen>> {
    const { signal } = look;
    const { clock, discovery } = this.#scope.cluster;
    const askedAt = clock.now();
    if (!this.#members) {
      const resolution = await discovery.resolve(this.#spec, { fresh, signal });
      const [resource, ...others] = resolution.candidates;
      if (!resource || others.length > 0) {
        return {
          value: await this.#awaitKind(resolution, signal),
          source: "live",
          askedAt,
          gap: false,
        };
      }
      // A look can outlive its run, and must then take no subscription that nobody will close.
      signal.throwIfAborted();
      this.#follow(resource);
    }
    const members = this.#members!;
    // A list would only add to what it cannot get through.
    members.judging.check();
    if (this.#kindWatcher?.hasSynced === false) {
      const kind = this.#kindWatcher;
      await kind.read(signal);
      signal.throwIfAborted();
      members.redefine(kind.definition);
    }
    await members.read(look);
    signal.throwIfAborted();
    if (this.#askedAt === -Infinity && members.isEmpty) await this.#checkNamespace(signal);
    while (!members.judging.isEmpty) await members.judging.done();
    members.judging.check();
    signal.throwIfAborted();
    const gap = this.#askedAt === -Infinity;
    this.#askedAt = askedAt;
    this.#afterAnswer = [];
    return this.#observe(members, { source: "live", askedAt, gap });
  }

  async #checkNamespace(signal: AbortSignal): Promise<void> {
    const { namespace = "*" } = this.#spec;
    if (namespace === "*" || !this.#resource!.namespaced) return;
    this.#namespaceWatcher?.close();
    this.#namespaceWatcher = new NamespaceWatcher(this.#scope.cluster, namespace, () =>
      this.onCause(),
    );
    await this.#namespaceWatcher.start(signal);
    signal.throwIfAborted();
  }

  #observe(members: Members, stamp: Omit<Observation<Seen>, "value">): Observation<Seen> {
    const hasPods =
      ["apps", "batch"].includes(this.#resource!.group) || this.#resource!.kind === "Service";
    const summary = members.summary(hasPods || this.#causes.mayFail ? MOST_EXPLAINED : MOST_NAMED);
    this.#causes.follow(summary, key => members.objectAt(key));
    const value = {
      deleting: this.#tests.goal.type === "delete",
      namespace: this.#tests.namespace,
      notes: [this.#namespaceWatcher?.note, this.#kindWatcher?.note].filter(
        note => typeof note === "string",
      ),
      ...this.#causes.explain(summary, key => members.objectAt(key)),
    };
    return { ...stamp, value, settle: members.settle, gates: members.gates };
  }

  #push(gap: boolean): void {
    this.#pushDue = false;
    if (!this.#members || this.#askedAt === -Infinity) return;
    const askedAt = this.hasSynced ? this.#askedAt : -Infinity;
    this.#report(this.#observe(this.#members, { source: "watch", askedAt, gap }));
  }

  /** Without an observation, it reports that only a look can tell. */
  #report(observation?: Observation<Seen>): void {
    if (this.#afterAnswer) this.#afterAnswer.push(() => this.#report(observation));
    else if (observation) this.#scope.observed(observation);
    else this.#scope.unsynced();
  }

  /** Why a look has no answer yet. */
  get #delay(): Error {
    const { refusal, signingIn } = this.#scope.cluster.client;
    const message = refusal
      ? `the API server keeps answering HTTP ${refusal.code}`
      : `no answer from ${signingIn ? "the kubeconfig's credential plugin" : "the API server"}`;
    return this.#members?.judging.delay ?? new LookError("LookTimedOut", message);
  }

  /** Whether it tests the state of every member of a set. */
  get #needsWholeSet(): boolean {
    const { goal, named } = this.#tests;
    return !named && this.#spec.atLeast === undefined && !["create", "delete"].includes(goal.type);
  }

  #onDefinition(): void {
    this.#members?.redefine(this.#kindWatcher!.definition, true);
  }

  #hasUserRule({ kind, group }: APIResource): boolean {
    return !isBuiltIn(group) && this.#tests.userRules?.(`${kind}.${group}`) !== undefined;
  }

  #follow(resource: APIResource): void {
    this.#unfollow();
    this.#resource = resource;
    const { cluster } = this.#scope;
    const { goal } = this.#tests;
    if (goal.type === "ready" && !this.#hasUserRule(resource))
      this.#kindWatcher = new KindWatcher(cluster.informers, resource, () => this.#onDefinition());
    if (goal.type === "delete") this.#memory.noteServed(resource);
    this.#tests.definition = this.#kindWatcher?.definition;
    const spec = this.#spec;
    const namespace = resource.namespaced ? (spec.namespace ?? this.#scope.namespace) : undefined;
    this.#tests.namespace = namespace;
    this.#members = new Members(
      {
        cluster,
        source: {
          resource,
          namespace: namespace === "*" ? undefined : namespace,
          fieldSelector: spec.fieldSelector,
          watchable: resource.watchable,
          transform: transformFor(resource, this.#tests, {
            manifests: spec.manifests !== undefined,
          }),
        },
        queries: namesOf(spec)?.map(name => ({ name })) ?? [{ selector: spec.selector ?? {} }],
        tests: this.#tests,
        followsRollouts: qualifiedName(resource) === "pods" && this.#needsWholeSet,
        manifests: spec.manifests,
        memory: this.#memory,
      },
      this,
    );
  }

  async #awaitKind(resolution: Resolution, signal: AbortSignal): Promise<Unresolved> {
    signal.throwIfAborted();
    this.#unfollow();
    const stop = this.#scope.cluster.discovery.onChange(() => {
      this.#awaitingKind = { stop, outdated: true };
      this.#scope.unsynced();
    });
    this.#awaitingKind = { stop, outdated: false };
    const { client } = this.#scope.cluster;
    const fate = await fateOf(client, this.#memory.served, resolution.catalog, signal);
    // Discovery does not change when a CRD that serves nothing is deleted, so only a look can tell.
    if (fate === "unserved") this.#awaitingKind &&= { stop, outdated: true };
    return {
      candidates: resolution.candidates.map(qualifiedName),
      unavailable: resolution.catalog.unavailable,
      nearMiss: nearestKind(resolution.catalog, this.#spec),
      fate,
    };
  }
}
