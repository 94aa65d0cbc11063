import { afterAll, describe, expect, it } from "vitest";
import type { WaitRequest } from "../../../capabilities/api/wait-request";
import { systemClock as clock } from "../../../capabilities/base/clock";
import { RequestCache } from "../../../capabilities/controller/request-cache";
import { ApiClient } from "../../../capabilities/kube/client";
import { connect } from "../../../capabilities/kube/cluster";
import { loadKubeconfig } from "../../../capabilities/kube/kubeconfig";
import type { DesiredStatus } from "../../../capabilities/status/desired-status";
import { StatusStore } from "../../../capabilities/status/store";
import { writeQueue } from "../../../capabilities/status/write-queue";
import {
  ApiProxy,
  awaitMessage,
  awaitPhase,
  createRequest,
  eventually,
  installCrd,
  privateCluster,
  ref,
  startOperator,
} from "../../harness";

const cluster = await privateCluster();
const { api } = cluster;
await installCrd(cluster);
const proxy = await ApiProxy.start(cluster);
const config = loadKubeconfig({ kubeconfig: proxy.kubeconfig });
const client = new ApiClient(config);
afterAll(async () => {
  await client.close();
  await proxy.stop();
});

const SPEC = { targets: [{ resource: { kind: "ConfigMap", name: "flag", for: "create" } }] };
const VERDICT = { phase: "Succeeded", completionTime: "2030-01-01T00:01:00.000Z" } as const;

function report(message: string, changes?: Partial<DesiredStatus>): DesiredStatus {
  return {
    observedGeneration: 1,
    specHash: "hash",
    phase: "Waiting",
    reason: changes?.phase ?? "Waiting",
    message,
    startTime: "2030-01-01T00:00:00.000Z",
    deadline: "2030-01-01T00:10:00.000Z",
    targets: [{ name: "flag", state: "Pending", reason: "NotFound", message }],
    ...changes,
  };
}

/** A store with no watch: it knows only what its own calls tell it, as when a watch lags. */
function writerOf(request: object) {
  const known = structuredClone(request) as WaitRequest;
  const requests = new RequestCache(connect(client, clock));
  const queue = writeQueue(clock, requests);
  const store = new StatusStore({ client, clock, requests, queue });
  requests.record(known);
  // As the controller does.
  requests.onChange = (next, previous) => {
    const rewritten = next && next.status?.cacheID !== previous?.status?.cacheID;
    if (rewritten && !store.wrote(next)) store.drop(next.metadata.uid);
  };
  return {
    put: (...args: Parameters<typeof report>) => store.put(known.metadata.uid, report(...args)),
    flush: () => queue.flush(),
    relist: () => requests.refresh(known),
  };
}

/** A new request and its store, which has already written `first` if that is given. */
async function arrange(first?: string) {
  const namespace = await cluster.namespace();
  const request = await createRequest(api, namespace, SPEC, { name: "wait" });
  const writer = writerOf(request);
  if (first) writer.put(first);
  await writer.flush();
  const patch = { method: "PATCH", path: `/${namespace}/waitrequests/wait/status` };
  const before = proxy.calls(patch).length;
  return {
    ...writer,
    namespace,
    request,
    patch,
    /** The status code of each write since. */
    writes: () =>
      proxy
        .calls(patch)
        .slice(before)
        .map(call => call.status),
    stored: async () => (await api.get(request)).status,
  };
}

/** If the read after a refusal is slow, the store tries again. That is refused too, or still on its way. */
const refusedOnce = codes =>
  codes.filter((code = 422, at) => code !== 422 || codes[at - 1] !== 422);

