import { equals } from "ramda";
import type { Timer } from "../../base/clock";
import { queryId } from "../../kube/informer/source";
import type { Cause } from "../../readiness/causes/cause";
import { kindsNear } from "../../readiness/causes/owners";
import { Walk } from "../../readiness/causes/walk";
import type { Answer, Want } from "../../readiness/causes/world";
import type { Result } from "../../readiness/result";
import type { WalkScope } from "../target";
import { timeSliceOf } from "./time-slice";
import { WalkSource } from "./walk-source";

/** A big rollout changes many pods a second, and each update goes over all of them. */
const DEBOUNCE = 200;
const MOST_SOURCES = 1_000;

/** Drives the walk from one blocking object with watches, in the background. No success rests on it. */
export class RootCauseWatcher {
  /** Worst first. */
  causes: Cause[] = [];
  /** The first thing that the walk lacks: a right, or memory. */
  refusal?: string;
  readonly #scope: WalkScope;
  readonly #changed: () => void;
  #sources = new Map<string, WalkSource>();
  #start?: { object: unknown; result?: Result };
  #wantsMore = false;
  #wasCurrent = false;
  #timer?: Timer;
  /** Set while it awaits its tenant's turn. */
  #isDue = false;

  constructor(scope: WalkScope, changed: () => void) {
    this.#scope = scope;
    this.#changed = changed;
  }

  get loading(): boolean {
    return this.#wantsMore;
  }

  /** It has read all that it wants, and no read has failed since. */
  get isCurrent(): boolean {
    return this.#wasCurrent;
  }

  /** `result` is how the object blocks. */
  follow(object: unknown, result?: Result): void {
    const before = this.#start;
    if (before?.object === object && before?.result?.message === result?.message) return;
    this.#start = { object, result };
    this.#walk();
  }

  close(): void {
    this.#scope.cluster.clock.cancel(this.#timer);
    this.#isDue = false;
    for (const source of this.#sources.values()) source.close();
  }

  get #shown(): unknown[] {
    return [this.causes, this.refusal, this.loading, this.#wasCurrent];
  }

  /** A closure made in `#walk` would keep that walk's maps alive for as long as its source. */
  readonly #onUpdate = (first: boolean): void => {
    if (first) return this.#schedule();
    this.#timer ??= this.#scope.cluster.clock.after(DEBOUNCE, () => {
      this.#timer = undefined;
      this.#schedule();
    });
  };

  #schedule(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    // The answers of one list come one by one, and are worth one walk together.
    queueMicrotask(() => timeSliceOf(this.#scope.cluster).runAside(() => this.#refresh()));
  }

  #refresh(): void {
    if (!this.#isDue) return;
    const before = this.#shown;
    this.#isDue = false;
    this.#walk();
    if (!equals(before, this.#shown)) this.#changed();
  }

  #walk(): void {
    const { userRules, home, cluster } = this.#scope;
    const before = this.#sources;
    const sources = (this.#sources = new Map<string, WalkSource>());
    const read = (want: Want): Answer => {
      const id = idOf(want);
      if (!sources.has(id) && sources.size >= MOST_SOURCES) return { refused: "too many objects" };
      const source =
        sources.get(id) ?? before.get(id) ?? new WalkSource(want, this.#scope, this.#onUpdate);
      sources.set(id, source);
      return source.answer;
    };
    const near = (group: string): string[] => {
      const { catalog } = cluster.discovery;
      return catalog ? kindsNear(catalog, group) : [];
    };
    const walk = new Walk({ read, userRules, home, kindsNear: near });
    this.causes = this.#causesBy(walk);
    this.#wantsMore = walk.wants.length > 0;
    this.#wasCurrent = !this.#wantsMore && ![...sources.values()].some(each => each.isOutdated);
    this.refusal = walk.unread.find(
      ({ want }) => !want.guess && sources.get(idOf(want))?.isRefused,
    )?.refused;
    for (const [id, source] of before) if (!sources.has(id)) source.close();
  }

  #causesBy(walk: Walk): Cause[] {
    const { name } = this.#scope.cluster;
    try {
      const causes = walk.causesOf(this.#start!.object, this.#start!.result);
      return name ? causes.map(cause => ({ ...cause, id: `${cause.id}@${name}` })) : causes;
    } catch (error) {
      // Another cluster can send a pod of any shape, and this runs from a timer, where a throw ends the process.
      if (!name) throw error;
      return [];
    }
  }
}

function idOf({ kind, apiVersion, namespace, fieldSelector, named, query }: Want): string {
  return [kind, apiVersion, namespace, fieldSelector, named, queryId(query)].join(" ");
}
