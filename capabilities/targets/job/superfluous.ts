// Which of a request's Jobs are to go. Pure.
import { groupBy } from "ramda";
import type { KubeObject } from "../../kube/objects";
import { isTerminating } from "../../readiness/identity";
import { jobHasOutcome, jobHasFailed } from "../../readiness/runs";
import { TARGET_LABEL } from "./manifest";

/**
 * `current` names the Jobs of the present run. Of those that have ended, each target keeps its latest
 * failure and its latest success, for their logs.
 */
export function superfluous(jobs: KubeObject[], current: string[], isOpen: boolean): KubeObject[] {
  const isCurrent = (job: KubeObject): boolean => current.includes(job.metadata.name);
  const rank = (job: KubeObject): string =>
    `${Number(isCurrent(job))} ${job.metadata.creationTimestamp} ${job.metadata.name}`;
  const present = jobs.filter(job => !isTerminating(job));
  const ended = groupBy(
    job => `${job.metadata.labels?.[TARGET_LABEL]} ${jobHasFailed(job)}`,
    present.filter(jobHasOutcome).sort((a, b) => (rank(a) < rank(b) ? 1 : -1)),
  );
  return [
    ...present.filter(job => !jobHasOutcome(job) && !(isOpen && isCurrent(job))),
    ...Object.values(ended).flatMap((each = []) => each.slice(1)),
  ];
}
