import { describe, expect, it } from "vitest";
import { initial, lookAt, step, workerState } from "../../../capabilities/engine/target-state";

const TIMING = { interval: 1000, initialWait: 0, successThreshold: 1, stableFor: 0 };
const NO_DEMAND = { lookAfter: -Infinity, metAfter: -Infinity, final: false };

/** A look that is answered at `now`. */
function look(now, { state = "Met", synced = false, caughtUp = true, alarm, ...stamp } = {}) {
  const value = { state, reason: state, message: "", alarm };
  const observation = { value, source: "live", askedAt: now, gap: false, ...stamp };
  return [now, { type: "observed", observation, synced, caughtUp }];
}
const event = (now, more) => look(now, { source: "watch", synced: true, askedAt: 0, ...more });
const turn = (now, open) => [now, { type: "turn", open }];
const error = (now, retryAfter = 0) => [
  now,
  { type: "error", result: { state: "Pending" }, retryAfter, jitter: 0 },
];

function after(history, timing, resumesSuccess = false) {
  return history.reduce(
    (state, [now, each]) => step(state, each, now, { ...TIMING, ...timing }),
    initial(0, resumesSuccess),
  );
}

const STABLE = { stableFor: 5000 };
const THRICE = { successThreshold: 3 };

describe("a target's state", () => {
  // prettier-ignore
  it.each([
    ["is unseen before a look", [], {}, "Unseen"],
    ["is met by one look", [look(0)], {}, "Met"],
    ["is not met after an error", [look(0), error(10)], {}, "Error"],
    ["ignores a reply from before its turn", [turn(0, false), turn(50, true), look(60, { askedAt: 40 })], {}, "Unseen"],
    ["takes a reply from its turn", [turn(0, false), turn(50, true), look(60, { askedAt: 50 })], {}, "Met"],
    ["does not fail on a reply from before its turn", [look(0), event(5, { state: "Failed", askedAt: -Infinity })], {}, "Pending"],
    ["counts close looks once", [look(0), look(10), look(999)], THRICE, "Pending"],
    ["adds up looks an interval apart", [look(0), look(1000), look(2000)], THRICE, "Met"],
    ["counts a shared reply once", [look(0), look(1000, { askedAt: 0 }), look(2000, { askedAt: 0 })], THRICE, "Pending"],
    ["has not held for stableFor", [look(0), look(4999)], STABLE, "Pending"],
    ["has held for stableFor", [look(0), look(5000)], STABLE, "Met"],
    ["needs a look asked for after stableFor", [look(0), look(6000, { askedAt: 4000 })], STABLE, "Pending"],
    ["needs both spans", [look(0), look(5000)], { ...STABLE, ...THRICE }, "Pending"],
    ["is not completed by a watch event", [look(0), event(9000)], STABLE, "Pending"],
    ["is not completed while the watch is behind", [look(0), look(5000, { caughtUp: false })], STABLE, "Pending"],
    ["counts again after a gap", [look(0), event(3000, { gap: true }), look(5000)], STABLE, "Pending"],
    ["counts again after a relapse", [look(0), event(10, { state: "Pending" }), event(20), look(5000)], STABLE, "Pending"],
    ["counts again after an error", [look(0), error(1000), look(2000), look(5000)], STABLE, "Pending"],
    ["waits to settle", [event(0, { settle: 2000 }), look(1999)], {}, "Pending"],
    ["settles", [event(0, { settle: 2000 }), look(2000)], {}, "Met"],
    ["settles although removals never stop", [event(0, { settle: 2000 }), event(9999, { settle: 2000 }), look(10_000)], {}, "Met"],
  ])("%s", (_, history, timing, expected) => {
    expect(workerState(after(history, timing))).toBe(expected);
  });

  it("resumes a stored success at once, but only on its first look", () => {
    expect(workerState(after([look(0)], STABLE, true))).toBe("Met");
    expect(workerState(after([look(0, { state: "Pending" }), look(1)], STABLE, true))).toBe(
      "Pending",
    );
  });
});

