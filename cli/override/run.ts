import { isOverridden, LONGEST_OVERRIDE, LONGEST_REASON } from "../../capabilities/api/override";
import type { Spec } from "../../capabilities/api/spec";
import { currentPhase, requestPath, type WaitRequest } from "../../capabilities/api/wait-request";
import { systemClock } from "../../capabilities/base/clock";
import { errorText, plainText } from "../../capabilities/base/text";
import type { ApiClient } from "../../capabilities/kube/client";
import { connect } from "../../capabilities/kube/cluster";
import { versionOf } from "../../capabilities/kube/version";
import { hookEvents } from "../../capabilities/readiness/release";
import { wholeSeconds } from "../../capabilities/status/desired-status";
import type { ClusterFlags } from "../cluster-flags";
import { openConnection } from "../connect";
import { print } from "../print";
import { inert } from "../report/inert";
import { findRequest, requestNames } from "../wait/find";
import { RequestFollower } from "../wait/follow";
import { refusalText } from "../wait/refusal";
import { WRITE_TIMEOUT } from "../wait/rerun";

/** Not a manager that applies files, or its next apply would remove the override. */
const MANAGER = { fieldManager: "waitrequest-override" };
/** Enough for a standby to take over. */
const PATIENCE = 30_000;
const HOOK =
  "is a hook, so this covers only the sync or upgrade that is waiting for it now, and not a retry or the next one";

export interface OverrideFlags extends ClusterFlags {
  for?: number;
  reason?: string;
  end?: boolean;
}

/** Sets or removes `spec.override`, and prints how the request stands once an operator has seen that. */
export async function runOverride(word: string, flags: OverrideFlags): Promise<void> {
  const wanted = wantedBy(flags);
  const [name] = requestNames([word]) as [string];
  const { client, namespace } = await openConnection(flags);
  const { request } = await findRequest(client, namespace, name);
  if (!wanted && !request.spec.override) return print([`${name} has no override`]);
  const override = wanted && {
    until: wholeSeconds(Date.now() + wanted.span + 500),
    reason: wanted.reason,
  };
  const seen = await untilSeen(client, await write(client, request, override));
  const stands = inert(`${name} is ${seen.status?.phase}: ${seen.status?.message}`);
  if (wanted && !isOverridden(seen.status))
    throw new Error(`the override is stored, but not in force; ${stands}`);
  const isHook = wanted && hookEvents(request).length > 0;
  await print(isHook ? [stands, `${name} ${HOOK}`] : [stands]);
}

/** Undefined for `--end`. */
function wantedBy({
  for: span,
  reason,
  end,
}: OverrideFlags): { span: number; reason: string } | undefined {
  if (end) {
    if (span === undefined && reason === undefined) return undefined;
    throw new Error("--end takes neither --for nor --reason");
  }
  if (span === undefined) throw new Error("give --for, like --for 30m, with --reason; or --end");
  if (span > LONGEST_OVERRIDE) throw new Error("--for is over the limit of 24h (24 hours)");
  if (span < 1_000)
    throw new Error("--for is under the limit of 1s; to end an override, use --end");
  if (!reason || !plainText(reason))
    throw new Error("give --reason, to say why the gate is opened");
  if (reason.length > LONGEST_REASON)
    throw new Error(`--reason is over the limit of ${LONGEST_REASON} characters`);
  return { span, reason };
}

async function write(
  client: ApiClient,
  request: WaitRequest,
  override: Spec["override"],
): Promise<WaitRequest> {
  const { name, uid } = request.metadata;
  const body = { metadata: { uid }, spec: { override: override ?? null } };
  const written = await client
    .call<WaitRequest>({
      method: "PATCH",
      path: requestPath(request),
      ...{ query: MANAGER, body, timeout: WRITE_TIMEOUT },
    })
    .catch((cause: unknown) => {
      throw new Error(`${name}: ${refusalText(cause)}`, { cause });
    });
  if (override && !written.spec.override)
    throw new Error(`${name}: the CRD has no spec.override, so upgrade the operator`);
  return written;
}

/** By a watch, because Argo CD and Helm delete a hook as soon as it has let them through. */
async function untilSeen(client: ApiClient, written: WaitRequest): Promise<WaitRequest> {
  if (currentPhase(written)) return written;
  const cluster = connect(client, systemClock);
  let timer: NodeJS.Timeout | undefined;
  return new Promise<WaitRequest>((resolve, reject) => {
    const fail = (but: string): void =>
      reject(new Error(`${written.metadata.name}: the change is stored, but ${but}`));
    const late = `no operator has acted on it in ${PATIENCE / 1000}s: is the operator running?`;
    timer = setTimeout(fail, PATIENCE, late);
    const start = { request: written, version: versionOf(written) };
    const follower = new RequestFollower(cluster, start, () => {
      const { request, deleted } = follower.progress;
      if (currentPhase(request)) resolve(request);
      else if (deleted) fail("the request was deleted before it took effect");
      else if (follower.denial) fail(errorText(follower.denial));
    });
  }).finally(() => {
    clearTimeout(timer);
    cluster.informers.close();
  });
}
