import { describe, expect, it } from "vitest";
import type { WaitRequest } from "../../../capabilities/api/wait-request";
import { advance, begin, endingOf, waitOf, type Progress } from "../../../cli/wait/progress";

const MINUTE = 60_000;
const limits = { started: 0, maxOutage: 5 * MINUTE };

function request(status: object = {}, metadata: object = {}) {
  return {
    apiVersion: "waitrequest.dev/v1alpha1",
    kind: "WaitRequest",
    metadata: { name: "gate", namespace: "shop", uid: "a", generation: 2, ...metadata },
    spec: { timeout: "10m" },
    status: { observedGeneration: 2, phase: "Waiting", ...status },
  } as WaitRequest;
}

const at = (phase: string, more: object = {}) => ({ ...begin(request({ phase }), 0), ...more });
const stale = begin(request({ phase: "Succeeded", observedGeneration: 1 }), 0);
const lost = { outage: { since: 9 * MINUTE, cause: "no route" } };

describe("the exit code", () => {
  it.each<[string, Progress[], number, number | undefined]>([
    ["all have succeeded", [at("Succeeded"), at("Succeeded", { deleted: true })], 0, 0],
    ["one still waits", [at("Succeeded"), at("Waiting")], 0, undefined],
    ["a success is stale", [stale], 0, undefined],
    ["a success is out of sight", [at("Succeeded", lost)], 10, undefined],
    ["one failed and one timed out", [at("TimedOut"), at("Failed")], 0, 1],
    ["one timed out", [at("Waiting"), at("TimedOut")], 0, 2],
    ["a stale success was deleted", [{ ...stale, deleted: true }], 0, 1],
    ["the timeout has just passed", [at("Waiting")], 10.5, undefined],
    ["the timeout is long past", [at("Waiting")], 11, 3],
    ["no operator ever came", [stale], 11, 3],
    ["an outage spans the timeout", [at("Waiting", lost)], 13, undefined],
    ["an outage lasts too long", [at("Waiting", lost)], 14, 3],
  ])("is right when %s", (_, all, minutes, code) => {
    expect(endingOf(all, limits, minutes * MINUTE)?.code).toBe(code);
  });

  it.each([{ uid: "b" }, { generation: 1 }])("ignores a success of %j", metadata => {
    const other = request({ phase: "Succeeded" }, metadata);
    other.status!.observedGeneration = other.metadata.generation;
    expect(endingOf([advance(at("Waiting"), other, 0)], limits, 0)).toBeUndefined();
  });

  it("is 3 once the release that is wanted has been replaced, and not before it has come", () => {
    const about = (release?: string, phase = "Waiting") => request({ release, phase });
    let progress: Progress = { ...begin(about("a", "Succeeded"), 0), release: { wanted: "b" } };
    for (const next of [about("z"), about("b"), about(undefined)]) {
      progress = advance(progress, next, 0);
      expect(endingOf([progress], limits, 0)).toBeUndefined();
    }
    expect(endingOf([advance(progress, about("c", "Succeeded"), 0)], limits, 0)).toEqual({
      code: 3,
      error: 'gate: release "b" was replaced by "c"',
    });
  });

  it("waits out a new run, but not an endless series of them", () => {
    let progress = at("Waiting");
    let runs = 0;
    while (runs < 100 && !endingOf([progress], limits, ++runs * 9 * MINUTE)) {
      progress = advance(progress, request({ startTime: String(runs) }), runs * 9 * MINUTE);
    }
    expect(runs).toBe(22);
  });
});

describe("a verdict that is about another release", () => {
  const named = { wanted: "b" };
  const moved = { wanted: "b", insteadOf: "then" };
  const noRelease = { release: undefined, targets: [{ reason: "NoRelease" }] };

  it.each([
    ["is passed over", named, "Succeeded", "Succeeded", {}, undefined],
    ["is passed over, even if overridden", named, "Succeeded", "Overridden", {}, undefined],
    ["is taken if no release would end the fault", named, "Failed", "InternalError", {}, 1],
    ["is passed over once its source has moved", moved, "Succeeded", "Succeeded", {}, undefined],
    ["is then still taken if overridden", moved, "Succeeded", "Overridden", noRelease, 0],
  ])("%s", (_, release, phase, reason, rest, code) => {
    const status = { phase, release: "a", startTime: "then", conditions: [{ reason }], ...rest };
    expect(endingOf([{ ...begin(request(status), 0), release }], limits, 0)?.code).toBe(code);
  });
});

describe("D16: a Continuous success", () => {
  const until = (minutes?: number) => {
    const validUntil = minutes && new Date(minutes * MINUTE).toISOString();
    const gate = request({ phase: "Succeeded", validUntil });
    gate.spec.mode = "Continuous";
    return gate;
  };

  it.each<[string, Progress[], number, number | undefined]>([
    ["is valid", [begin(until(2), 0)], 1, 0],
    ["has no validUntil", [begin(until(), 0)], 1, undefined],
    [
      "expired while another request was awaited",
      [begin(until(2), 0), at("Succeeded")],
      2,
      undefined,
    ],
    ["is renewed", [advance(begin(until(2), 0), until(5), 3 * MINUTE)], 3, 0],
    ["expired late in a long wait", [begin(until(30), 0)], 31, undefined],
    ["is never renewed", [begin(until(2), 0)], 13, 3],
    ["expired and was deleted", [{ ...begin(until(2), 0), deleted: true }], 3, 1],
  ])("that %s", (_, all, minutes, code) => {
    expect(endingOf(all, limits, minutes * MINUTE)?.code).toBe(code);
  });

  it("shows as Waiting once it has expired, and says why", () => {
    expect(waitOf(begin(until(2), 0), 3 * MINUTE)).toMatchObject({
      stage: "Waiting",
      trouble: expect.stringContaining("no operator has confirmed"),
    });
  });
});
