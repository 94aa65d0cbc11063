import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fewOf } from "../../../capabilities/base/text";
import { containerOf } from "../../../capabilities/readiness/causes/container";
import { frame, lastFrame } from "../../../cli/report/frame";
import { annotations, stepSummary } from "../../../cli/report/github";
import { inert } from "../../../cli/report/inert";
import { jsonDisplay } from "../../../cli/report/json-display";
import { plainDisplay } from "../../../cli/report/plain-display";
import { Stopwatch } from "../../../cli/report/stopwatch";
import { summarize } from "../../../cli/report/summary";
import type { Wait } from "../../../cli/report/wait";

const time = (seconds: number) => new Date(seconds * 1000).toISOString();
const target = (name: string, state: string, message: string) => ({
  name,
  state,
  reason: "Why",
  message,
});
const range = <T>(length: number, make: (n: number) => T) =>
  Array.from({ length }, (_, n) => make(n));

function wait(stage: string, targets: { state: string }[], more: object = {}, status: object = {}) {
  const progress = `${targets.filter(({ state }) => state === "Met").length}/${targets.length}`;
  const times = { startTime: time(0), deadline: time(600) };
  return {
    name: "gate",
    namespace: "shop",
    stage,
    specs: [],
    status: { phase: stage, message: "why", progress, targets, ...times, ...status },
    ...more,
  } as unknown as Wait;
}

/** A wait from the command line for `size` pods, of which the first `met` are met. */
function pods(size: number, met = 0, stage = "Waiting", message = "not ready") {
  const blockers = range(size - met, n => ({ key: `web-${met + n}`, state: "Pending", message }));
  const named = blockers.slice(0, 5).map(({ key }) => `${key}: ${message}`);
  const text = `${met} of ${size} met; ${fewOf(named, blockers.length)}`;
  const more = { name: undefined, blockers: [blockers], counts: [{ met, total: size }] };
  return wait(stage, [target("Pod/app=web", "Pending", text)], more);
}

/** As many targets, which is what objects in as many namespaces become. */
function separate(size: number, met = 0, stage = "Waiting") {
  const targets = range(size, n => target(`Job/j${n}`, n < met ? "Met" : "Pending", "runs"));
  return wait(stage, targets, { name: undefined, blockers: [] });
}

/** A wait from the command line, of objects that each have the cause given, and 33 that are met. */
function release(stage: string, ...objects: [name: string, own: string, pod: string][]) {
  const ref = (name: string) => {
    const [kind, rest] = name.split("/");
    return { apiVersion: "v1", kind, namespace: "shop", name: rest };
  };
  const causes = objects.map(([name, own, pod]) => {
    const [object, message] = [ref(`Pod/${pod}`), "container app: ImagePullBackOff"];
    const path = [
      { object: ref(name), message: own },
      { object, message },
    ];
    const fault = { reason: "ImagePullBackOff", message, passing: false, since: time(-720) };
    return [{ id: pod, object, count: 1, path, container: { run: "none" }, ...fault }];
  });
  const targets = [
    ...objects.map(([name, own, pod]) =>
      target(name, "Pending", `${own}; pod ${pod}: container app: ImagePullBackOff`),
    ),
    target("ConfigMap/a,b,c,+30", "Met", "33 of 33 met"),
  ];
  const counts = [...objects.map(() => ({ met: 0, total: 1 })), { met: 33, total: 33 }];
  return wait(stage, targets, { name: undefined, blockers: [], causes, counts });
}

const podinfo = (stage: string) =>
  release(
    stage,
    ["Service/web", "no ready endpoint", "web-1"],
    ["Deployment/web", "0 of 1 available", "web-1"],
  );

function recorder() {
  const lines: string[] = [];
  return { lines, write: async (more: string[]) => void lines.push(...more) };
}

