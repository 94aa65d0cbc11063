// The real store and Event recorder, on a virtual clock.
import { setImmediate } from "node:timers/promises";
import jsonPatch from "fast-json-patch";
import { expect, it } from "vitest";
import { sleep } from "../../../capabilities/base/clock";
import { RetryQueue } from "../../../capabilities/base/retry-queue";
import { ApiError } from "../../../capabilities/kube/errors";
import { EventRecorder } from "../../../capabilities/status/events";
import { StatusStore } from "../../../capabilities/status/store";
import { ProcessClock, Timeline } from "../../simulation/clock";

function virtual() {
  const timeline = new Timeline();
  return { timeline, clock: new ProcessClock(timeline, { between: () => 0, next: () => 0 }) };
}

function scene(latency = 0) {
  const { timeline, clock } = virtual();
  const [held, writes, throttled] = [new Map(), [], new Set()];
  const client = {
    async call({ body }) {
      if (latency) await sleep(clock, latency);
      const uid = body[0].value;
      const changes = body.filter(({ op }) => op !== "test");
      const { status } = jsonPatch.applyPatch(held.get(uid), changes, false, false).newDocument;
      writes.push({ uid, at: timeline.now, status });
      return { ...held.get(uid), status };
    },
  };
  const record = request => held.set(request.metadata.uid, request);
  const requests = { get: uid => held.get(uid), record, onChange() {} };
  const store = new StatusStore({ client, clock, requests }, name => throttled.add(name));
  const put = (uid, message, { phase = "Waiting", memory = undefined } = {}) => {
    if (!held.has(uid)) record({ metadata: { uid, name: uid, namespace: uid[0], generation: 1 } });
    const targets = [{ name: "t", state: "Pending", reason: "Why", message, memory }];
    const run = { observedGeneration: 1, specHash: "h", startTime: "0", deadline: "1" };
    store.put(uid, { ...run, phase, reason: phase, message, targets });
  };
  const pass = async ms => {
    // What needs no timer ends before time moves on.
    await setImmediate();
    await timeline.runUntil(timeline.now + ms);
  };
  return { store, timeline, put, pass, writes, throttled, said: uid => held.get(uid).status };
}

it.each([
  [20, 12_000, 6],
  [900, 120_000, 42],
])(
  "a message that changes every %d ms for %d ms is written under %d times",
  async (step, span, most) => {
    const { put, pass, writes, said } = scene();
    for (let time = 0; time < span; time += step) {
      put("a", `at ${time}`);
      await pass(step);
    }
    expect(writes.length).toBeLessThan(most);
    put("a", "last");
    await pass(8_000);
    expect(said("a").message).toBe("last");
  },
);

it("holds back a namespace's progress while its writes are slow, but no verdict and no neighbour", async () => {
  const { put, pass, throttled, said } = scene(100);
  const crowd = Array.from({ length: 1000 }, (_, i) => `a${i}`);
  for (const uid of [...crowd, "b"]) put(uid, "first");
  await pass(10_000);
  for (const uid of [...crowd, "b"]) put(uid, "second");
  await pass(1_300);
  expect(said("b").message).toBe("second");

  put("a999", "done", { phase: "Succeeded" });
  put("a998", "second", { memory: "a Job failed" });
  await pass(101);
  expect(said("a999").phase).toBe("Succeeded");
  expect(said("a998").targets[0].memory).toBe("a Job failed");
  expect(said("a997").message).toBe("first");
  await pass(30_000);
  expect(crowd.filter(uid => said(uid).message === "first")).toEqual([]);
  expect([...throttled]).toEqual(["a"]);
});

it("has other writes stand aside while verdicts land, and not while one hangs", async () => {
  const { store, put, pass } = scene(3_000);
  put("a", "done", { phase: "Succeeded" });
  await pass(2_000);
  expect(store.inBurst).toBe(false);
  await pass(1_010);
  expect(store.inBurst).toBe(true);
  await pass(100);
  expect(store.inBurst).toBe(false);
});

it("writes memory at once, and once a second while it keeps changing", async () => {
  const { put, pass, writes, said } = scene();
  for (let job = 0; job < 600; job++) {
    put("a", "jobs", { memory: `job ${job}` });
    await pass(20);
    if (job < 2) expect(said("a").targets[0].memory).toBe(`job ${job}`);
  }
  await pass(1_000);
  expect(said("a").targets[0].memory).toBe("job 599");
  expect(writes.length).toBeLessThan(20);
});

it("counts each occasion once on one Event, through lost replies and a restart", async () => {
  const { timeline, clock } = virtual();
  let [stored, changes] = [undefined, 0];
  const client = {
    async call({ method, body }) {
      if (method === "POST" && stored) throw new ApiError(409, {});
      if (!body.count) return stored;
      stored = body;
      if (++changes % 2) throw new Error("the reply was lost");
    },
  };
  const slots = [{ lane: 1, shared: 1, most: 1 }];
  const queue = new RetryQueue({ clock, slots, retry: { first: 500, cap: 500 }, onFailure() {} });
  const tell = (recorder, n) =>
    recorder.record(
      { metadata: { name: "a", namespace: "a", uid: "a" } },
      { type: "Normal", reason: "Succeeded", message: "met", occasion: String(n), counted: true },
    );
  const first = new EventRecorder({ client, clock }, queue);
  for (let n = 1; n <= 300; n++) {
    tell(first, n);
    await timeline.runUntil(n * 40);
  }
  await timeline.runUntil(100_000);
  tell(new EventRecorder({ client, clock }, queue), 300);
  await timeline.runUntil(200_000);
  expect(stored.count).toBe(300);
  expect(changes).toBeLessThan(100);
});
