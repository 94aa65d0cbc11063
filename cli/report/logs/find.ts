// From a blocking target to the containers behind it.
import { at } from "../../../capabilities/base/json";
import { MOST_NAMED } from "../../../capabilities/base/text";
import { selects, selectorText } from "../../../capabilities/expr/selector";
import type { Discovery } from "../../../capabilities/kube/discovery";
import type { Collection } from "../../../capabilities/kube/objects";
import { mayHavePods, podSelector } from "../../../capabilities/readiness/causes/current-pods";
import { kindOf, namespaceOf } from "../../../capabilities/readiness/identity";
import { judgeReady } from "../../../capabilities/readiness/ready";
import type { Related } from "../../../capabilities/readiness/related";
import { namesOf, type ResourceSpec } from "../../../capabilities/targets/resource/schema";
import { culprits, isToBlame } from "../verdict";
import type { Wait } from "../wait";
import { blockingContainer, type Container } from "./container";
import { PODS, type Reader } from "./reader";

const REPLICA_SETS = { group: "apps", version: "v1", plural: "replicasets" };
/** There is no object, or its pods are those of another version than the one that is meant. */
const WITHOUT_PODS = ["NotStarted", "NotFound", "KindNotServed", "WhenNotMet", "NotApplied"];

/** A `resource` target that is to blame. */
export interface Suspect {
  name: string;
  spec: ResourceSpec;
  namespace: string;
  message: string;
  /** The members that block, worst first, if the wait ran in this process. */
  keys?: string[];
}

export function suspectsOf(waits: Wait[]): Suspect[] {
  return culprits(waits).flatMap(({ stage, status, specs, blockers, namespace }) =>
    (status.targets ?? []).flatMap(({ name, state, reason, message }, index) => {
      const spec = at(specs[index], "resource") as ResourceSpec | undefined;
      if (!spec || !isToBlame(stage, state)) return [];
      if (namesOf(spec)?.length === 1 && WITHOUT_PODS.includes(reason)) return [];
      if (reason === "NotStarted") return [];
      const keys = blockers?.[index]
        ?.filter(each => isToBlame(stage, each.state) && !WITHOUT_PODS.includes(each.reason))
        .map(({ key }) => key);
      return { name, spec, namespace: spec.namespace ?? namespace, message, keys };
    }),
  );
}

/** Worst first. */
export async function containersOf(
  suspect: Suspect,
  reader: Reader,
  discovery: Discovery,
): Promise<Container[]> {
  const { candidates } = await discovery.resolve(suspect.spec, { signal: reader.signal });
  const [resource] = candidates;
  if (!resource?.namespaced || candidates.length > 1) return [];
  const namespace = suspect.namespace === "*" ? undefined : suspect.namespace;
  const objects = await objectsOf(suspect, { resource, namespace }, reader);
  const found = await Promise.all(
    objects.map(async object => blockingContainer(object, await relatedTo(object, reader))),
  );
  return found.filter(container => container !== undefined);
}

async function objectsOf(suspect: Suspect, from: Collection, reader: Reader): Promise<unknown[]> {
  const { spec, keys, message } = suspect;
  const names = namesOf(spec);
  const getAll = async (wanted: string[]): Promise<unknown[]> => {
    const objects = wanted.slice(0, MOST_NAMED).map(key => {
      const [name = "", namespace = from.namespace] = key.split("/").reverse();
      return reader.get({ ...from, namespace }, name);
    });
    return (await Promise.all(objects)).filter(Boolean);
  };
  if (keys) return getAll(keys);
  if (names?.length === 1) return getAll(names);
  // Only the message says which members an operator found worst. The spec says which are members.
  const hints = [...message.matchAll(/; ((?:[a-z0-9-]+\/)?[a-z0-9][a-z0-9.-]*): /g)]
    .map(([, key]) => key!)
    .filter(key => key.includes("/") === !from.namespace && (names?.includes(key) ?? true));
  const named = (await getAll(hints)).filter(object =>
    selects(spec.selector ?? {}, at(object, "metadata", "labels") as Record<string, string>),
  );
  if (named.length > 0) return named;
  if (names) return getAll(names);
  const labelSelector = spec.selector && selectorText(spec.selector);
  const members = await reader.list({ ...from, labelSelector, fieldSelector: spec.fieldSelector });
  return members.filter(isUnready).slice(0, MOST_NAMED);
}

function isUnready(object: unknown): boolean {
  return judgeReady(object, { named: false, ignoreGeneration: false }).result.state !== "Met";
}

async function relatedTo(object: unknown, reader: Reader): Promise<Related> {
  if (!mayHavePods(object)) return {};
  const scope = {
    namespace: namespaceOf(object),
    labelSelector: selectorText(podSelector(object) ?? {}),
  };
  const [pods, replicaSets] = await Promise.all([
    reader.list({ ...scope, resource: PODS }),
    kindOf(object) === "Deployment.apps" ? reader.list({ ...scope, resource: REPLICA_SETS }) : [],
  ]);
  return { pods, replicaSets };
}
