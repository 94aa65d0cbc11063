import { range } from "ramda";
import { expect, it } from "vitest";
import { Tenant } from "../../../capabilities/kube/tenant";
import { Sequence, timeSliceOf } from "../../../capabilities/targets/resource/time-slice";
import { Timeline } from "../../simulation/clock";

function scene() {
  const timeline = new Timeline();
  const clock = {
    now: () => timeline.now,
    after: (ms, callback) => timeline.at(timeline.now + ms, callback),
    cancel: timer => timer && (timer.callback = undefined),
  };
  const log: string[] = [];
  const tenant = () => ({ clock, tenant: new Tenant() });
  const sequence = cluster => new Sequence(cluster, () => log.push("stall"));
  /** Takes `cost` milliseconds for each of its objects. */
  function job(name: string, objects: number, cost: number) {
    return () => {
      timeline.now += cost;
      log.push(name);
      return --objects > 0 ? "more" : "done";
    };
  }
  return { timeline, log, tenant, sequence, job };
}

it("judges by a plain call until a tenant's slice is spent, and then in order", async () => {
  const { timeline, log, tenant, sequence, job } = scene();
  const heavy = sequence(tenant());
  heavy.add(job("list", 4, 10));
  heavy.add(job("event", 1, 0));
  sequence(tenant()).add(job("bystander", 1, 1));
  expect(log).toEqual(["list", "list", "bystander"]);
  await timeline.runUntil(1_000);
  expect(log.slice(3)).toEqual(["list", "list", "event"]);
  await heavy.done();
});

it("says Throttled while it is late, and asks for a look when it has caught up", async () => {
  const { timeline, log, tenant, sequence, job } = scene();
  const heavy = sequence(tenant());
  heavy.add(job("list", 20, 100));
  await timeline.runUntil(2_500);
  await expect(heavy.done()).rejects.toMatchObject({ reason: "Throttled" });
  await timeline.runUntil(10_000);
  await heavy.done();
  expect([log.filter(each => each === "stall").length, log.at(-1)]).toEqual([2, "stall"]);
});

it("gives up when updates pile up behind it", async () => {
  const { timeline, tenant, sequence, job } = scene();
  const heavy = sequence(tenant());
  heavy.add(job("list", 100, 100));
  await timeline.runUntil(2_500);
  for (const i of range(0, 101)) heavy.add(job(`event ${i}`, 1, 0));
  expect([heavy.hasEnded, heavy.isEmpty]).toEqual([true, true]);
  expect(() => heavy.check()).toThrow("judging it is delayed: this process is short of CPU");
});

it("gives all the walks together the turns of one target", async () => {
  const { timeline, log, tenant, sequence, job } = scene();
  const cluster = tenant();
  for (let n = 0; n < 1_000; n++) timeSliceOf(cluster).runAside(job("walk", 1, 10));
  sequence(cluster).add(job("target", 1, 1));
  await timeline.runUntil(60_000);
  expect([log.indexOf("target"), log.length]).toEqual([3, 1_001]);
});
