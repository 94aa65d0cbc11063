import { compiledTests } from "../api/expressions";
import { OVERRIDDEN } from "../api/override";
import type { Plan } from "../api/plan";
import { planFor, sourceOf } from "../api/release";
import type { Status } from "../api/status";
import { plainText, quote } from "../base/text";
import { begin } from "./decide";
import { ReleaseHold } from "./release-hold";
import { ReleaseSource, type Sight } from "./release-source";
import { asWaiting, claimOf, lacksRelease, seed } from "./release-status";
import { Run, type RunOptions, type Step } from "./run";
import { runStatus, type RunStatus } from "./run-status";

/** How long the source's first answer is awaited in silence: with no status yet, and with one. */
const PATIENCE = { fresh: 750, resumed: 5_000 };
/** The longest that a success outlasts failing looks at its source, which may have moved meanwhile. */
const GRACE = 60_000;

/** What the controller and the command drive. */
export type Running = Run | ReleaseRun;

/** With `stored`, it goes on from that status. `before` is the last status, even of an earlier spec. */
export function startRun(
  plan: Plan,
  options: RunOptions,
  stored?: RunStatus,
  before?: LastStatus,
): Running {
  if (!plan.release) return new Run(plan, options, stored);
  return new ReleaseRun(plan, options, stored, stored ? undefined : unfinished(before));
}

/** The run for one release. */
interface Current {
  release: string;
  /** `ReleaseSource.changes` when it began. */
  changes: number;
  /** Undefined for a final verdict from before a restart. */
  run?: Run;
  /** Held only to keep them compiled, since the parsers' caches are weak. */
  tests?: unknown[];
  /** What it last said. */
  status?: RunStatus;
  /** The release before, if its run had not ended. */
  replaced?: string;
  /** Copied as the run ends, since it drops its own before the source has confirmed the verdict. */
  details?: Details;
}

type LastStatus = Pick<Status, "phase" | "release" | "targets">;

/** What the command shows beside a status. */
type Details = Pick<Run, "blockers" | "counts" | "causes">;

/** A run for each release in turn. A verdict is shown once the source is seen to name its release still. */
export class ReleaseRun {
  readonly #source?: ReleaseSource;
  #current?: Current;
  /** The last status that was given out, or stored. */
  #shown?: RunStatus;
  /** How the last release's run stood, until the next one begins. */
  #left?: RunStatus;
  /** A verdict or a renewal that awaits a look at the source, asked for at or after `at`. */
  #claim?: { key: string; at: number };
  #hold?: ReleaseHold;
  #overridden: boolean;
  #closed = false;

  constructor(
    private readonly plan: Plan,
    private readonly options: RunOptions,
    stored?: RunStatus,
    /** The release of a run that an edit cut short, until the first run begins. */
    private cutShort?: string,
  ) {
    const source = sourceOf(plan);
    this.#source = source && new ReleaseSource(source, plan, options);
    this.#shown = stored;
    this.#overridden = stored?.reason === OVERRIDDEN;
  }

  get closed(): boolean {
    return this.#closed;
  }

  get blockers(): Run["blockers"] {
    return this.#details?.blockers ?? [];
  }

  get counts(): Run["counts"] {
    return this.#details?.counts ?? [];
  }

  get causes(): Run["causes"] {
    return this.#details?.causes ?? [];
  }