describe("a frame", () => {
  const draw = (one: Wait, columns: number, rows: number) => {
    const canvas = { columns, rows, colour: false, spinner: "*" };
    return frame(summarize([one], 0), canvas, 0);
  };
  const drawLast = (waits: Wait[], metWithin = 22) =>
    lastFrame(
      summarize(waits, 0),
      { columns: 80, rows: 22, colour: false, spinner: "·" },
      0,
      metWithin,
    );

  it("fits the screen and shows the root cause, however many targets are met", () => {
    const sizes = [fc.integer({ min: 24, max: 200 }), fc.integer({ min: 6, max: 60 })] as const;
    const property = fc.property(...sizes, fc.nat(31), fc.nat(80), (columns, rows, met, words) => {
      const targets = range(met, n => target(`Job/j${n}`, "Met", "complete"));
      const blocker = target("Deployment/api", "Pending", `${"pod api-1 ".repeat(words)}OOMKilled`);
      const lines = draw(wait("Waiting", [...targets, blocker]), columns, rows);
      expect(lines.length).toBeLessThanOrEqual(rows);
      expect(Math.max(...lines.map(line => line.length))).toBeLessThanOrEqual(columns);
      expect(lines.join("\n")).toMatch(/gate[^]*Deployment\/api[^]*OOMKilled/);
    });
    fc.assert(property, { seed: 6 });
  });

  it("counts what it leaves out", () => {
    const targets = range(32, n => target(`Job/j${n}`, "Pending", `${n} run`));
    expect(draw(wait("Waiting", targets), 80, 10).at(-1)).toBe("… and 24 more");
  });

  it("lets no control character through", () => {
    const lines = draw(wait("Waiting", [target("a\x1b[2J", "Pending", "b\r\x07\u202ec")]), 80, 10);
    expect(lines[1]).toBe("  * a [2J  b c");
  });

  it("says one trouble of many objects once, and gives a wait from the command line no name", () => {
    expect(draw(pods(500), 80, 6)).toEqual([
      "* Waiting  0/500 met, 10m left",
      "  * Pod/web-0  not ready",
      "    the same for Pod/web-1, Pod/web-2, Pod/web-3 and 496 more",
    ]);
  });

  it("W14: counts objects, and blames the Deployment's pod and not the Service", () => {
    const blockers = [
      "✗ TimedOut  33/35 met",
      "  · Deployment/web  0 of 1 available",
      "    cause: pod web-1: container app: ImagePullBackOff (for 12m)",
      "    also blocks Service/web",
    ];
    expect(drawLast([podinfo("TimedOut")], 0)).toEqual(blockers);
    expect(drawLast([podinfo("TimedOut")]).at(-1)).toBe("  ✓ ConfigMap/a,b,c,+30  33 of 33 met");
  });

  it("W14: says one mistake in 20 workloads once, and an annotation names the others too", () => {
    const objects = range(20, n => [
      [`Service/d${n}`, "no ready endpoint", `d${n}-x`],
      [`Deployment/d${n}`, `0 of ${n + 1} available`, `d${n}-x`],
    ]);
    const one = release("TimedOut", ...(objects.flat() as [string, string, string][]));
    const lines = drawLast([one], 0);
    expect(lines.length).toBeLessThanOrEqual(22);
    expect(lines.join(" ").replace(/ +/g, " ")).toMatch(
      /^✗ TimedOut 33\/73 met · Deployment\/d0 0 of 1 available cause: pod d0-x: [^:]+: ImagePullBackOff \(for 12m\) the same for Deployment\/d1, [^:]+ also blocks Service\/d0, [^:]+$/,
    );
    expect(annotations(summarize([one], 0), { code: 2 }, 0)[0]).toContain(
      "the same for Deployment/d1",
    );
  });

  it("W12: ends with the root causes and the verdict, and cuts nothing, however many block", () => {
    const property = fc.property(fc.nat(100), fc.nat(100), fc.nat(100), (met, other, words) => {
      const one = podinfo("TimedOut");
      one.status.targets!.push(
        ...(range(met, n => target(`Job/done${n}`, "Met", "complete")) as never[]),
        ...(range(other, n =>
          target(`Job/j${n}`, "Pending", `${"a ".repeat(words)}end${n}.`),
        ) as never[]),
      );
      const lines = drawLast([wait("Succeeded", []), one]);
      expect(Math.max(...lines.map(line => line.length))).toBeLessThanOrEqual(80);
      expect(lines.join().match(/end\d+\./g) ?? []).toHaveLength(other);
      const screen = lines.slice(-22).join("\n");
      expect(screen).toContain("✗ TimedOut");
      expect(screen).toContain("cause: pod web-1");
    });
    fc.assert(property, { seed: 7, numRuns: 20 });
  });

  it.each([
    ["stuck for 2m: CAUSE", "stuck for 2m"],
    [
      "0 of 1 available; CAUSE; no answer from the API server",
      "0 of 1 available; no answer from the API server",
    ],
    ["0 of 1 available; pod web-0: an earlier trouble", "0 of 1 available"],
    ["{.spec.paused} is not set", "{.spec.paused} is not set"],
  ])("takes only the cause out of %j", (message, own) => {
    const one = release("TimedOut", ["Deployment/web", "0 of 1 available", "web-1"]);
    one.status.targets![0]!.message = message.replace(
      "CAUSE",
      "pod web-1: container app: ImagePullBackOff",
    );
    expect(drawLast([one], 0).slice(1)).toEqual([
      `  · Deployment/web  ${own}`,
      expect.stringContaining("cause: pod web-1"),
    ]);
  });

  it("never counts a set that is held back as complete, and keeps the line that says why", () => {
    const held = target("Pod/app=web", "Pending", "3 of 3 met, but the rollout is not finished");
    const more = { name: undefined, blockers: [[]], counts: [{ met: 3, total: 3 }] };
    expect(drawLast([wait("TimedOut", [held], more)])).toEqual([
      "✗ TimedOut  2/3 met",
      `  · Pod/app=web  ${held.message}`,
    ]);
  });

  it("gives a stored verdict's age", () => {
    const stored = wait("Succeeded", [], { stored: true }, { completionTime: time(-90) });
    expect(draw(stored, 80, 10)).toContain("  this verdict was stored 1m30s ago");
  });
});

