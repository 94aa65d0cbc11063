import { at, listAt, numberAt, textAt } from "../../base/json";
import { clip } from "../../base/text";
import { isTrue } from "../../expr/conditions";
import { kindOf, nameOf } from "../identity";
import type { Related } from "../related";
import { PAUSED, replicaFailure } from "../workloads";
import { currentPods, ownPods } from "./current-pods";
import { heaviest, HELD_BY_GATE, troubleOf, WEIGHT, type Trouble } from "./pod";
import { lastWarning } from "./warnings";

export interface PodTrouble extends Trouble {
  pod: unknown;
}

export function worstOf(pods: unknown[]): PodTrouble | undefined {
  return heaviest(
    pods.map(pod => {
      const trouble = isTrue(pod, "Ready") ? undefined : troubleOf(pod);
      return trouble && { ...trouble, pod, text: `pod ${nameOf(pod)}: ${trouble.text}` };
    }),
  );
}

/** The pod that best explains why a workload blocks. */
function worstPod(object: unknown, related: Related): PodTrouble | undefined {
  const current = worstOf(currentPods(object, related));
  // A Deployment replaces a broken old pod. Other workloads can be held up by one.
  if (current || kindOf(object) === "Deployment.apps") return current;
  const old = worstOf(ownPods(object, related));
  if (!old || !neverReplaces(object, old)) return old;
  const text = `pod ${nameOf(old.pod)} is of an earlier revision and not ready, so it is never replaced: delete that pod`;
  return { reason: "NeverReplaced", pod: old.pod, weight: WEIGHT.stuck, text };
}

/** An ordered StatefulSet updates no pod while one is unready, even the one that the update would mend. */
function neverReplaces(object: unknown, { pod, weight }: PodTrouble): boolean {
  if (kindOf(object) !== "StatefulSet.apps" || weight === WEIGHT.starting) return false;
  const partition = numberAt(object, "spec", "updateStrategy", "rollingUpdate", "partition") ?? 0;
  const ordinal = Number(nameOf(pod).split("-").at(-1));
  return textAt(object, "spec", "podManagementPolicy") !== "Parallel" && ordinal >= partition;
}

/** The object itself if it is a pod, or else the pod that best explains why it blocks. */
export function blockingPod(object: unknown, related: Related): PodTrouble | undefined {
  if (kindOf(object) !== "Pod") return worstPod(object, related);
  const trouble = troubleOf(object);
  return trouble && { ...trouble, pod: object };
}

/**
 * The object whose Warning Events are worth reading, because its status does not say why it blocks.
 */
export function eventSubject(object: unknown, related: Related): unknown {
  if (kindOf(object) === "PersistentVolumeClaim") return object;
  const worst = blockingPod(object, related);
  if (worst) return worst.weight <= WEIGHT.unready ? worst.pod : undefined;
  return lacksPods(object, related) ? object : undefined;
}

/**
 * A StatefulSet, DaemonSet or Job reports a pod that it could not create, over a quota say, only as
 * an Event.
 */
function lacksPods(object: unknown, related: Related): boolean {
  if (!related.pods) return false;
  const wanted: Record<string, number | undefined> = {
    "StatefulSet.apps": numberAt(object, "spec", "replicas") ?? 1,
    "DaemonSet.apps": numberAt(object, "status", "desiredNumberScheduled"),
    "Job.batch": numberAt(object, "status", "active") ? 0 : Infinity,
  };
  return ownPods(object, related).length < (wanted[kindOf(object)] ?? 0);
}

/** Why an object is not ready, as far as `related` shows. Pure. */
export function rootCauses(object: unknown, related: Related): string[] {
  const subject = eventSubject(object, related);
  return [
    kindOf(object) === "Deployment.apps" && at(object, "spec", "paused") === true
      ? PAUSED
      : undefined,
    replicaFailure(object),
    blockingPod(object, related)?.text,
    ...(related.requests ?? []).map(gateCause),
    unmatchedSelector(object, related),
    lateBinding(related),
    subject === undefined ? undefined : lastWarning(subject, related),
  ].filter(cause => cause !== undefined);
}

function unmatchedSelector(object: unknown, { pods }: Related): string | undefined {
  return kindOf(object) === "Service" && pods?.length === 0
    ? "its selector matches no pod"
    : undefined;
}

function lateBinding({ storageClasses: [storageClass] = [] }: Related): string | undefined {
  if (textAt(storageClass, "volumeBindingMode") !== "WaitForFirstConsumer") return undefined;
  return `storage class ${nameOf(storageClass)} is WaitForFirstConsumer: it binds only once a pod uses it`;
}

/** What the request behind a pod gate waits for. */
function gateCause(request: unknown): string {
  const blockers = listAt(request, "status", "targets")
    .filter(target => textAt(target, "state") !== "Met")
    .map(target => {
      // Its message may quote this one, which would then grow with every write.
      const [message = ""] = (textAt(target, "message") ?? "").split(HELD_BY_GATE);
      return `${textAt(target, "name")}: ${message}`;
    });
  const phase = textAt(request, "status", "phase") ?? "not started";
  const cause = blockers.length > 0 ? `, on ${clip(blockers.join(", "), 300)}` : "";
  return `request ${nameOf(request)} is ${phase}${cause}`;
}
