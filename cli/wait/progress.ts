// What is known of the requests, and when that ends the command. Pure.
import { isOverridden } from "../../capabilities/api/override";
import type { Phase, Status } from "../../capabilities/api/status";
import { currentPhase, type WaitRequest } from "../../capabilities/api/wait-request";
import { listAt, numberAt, textAt } from "../../capabilities/base/json";
import { quote } from "../../capabilities/base/text";
import { formatDuration, parseDuration } from "../../capabilities/expr/duration";
import { successExpiresAt } from "../../capabilities/readiness/expiry";
import { EXIT } from "../exit-codes";
import type { Ending } from "../report";
import type { Wait } from "../report/wait";

/** How long a request may go without a status before we say so. */
const PICK_UP = 5_000;
/** How long past its timeout a request may go without a verdict: enough for an operator's restart. */
const GRACE = 60_000;
/**
 * Each new run restarts the wait for `timeout` plus GRACE, but only this often, or a request that
 * keeps starting over would keep the command running for ever.
 */
const MOST_RENEWALS = 20;
const UNCONFIRMED =
  "no operator has confirmed that its success still holds: is the operator running?";

export interface Progress {
  request: WaitRequest;
  /** When we first saw this run. Our own clock, because the cluster's may differ. */
  since: number;
  renewals: number;
  /** See `Start.storedAt`. */
  storedAt?: string;
  /** With `insteadOf`, any run will do but the one with that `startTime`. */
  release?: { wanted: string; insteadOf?: string };
  /** A run for the release that is wanted was seen. */
  hasBegun?: boolean;
  deleted?: boolean;
  outage?: { since: number; cause: string };
}

/**
 * `Unseen`: no status is about this generation. `Expired`: a success that is past its
 * `validUntil`. `OtherRelease`: its status is not about the release that is wanted.
 * `Deleted`: gone without a verdict.
 */
export type Stage = Phase | "Unseen" | "Expired" | "OtherRelease" | "Deleted";

export interface Limits {
  started: number;
  timeout?: number;
  maxOutage: number;
}

export function begin(request: WaitRequest, now: number): Progress {
  return { request, since: now, renewals: 0 };
}

export function advance(before: Progress, request: WaitRequest, now: number): Progress {
  const [old, next] = [before.request.metadata, request.metadata];
  if (next.uid !== old.uid || next.generation < old.generation) return before;
  // Deletion raises the generation, but asks for no new run.
  if (next.deletionTimestamp && !isOpen(before, now)) return before;
  const renewed = runOf(request) !== runOf(before.request) && before.renewals < MOST_RENEWALS;
  const { release } = before;
  const wasWanted =
    release && !release.insteadOf && before.request.status?.release === release.wanted;
  return {
    ...before,
    request,
    ...(renewed && { since: now, renewals: before.renewals + 1 }),
    ...(wasWanted && { hasBegun: true }),
  };
}

function runOf({ metadata, status }: WaitRequest): string {
  return `${metadata.generation} ${status?.observedGeneration} ${status?.startTime}`;
}

const OPEN: Stage[] = ["Unseen", "Waiting", "Expired", "OtherRelease"];

export function stageOf(progress: Progress, now: number): Stage {
  const { request, deleted } = progress;
  const phase = isAboutAnother(progress) ? "OtherRelease" : (currentPhase(request) ?? "Unseen");
  const stage =
    phase === "Succeeded" && now >= (successExpiresAt(request) ?? Infinity) ? "Expired" : phase;
  return deleted && OPEN.includes(stage) ? "Deleted" : stage;
}

function isAboutAnother({ request, release }: Progress): boolean {
  const [phase, { status }] = [currentPhase(request), request];
  if (!release || !phase || isStopped(status!)) return false;
  if (!release.insteadOf) return status!.release !== release.wanted;
  // An override holds for whichever release comes.
  return status!.startTime === release.insteadOf && !isOverridden(status);
}

/** Whether no release would start it again: it was cancelled, or failed for a reason such as InvalidSpec. */
function isStopped({ phase, conditions }: Status): boolean {
  return phase === "Cancelled" || (phase === "Failed" && conditions?.[0]?.reason !== phase);
}

/** The release that is wanted has had its run, and is unlikely to come back. */
function isReplaced(progress: Progress): boolean {
  return Boolean(progress.hasBegun && progress.request.status?.release) && isAboutAnother(progress);
}

function otherRelease(progress: Progress): string {
  const [{ status }, { release }] = [progress.request, progress];
  if (isReplaced(progress))
    return `release ${quote(release!.wanted)} was replaced by ${quote(status!.release!)}`;
  const now = status?.release ? `it is about ${quote(status.release)}` : status?.message;
  return `no run for release ${quote(release!.wanted)} has begun: ${now}`;
}