describe("a log", () => {
  /** Shows each wait `step` milliseconds after the one before, and ends with the last. */
  function log(
    length: number,
    at: (n: number) => Wait,
    { step = 100, started = 0, quiet = false } = {},
  ) {
    const { lines, write } = recorder();
    const [display, stopwatch] = [plainDisplay(write, quiet), new Stopwatch(started)];
    for (let n = 0; n < length; n++) {
      const [waits, now] = [[at(n)], started + n * step];
      const moment = { waits, now, times: stopwatch.read(waits, now) };
      if (n < length - 1 && !quiet) display.show(moment);
      if (n === length - 1) void display.close(moment, { code: 0 }, []);
    }
    return lines;
  }
  const [api, job] = [target("Deployment/api", "Met", "ready"), target("Job/a", "Pending", "runs")];
  const failed = { ...job, state: "Failed", message: "exit code 1" };

  it("keeps the lines that scripts know, says each change once, and how long it took", () => {
    const steps = [
      wait("Waiting", [api, job]),
      wait("Waiting", [api, job]),
      wait("Failed", [api, failed], {}, { completionTime: time(12) }),
    ];
    expect(log(3, n => steps[n]!, { started: 5000 })).toEqual([
      "gate: Deployment/api is Met: ready",
      "gate: Job/a is Pending: runs",
      "gate: Waiting (1/2 met, 9m55s left)",
      "gate: Job/a is Failed: exit code 1",
      "gate: Job/a took 12s",
      "gate: Failed (1/2 met, after 12s): why",
    ]);
  });

  it("gives a stored verdict's age before the verdict", () => {
    const stored = wait("Succeeded", [api], { stored: true }, { completionTime: time(5) });
    expect(log(1, () => stored, { started: 7_205_000 })).toEqual([
      "gate: Deployment/api is Met: ready",
      "gate: this verdict was stored 2h ago",
      "gate: Succeeded (1/1 met, after 5s)",
    ]);
  });

  it("names each blocking member once", () => {
    expect(log(2, n => pods(2, n))).toEqual([
      "Pod/app=web is Pending: 0 of 2 met",
      "  Pod/web-0 is Pending: not ready",
      "  Pod/web-1 is Pending: not ready",
      "Waiting (0/2 met, 10m left)",
      "Pod/app=web is Pending: 1 of 2 met",
      "Waiting (1/2 met, 10m left)",
    ]);
  });

  it("W13: leaves out what passes by itself, and what never blocked", () => {
    const all = (state: string, reason: string, slow = { state, reason }) =>
      range(20, n => ({ ...target(`Job/j${n}`, state, reason), reason, ...(n === 0 && slow) }));
    const slow = { state: "Pending", reason: "Running", message: "runs" };
    const steps = [
      wait("Waiting", all("Pending", "Looking")),
      wait("Waiting", all("Pending", "Stabilizing", slow)),
      wait("Waiting", all("Met", "Complete", slow)),
      wait("Succeeded", all("Met", "Complete")),
    ];
    expect(log(4, n => steps[n]!)).toEqual([
      "gate: Waiting (0/20 met, 10m left)",
      "gate: Job/j0 is Pending: runs",
      "gate: Waiting (19/20 met, 10m left)",
      "gate: Job/j0 is Met: Complete",
      "gate: Succeeded (20/20 met)",
    ]);
  });

  it.each([
    ["an answer that does not come", "Looking", false, 5000],
    ["a hold that was asked for", "Stabilizing", true, 100],
  ])("W13: says %s", (_, reason, holds, step) => {
    const one = wait("Waiting", [{ ...job, reason } as typeof job], { holds });
    const lines = log(3, n => (n < 2 ? one : wait("Succeeded", [api])), { step });
    expect(lines).toContain("gate: Job/a is Pending: runs");
  });

  it("W13: lets one target speak for all that a slow start holds up", () => {
    const all = (state: string) =>
      range(20, n => ({
        ...target(`Job/j${n}`, state, state === "Met" ? "complete" : "no answer yet"),
        reason: "Looking",
      }));
    const at = (n: number) =>
      n < 2 ? wait("Waiting", all("Pending")) : wait("Succeeded", all("Met"));
    expect(log(3, at, { step: 5000 }).filter(line => line.includes("Job"))).toEqual([
      "gate: Job/j0 is Pending: no answer yet",
      "gate: Job/j0 is Met: complete",
      "gate: Job/j0 took 10s",
    ]);
  });

  it("leaves out the targets that had not answered when another failed", () => {
    const unseen = { ...target("Service/web", "Pending", "no answer yet"), reason: "Looking" };
    const failed = wait("Failed", [target("Job/hook", "Failed", "the Job failed"), unseen]);
    const canvas = { columns: 80, rows: 24, colour: false, spinner: "-" };
    for (const lines of [log(1, () => failed), lastFrame(summarize([failed], 0), canvas, 0, 24)]) {
      expect(lines.join("\n")).toContain("Job/hook");
      expect(lines.join("\n")).not.toContain("Service/web");
    }
  });

  it("does not repeat a line when its cause moves to the workload", () => {
    const service = ["Service/web", "no ready endpoint", "web-1"];
    const both = [service, ["Deployment/web", "0 of 1 available", "web-1"]];
    const lines = log(3, n => release(n < 2 ? "Waiting" : "TimedOut", ...(n ? both : [service])));
    expect(lines.filter(line => line.startsWith("Service/web is"))).toHaveLength(1);
  });

  it("W13: shows signs of life while nothing changes", () => {
    const lines = log(181, n => wait(n < 180 ? "Waiting" : "TimedOut", [job]), { step: 1000 });
    expect(lines.slice(1, -1)).toEqual(
      ["10m", "9m30s", "8m30s", "7m30s"].map(left => `gate: Waiting (0/1 met, ${left} left)`),
    );
  });

  it("W12: says again at the end what blocked, if that has scrolled away", () => {
    const noisy = (n: number) => [job, target("Job/b", n < 30 ? "Pending" : "Met", `${n}`)];
    const lines = log(31, n => wait(n < 30 ? "Waiting" : "TimedOut", noisy(n)));
    expect(lines.slice(-2)).toEqual([
      "gate: Job/a is Pending: runs",
      "gate: TimedOut (1/2 met): why",
    ]);
  });

  it("W14: says a cause once, under the object that is to blame", () => {
    const blamed = (age: string) => [
      "Deployment/web is Pending: 0 of 1 available",
      `  cause: pod web-1: container app: ImagePullBackOff${age}`,
      "  also blocks Service/web",
    ];
    const verdict = "TimedOut (33/35 met): Deployment/web: 0 of 1 available (ImagePullBackOff)";
    const at = (n: number) => podinfo(n < 1 ? "Waiting" : "TimedOut");
    expect(log(2, at)).toEqual([
      "Service/web is Pending: no ready endpoint",
      ...blamed(""),
      "ConfigMap/a,b,c,+30 is Met: 33 of 33 met",
      "Waiting (33/35 met, 10m left)",
      verdict,
    ]);
    expect(log(2, at, { quiet: true })).toEqual([...blamed(" (for 12m)"), verdict]);
  });

  it("tells objects of one name apart by namespace", () => {
    const specs = ["a", "b"].map(namespace => ({ resource: { namespace } }));
    const lines = log(1, () => wait("Waiting", [job, job], { name: undefined, specs }));
    expect(lines.slice(0, 2)).toEqual(["a", "b"].map(ns => `Job/a in ${ns} is Pending: runs`));
  });

  it.each([
    ["members", pods],
    ["targets", separate],
  ])("stays short while 5,000 %s are met over five minutes", (_, make) => {
    const lines = log(100, n => make(5000, n === 99 ? 4999 : n * 50), { step: 3000 });
    expect(lines.length).toBeGreaterThan(50);
    expect(lines.length).toBeLessThan(150);
    expect(lines.slice(-3).join()).toContain("4999 is Pending");
  });

  it("prints the verdict at once, however much it has slowed down", () => {
    const at = (n: number) =>
      n < 299
        ? wait("Waiting", [{ ...job, message: `${n}` } as typeof job], { blockers: [] })
        : wait("Succeeded", [api], { blockers: [] });
    const lines = log(300, at);
    expect(lines.length).toBeLessThan(120);
    expect(lines.at(-1)).toContain("Succeeded (1/1 met");
  });

  it("slows down for a message that never stops changing, but never for a request's status", () => {
    const flapping = (more: object) => (n: number) =>
      wait("Waiting", [{ ...job, message: `${n}` } as typeof job], more);
    expect(log(3000, flapping({ blockers: [] })).length).toBeLessThan(120);
    expect(log(3000, flapping({}))).toHaveLength(3002);
  });
});

