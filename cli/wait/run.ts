import { partition } from "ramda";
import { systemClock } from "../../capabilities/base/clock";
import { errorText } from "../../capabilities/base/text";
import type { ApiClient } from "../../capabilities/kube/client";
import { connect } from "../../capabilities/kube/cluster";
import { hasCode, LookError } from "../../capabilities/kube/errors";
import { versionOf } from "../../capabilities/kube/version";
import type { ClusterFlags } from "../cluster-flags";
import { openConnection } from "../connect";
import { EXIT } from "../exit-codes";
import { isRequest, readManifests, type Manifest } from "../input/manifests";
import type { InputFlags } from "../input/options";
import { planOf } from "../input/requests";
import { reporter, TICK, type Ending, type Reporter } from "../report";
import type { ReportFlags } from "../report/options";
import { exitOnSignals } from "../signals";
import { applyAll, type Destination } from "./apply";
import { findRequest, requestNames } from "./find";
import { RequestFollower, type Start } from "./follow";
import { endingOf, stageOf, waitOf, type Limits, type Progress } from "./progress";
import { withRelease } from "./release";
import { startApplied, startNamed, type Starter } from "./start";

export interface WaitFlags extends ClusterFlags, InputFlags, ReportFlags {
  fresh?: boolean;
  release?: string;
  timeout?: number;
  maxOutage: number;
}

/** Returns the exit code. */
export async function runWait(texts: string[], flags: WaitFlags): Promise<number> {
  exitOnSignals();
  const names = requestNames(texts);
  const manifests = names.length === 0 ? requestsLast(await readManifests(flags)) : undefined;
  const { client, namespace, server } = await openConnection(flags, flags.timeout);
  const report = reporter(flags, client);
  const to = { client, namespace, insist: Boolean(flags.namespace), note: report.note };
  const starter = { ...to, fresh: flags.fresh };
  let starts = await (manifests ? fromFiles(manifests, starter) : fromNames(names, starter)).catch(
    (error: unknown) => Promise.reject(explained(error, server)),
  );
  const limits = { ...flags, started: Date.now() };
  for (;;) {
    starts = await Promise.all(starts.map(start => withRelease(start, client, flags.release)));
    const { progress, ending } = await followAll(client, starts, limits, report);
    const next = ending.error ? undefined : await confirmAll(starts, progress);
    if (!next) {
      const waits = progress.map(each => waitOf(each, Date.now()));
      return report.close(waits, ending).then(() => ending.code);
    }
    starts = next;
  }
}

async function fromFiles(manifests: Manifest[], to: Destination & Starter): Promise<Start[]> {
  const { requests, written } = await applyAll(manifests, to);
  return Promise.all(requests.map(request => startApplied(request, written, to)));
}

async function fromNames(names: string[], to: Destination & Starter): Promise<Start[]> {
  const found = await Promise.all(names.map(name => findRequest(to.client, to.namespace, name)));
  return Promise.all(found.map(start => startNamed(start, to)));
}

/** Where to go on from, if a verdict did not hold. A new run has no `confirm`, so this ends. */
async function confirmAll(starts: Start[], progress: Progress[]): Promise<Start[] | undefined> {
  const renewed = await Promise.all(
    progress.map((each, index) =>
      ["Succeeded", "Failed", "TimedOut"].includes(stageOf(each, Date.now()))
        ? starts[index]!.confirm?.(each.request)
        : undefined,
    ),
  );
  if (!renewed.some(Boolean)) return undefined;
  return progress.map(
    ({ request }, index) =>
      renewed[index] ?? { ...starts[index], request, version: versionOf(request) },
  );
}

/** So that none is judged on what the same files are about to change. */
function requestsLast(manifests: Manifest[]): Manifest[] {
  const [requests, others] = partition(isRequest, manifests);
  for (const request of requests) planOf(request);
  if (requests.length > 0) return [...others, ...requests];
  throw new Error("-f: there is no WaitRequest to follow, so nothing was applied");
}

function explained(error: unknown, server: string): unknown {
  if (hasCode(error, 401)) return new Error(`${server} refused the credentials: sign in again`);
  const lost = error instanceof LookError && /^Api(Unreachable|Timeout)$/.test(error.reason);
  return lost ? new Error(`${server}: ${error.message}`) : error;
}

function followAll(
  client: ApiClient,
  starts: Start[],
  limits: Limits,
  report: Reporter,
): Promise<{ progress: Progress[]; ending: Ending }> {
  const cluster = connect(client, systemClock);
  let ended = false;
  let due: NodeJS.Immediate | undefined;
  return new Promise(resolve => {
    const followers = starts.map(start => new RequestFollower(cluster, start, reviewSoon));
    const progress = (): Progress[] => followers.map(follower => follower.progress);
    const timer = setInterval(review, TICK);

    /** A review takes in every request, so changes that come together share one. */
    function reviewSoon(): void {
      due ??= setImmediate(review);
    }

    function review(): void {
      due = undefined;
      if (ended) return;
      const denial = followers.find(follower => follower.denial)?.denial;
      const ending = denial
        ? { code: EXIT.noVerdict, error: errorText(denial) }
        : endingOf(progress(), limits, Date.now());
      if (!ending) return report.show(progress().map(each => waitOf(each, Date.now())));
      ended = true;
      cluster.informers.close();
      clearInterval(timer);
      resolve({ progress: progress(), ending });
    }

    review();
  });
}
