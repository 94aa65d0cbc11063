import { partition } from "ramda";
import { formatDuration } from "../../expr/duration";
import type { FailTest } from "../../expr/goal";
import type { KubeObject } from "../../kube/objects";
import { describeCauses, type Cause } from "../../readiness/causes/cause";
import { STUCK_REASONS } from "../../readiness/causes/pod";
import type { WalkScope } from "../target";
import type { Memory } from "./memory";
import { failedThrough, inCycle, unnested } from "./named-requests";
import { RootCauseWatcher } from "./root-cause-watcher";
import { StuckTimer } from "./stuck-timer";
import { worstFirst, type NamedResult, type Summary } from "./tally";

/** Reasons that say it all, or behind which there is nothing current to find. */
const SELF_EXPLANATORY = [
  "Exists",
  "Terminating",
  "Suspended",
  "NotFound",
  "WhenNotMet",
  "NotApplied",
];

export interface CauseListener {
  onCause(): void;
}

/** Adds root causes to the members that a summary names, puts the worst first, and fails the stuck. */
export class RootCauses {
  /** Whether `failOn` has `stuck`. */
  readonly mayFail: boolean;
  readonly #scope: WalkScope;
  readonly #listener: CauseListener;
  readonly #timer?: StuckTimer;
  /** By the member's key. Most targets have none. */
  #watchers?: Map<string, RootCauseWatcher>;

  constructor(
    scope: WalkScope & { startTime: number },
    { failOn = [], memory }: { failOn?: FailTest[]; memory: Memory },
    listener: CauseListener,
  ) {
    this.#scope = scope;
    this.#listener = listener;
    const limits = failOn.flatMap(test => (test.type === "stuck" ? (test.after ?? Infinity) : []));
    this.mayFail = limits.length > 0;
    const after = Math.min(...limits);
    const context = { clock: scope.cluster.clock, memory, startTime: scope.startTime };
    if (after < Infinity) this.#timer = new StuckTimer(after, context, () => listener.onCause());
  }

  get loading(): boolean {
    return this.#all.some(watcher => watcher.loading);
  }

  /** Worst first. */
  get causes(): Cause[] {
    return this.#all.flatMap(watcher => watcher.causes).sort((a, b) => b.weight - a.weight);
  }

  follows(key: string): boolean {
    return this.#watchers?.has(key) ?? false;
  }

  /** Moves the walk to the members that block now. A failure starts none, which would only delay it. */
  follow({ first }: Summary, objectAt: (key: string) => KubeObject | undefined): void {
    const before = new Map(this.#watchers);
    const followed = new Map<string, RootCauseWatcher>();
    for (const member of [...first.Failed, ...first.Pending]) {
      const object = objectAt(member.key);
      if (!object || SELF_EXPLANATORY.includes(member.reason)) continue;
      const watcher = before.get(member.key) ?? this.#watcherFor(member);
      if (!watcher) continue;
      watcher.follow(object, member);
      followed.set(member.key, watcher);
    }
    this.#watchers = followed.size > 0 ? followed : undefined;
    for (const [key, watcher] of before) if (!followed.has(key)) watcher.close();
    this.#timer?.track(this.causes, !this.loading);
  }

  explain(summary: Summary, objectAt: (key: string) => KubeObject | undefined): Summary {
    const { counts, first } = summary;
    const plain = (member: NamedResult): NamedResult => unnested(member, objectAt(member.key));
    const explained = (member: NamedResult): NamedResult => this.#explained(plain(member));
    const failed = first.Failed.map(
      it => failedThrough(it, objectAt(it.key)) ?? this.#explained(it),
    );
    const [stuck, Pending] = partition(it => it.state === "Failed", first.Pending.map(explained));
    return {
      ...summary,
      counts: {
        ...counts,
        Pending: counts.Pending - stuck.length,
        Failed: counts.Failed + stuck.length,
      },
      first: {
        Met: first.Met.map(plain),
        Pending: Pending.sort(worstFirst),
        Failed: [...failed, ...stuck],
      },
    };
  }

  close(): void {
    for (const watcher of this.#all) watcher.close();
    this.#watchers = undefined;
    this.#timer?.close();
  }

  get #all(): RootCauseWatcher[] {
    return [...(this.#watchers?.values() ?? [])];
  }

  #watcherFor({ state }: NamedResult): RootCauseWatcher | undefined {
    if (state !== "Pending") return undefined;
    return new RootCauseWatcher(this.#scope, () => this.#listener.onCause());
  }

  #explained(member: NamedResult): NamedResult {
    const watcher = this.#watchers?.get(member.key);
    // Such a failure names its pod already, from a newer state than the walk has seen.
    if (!watcher || (member.state === "Failed" && STUCK_REASONS.includes(member.reason)))
      return member;
    const { causes } = watcher;
    const failure = member.state === "Pending" && watcher.isCurrent && this.#failure(causes);
    if (failure) return { ...member, ...failure };
    const { self } = this.#scope;
    const cycle = self && member.state === "Pending" && inCycle(member, causes, self);
    return cycle || withCauses(this.#doubted(member, watcher), watcher);
  }

  /** Until the walk is current, it cannot be told that nothing is stuck. */
  #doubted(member: NamedResult, { isCurrent }: RootCauseWatcher): NamedResult {
    const isUnsure = member.alarm === false && this.mayFail && !isCurrent;
    return isUnsure ? { ...member, alarm: undefined } : member;
  }

  #failure(causes: Cause[]): Omit<NamedResult, "key"> | undefined {
    // An object's own pods are judged with it, so that they can hold back its success too.
    const atOnce = this.mayFail ? causes.find(it => it.stuck && it.path.length > 2) : undefined;
    const cause = atOnce ?? causes.find(it => this.#timer?.isStuck(it));
    if (!cause) return undefined;
    const how = atOnce ? "stuck" : `stuck for ${formatDuration(this.#timer!.after)}`;
    const message = `${how}: ${describeCauses([cause]).join("; ")}`;
    return { state: "Failed", reason: cause.reason, message, alarm: true };
  }
}

function withCauses(member: NamedResult, { causes, refusal }: RootCauseWatcher): NamedResult {
  const notes = [
    ...describeCauses(causes),
    ...(refusal ? [`cannot look for the cause: ${refusal}`] : []),
  ];
  const news = notes.filter(note => !member.message.includes(note));
  return { ...member, weight: causes[0]?.weight, message: [member.message, ...news].join("; ") };
}
