import { isOverridden } from "../../capabilities/api/override";
import { PHASES } from "../../capabilities/api/status";
import { FAULT_KINDS, QUIET_WATCH_FAULTS } from "./faults";
import { renewalsOf } from "./gates";
import { THEME_NAMES } from "./generator";
import type { Run } from "./history";
import { SMOKE_FEATURES } from "./jobs";
import type { Duty } from "./liveness";
import { RELEASE_FEATURES, releaseFeatures } from "./releases";
import { EDIT_KINDS, type Target } from "./scenario";
import { THRESHOLD_FEATURES, thresholdFeatures } from "./thresholds";
import type { World } from "./world";

const FORMS = [
  ...["All", "Any", "InOrder", "Once", "Continuous", "stableFor", "threshold"],
  ...["Deployment", "ConfigMap", "Job", "Probe", "Cloud", "names", "Deployment set", "Job set"],
];

/** Checks pass trivially on runs that never get anywhere, so each of these has to keep occurring. */
export const FEATURES = [
  ...THEME_NAMES.map(theme => `theme ${theme}`),
  ...PHASES.map(phase => `phase ${phase}`),
  ...FORMS.flatMap(form => [`${form} Succeeded`, `${form} TimedOut`]),
  ...[...FAULT_KINDS, ...QUIET_WATCH_FAULTS].map(kind => `fault ${kind}`),
  ...EDIT_KINDS.map(kind => `edit ${kind}`),
  ...["start", "deadline", "notEarly", "report", "finalLook", "relapse", "doubt", "override"].map(
    kind => `check ${kind}`,
  ),
  ...RELEASE_FEATURES,
  ...THRESHOLD_FEATURES,
  ...SMOKE_FEATURES,
  ...["takeover", "Succeeded again", "TTL", "19 digits", "renewal", "overruled"],
  ...["closeAfter ran out", "closeAfter sufficed", "Once Overridden", "Continuous Overridden"],
  ...["pod", "request", "gate"].flatMap(kind => [`${kind} passed`, `${kind} held`]),
];

export function featuresOf(world: World, duties: Duty[]): Set<string> {
  const { scenario, runs, struck, passed } = world;
  return new Set([
    `theme ${scenario.theme}`,
    ...runs.flatMap(runFeatures),
    ...releaseFeatures(world),
    ...thresholdFeatures(world),
    ...(world.smoke?.features ?? []),
    ...(runs.some(run => renewalsOf(run).length > 0) ? ["renewal"] : []),
    ...scenario.followers.map(
      ({ name, kind }) => `${kind} ${passed.has(name) ? "passed" : "held"}`,
    ),
    ...[...struck].map(kind => `fault ${kind}`),
    ...duties.map(({ kind }) => `check ${kind}`),
    ...(scenario.firstVersion > 2n ** 53n ? ["19 digits"] : []),
  ]);
}

function runFeatures({ request, writes, expiredAt, overruled }: Run): string[] {
  const forms = [
    request.require,
    request.continuous ? "Continuous" : "Once",
    request.stableFor > 0 && "stableFor",
    request.threshold > 1 && "threshold",
    ...request.targets.map(formOf),
  ].filter(Boolean);
  const phases = writes.map(({ status }) => status.phase);
  return [
    ...[...new Set(phases)].flatMap(phase => [
      `phase ${phase}`,
      ...forms.map(form => `${form} ${phase}`),
    ]),
    ...request.edits.map(({ kind }) => `edit ${kind}`),
    new Set(writes.map(({ by }) => by)).size > 1 && "takeover",
    /Succeeded.*Waiting.*Succeeded/.test(phases.join()) && "Succeeded again",
    ...writes.map(({ status }, i) => {
      if (isOverridden(status)) return `${request.continuous ? "Continuous" : "Once"} Overridden`;
      const counted = !status.unmetSince && writes[i - 1]?.status.unmetSince !== undefined;
      return counted && `closeAfter ${status.phase === "Succeeded" ? "sufficed" : "ran out"}`;
    }),
    expiredAt !== undefined && "TTL",
    overruled !== undefined && "overruled",
  ].filter(feature => feature !== false);
}

function formOf({ things, set }: Target): string {
  if (set) return `${things[0]?.kind} set`;
  return things.length > 1 ? "names" : `${things[0]?.kind}`;
}
