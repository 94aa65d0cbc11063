import { setImmediate as turn } from "node:timers/promises";
import { expect, it } from "vitest";
import { FairLimiter } from "../../../capabilities/targets/shared/fair-limiter";

function laneOf(limits) {
  const limiter = new FairLimiter(limits);
  const started = [];
  const finish = {};
  const add = (name, signal = new AbortController().signal) =>
    limiter.run(
      name[0],
      signal,
      () => new Promise(done => (started.push(name), (finish[name] = done))),
    );
  return { started, finish, add };
}

it("bounds one namespace without holding up another", async () => {
  const { started, add } = laneOf({ total: 2, perNamespace: 2 });
  ["a1", "a2", "a3", "b1", "b2"].forEach(name => add(name));
  await turn();
  expect(started).toEqual(["a1", "a2", "b1"]);
});

it("gives a free slot to the namespace that has the least", async () => {
  const { started, finish, add } = laneOf({ total: 4, perNamespace: 9 });
  ["a1", "a2", "a3", "b1", "a4", "b2"].forEach(name => add(name));
  finish.a1();
  await turn();
  expect(started.at(-1)).toBe("b2");
});

it("never runs work that was aborted while it queued", async () => {
  const { started, finish, add } = laneOf({ total: 1, perNamespace: 1 });
  const control = new AbortController();
  add("a1");
  const aborted = add("a2", control.signal);
  add("a3");
  control.abort(new Error("cancelled"));
  await expect(aborted).rejects.toThrow("cancelled");
  finish.a1();
  await turn();
  expect(started).toEqual(["a1", "a3"]);
});

it("says which limit a piece of work queues for", () => {
  const limiter = new FairLimiter({ total: 3, perNamespace: 2 });
  const told = {};
  for (const name of ["a1", "a2", "a3", "b1", "b2"]) {
    const hang = () => new Promise(() => {});
    void limiter.run(name[0], new AbortController().signal, hang, why => (told[name] = why));
  }
  expect(told).toEqual({
    a3: expect.stringMatching(/^queued.*this namespace's requests may have 2 /),
    b2: expect.stringMatching(/^queued.*all requests together may have 3 /),
  });
});
