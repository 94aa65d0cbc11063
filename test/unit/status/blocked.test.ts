import { expect, it } from "vitest";
import { reportBlocked } from "../../../capabilities/manager/blocked-metrics";
import {
  blockedSince,
  blockingReason,
  nextBlockedSince,
} from "../../../capabilities/status/blocked";
import { registry } from "../../../capabilities/telemetry/metrics";

const at = (second: number) => new Date(second * 1000).toISOString().replace(".000", "");
const request = (mode, status?, name = "x") => ({
  metadata: { namespace: "a", name, uid: "12345678" },
  spec: mode === "following" ? { release: { from: {} } } : { mode },
  status: status && { cacheID: "12345678.a", ...status },
});

/** Writes each "phase start" in turn, ten seconds apart, and gives the second stored with each. */
function play(mode, ...steps: string[]) {
  let stored = request(mode);
  return steps.map((step, index) => {
    const [phase, start] = step.split(" ");
    const desired = { phase, startTime: at(Number(start)) };
    const since = nextBlockedSince(stored, desired, index * 10_000);
    stored = request(mode, { ...desired, blockedSince: since });
    return since && Date.parse(since) / 1000;
  });
}

it("a Continuous request is blocked since it last left Succeeded", () => {
  const steps = [
    "Waiting 0",
    "Succeeded 0",
    "Waiting 19",
    "TimedOut 19",
    "Failed 19",
    "Waiting 49",
  ];
  expect(play("Continuous", ...steps)).toEqual([0, undefined, 19, 19, 19, 19]);
  expect(play("Continuous", "Succeeded 0", "Failed 0", "Failed 0")).toEqual([undefined, 10, 10]);
  expect(play("Continuous", "Waiting 0", "Cancelled 0", "Waiting 19")).toEqual([0, undefined, 19]);
});

it("a Once request is blocked since its run began", () => {
  expect(play("Once", "Waiting 0", "TimedOut 0", "Waiting 19")).toEqual([0, 0, 19]);
});

it("a request that follows a release stays blocked from one to the next", () => {
  const steps = ["Waiting 0", "Waiting 9", "Failed 9", "Waiting 29", "Succeeded 29", "Waiting 49"];
  expect(play("following", ...steps)).toEqual([0, 0, 0, 0, undefined, 49]);
});

it("a status from an earlier release has a time, and one from a backup has none", () => {
  const old = { phase: "TimedOut", startTime: at(9), conditions: [{ lastTransitionTime: at(5) }] };
  expect(blockedSince(request("Once", old))).toBe(at(9));
  expect(blockedSince(request("Continuous", old))).toBe(at(5));
  expect(blockedSince(request("Once", { ...old, cacheID: "87654321.a" }))).toBeUndefined();
});

it.for([
  ["Waiting", "Met:Ready Pending:NotStarted Pending:NotFound", "NotFound"],
  ["Waiting", "Pending:Stabilizing Pending:NotFound", "NotFound"],
  ["Waiting", "Pending:Stabilizing", "Stabilizing"],
  ["Failed", "Pending:NotFound Failed:FailOn", "FailOn"],
  ["Failed", "Pending:NotStarted", "InvalidSpec"],
])("%s with %s has the reason %s", ([phase, text, expected]) => {
  const targets = text
    .split(" ")
    .map(it => ({ state: it.split(":")[0], reason: it.split(":")[1] }));
  const status = { phase, targets, conditions: [{ reason: "InvalidSpec" }] };
  expect(blockingReason(request("Once", status))).toBe(expected);
});

it("lists the 1,000 oldest, and counts the rest", async () => {
  const held = (phase, second) => ({
    request: request("Once", { phase, startTime: at(second) }, `r${second}`),
  });
  const all = Array.from({ length: 1005 }, (_, index) => held("Failed", 1005 - index));
  reportBlocked(() => [held("Succeeded", 0), held("Cancelled", 0), ...all]);
  const read = async name => (await registry.getSingleMetric(`waitrequest_${name}`).get()).values;
  const [listed, [unlisted]] = [
    await read("blocked_since_seconds"),
    await read("blocked_unlisted"),
  ];
  expect([listed.length, unlisted.value]).toEqual([1000, 5]);
  expect([listed[0].labels.name, listed[999].value]).toEqual(["r1", 1000]);
});
