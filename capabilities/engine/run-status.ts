import type { Phase, TargetStatus } from "../api/status";
import { fewOf, plainText } from "../base/text";
import type { RunState } from "./decide";
import { repeatsOf, type Below } from "./shared-causes";

/** How a run stands, as status shows it. */
export interface RunStatus {
  phase: Phase;
  reason: string;
  message: string;
  startTime: string;
  deadline: string;
  completionTime?: string;
  validUntil?: string;
  release?: string;
  unmetSince?: string;
  targets: TargetStatus[];
}

/** The reason of a target whose turn has not come. It blocks nothing by itself. */
export const NOT_STARTED = "NotStarted";

/** The namespace goes in the message, because scripts find a target by its name. */
export function placed(message: string, namespace: string | undefined): string {
  const place = `in namespace ${namespace}`;
  return namespace && !message.includes(place) ? `${place}, ${message}` : message;
}

export function runStatus(state: RunState, targets: TargetStatus[], below?: Below): RunStatus {
  const { phase, completionTime } = state;
  return {
    phase,
    reason: phase,
    message: plainText(summarize(phase, targets, below)),
    startTime: new Date(state.startTime).toISOString(),
    deadline: new Date(state.deadline).toISOString(),
    completionTime:
      completionTime === undefined ? undefined : new Date(completionTime).toISOString(),
    targets,
  };
}

/** A verdict that is not the engine's. `last` is how the run stood, if it had begun. */
export function endedAs(
  { phase, reason = phase, message }: { phase: Phase; reason?: string; message: string },
  last: Partial<RunStatus> | undefined,
  now: number,
): RunStatus {
  const completionTime = new Date(now).toISOString();
  const { startTime = completionTime, deadline = completionTime, targets = [] } = last ?? {};
  const times = { startTime, deadline, completionTime };
  return {
    phase,
    reason,
    message: plainText(message),
    ...times,
    targets,
    ...(last?.release && { release: last.release }),
  };
}

export function runStateOf({ phase, startTime, deadline, completionTime }: RunStatus): RunState {
  return {
    phase,
    startTime: Date.parse(startTime),
    deadline: Date.parse(deadline),
    completionTime: completionTime === undefined ? undefined : Date.parse(completionTime),
  };
}

export function summarize(phase: Phase, targets: TargetStatus[], below?: Below): string {
  const shown = { Succeeded: "Met", Failed: "Failed" }[phase as string] ?? "Pending";
  const inState = (wanted: string): TargetStatus[] =>
    targets.filter(target => target.state === wanted && target.reason !== NOT_STARTED);
  const named = inState(shown).length > 0 ? inState(shown) : inState("Pending");
  if (named.length === 0) return "the targets are met, but must stay so for a moment";
  const mayShare = below && phase !== "Succeeded" && named.length > 1;
  const repeats = mayShare ? repeatsOf(targets, named, below) : new Set<TargetStatus>();
  const said = named
    .filter(each => !repeats.has(each))
    .map(({ name, message }) => `${name}: ${message}`);
  const also = [...repeats].map(({ name }) => name).join(", ");
  return fewOf(also ? [...said, `also blocked: ${also}`] : said);
}
