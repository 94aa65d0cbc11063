import { fewOf } from "../../base/text";
import { selectorText } from "../../expr/selector";
import { list } from "../../kube/list-watch";
import { nameSelector, type KubeObject } from "../../kube/objects";
import { pending, type Result } from "../../readiness/result";
import type { LookScope } from "../target";
import type { Place } from "./schema";

export const PODS = { group: "", version: "v1", plural: "pods" };

const DEFAULT_CONTAINER = "kubectl.kubernetes.io/default-container";

type Named = { name: string };

interface ContainerStatus extends Named {
  containerID?: string;
  state?: { running?: object; waiting?: { reason?: string }; terminated?: { reason?: string } };
}

export interface Pod extends KubeObject {
  spec: { containers: Named[]; initContainers?: Named[]; ephemeralContainers?: Named[] };
  status?: {
    phase?: string;
    conditions?: { type: string; status: string }[];
    containerStatuses?: ContainerStatus[];
    initContainerStatuses?: ContainerStatus[];
    ephemeralContainerStatuses?: ContainerStatus[];
  };
}

/** A running container. */
export interface Container {
  namespace: string;
  pod: string;
  name: string;
  /** Changes with every restart. */
  id?: string;
}

/** A look that stopped before it could ask its question. */
export interface Blocked {
  blocked: Result;
}

export function blocked(reason: string, message: string): Blocked {
  return { blocked: pending(reason, message) };
}

export function where({ pod, name }: Container): string {
  return `pod ${pod}: container ${name}`;
}

export async function findContainer(place: Place, scope: LookScope): Promise<Container | Blocked> {
  const namespace = place.namespace ?? scope.namespace;
  const items = await list<Pod>(
    scope.cluster.client,
    {
      resource: PODS,
      namespace,
      fieldSelector: place.pod && nameSelector(place.pod),
      labelSelector: place.selector && selectorText(place.selector),
    },
    { signal: scope.signal },
  );
  return pickContainer({ ...place, namespace }, items);
}

/** The same pods give the same answer, so that successive looks go to one place. */
export function pickContainer(
  place: Place & { namespace: string },
  pods: Pod[],
): Container | Blocked {
  const { namespace } = place;
  const candidates = [...pods]
    .sort((a, b) => isReady(b) - isReady(a) || (a.metadata.name < b.metadata.name ? -1 : 1))
    .map(pod => {
      const name = place.container ?? defaultContainer(pod);
      const id = statusOf(pod, name)?.containerID;
      return { pod: pod.metadata.name, name, id, notReadyReason: obstacleTo(pod, name) };
    });
  const chosen = candidates.find(({ notReadyReason }) => !notReadyReason);
  if (chosen) return { namespace, pod: chosen.pod, name: chosen.name, id: chosen.id };
  if (pods.length > 0) {
    const obstacles = candidates.map(({ pod, notReadyReason }) => `pod ${pod}: ${notReadyReason}`);
    return blocked("ContainerNotRunning", fewOf(obstacles));
  }
  const missing = place.selector
    ? `no pod matches ${selectorText(place.selector)}`
    : `pod ${place.pod} not found`;
  return blocked("PodNotFound", `${missing} in namespace ${namespace}`);
}

function isReady({ status }: Pod): number {
  return status?.conditions?.some(each => each.type === "Ready" && each.status === "True") ? 1 : 0;
}

function containerNames({ spec }: Pod): string[] {
  const { containers, initContainers = [], ephemeralContainers = [] } = spec;
  return [...containers, ...initContainers, ...ephemeralContainers].map(({ name }) => name);
}

/** As kubectl does, this passes over an annotation that names no container. */
function defaultContainer(pod: Pod): string {
  const names = containerNames(pod);
  return names.find(name => name === pod.metadata.annotations?.[DEFAULT_CONTAINER]) ?? names[0]!;
}

/** The pod may still be Pending: an init container can be waiting for the very file we bring. */
function obstacleTo(pod: Pod, name: string): string | undefined {
  const names = containerNames(pod);
  const phase = pod.status?.phase ?? "Pending";
  if (pod.metadata.deletionTimestamp) return "is terminating";
  if (!names.includes(name)) return `has no container ${name}, only ${names.join(", ")}`;
  if (["Succeeded", "Failed"].includes(phase)) return `has finished (${phase})`;
  const { running, waiting, terminated } = statusOf(pod, name)?.state ?? {};
  if (running) return undefined;
  return `container ${name} is not running (${(waiting ?? terminated)?.reason ?? phase})`;
}

function statusOf({ status = {} }: Pod, name: string): ContainerStatus | undefined {
  return [status.containerStatuses, status.initContainerStatuses, status.ephemeralContainerStatuses]
    .flat()
    .find(each => each?.name === name);
}
