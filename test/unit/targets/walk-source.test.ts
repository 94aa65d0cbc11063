import { expect, it } from "vitest";
import { Tenant } from "../../../capabilities/kube/tenant";
import { WalkSource } from "../../../capabilities/targets/resource/walk-source";
import { Timeline } from "../../simulation/clock";

/** A namespace that may hold 100 tenant, and whose every watch takes `cost` of them. */
function scene(cost: number) {
  const timeline = new Timeline();
  const clock = {
    now: () => timeline.now,
    jitter: () => 0.5,
    after: (ms, callback) => timeline.at(timeline.now + ms, callback),
    cancel: timer => timer && (timer.callback = undefined),
  };
  const tenant = new Tenant({ total: 300, perTenant: 100, held: 0 });
  const subscribe = (_source, _query, listener) => {
    tenant.add(cost);
    clock.after(1, () => listener({ source: "live" }));
    const close = () => tenant.add(-cost);
    return { keepSynced: () => ({ hasRead: true, objects: new Map(), close }) };
  };
  const discovery = { resolve: async () => ({ candidates: [{ group: "", plural: "pods" }] }) };
  const cluster = { clock, discovery, informers: { subscribe }, tenant };
  const open = () =>
    new WalkSource({ kind: "Pod", query: { selector: {} } }, { cluster }, () => {});
  const pass = async ms => {
    await new Promise(setImmediate);
    await timeline.runUntil(timeline.now + ms);
  };
  return { tenant, open, pass };
}

it("leaves a namespace room for its targets, says so, and goes on when there is room", async () => {
  const { tenant, open, pass } = scene(10);
  const sources = Array.from({ length: 20 }, open);
  await pass(10);
  expect(tenant.held).toBe(60);
  const last = sources.pop();
  expect([last.answer, last.isRefused]).toEqual([
    { refused: expect.stringMatching(/memory/) },
    true,
  ]);
  for (const source of sources) source.close();
  await pass(60_000);
  expect([last.answer, last.isRefused, tenant.held]).toEqual([[], false, 10]);
});

it("lets go of a list that turns out to take that room", async () => {
  const { tenant, open, pass } = scene(90);
  const source = open();
  await pass(60_000);
  expect([tenant.held, source.isRefused]).toEqual([0, true]);
});
