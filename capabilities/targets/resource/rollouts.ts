import type { LabelSelector } from "../../expr/selector";
import type { Discovery } from "../../kube/discovery";
import type { APIResource } from "../../kube/kinds";
import { customOwnerOf, type Owner } from "../../readiness/custom-owner";
import type { Tests } from "../../readiness/object";
import {
  mayBeSuperseded,
  unfinishedAmong,
  unfinishedRollout,
  workloadOf,
} from "../../readiness/pod-rollout";
import { needsOtherObjects, type Result } from "../../readiness/result";
import type { Related } from "../../readiness/related";
import type { Dependencies } from "./dependencies";
import { customOwnerLookup, ownerLookups, workloadLookups, type Lookup } from "./lookups";

/** No member's key starts so, since a name cannot hold a slash. */
const OWNER = "/";
/** The key of the workloads that are found by their templates. It sorts after every owner. */
const BY_TEMPLATE = `${OWNER}~`;
const UNREAD = needsOtherObjects("the workloads of its pods");

/** Which pods a set picks. No namespace means all of them. */
export interface PodScope {
  namespace?: string;
  selector: LabelSelector;
}

/** Follows the workloads behind a set of pods. Just after a change, the ready pods are the old ones. */
export class Rollouts {
  readonly #dependencies: Dependencies;
  readonly #tests: Tests;
  /** Each pod's key in `#owners`. */
  readonly #ownerKeys = new Map<string, string>();
  /** `related` is set once it has been read. */
  readonly #owners = new Map<string, { owner: Owner; pods: number; related?: Related }>();
  readonly #unfinished = new Map<string, Result>();
  /** Unset where a template cannot tell whether its pods will be in the set. */
  readonly #scope?: PodScope;
  /** The custom kinds of owners, as `Kind.group`. Undefined for one that is not served. */
  readonly #kinds = new Map<string, APIResource | undefined>();
  /** By owner's key, a kind that is not in `#kinds` yet. */
  readonly #unresolved = new Map<string, string>();
  #hasPods = false;

  constructor(dependencies: Dependencies, tests: Tests, scope?: PodScope) {
    this.#scope = scope;
    this.#dependencies = dependencies;
    this.#tests = tests;
  }

  /** What keeps the set from being met, whatever its pods say. */
  get hold(): Result | undefined {
    return this.#unfinished.get([...this.#unfinished.keys()].sort()[0] ?? "");
  }

  get needsLook(): boolean {
    return this.#unresolved.size > 0;
  }

  /** Finds the custom kinds that have turned up. Returns the keys to judge again. */
  async resolveKinds(discovery: Discovery, signal: AbortSignal): Promise<string[]> {
    const due = [...this.#unresolved];
    for (const [, kind] of due) {
      if (this.#kinds.has(kind)) continue;
      const { candidates } = await discovery.resolve({ kind }, { signal });
      this.#kinds.set(kind, candidates[0]);
    }
    signal.throwIfAborted();
    return due.map(([key]) => key);
  }

  mayBeSuperseded(podKey: string, pod: unknown): boolean {
    const entry = this.#owners.get(this.#ownerKeys.get(podKey) ?? "");
    if (!entry) return false;
    return !entry.related || mayBeSuperseded(pod, entry.related, this.#tests);
  }

  isOwner(key: string): boolean {
    return key.startsWith(OWNER);
  }

  /** Returns whether `hold` may have changed. */
  track(podKey: string, pod: unknown): boolean {
    const first = !this.#hasPods;
    this.#hasPods = true;
    if (first) this.#judgeTemplates();
    return this.#rehome(podKey, pod) || first;
  }

  #rehome(podKey: string, pod: unknown): boolean {
    const owner = workloadOf(pod) ?? customOwnerOf(pod);
    const key = owner && OWNER + [owner.namespace, owner.group, owner.kind, owner.name].join("/");
    const before = this.#ownerKeys.get(podKey);
    if (key === before) return false;
    if (before && --this.#owners.get(before)!.pods === 0) {
      this.#owners.delete(before);
      this.judge(before);
    }
    this.#ownerKeys.delete(podKey);
    if (!owner || !key) return true;
    this.#ownerKeys.set(podKey, key);
    const entry = this.#owners.get(key) ?? { owner, pods: 0 };
    this.#owners.set(key, entry);
    if (++entry.pods === 1) this.judge(key);
    return true;
  }

  judge(key: string): void {
    if (key === BY_TEMPLATE) return this.#judgeTemplates();
    const entry = this.#owners.get(key);
    const owner = entry?.owner;
    this.#unresolved.delete(key);
    const held = this.#dependencies.hold(key, known =>
      owner ? this.#lookups(key, owner, known) : [],
    );
    const unread = this.#unresolved.has(key) || held?.hasRead === false;
    const related = unread ? undefined : (held?.objects ?? {});
    if (entry) entry.related = related;
    this.#note(key, related ? unfinishedRollout(related, this.#tests) : UNREAD);
  }

  #lookups(key: string, owner: Owner, known: Related): Lookup[] {
    const builtIn = owner.group ? [] : ownerLookups(owner, known);
    const custom = owner.group ? owner : customOwnerOf(known.replicaSets?.[0]);
    if (!custom) return builtIn;
    const kind = `${custom.kind}.${custom.group}`;
    if (!this.#kinds.has(kind)) this.#unresolved.set(key, kind);
    const resource = this.#kinds.get(kind);
    return resource ? [...builtIn, customOwnerLookup(custom, resource)] : builtIn;
  }

  /** No pod leads to a workload that has yet to make one. */
  #judgeTemplates(): void {
    if (!this.#scope) return;
    const { namespace, selector } = this.#scope;
    const related = this.#dependencies.hold(BY_TEMPLATE, () => workloadLookups(namespace));
    const result = related?.hasRead
      ? unfinishedAmong(related.objects.workloads ?? [], selector, this.#tests)
      : UNREAD;
    this.#note(BY_TEMPLATE, result);
  }

  #note(key: string, result: Result | undefined): void {
    if (result) this.#unfinished.set(key, result);
    else this.#unfinished.delete(key);
  }
}
