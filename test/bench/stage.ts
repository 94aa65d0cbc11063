import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ref, type Api, type KubeObject } from "../harness/api";
import { startControlPlane } from "../harness/control-plane";
import { eventually } from "../harness/eventually";
import { launchOperator, type Operator } from "../harness/operator";
import { ROOT } from "../harness/processes";
import { createRequest, type Observed } from "../harness/requests";
import { deployment } from "../harness/workloads";
import { FLOOR_NAMESPACE, floorCrd, floorRef } from "./floor";
import { forEach } from "./measure";

export const NAMESPACES = 100;
export const PATIENCE = { timeout: 600_000 };
export const REQUESTS = ref("waitrequest.dev/v1alpha1", "WaitRequest");

const ROLLING = { observedGeneration: 1, replicas: 1, updatedReplicas: 1 };
export const ROLLED_OUT = {
  ...ROLLING,
  readyReplicas: 1,
  availableReplicas: 1,
  conditions: [{ type: "Available", status: "True" }],
};

/** What a watcher of one kind sees: the time of each success, and a count of writes. */
class Witness {
  writes = 0;
  /** Objects whose status or label the operator has yet to write. */
  readonly unsettled = new Set<string>();
  private readonly awaited = new Map<string, (at: number) => void>();

  see = ({ type, object: { metadata, status } }: { type: string; object: Observed }) => {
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

/** A real API server without controllers, and what every measurement needs on it. */
export async function setStage() {
  const plane = await startControlPlane();
  const { api } = plane;
  const names = Array.from({ length: NAMESPACES }, (_, index) => `team-${index}`);
  for (const name of [...names, FLOOR_NAMESPACE])
    await api.create(ref("v1", "Namespace", { name }));
  await api.create(floorCrd());
  const [ours, floor] = [new Witness(), new Witness()];
  await floor.follow(api, floorRef());
  let watching = false;

  const stage = {
    plane,
    api,
    ours,
    floor,
    operator: undefined as Operator,
    /** Open requests, each on a Deployment of its own that is rolling out. */
    open: [] as { request: KubeObject; target: KubeObject }[],
    created: 0,

    async startOperator() {
      const collector = pathToFileURL(join(ROOT, "test/bench/collect-on-signal.mjs"));
      const env = { NODE_OPTIONS: `--import ${collector}` };
      stage.operator = await launchOperator(plane, { env });
      if (!watching) await ours.follow(api, REQUESTS);
      watching = true;
    },

    settle: () => eventually(() => ours.unsettled.size === 0, PATIENCE),

    rollingOut: async (namespace: string, name: string) =>
      api.patchStatus(await api.create(deployment(namespace, name)), ROLLING),

    /** The timeout is long enough to outlast the run. Everything else is the default. */
    waitFor: (namespace: string, resource: object) =>
      createRequest(api, namespace, { timeout: "3h", targets: [{ resource }] }),

    /** Opens requests until there are `count`. Returns the milliseconds until all were written. */
    async fill(count: number) {
      const targets: KubeObject[] = [];
      await forEach(count - stage.open.length, async () => {
        const index = stage.created++;
        targets.push(await stage.rollingOut(names[index % NAMESPACES], `app-${index}`));
      });
      const began = performance.now();
      await forEach(targets.length, async index => {
        const { namespace, name } = targets[index].metadata;
        stage.open.push({
          request: await stage.waitFor(namespace, { kind: "Deployment", name }),
          target: targets[index],
        });
      });
      await stage.settle();
      return performance.now() - began;
    },
  };
  return stage;
}

export type Stage = Awaited<ReturnType<typeof setStage>>;
