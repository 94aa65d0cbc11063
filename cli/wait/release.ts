// Which release a verdict must be about, for this command to take it.
import { readSpec } from "../../capabilities/api/plan";
import { sourceOf } from "../../capabilities/api/release";
import type { WaitRequest } from "../../capabilities/api/wait-request";
import { lacksRelease } from "../../capabilities/engine/release-status";
import { parseJsonPath } from "../../capabilities/expr/jsonpath/parse";
import type { KubeClient } from "../../capabilities/kube/client";
import { readRelease } from "../../capabilities/targets/release/reading";
import type { Start } from "./follow";
import { lookAt } from "./look";

/** `wanted` is from `--release`. Without it, a run for a release that its source has left does not count. */
export async function withRelease(
  start: Start,
  client: KubeClient,
  wanted: string | undefined,
): Promise<Start> {
  const { metadata, spec, status } = start.request;
  if (wanted !== undefined) {
    if (spec.release) return { ...start, release: { wanted } };
    throw new Error(`--release needs a request with spec.release, and ${metadata.name} has none`);
  }
  // It holds no evidence, and the operator may be unable to read a source that the caller can.
  if (status?.phase === "Waiting" && lacksRelease(status)) return start;
  const named = status?.startTime && (await releaseNow(start.request, client));
  if (!named || named === status.release) return start;
  return { ...start, release: { wanted: named, insteadOf: status.startTime } };
}

/** Undefined if there is none, or the caller may not read it. */
async function releaseNow(request: WaitRequest, client: KubeClient): Promise<string | undefined> {
  const from = request.spec.release?.from;
  const read = from && readSpec(request.spec);
  if (!read || "problems" in read) return undefined;
  const plan = { ...read.plan, targets: [sourceOf(read.plan)!] };
  const [sight] = await lookAt(client, plan, { namespace: request.metadata.namespace });
  const reading = readRelease(sight?.objects[0], from.path ? parseJsonPath(from.path) : undefined);
  return reading.type === "known" ? reading.release : undefined;
}