  step(overridden = false): Step {
    this.#setOverridden(overridden);
    const now = this.options.cluster.clock.now();
    const sight = this.#source?.sight(now) ?? given(this.plan);
    if (this.#hasMoved || sight.type === "none") this.#drop();
    if (sight.type === "known") this.#current ??= this.#begin(sight.release);
    const runAt = this.#stepRun();
    const { status, requeueAt } =
      sight.type === "known" ? this.#confirmed(now) : this.#unconfirmed(sight, now);
    this.#shown = status ?? this.#shown;
    return { status, requeueAt: Math.min(runAt, requeueAt, this.#source?.advance() ?? Infinity) };
  }

  /** As `Run.confirm`, and the source is looked at too. The success must be the `stored` one. */
  confirm(moment: number, stored?: LastStatus): number | undefined {
    if (this.#shown?.phase !== "Succeeded" || this.#hasMoved) return undefined;
    if (this.#source?.demand(moment)) this.options.enqueue();
    if (!this.#current || !isSuccessOf(this.#current.release, stored)) return -Infinity;
    const { run } = this.#current;
    const at = run ? run.confirm(moment) : Infinity;
    return at === undefined ? at : Math.min(at, this.#source?.confirmedAt ?? Infinity);
  }

  close(): void {
    this.#closed = true;
    this.#current?.run?.close();
    this.#source?.close();
  }

  get #details(): Details | undefined {
    return this.#hold ? undefined : (this.#current?.details ?? this.#current?.run);
  }

  get #hasMoved(): boolean {
    return this.#current !== undefined && this.#current.changes !== (this.#source?.changes ?? 0);
  }

  /** As for a `Run`, no verdict or deadline outlasts the beginning or the end of an override. */
  #setOverridden(overridden: boolean): void {
    if (overridden === this.#overridden) return;
    this.#overridden = overridden;
    const last = this.#current?.status ?? this.#shown;
    if (!this.plan.continuous && last?.completionTime && !lacksRelease(last)) this.#drop();
    if (this.#current) this.#current.status = undefined;
    this.#hold = this.#claim = undefined;
    const state = begin(this.plan, this.options.cluster.clock.wall());
    this.#shown &&= { ...runStatus(state, this.#shown.targets), release: this.#shown.release };
  }

  /** Nothing that was seen or remembered for the release before may count again. */
  #drop(): void {
    const { run, status = this.#shown } = this.#current ?? {};
    run?.close();
    if (status?.release !== undefined) this.#left = status;
    this.#current = this.#claim = undefined;
    this.#shown &&= { ...this.#shown, release: undefined };
  }

  #begin(release: string): Current {
    const same = this.#shown?.release === release ? this.#shown : undefined;
    const replaced = same ? undefined : this.#replacedBy(release);
    const current = { release, changes: this.#source?.changes ?? 0, replaced };
    this.#left = this.cutShort = undefined;
    const resumes = same && !lacksRelease(same);
    if (resumes && same.phase !== "Waiting" && !this.plan.continuous)
      return { ...current, status: same };
    return { ...current, ...this.#start(release, resumes ? same : undefined, same) };
  }

  #replacedBy(release: string): string | undefined {
    const other = this.cutShort === release ? undefined : this.cutShort;
    return unfinished(this.#left ?? this.#shown) ?? other;
  }

  #start(release: string, resumed?: RunStatus, held?: RunStatus): Partial<Current> {
    const plan = planFor(this.plan, release);
    // What is shown is about something else, so it is replaced at once, before any look.
    const isReplacing = !resumed && this.#shown;
    const status = isReplacing ? seed(plan, held, this.options.cluster.clock.wall()) : undefined;
    if (status && this.options.keepsDeadline) status.deadline = this.#shown!.deadline;
    return {
      tests: compiledTests(plan),
      run: new Run(plan, this.options, resumed ?? status),
      status: status && { ...status, release },
    };
  }

  /** Returns when to do so again. */
  #stepRun(): number {
    const current = this.#current;
    if (!current?.run || current.run.closed) return Infinity;
    const { status, requeueAt } = current.run.step(this.#overridden);
    if (status) current.status = { ...status, release: current.release };
    if (current.run.closed) current.details = detailsOf(current.run);
    return requeueAt;
  }

  /** While the source names the current release. */
  #confirmed(now: number): Step {
    const { status, replaced } = this.#current!;
    if (status && status.phase !== "Waiting" && !this.#isConfirmed(status, now)) {
      // A success that no longer holds must not stand until that look is answered.
      const isUndone = this.#shown?.phase === "Succeeded" && status.phase !== "Succeeded";
      const wall = this.options.cluster.clock.wall();
      return {
        status: isUndone ? asWaiting(this.plan, status, wall) : undefined,
        requeueAt: Infinity,
      };
    }
    this.#hold = undefined;
    if (status?.phase !== "Waiting" || replaced === undefined)
      return { status, requeueAt: Infinity };
    const note = `replaces release ${quote(replaced)}, whose run had not ended`;
    const message = plainText(`${plainText(status.message, 800)} (${note})`);
    return { status: { ...status, message }, requeueAt: Infinity };
  }

  #isConfirmed(status: RunStatus, now: number): boolean {
    const key = claimOf(status);
    const isShown = this.#shown?.release === status.release && key === claimOf(this.#shown);
    if (!this.#source || isShown) return true;
    if (this.#claim?.key !== key) {
      this.#claim = { key, at: now };
      this.#source.demand(now);
    }
    return this.#source.confirmedAt >= this.#claim.at;
  }

  /** While the source names no release, or cannot be read. */
  #unconfirmed(sight: Exclude<Sight, { type: "known" }>, now: number): Step {
    const until = "since" in sight ? sight.since + this.#patience(sight.type) : -Infinity;
    return now < until ? { requeueAt: until } : this.#held(sight.why, now);
  }

  /** How long what is shown may stand. As with a target, an error undoes a success, but not a failure. */
  #patience(type: "unseen" | "failing"): number {
    const shown = this.#shown;
    if (!shown) return type === "unseen" ? PATIENCE.fresh : 0;
    if (!isVerdictOf(this.#current?.status ?? shown, shown))
      return type === "unseen" ? PATIENCE.resumed : 0;
    if (shown.phase !== "Succeeded") return Infinity;
    return type === "failing" && this.plan.continuous
      ? Math.min(this.plan.closeAfter, GRACE)
      : GRACE;
  }

  #held(why: string, now: number): Step {
    this.#hold ??= new ReleaseHold(this.plan, this.options, this.#source!, this.#shown);
    return this.#hold.step(why, this.#current?.status ?? this.#shown, now);
  }
}

/** Whether `shown` is a verdict about a release, which its run has not taken back. */
function isVerdictOf(run: RunStatus, shown: RunStatus): boolean {
  const stands = run.completionTime !== undefined && run.completionTime === shown.completionTime;
  return stands && shown.release !== undefined && !lacksRelease(shown);
}

function detailsOf({ blockers, counts, causes }: Run): Details {
  return { blockers, counts, causes };
}

function isSuccessOf(release: string, status: LastStatus | undefined): boolean {
  return status?.phase === "Succeeded" && status.release === release;
}

function unfinished(status: LastStatus | undefined): string | undefined {
  return status?.phase === "Waiting" && !lacksRelease(status) ? status.release : undefined;
}

function given({ release }: Plan): Sight {
  return { type: "known", release: release!.value!.trim() };
}
