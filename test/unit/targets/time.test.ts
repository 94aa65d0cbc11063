import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readSpec } from "../../../capabilities/api/plan";
import { Run } from "../../../capabilities/engine/run";
import { DAYS, isOpen, minutesOf, nextChange } from "../../../capabilities/targets/time/window";
import { EPOCH, ProcessClock, Timeline } from "../../simulation/clock";

const window = (from, until, timeZone = "UTC", days = DAYS) => ({
  from: minutesOf(from),
  until: minutesOf(until),
  timeZone,
  days,
});
const BERLIN = "Europe/Berlin";

describe("a window", () => {
  // In 2030, Berlin's clocks skip 02:00 to 03:00 on 31 March, and repeat that hour on 27 October.
  // prettier-ignore
  it.each([
    ["opens at from", window("09:00", "17:00"), "01-07T08:59:59", false, "01-07T09:00"],
    ["closes at until", window("09:00", "17:00"), "01-07T09:00:00", true, "01-07T17:00"],
    ["skips the weekend", window("09:07", "17:00", "UTC", ["Mon", "Fri"]), "01-04T17:00:00", false, "01-07T09:07"],
    ["stays open over midnight", window("22:00", "06:00", "UTC", ["Sun"]), "01-06T23:00:00", true, "01-07T06:00"],
    ["belongs to the day it opens", window("22:00", "06:00", "UTC", ["Mon"]), "01-07T01:00:00", false, "01-07T22:00"],
    ["takes its day from its zone", window("00:00", "24:00", "Asia/Kathmandu", ["Mon"]), "01-06T12:00:00", false, "01-06T18:15"],
    ["opens an hour sooner in spring", window("09:00", "17:00", BERLIN), "03-30T16:00:00", false, "03-31T07:00"],
    ["opens when the clocks skip from", window("02:30", "04:00", BERLIN), "03-31T00:00:00", false, "03-31T01:00"],
    ["is skipped with its hour", window("02:10", "02:50", BERLIN, ["Sun"]), "03-24T02:00:00", false, "04-07T00:10"],
    ["is an hour longer in autumn", window("22:00", "06:00", BERLIN), "10-26T20:00:00", true, "10-27T05:00"],
    ["comes twice with its hour", window("02:10", "02:50", BERLIN), "10-27T00:50:00", false, "10-27T01:10"],
  ])("%s", (_, each, at, open, change) => {
    const now = Date.parse(`2030-${at}Z`);
    expect(isOpen(each, now)).toBe(open);
    expect(new Date(nextChange(each, now)).toISOString()).toBe(`2030-${change}:00.000Z`);
  });

  it("does not change before nextChange says", () => {
    const minutes = fc.integer({ min: 0, max: 1439 });
    const windows = fc
      .record({
        from: minutes,
        until: minutes,
        days: fc.subarray([...DAYS], { minLength: 1 }),
        timeZone: fc.constantFrom(BERLIN, "Australia/Lord_Howe", "America/St_Johns"),
      })
      .filter(({ from, until }) => from !== until);
    const share = fc.double({ min: 0, max: 0.9999, noNaN: true });
    const property = fc.property(windows, share, share, (each, start, part) => {
      const now = EPOCH + Math.floor(start * 365 * 86_400_000);
      const change = nextChange(each, now);
      expect(isOpen(each, change)).toBe(!isOpen(each, now));
      expect(isOpen(each, now + Math.floor((change - now) * part))).toBe(isOpen(each, now));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe("a run", () => {
  /** The virtual clock starts at midnight UTC. */
  function start(time, rest = {}) {
    const timeline = new Timeline();
    const clock = new ProcessClock(timeline, { between: () => 0, next: () => 0 });
    const { plan } = readSpec({ targets: [{ time }], timeout: "2d", interval: "1s", ...rest });
    const [phases, looks] = [[], []];
    const step = () => {
      const { status } = run.step();
      if (status && status.phase !== phases.at(-1)?.[0]) phases.push([status.phase, timeline.now]);
    };
    const enqueue = () => queueMicrotask(step);
    const run = new Run(plan, {
      cluster: { clock },
      enqueue,
      onLook: () => looks.push(timeline.now),
    });
    timeline.at(0, step);
    return { timeline, phases, looks };
  }
  const HOUR = 3_600_000;

  it("wakes on time, with no look in between", async () => {
    const { timeline, phases, looks } = start({ after: "2030-01-01T09:00:00.5+01:00" });
    await timeline.runUntil(24 * HOUR);
    expect(looks).toEqual([0, 8 * HOUR + 500]);
    expect(phases.at(-1)).toEqual(["Succeeded", 8 * HOUR + 500]);
  });

  it("follows a window across midnight under Continuous", async () => {
    const { timeline, phases, looks } = start(
      { from: "22:00", until: "01:00" },
      { mode: "Continuous" },
    );
    await timeline.runUntil(26 * HOUR);
    expect(phases.map(([phase, at]) => `${phase} ${at / HOUR}`)).toEqual([
      "Succeeded 0",
      "Waiting 1",
      "Succeeded 22",
      "Waiting 25",
    ]);
    expect(looks).toHaveLength(4);
  });

  it.each([HOUR, -HOUR])("follows a step of %i ms in the wall clock", async wallStep => {
    const { timeline, phases } = start({ after: "2030-01-01T02:00:00Z" });
    await timeline.runUntil(1000);
    timeline.wallStep = wallStep;
    await timeline.runUntil(5 * HOUR);
    expect(phases.at(-1)).toEqual(["Succeeded", 2 * HOUR - wallStep]);
  });
});

it.each([
  [{}, "set after, or both from and until"],
  [{ after: "2030-01-31T09:00:00" }, "after: must be a date and a time with a zone"],
  [{ after: "2030-02-30T09:00:00Z" }, "after: must be"],
  [{ after: "2030-01-31T09:00:00Z", timeZone: "UTC" }, "timeZone: does not go with after"],
  [{ from: "9am", until: "17:00" }, "from: must be hours and minutes"],
  [{ from: "09:00", until: "24:01" }, "until: must be hours and minutes"],
  [{ from: "09:00", until: "9:00" }, "until: is the same as from"],
  [{ from: "09:00", until: "17:00", timeZone: "Berlin" }, "is not a time zone"],
])("refuses %j", (time, why) => {
  expect(readSpec({ targets: [{ time }] }).problems.join()).toContain(why);
});