function isOpen(progress: Progress, now: number): boolean {
  return OPEN.includes(stageOf(progress, now));
}

/** Milliseconds to the deadline, negative once it has passed. */
export function timeLeft(progress: Progress, now: number): number | undefined {
  const deadline = stageOf(progress, now) === "Waiting" && progress.request.status?.deadline;
  return deadline ? Date.parse(deadline) - now : undefined;
}

/**
 * What is wrong apart from the targets. The text holds no time, so the plain display prints it
 * once.
 */
export function troubleOf(progress: Progress, now: number): string | undefined {
  const stage = stageOf(progress, now);
  if (stage === "Deleted") return "it was deleted before a verdict was seen";
  if (!isOpen(progress, now)) return undefined;
  if (progress.outage) return `${progress.outage.cause}; trying again`;
  if (stage === "Expired") return UNCONFIRMED;
  if (stage === "OtherRelease") return otherRelease(progress);
  if (stage === "Unseen" && now - progress.since >= PICK_UP) {
    return "no operator has picked this request up: is the operator running?";
  }
  const overdue = (timeLeft(progress, now) ?? 0) < -2 * PICK_UP;
  return overdue ? "the deadline has passed with no verdict: is the operator running?" : undefined;
}

export function waitOf(progress: Progress, now: number): Wait {
  const { metadata, spec, status } = progress.request;
  const stage = stageOf(progress, now);
  const isVoid = stage === "Unseen" || stage === "Expired" || stage === "OtherRelease";
  const current = currentPhase(progress.request) && !isVoid;
  return {
    name: metadata.name,
    namespace: metadata.namespace,
    stage: isVoid ? "Waiting" : stage,
    status: (current && status) || {},
    specs: spec.targets,
    holds: [spec, ...listAt(spec, "targets")].some(asksToHold),
    trouble: stage === "Succeeded" ? whyOpen(progress.request) : troubleOf(progress, now),
    ...(current && isStored(progress) && { stored: true }),
  };
}

function asksToHold(part: unknown): boolean {
  const threshold = numberAt(part, "successThreshold") ?? 1;
  return threshold > 1 || /[1-9]/.test(textAt(part, "stableFor") ?? "");
}

/** Of a success that its targets do not bear out. */
function whyOpen({ status }: WaitRequest): string | undefined {
  return isOverridden(status) || status?.unmetSince ? status?.message : undefined;
}

function isStored({ request, storedAt }: Progress): boolean {
  return Boolean(storedAt && currentPhase(request)) && storedAt === request.status?.completionTime;
}

export function endingOf(all: Progress[], limits: Limits, now: number): Ending | undefined {
  const stages = all.map(each => stageOf(each, now));
  if (stages.some(stage => ["Failed", "Cancelled", "Deleted"].includes(stage))) {
    return { code: EXIT.notMet };
  }
  if (stages.includes("TimedOut")) return { code: EXIT.timedOut };
  // During an outage, a request last seen as Succeeded may have gone back to Waiting.
  const unsure = all.filter(each => stageOf(each, now) !== "Succeeded" || each.outage);
  if (unsure.length === 0) return { code: EXIT.met };
  const error = unsure.map(each => reasonToGiveUp(each, limits, now)).find(Boolean);
  if (error) return { code: EXIT.noVerdict, error };
  if (limits.timeout === undefined || now - limits.started < limits.timeout) return undefined;
  const passed = `--timeout ${formatDuration(limits.timeout)} passed with no verdict`;
  const outage = unsure.find(each => each.outage)?.outage;
  if (outage) return { code: EXIT.noVerdict, error: `${passed}: ${outage.cause}` };
  return { code: EXIT.timedOut, error: passed };
}

function reasonToGiveUp(progress: Progress, limits: Limits, now: number): string | undefined {
  const { request, outage, since } = progress;
  if (outage) {
    if (now - outage.since < limits.maxOutage) return undefined;
    return `gave up after ${formatDuration(limits.maxOutage)}: ${outage.cause}`;
  }
  const expired = stageOf(progress, now) === "Expired";
  const from = expired ? Math.max(since, successExpiresAt(request)!) : since;
  if (now - from < timeoutOf(request) + GRACE && !isReplaced(progress)) return undefined;
  if (expired) return `${request.metadata.name}: ${UNCONFIRMED}`;
  if (isAboutAnother(progress)) return `${request.metadata.name}: ${otherRelease(progress)}`;
  const what = stageOf(progress, now) === "Unseen" ? "was never picked up" : "has no verdict";
  return `${request.metadata.name} ${what}, well past its timeout: is the operator running?`;
}

function timeoutOf({ spec }: WaitRequest): number {
  try {
    return parseDuration(String(spec.timeout));
  } catch {
    // An operator would fail such a request at once.
    return 0;
  }
}