describe("JSON", () => {
  async function json(waits: Wait[], ending: { code: number; error?: string }) {
    const { lines, write } = recorder();
    const display = jsonDisplay(write, recorder().write);
    for (const now of [0, 100]) display.show({ waits, now });
    await display.close({ waits, now: 200 }, ending, []);
    return lines.map(line => JSON.parse(line));
  }

  it.each([
    [["Succeeded", "Succeeded"], 0, "Succeeded", "w0: why; w1: why"],
    [["TimedOut", "Failed"], 1, "Failed", "w1: why"],
    [["Cancelled", "TimedOut"], 1, "Cancelled", "w0: why"],
    [["Succeeded", "Deleted"], 1, "Failed", "w1: why"],
    [["Waiting", "TimedOut"], 2, "TimedOut", "w1: why"],
    [["Succeeded", "Waiting"], 2, "TimedOut", "gave up; w1: why"],
    [["Succeeded"], 3, "NoVerdict", "gave up; why"],
  ])("ends %j with exit code %i as %s", async (stages, code, phase, message) => {
    const waits = stages.map((stage, n) => wait(stage, [], { name: `w${n}` }));
    const error = message.startsWith("gave up") ? "gave up" : undefined;
    expect(await json(waits, { code, error })).toMatchObject([
      { phase: "Waiting", targets: [] },
      { phase, message, targets: [], exitCode: code },
    ]);
  });

  it("spaces out lines that each list thousands of targets", () => {
    const { lines, write } = recorder();
    const display = jsonDisplay(write, write);
    for (let n = 0; n < 100; n++) display.show({ waits: [separate(2000, n)], now: n * 100 });
    expect(lines.map(line => JSON.parse(line).progress)).toEqual(["0/2000", "20/2000", "60/2000"]);
  });
});

