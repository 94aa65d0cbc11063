// What nothing in a release is meant to use yet does not hold that release up.
import { at, listAt, numberAt, textAt } from "../base/json";
import { fewOf } from "../base/text";
import { selects, type LabelSelector } from "../expr/selector";
import { readSelector } from "../expr/selector-schema";
import { podSelector } from "./causes/current-pods";
import { isTerminating, jobOf, kindOf, nameOf, podHasEnded } from "./identity";
import type { Related } from "./related";
import { hookEvents, podTemplateOf, type Release } from "./release";
import { met, type Result } from "./result";
import type { RuleContext } from "./rule";
import { staleStatus, unobserved } from "./staleness";
import { wantsNoPods } from "./workloads";

export const CLAIM = "PersistentVolumeClaim";
export const DEVICE_CLAIM = "ResourceClaim.resource.k8s.io";
export const BUDGET = "PodDisruptionBudget.policy";
const JOB = "Job.batch";
const DAEMON_SET = "DaemonSet.apps";
/** The kinds whose number of pods is read from the cluster. Of the others, the manifest tells. */
export const SCALED = ["Deployment.apps", "StatefulSet.apps", "ReplicaSet.apps", DAEMON_SET];

/** The reason that each kind has while it waits for pods. */
const AWAITING_PODS = new Map([
  ["Service", "NoEndpoints"],
  [BUDGET, "NotReady"],
  [CLAIM, "NotReady"],
  [DEVICE_CLAIM, "NotReady"],
]);

/** Met, if `result` only says that the object waits for pods that the release does not want now. */
export function idleResult(
  object: unknown,
  result: Result,
  { release, related = {} }: RuleContext,
): Result | undefined {
  if (!release) return undefined;
  if (result.reason === "Suspended" && staysSuspended(release.manifestOf(object)))
    return met("Idle", "suspended, as its manifest says");
  const users = awaitsPods(object, result) && idleUsers(object, release);
  if (!users || !users.every(user => wantsNone(user, related))) return undefined;
  return lacksOnlyPods(object, related) ? met("Idle", describe(object, users)) : undefined;
}

function lacksOnlyPods(object: unknown, related: Related): boolean | undefined {
  // The scheduler allocates devices as it places the first pod that claims them.
  if (kindOf(object) === DEVICE_CLAIM) return true;
  return kindOf(object) === CLAIM ? bindsLate(related) : related.pods?.every(isPassing);
}

export function awaitsPods(object: unknown, { reason }: Result): boolean {
  return AWAITING_PODS.get(kindOf(object)) === reason;
}

function describe(object: unknown, users: unknown[]): string {
  const state = isClaim(object) ? "it binds with its first pod" : "it has no ready pod";
  if (users.length === 0) return `${state}, and nothing in the manifests uses it`;
  const names = users.map(user => `${textAt(user, "kind")}/${nameOf(user)}`);
  return `${state}, and none is awaited of ${fewOf(names)}`;
}

/** As far as the manifests alone can tell. */
export function isMeantIdle(manifest: unknown, release: Release): boolean {
  if (staysSuspended(manifest)) return true;
  const isCertain = (user: unknown): boolean =>
    !SCALED.includes(kindOf(user)) || replicasOf(user) === 0;
  return idleUsers(manifest, release)?.every(isCertain) ?? false;
}

/** The release's workloads that use `object`, unless the manifests show that one of them needs it now. */
export function idleUsers(object: unknown, release: Release): unknown[] | undefined {
  if (!AWAITING_PODS.has(kindOf(object)) || !release.manifestOf(object)) return undefined;
  const workloads = release.workloadsBeside(object);
  if (isClaim(object)) {
    const uses = kindOf(object) === CLAIM ? mounts : claimsDevices;
    const users = workloads.filter(each => uses(each, nameOf(object)));
    const idle = users.every(user => hookEvents(user).length > 0 || mayIdle(user, release));
    return idle && !isBinding(object) ? users : undefined;
  }
  const selector = selectorOf(object);
  const users = workloads.filter(
    each => selector && picks(selector, each) && !onlySharesLabels(each, object),
  );
  // A Job's pods end, and the Job is waited for itself.
  const idle = users.every(user => kindOf(user) === JOB || mayIdle(user, release));
  return idle && users.length > 0 ? users : undefined;
}

