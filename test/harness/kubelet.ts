// A simulated kubelet: it runs nothing, and reports what pod-simulation.ts says would happen.
import { setTimeout as sleep } from "node:timers/promises";
import { ref, type Api, type WatchEvent } from "./api";
import { simulatePod, type Pod } from "./pod-simulation";

export const NODES = ["worker-1", "worker-2", "worker-3"];

type Running = { pod: Pod; start: number; ip: string; reported?: string };

async function registerNode(api: Api, name: string): Promise<void> {
  const labels = { "kubernetes.io/hostname": name, "kubernetes.io/os": "linux" };
  const capacity = { cpu: "16", memory: "64Gi", pods: "1000" };
  const now = new Date().toISOString();
  const ready = { type: "Ready", status: "True", reason: "KubeletReady" };
  const conditions = [{ ...ready, lastHeartbeatTime: now, lastTransitionTime: now }];
  await api.create({
    ...ref("v1", "Node", { name, labels }),
    status: {
      capacity,
      allocatable: capacity,
      conditions,
      nodeInfo: { kubeletVersion: "simulated" },
    },
  });
}

async function heartbeat(api: Api, name: string): Promise<void> {
  const renewTime = new Date().toISOString().replace("Z", "000Z");
  await api.apply({
    ...ref("coordination.k8s.io/v1", "Lease", { name, namespace: "kube-node-lease" }),
    spec: { holderIdentity: name, leaseDurationSeconds: 40, renewTime },
  });
  // After an outage the controller manager may have given the node up.
  const node = await api.get(ref("v1", "Node", { name }));
  const { conditions } = node.status as { conditions: { type: string; status: string }[] };
  if (conditions.some(({ type, status }) => type === "Ready" && status === "Unknown")) {
    await api.patchStatus(node, { conditions: [{ type: "Ready", status: "True" }] });
  }
}

async function syncPod(api: Api, running: Running): Promise<void> {
  const { pod, start, ip } = running;
  const { uid, resourceVersion, deletionGracePeriodSeconds } = pod.metadata;
  if (pod.status.phase !== "Succeeded" && pod.status.phase !== "Failed") {
    const status = { ...simulatePod(pod, { start, now: Date.now() }), podIP: ip, podIPs: [{ ip }] };
    const report = JSON.stringify(status);
    if (report === running.reported) return;
    // Written whole, since a merge would keep the fields of a container's previous state.
    await api.request("PUT", `${await api.path(pod)}/status`, {
      body: { ...pod, status: { ...pod.status, ...status } },
      query: { fieldManager: "kubelet" },
    });
    running.reported = report;
  } else if (deletionGracePeriodSeconds) {
    await api.delete(pod, { gracePeriodSeconds: 0, preconditions: { uid, resourceVersion } });
  }
}

export async function startKubelet(api: Api): Promise<{ stop(): void }> {
  await Promise.all(NODES.map(name => registerNode(api, name)));
  const abort = new AbortController();
  const { signal } = abort;
  const pods = new Map<string, Running>();
  let addresses = 0;

  // Conflicts and outages are routine for a kubelet: the next round tries again.
  const repeat = async (pause: number, round: () => Promise<unknown>[]) => {
    while (!signal.aborted) {
      await Promise.allSettled(round());
      await sleep(pause, undefined, { signal }).catch(() => {});
    }
  };

  const track = ({ type, object: pod }: WatchEvent<Pod>) => {
    const uid = pod.metadata.uid!;
    const known = pods.get(uid);
    if (type === "DELETED") pods.delete(uid);
    else if (known) known.pod = pod;
    else if (NODES.includes(pod.spec.nodeName ?? "")) {
      const ip = `10.244.${Math.floor(addresses / 250) % 256}.${(addresses++ % 250) + 1}`;
      pods.set(uid, { pod, start: Date.now(), ip });
    }
  };

  const followPods = async () => {
    const listed = new Set<string | undefined>();
    const watch = await api.watch<Pod>(ref("v1", "Pod"), event => {
      if (event.type === "DELETED") listed.delete(event.object.metadata.uid);
      else listed.add(event.object.metadata.uid);
      track(event);
    });
    for (const uid of pods.keys()) if (!listed.has(uid)) pods.delete(uid);
    signal.addEventListener("abort", watch.stop);
    await watch.ended;
    signal.removeEventListener("abort", watch.stop);
  };

  void repeat(500, () => [followPods()]);
  void repeat(100, () => [...pods.values()].map(running => syncPod(api, running)));
  void repeat(10_000, () => NODES.map(name => heartbeat(api, name)));
  return { stop: () => abort.abort() };
}
