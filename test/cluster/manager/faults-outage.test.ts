import { beforeAll, describe, expect, it } from "vitest";
import { awaitPhase, eventually, privateCluster, startOperator } from "../../harness";
import type { Observed, Operator, WaitRequest } from "../../harness";
import { expectOneVerdict, faultScene, type Followed } from "../../harness/faults";

const OUTAGE = 60_000;

// No recording survives the API server. Without its cache, a watch can replay etcd's history.
const cluster = await privateCluster({ apiServerFlags: { "watch-cache": false } });
const { api } = cluster;

function replayed(created: WaitRequest, request: Observed): Followed {
  const { namespace, name, resourceVersion } = created.metadata;
  const path = `/apis/${created.apiVersion}/namespaces/${namespace}/waitrequests`;
  const query = `fieldSelector=metadata.name=${name}&resourceVersion=${resourceVersion}`;
  const url = `${path}?watch=true&timeoutSeconds=2&${query}`;
  const history = async () => {
    const lines = (await cluster.kubectl(["get", "--raw", url])).trim().split("\n");
    return lines.map(line => JSON.parse(line).object as WaitRequest);
  };
  return { request, history };
}

describe.concurrent("after the API server was down for 60 s", () => {
  let before: Awaited<ReturnType<typeof arrange>>;
  let latecomer: Operator;

  async function arrange() {
    const operator = await startOperator(cluster, { args: ["--other-shards", "late"] });
    const scene = await faultScene(cluster);
    const late = await faultScene(cluster, "late");
    const begin = async (...args: Parameters<typeof scene.submit>) => {
      const created = await scene.submit(...args);
      return replayed(created, await awaitPhase(api, created, "Waiting"));
    };
    await scene.meet("kept");
    const custom = await scene.custom("Widget");
    const [running, overdue, kept, keptCustom, unseen] = await Promise.all([
      begin("running"),
      begin("overdue", { timeout: "30s" }),
      begin("kept", {}, { for: "delete" }),
      begin("kept-custom", {}, { ...custom.target, for: "delete" }),
      late.submit("unseen"),
    ]);
    return { operator, scene, late, custom, running, overdue, kept, keptCustom, unseen };
  }

  beforeAll(async () => {
    before = await arrange();
    await cluster.stopApiServer();
    const end = Date.now() + OUTAGE;
    latecomer = await startOperator(cluster, { args: ["--shard", "late"], wait: false });
    await eventually(() => Date.now() > end, { timeout: 2 * OUTAGE });
    await cluster.startApiServer();
    await before.operator.until(
      () => before.operator.logs().filter(line => line.msg === "operator ready").length > 1,
    );
  }, 300_000);

  it("a running wait goes on, in the same process and with the same deadline", async () => {
    await before.scene.meet("running");
    await expectOneVerdict(cluster, before.running, "Succeeded");
  });

  it("a deadline that passed meanwhile is a timeout with its real cause", async () => {
    const { message } = await expectOneVerdict(cluster, before.overdue, "TimedOut");
    expect(message).toMatch(/^ConfigMap\/overdue: not found in namespace \S+$/);
  });

  it("no object counts as deleted until it is", async () => {
    await before.scene.meet("clock");
    await awaitPhase(api, await before.scene.submit("clock", { stableFor: "3s" }), "Succeeded");
    for (const { request } of [before.kept, before.keptCustom]) {
      await awaitPhase(api, request, "Waiting", { timeout: 0 });
    }
    await Promise.all([api.delete(before.scene.configMap("kept")), api.delete(before.custom.one)]);
    await expectOneVerdict(cluster, before.kept, "Succeeded");
    await expectOneVerdict(cluster, before.keptCustom, "Succeeded");
  });

  it("an operator that started meanwhile said why it waited, and now acts", async () => {
    await latecomer.ready();
    expect(latecomer.logs().map(line => line.msg)).toContainEqual(
      expect.stringMatching(/^cannot /),
    );
    const request = await awaitPhase(api, before.unseen, "Waiting");
    await before.late.meet("unseen");
    await expectOneVerdict(cluster, replayed(before.unseen, request), "Succeeded");
  });
});
