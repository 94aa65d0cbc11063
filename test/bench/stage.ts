import { copyFileSync } from "node:fs";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { ref, type Api, type KubeObject } from "../harness/api";
import { startControlPlane } from "../harness/control-plane";
import { eventually, Hopeless } from "../harness/eventually";
import { launchOperator, type Operator } from "../harness/operator";
import { ROOT, tail } from "../harness/processes";
import { createRequest, type Observed } from "../harness/requests";
import { deployment } from "../harness/workloads";
import { forEach } from "./measure";

export const NAMESPACES = 100;
export const PATIENCE = { timeout: 600_000 };
export const REQUESTS = ref("waitrequest.dev/v1alpha1", "WaitRequest");

/** Names are of one length, so that stored objects can be copied. */
export const teamOf = (index: number) => `team-${String(index % NAMESPACES).padStart(2, "0")}`;
export const appName = (index: number) => `app-${String(index).padStart(6, "0")}`;

const ROLLING = { observedGeneration: 1, replicas: 1, updatedReplicas: 1 };
export const ROLLED_OUT = {
  ...ROLLING,
  readyReplicas: 1,
  availableReplicas: 1,
  conditions: [{ type: "Available", status: "True" }],
};

/** What a watcher of one kind sees: the time of each success, and a count of writes. */
export class Witness {
  writes = 0;
  /** Objects whose status or label the operator has yet to write. */
  readonly unsettled = new Set<string>();
  private readonly awaited = new Map<string, (at: number) => void>();

  see = ({ type, object: { metadata, status = {} } }: { type: string; object: Observed }) => {
    const at = performance.now();
    if (type === "MODIFIED") this.writes++;
    const settled =
      status.cacheID && metadata.labels?.["waitrequest.dev/cacheID"] === status.cacheID;
    if (settled || type === "DELETED") this.unsettled.delete(metadata.uid);
    else this.unsettled.add(metadata.uid);
    if (status.phase !== "Succeeded") return;
    this.awaited.get(metadata.uid)?.(at);
    this.awaited.delete(metadata.uid);
  };

  /** The API server drops a watcher that falls behind, so it starts again. */
  async follow(api: Api, kind: KubeObject) {
    const { ended } = await eventually(() => api.watch(kind, this.see));
    void ended.then(error => (error ? undefined : this.follow(api, kind)));
  }

  success = ({ metadata }: KubeObject) =>
    new Promise<number>(resolve => this.awaited.set(metadata.uid, resolve));
}

export interface StageOptions {
  /** The Node.js binary for the operator. */
  node?: string;
  /** A folder for the operator's CPU profiles and heap snapshots. */
  profile?: string;
}

/** A real API server without controllers, and what every measurement needs on it. */
export async function setStage({ node, profile }: StageOptions) {
  const plane = await startControlPlane();
  const { api } = plane;
  await forEach(NAMESPACES, index => api.create(ref("v1", "Namespace", { name: teamOf(index) })));
  const ours = new Witness();
  const imports = ["collect", "delay", ...(profile ? ["profile"] : [])].map(
    name => `--import ${pathToFileURL(join(ROOT, `test/bench/${name}-on-signal.mjs`))}`,
  );

  async function save(signal: NodeJS.Signals, name: string) {
    if (!profile || !stage.operator?.running()) return;
    const file = (await stage.ask(signal, "profiled")).file as string;
    copyFileSync(file, join(profile, name + extname(file)));
  }

  const stage = {
    plane,
    api,
    ours,
    operator: undefined as Operator,
    /** Open requests, each on a Deployment of its own that is rolling out. */
    open: [] as { request: KubeObject; target: KubeObject }[],
    created: 0,

    async startOperator(args: string[] = []) {
      const env = { NODE_OPTIONS: imports.join(" ") };
      stage.operator = await launchOperator(plane, { args, env, node, wait: false });
      await stage.until(() => stage.operator.logs().some(line => line.msg === "operator ready"));
    },

    /** With `--profile`, saves the CPU profile since the last one was saved. */
    profile: (name: string) => save("SIGURG", name),

    /** The heap snapshot waits until now, because taking one swells the process. */
    async stopOperator(name: string) {
      await stage.profile(name);
      await save("SIGVTALRM", name);
      await stage.operator?.kill();
    },

    async stop() {
      await stage.operator?.kill();
      await plane.stop();
    },

    /** Waits for long, but not on an operator that has died. */
    until: <T>(check: () => T | Promise<T>, interval = 100) =>
      eventually(
        () => {
          if (stage.operator.running()) return check();
          throw new Hopeless(`The operator died:\n${tail(stage.operator.logFile)}`);
        },
        { ...PATIENCE, interval },
      ),

    /** Signals a module that was loaded into the operator, and returns the line that it logs. */
    ask(signal: NodeJS.Signals, msg: string) {
      const answers = () => stage.operator.logs().filter(line => line.msg === msg);
      const before = answers().length;
      process.kill(stage.operator.pid, signal);
      return stage.until(() => answers()[before] ?? null);
    },

    /** Starts `ours`. A restart of the API server ends it. */
    watch: () => ours.follow(api, REQUESTS),

    settle: () => stage.until(() => ours.unsettled.size === 0),

    rollingOut: async (namespace: string, name: string) =>
      api.patchStatus(await api.create(deployment(namespace, name)), ROLLING),

    /** The timeout is long enough to outlast the run. Everything else is the default. */
    waitFor: (namespace: string, resource: object) =>
      createRequest(api, namespace, { timeout: "3h", targets: [{ resource }] }),

    /** Opens requests until there are `count`. */
    async fill(count: number) {
      const targets: KubeObject[] = [];
      await forEach(count - stage.open.length, async () => {
        const index = stage.created++;
        targets.push(await stage.rollingOut(teamOf(index), appName(index)));
      });
      await forEach(targets.length, async index => {
        const { namespace, name } = targets[index].metadata;
        stage.open.push({
          request: await stage.waitFor(namespace, { kind: "Deployment", name }),
          target: targets[index],
        });
      });
      await stage.settle();
    },
  };
  return stage;
}

export type Stage = Awaited<ReturnType<typeof setStage>>;
