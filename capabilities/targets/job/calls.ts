// The calls that make and remove Jobs, and the words for their refusals.
import { textAt } from "../../base/json";
import type { Caller } from "../../kube/client";
import { ApiError, hasCode } from "../../kube/errors";
import { pathOf, type KubeObject } from "../../kube/objects";
import { pending, type Result } from "../../readiness/result";
import { CRON_JOBS, JOBS } from "./manifest";

const ROLE = "waitrequest-run-jobs";
const EVENTS = { group: "", version: "v1", plural: "events" };
/** How the API server words a refusal by RBAC. Quotas and webhooks answer 403 too. */
const NOT_ALLOWED = /is forbidden: User "([^"]+)" cannot \w+ resource/;
/** The API server gives up on a create after this long, so it cannot land much later. */
export const CREATE_LIMIT = 10_000;

export interface Place {
  client: Caller;
  namespace: string;
  signal?: AbortSignal;
}

export function readCronJob(
  { client, namespace, signal }: Place,
  name: string,
): Promise<KubeObject> {
  return client.call({ path: pathOf({ resource: CRON_JOBS, namespace }, name), signal });
}

export function createJob(
  { client, namespace, signal }: Place,
  body: object,
  dryRun?: "All",
): Promise<KubeObject> {
  const query = { dryRun, timeout: `${CREATE_LIMIT}ms` };
  const path = pathOf({ resource: JOBS, namespace });
  return client.call({ method: "POST", path, query, body, signal });
}

/** Without a propagation policy, a Job's pods would run on. */
export async function deleteJob(
  { client, namespace, signal }: Place,
  { name, uid }: { name: string; uid?: string },
): Promise<void> {
  const options = { propagationPolicy: "Background", preconditions: { uid } };
  const body = { apiVersion: "v1", kind: "DeleteOptions", ...options };
  const path = pathOf({ resource: JOBS, namespace }, name);
  await client.call({ method: "DELETE", path, body, signal }).catch((error: unknown) => {
    if (!hasCode(error, 404, 409)) throw error;
  });
}

/** They outlast a Job, by an hour on most clusters. If it completed, those of stopped pods follow. */
export async function eventsOfJob(
  { client, namespace, signal }: Place,
  name: string,
): Promise<unknown[]> {
  const path = pathOf({ resource: EVENTS, namespace });
  const list = async (fieldSelector: string): Promise<unknown[]> =>
    (await client.call<{ items?: unknown[] }>({ path, query: { fieldSelector }, signal })).items ??
    [];
  const own = await list(`involvedObject.kind=Job,involvedObject.name=${name}`);
  if (!own.some(event => textAt(event, "reason") === "Completed")) return own;
  return [...own, ...(await list("involvedObject.kind=Pod,reason=Killing"))];
}

/** Whether the call is known to have changed nothing, and would be refused again. */
export function isRefusal(error: unknown): error is ApiError {
  return hasCode(error, 400, 403, 404, 413, 422);
}

export function refused(error: ApiError, namespace: string, byOperator: boolean): Result {
  const user = NOT_ALLOWED.exec(error.message)?.[1];
  if (!user) return pending("NotAdmitted", `its Job is not admitted: ${error.message}`);
  if (!byOperator) return pending("Forbidden", error.message);
  const account = /^system:serviceaccount:(.+)$/.exec(user)?.[1];
  const subject = account ? `--serviceaccount=${account}` : `--user=${user}`;
  const command = `kubectl -n ${namespace} create rolebinding ${ROLE} --clusterrole=${ROLE} ${subject}`;
  return pending(
    "Forbidden",
    `the operator may not run Jobs in namespace ${namespace}. It needs a RoleBinding: ${command}`,
  );
}
