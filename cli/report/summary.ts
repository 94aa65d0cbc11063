// A wait as people are shown it. Pure.
import { at } from "../../capabilities/base/json";
import { plainText } from "../../capabilities/base/text";
import { NOT_STARTED } from "../../capabilities/engine/run-status";
import { formatDuration } from "../../capabilities/expr/duration";
import { findingsOf, PASSING, type Finding } from "./findings";
import { progressOf, standingsOf, type TargetStanding } from "./standing";
import type { Times } from "./stopwatch";
import type { Wait } from "./wait";

/** The most that a WaitRequest can have, so all of a request's targets are always shown. */
export const MOST_TARGETS = 32;

/** What the wrong cluster or namespace looks like. */
const ABSENT = ["NotFound", "NoMatch", "KindNotServed"];

/** Its own text is safe to print. That of its targets and findings is not yet. */
export interface Summary {
  /** Tells requests apart: it has the namespace if they are in several. */
  name?: string;
  stage: Wait["stage"];
  /** Like `1/3 met`. */
  met?: string;
  /** Like `4m10s left` or `after 12s`. */
  clock?: string;
  /** Says how old a stored verdict is. */
  age?: string;
  /** The operator's message. */
  message?: string;
  trouble?: string;
  /** Where it looked, if something was not there. */
  place?: string;
  targets: TargetStanding[];
  findings: Finding[];
  /** Like `12s`, for the target at that index. Undefined under a second. */
  took(at: number): string | undefined;
  /** It runs in this process, where nothing limits how often it changes. */
  local: boolean;
  holds?: boolean;
}

type Parts = Pick<Summary, "met" | "place" | "targets" | "findings">;

/** A wait of thousands of objects is shown ten times a second, and changes far less often. */
const known = new WeakMap<Wait, Parts>();

export function summarize(waits: Wait[], now: number, times?: Times): Summary[] {
  const names = namesOf(waits);
  return waits.map((wait, index) => {
    const { stage, status, trouble, holds } = wait;
    if (!known.has(wait)) known.set(wait, partsOf(wait));
    return {
      ...known.get(wait)!,
      name: names[index],
      stage,
      clock: status.phase && clockOf(wait, now),
      age: ageOf(wait, now),
      message: status.message && plainText(status.message),
      trouble: trouble && plainText(trouble),
      local: wait.blockers !== undefined,
      holds,
      took(target) {
        const time = times?.[index]?.[target] ?? 0;
        return time >= 1000 ? rounded(time) : undefined;
      },
    };
  });
}

function partsOf(wait: Wait): Parts {
  const targets = standingsOf(wait);
  // A failure ends the wait at once, often before the other targets have answered.
  const findings = findingsOf(targets).filter(
    ({ reason, state }) =>
      wait.stage !== "Failed" || state === "Failed" || !PASSING.includes(reason),
  );
  const progress = progressOf(wait);
  return {
    met: progress && `${plainText(progress)} met`,
    place: placeOf(wait, targets),
    targets,
    findings,
  };
}

function placeOf({ place, specs }: Wait, targets: TargetStanding[]): string | undefined {
  const missed = specs.filter((_, index) =>
    [targets[index], ...(targets[index]?.members ?? [])].some(each =>
      ABSENT.includes(each?.reason ?? ""),
    ),
  );
  if (!place || !missed.some(spec => at(spec, "resource"))) return undefined;
  const defaulted =
    !place.namespaceGiven && missed.some(spec => !at(spec, "resource", "namespace"));
  return plainText(defaulted ? `${place.cluster}, and no -n was given` : place.cluster);
}

/** What stands in for the targets' own lines: trouble, or why there are none, as for a refused spec. */
export function noteOf({ trouble, message, targets }: Summary): string | undefined {
  return trouble ?? (targets.some(({ reason }) => reason !== NOT_STARTED) ? undefined : message);
}

export function namesOf(waits: Wait[]): (string | undefined)[] {
  const spread = new Set(waits.flatMap(wait => (wait.name ? wait.namespace : []))).size > 1;
  return waits.map(
    ({ namespace, name }) => name && plainText(spread ? `${namespace}/${name}` : name),
  );
}

/** `text`, after the wait's name if it has one. */
export function about(name: string | undefined, text: string): string {
  return name ? `${name}: ${text}` : text;
}

export function ageOf({ stored, stage, status }: Wait, now: number): string | undefined {
  if (!stored || stage === "Waiting") return undefined;
  const age = now - Date.parse(status.completionTime ?? "");
  if (Number.isNaN(age)) return "this verdict was stored before the command began";
  const unit = age < 3_600_000 ? 1000 : 60_000;
  return `this verdict was stored ${rounded(Math.max(0, age), unit)} ago`;
}

function clockOf({ stage, status }: Wait, now: number): string | undefined {
  const { startTime = "", deadline = "", completionTime = "" } = status;
  if (stage === "Waiting") return `${rounded(Date.parse(deadline) - now || 0)} left`;
  const took = Date.parse(completionTime) - Date.parse(startTime);
  return took >= 0 ? `after ${rounded(took)}` : undefined;
}

function rounded(ms: number, unit = 1000): string {
  return formatDuration(Math.round(ms / unit) * unit);
}
