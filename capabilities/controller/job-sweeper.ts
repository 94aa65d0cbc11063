import { equals } from "ramda";
import { isOverridden } from "../api/override";
import { ownStatus, requestPath, type WaitRequest } from "../api/wait-request";
import { errorText } from "../base/text";
import { NO_RELEASE } from "../engine/release-status";
import { hasCode, ignoreNotFound } from "../kube/errors";
import { pathOf, type KubeObject } from "../kube/objects";
import type { WriterContext } from "../status/known-requests";
import { CREATE_LIMIT, deleteJob } from "../targets/job/calls";
import { JOBS, REQUEST_LABEL } from "../targets/job/manifest";
import { readJobMemory } from "../targets/job/memory";
import { superfluous } from "../targets/job/superfluous";
import { log } from "../telemetry/log";

/** By then, a create that was on its way when its run or its leader ended has landed. */
const AGAIN = CREATE_LIMIT + 2_000;

/** Deletes the Jobs that no run waits for. It goes by what is stored, so a crash loses no deletion. */
export class JobSweeper {
  constructor(private readonly context: WriterContext) {}

  /** For what an earlier leader left undone. */
  start(): void {
    this.#twice("jobs all", undefined, async () => {
      for (const { metadata } of await this.#list(undefined, REQUEST_LABEL)) {
        const request = this.context.requests.get(metadata.labels![REQUEST_LABEL]!);
        if (request) this.#schedule(request);
      }
    });
  }

  onChange(next: WaitRequest, previous = next): void {
    const before = jobsOf(previous);
    if (before.length === 0) return;
    if (isOpen(previous) !== isOpen(next) || !equals(before, jobsOf(next))) this.#schedule(next);
  }

  #schedule(request: WaitRequest): void {
    const { uid, namespace } = request.metadata;
    this.#twice(`jobs ${uid}`, namespace, () => this.#sweep(request));
  }

  #twice(key: string, namespace: string | undefined, work: () => Promise<void>): void {
    const task = (): Promise<void> =>
      work().catch((error: unknown) => {
        if (!hasCode(error, 403)) throw error;
        log[namespace ? "warn" : "debug"]({ error: errorText(error) }, "cannot clean up Jobs");
      });
    this.context.queue.add(key, task, { namespace });
    this.context.queue.add(`${key} again`, task, { namespace, delay: AGAIN });
  }

  async #sweep(request: WaitRequest): Promise<void> {
    const { client } = this.context;
    const { uid, namespace } = request.metadata;
    const jobs = await this.#list(namespace, `${REQUEST_LABEL}=${uid}`);
    if (jobs.length === 0) return;
    // Status names a Job before it is created, so a read after the list knows all that are current.
    const live = await client
      .call<WaitRequest>({ path: requestPath(request) })
      .catch(ignoreNotFound);
    if (live?.metadata.uid !== uid) return;
    for (const { metadata } of superfluous(jobs, jobsOf(live), isOpen(live)))
      await deleteJob({ client, namespace }, metadata);
  }

  async #list(namespace: string | undefined, labelSelector: string): Promise<KubeObject[]> {
    const call = { path: pathOf({ resource: JOBS, namespace }), query: { labelSelector } };
    return (await this.context.client.call<{ items?: KubeObject[] }>(call)).items ?? [];
  }
}

function jobsOf(request: WaitRequest): string[] {
  return (ownStatus(request)?.targets ?? []).flatMap(it => readJobMemory(it.memory)?.job ?? []);
}

/** Whether the run that its status is about can still use a Job's result. */
function isOpen({ spec, status }: WaitRequest): boolean {
  if (status?.phase === "Cancelled") return false;
  const goesOn = status?.phase === "Waiting" || spec.mode === "Continuous" || isOverridden(status);
  return goesOn || (status?.targets ?? []).some(({ reason }) => reason === NO_RELEASE);
}
