// Real Argo CD as plain processes: the application controller, the repo server and Redis.
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { ref, type Api, type KubeObject } from "./api";
import type { Cluster } from "./cluster";
import { eventually, Hopeless } from "./eventually";
import { freePort, run, startDaemon, tool, TOOLS, type Daemon } from "./processes";

export const ARGO_PATCH = "manifests/argocd/argocd-cm.yaml";
const API_VERSION = "argoproj.io/v1alpha1";
const namespace = "argocd";

export interface Application extends KubeObject {
  status?: {
    sync?: { status: string; revision: string };
    health?: { status: string };
    operationState?: {
      phase: string;
      message: string;
      retryCount?: number;
      syncResult?: { resources?: { kind: string; message: string }[] };
    };
  };
}

export async function installKind(
  { api }: Cluster,
  kind: string,
  subresources?: object,
): Promise<void> {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  await api.create({
    ...ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", {
      name: `${plural}.argoproj.io`,
    }),
    spec: {
      group: "argoproj.io",
      scope: "Namespaced",
      names: { kind, plural },
      // Argo CD writes an Application's status through the main resource, with no subresource.
      versions: [
        {
          name: "v1alpha1",
          served: true,
          storage: true,
          subresources,
          schema: { openAPIV3Schema },
        },
      ],
    },
  });
  await eventually(() => api.list(ref(API_VERSION, kind)));
}

async function installSettings(cluster: Cluster): Promise<void> {
  const { api } = cluster;
  await Promise.all(["Application", "AppProject"].map(kind => installKind(cluster, kind)));
  await api.create(ref("v1", "Namespace", { name: namespace }));
  const labels = { "app.kubernetes.io/part-of": "argocd" };
  await api.create(ref("v1", "ConfigMap", { namespace, name: "argocd-cm", labels }));
  await api.create({
    ...ref("v1", "Secret", { namespace, name: "argocd-secret", labels }),
    stringData: { "server.secretkey": "unused" },
  });
  await api.create({
    ...ref(API_VERSION, "AppProject", { namespace, name: "default" }),
    spec: { sourceRepos: ["*"], destinations: [{ server: "*", namespace: "*" }] },
  });
}

/** Built from nothing, and with every path that Argo CD would put under /app or /tmp moved. */
function environment({ dir, kubeconfig }: Cluster): NodeJS.ProcessEnv {
  const home = mkdtempSync(join(dir, "argo-"));
  return {
    PATH: `${TOOLS}:${process.env.PATH}`,
    HOME: home,
    TMPDIR: home,
    KUBECONFIG: kubeconfig,
    // Makes the in-cluster destination mean KUBECONFIG.
    ARGOCD_FAKE_IN_CLUSTER: "true",
    ARGOCD_GPG_ENABLED: "false",
    ARGOCD_TLS_DATA_PATH: home,
    ARGOCD_SSH_DATA_PATH: home,
    ARGOCD_PLUGINSOCKFILEPATH: mkdtempSync(join(home, "plugins-")),
    ARGOCD_ASK_PASS_SOCK: join(home, "askpass"),
    GOGC: process.env.GOGC,
    GRPC_ENABLE_TXT_SERVICE_CONFIG: "false",
  };
}

const accepts = (port: number) =>
  new Promise<void>((resolve, reject) => {
    const socket = connect(port, "127.0.0.1", () => (socket.destroy(), resolve()));
    socket.once("error", reject);
  });

export async function installHealthCheck({ kubectl }: Cluster): Promise<void> {
  const patch = ["patch", "configmap", "argocd-cm", "--type", "merge", "--patch-file", ARGO_PATCH];
  await kubectl(["-n", namespace, ...patch]);
}

