// What status shows of one target. Pure.
import type { PlannedTarget, Timing } from "../api/plan";
import type { TargetStatus } from "../api/status";
import { textAt } from "../base/json";
import { plainText } from "../base/text";
import { formatDuration } from "../expr/duration";
import { pending, type Result } from "../readiness/result";
import type { Observer } from "../targets/target";
import { NOT_STARTED, placed } from "./run-status";
import { workerState, type TargetState } from "./target-state";

const UNSEEN = pending("Looking", "no answer yet");
export const WAITING_ITS_TURN = pending(NOT_STARTED, "waits for the target before it");
export const WAITING_FOR_THE_REST = pending(NOT_STARTED, "starts once the other targets are met");

/** What an observer has to say beside its observations. */
type Remarks = Pick<
  Observer<unknown>,
  "label" | "clusterName" | "namespaced" | "queued" | "busy" | "trouble" | "watchTrouble"
>;

/** Of a target whose turn has come. `unconfirmed` is set while a look waits for the gates that it found open. */
export function shownResult(
  state: TargetState,
  timing: Timing,
  remarks: Remarks,
  unconfirmed?: Result,
): Result {
  const { queued, busy } = remarks;
  const { result = busy ?? (queued ? pending("Queued", queued) : UNSEEN) } = state;
  const isMet = workerState(state) === "Met";
  if (unconfirmed && !isMet) return unconfirmed;
  if (result.state !== "Met" || isMet) return withTrouble(result, remarks.trouble);
  const held = pending("Stabilizing", `${result.message}, but ${describeHold(timing)}`);
  return withTrouble(held, remarks.trouble ?? remarks.watchTrouble);
}

export function targetStatus(
  { name, type, spec }: PlannedTarget,
  { state, reason, message, members }: Result,
  { label = type.label(spec), clusterName }: Remarks,
  {
    elsewhere,
    since,
    memory,
    strikes,
  }: { elsewhere?: string } & Pick<TargetStatus, "since" | "memory" | "strikes">,
): TargetStatus {
  const said = state === "Met" ? message : placed(message, elsewhere);
  return {
    name: plainText(name ?? label),
    state,
    reason: reason.slice(0, 128),
    message: plainText(clusterName ? `in cluster ${clusterName}, ${said}` : said),
    ...(since && { since }),
    ...(members !== undefined && { members }),
    ...(memory && { memory }),
    ...(strikes && { strikes }),
  };
}

/** The target's namespace, unless that is the request's `own`. */
export function otherNamespace(
  { spec }: PlannedTarget,
  own: string,
  remarks: Remarks,
): string | undefined {
  const namespace = textAt(spec, "namespace") ?? own;
  const isOwn = namespace === own || namespace === "*" || remarks.namespaced === false;
  return isOwn ? undefined : namespace;
}

/** Without it, what was last seen would get the blame. */
function withTrouble(result: Result, trouble?: string): Result {
  if (result.state !== "Pending" || !trouble || result.message.includes(trouble)) return result;
  return { ...result, message: result === UNSEEN ? trouble : `${result.message}; ${trouble}` };
}

function describeHold({ successThreshold, stableFor }: Timing): string {
  const spans = [
    ...(successThreshold > 1 ? [`${successThreshold} checks in a row`] : []),
    ...(stableFor > 0 ? [formatDuration(stableFor)] : []),
  ];
  return `must stay so for ${spans.join(" and ") || "a moment"}`;
}
