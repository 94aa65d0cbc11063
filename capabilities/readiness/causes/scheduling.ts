// From a pod down to its gates' requests, its claims and its node.
import { at, listAt, textAt } from "../../base/json";
import { clip } from "../../base/text";
import { causeOf, conditionOf, isTrue, type Condition } from "../../expr/conditions";
import { controllerOf, isTerminating, nameOf, namespaceOf, podHasEnded, uidOf } from "../identity";
import { pending } from "../result";
import type { Cause, Fault } from "./cause";
import { containerOf } from "./container";
import { eventsOf, lastEvent, lastWarning } from "./events";
import { sinceOf } from "./own-fault";
import { GATE_PREFIX, gatesOf, MOST_GATES, troubleOf, WEIGHT, type Trouble } from "./pod";
import type { Visit, World } from "./world";

/** Each shows that a pod has got past an earlier Warning. */
const POD_PROGRESS = ["SuccessfulAttachVolume", "Pulling", "Pulled", "Started"];
/** A probe fails during any slow start. These Warnings keep a pod from starting at all. */
const CANNOT_START = /^Failed(Mount|Attach|Map|CreatePod)\w*/;
const DEFAULT_CLASS = "storageclass.kubernetes.io/is-default-class";
const MOST_CLAIMS = 16;

/** The same for the pods of one workload that have the same trouble. */
export function troubleId(pod: unknown): string {
  const trouble = presentTrouble(pod);
  const owner = textAt(controllerOf(pod), "uid") ?? uidOf(pod);
  if (trouble) return `${owner} ${trouble.reason} ${containerOf(pod).name}`;
  // The status of a pod on a lost node shows no trouble, so each node is worth a look.
  return `${owner} ${isTrue(pod, "Ready") ? "" : textAt(pod, "spec", "nodeName")}`;
}

export function belowPod(visit: Visit): Cause[] {
  const below = textAt(visit.object, "spec", "nodeName")
    ? belowNode(visit)
    : [...belowGates(visit), ...belowClaims(visit)];
  return below.length > 0 ? below : [visit.here(podFault(visit))];
}

function podFault(visit: Visit): Fault {
  const { object: pod, result } = visit;
  const { reason, text, weight, stuck } = presentTrouble(pod) ?? {
    reason: result.reason,
    text: result.message,
    weight: WEIGHT.starting,
  };
  const isSilent = weight <= WEIGHT.unready && !isTrue(pod, "Ready");
  const warning = isSilent ? podWarning(visit, weight > WEIGHT.starting) : undefined;
  const blocker = CANNOT_START.exec(warning ?? "")?.[0];
  const lasts = blocker !== undefined || result.reason === "PodFailed" || weight >= WEIGHT.broken;
  return {
    // A volume that does not attach also fails to mount, and the two Warnings take turns.
    id: `${troubleId(pod)} ${blocker ? "CannotStart" : ""}`,
    reason: blocker ?? reason,
    message: [text, warning].filter(Boolean).join("; "),
    weight: lasts ? Math.max(weight, WEIGHT.broken) : weight,
    passing: !lasts || gatesOf(pod).length > 0,
    stuck,
    since: sinceOf(pod),
    container: containerOf(pod),
  };
}

function podWarning(visit: Visit, hasStarted: boolean): string | undefined {
  const reasonOf = (event: unknown): string => textAt(event, "reason") ?? "";
  // The scheduler's word is in the pod's status for as long as it holds.
  const events = eventsOf(visit).filter(event => reasonOf(event) !== "FailedScheduling");
  const last = (test: (reason: string) => boolean): string | undefined =>
    lastWarning(
      visit.object,
      events.filter(event => test(reasonOf(event))),
      POD_PROGRESS,
    );
  return (
    (hasStarted ? undefined : last(it => CANNOT_START.test(it) || POD_PROGRESS.includes(it))) ??
    last(it => !CANNOT_START.test(it)) ??
    // A restart does not get past a probe that failed.
    last(it => it === "Unhealthy")
  );
}

/** The containers of a pod that is being deleted are meant to stop. */
function presentTrouble(pod: unknown): Trouble | undefined {
  return isTerminating(pod) ? undefined : troubleOf(pod);
}

function belowGates(visit: Visit): Cause[] {
  const namespace = namespaceOf(visit.object);
  // That request quotes values that were read with its own author's rights.
  if ((visit.world.home ?? namespace) !== namespace) return [];
  return gatesOf(visit.object)
    .filter(gate => gate.startsWith(GATE_PREFIX))
    .slice(0, MOST_GATES)
    .flatMap(gate => {
      const query = { name: gate.slice(GATE_PREFIX.length) };
      const kind = "WaitRequest.waitrequest.dev";
      const found = visit.read({ kind, namespace, query });
      if (found?.length !== 0) return found?.flatMap(request => visit.down(request)) ?? [];
      const fault = podFault(visit);
      const message = `${fault.message}; request ${query.name} does not exist`;
      return visit.here({ ...fault, message, passing: false });
    });
}

