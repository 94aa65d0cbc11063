import { fewOf } from "../../base/text";
import { failed, met, pending, withNote, type State, type Result } from "../../readiness/result";
import { within } from "./label";
import type { Fate } from "./removed-kind";
import { namesOf, type ResourceSpec } from "./schema";
import type { Summary } from "./tally";

/** The kind is not served, or its name fits several. */
export interface Unresolved {
  candidates: string[];
  unavailable: string[];
  /** A kind that is served, and that this one may be a slip for. */
  nearMiss?: string;
  /** Set if it was served earlier in this wait for deletion. */
  fate?: Fate;
}

export interface Found extends Summary {
  deleting: boolean;
  /** See `Tests.namespace`. */
  namespace?: string;
  notes: string[];
}

export type Seen = Unresolved | Found;

export function judgeResource(spec: ResourceSpec, seen: Seen): Result {
  if ("candidates" in seen) return judgeUnresolved(spec, seen);
  const result = seen.notes.reduce(withNote, judgeFound(spec, seen));
  return spec.failOn?.length ? { ...result, alarm: alarmOf(result, seen) } : result;
}

/** A failure that is not `failOn`'s, such as a Job's own, waits for no `failureThreshold`. */
function alarmOf({ state }: Result, { first, counts }: Found): boolean | undefined {
  if (state === "Failed") return first.Failed.every(({ alarm }) => alarm) || undefined;
  const isClear = first.Pending.every(({ alarm }) => alarm === false);
  return isClear && counts.Met + counts.Pending > 0 ? false : undefined;
}

function judgeFound(spec: ResourceSpec, seen: Found): Result {
  const names = namesOf(spec);
  const only = names?.length === 1 ? Object.values(seen.first).flat()[0] : undefined;
  if (only) return { state: only.state, reason: only.reason, message: only.message };
  const least = names ? names.length : (spec.minCount ?? 1);
  const result = seen.deleting && !names ? judgeEmptying(seen) : judgeSet(spec, seen, least);
  if (result.state === "Failed" && seen.failuresSuperseded) {
    return pending(
      "RolloutUnfinished",
      `${result.message}; that is from before the present rollout`,
    );
  }
  if (!seen.hold || result.state !== "Met") return result;
  return { ...seen.hold, message: `${result.message}, but ${seen.hold.message}` };
}

function judgeUnresolved(spec: ResourceSpec, seen: Unresolved): Result {
  if (seen.fate === "removed")
    return met("KindRemoved", `kind ${spec.kind} was removed, with its objects`);
  if (seen.fate === "unserved") {
    const why = "is no longer served, but it is still defined, so its objects may still exist";
    return pending("KindNotServed", `kind ${spec.kind} ${why}`);
  }
  if (seen.candidates.length > 0) {
    const candidates = seen.candidates.join(", ");
    return pending("AmbiguousKind", `kind ${spec.kind} is ambiguous; use one of ${candidates}`);
  }
  const where = spec.apiVersion ? ` in ${spec.apiVersion}` : "";
  const silent =
    seen.unavailable.length > 0 ? ` (unavailable: ${seen.unavailable.join(", ")})` : "";
  const hint = seen.nearMiss ? `; did you mean ${seen.nearMiss}?` : "";
  return pending("KindNotServed", `kind ${spec.kind} is not served${where}${silent}${hint}`);
}

function judgeEmptying(seen: Found): Result {
  const { Pending, Failed } = seen.counts;
  if (Failed > 0) return blockedBy(seen, "Failed", `${Failed} failed`);
  if (Pending > 0) return blockedBy(seen, "Pending", `${Pending} left`);
  return met("Deleted", `nothing matches${within(seen.namespace)}`);
}

function judgeSet(spec: ResourceSpec, seen: Found, minCount: number): Result {
  const { Met, Pending, Failed } = seen.counts;
  const total = Met + Pending + Failed;
  // Members that are promised by minCount but not here yet may still be met.
  const expected = Math.max(total, minCount);
  const needed = neededOf(spec.atLeast, expected);
  const leftOut = seen.ignored > 0 ? ` (${seen.ignored} ignored: finished or terminating)` : "";
  const score = `${Met} of ${total} met${spec.atLeast === undefined ? "" : `, ${needed} needed`}${leftOut}`;
  if (Failed > 0 && expected >= needed && expected - Failed < needed) {
    return blockedBy(seen, "Failed", score);
  }
  if (total < minCount) {
    return tooFew(seen, `${total} matched, ${minCount} needed${within(seen.namespace)}${leftOut}`);
  }
  if (Met < needed) return blockedBy(seen, "Pending", score);
  const message =
    total === 0 ? `0 matched${within(seen.namespace)}, which minCount allows${leftOut}` : score;
  return { ...met("Met", message), members: total };
}

function tooFew(seen: Found, score: string): Result {
  const empty = Object.values(seen.counts).every(count => count === 0);
  return { ...blockedBy(seen, "Pending", score), reason: empty ? "NoMatch" : "TooFew" };
}

function neededOf(atLeast: ResourceSpec["atLeast"], size: number): number {
  if (atLeast === undefined) return size;
  const percent = String(atLeast).endsWith("%");
  return percent ? Math.ceil((size * parseInt(String(atLeast))) / 100) : Number(atLeast);
}

function blockedBy({ first, counts }: Found, state: Exclude<State, "Met">, score: string): Result {
  const named = first[state].map(({ key, message }) => `${key}: ${message}`);
  const message = named.length > 0 ? `${score}; ${fewOf(named, counts[state])}` : score;
  return (state === "Failed" ? failed : pending)(first[state][0]?.reason ?? "TooFew", message);
}
