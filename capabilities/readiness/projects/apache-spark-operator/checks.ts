import { textAt } from "../../../base/json";
import { check, entriesAt } from "../../custom/checks";
import { failed, pending } from "../../result";

const RELEASED = ["ResourceReleased", "TerminatedWithoutReleaseResources"];

const FAILURES = [
  "Failed",
  "SchedulingFailure",
  "DriverEvicted",
  "DriverStartTimedOut",
  "DriverReadyTimedOut",
  "ExecutorsStartTimedOut",
];

// Every run ends in the same states, so its outcome is the state before. History keys count up.
export const endedWell = check("the state before was Succeeded (fails on a failure)", object => {
  const last = entriesAt(object, "status.stateTransitionHistory")
    .map(([, state]) => textAt(state, "currentStateSummary") ?? "")
    .filter(state => !RELEASED.includes(state))
    .at(-1);
  if (last === "Succeeded") return undefined;
  return last && FAILURES.includes(last)
    ? failed("TerminalState", `it ended after ${last}`)
    : pending("NotReady", "it ended, and its history shows no success");
});
