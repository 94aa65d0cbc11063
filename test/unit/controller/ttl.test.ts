import { expect, it } from "vitest";
import { expire } from "../../../capabilities/controller/ttl";

const finished = ttlSecondsAfterFinished => ({
  metadata: { namespace: "a", name: "x", uid: "12345678", generation: 1 },
  spec: { ttlSecondsAfterFinished },
  status: {
    cacheID: "12345678.a",
    observedGeneration: 1,
    phase: "Succeeded",
    completionTime: new Date(0).toISOString(),
  },
});

it.each([
  ["deletes a request though the wall clock goes back", 0, 10, ["DELETE"]],
  ["keeps a request whose TTL is raised", 10_000, 60, []],
])("%s while its deletion is queued", async (_, wallThen, ttlThen, expected) => {
  const [tasks, calls] = [[], []];
  let wall = 10_000;
  const context = {
    clock: { now: () => 0, wall: () => wall },
    client: { call: async ({ method }) => calls.push(method) },
    requests: { get: () => finished(ttlThen) },
    queue: { add: (_, task) => tasks.push(task) },
  };
  expect(expire(context, finished(10))).toBe(Infinity);
  wall = wallThen;
  await tasks[0]();
  expect(calls).toEqual(expected);
});
