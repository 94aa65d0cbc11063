import { expect, it } from "vitest";
import { sleep } from "../../../capabilities/base/clock";
import { RetryQueue } from "../../../capabilities/base/retry-queue";
import { ProcessClock, Timeline } from "../../simulation/clock";

function scene(options = {}) {
  const timeline = new Timeline();
  const clock = new ProcessClock(timeline, { between: () => 0, next: () => 0 });
  const [runs, failures] = [[], []];
  const queue = new RetryQueue({
    clock,
    slots: [2, 1].map(n => ({ namespace: n, shared: n, most: n })),
    backOff: () => 100,
    onFailure: ({ key }) => failures.push(key),
    ...options,
  });
  const task =
    (name, { takes = 10, errors = [] } = {}) =>
    async () => {
      runs.push(`${name}@${timeline.now}`);
      await sleep(clock, takes);
      if (errors.length > 0) throw errors.shift();
    };
  return { timeline, queue, runs, failures, task };
}

it("runs only the latest task of a key, after the latest delay", async () => {
  const { timeline, queue, runs, task } = scene();
  queue.add("a", task("first"), { delay: 50 });
  await timeline.runUntil(30);
  queue.add("a", task("second"), { delay: 50 });
  await timeline.runUntil(1000);
  expect(runs).toEqual(["second@80"]);
});

it("runs a key again if it was added while running", async () => {
  const { timeline, queue, runs, task } = scene();
  for (const name of ["first", "second", "third"]) queue.add("a", task(name));
  await timeline.runUntil(1000);
  expect(runs).toEqual(["first@0", "third@10"]);
});

it("retries until it succeeds, honours retryAfter, and reports the first failure only", async () => {
  const { timeline, queue, runs, failures, task } = scene();
  queue.add("a", task("a", { errors: [new Error("down"), { retryAfter: 500 }] }));
  await timeline.runUntil(1000);
  expect(runs).toEqual(["a@0", "a@110", "a@620"]);
  expect(failures).toEqual(["a"]);
});

it("starts the first priority at once, and the last after it", async () => {
  const { timeline, queue, runs, task } = scene();
  for (const key of ["low1", "low2"]) queue.add(key, task(key));
  for (const key of ["high1", "high2", "high3"])
    queue.add(key, task(key, { takes: 20 }), { priority: 0 });
  await timeline.runUntil(1000);
  expect(runs).toEqual(["low1@0", "high1@0", "high2@0", "high3@20", "low2@40"]);
});

it("serves namespaces in turn", async () => {
  const { timeline, queue, runs, task } = scene({ slots: [{ namespace: 1, shared: 1, most: 1 }] });
  for (const key of ["a1", "a2", "a3", "a4", "b1", "b2"])
    queue.add(key, task(key), { namespace: key[0] });
  await timeline.runUntil(1000);
  expect(runs).toEqual(["a1@0", "a2@10", "b1@20", "a3@30", "b2@40", "a4@50"]);
});

it("starts a bystander at once while other namespaces' tasks hang in every shared slot", async () => {
  const { timeline, queue, runs, task } = scene({ slots: [{ namespace: 2, shared: 3, most: 5 }] });
  for (const key of ["a1", "a2", "a3", "b1", "b2", "c1", "c2"])
    queue.add(key, task(key, { takes: 4000 }), { namespace: key[0] });
  for (const key of ["d1", "d2"]) queue.add(key, task(key), { namespace: "d" });
  await timeline.runUntil(1000);
  expect(runs).toEqual(["a1@0", "a2@0", "b1@0", "c1@0", "d1@0", "d2@10"]);
});

it("skips delays when flushed", async () => {
  const { timeline, queue, runs, task } = scene();
  queue.add("a", task("a"), { delay: 5000 });
  const flushed = queue.flush();
  await timeline.runUntil(20);
  await flushed;
  expect(runs).toEqual(["a@0"]);
});

it("keeps a namespace's order while tasks come, go and come back", async () => {
  const { timeline, queue, runs, task } = scene();
  for (const name of "abcd") queue.add(name, task(name));
  await timeline.runUntil(15);
  queue.remove("c");
  for (const name of "ace") queue.add(name, task(name));
  await timeline.runUntil(1000);
  expect(runs).toEqual(["a@0", "b@10", "d@20", "a@30", "c@40", "e@50"]);
});
