// The Job that a CronJob's template gives for one run. Pure.
import { createHash } from "node:crypto";
import { assocPath } from "ramda";
import { at, listAt, textAt } from "../../base/json";
import type { KubeObject } from "../../kube/objects";

export const JOBS = { group: "batch", version: "v1", plural: "jobs", kind: "Job" };
export const CRON_JOBS = { ...JOBS, plural: "cronjobs", kind: "CronJob" };

/** On a stored request's Jobs: its UID, and the index of the target. */
export const REQUEST_LABEL = "waitrequest.dev/request-uid";
export const TARGET_LABEL = "waitrequest.dev/target";

const VARIABLE = "WAITREQUEST_RELEASE";
/** A Job's name is a label's value, and an indexed Job adds a number to it for a host name. */
const LONGEST_STEM = 40;

export interface Making {
  name: string;
  release?: string;
  /** Without one the CronJob owns the Job, as with kubectl, and its history limits clean it up. */
  request?: { name: string; uid: string; target: number };
  /** Leaves out the template's TTL. */
  lasting: boolean;
}

/** `run` is whatever tells this run and target from all others. */
export function jobName(cronJob: string, run: unknown[]): string {
  const stem = cronJob.slice(0, LONGEST_STEM).replaceAll(".", "-").replace(/-+$/, "");
  return `${stem}-${createHash("sha256").update(JSON.stringify(run)).digest("hex").slice(0, 10)}`;
}

/** As `kubectl create job --from` does, it takes the template's metadata and none of the CronJob's own. */
export function jobFrom(cronJob: KubeObject, { name, release, request, lasting }: Making): object {
  const template = at(cronJob, "spec", "jobTemplate");
  const [labels, annotations] = ["labels", "annotations"].map(
    key => at(template, "metadata", key) as object | undefined,
  );
  const ours = request && { [REQUEST_LABEL]: request.uid, [TARGET_LABEL]: String(request.target) };
  const owner = request
    ? { apiVersion: "waitrequest.dev/v1alpha1", kind: "WaitRequest", ...nameAndUid(request) }
    : { apiVersion: "batch/v1", kind: "CronJob", ...nameAndUid(cronJob.metadata) };
  const spec = withRelease(at(template, "spec") as object, release);
  return {
    apiVersion: "batch/v1",
    kind: "Job",
    metadata: {
      name,
      namespace: cronJob.metadata.namespace,
      labels: { ...labels, ...ours },
      annotations: { "cronjob.kubernetes.io/instantiate": "manual", ...annotations },
      // Where owner references are policed, blockOwnerDeletion needs a right on the owner's finalizers.
      ownerReferences: [{ ...owner, controller: true }],
    },
    spec: lasting ? { ...spec, ttlSecondsAfterFinished: undefined } : spec,
  };
}

function nameAndUid({ name, uid }: { name: string; uid: string }): object {
  return { name, uid };
}

function withRelease(spec: object, release: string | undefined): object {
  return ["initContainers", "containers"].reduce((changed, list) => {
    const path = ["template", "spec", list];
    const containers = listAt(spec, ...path).map(each => ({
      ...(each as object),
      env: envWith(listAt(each, "env"), release),
    }));
    return containers.length > 0 ? assocPath(path, containers, changed) : changed;
  }, spec);
}

/** It comes first, since a value can refer only to the variables before it. */
function envWith(env: unknown[], release: string | undefined): unknown[] {
  const others = env.filter(each => textAt(each, "name") !== VARIABLE);
  if (release === undefined && others.length < env.length) return env;
  // The kubelet expands $(NAME) in a value, and turns $$ into $.
  return [{ name: VARIABLE, value: (release ?? "").split("$").join("$$") }, ...others];
}
