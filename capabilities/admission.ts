import { a, Capability } from "pepr";
import { whyNarrowed } from "./api/author";
import { onlyWindsDown, sizeProblems } from "./api/limits";
import { readSpec, readUncompiled } from "./api/plan";
import { selfReferences } from "./api/self-reference";
import { WAIT_REQUESTS } from "./api/wait-request";
import { sleep } from "./base/clock";
import { errorText, plainText } from "./base/text";
import type { User } from "./kube/access-review";
import type { Cluster } from "./kube/cluster";
import { withTimeout } from "./kube/timeout";
import type { Specs } from "./manager/pepr-body";
import { FairLimiter } from "./targets/shared/fair-limiter";
import { admissions } from "./telemetry/metrics";
import { checkArgo } from "./webhook/argo-check";
import { asAuthor, isAuthoring, recordProblem } from "./webhook/author";
import { authorize } from "./webhook/authorize";
import { checkOverride, mayRepeatActions, onlyOverrides } from "./webhook/override";
import { warner } from "./webhook/warn";

const MOST_REASONS = 64;
/** The API server gives up on the webhook after 10 s, and then says nothing of why. */
const REVIEW_LIMIT = 7_000;
/** Bytes of JSON that one namespace may have under review. */
const MOST_IN_FLIGHT = 12 * 2 ** 20;

interface Review {
  result: "admitted" | "invalid" | "forbidden" | "throttled" | "error";
  /** The warnings, if it is admitted. */
  reasons: string[];
}

interface Turn {
  user: User;
  namespace: string;
  signal: AbortSignal;
}

/** The request may be fine, but its namespace asks too much just now. */
class Overloaded extends Error {}

/** Refuses what the schema cannot. The API server calls it only when `spec` or the author's record changes. */
export function admissionCapability(
  cluster: Cluster,
  trustedAuthors: string[],
  authors: { recording: boolean },
): Capability {
  const capability = new Capability({
    name: "admission",
    description: "Checks a WaitRequest's syntax, and its author's rights",
  });
  const review = bounded(cluster, reviewer(cluster, trustedAuthors, authors));
  capability
    .When(a.GenericKind, WAIT_REQUESTS)
    .IsCreatedOrUpdated()
    .Validate(async request => {
      const asked = request.Request as typeof request.Request & { specs?: Specs };
      const { userInfo: user, namespace = "" } = asked;
      const { spec, metadata } = request.Raw;
      const specs = asked.specs ?? {
        spec,
        metadata,
        oldSpec: undefined,
        oldMetadata: undefined,
        bytes: 0,
      };
      const { result, reasons } = await review(specs, user, namespace).catch(failure);
      admissions.inc({ result });
      return result === "admitted" ? request.Approve(reasons) : request.Deny(denial(reasons));
    });
  return capability;
}

/** Refuses a review that its namespace has no room for, or that takes too long. */
export function bounded(
  { clock }: Cluster,
  review: (specs: Specs, turn: Turn) => Promise<Review>,
): (specs: Specs, user: User, namespace: string) => Promise<Review> {
  const inFlight = new Map<string, number>();
  return async (specs, user, namespace) => {
    const bytes = (inFlight.get(namespace) ?? 0) + specs.bytes;
    if (bytes > MOST_IN_FLIGHT)
      throw new Overloaded(`too many requests of namespace ${namespace} are being checked at once`);
    inFlight.set(namespace, bytes);
    const reason = (): Error =>
      new Overloaded(
        `the check did not end within ${REVIEW_LIMIT / 1000}s: namespace ${namespace} has many requests being checked, or the API server is slow`,
      );
    const limits = { clock, reason, signal: new AbortController().signal };
    try {
      return await withTimeout(
        signal => review(specs, { user, namespace, signal }),
        REVIEW_LIMIT,
        limits,
      );
    } finally {
      const left = (inFlight.get(namespace) ?? 0) - specs.bytes;
      if (left > 0) inFlight.set(namespace, left);
      else inFlight.delete(namespace);
    }
  };
}

function reviewer(
  cluster: Cluster,
  trustedAuthors: string[],
  authors: { recording: boolean },
): (specs: Specs, turn: Turn) => Promise<Review> {
  const reviewSpec = specReviewer(cluster, trustedAuthors);
  return async (specs, turn) => {
    const forged = recordProblem(specs, turn.user, authors.recording);
    if (forged) return { result: "forbidden", reasons: [forged] };
    const { refusal, warning = [] } = checkOverride(specs, cluster.clock.wall());
    if (refusal) return { result: "invalid", reasons: [refusal] };
    if (onlyOverrides(specs) && !mayRepeatActions(specs))
      return { result: "admitted", reasons: [warning].flat() };
    const { result, reasons } = await reviewSpec(specs, turn);
    return { result, reasons: result === "admitted" ? [warning, reasons].flat() : reasons };
  };
}

function specReviewer(
  cluster: Cluster,
  trustedAuthors: string[],
): (specs: Specs, turn: Turn) => Promise<Review> {
  const warn = warner(cluster);
  // Compiling blocks the thread, so a namespace gets one spec read in each turn of the event loop.
  const reading = new FairLimiter({ total: Infinity, perNamespace: 1 });
  return async (specs, turn) => {
    const oversized = sizeProblems(specs.spec).map(({ field, message }) => `${field}: ${message}`);
    // One that was stored before there were limits must not be impossible to stop.
    if (oversized.length > 0 && !onlyWindsDown(specs.oldSpec, specs.spec))
      return { result: "invalid", reasons: oversized };
    const circular = circularProblems(specs);
    if (circular.length > 0) return { result: "invalid", reasons: circular };
    const read = await reading.run(turn.namespace, turn.signal, async () => {
      await sleep(cluster.clock, 0);
      return (oversized.length > 0 ? readUncompiled : readSpec)(specs.spec);
    });
    if ("problems" in read) return { result: "invalid", reasons: read.problems };
    // What is stored must stay open to cancel, a TTL and a rerun.
    const narrowed = isAuthoring(specs)
      ? whyNarrowed(asAuthor(turn.user, specs.metadata), turn.namespace, trustedAuthors)
      : undefined;
    const reasons = await authorize(cluster, read.plan, { ...turn, narrowed });
    if (reasons.length > 0) return { result: "forbidden", reasons };
    const argo = await checkArgo(cluster.client, specs, turn);
    if (argo.refusal) return { result: "invalid", reasons: [argo.refusal] };
    const warnings = oversized.length > 0 ? [] : await warn(read.plan, turn);
    return { result: "admitted", reasons: [argo.warning ?? [], warnings].flat() };
  };
}

/** One that is stored already must stay open to cancel and a TTL. */
function circularProblems(specs: Specs): string[] {
  const problems = selfReferences(specs.spec, specs.metadata);
  const stands = problems.length > 0 && isAuthoring(specs);
  return stands ? problems.map(({ field, message }) => `${field}: ${message}`) : [];
}

/** Pepr would lose a thrown error's message. */
function failure(error: unknown): Review {
  return error instanceof Overloaded
    ? { result: "throttled", reasons: [`${error.message}; try again in a few seconds`] }
    : { result: "error", reasons: [`could not check the request; try again: ${errorText(error)}`] };
}

function denial(reasons: string[]): string {
  const rest = reasons.length - MOST_REASONS;
  const shown = reasons.slice(0, MOST_REASONS).map(reason => plainText(reason, 4_096));
  return [...shown, ...(rest > 0 ? [`and ${rest} more`] : [])].join("; ");
}
