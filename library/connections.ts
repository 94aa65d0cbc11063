// Waits on the same cluster as the same user share sockets, watches and one sign-in.
import { wideAbortController } from "../capabilities/base/abort";
import { systemClock, type Clock } from "../capabilities/base/clock";
import { NO_CLUSTER } from "../capabilities/engine/here";
import { ApiClient } from "../capabilities/kube/client";
import { connect, type Cluster } from "../capabilities/kube/cluster";
import { loadKubeconfig, namespaceOf } from "../capabilities/kube/kubeconfig";
import { signIn } from "../capabilities/kube/sign-in";
import type { Scope } from "../capabilities/targets/target";
import type { WaitOptions } from "./api";

/** Some of the engine's timers outlast a wait, such as a cache's. None may keep the process alive. */
const clock: Clock = {
  ...systemClock,
  after(ms, callback) {
    const timer = systemClock.after(ms, callback);
    return ms > 0 ? (timer as NodeJS.Timeout).unref() : timer;
  },
};

interface Connection {
  cluster: Cluster;
  users: number;
  close(): void;
}

const open = new Map<string, Connection>();

export function scopeWithoutCluster({ namespace = "" }: WaitOptions): Scope {
  return { cluster: { ...NO_CLUSTER, clock }, namespace, allowLoopback: true };
}

/** The kubeconfig is read for each wait, since its current context may have changed. */
export async function scopeInCluster(
  options: WaitOptions,
  timeout: number,
  ended: AbortSignal,
): Promise<Scope> {
  ended.throwIfAborted();
  const life = wideAbortController();
  const { kubeconfig, context } = options;
  const config = loadKubeconfig({ kubeconfig, context }, { ...process.env }, life.signal);
  const namespace = namespaceOf(config, options.namespace);
  const identity = config.identity();
  const connection = open.get(identity) ?? opened(new ApiClient(config, { patient: true }), life);
  open.set(identity, connection);
  connection.users++;
  const release = (): void => {
    if (--connection.users > 0) return;
    open.delete(identity);
    connection.close();
  };
  // A run lets go of its watches in the next turn of the event loop, and this comes after.
  ended.addEventListener("abort", () => queueMicrotask(() => clock.after(0, release)));
  await signIn(connection.cluster.client, timeout);
  return { cluster: connection.cluster, namespace, allowLoopback: true };
}

function opened(client: ApiClient, life: AbortController): Connection {
  const cluster = connect(client, clock, { mayGet: true });
  const close = (): void => {
    cluster.informers.close();
    client.close().catch(() => undefined);
    life.abort();
  };
  return { cluster, users: 0, close };
}
