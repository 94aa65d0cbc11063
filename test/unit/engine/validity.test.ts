import { describe, expect, it } from "vitest";
import { RenewalSlots, Validity } from "../../../capabilities/engine/validity";
import { judge } from "../../../library/judge";

function rig() {
  const time = { now: 1_000 };
  const clock = { now: () => time.now, wall: () => time.now + 1e12 };
  return { time, clock, slots: new RenewalSlots() };
}

describe("renewals", () => {
  it("come after a minute, for a success that lasts two", () => {
    const { clock, slots } = rig();
    const { renewAt, lapsesAt, until } = Validity.from(slots, clock, 1_000);
    expect(renewAt).toBeCloseTo(61_000, -3);
    expect([lapsesAt, until]).toEqual([121_000, 1e12 + 121_000]);
  });

  it.each([
    [1_000, "open at once"],
    [1_000, "expired"],
    [3_000, "open at once"],
    [3_000, "expired"],
  ])("of %i gates that are %s stay under 20 a second, and in time", (count, how) => {
    const { time, clock, slots } = rig();
    const open = () => Validity.from(slots, clock, time.now);
    const gates = Array.from({ length: count }, () =>
      how === "expired" ? new Validity(slots, clock, undefined) : open(),
    );
    const times = [];
    let margin = Infinity;
    for (let renewals = 0; renewals < 3 * count; renewals++) {
      const next = gates.reduce((best, it, i) => (it.renewAt < gates[best].renewAt ? i : best), 0);
      const { renewAt, until = Infinity } = gates[next];
      times.push(renewAt);
      time.now = Math.max(time.now, renewAt + 20);
      margin = Math.min(margin, until - clock.wall());
      gates[next].close();
      gates[next] = open();
    }
    expect(times.filter((at, i) => times[i + 19] - at < 1_000)).toEqual([]);
    expect(margin).toBeGreaterThan(30_000);
  });
});

describe("a test on a request that says Succeeded", () => {
  const request = (mode, status) => ({
    apiVersion: "waitrequest.dev/v1alpha1",
    kind: "WaitRequest",
    metadata: { name: "gate", uid: "12345678-abcd", generation: 1 },
    spec: { mode },
    status: {
      observedGeneration: 1,
      phase: "Succeeded",
      cacheID: "12345678.a-1",
      conditions: [{ type: "Ready", status: "True", reason: "Succeeded" }],
      ...status,
    },
  });
  const TESTS = [
    "ready",
    "condition=Ready",
    "jsonpath={.status.phase}=Succeeded",
    'cel=status.phase == "Succeeded"',
  ];

  it.each(TESTS)("%s holds only while an operator stands behind that", test => {
    const verdict = (mode, status) => judge(request(mode, status), { for: test });
    expect(verdict("Once").state).toBe("Met");
    expect(verdict("Continuous", { validUntil: "2999-01-01T00:00:00Z" }).state).toBe("Met");
    for (const result of [
      verdict("Continuous"),
      verdict("Continuous", { validUntil: "2020-01-01T00:00:00Z" }),
      verdict("Once", { cacheID: "restored.a-1" }),
    ]) {
      expect(result.state).toBe("Pending");
      expect(result.message).toContain("no operator has confirmed");
    }
  });

  it("says that it was an override which ended", () => {
    const conditions = [{ type: "Ready", status: "True", reason: "Overridden" }];
    const ended = request("Once", { conditions, validUntil: "2020-01-01T00:00:00Z" });
    expect(judge(ended, { for: "ready" }).message).toContain("its override ended at 2020-01-01");
  });
});
