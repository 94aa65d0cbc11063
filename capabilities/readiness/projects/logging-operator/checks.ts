import { at, isRecord, listAt } from "../../../base/json";
import { check, has, predicate } from "../../custom/checks";
import { pending } from "../../result";

// Notices of deprecation are listed among the problems.
export const noProblems = check("no status.problems", object => {
  const problem = listAt(object, "status", "problems").find(
    text => typeof text === "string" && !/deprecated/i.test(text),
  );
  return typeof problem === "string" ? pending("NotReady", problem) : undefined;
});

const AGGREGATORS = [
  "spec.fluentd",
  "spec.syslogNG",
  "status.fluentdConfigName",
  "status.syslogNGConfigName",
];

// An aggregator can be a separate object, which only the status names.
export const getsChecked = predicate(
  "it may have an aggregator to check",
  object =>
    !has("spec.flowConfigCheckDisabled", true)(object) &&
    (!has("status")(object) || AGGREGATORS.some(path => has(path)(object))),
);

export const checkPassed = check("its configuration check passed", object => {
  const results = at(object, "status", "configCheckResults");
  const outcomes = isRecord(results) ? Object.values(results) : [];
  if (outcomes.length === 0) return pending("NotReady", "its configuration is not checked yet");
  return outcomes.includes(false)
    ? pending("NotReady", "its configuration check failed")
    : undefined;
});