/** Starts Argo CD. The cluster needs controllers, to delete hooks. */
export async function startArgo(
  cluster: Cluster,
  { healthCheck = false } = {},
): Promise<{ stop(): Promise<void> }> {
  await installSettings(cluster);
  if (healthCheck) await installHealthCheck(cluster);
  const env = environment(cluster);
  const daemons: Daemon[] = [];
  const stop = async () => {
    await Promise.all(daemons.map(daemon => daemon.kill()));
    // The repo server makes its clones unreadable, and only root could then remove them.
    await run("chmod", ["-R", "u+rwX", env.HOME!]);
  };
  const launch = (program: string, name: string, args: string[]) => {
    const logFile = join(cluster.dir, `${name}.log`);
    const options = { logFile, env: { ...env, ARGOCD_BINARY_NAME: name } };
    daemons.push(startDaemon(tool(program), args, options));
    return daemons.at(-1)!;
  };
  try {
    const [redis, repo] = [await freePort(), await freePort()];
    const redisArgs = ["--bind", "127.0.0.1", "--port", `${redis}`, "--save", ""];
    await launch("redis-server", "redis", redisArgs).until(() => accepts(redis));
    await launch("argocd", "argocd-repo-server", [
      `--redis=127.0.0.1:${redis}`,
      ...["--address=127.0.0.1", `--port=${repo}`, "--disable-tls"],
      ...["--metrics-address=127.0.0.1", "--metrics-port=0"],
    ]).until(() => accepts(repo));
    // The controller's metrics can be neither kept to loopback nor turned off: port 0 picks one.
    const metrics = await freePort();
    await launch("argocd", "argocd-application-controller", [
      `--namespace=${namespace}`,
      `--redis=127.0.0.1:${redis}`,
      ...[`--repo-server=127.0.0.1:${repo}`, "--repo-server-plaintext"],
      `--commit-server=127.0.0.1:${await freePort()}`,
      `--metrics-port=${metrics}`,
    ]).until(() => accepts(metrics));
  } catch (error) {
    await stop();
    throw error;
  }
  return { stop };
}

/** Starts the ApplicationSet controller alone. A list generator needs no repo server. */
export async function startApplicationSets(cluster: Cluster): Promise<Daemon> {
  await Promise.all([
    installSettings(cluster),
    installKind(cluster, "ApplicationSet", { status: {} }),
  ]);
  const args = [
    `--namespace=${namespace}`,
    `--argocd-repo-server=127.0.0.1:${await freePort()}`,
    ...["--metrics-addr=0", "--probe-addr=0", "--webhook-addr=127.0.0.1:0"],
  ];
  const ARGOCD_BINARY_NAME = "argocd-applicationset-controller";
  return startDaemon(tool("argocd"), args, {
    logFile: join(cluster.dir, `${ARGOCD_BINARY_NAME}.log`),
    env: { ...environment(cluster), ARGOCD_BINARY_NAME },
  });
}

/** A local repository. `commit` writes files to its branch `main` and returns the revision. */
export async function gitRepository({ dir }: Cluster) {
  const path = mkdtempSync(join(dir, "git-"));
  const git = async (...args: string[]) => {
    const author = ["-c", "user.name=Tests", "-c", "user.email=tests@example.com"];
    const env = { PATH: process.env.PATH, HOME: path };
    const { code, stdout, stderr } = await run("git", ["-C", path, ...author, ...args], { env });
    if (code !== 0) throw new Error(`git ${args.join(" ")}: ${stderr}`);
    return stdout.trim();
  };
  await git("init", "--initial-branch=main");
  return {
    url: pathToFileURL(path).href,
    async commit(files: Record<string, string | object>): Promise<string> {
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(join(path, name)), { recursive: true });
        const text = typeof content === "string" ? content : JSON.stringify(content);
        writeFileSync(join(path, name), text);
      }
      await git("add", ".");
      await git("commit", "--message=Change");
      return git("rev-parse", "HEAD");
    },
  };
}

export function application(name: string, into: string, repoURL: string, path = "."): Application {
  return {
    ...ref(API_VERSION, "Application", { namespace, name }),
    spec: {
      project: "default",
      destination: { server: "https://kubernetes.default.svc", namespace: into },
      source: { repoURL, path, targetRevision: "main" },
    },
  };
}

/** Makes Argo CD compare the Application with Git and the cluster anew. */
export async function refresh(api: Api, app: Application): Promise<Application> {
  const key = "argocd.argoproj.io/refresh";
  await api.patch(app, { metadata: { annotations: { [key]: "hard" } } });
  return eventually(
    async () => {
      const seen = await api.get(app);
      return !seen.metadata.annotations?.[key] && seen;
    },
    { timeout: 90_000 },
  );
}

export async function startSync(api: Api, app: Application, revision: string, options?: string[]) {
  // A state that is left in place would pass for this sync's.
  const operation = { sync: { revision, syncOptions: options } };
  await api.patch(app, { operation, status: { operationState: null } });
}

/** Waits until the sync is in `phase` with a matching message, and gives up if it ends otherwise. */
export function awaitSync(api: Api, app: Application, phase: string, message = /^/) {
  const look = async () => {
    const { status } = await api.get(app);
    const state = status?.operationState;
    if (state?.phase === phase && message.test(state.message)) return state;
    const text = `${app.metadata.name} is not ${phase} with ${message}: ${JSON.stringify(status)}`;
    throw state && state.phase !== "Running" ? new Hopeless(text) : new Error(text);
  };
  return eventually(look, { timeout: 60_000 });
}