describe("under GitHub Actions", () => {
  const summaries = (...waits: Wait[]) => summarize(waits, 0);

  it("no line is a command", () => {
    const piece = fc.constantFrom(":", "::", "#", "##[", "[", " ", "\u00a0", "error", "]");
    const property = fc.property(fc.array(piece), pieces => {
      expect(inert(pieces.join(""))).not.toMatch(/^\s*::|##\[/);
    });
    fc.assert(property, { seed: 12, numRuns: 2000 });
    expect(inert("tcp://[::1]:80 # [a]")).toBe("tcp://[::1]:80 # [a]");
  });

  it("annotates only what is to blame, and escapes it", () => {
    const targets = [target("a,file=b::c", "Failed", "100%0A\n##[x]"), target("d", "Pending", "e")];
    const all = summaries(wait("Failed", targets), wait("Waiting", targets.slice(1)));
    expect(annotations(all, { code: 1 }, 0)).toEqual([
      "::error title=gate%3A a%2Cfile=b%3A%3Ac is Failed::gate: a,file=b::c is Failed: 100%250A ## [x]",
    ]);
  });

  it.each([
    ["ten of 500 members", pods(500, 0, "TimedOut"), 2, 10],
    ["a request that was cancelled", wait("Cancelled", []), 1, 1],
    ["nothing on success", wait("Succeeded", [target("a", "Failed", "b")]), 0, 0],
  ])("annotates %s", (_, one, code, count) => {
    expect(annotations(summaries(one), { code }, 0)).toHaveLength(count);
  });

  it("W14: gives a cause one annotation, and one line of the summary", () => {
    const all = summaries(podinfo("TimedOut"));
    expect(annotations(all, { code: 2 }, 0)).toEqual([
      expect.stringMatching(/^::error title=Deployment\/web is .*%0Acause: pod web-1.*%0Aalso/),
    ]);
    expect(stepSummary(all, { code: 2 }, 0).match(/.*ImagePullBackOff.*/g)).toEqual([
      "  - ` cause: pod web-1: container app: ImagePullBackOff (for 12m) `",
    ]);
  });

  it("keeps text in the summary inside a code span", () => {
    const one = wait("Failed", [target("<b>", "Failed", "`` [x](y)\n# @z`")]);
    expect(stepSummary(summaries(one), { code: 1 }, 0)).toContain(
      "\n- ❌ ` <b> `: ``` `` [x](y) # @z` ```\n",
    );
  });
});

describe("the container whose log is shown", () => {
  const exit = (exitCode: number) => ({ terminated: { exitCode } });
  const [running, waiting] = [{ running: {} }, (reason: string) => ({ waiting: { reason } })];
  const proxy = { name: "proxy", ready: true, state: running };
  const pod = (status: object) => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "p", namespace: "shop" },
    status,
  });

  it.each([
    ["backs off", { state: waiting("CrashLoopBackOff"), lastState: exit(1) }, "previous"],
    ["runs again after a crash", { state: running, lastState: exit(137) }, "previous"],
    ["has just crashed again", { state: exit(1), lastState: exit(1) }, "current"],
    ["is not ready", { state: running }, "current"],
    ["has no image", { state: waiting("ImagePullBackOff") }, "none"],
  ])("is the one that %s", (_, status, run) => {
    const containerStatuses = [proxy, { name: "app", ...status }];
    expect(containerOf(pod({ containerStatuses }))).toMatchObject({ name: "app", run });
  });
});
