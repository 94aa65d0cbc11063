import { uniqBy } from "ramda";
import { fieldOf } from "../../capabilities/api/field-path";
import { review } from "../../capabilities/api/review";
import {
  credentialWarnings,
  ownTimingWarnings,
  resourceWarnings,
  timingWarnings,
} from "../../capabilities/api/warnings";
import { at } from "../../capabilities/base/json";
import { problemIf, under } from "../../capabilities/targets/shared/fields";
import { nameProblems, requestTypeProblems } from "../input/identity";
import type { Problem } from "../input/problems";
import type { Found } from "../input/read-objects";
import { kindProblems, schemaFrom } from "./kinds";

/** What admission would refuse or warn of, and slips that it cannot see. */
export function problemsOf({ value, origin }: Found, crds: unknown[]): Problem[] {
  const { plan, problems, settings, resources } = review(value);
  const identity = [...requestTypeProblems(value), ...nameProblems(value)];
  const ofResources = resources.flatMap((spec, index) =>
    under(
      `spec.targets[${index}].resource`,
      spec ? [...kindProblems(spec, crds), ...resourceWarnings(spec, schemaFrom(crds, spec))] : [],
    ),
  );
  const repeats = origin.locator.repeats(origin.path).map(({ path, line }) => ({
    field: fieldOf(path),
    line,
    message: 'is given twice, and the first is lost: remove one, or start a new item with "- "',
  }));
  return [
    ...identity,
    ...problems.filter(({ field }) => !identity.some(other => other.field === field)),
    ...under("spec", settings ? timingWarnings(settings) : []),
    ...under("spec", plan ? ownTimingWarnings(plan) : []),
    ...(plan ? credentialWarnings(plan) : []),
    ...uniqBy(({ field, message }) => field + message, ofResources),
    ...problemIf(
      at(value, "spec", "override"),
      "spec.override",
      "opens the gate whatever its targets say: remove it, and use waitrequest override",
    ),
    ...repeats,
  ];
}
