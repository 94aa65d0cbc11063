import { textAt } from "../../../base/json";
import { check, entriesAt, has, predicate } from "../../custom/checks";
import { pending } from "../../result";

// Nothing else in a spec tells a job that runs for ever from one that is yet to complete.
export const streams = predicate(
  "it always restarts, or scales as a streaming job",
  object =>
    has("spec.restartPolicy.type", "Always")(object) ||
    textAt(object, "spec", "sparkConf", "spark.streaming.dynamicAllocation.enabled") === "true",
);

// RUNNING is about the driver. Executors that have ended stay in the list.
export const executorRuns = check("an executor runs, if any is listed", object => {
  const states = entriesAt(object, "status.executorState").map(([, state]) => state);
  return states.length === 0 || states.includes("RUNNING")
    ? undefined
    : pending("NotReady", "no executor is running");
});
