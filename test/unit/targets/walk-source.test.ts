import { expect, it } from "vitest";
import { ByteBudget } from "../../../capabilities/base/byte-budget";
import { WalkSource } from "../../../capabilities/targets/resource/walk-source";
import { Timeline } from "../../simulation/clock";

/** A namespace that may hold 100 bytes, and whose every watch takes `cost` of them. */
function scene(cost: number) {
  const timeline = new Timeline();
  const clock = {
    now: () => timeline.now,
    jitter: () => 0.5,
    after: (ms, callback) => timeline.at(timeline.now + ms, callback),
    cancel: timer => timer && (timer.callback = undefined),
  };
  const bytes = new ByteBudget({ total: 300, perTenant: 100 }).account();
  const subscribe = (_source, _query, listener) => {
    bytes.force(cost);
    clock.after(1, () => listener({ source: "live" }));
    const close = () => bytes.release(cost);
    return { keepSynced: () => ({ hasRead: true, objects: new Map(), close }) };
  };
  const discovery = { resolve: async () => ({ candidates: [{ group: "", plural: "pods" }] }) };
  const cluster = { clock, discovery, informers: { subscribe }, tenant: { bytes } };
  const open = () =>
    new WalkSource({ kind: "Pod", query: { selector: {} } }, { cluster }, () => {});
  const pass = async ms => {
    await new Promise(setImmediate);
    await timeline.runUntil(timeline.now + ms);
  };
  return { bytes, open, pass };
}

it("leaves a namespace room for its targets, says so, and goes on when there is room", async () => {
  const { bytes, open, pass } = scene(10);
  const sources = Array.from({ length: 20 }, open);
  await pass(10);
  expect(bytes.held).toBe(60);
  const last = sources.pop();
  expect([last.answer, last.isRefused]).toEqual([
    { refused: expect.stringMatching(/memory/) },
    true,
  ]);
  for (const source of sources) source.close();
  await pass(60_000);
  expect([last.answer, last.isRefused, bytes.held]).toEqual([[], false, 10]);
});

it("lets go of a list that turns out to take that room", async () => {
  const { bytes, open, pass } = scene(90);
  const source = open();
  await pass(60_000);
  expect([bytes.held, source.isRefused]).toEqual([0, true]);
});