describe.concurrent("the status store", () => {
  it("merges a burst into one write", async () => {
    const { put, flush, request, writes } = await arrange("A");
    for (let step = 1; step <= 50; step++) {
      put(`step ${step}`);
      await Promise.resolve();
    }
    await awaitMessage(api, request, "step 50");
    await flush();
    expect(writes()).toEqual([200]);
  });

  it("keeps A, B, A as A, without a write", async () => {
    const { put, flush, writes, stored } = await arrange("A");
    put("B");
    put("A");
    await flush();
    expect(await stored()).toMatchObject({ message: "A" });
    expect(writes()).toEqual([]);
  });

  it.for(["A", "C"])("keeps %s when it comes while B is in flight over A", async last => {
    const { put, flush, patch, writes, stored } = await arrange("A");
    const held = proxy.hold(patch);
    put("B");
    await held.caught();
    put(last);
    held.release();
    await flush();
    expect(await stored()).toMatchObject({ message: last });
    expect(writes()).toEqual([200, 200]);
  });

  it("keeps A, B, A as A when the reply to B is lost", async () => {
    const { put, flush, patch, stored } = await arrange("A");
    const lost = proxy.loseReply(patch, { times: 1 });
    put("B");
    const flushed = flush();
    put("A");
    await flushed;
    expect(lost.calls).toMatchObject([{ status: 200 }]);
    expect(await stored()).toMatchObject({ message: "A" });
  });

  it("keeps A, B, A as A when B arrives after the store gave up on it", async () => {
    const { put, flush, patch, stored } = await arrange("A");
    const held = proxy.hold(patch, { times: 1 });
    put("B");
    const flushed = flush();
    put("A");
    await flushed;
    held.release();
    await eventually(() => held.calls[0]?.status !== undefined);
    expect(await stored()).toMatchObject({ message: "A" });
  });

  it("retries a failed flush", async () => {
    const { put, flush, patch, writes, stored } = await arrange("A");
    proxy.answer(patch, 500, { times: 2 });
    put("done", VERDICT);
    await flush();
    expect(await stored()).toMatchObject({ phase: "Succeeded", message: "done" });
    expect(writes()).toEqual([500, 500, 200]);
  });

  it("does not retry before Retry-After", async () => {
    const { put, flush, patch, writes } = await arrange();
    proxy.answer(patch, 429, { times: 1, retryAfter: 2 });
    put("A");
    await flush();
    expect(writes()).toEqual([429, 200]);
    const [refused, retried] = proxy.calls(patch);
    expect(retried!.at - refused!.at).toBeGreaterThan(1_900);
  });

  it("does not write a second time when a reply is lost", async () => {
    const { put, flush, patch, writes, stored } = await arrange("A");
    proxy.loseReply(patch, { times: 1 });
    put("done", VERDICT);
    await flush();
    expect(await stored()).toMatchObject({ phase: "Succeeded" });
    expect(refusedOnce(writes())).toEqual([200, 422]);
  });

  it("cannot land on a newer generation", async () => {
    const { put, flush, request, writes, stored } = await arrange("A");
    await api.patch(request, { spec: { runId: "second" } });
    put("done", VERDICT);
    await flush();
    expect(await stored()).toMatchObject({ phase: "Waiting", message: "A" });
    expect(refusedOnce(writes())).toEqual([422]);
  });

  it("cannot land on a recreated request, even at the same generation and cacheID", async () => {
    const { put, flush, namespace, request, writes, stored } = await arrange();
    await api.delete(request);
    await createRequest(api, namespace, SPEC, { name: "wait" });
    put("done", VERDICT);
    await flush();
    expect(await stored()).toEqual({ observedGeneration: -1 });
    expect(refusedOnce(writes())).toEqual([422]);
  });

  it.for([
    ["its first write", undefined],
    ["a later write", "A"],
  ])("cannot land on another writer's status with %s", async ([, first]) => {
    const { put, flush, request, writes, stored } = await arrange(first);
    const rival = writerOf(await api.get(request));
    rival.put("theirs", { ...VERDICT, phase: "TimedOut" });
    await rival.flush();
    put("ours", VERDICT);
    await flush();
    expect(await stored()).toMatchObject({ phase: "TimedOut", message: "theirs" });
    expect(refusedOnce(writes())).toEqual([200, 422]);
  });

  it("writes a bystander's verdict while another namespace's writes hang", async () => {
    const [bystander, crowded] = await Promise.all([cluster.namespace(), cluster.namespace()]);
    const requests = new RequestCache(connect(client, clock));
    const queue = writeQueue(clock, requests);
    const store = new StatusStore({ client, clock, requests, queue });
    const hanging = proxy.hold({ method: "PATCH", path: `/${crowded}/waitrequests/` });
    const all = await Promise.all(
      [...Array(40).fill(crowded), bystander].map(namespace => createRequest(api, namespace, SPEC)),
    );
    for (const request of all) {
      requests.record(structuredClone(request) as WaitRequest);
      store.put(request.metadata.uid!, report("done", VERDICT));
    }
    await awaitPhase(api, all.at(-1)!, "Succeeded");
    await hanging.caught(32);
    expect(hanging.calls).toHaveLength(32);
    hanging.release();
    await queue.flush();
  });

  it.for([700, 2_000])(
    "ends a request that leaves about %d bytes below etcd's limit",
    async room => {
      const namespace = await cluster.namespace();
      const sized = (bytes: number) => ({
        targets: [
          { dryRun: { object: { apiVersion: "v1", kind: "ConfigMap", data: "x".repeat(bytes) } } },
        ],
      });
      const request = await createRequest(api, namespace, sized(1.5 * 2 ** 20 - 600 - room));
      const { put, flush } = writerOf(request);
      put("x".repeat(1_000));
      await flush();
      put("x".repeat(1_000), { ...VERDICT, phase: "TimedOut" });
      await flush();
      const { status } = await api.get(request);
      expect(status).toMatchObject({ phase: "TimedOut", completionTime: VERDICT.completionTime });
      expect(status?.conditions?.at(-1)).toMatchObject({ type: "Stalled", status: "True" });
      expect(status).not.toHaveProperty("targets");
      await api.delete(request);
    },
  );

  it("writes again once it is given a report after another writer's", async () => {
    const { put, flush, relist, request, stored } = await arrange("A");
    const rival = writerOf(await api.get(request));
    rival.put("theirs");
    await rival.flush();
    await relist();
    put("done", VERDICT);
    await flush();
    expect(await stored()).toMatchObject({ phase: "Succeeded" });
  });
});

// Last and alone, because an operator would write to the requests above.
it("flushes on SIGTERM a verdict that it has not been able to write", async () => {
  const operator = await startOperator(cluster, { kubeconfig: proxy.kubeconfig });
  const namespace = await cluster.namespace();
  const request = await createRequest(api, namespace, SPEC);
  await awaitPhase(api, request, "Waiting");
  const refusing = proxy.answer({ method: "PATCH", path: `${request.metadata.name}/status` }, 503);
  await api.create(ref("v1", "ConfigMap", { namespace, name: "flag" }));
  await eventually(() => refusing.calls.some(call => call.body.includes("Succeeded")));

  const exit = operator.stop();
  await eventually(() => operator.logs().some(line => line.msg === "stopping"));
  refusing.release();

  expect(await exit).toEqual({ code: 0, signal: null });
  const { status, metadata } = await api.get(request);
  expect(status?.phase).toBe("Succeeded");
  expect(metadata.labels).toEqual({ "waitrequest.dev/cacheID": status?.cacheID });
});
