import { expect, it } from "vitest";
import { initial } from "../../../capabilities/engine/target-state";
import { shownResult } from "../../../capabilities/engine/target-status";
import { failed, met, pending } from "../../../capabilities/readiness/result";

const TIMING = { successThreshold: 3, stableFor: 60_000 };
const HELD = "ready, but must stay so for 3 checks in a row and 1m";

it.each([
  [undefined, {}, "Looking: no answer yet"],
  [undefined, { queued: "it is next" }, "Queued: it is next"],
  [undefined, { trouble: "no server" }, "Looking: no server"],
  [pending("NotReady", "0 of 1"), { trouble: "no server" }, "NotReady: 0 of 1; no server"],
  [pending("NotReady", "0 of 1"), { watchTrouble: "no watch" }, "NotReady: 0 of 1"],
  [failed("JobFailed", "failed"), { trouble: "no server" }, "JobFailed: failed"],
  [met("Ready", "ready"), { watchTrouble: "no watch" }, `Stabilizing: ${HELD}; no watch`],
])("shows %j with %j as %s", (result, remarks, expected) => {
  const { reason, message } = shownResult({ ...initial(0, false, false), result }, TIMING, remarks);
  expect(`${reason}: ${message}`).toBe(expected);
});