function belowClaims(visit: Visit): Cause[] {
  const { object: pod } = visit;
  if (gatesOf(pod).length > 0) return [];
  return (
    listAt(pod, "spec", "volumes")
      .flatMap(volume =>
        at(volume, "ephemeral")
          ? `${nameOf(pod)}-${textAt(volume, "name")}`
          : (textAt(volume, "persistentVolumeClaim", "claimName") ?? []),
      )
      .slice(0, MOST_CLAIMS)
      .flatMap(
        name =>
          visit.read({
            kind: "PersistentVolumeClaim",
            namespace: namespaceOf(pod),
            query: { name },
          }) ?? [],
      )
      .flatMap(claim => visit.down(claim))
      // Such a claim waits for the pod, and not the pod for it.
      .filter(({ reason }) => reason !== "WaitForFirstConsumer")
  );
}

/** A kubelet that is gone leaves its pods' containers as they were, so only the node can tell. */
function belowNode(visit: Visit): Cause[] {
  const { object: pod, world } = visit;
  const trouble = presentTrouble(pod)?.weight ?? 0;
  if (podHasEnded(pod) || isTrue(pod, "Ready") || trouble > WEIGHT.unready) return [];
  const query = { name: textAt(pod, "spec", "nodeName")! };
  const [node] = visit.read({ kind: "Node", query, guess: !isTrue(pod, "ContainersReady") }) ?? [];
  const ready = conditionOf(node, "Ready");
  // A node that says it is not Ready may be waiting for this very pod, such as its network's agent.
  if (!ready || ready.status === "True" || (trouble && ready.status === "False")) return [];
  return visit.down(node, pending("NotReady", describeNode(ready, world)));
}

/** The readers of a status may have no right to a node's own message. */
function describeNode(ready: Condition, { home }: World): string {
  const why = clip(causeOf(home ? { reason: ready.reason } : ready), 240);
  const state = ready.status === "False" ? "is not Ready" : "has stopped reporting";
  return `${state}${why && ` (${why})`}`;
}

export function belowClaim(visit: Visit): Cause[] {
  const { object: claim } = visit;
  if (textAt(claim, "status", "phase") !== "Pending") return [];
  const [reason, message, passing = false] = classTrouble(visit) ?? provisioning(visit);
  const weight = passing ? WEIGHT.starting : WEIGHT.broken;
  return [visit.here({ reason, message, passing, weight, since: sinceOf(claim) })];
}

type Finding = [reason: string, message: string, passing?: boolean];

function classTrouble({ object: claim, read }: Visit): Finding | undefined {
  if (textAt(claim, "spec", "volumeName")) return undefined;
  const name = textAt(claim, "spec", "storageClassName");
  const kind = "StorageClass.storage.k8s.io";
  if (name === "") return undefined;
  const classes = read({ kind, query: name ? { name } : { selector: {} }, guess: true });
  if (!classes) return undefined;
  if (!name) {
    return classes.some(each => textAt(each, "metadata", "annotations", DEFAULT_CLASS) === "true")
      ? undefined
      : [
          "NoStorageClass",
          "it names no storage class, and the cluster has no default storage class",
        ];
  }
  if (classes.length === 0) return ["StorageClassNotFound", `storage class ${name} does not exist`];
  const hasNode = at(claim, "metadata", "annotations", "volume.kubernetes.io/selected-node");
  if (hasNode || textAt(classes[0], "volumeBindingMode") !== "WaitForFirstConsumer")
    return undefined;
  const message = `storage class ${name} is WaitForFirstConsumer: it binds only once a pod uses it`;
  return ["WaitForFirstConsumer", message, true];
}

/** The volume controller says in Normal Events that no volume fits, or that it awaits a provisioner. */
function provisioning(visit: Visit): Finding {
  const { object: claim, result } = visit;
  const events = eventsOf(visit);
  const warning = lastWarning(claim, events);
  const latest = warning ?? lastEvent(claim, events);
  const volume = textAt(claim, "spec", "volumeName");
  // It records none while the volume that a claim names does not exist.
  if (!latest && volume) return ["Unbound", `it names volume ${volume}, and is not bound to it`];
  if (!latest) return ["Unbound", result.message];
  if (/^WaitFor(FirstConsumer|PodScheduled)/.test(latest))
    return ["WaitForFirstConsumer", latest, true];
  const isUnderWay = events.some(event => textAt(event, "reason") === "Provisioning");
  return ["Unbound", latest, isUnderWay && !warning];
}
