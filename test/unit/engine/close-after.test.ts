import { describe, expect, it } from "vitest";
import { Continuous } from "../../../capabilities/engine/continuous";
import { decide } from "../../../capabilities/engine/decide";
import { runStatus } from "../../../capabilities/engine/run-status";
import { RenewalSlots } from "../../../capabilities/engine/validity";

const plan = { require: "All", continuous: true, timeout: 600_000, closeAfter: 90_000 };
const iso = (seconds: number) => new Date(seconds * 1000).toISOString();

/** Resumes a success that a look saw at 0 s, and gives its status after each look at its one target. */
function play(looks: [seconds: number, state: string, confirmed?: false][], stored = {}) {
  let now = looks[0][0] * 1000;
  const clock = { now: () => now, wall: () => now };
  let state = { phase: "Succeeded", startTime: 0, deadline: plan.timeout, completionTime: 0 };
  const before = { ...runStatus(state, []), validUntil: iso(120), ...stored };
  const continuous = new Continuous(plan, clock, new RenewalSlots(), before);
  return looks.map(([seconds, seen, confirmed = true]) => {
    now = seconds * 1000;
    const evidence = { states: [seen], confirmed, expired: false, now };
    const sight = { ...evidence, met: seen === "Met" && confirmed, confirmedAt: now };
    state = continuous.follow(state, decide(state, evidence, plan), sight);
    return continuous.amend(runStatus(state, []), () => "");
  });
}

describe("closeAfter: 90s", () => {
  // prettier-ignore
  it.each([
    ["rides out looks that cannot tell", [[1, "Met"], [10, "Error"], [99, "Error"]], "Succeeded"],
    ["counts them", [[1, "Met"], [10, "Error"], [50, "Pending"], [100, "Error"]], "Waiting"],
    ["counts again once they are met", [[1, "Met"], [10, "Pending"], [50, "Met"], [60, "Pending"], [149, "Pending"]], "Succeeded"],
    ["does not if that is unconfirmed", [[1, "Met"], [10, "Pending"], [50, "Met", false], [100, "Pending"]], "Waiting"],
    ["does not hold a failure", [[1, "Met"], [10, "Pending"], [11, "Failed"]], "Failed"],
    ["does not open a gate again", [[1, "Failed"], [2, "Pending"]], "Waiting"],
    ["rides out what a restart finds", [[89, "Pending"]], "Succeeded"],
    ["counts the time that no operator ran", [[90, "Pending"]], "Waiting"],
  ])("%s", (_, looks, phase) => {
    expect(play(looks).at(-1).phase).toBe(phase);
  });

  it("goes on with a stored count, and renews validUntil no further than its end", () => {
    const [open, shut] = play(
      [
        [100, "Pending"],
        [140, "Pending"],
      ],
      { unmetSince: iso(50) },
    );
    expect(open).toMatchObject({ phase: "Succeeded", unmetSince: iso(50) });
    expect(Date.parse(open.validUntil)).toBeLessThanOrEqual(140_000);
    expect(shut).toMatchObject({ phase: "Waiting", startTime: iso(140) });
  });
});
