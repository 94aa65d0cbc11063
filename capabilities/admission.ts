import { Capability } from "pepr";
import { whyNarrowed } from "./api/author";
import { onlyWindsDown, sizeProblems } from "./api/limits";
import { readSpec, readUncompiled, type Plan } from "./api/plan";
import type { Spec } from "./api/spec";
import { inTurn, type CpuShare } from "./base/cpu-share";
import { errorText, plainText } from "./base/text";
import { readInPieces } from "./controller/read-in-pieces";
import type { User } from "./kube/access-review";
import type { Cluster } from "./kube/cluster";
import type { Specs } from "./manager/pepr-body";
import { WaitRequestModel } from "./model";
import { FairLimiter } from "./targets/shared/fair-limiter";
import { admissions } from "./telemetry/metrics";
import { checkArgo } from "./webhook/argo-check";
import { asAuthor, isAuthoring, recordProblem } from "./webhook/author";
import { authorize } from "./webhook/authorize";
import { OverBudget, ReviewBudget } from "./webhook/review-budget";
import { warner } from "./webhook/warn";

const MOST_REASONS = 64;

interface Review {
  result: "admitted" | "invalid" | "forbidden" | "throttled" | "error";
  /** The warnings, if it is admitted. */
  reasons: string[];
}

interface Turn {
  user: User;
  namespace: string;
  cpu: CpuShare;
  signal: AbortSignal;
}

type Read = { plan: Plan; compiled?: unknown[] } | { problems: string[] };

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
  const budget = new ReviewBudget(cluster.clock);
  const review = reviewer(cluster, trustedAuthors, authors);
  capability
    .When(WaitRequestModel)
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
      const { result, reasons } = await budget
        .run(namespace, specs.bytes, (cpu, signal) =>
          review(specs, { user, namespace, cpu, signal }),
        )
        .catch(failure);
      admissions.inc({ result });
      return result === "admitted" ? request.Approve(reasons) : request.Deny(denial(reasons));
    });
  return capability;
}

function reviewer(
  cluster: Cluster,
  trustedAuthors: string[],
  authors: { recording: boolean },
): (specs: Specs, turn: Turn) => Promise<Review> {
  const warn = warner(cluster);
  // If a namespace's specs all took turns, in a rush none would be done in time.
  const reading = new FairLimiter({ total: Infinity, perNamespace: 2 });
  return async (specs, turn) => {
    const forged = recordProblem(specs, turn.user, authors.recording);
    if (forged) return { result: "forbidden", reasons: [forged] };
    const read = await reading.run(turn.namespace, turn.signal, () => finish(check(specs), turn));
    if ("problems" in read) return { result: "invalid", reasons: read.problems };
    // What is stored must stay open to cancel, a TTL and a rerun.
    const narrowed = isAuthoring(specs)
      ? whyNarrowed(asAuthor(turn.user, specs.metadata), turn.namespace, trustedAuthors)
      : undefined;
    const reasons = await authorize(cluster, read.plan, { ...turn, narrowed });
    if (reasons.length > 0) return { result: "forbidden", reasons };
    const argo = await checkArgo(cluster.client, specs, turn);
    if (argo.refusal) return { result: "invalid", reasons: [argo.refusal] };
    const warnings = read.compiled && (await warn(read.plan, turn));
    // Up to here, so that the warnings find the tests still compiled.
    read.compiled = undefined;
    return { result: "admitted", reasons: [argo.warning ?? [], warnings ?? []].flat() };
  };
}

/** Yields between pieces. */
function* check({ spec, oldSpec }: Specs): Generator<void, Read> {
  const oversized = sizeProblems(spec);
  if (oversized.length === 0) return yield* readInPieces(spec as Spec, readSpec);
  yield;
  // One that was stored before there were limits must not be impossible to stop.
  if (!onlyWindsDown(oldSpec, spec))
    return { problems: oversized.map(({ field, message }) => `${field}: ${message}`) };
  yield;
  return readUncompiled(spec);
}

async function finish<T>(pieces: Generator<void, T>, { cpu, signal }: Turn): Promise<T> {
  for (;;) {
    const piece = await inTurn(cpu, () => pieces.next(), { signal });
    if (piece.done) return piece.value;
  }
}

/** Pepr would lose a thrown error's message. */
function failure(error: unknown): Review {
  return error instanceof OverBudget
    ? { result: "throttled", reasons: [`${error.message}; try again in a few seconds`] }
    : { result: "error", reasons: [`could not check the request; try again: ${errorText(error)}`] };
}

function denial(reasons: string[]): string {
  const rest = reasons.length - MOST_REASONS;
  const shown = reasons.slice(0, MOST_REASONS).map(reason => plainText(reason, 4_096));
  return [...shown, ...(rest > 0 ? [`and ${rest} more`] : [])].join("; ");
}
