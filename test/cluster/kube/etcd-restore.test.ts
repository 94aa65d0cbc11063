// A restore takes every resourceVersion backwards, under an operator that keeps running.
import { cpSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import {
  awaitPhase,
  eventually,
  metric,
  privateCluster,
  ref,
  scrape,
  startOperator,
} from "../../harness";
import { faultScene } from "../../harness/faults";

const cluster = await privateCluster();
const { api } = cluster;
const operator = await startOperator(cluster);
const scene = await faultScene(cluster);

const RECOVERY = { timeout: 90_000 };
const lease = ref("coordination.k8s.io/v1", "Lease", {
  namespace: "pepr-system",
  name: "waitrequest",
});

describe.concurrent("after etcd is restored from a copy", () => {
  let waits: Awaited<ReturnType<typeof arrange>>;
  let restoredAt: number;

  async function arrange() {
    const begin = async (name: string, resource?: object) =>
      awaitPhase(api, await scene.submit(name, {}, resource), "Waiting");
    await scene.meet("revived");
    const [running, undone, revived, undeleted] = await Promise.all([
      begin("running"),
      begin("undone", { failOn: ["jsonpath={.data.broken}=yes"] }),
      begin("revived", { for: "delete" }),
      begin("undeleted"),
    ]);
    return { running, undone, revived, undeleted };
  }

  beforeAll(async () => {
    waits = await arrange();
    const copy = join(cluster.dir, "etcd-copy");
    await cluster.withEtcdStopped(dir => cpSync(dir, copy, { recursive: true }));

    // So many revisions are lost that the restored cluster does not reach them again in this test.
    const filler = await scene.meet("filler");
    for (let n = 0; n < 500; n++) await api.patch(filler, { data: { n: String(n) } });
    const filledAt = Date.now();
    await api.delete(waits.undeleted);
    await Promise.all([scene.meet("undone"), api.delete(scene.configMap("revived"))]);
    for (const request of [waits.undone, waits.revived]) {
      await awaitPhase(api, request, "Succeeded", RECOVERY);
    }
    await renewedAfter(filledAt);

    await cluster.withEtcdStopped(dir => {
      rmSync(dir, { recursive: true });
      renameSync(copy, dir);
    });
    restoredAt = Date.now();
    expect(await api.find(filler)).toBeNull();
  }, 300_000);

  function renewedAfter(moment: number) {
    return eventually(async () => {
      const { spec } = await api.get(lease);
      expect(Date.parse(spec.renewTime), "the Lease's last renewal").toBeGreaterThan(moment);
    }, RECOVERY);
  }

  test("E9: the operator leads again", async () => {
    await renewedAfter(restoredAt);
    await eventually(async () => {
      expect(await metric(operator, "waitrequest_active")).toBe(1);
      expect(await scrape(operator, "/readyz")).toMatchObject({ status: 200 });
    }, RECOVERY);
  });

  test("E9: a new request is served", async () => {
    const request = await scene.submit("new");
    await awaitPhase(api, request, "Waiting", RECOVERY);
    await scene.meet("new");
    await awaitPhase(api, request, "Succeeded", RECOVERY);
  });

  test.for(["running", "undeleted"] as const)("E9: the %s wait goes on", async name => {
    await scene.meet(name);
    const { status } = await awaitPhase(api, waits[name], "Succeeded", RECOVERY);
    expect(status.deadline).toBe(waits[name].status.deadline);
  });

  test("E9: a success that was lost gives way to the verdict that fits now", async () => {
    await api.create(scene.core("ConfigMap", "undone", { data: { broken: "yes" } }));
    await awaitPhase(api, waits.undone, "Failed", RECOVERY);
  });

  test("E9: an object that is back no longer counts as deleted", async () => {
    await awaitPhase(api, await scene.submit("clock", { timeout: "4s" }), "TimedOut", RECOVERY);
    await awaitPhase(api, waits.revived, "Waiting", { timeout: 0 });
    await api.delete(scene.configMap("revived"));
    await awaitPhase(api, waits.revived, "Succeeded", RECOVERY);
  });
});
