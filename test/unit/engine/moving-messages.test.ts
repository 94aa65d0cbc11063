import { expect, it } from "vitest";
import { MovingMessages } from "../../../capabilities/engine/moving-messages";

const plan = { targets: [{ type: { messageMoves: true } }, { type: {} }] };
const clockAt = (time: number) => ({
  time,
  now() {
    return this.time;
  },
});
const scope = (clock, namespace = "a") => ({ namespace, cluster: { clock } });
const targets = (message: string, reason = "InRange", other = "same") => [
  { state: "Met", reason, message },
  { state: "Pending", reason: "Rolling", message: other },
];

it("moves a value on once a minute, and with any reason or phase", () => {
  const clock = clockAt(0);
  const moving = MovingMessages.of(plan, scope(clock));
  const show = (now, next, phase = "Waiting") => {
    clock.time = now;
    return moving.show(phase, next).map(({ message }) => message);
  };
  expect(show(0, targets("1"))).toEqual(["1", "same"]);
  expect(show(59_999, targets("2", "InRange", "news"))).toEqual(["1", "news"]);
  expect(moving.requeueAt).toBe(60_000);
  expect(show(60_000, targets("3"))[0]).toBe("3");
  expect(moving.requeueAt).toBe(Infinity);
  expect(show(60_001, targets("4"))[0]).toBe("3");
  expect(show(60_002, targets("5", "OutOfRange"))[0]).toBe("5");
  expect(show(60_003, targets("6", "OutOfRange"), "TimedOut")[0]).toBe("6");
});

it("rewrites no value at a restart", () => {
  const moving = MovingMessages.of(plan, scope(clockAt(500)), {
    phase: "Waiting",
    targets: targets("1"),
  });
  expect(moving.show("Waiting", targets("2"))).toEqual(targets("1"));
});

it("gives many runs turns, two a second", () => {
  const clock = clockAt(0);
  const stored = { phase: "Waiting", targets: targets("1") };
  const all = [1, 2, 3].map(() => MovingMessages.of(plan, scope(clock), stored));
  const shown = [60_000, 60_499, 60_500, 61_000].map(now => {
    clock.time = now;
    return all.map(each => each.show("Waiting", targets("2"))[0].message).join("");
  });
  expect(shown).toEqual(["211", "211", "221", "222"]);
});

it("lets no namespace's values hold up another's, or its own without end", () => {
  const clock = clockAt(0);
  const stored = { phase: "Waiting", targets: targets("1") };
  const crowd = Array.from({ length: 5000 }, () => MovingMessages.of(plan, scope(clock), stored));
  const bystander = MovingMessages.of(plan, scope(clock, "b"), stored);
  clock.time = 60_000;
  for (const each of crowd) each.show("Waiting", targets("2"));
  expect(bystander.show("Waiting", targets("2"))).toEqual(targets("2"));
  expect(crowd.at(-1).requeueAt).toBe(11 * 60_000);
});
