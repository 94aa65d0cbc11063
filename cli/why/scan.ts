// The causes behind all that runs in a namespace or a cluster, less what is idle by design. Pure.
import { uniq } from "ramda";
import { at, textAt } from "../../capabilities/base/json";
import { isTrue } from "../../capabilities/expr/conditions";
import { qualifiedName } from "../../capabilities/kube/kinds";
import { isRequest, type Cause } from "../../capabilities/readiness/causes/cause";
import { gatesOf } from "../../capabilities/readiness/causes/pod";
import {
  controllerOf,
  isCustom,
  kindOf,
  namespaceOf,
  uidOf,
} from "../../capabilities/readiness/identity";
import type { Look } from "./look";
import { missingNamespace } from "./named";

const KINDS = [
  ...["Deployment.apps", "StatefulSet.apps", "DaemonSet.apps", "ReplicaSet.apps"],
  ...["ReplicationController", "Job.batch", "Pod", "PersistentVolumeClaim"],
  ...["WaitRequest.waitrequest.dev", "Application.argoproj.io"],
];
const FLUX = ".toolkit.fluxcd.io";
/** Their pods and ReplicaSets are reached through them. */
const WORKLOAD = /^(Deployment|StatefulSet|DaemonSet|ReplicaSet|ReplicationController|Job)$/;
/** Nothing is wrong, until a pod or a request waits for it. */
const IDLE = ["Paused", "Suspended", "WaitForFirstConsumer"];

/** No `namespace` means all. Where that is refused, `home` is still read. */
export function scanCauses(
  look: Look,
  { namespace, home }: { namespace?: string; home: string },
  now: number,
): Cause[] {
  const flux = look.snapshot.catalog.resources.filter(({ group }) => group.endsWith(FLUX));
  const kinds = [...KINDS, ...uniq(flux.map(qualifiedName)), ...(namespace ? [] : ["Node"])];
  const objects = kinds.flatMap(kind => {
    const want = { kind, namespace, query: { selector: {} } };
    const isRefused = "refused" in (look.snapshot.read(want) ?? {});
    return look.read(want) ?? ((isRefused && look.read({ ...want, namespace: home })) || []);
  });
  if (namespace && objects.length === 0) return missingNamespace(look, namespace);
  const latest = latestRuns(objects);
  const starts = objects.filter(
    object => standsAlone(object) && !isIdle(object, now) && !isPastRun(look, object, latest),
  );
  const found = new Map(starts.map(object => [object, troublesOf(look, object)]));
  // A Rollout or a database's own object is what its team knows. Each is added once, so loops end.
  for (const [object, causes] of found) {
    const owner = causes.length > 0 ? customOwnerOf(look, object) : undefined;
    if (!owner || found.has(owner)) continue;
    const below = troublesOf(look, owner).filter(({ path }) => path.length > 1);
    found.set(owner, below);
  }
  return [...found.values()].flat();
}

function troublesOf(look: Look, object: unknown): Cause[] {
  const isRoutine = ownerKind(object) === "CronJob" && !isTrue(object, "Failed");
  return look.causesOf(object).filter(({ reason, path, passing }) => {
    const holds = path
      .slice(0, -1)
      .some(step => step.object.kind === "Pod" || isRequest(step.object));
    return !(isRoutine && passing) && (holds || !IDLE.includes(reason));
  });
}

function ownerKind(object: unknown): string {
  return textAt(controllerOf(object), "kind") ?? "";
}

function standsAlone(object: unknown): boolean {
  if (gatesOf(object).length > 0 || !["Pod", "ReplicaSet.apps"].includes(kindOf(object)))
    return true;
  const owner = controllerOf(object);
  if (owner && !isCustom(owner) && WORKLOAD.test(ownerKind(object))) return false;
  // Workflow engines keep the pods of their past runs.
  return textAt(object, "status", "phase") !== "Failed" || !owner;
}

function isIdle(object: unknown, now: number): boolean {
  const phase = textAt(object, "status", "phase");
  // For a pod, this is when its grace period ends.
  const leavesAt = Date.parse(textAt(object, "metadata", "deletionTimestamp") ?? "");
  if (!Number.isNaN(leavesAt)) return leavesAt > now;
  return (
    at(object, "spec", "suspend") === true ||
    textAt(object, "status", "health", "status") === "Suspended" ||
    phase === (kindOf(object) === "Pod" ? "Succeeded" : "Cancelled")
  );
}

const createdAt = (object: unknown): string =>
  textAt(object, "metadata", "creationTimestamp") ?? "";

/** By the UID of a CronJob, when its latest Job that has ended was created. */
function latestRuns(objects: unknown[]): Map<unknown, string> {
  const ended = objects
    .filter(job => ownerKind(job) === "CronJob")
    .filter(job => isTrue(job, "Complete") || isTrue(job, "Failed"))
    .sort((a, b) => (createdAt(a) < createdAt(b) ? -1 : 1));
  return new Map(ended.map(job => [at(controllerOf(job), "uid"), createdAt(job)]));
}

/** A CronJob keeps its last failure after later runs have worked, and may keep none of those. */
function isPastRun(look: Look, job: unknown, latest: Map<unknown, string>): boolean {
  if (ownerKind(job) !== "CronJob" || !isTrue(job, "Failed")) return false;
  if (createdAt(job) < latest.get(at(controllerOf(job), "uid"))!) return true;
  const cronJob = ownerOf(look, job);
  const worked = textAt(cronJob, "status", "lastSuccessfulTime") ?? "";
  return worked > createdAt(job) || at(cronJob, "spec", "suspend") === true;
}

function customOwnerOf(look: Look, object: unknown): unknown {
  const owner = controllerOf(object);
  return owner && isCustom(owner) ? ownerOf(look, object) : undefined;
}

function ownerOf(look: Look, object: unknown): unknown {
  const owner = controllerOf(object);
  const query = { name: textAt(owner, "name") ?? "" };
  const want = { kind: kindOf(owner), namespace: namespaceOf(object), query, guess: true };
  return look.read(want)?.find(each => uidOf(each) === at(owner, "uid"));
}
