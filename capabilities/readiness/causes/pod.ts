import { listAt, numberAt, textAt, at } from "../../base/json";
import { clip } from "../../base/text";
import { causeOf, conditionOf } from "../../expr/conditions";

const RESTARTS_UNTIL_STUCK = 3;
const STARTING = ["ContainerCreating", "PodInitializing"];
const BAD_IMAGE = ["ImagePullBackOff", "InvalidImageName"];
export const STUCK_REASONS = [...BAD_IMAGE, "CrashLoopBackOff"];

/** Why a pod is not ready. The higher its `weight`, the more likely it is the root cause. */
export interface Trouble {
  reason: string;
  text: string;
  weight: number;
  /** `failOn: [stuck]` holds. */
  stuck?: boolean;
}

export const WEIGHT = { starting: 1, unready: 2, outlived: 3, broken: 4, stuck: 5 };
/** The gate `waitrequest.dev/NAME` is lifted when the request NAME succeeds. */
export const GATE_PREFIX = "waitrequest.dev/";
/** Of ours, on one pod. */
export const MOST_GATES = 32;
export const HELD_BY_GATE = "held by scheduling gate";

export function troubleOf(pod: unknown): Trouble | undefined {
  const restarts = !["Succeeded", "Failed"].includes(textAt(pod, "status", "phase") ?? "");
  const troubles = [
    ...listAt(pod, "status", "initContainerStatuses").map(c =>
      inContainer(c, "init container", restarts),
    ),
    ...listAt(pod, "status", "containerStatuses").map(c => inContainer(c, "container", restarts)),
  ];
  return heaviest([scheduling(pod), ...troubles, readinessGate(pod), outlived(pod)]);
}

/** The failure for which a container was last restarted. Stopping the pod leaves that as it is. */
export function lastCrash(pod: unknown): string | undefined {
  const roles = { initContainerStatuses: "init container", containerStatuses: "container" };
  for (const [field, role] of Object.entries(roles)) {
    for (const status of listAt(pod, "status", field)) {
      const exit = at(status, "lastState", "terminated");
      const hasRecovered = numberAt(status, "state", "terminated", "exitCode") === 0;
      if (numberAt(exit, "exitCode") && !hasRecovered)
        return `${role} ${textAt(status, "name")}: ${describeExit(exit)}`;
    }
  }
  return undefined;
}

export function gatesOf(pod: unknown): string[] {
  return listAt(pod, "spec", "schedulingGates").flatMap(gate => textAt(gate, "name") ?? []);
}

/** A Job's pod ends only when all of its containers do, and an injected proxy never does. */
function outlived(pod: unknown): Trouble | undefined {
  if (!["Never", "OnFailure"].includes(textAt(pod, "spec", "restartPolicy") ?? ""))
    return undefined;
  const named = (test: (status: unknown) => unknown): string =>
    listAt(pod, "status", "containerStatuses")
      .filter(test)
      .map(status => textAt(status, "name"))
      .join(", ");
  const done = named(status => numberAt(status, "state", "terminated", "exitCode") === 0);
  const alive = named(status => at(status, "state", "running"));
  if (!done || !alive) return undefined;
  const text = `container ${done} has finished, but container ${alive} still runs and keeps the pod alive`;
  return { reason: "SidecarRuns", text, weight: WEIGHT.outlived };
}

/** The trouble with the highest `weight`. On a tie, the first. */
export function heaviest<T extends Trouble>(troubles: (T | undefined)[]): T | undefined {
  return troubles.reduce(
    (best, next) => (next && next.weight > (best?.weight ?? 0) ? next : best),
    undefined,
  );
}

function scheduling(pod: unknown): Trouble | undefined {
  const gates = gatesOf(pod);
  if (gates.length > 0)
    return {
      reason: "SchedulingGated",
      text: `${HELD_BY_GATE} ${gates.join(", ")}`,
      weight: WEIGHT.broken,
    };
  const scheduled = conditionOf(pod, "PodScheduled");
  if (scheduled?.status !== "False") return undefined;
  // The scheduler's message ends with notes on preemption and claims, which rarely help.
  const text = causeOf(scheduled).split(/ (?:no new claims to deallocate, )?preemption: /)[0];
  return { reason: "Unschedulable", text: text || "not scheduled", weight: WEIGHT.broken };
}

function readinessGate(pod: unknown): Trouble | undefined {
  const ready = conditionOf(pod, "Ready");
  if (ready?.reason !== "ReadinessGatesNotReady") return undefined;
  return { reason: ready.reason, text: causeOf(ready), weight: WEIGHT.unready };
}

function inContainer(status: unknown, role: string, restarts: boolean): Trouble | undefined {
  if (at(status, "ready") === true) return undefined;
  const trouble =
    crashLoop(status, restarts) ?? waiting(status) ?? ended(status) ?? running(status, role);
  return trouble && { ...trouble, text: `${role} ${textAt(status, "name")}: ${trouble.text}` };
}

/**
 * Between two back-offs the kubelet reports `terminated`, not CrashLoopBackOff. Both give the same
 * text here, so that the message does not flicker.
 */
function crashLoop(status: unknown, restarts: boolean): Trouble | undefined {
  const count = numberAt(status, "restartCount") ?? 0;
  const exit = at(status, "state", "terminated");
  const exitedAgain = restarts && count > 0 && Boolean(numberAt(exit, "exitCode"));
  if (textAt(status, "state", "waiting", "reason") !== "CrashLoopBackOff" && !exitedAgain)
    return undefined;
  const last = describeExit(exit ?? at(status, "lastState", "terminated"));
  const text = `CrashLoopBackOff${last && ` (${last})`}`;
  const stuck = count >= RESTARTS_UNTIL_STUCK;
  return { reason: "CrashLoopBackOff", text, weight: stuck ? WEIGHT.stuck : WEIGHT.broken, stuck };
}

function waiting(status: unknown): Trouble | undefined {
  const reason = textAt(status, "state", "waiting", "reason");
  if (!reason) return undefined;
  if (STARTING.includes(reason)) return { reason, text: reason, weight: WEIGHT.starting };
  // The message of a failed hook can hold its command's output.
  if (reason.endsWith("HookError")) return { reason, text: reason, weight: WEIGHT.broken };
  const detail = textAt(status, "state", "waiting", "message") ?? textAt(status, "image");
  const text = `${reason}${detail ? ` (${clip(detail, 240)})` : ""}`;
  if (!BAD_IMAGE.includes(reason)) return { reason, text, weight: WEIGHT.broken };
  return { reason, text, weight: WEIGHT.stuck, stuck: true };
}

function ended(status: unknown): Trouble | undefined {
  const exit = at(status, "state", "terminated");
  return numberAt(exit, "exitCode")
    ? { reason: "ContainerFailed", text: describeExit(exit), weight: WEIGHT.broken }
    : undefined;
}

function running(status: unknown, role: string): Trouble | undefined {
  if (!at(status, "state", "running")) return undefined;
  const last = describeExit(at(status, "lastState", "terminated"));
  const state = role === "container" ? "running, but not ready" : "still running";
  return {
    reason: "NotReady",
    text: `${state}${last && ` (restarted after ${last})`}`,
    weight: WEIGHT.unready,
  };
}

/** Leaves out the termination message, which can be the container's own output. */
function describeExit(exit: unknown): string {
  const code = numberAt(exit, "exitCode");
  if (code === undefined) return "";
  const reason = textAt(exit, "reason");
  return `exit code ${code}${reason ? `, ${reason}` : ""}`;
}
