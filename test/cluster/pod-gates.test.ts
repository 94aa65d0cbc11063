import { describe, expect, test } from "vitest";
import {
  awaitPhase,
  createRequest,
  deployment,
  eventually,
  pod,
  privateCluster,
  ref,
  sceneOn,
  startOperator,
} from "../harness";

const cluster = await privateCluster({ controllers: true });
const { api } = cluster;
const operator = await startOperator(cluster);

const gatedBy = (...names: string[]) => ({
  podSpec: { schedulingGates: names.map(name => ({ name })) },
});
const OURS = "waitrequest.dev/db";

async function scene() {
  const { namespace, core, waitFor } = await sceneOn(cluster);
  const pods = () => api.list(ref("v1", "Pod", { namespace }));
  return {
    namespace,
    pods,
    open: (name = "db") => api.create(core("ConfigMap", name)),
    shut: () => api.delete(core("ConfigMap", "db")),
    request: (spec: object = {}, name = "db") =>
      createRequest(
        api,
        namespace,
        { targets: [{ resource: { kind: "cm", name } }], ...spec },
        { name },
      ),
    gates: async () =>
      (await pods()).map(({ spec }) => (spec.schedulingGates ?? []).map(gate => gate.name)),
    /** Lets the operator's own clock run, for showing that something does not happen. */
    outlast: async () =>
      awaitPhase(api, await waitFor({ kind: "cm", name: "never" }, { timeout: "2s" }), "TimedOut"),
    told: (reason: string, words: string) =>
      eventually(async () => {
        const events = await api.list(ref("v1", "Event", { namespace }), {
          fieldSelector: `reason=${reason}`,
        });
        expect(events).toMatchObject([
          { involvedObject: { kind: "Pod" }, message: expect.stringContaining(words) },
        ]);
      }),
  };
}

describe("a pod gate", () => {
  test.concurrent("is the only one removed, and by a request in its own namespace", async () => {
    const [{ namespace, open, request, gates }, elsewhere] = await Promise.all([scene(), scene()]);
    await api.create(pod(elsewhere.namespace, "web", gatedBy(OURS)));
    await api.create(
      pod(namespace, "web", gatedBy("example.com/db", OURS, "waitrequest.dev/other")),
    );
    await Promise.all([request(), open()]);
    await eventually(async () =>
      expect(await gates()).toEqual([["example.com/db", "waitrequest.dev/other"]]),
    );
    expect(await elsewhere.gates()).toEqual([[OURS]]);
  });

  test.concurrent("stays on a missing or failed request, and says why", async () => {
    const { namespace, request, gates, told } = await scene();
    await api.create(pod(namespace, "web", gatedBy(OURS)));
    await told("WaitRequestNotFound", "WaitRequest db not found");
    await request({ timeout: "0s" });
    await told("WaitRequestTimedOut", "ConfigMap/db: not found");
    expect(await gates()).toEqual([[OURS]]);
  });

  test.concurrent("does not open on an earlier generation's verdict", async () => {
    const { namespace, open, shut, request, gates, outlast } = await scene();
    await open();
    const first = await awaitPhase(api, await request(), "Succeeded");
    await shut();
    await api.patch(first, { spec: { runId: "2" } });
    await api.create(pod(namespace, "web", gatedBy(OURS)));
    await outlast();
    expect(await gates()).toEqual([[OURS]]);
  });

  test("holds a Deployment's pods across a restart, and opens only on what still holds", async () => {
    const [once, continuous] = await Promise.all([scene(), scene()]);
    await api.create(
      deployment(once.namespace, "web", { ...gatedBy(OURS), spec: { replicas: 3 } }),
    );
    await Promise.all([once.request(), continuous.open()]);
    await awaitPhase(api, await continuous.request({ mode: "Continuous" }), "Succeeded");
    await eventually(async () => (await once.pods()).length === 3);

    await operator.kill();
    await continuous.shut();
    await api.create(pod(continuous.namespace, "late", gatedBy(OURS)));
    await startOperator(cluster);
    await once.outlast();
    const nodes = async () =>
      [...(await once.pods()), ...(await continuous.pods())].map(({ spec }) => spec.nodeName);
    expect(await nodes()).toEqual([undefined, undefined, undefined, undefined]);

    await Promise.all([once.open(), continuous.open()]);
    await eventually(async () => (await nodes()).every(Boolean));
  });
});