/** Charts give hooks and migrations the release's labels, so a match there does not prove a selector right. */
function onlySharesLabels(workload: unknown, object: unknown): boolean {
  if (hookEvents(workload).length > 0) return true;
  if (kindOf(workload) !== JOB || kindOf(object) !== "Service" || staysSuspended(workload))
    return false;
  const containers = listAt(podTemplateOf(workload), "spec", "containers");
  const listens = containers.some(each => listAt(each, "ports").length > 0);
  return !listens && textAt(object, "spec", "clusterIP") !== "None";
}

export function selectorOf(object: unknown): LabelSelector | undefined {
  const raw = at(object, "spec", "selector");
  if (kindOf(object) === BUDGET) return raw ? readSelector(raw) : undefined;
  return Object.keys(raw ?? {}).length > 0 ? podSelector(object) : undefined;
}

function replicasOf(workload: unknown): number | undefined {
  return numberAt(workload, "spec", "replicas");
}

function mayIdle(manifest: unknown, release: Release): boolean {
  if (kindOf(manifest) === "CronJob.batch" || staysSuspended(manifest)) return true;
  if (!SCALED.includes(kindOf(manifest))) return replicasOf(manifest) === 0;
  return !replicasOf(manifest) || release.isAutoscaled(manifest);
}

function wantsNone(manifest: unknown, { workloads = [] }: Related): boolean {
  const kind = kindOf(manifest);
  if (!SCALED.includes(kind) || hookEvents(manifest).length > 0) return true;
  const live = workloads.find(each => kindOf(each) === kind && nameOf(each) === nameOf(manifest));
  if (!live || unobserved(live) || staleStatus(live)) return false;
  return kind === DAEMON_SET ? wantsNoPods(live) : replicasOf(live) === 0;
}

/** A queue, such as Kueue's, takes its Jobs suspended and then starts them. */
function staysSuspended(manifest: unknown): boolean {
  const isQueued =
    at(manifest, "metadata", "labels", "kueue.x-k8s.io/queue-name") ??
    at(manifest, "spec", "managedBy");
  return kindOf(manifest) === JOB && at(manifest, "spec", "suspend") === true && !isQueued;
}

/** Controllers add labels to the pods, which a Service for one pod or one Job selects by. */
export function picks(selector: LabelSelector, workload: unknown): boolean {
  const name = nameOf(workload);
  const added = Object.entries(selector.matchLabels ?? {}).filter(([key, value]) => {
    if (kindOf(workload) === JOB)
      return /^(batch\.kubernetes\.io\/)?job-name$/.test(key) && value === name;
    if (kindOf(workload) !== "StatefulSet.apps") return false;
    return (
      key === "apps.kubernetes.io/pod-index" ||
      (key === "statefulset.kubernetes.io/pod-name" && isOrdinalOf(name, value))
    );
  });
  const labels = at(podTemplateOf(workload), "metadata", "labels") as object | undefined;
  return selects(selector, { ...labels, ...Object.fromEntries(added) });
}

function isClaim(object: unknown): boolean {
  return [CLAIM, DEVICE_CLAIM].includes(kindOf(object));
}

function claimsDevices(workload: unknown, claim: string): boolean {
  return listAt(podTemplateOf(workload), "spec", "resourceClaims").some(
    each => textAt(each, "resourceClaimName") === claim,
  );
}

function mounts(workload: unknown, claim: string): boolean {
  return (
    listAt(podTemplateOf(workload), "spec", "volumes").some(
      volume => textAt(volume, "persistentVolumeClaim", "claimName") === claim,
    ) ||
    listAt(workload, "spec", "volumeClaimTemplates").some(template =>
      isOrdinalOf(`${nameOf(template)}-${nameOf(workload)}`, claim),
    )
  );
}

function isOrdinalOf(prefix: string, name: string): boolean {
  return name.replace(/-\d+$/, "") === prefix;
}

/** With a volume, with no class, or once the scheduler has picked a node, it does not wait for a pod. */
function isBinding(claim: unknown): boolean {
  const node = at(claim, "metadata", "annotations", "volume.kubernetes.io/selected-node");
  return (
    Boolean(node || at(claim, "spec", "volumeName")) || at(claim, "spec", "storageClassName") === ""
  );
}

/** An account that is kept to one namespace cannot read the class, but can read the claim's Events. */
function bindsLate({ storageClasses, events = [] }: Related): boolean {
  const modes = storageClasses?.map(each => textAt(each, "volumeBindingMode"));
  return (modes ?? events.map(each => textAt(each, "reason"))).includes("WaitForFirstConsumer");
}

/** Any other pod is meant to serve, whoever made it. */
function isPassing(pod: unknown): boolean {
  return podHasEnded(pod) || isTerminating(pod) || jobOf(pod) !== undefined;
}
