// What admission makes of a write to `spec.override`. Pure.
import { equals, omit } from "ramda";
import { CLOCK_SKEW, LONGEST_OVERRIDE, overrideEnd } from "../api/override";
import { at, listAt, textAt } from "../base/json";
import { plainText } from "../base/text";
import type { Finding } from "./argo-health";

interface Edit {
  spec: unknown;
  oldSpec: unknown;
}

export function changesOverride({ spec, oldSpec }: Edit): boolean {
  return !equals(at(spec, "override"), at(oldSpec, "override"));
}

/** Such an edit chooses nothing to look at, and must work in an incident, whatever else is wrong. */
export function onlyOverrides(edit: Edit): boolean {
  const rest = (spec: unknown): object => omit(["override"], spec as { override?: unknown });
  return (
    Boolean(edit.oldSpec) && changesOverride(edit) && equals(rest(edit.spec), rest(edit.oldSpec))
  );
}

/** An override gives a `Once` request that had ended a new run, so its commands and Jobs run again. */
export function mayRepeatActions({ spec }: Edit): boolean {
  const acts = (target: unknown): boolean =>
    Boolean(at(target, "exec") ?? at(target, "job") ?? at(target, "file", "copyFrom"));
  const runsOnce = textAt(spec, "mode") !== "Continuous";
  return Boolean(at(spec, "override")) && runsOnce && listAt(spec, "targets").some(acts);
}

/** One that has run out is admitted, since a backup can hold it. */
export function checkOverride(edit: Edit, now: number): Finding {
  const { spec, oldSpec } = edit;
  if (!changesOverride(edit)) return {};
  if (at(spec, "override")) {
    const refusal = refusalOf(edit, overrideEnd(spec) - now);
    if (refusal) return { refusal };
    return overrideEnd(spec) > now
      ? {}
      : { warning: "spec.override.until: is past, so it opens nothing" };
  }
  // `kubectl replace` and its like drop a field that the file lacks.
  const until = textAt(oldSpec, "override", "until");
  return overrideEnd(oldSpec) > now
    ? { warning: `this ends the override that was to last until ${until}` }
    : {};
}

function refusalOf({ spec, oldSpec }: Edit, left: number): string | undefined {
  if (Number.isNaN(left)) return "spec.override.until: write it like 2030-01-01T12:00:00Z";
  if (left > LONGEST_OVERRIDE + CLOCK_SKEW)
    return "spec.override.until: is over the limit of 24h (24 hours) from now";
  if (!plainText(textAt(spec, "override", "reason") ?? ""))
    return "spec.override.reason: is blank: say why the gate is opened";
  if (oldSpec && at(spec, "cancel") === true)
    return "spec.override: would open nothing while spec.cancel is set; clear that first";
  return undefined;
}
