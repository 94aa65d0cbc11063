// What is read to judge a release's objects together, and a Job that has ended. All of it is optional.
import { textAt } from "../../base/json";
import type { Query, Source } from "../../kube/informer/source";
import { TRIMMED } from "../../kube/informer/transform";
import { jobNamedBy } from "../../readiness/ended-jobs";
import { kindOf, nameOf, namespaceOf, podHasEnded, uidOf } from "../../readiness/identity";
import {
  awaitsPods,
  CLAIM,
  DEVICE_CLAIM,
  idleUsers,
  SCALED,
  selectorOf,
} from "../../readiness/idle";
import { judgeReady } from "../../readiness/ready";
import type { Tests } from "../../readiness/object";
import type { Related } from "../../readiness/related";
import { missedDeadline } from "../../readiness/workloads";
import type { Lookup } from "./lookups";

/** `plural` is like `jobs.batch`. */
function optional(
  role: Lookup["role"],
  plural: string,
  where: Pick<Source, "namespace" | "fieldSelector">,
  query: Query,
): Lookup {
  const [name = "", ...group] = plural.split(".");
  const resource = { group: group.join("."), version: "v1", plural: name };
  return { role, source: { resource, ...where, transform: TRIMMED }, query, optional: true };
}

function named(role: Lookup["role"], manifest: unknown): Lookup {
  const plural = kindOf(manifest).toLowerCase().replace(/\.|$/, "s$&");
  return optional(role, plural, { namespace: namespaceOf(manifest) }, { name: nameOf(manifest) });
}

export function releaseLookups(object: unknown, tests: Tests, known: Related): Lookup[] {
  const job = tests.ofJob && podHasEnded(object) && jobNamedBy(object);
  if (job)
    return [optional("jobs", "jobs.batch", { namespace: namespaceOf(object) }, { name: job })];
  if (tests.goal.type !== "ready" || !tests.release) return [];
  if (kindOf(object) === "Deployment.apps" && missedDeadline(object))
    return tests.release.configsOf(object).map(each => named("configs", each));
  return idleLookups(object, tests, known);
}

function idleLookups(object: unknown, tests: Tests, known: Related): Lookup[] {
  const users = idleUsers(object, tests.release!);
  if (!users || !awaitsPods(object, judgeReady(object, { ...tests, related: known }).result))
    return [];
  const here = { namespace: namespaceOf(object) };
  const workloads = users
    .filter(each => SCALED.includes(kindOf(each)))
    .map(each => named("workloads", each));
  if (kindOf(object) === DEVICE_CLAIM) return workloads;
  if (kindOf(object) !== CLAIM)
    return [...workloads, optional("pods", "pods", here, { selector: selectorOf(object) ?? {} })];
  const name = textAt(object, "spec", "storageClassName");
  if (!name) return [];
  return [
    ...workloads,
    optional("storageClasses", "storageclasses.storage.k8s.io", {}, { name }),
    optional("events", "events", here, { about: uidOf(object) ?? "" }),
  ];
}

/** One list serves every Job of a namespace. */
export function jobEventsLookup(namespace: string | undefined): Lookup {
  const fieldSelector = "involvedObject.kind=Job,involvedObject.apiVersion=batch/v1";
  return optional("events", "events", { namespace, fieldSelector }, { selector: {} });
}
