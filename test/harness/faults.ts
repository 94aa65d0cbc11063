// What the fault tests share: operators that can be troubled one by one, and the check on a verdict.
import { randomUUID } from "node:crypto";
import { afterAll, expect } from "vitest";
import { ref } from "./api";
import type { Cluster } from "./cluster";
import { eventually } from "./eventually";
import { startOperator } from "./fixtures";
import type { OperatorOptions } from "./operator";
import { ApiProxy } from "./proxy";
import { awaitPhase, createRequest, recordVersions } from "./requests";
import type { Observed, Phase, WaitRequest } from "./requests";
import { sceneOn } from "./scene";

export interface Followed {
  /** As it was when its wait had begun. */
  request: Observed;
  history(): WaitRequest[] | Promise<WaitRequest[]>;
}

/** A namespace whose requests go to one shard, or to the default watcher. */
export async function faultScene(cluster: Cluster, shard?: string) {
  const { api } = cluster;
  const scene = await sceneOn(cluster);
  const labels = shard ? { "waitrequest.dev/shard": shard } : undefined;
  const configMap = (name: string) => scene.core("ConfigMap", name);
  /** By default it waits for a ConfigMap of its own name. */
  const submit = (name: string, spec: object = {}, resource: object = {}) => {
    const targets = [{ resource: { kind: "ConfigMap", name, for: "create", ...resource } }];
    const whole = { interval: "1s", targets, ...spec };
    return createRequest(api, scene.namespace, whole, { name, labels });
  };
  return {
    ...scene,
    configMap,
    submit,
    meet: (name: string) => api.create(configMap(name)),
    /** Lets the operator's own clock run for 4 s, for showing that something does not happen. */
    async outlast() {
      const clock = await submit(`clock-${randomUUID()}`, { timeout: "4s" });
      await awaitPhase(api, clock, "TimedOut");
    },
    /** Submits a request, waits until its wait has begun, and records each version of it. */
    async begin(name: string, spec?: object, resource?: object, timeout?: number) {
      const created = await submit(name, spec, resource);
      const record = await recordVersions(api, created);
      const request = await awaitPhase(api, created, "Waiting", { timeout });
      return { request, history: () => record.versions } satisfies Followed;
    },
  };
}

/**
 * Starts the default watcher, which serves the webhook, and one per shard. Each has its own Lease
 * and its own proxy, so that scenarios can share an API server without sharing their faults.
 */
export async function troubledOperators<Name extends string>(cluster: Cluster, shards: Name[]) {
  const proxies: ApiProxy[] = [];
  afterAll(() => Promise.all(proxies.map(proxy => proxy.stop())));
  async function rig(shard?: Name, token = cluster.token) {
    const proxy = await ApiProxy.start(cluster);
    proxies.push(proxy);
    const kubeconfig = cluster.kubeconfigWith({ server: proxy.server, token });
    const args = shard ? ["--shard", shard] : ["--other-shards", shards.join(",")];
    const start = (options?: OperatorOptions) =>
      startOperator(cluster, { kubeconfig, args, ...options });
    return { ...(await faultScene(cluster, shard)), proxy, start, operator: await start() };
  }
  return { main: await rig(), shard: (name: Name, token?: string) => rig(name, token) };
}

/** Waits until both of Pepr's bindings watch, which they do only after their first lists. */
export function requestWatchOpens(proxy: ApiProxy) {
  return eventually(() => {
    const open = proxy
      .calls({ path: /v1alpha1\/waitrequests$/, watch: true })
      .filter(({ status, query }) => status === 200 && !query.has("timeoutSeconds"));
    return new Set(open.map(({ headers }) => headers.accept)).size === 2;
  });
}

/** Waits until the clock is `offset` milliseconds past a request's deadline. */
export function pastDeadline({ request }: Followed, offset = 0) {
  const moment = Date.parse(request.status.deadline!) + offset;
  return eventually(() => Date.now() > moment, { timeout: 90_000, interval: 20 });
}

/** It ends in `phase` and in no other, once, on its first deadline, with one Event and its label. */
export async function expectOneVerdict(
  { api }: Cluster,
  { request, history }: Followed,
  phase: Phase,
  timeout?: number,
): Promise<Observed["status"]> {
  const { status } = await awaitPhase(api, request, phase, { timeout });
  const versions = await eventually(async () => {
    const seen = await history();
    expect(seen.at(-1)?.metadata.labels?.["waitrequest.dev/cacheID"]).toBe(status.cacheID);
    return seen;
  });
  const written = versions.flatMap(version => (version.status?.phase ? [version.status] : []));
  const verdict = written.findIndex(each => each.phase !== "Waiting");
  for (const each of written.slice(verdict)) expect(each).toEqual(status);
  const { startTime, deadline } = request.status;
  for (const each of written) expect(each).toMatchObject({ startTime, deadline });
  if (phase === "TimedOut") {
    expect(Date.parse(status.completionTime!)).toBeGreaterThanOrEqual(Date.parse(deadline!));
  }
  const { namespace, uid } = request.metadata;
  const query = { fieldSelector: `involvedObject.uid=${uid}` };
  await eventually(async () => {
    const events = await api.list(ref("v1", "Event", { namespace }), query);
    expect(events).toMatchObject([{ reason: phase, count: 1 }]);
  });
  return status;
}
