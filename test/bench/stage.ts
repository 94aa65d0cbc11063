import { copyFileSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { parse } from "yaml";
import { ref, type Api, type KubeObject, type Query } from "../harness/api";
import { startControlPlane } from "../harness/control-plane";
import { eventually, Hopeless } from "../harness/eventually";
import { launchOperator, type Operator } from "../harness/operator";
import { ROOT, tail } from "../harness/processes";
import { createRequest, type Observed } from "../harness/requests";
import { deployment } from "../harness/workloads";
import { confine } from "./cgroup";
import type { Model } from "./crowd";
import { FLOOR_CRD, RELAYED } from "./floor";
import { forEach } from "./measure";

export const BUNDLE = join(ROOT, "dist/waitrequest.mjs");
export const NAMESPACES = 100;
export const PATIENCE = { timeout: 300_000 };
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

/** Whether the operator has written both the status and the label that follows it. */
export const isSettled = ({ metadata, status }: Observed) =>
  Boolean(status?.cacheID) && metadata.labels?.["waitrequest.dev/cacheID"] === status.cacheID;

/** What a watcher of one kind sees: the time of each success, and which objects are written. */
export class Witness {
  readonly written = new Set<string>();
  /** Objects whose status or label the operator has yet to write. */
  readonly unsettled = new Set<string>();
  onChange?: (object: Observed) => void;
  private readonly awaited = new Map<string, (at: number) => void>();

  see = ({ type, object }: { type: string; object: Observed }) => {
    const at = performance.now();
    const { metadata, status = {} } = object;
    this.onChange?.(object);
    if (type === "MODIFIED") this.written.add(metadata.uid);
    if (isSettled(object) || type === "DELETED") this.unsettled.delete(metadata.uid);
    else this.unsettled.add(metadata.uid);
    if (status.phase !== "Succeeded") return;
    this.awaited.get(metadata.uid)?.(at);
    this.awaited.delete(metadata.uid);
  };

  /** Watches from now on, and returns what stops that. */
  async follow(api: Api, kind: KubeObject, query: Query = {}): Promise<() => void> {
    let stopped = false;
    let watch = await eventually(() => api.watch(kind, this.see, { ...query, limit: "1" }));
    const again = async () => {
      // The API server drops a watcher that falls behind. A whole list shows what it missed.
      while (!(await watch.ended) && !stopped) watch = await api.watch(kind, this.see, query);
    };
    again().catch(console.error);
    return () => {
      stopped = true;
      watch.stop();
    };
  }

  success = ({ metadata }: KubeObject) =>
    new Promise<number>(resolve => this.awaited.set(metadata.uid, resolve));
}

function chartLimit(): number {
  const { watcher } = parse(readFileSync(join(ROOT, "manifests/chart/values.yaml"), "utf8"));
  const [, amount, unit] = /^([\d.]+)(Mi|Gi)$/.exec(watcher.resources.limits.memory);
  return Number(amount) * (unit === "Gi" ? 1024 : 1);
}

export interface StageOptions {
  bundle?: string;
  /** The operator's memory limit, in MiB. Default: the chart's. */
  limit?: number;
  /** The Node.js binary for the operator. */
  node?: string;
  /** A folder for the operator's CPU profiles and heap snapshots. */
  profile?: string;
}

/** A real API server without controllers, and what every measurement needs on it. */
export async function setStage(options: StageOptions) {
  const { bundle = BUNDLE, limit = chartLimit(), node = process.execPath, profile } = options;
  const plane = await startControlPlane();
  const { api } = plane;
  await api.create(FLOOR_CRD);
  await api.create(ref("v1", "Namespace", { name: RELAYED }));
  await forEach(NAMESPACES, index => api.create(ref("v1", "Namespace", { name: teamOf(index) })));
  const ours = new Witness();
  // A heap snapshot takes as much memory again as the heap.
  const cgroup = profile ? undefined : confine(node, plane.dir, limit);
  const profiler = pathToFileURL(join(ROOT, "test/bench/profile-on-signal.mjs"));
  // The chart gives the heap the same share of the limit.
  const heap = `--max-old-space-size=${Math.floor(limit * 0.75)}`;
  const env = { NODE_OPTIONS: profile ? `${heap} --import ${profiler}` : heap };

  async function save(signal: NodeJS.Signals, name: string) {
    if (!profile || !stage.operator?.running()) return;
    const answers = () => stage.operator.logs().filter(line => line.msg === "profiled");
    const before = answers().length;
    process.kill(stage.operator.pid, signal);
    const file = (await stage.until(() => answers()[before] ?? null)).file as string;
    copyFileSync(file, join(profile, name.replace(/\W+/g, "-") + extname(file)));
  }

  const stage = {
    plane,
    api,
    ours,
    limit,
    limitText: `${limit / 1024} GiB${cgroup ? "" : ", not enforced"}`,
    operator: undefined as Operator,
    model: undefined as Model,
    /** Open requests, each on a Deployment of its own that is rolling out. */
    open: [] as { request: KubeObject; target: KubeObject }[],
    created: 0,

    async startOperator(args: string[] = []) {
      const how = { args, env, bundle, node: cgroup?.node ?? node, wait: false };
      stage.operator = await launchOperator(plane, how);
      await stage.until(() => stage.operator.logs().some(line => line.msg === "operator ready"));
    },

    /** With `--profile`, saves the CPU profile since the last one was saved. */
    profile: (name: string) => save("SIGURG", name),

    async stop() {
      // The heap snapshot waits until now, because taking one swells the process.
      await save("SIGVTALRM", `heap-${stage.open.length}`);
      await stage.operator?.kill();
      cgroup?.remove();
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

    /** Like `until`, for a promise. It does not poll, which would disturb a measurement. */
    alive: <T>(work: Promise<T>): Promise<T> =>
      Promise.race([
        work,
        stage.operator.exited.then(exit => {
          throw new Error(`The operator died: ${JSON.stringify(exit)}`);
        }),
        sleep(PATIENCE.timeout, null, { ref: false }).then(() =>
          Promise.reject(Error("No verdict")),
        ),
      ]),

    /** Starts `ours`, and returns what stops it. */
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
