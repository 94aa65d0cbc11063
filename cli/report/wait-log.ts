// What a log has said of one wait, and so what is news.
import { plainText } from "../../capabilities/base/text";
import { briefDetailsOf, PASSING, type Finding } from "./findings";
import { Pace } from "./pace";
import type { Standing, TargetStanding } from "./standing";
import { MOST_TARGETS, type Summary } from "./summary";

/** Of the members of one wait's sets, and of the targets of a very large wait. */
const MOST_BLOCKERS = 10;
/** In a wait with more targets, one that never blocked gets no line. Nor does a group of names. */
const FEW_TARGETS = 10;
/** After this many lines, a wait in this process is reported at a slowing pace. */
const BUSY = 100;
/** A reason that passes by itself is news only if it has not done so in this time. */
const PATIENCE = 5_000;

export function changeLine({ name, state, message }: Standing): string {
  return `${plainText(name)} is ${state}: ${plainText(message)}`;
}

export class WaitLog {
  readonly #pace = new Pace();
  #said = new Set<string>();
  #lines = 0;
  #progress?: { stage: string; met?: string };
  #isResting = false;
  /** By name: the targets that were said to block, and since when each has had a passing reason. */
  readonly #blocked = new Set<string>();
  #passingSince = new Map<string, number>();
  /** By such a reason. A slow server or machine holds up every target alike, so one speaks for all. */
  readonly #speakers = new Map<string, string>();
  #withholds = false;

  /** What has not been said of its targets. Each is lines that go together. */
  changes(summary: Summary, now: number, last: boolean): string[][] {
    const paced = !last && this.#isBusy(summary);
    this.#isResting = paced && !this.#pace.isDue(now);
    if (this.#isResting) return [];
    const saysAll = last && !["Succeeded", "Failed"].includes(summary.stage);
    const facts = this.#factsOf(summary, saysAll ? Infinity : now);
    const news = facts.filter(lines => !this.#said.has(lines.join("\n")));
    // A line is not said again only because what stood under it has moved to another.
    this.#said = new Set(
      facts.flatMap(lines => lines.map((_, at) => lines.slice(0, at + 1).join("\n"))),
    );
    this.#lines += news.flat().length;
    if (paced && news.length > 0) this.#pace.reported(now);
    return news;
  }

  /** Whether the line with its count is due after `changes`. It is then taken as said. */
  hasProgress({ name, stage, met, trouble }: Summary, changes: string[][]): boolean {
    // It would be the one word "Waiting".
    if (!name && !met && stage === "Waiting") return false;
    const [before, progress] = [this.#progress, { stage: `${stage} ${trouble}`, met }];
    // While the first answers come in, the count says nothing.
    const counts = changes.length > 0 || !(this.#withholds || this.#isResting);
    if (before?.stage === progress.stage && (before.met === met || !counts)) return false;
    this.#progress = progress;
    return true;
  }

  #isBusy({ local, stage, targets }: Summary): boolean {
    if (!local || stage !== "Waiting") return false;
    const unmet = targets.filter(({ state }) => state !== "Met");
    const members = unmet.reduce((sum, target) => sum + target.members.length, 0);
    const many = targets.length > MOST_TARGETS && unmet.length > MOST_BLOCKERS;
    return many || members > MOST_BLOCKERS || this.#lines > BUSY;
  }

  #factsOf(summary: Summary, now: number): string[][] {
    const { targets, findings, place } = summary;
    const worthSaying = this.#worthSaying(summary, now);
    const { shown, more } = pick(targets, worthSaying);
    const sets = shown.filter(at => targets[at]!.members.length > 0).length;
    const share = Math.max(1, Math.floor(MOST_BLOCKERS / sets));
    const blamed = new Map(findings.map(finding => [finding.name, finding]));
    const facts = shown.flatMap(at => {
      const target = targets[at]!;
      if (target.state !== "Met") this.#blocked.add(target.name);
      return targetFacts(target, share, blamed, summary.took(at));
    });
    return [
      ...facts,
      ...(more > 0 ? [[`and ${more} more targets are not met`]] : []),
      ...(place && summary.stage !== "Succeeded" ? [[place]] : []),
    ];
  }

  #isMetNews({ name, isGroup }: TargetStanding, among: number): boolean {
    return among <= (isGroup ? 1 : FEW_TARGETS) || this.#blocked.has(name);
  }

  /** The indexes of the targets. */
  #worthSaying({ targets, holds }: Summary, now: number): number[] {
    const before = this.#passingSince;
    const passes = ({ reason }: Standing): boolean =>
      PASSING.includes(reason) && !(holds && reason === "Stabilizing");
    this.#passingSince = new Map();
    this.#withholds = false;
    return [...targets.keys()].filter(at => {
      const target = targets[at]!;
      const { name, state, reason, members } = target;
      if (state === "Met") return this.#isMetNews(target, targets.length);
      if (now === Infinity || !(members.length > 0 ? members : [target]).every(passes)) return true;
      const since = before.get(name) ?? now;
      this.#passingSince.set(name, since);
      const speaks = now - since >= PATIENCE && (this.#speakers.get(reason) ?? name) === name;
      if (speaks) this.#speakers.set(reason, name);
      else this.#withholds = true;
      return speaks;
    });
  }
}

/** All of `indexes`, or of very many targets the worst that are not met. */
function pick(targets: Standing[], indexes: number[]): { shown: number[]; more: number } {
  if (targets.length <= MOST_TARGETS) return { shown: indexes, more: 0 };
  const unmet = ["Failed", "Pending"].flatMap(state =>
    indexes.filter(at => targets[at]!.state === state),
  );
  return { shown: unmet.slice(0, MOST_BLOCKERS), more: Math.max(0, unmet.length - MOST_BLOCKERS) };
}

function targetFacts(
  target: TargetStanding,
  share: number,
  blamed: Map<string, Finding>,
  took: string | undefined,
): string[][] {
  const linesOf = (item: Standing): string[] => {
    const finding = blamed.get(item.name);
    const details = finding ? briefDetailsOf(finding) : [];
    return [changeLine(item), ...details.map(line => `  ${line}`)];
  };
  const [name, more] = [plainText(target.name), target.members.length - share];
  return [
    linesOf(target),
    ...target.members.slice(0, share).map(member => linesOf(member).map(line => `  ${line}`)),
    ...(more > 0 ? [[`  and ${more} more of ${name}`]] : []),
    ...(took ? [[`${name} took ${took}`]] : []),
  ];
}
