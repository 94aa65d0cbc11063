// The real store and Event recorder, on a virtual clock.
import { setImmediate } from "node:timers/promises";
import jsonPatch from "fast-json-patch";
import { expect, it } from "vitest";
import { sleep } from "../../../capabilities/base/clock";
import { ApiError } from "../../../capabilities/kube/errors";
import { EventRecorder } from "../../../capabilities/status/events";
import { StatusStore } from "../../../capabilities/status/store";
import { writeQueue } from "../../../capabilities/status/write-queue";
import { ProcessClock, Timeline } from "../../simulation/clock";

function virtual() {
  const timeline = new Timeline();
  return { timeline, clock: new ProcessClock(timeline, { between: () => 0, next: () => 0 }) };
}

/** `trouble` can hold or refuse a call. */
function scene(latency = 0, trouble = undefined) {
  const { timeline, clock } = virtual();
  const [held, writes, throttled] = [new Map(), [], new Set()];
  const client = {
    async call({ path, body }) {
      await trouble?.(path, clock);
      if (latency) await sleep(clock, latency);
      const uid = body[0].value;
      const changes = body.filter(({ op }) => op !== "test");
      const { status } = jsonPatch.applyPatch(held.get(uid), changes, false, false).newDocument;
      writes.push({ uid, at: timeline.now, status });
      return { ...held.get(uid), status };
    },
  };
  const record = request => held.set(request.metadata.uid, request);
  const requests = { get: uid => held.get(uid), record };
  const queue = writeQueue(clock, requests);
  const store = new StatusStore({ client, clock, requests, queue }, name => throttled.add(name));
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
  return {
    store,
    queue,
    timeline,
    put,
    pass,
    writes,
    throttled,
    said: uid => held.get(uid).status,
  };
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

it("writes a bystander's verdict, progress and Events while five namespaces' verdicts hang", async () => {
  const { queue, put, pass, said } = scene(0, async (path, clock) => {
    if (!path.includes("/namespaces/z/")) await sleep(clock, 60_000);
  });
  for (const namespace of "abcde")
    for (let i = 0; i < 100; i++) put(`${namespace}${i}`, "done", { phase: "Succeeded" });
  put("z", "first");
  await pass(1);
  put("z", "second");
  let recorded = false;
  queue.add("event z", async () => void (recorded = true), { namespace: "z" });
  await pass(1_001);
  expect([said("z").message, recorded]).toEqual(["second", true]);
  put("z", "done", { phase: "Succeeded" });
  await pass(1);
  expect(said("z").phase).toBe("Succeeded");
});

it.each([
  ["the operator's", new ApiError(503, {}), { since: 0 }],
  ["a tenant's", new ApiError(404, {}), undefined],
])(
  "tells that writes fail only if the trouble is not a tenant's: %s",
  async (_, check, failing) => {
    let down = true;
    const { store, put, pass } = scene(0, async path => {
      if (down) throw path.includes("write-check") ? check : new ApiError(500, {});
    });
    put("a", "first");
    await pass(10_000);
    expect(store.failing?.since).toBe(failing?.since);
    down = false;
    await pass(4_000);
    expect(store.failing).toBeUndefined();
  },
);

it("writes memory at once", async () => {
  const { put, pass, said } = scene();
  for (const memory of ["job 1", "job 2", "job 3"]) {
    put("a", "jobs", { memory });
    await pass(1);
    expect(said("a").targets[0].memory).toBe(memory);
  }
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
  const context = { client, clock, queue: writeQueue(clock, new Map()) };
  const tell = (recorder, n) =>
    recorder.record(
      { metadata: { name: "a", namespace: "a", uid: "a" } },
      { type: "Normal", reason: "Succeeded", message: "met", occasion: String(n), counted: true },
    );
  const first = new EventRecorder(context);
  for (let n = 1; n <= 300; n++) {
    tell(first, n);
    // Some come before the last is written.
    await timeline.runUntil(timeline.now + (n % 3 ? 40 : 150));
  }
  await timeline.runUntil(100_000);
  tell(new EventRecorder(context), 300);
  await timeline.runUntil(200_000);
  expect(stored.count).toBe(300);
  expect(changes).toBeLessThan(300);
});
