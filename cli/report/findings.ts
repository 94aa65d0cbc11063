// What blocks a wait, with each cause said once. Pure.
import { plainText } from "../../capabilities/base/text";
import { NOT_STARTED } from "../../capabilities/engine/run-status";
import { formatDuration } from "../../capabilities/expr/duration";
import { blame } from "../../capabilities/readiness/causes/blame";
import { describeCause, type Cause } from "../../capabilities/readiness/causes/cause";
import { sharedKeys } from "./alike";
import { isBlocking, type Standing, type TargetStanding } from "./standing";

/** An object or a target that is to blame. Its text is not yet safe to print. */
export interface Finding extends Standing {
  /** Others with the same trouble. */
  alike: Standing[];
  /** Others that only wait for the same causes. */
  blocks: Set<Standing>;
}

/** Worst first. Everything that blocks is one of them, or is named by one. */
export function findingsOf(targets: TargetStanding[]): Finding[] {
  const all = targets
    .filter(isBlocking)
    .flatMap(target => [...target.members, ...(target.redundant ? [] : [target])]);
  const blamed = blame(all);
  const findings = new Map<Standing, Finding>();
  const shared = sharedKeys(all.flatMap(({ causes }) => causes));
  const byTrouble = new Map<string, Finding>();
  for (const each of all) {
    const causes = each.causes.filter(({ id }) => blamed.get(id)!.on === each);
    if (causes.length === 0 && each.causes.length > 0) continue;
    const trouble = `${each.state} ${troubleOf(each.message, causes, shared)}`;
    const first = byTrouble.get(trouble);
    const finding = first ?? { ...each, causes, alike: [], blocks: new Set() };
    first?.alike.push(each);
    byTrouble.set(trouble, finding);
    findings.set(each, finding);
  }
  for (const each of all) {
    for (const cause of each.causes) {
      const { on } = blamed.get(cause.id)!;
      if (on !== each) nameUnder(findings.get(on)!, each, cause);
    }
  }
  return [...new Set(findings.values())].sort((a, b) => gravityOf(b) - gravityOf(a));
}

/** The same for those that have the same trouble. */
function troubleOf(message: string, causes: Cause[], shared: Map<string, string>): string {
  if (!causes.some(cause => isBelow(cause) || shared.has(cause.id))) return message;
  return causes.map(({ id }) => shared.get(id) ?? id).join("\n");
}

/** The pods of one workload share a cause, without one of them blocking another. */
function nameUnder(finding: Finding, other: Standing, cause: Cause): void {
  if (isBelow(cause) || finding.causes.some(isBelow)) finding.blocks.add(other);
  else finding.alike.push(other);
}

function isBelow({ path }: Cause): boolean {
  return path.length > 1;
}

/** What needs a hand comes before what may end by itself. */
function gravityOf({ state, reason, causes }: Finding): number {
  if (state === "Failed") return 4;
  if (causes.some(({ passing }) => !passing)) return 3;
  if (PASSING.includes(reason)) return 0;
  return causes.some(isBelow) ? 1 : 2;
}

/** Reasons that nearly always give way within seconds. */
export const PASSING = ["Looking", "NeedsOtherObjects", "Stabilizing", "Throttled", NOT_STARTED];

/** The lines that go under a finding. Each list is cut to `most`. With `now`, causes have their age. */
export function detailsOf(finding: Finding, most: number, now?: number): string[] {
  const { message, alike, blocks } = finding;
  const causes = finding.causes.filter(
    cause => isBelow(cause) && !message.includes(describeCause(cause)),
  );
  return [
    ...causes
      .slice(0, most)
      .map(cause => `cause: ${plainText(describeCause(cause))}${extentOf(cause, now)}`),
    ...(causes.length > most ? [`and ${causes.length - most} more causes`] : []),
    ...(alike.length > 0 ? [`the same for ${namesOf(alike, most)}`] : []),
    ...(blocks.size > 0 ? [`also blocks ${namesOf([...blocks], most)}`] : []),
  ];
}

/** For where those with the same trouble have lines of their own, which lack only a cause below them. */
export function briefDetailsOf(finding: Finding, now?: number): string[] {
  return detailsOf(finding.causes.some(isBelow) ? finding : { ...finding, alike: [] }, 3, now);
}

function extentOf({ count, since = "" }: Cause, now = NaN): string {
  const minutes = Math.floor((now - Date.parse(since)) / 60_000);
  const parts = [
    ...(count > 1 ? [`${count} pods`] : []),
    ...(minutes > 0 ? [`for ${formatDuration(minutes * 60_000)}`] : []),
  ];
  return parts.length > 0 ? ` (${parts.join(", ")})` : "";
}

function namesOf(all: Standing[], most: number): string {
  const names = all.slice(0, most).map(({ name }) => plainText(name));
  return names.join(", ") + (all.length > most ? ` and ${all.length - most} more` : "");
}