describe("the next look", () => {
  const unmet = { state: "Pending" };
  // prettier-ignore
  it.each([
    ["comes after the interval", [look(0, unmet)], {}, {}, 1000],
    ["is needless under a watch", [look(0, { ...unmet, synced: true })], {}, {}, Infinity],
    ["confirms a streak under a watch", [look(0, { synced: true })], STABLE, {}, 5000],
    ["waits for Retry-After", [look(0, unmet), error(1000, 60_000)], {}, {}, 61_000],
    ["ignores Retry-After at the deadline", [look(0, unmet), error(1000, 60_000)], {}, { lookAfter: 5000, final: true }, -Infinity],
    ["is not repeated past the deadline", [look(5000, unmet)], {}, { lookAfter: 5000, final: true }, Infinity],
    ["is due when another target became met later", [look(0)], {}, { metAfter: 1 }, -Infinity],
  ])("%s", (_, history, timing, demand, expected) => {
    const due = lookAt(after(history, timing), { ...NO_DEMAND, ...demand }, { ...TIMING, ...timing });
    expect(due).toBe(expected);
  });
});

describe("failureThreshold: 3", () => {
  const THIRD = { failureThreshold: 3 };
  const BAD = { state: "Failed", alarm: true };
  const bad = (now, more) => look(now, { ...BAD, ...more });
  const unsure = now => look(now, { state: "Pending" });
  const clear = now => look(now, { state: "Pending", alarm: false });

  // prettier-ignore
  it.each([
    ["bears two bad looks", [bad(0), bad(1000)], "Pending"],
    ["fails on the third", [bad(0), bad(1000), bad(2000)], "Failed"],
    ["fails on values that alone never fail", [0, 1000, 2000].map(at => bad(at, { state: "Pending" })), "Failed"],
    ["starts again after a met look", [bad(0), bad(1000), look(2000), bad(3000), bad(4000)], "Pending"],
    ["starts again after a look that is clear", [bad(0), bad(1000), clear(2000), bad(3000)], "Pending"],
    ["starts again after an event that is clear", [bad(0), bad(1000), event(1500), event(1600, BAD), bad(2600)], "Pending"],
    ["does not count a look that cannot tell", [bad(0), unsure(1000), error(2000), bad(3000)], "Pending"],
    ["is not reset by one", [bad(0), unsure(1000), bad(2000), error(3000), bad(4000)], "Failed"],
    ["stays failed through a look that cannot tell", [bad(0), bad(1000), bad(2000), unsure(3000)], "Failed"],
    ["recovers on a look that is clear", [bad(0), bad(1000), bad(2000), unsure(3000), clear(4000)], "Pending"],
    ["counts close looks once", [bad(0), bad(10), bad(999), bad(1000)], "Pending"],
    ["counts a burst of events once", [look(0), ...[1, 2, 3000, 6000].map(at => event(at, BAD))], "Pending"],
    ["does not delay a failure of another kind", [look(0, { state: "Failed" })], "Failed"],
    ["starts again with a new turn", [bad(0), bad(1000), turn(1500, false), turn(1600, true), bad(2000)], "Pending"],
  ])("%s", (_, history, wanted) => expect(workerState(after(history, THIRD))).toBe(wanted));

  it("looks at a watched target while it is bad, and no longer once it has failed", () => {
    const history = [look(0, { synced: true }), event(50, BAD)];
    const dueAfter = history => lookAt(after(history, THIRD), NO_DEMAND, TIMING);
    const looks = [1050, 2050].map(at => bad(at, { synced: true }));
    expect([0, 1, 2].map(count => dueAfter([...history, ...looks.slice(0, count)]))).toEqual([
      1050,
      2050,
      Infinity,
    ]);
  });

  it.each([bad, unsure])("stays failed across a restart, at look %#", first => {
    const [now, seen] = first(5);
    const state = step(initial(0, false, true), seen, now, { ...TIMING, ...THIRD });
    expect(workerState(state)).toBe("Failed");
  });

  it.each([bad, unsure])("does not keep a soak going through %#", interruption => {
    const history = [look(0), interruption(2000), look(3000), look(7000)];
    const stateAfter = history => workerState(after(history, { ...THIRD, ...STABLE }));
    expect([stateAfter(history), stateAfter([...history, look(8000)])]).toEqual(["Pending", "Met"]);
  });
});
