import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { systemClock } from "../../../capabilities/base/clock";
import { PollQueue } from "../../../capabilities/engine/poll-queue";

beforeEach(
  () =>
    void vi.useFakeTimers({
      now: 0,
      toFake: ["setTimeout", "clearTimeout", "Date", "performance"],
    }),
);
afterEach(() => void vi.useRealTimers());

const item = (key, namespace = "team") => ({ key, namespace });

function queueOf(reconcile = () => Infinity, clock = systemClock) {
  const runs = [];
  const queue = new PollQueue(
    clock,
    each => (runs.push(`${each.key}@${Date.now()}`), reconcile(each, queue, runs)),
  );
  return { queue, runs, a: item("a"), b: item("b") };
}

it("runs an item once, at its earliest due time", async () => {
  const { queue, runs, a } = queueOf();
  for (const due of [500, 200, 900]) queue.add(a, due);
  await vi.advanceTimersByTimeAsync(1000);
  expect(runs).toEqual(["a@200"]);
});

it("merges adds that arrive before the run", async () => {
  const { queue, runs, a, b } = queueOf();
  for (const each of [a, b, a]) queue.add(each);
  expect(queue.depth).toBe(2);
  await vi.advanceTimersByTimeAsync(0);
  expect(runs).toEqual(["a@0", "b@0"]);
});

it("runs once more after adds during a run", async () => {
  const { queue, runs, a } = queueOf((each, self, so) => {
    if (so.length === 1) [1, 2].forEach(() => self.add(each));
    return Infinity;
  });
  queue.add(a);
  await vi.advanceTimersByTimeAsync(0);
  expect(runs).toEqual(["a@0", "a@0"]);
});

it("runs again when the reconcile asks, until the item is removed", async () => {
  const { queue, runs, a } = queueOf(() => Date.now() + 100);
  queue.add(a);
  await vi.advanceTimersByTimeAsync(250);
  queue.remove(a);
  expect(vi.getTimerCount()).toBe(0);
  await vi.advanceTimersByTimeAsync(1000);
  expect(runs).toEqual(["a@0", "a@100", "a@200"]);
});

it("does not run a ready item that was removed", async () => {
  const { queue, runs, a, b } = queueOf();
  for (const each of [a, b]) queue.add(each);
  queue.remove(a);
  expect(queue.depth).toBe(1);
  await vi.advanceTimersByTimeAsync(0);
  expect(runs).toEqual(["b@0"]);
});

it("keeps a due time beyond the range of a timer", async () => {
  const { queue, runs, a } = queueOf();
  const due = 30 * 86_400_000;
  queue.add(a, due);
  vi.advanceTimersByTime(due - 1);
  await vi.advanceTimersByTimeAsync(1);
  expect(runs).toEqual([`a@${due}`]);
});

it("runs many items on time, whichever are moved or removed", async () => {
  const { queue, runs } = queueOf();
  const items = Array.from({ length: 500 }, (_, index) => item(1 + ((index * 137) % 500)));
  for (const each of items) queue.add(each, each.key + (each.key % 2) * 1_000);
  for (const each of items) queue.add(each, each.key);
  for (const each of items) if (each.key % 3 === 0) queue.remove(each);
  await vi.advanceTimersByTimeAsync(2_000);
  const kept = Array.from({ length: 500 }, (_, index) => index + 1).filter(key => key % 3);
  expect(runs).toEqual(kept.map(key => `${key}@${key}`));
});

it("serves a namespace ahead of another's long queue, and gives way after a few milliseconds", async () => {
  let now = 0;
  const turns = [];
  const clock = { ...systemClock, now: () => now, after: (_, next) => turns.push(next) };
  const { queue, runs } = queueOf(() => (now++, Infinity), clock);
  for (let index = 0; index < 10_000; index++) queue.add(item(index, "crowd"));
  await Promise.resolve();
  expect(runs).toHaveLength(5);
  queue.add(item("lone", "bystander"));
  turns.pop()();
  expect(runs.slice(5, 8)).toEqual(["5@0", "lone@0", "6@0"]);
});

it("N2: lets a namespace rest after a long reconcile, while others are served", async () => {
  let now = 0;
  const timers = [];
  const clock = { ...systemClock, now: () => now, after: (ms, next) => timers.push({ ms, next }) };
  const { queue, runs } = queueOf(({ namespace }) => {
    if (namespace === "heavy") now += 400;
    return Infinity;
  }, clock);
  for (const key of ["first", "second"]) queue.add(item(key, "heavy"));
  await Promise.resolve();
  queue.add(item("lone", "bystander"));
  timers.pop().next();
  expect(runs).toEqual(["first@0", "lone@0"]);
  now += timers[0].ms;
  timers[0].next();
  await Promise.resolve();
  expect([runs.at(-1), now]).toEqual(["second@0", 1200]);
});
