// What a kubelet would report for a pod, as a pure function of the pod and its age.
//
// A container's behaviour is the first of these that is set:
//   the annotation simulated/behaviour.<container name>
//   the annotation simulated/behaviour (init containers ignore it)
//   an image named simulated/<behaviour>, with any tag
// Otherwise a container becomes ready and an init container exits 0.
// The annotation simulated/delay is the seconds that the containers run before they are ready or exit.
// Annotations and images may be changed on a running pod.
import type { V1Container, V1ContainerStatus, V1PodSpec } from "@kubernetes/client-node";
import type { KubeObject } from "./api";

const BEHAVIOURS = ["ready", "never-ready", "missing", "crash", "exit-0", "exit-1"] as const;
export type Behaviour = (typeof BEHAVIOURS)[number];

type Condition = { type: string; status: string; lastTransitionTime?: string };
export interface Pod extends KubeObject {
  spec: V1PodSpec;
  status: { phase?: string; conditions?: Condition[]; containerStatuses?: V1ContainerStatus[] };
}

/** When the kubelet first saw the pod, and the present, in epoch milliseconds. */
export type Times = { start: number; now: number };

const timestamp = (time: number) => new Date(time).toISOString().replace(/\.\d+/, "");
const isSidecar = (container: V1Container) => container.restartPolicy === "Always";

function behaviourOf(pod: Pod, container: V1Container, init: boolean): Behaviour {
  const annotations = pod.metadata.annotations ?? {};
  const chosen =
    annotations[`simulated/behaviour.${container.name}`] ??
    (init ? undefined : annotations["simulated/behaviour"]) ??
    /^simulated\/([^:@]+)/.exec(container.image ?? "")?.[1];
  if (chosen === undefined) return init && !isSidecar(container) ? "exit-0" : "ready";
  // A misspelt behaviour shows up as an image that cannot be pulled.
  return BEHAVIOURS.find(known => known === chosen) ?? "missing";
}

function containerStatus(container: V1Container, state: object, rest: object = {}) {
  const { name, image } = container;
  const idle = { ready: false, started: false, restartCount: 0 };
  return { name, image, imageID: "", ...idle, state, ...rest } as V1ContainerStatus;
}

function simulateContainer(pod: Pod, container: V1Container, init: boolean, times: Times) {
  const behaviour = behaviourOf(pod, container, init);
  if (behaviour === "missing") {
    const message = `Back-off pulling image "${container.image}"`;
    return containerStatus(container, { waiting: { reason: "ImagePullBackOff", message } });
  }
  const due = times.start + Number(pod.metadata.annotations?.["simulated/delay"] ?? 0) * 1000;
  const startedAt = timestamp(times.start);
  if (times.now < due || behaviour === "ready" || behaviour === "never-ready") {
    const ready = behaviour === "ready" && times.now >= due;
    return containerStatus(container, { running: { startedAt } }, { started: true, ready });
  }
  const exitCode = behaviour === "exit-0" ? 0 : 1;
  const reason = exitCode ? "Error" : "Completed";
  const terminated = { exitCode, reason, startedAt, finishedAt: timestamp(due) };
  const policy = pod.spec.restartPolicy;
  const restarts =
    isSidecar(container) || (exitCode ? policy !== "Never" : policy === "Always" && !init);
  if (!restarts) return containerStatus(container, { terminated }, { ready: init && !exitCode });
  // The back-off doubles like a real one, from a quarter of a second: 3 restarts take 1.75 s.
  const restartCount = Math.floor(Math.log2(1 + (times.now - due) / 250));
  const message = `back-off restarting failed container=${container.name} pod=${pod.metadata.name}`;
  const waiting = { reason: "CrashLoopBackOff", message };
  return containerStatus(container, { waiting }, { restartCount, lastState: { terminated } });
}

function condition(pod: Pod, now: number, type: string, failure?: object) {
  const status = failure ? "False" : "True";
  const before = pod.status.conditions?.find(old => old.type === type && old.status === status);
  const lastTransitionTime = before?.lastTransitionTime ?? timestamp(now);
  return {
    type,
    status,
    lastTransitionTime,
    observedGeneration: pod.metadata.generation,
    ...failure,
  };
}

function phaseOf(init: V1ContainerStatus[], main: V1ContainerStatus[]): string {
  const failed = (each: V1ContainerStatus) => Boolean(each.state?.terminated?.exitCode);
  if (init.some(failed)) return "Failed";
  if (main.some(each => each.state?.waiting && !each.lastState)) return "Pending";
  if (!main.every(each => each.state?.terminated)) return "Running";
  return main.some(failed) ? "Failed" : "Succeeded";
}

function conditionsOf(pod: Pod, now: number, phase: string, unready: Record<string, string[]>) {
  const blocked = (reason: string, state: string, names: string[] = []) =>
    names.length
      ? { reason, message: `containers with ${state} status: [${names.join(" ")}]` }
      : undefined;
  const finished = { Succeeded: { reason: "PodCompleted" }, Failed: { reason: "PodFailed" } }[
    phase
  ];
  const containers = finished ?? blocked("ContainersNotReady", "unready", unready.main);
  const own = [
    condition(pod, now, "PodScheduled"),
    condition(
      pod,
      now,
      "Initialized",
      blocked("ContainersNotInitialized", "incomplete", unready.init),
    ),
    condition(pod, now, "ContainersReady", containers),
    condition(pod, now, "Ready", containers),
  ];
  const others = pod.status.conditions?.filter(old => !own.some(({ type }) => type === old.type));
  return [...own, ...(others ?? [])];
}

export function simulatePod(pod: Pod, times: Times) {
  // Nothing starts until the init container before it is done.
  let held = false;
  const statusOf = (container: V1Container, init: boolean) => {
    if (held) return containerStatus(container, { waiting: { reason: "PodInitializing" } });
    const status = simulateContainer(pod, container, init, times);
    held = init && !status.ready;
    return status;
  };
  const init = (pod.spec.initContainers ?? []).map(each => statusOf(each, true));
  let main = pod.spec.containers.map(each => statusOf(each, false));
  if (pod.metadata.deletionTimestamp) {
    const terminated = { exitCode: 143, reason: "Error" };
    const stopped = { ready: false, started: false, state: { terminated } };
    main = main.map(each => (each.state?.terminated ? each : { ...each, ...stopped }));
  }
  const phase = phaseOf(init, main);
  const unready = (all: V1ContainerStatus[]) => all.filter(c => !c.ready).map(c => c.name);
  return {
    phase,
    observedGeneration: pod.metadata.generation,
    startTime: timestamp(times.start),
    conditions: conditionsOf(pod, times.now, phase, { init: unready(init), main: unready(main) }),
    initContainerStatuses: init,
    containerStatuses: main,
  };
}
