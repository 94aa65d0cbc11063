import { generateKeyPairSync, randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ref } from "./api";
import { connect, writeKubeconfig, type Cluster } from "./cluster";
import { startEtcd } from "./etcd";
import { NODES, startKubelet } from "./kubelet";
import { freePort, launch, tempDir, type Flags } from "./processes";

export interface ControlPlane extends Cluster {
  etcdUrl: string;
  apiServerPid(): number;
  stop(): Promise<void>;
  /** Kills the API server alone, as a crash would. etcd keeps the data. */
  stopApiServer(): Promise<void>;
  /** Starts it again on the same port, with the same certificate. */
  startApiServer(): Promise<void>;
  /** Stops the API server and etcd, lets `change` work on etcd's data directory, and starts both. */
  withEtcdStopped(change: (dataDir: string) => void): Promise<void>;
}

export interface PlaneOptions {
  /** Adds the controller manager, the scheduler and the simulated kubelet. */
  controllers?: boolean;
  /** An empty directory for state and logs, which `stop` leaves. Default: a temporary one. */
  dir?: string;
  apiServerFlags?: Flags;
  /** etcd's first revision, and so the least resourceVersion. */
  revision?: bigint;
}

function apiServerFlags(dir: string, port: number, etcd: string): Flags {
  return {
    "etcd-servers": etcd,
    "bind-address": "127.0.0.1",
    "advertise-address": "127.0.0.1",
    "secure-port": port,
    "endpoint-reconciler-type": "none",
    "cert-dir": dir,
    "token-auth-file": join(dir, "tokens.csv"),
    "authorization-mode": "RBAC",
    "service-account-issuer": "https://kubernetes.default.svc",
    "service-account-key-file": join(dir, "service-account.key"),
    "service-account-signing-key-file": join(dir, "service-account.key"),
    "service-cluster-ip-range": "10.96.0.0/16",
    // Otherwise a pod is refused until a controller has given its namespace an account.
    "disable-admission-plugins": "ServiceAccount",
  };
}

function writeCredentials(dir: string): string {
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const key = privateKey.export({ type: "sec1", format: "pem" });
  writeFileSync(join(dir, "service-account.key"), key, { mode: 0o600 });
  writeFileSync(join(dir, "tokens.csv"), `${token},admin,admin,system:masters\n`, { mode: 0o600 });
  return token;
}

type Defer = (undo: () => unknown) => void;

async function startControllers({ api, dir, kubeconfig }: Cluster, defer: Defer): Promise<void> {
  const common = { kubeconfig, "leader-elect": false, "secure-port": 0 };
  const manager = launch(dir, "kube-controller-manager", {
    ...common,
    "kube-api-qps": 200,
    "kube-api-burst": 400,
    "root-ca-file": join(dir, "apiserver.crt"),
    "service-account-private-key-file": join(dir, "service-account.key"),
    "flex-volume-plugin-dir": join(dir, "flex-volumes"),
  });
  defer(manager.kill);
  defer(launch(dir, "kube-scheduler", common).kill);
  defer((await startKubelet(api)).stop);
  // New nodes are tainted until the controller manager has seen them Ready.
  await manager.until(async () => {
    const nodes = await api.list(ref("v1", "Node"));
    return nodes.filter(node => !(node.spec as { taints?: [] }).taints).length === NODES.length;
  });
}

/** Starts etcd and kube-apiserver on free loopback ports, with RBAC on and an admin token. */
export async function startControlPlane(options: PlaneOptions = {}): Promise<ControlPlane> {
  const undo: (() => unknown)[] = [];
  const defer: Defer = step => void undo.push(step);
  const stop = async () => {
    while (undo.length) await undo.pop()!();
  };
  try {
    return { ...(await boot(options, defer)), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function boot(options: PlaneOptions, defer: Defer): Promise<Omit<ControlPlane, "stop">> {
  const home = options.dir ? { path: options.dir, remove() {} } : tempDir();
  defer(home.remove);
  const dir = home.path;
  const token = writeCredentials(dir);

  const etcd = await startEtcd(dir, options.revision);
  defer(etcd.kill);

  const port = await freePort();
  const flags = { ...apiServerFlags(dir, port, etcd.url), ...options.apiServerFlags };
  let apiServer = launch(dir, "kube-apiserver", flags);
  defer(() => apiServer.kill());
  // It signs its own certificate, and writes the key once that file is whole.
  await apiServer.until(() => readFileSync(join(dir, "apiserver.key")));
  const ca = readFileSync(join(dir, "apiserver.crt"), "utf8");
  const connection = { server: `https://127.0.0.1:${port}`, ca, token };
  const kubeconfig = writeKubeconfig(join(dir, "kubeconfig"), connection);
  const cluster = connect({ ...connection, dir, kubeconfig });
  defer(() => cluster.api.close());
  const ready = () =>
    apiServer.until(async () => {
      await cluster.api.request("GET", "/readyz");
      await cluster.api.request("GET", "/api/v1/namespaces/default");
    });
  await ready();

  if (options.controllers) await startControllers(cluster, defer);
  const stopApiServer = async () => void (await apiServer.kill());
  const startApiServer = () => {
    if (!apiServer.running()) apiServer = launch(dir, "kube-apiserver", flags);
    return ready();
  };
  return {
    ...cluster,
    etcdUrl: etcd.url,
    apiServerPid: () => apiServer.pid,
    stopApiServer,
    startApiServer,
    async withEtcdStopped(change) {
      await stopApiServer();
      await etcd.whileStopped(change);
      await startApiServer();
    },
  };
}
