import { afterAll, beforeAll, describe, expect, it } from "vitest";
import {
  ApiProxy,
  awaitPhase,
  awaitStatus,
  createRequest,
  eventually,
  privateCluster,
  ref,
  startOperator,
  type Observed,
  type WaitRequest,
} from "../../harness";

const cluster = await privateCluster();
const { api } = cluster;
const proxy = await ApiProxy.start(cluster);
afterAll(() => proxy.stop());
const namespace = await cluster.namespace();
const start = () => startOperator(cluster, { kubeconfig: proxy.kubeconfig });

const configMap = (name: string) => ref("v1", "ConfigMap", { namespace, name });
const target = (name: string, goal = "create") => ({
  resource: { kind: "ConfigMap", name, for: goal },
});

/** By default it waits for a ConfigMap of its own name. */
async function waiting(name: string, spec: object = {}) {
  const whole = { interval: "1s", targets: [target(name)], ...spec };
  return awaitPhase(api, await createRequest(api, namespace, whole, { name }), "Waiting");
}

/** Attempts count too, so a write that the API server refuses or ignores is not missed. */
function writesTo({ metadata }: WaitRequest) {
  const path = new RegExp(`/waitrequests/${metadata.name}(/status)?$`);
  return proxy.calls({ path }).filter(call => call.method !== "GET");
}

function labelled(request: WaitRequest) {
  return eventually(async () => {
    const seen = (await api.get(request)) as Observed;
    expect(seen.metadata.labels).toEqual({ "waitrequest.dev/cacheID": seen.status.cacheID });
    return seen;
  });
}

/** Lets the operator's own clock run past several intervals and the longest debounce. */
async function severalLooks(name: string) {
  const spec = { timeout: "4s", targets: [target(name)] };
  const clock = await createRequest(api, namespace, spec, { name });
  await labelled(await awaitPhase(api, clock, "TimedOut"));
}

// The two suites take turns: a second operator would carry on for the one that is killed.
describe("after kill -9", () => {
  let before: Awaited<ReturnType<typeof arrange>>;

  // The webhook fails closed, so every request is made while the first operator runs.
  async function arrange() {
    await Promise.all(["replaced", "kept", "first"].map(name => api.create(configMap(name))));
    const inOrder = { require: "InOrder", targets: [target("first"), target("second")] };
    const [running, unchanged, replaced, kept, ordered, finished] = await Promise.all([
      waiting("running"),
      waiting("unchanged").then(labelled),
      waiting("replaced", { targets: [target("replaced", "delete")] }),
      waiting("kept", { targets: [target("kept", "delete")] }),
      waiting("ordered", inOrder).then(it => awaitStatus(api, it, s => s.progress === "1/2")),
      waiting("finished").then(async request => {
        await api.create(configMap("finished"));
        return labelled(await awaitPhase(api, request, "Succeeded"));
      }),
    ]);
    const [metLate, neverMet, endsLater] = await Promise.all([
      waiting("met-late", { timeout: "6s" }),
      waiting("never-met", { timeout: "6s" }),
      waiting("ends-later", { timeout: "15s" }),
    ]);
    return { running, unchanged, replaced, kept, ordered, finished, metLate, neverMet, endsLater };
  }

  beforeAll(async () => {
    const operator = await start();
    before = await arrange();
    await operator.kill();
    await Promise.all(["replaced", "first", "finished"].map(name => api.delete(configMap(name))));
    await Promise.all(["replaced", "met-late"].map(name => api.create(configMap(name))));
    for (const request of [before.metLate, before.neverMet]) {
      await eventually(() => Date.now() > Date.parse(request.status.deadline!));
      await awaitPhase(api, request, "Waiting", { timeout: 0 });
    }
    await start();
    await severalLooks("clock");
  });

  const times = ({ status: { startTime, deadline } }: Observed) => ({ startTime, deadline });

  it.concurrent("a running wait goes on with the same deadline", async () => {
    await api.create(configMap("running"));
    const after = await awaitPhase(api, before.running, "Succeeded");
    expect(times(after)).toEqual(times(before.running));
  });

  it.concurrent("a wait times out on the deadline that it had, and not before", async () => {
    const after = await awaitPhase(api, before.endsLater, "TimedOut");
    expect(times(after)).toEqual(times(before.endsLater));
    const { completionTime, deadline } = after.status;
    expect(Date.parse(completionTime!)).toBeGreaterThanOrEqual(Date.parse(deadline!));
  });

  it.concurrent(
    "an object replaced meanwhile counts as deleted, and one that stayed does not",
    async () => {
      await awaitPhase(api, before.replaced, "Succeeded");
      expect((await api.get(before.kept)).status).toEqual(before.kept.status);
    },
  );

  it.concurrent(
    "a target that InOrder has passed stays met, though its object is gone",
    async () => {
      await api.create(configMap("second"));
      const after = await awaitPhase(api, before.ordered, "Succeeded");
      expect(after.status.progress).toBe("2/2");
    },
  );

  it.concurrent.for(["unchanged", "finished"] as const)(
    "the %s request is not rewritten",
    async name => {
      expect(await api.get(before[name])).toEqual(before[name]);
    },
  );

  it.concurrent.for([
    ["metLate", "Succeeded"],
    ["neverMet", "TimedOut"],
  ] as const)(
    "a deadline that passed meanwhile gets a last look: %s is %s",
    async ([name, phase]) => {
      const after = await awaitPhase(api, before[name], phase);
      expect(times(after)).toEqual(times(before[name]));
    },
  );
});

// These use the operator that was started again above, or their own if they run alone.
describe("the cost of a wait", () => {
  beforeAll(async () => {
    if (proxy.calls().length === 0) await start();
  });

  it.concurrent("is at most 4 writes for one target that waits and then succeeds", async () => {
    const request = await labelled(await waiting("cheap"));
    await api.create(configMap("cheap"));
    const done = await labelled(await awaitPhase(api, request, "Succeeded"));
    await severalLooks("cheap-clock");
    expect(done.status.cacheID).not.toBe(request.status.cacheID);
    const writes = writesTo(request).map(call => call.path.split("/").at(-1));
    expect(writes).toEqual(["status", "cheap", "status", "cheap"]);
  });

  it.concurrent("is no write while nothing that it reports changes", async () => {
    await api.create(configMap("idle"));
    const request = await labelled(await waiting("idle", { targets: [target("idle", "delete")] }));
    const settled = writesTo(request).length;
    await api.patch(configMap("idle"), { data: { unrelated: "change" } });
    await severalLooks("idle-clock");
    expect(writesTo(request)).toHaveLength(settled);
    expect(await api.get(request)).toEqual(request);
  });
});
