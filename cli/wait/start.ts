// Picks the run that answers this command: the one that is stored, or a new one.
import { readSpec } from "../../capabilities/api/plan";
import { planFor } from "../../capabilities/api/release";
import { specHash } from "../../capabilities/api/spec-hash";
import {
  currentPhase,
  isLabelled,
  ownStatus,
  STATUS_VERSION_ANNOTATION,
  type WaitRequest,
} from "../../capabilities/api/wait-request";
import type { KubeClient } from "../../capabilities/kube/client";
import { hasCode } from "../../capabilities/kube/errors";
import type { KubeObject } from "../../capabilities/kube/objects";
import { earlier, versionOf, type Version } from "../../capabilities/kube/version";
import type { AppliedRequest } from "./apply";
import type { Start } from "./follow";
import { lookAt } from "./look";
import { wasTouched, whyOvertaken, worthKeeping, type Evidence } from "./overtaken";
import { rerun } from "./rerun";

export interface Starter {
  client: KubeClient;
  fresh?: boolean;
  note(text: string): Promise<void>;
}

export async function startNamed(found: Start, { client, fresh }: Starter): Promise<Start> {
  return fresh ? from(await rerun(client, found.request)) : asStored(found);
}

/** `written`: the other objects that the files created or changed. */
export async function startApplied(
  applied: AppliedRequest,
  written: KubeObject[],
  starter: Starter,
): Promise<Start> {
  const { before, after } = applied;
  if (!before || beganRun(before, after)) return from(after);
  if (starter.fresh) return restart(applied, starter, []);
  if (after.spec.cancel && currentPhase(after) === "Cancelled") return asStored(from(after));
  const facts = { version: statusVersion(before), touched: wasTouched(before), written };
  const renewed = await review(applied, { ...facts, witnessed: false }, starter);
  if (renewed) return renewed;
  const start = asStored(from(after));
  if (start.storedAt) return start;
  // Its verdict may already be on its way, from a look that came before the change.
  const confirm = (ended: WaitRequest): Promise<Start | undefined> =>
    review(
      { ...applied, after: ended },
      { version: versionOf(ended), touched: false, written: [], witnessed: true },
      starter,
    );
  return { ...start, confirm };
}

/** A target may change in the second or two between the status and its label. */
function statusVersion(request: WaitRequest): Version {
  const noted = isLabelled(request) && request.metadata.annotations?.[STATUS_VERSION_ANNOTATION];
  return earlier(noted || versionOf(request), versionOf(request));
}

/** Whether the apply itself began a run. Requests are applied last, so that run sees every change. */
function beganRun(before: WaitRequest, after: WaitRequest): boolean {
  return (
    before.metadata.uid !== after.metadata.uid ||
    specHash(before.spec) !== specHash(after.spec) ||
    (currentPhase(before) === "Cancelled" && Boolean(before.spec.cancel) && !after.spec.cancel)
  );
}

/** Starts a new run if the present one has been overtaken. */
async function review(
  applied: AppliedRequest,
  facts: Pick<Evidence, "version" | "touched" | "written" | "witnessed">,
  starter: Starter,
): Promise<Start | undefined> {
  const { spec, metadata } = applied.after;
  const { name, namespace } = metadata;
  const read = readSpec(spec);
  if ("problems" in read) return restart(applied, starter, []);
  // An edit to cancel or the TTL raises the generation, and the operator carries the status over.
  const own = ownStatus(applied.after);
  const status = own?.specHash === specHash(spec) ? own : undefined;
  const plan = status?.release ? planFor(read.plan, status.release) : read.plan;
  const sights = await lookAt(starter.client, plan, { namespace, stored: status?.targets });
  const evidence = { ...facts, plan, namespace, status, sights };
  const why = whyOvertaken(evidence);
  if (!why) return undefined;
  const start = await restart(applied, starter, worthKeeping(evidence));
  await starter.note(`${name}: starting a new run, because ${why}`);
  return start;
}

async function restart(
  applied: AppliedRequest,
  { client }: Starter,
  keep: number[],
): Promise<Start> {
  const request = await rerun(client, applied.after, keep).catch((error: Error) =>
    // Its TTL ran out meanwhile.
    hasCode(error.cause, 404) ? applied.again() : Promise.reject(error),
  );
  return from(request);
}

function from(request: WaitRequest): Start {
  return { request, version: versionOf(request) };
}

function asStored(start: Start): Start {
  const { request } = start;
  return { ...start, storedAt: currentPhase(request) && request.status?.completionTime };
}
