import { sum } from "ramda";
import type { z } from "zod";
import { at, isRecord, listAt, textAt } from "../base/json";
import { parseDuration } from "../expr/duration";
import { TARGET_TYPE_NAMES, TARGET_TYPES, type TargetTypeName } from "../targets/registry";
import { releaseProblems, type ReleaseSpec } from "../targets/release/schema";
import { MOST_NAMES } from "../targets/resource/schema";
import { exactlyOne, problemIf, syntaxProblems, under } from "../targets/shared/fields";
import type { FieldError, TargetType } from "../targets/target";
import { problemsWith, sampleOf } from "./release-samples";
import { DEFAULTS, specSchema, targetSchema } from "./spec";
import { worded } from "./wording";

const LONGEST_TIMEOUT = parseDuration("365d");
const SHORTEST_INTERVAL = parseDuration("1s");
const settingsSchema = specSchema.omit({ targets: true });

type ValidSpec = z.output<typeof specSchema>;
type ValidTarget = ValidSpec["targets"][number];
type Settings = Omit<ValidSpec, "targets">;
type OwnTiming = "stableFor" | "successThreshold" | "failureThreshold";

/** How often a target is looked at, and when it counts as met. Times are in milliseconds. */
export interface Timing {
  interval: number;
  initialWait: number;
  successThreshold: number;
  stableFor: number;
  failureThreshold?: number;
}

export interface PlannedTarget {
  name?: string;
  /** `command` is for a wait in the caller's own process. `release` is for what `spec.release` adds. */
  typeName: TargetTypeName | "command" | "release";
  type: TargetType<unknown, unknown>;
  spec: unknown;
  /** In a plan with a release: the spec as it was written. `spec` then has a sample filled in. */
  written?: unknown;
  /** Its own, where they differ from the plan's. */
  stableFor?: string;
  successThreshold?: number;
  failureThreshold?: number;
}

/** A spec that has been checked, with its defaults filled in. */
export interface Plan {
  require: ValidSpec["require"];
  continuous: boolean;
  timeout: number;
  closeAfter: number;
  timing: Timing;
  release?: ReleaseSpec;
  targets: PlannedTarget[];
}

/**
 * Validates a spec. The webhook refuses one with `problems`; if it is stored anyway, the request
 * ends as Failed.
 */
export function readSpec(raw: unknown): { plan: Plan } | { problems: string[] } {
  return read(raw, specProblems);
}

/** For a spec whose targets were checked when it was stored. It compiles none of their tests. */
export function readUncompiled(raw: unknown): ReturnType<typeof readSpec> {
  return read(raw, spec => requestProblems(spec, spec.targets));
}

function read(
  raw: unknown,
  problemsOf: (spec: ValidSpec) => FieldError[],
): ReturnType<typeof readSpec> {
  const parsed = specSchema.safeParse(raw);
  const problems = parsed.success
    ? problemsOf(parsed.data)
    : worded(specSchema, raw, parsed.error.issues);
  if (parsed.success && problems.length === 0) {
    const { require, continuous, release, timeout, closeAfter, timing } = planSettings(parsed.data);
    // Every open request holds one. A spread gives each its own shape, and flatMap spare capacity.
    const targets = parsed.data.targets.flatMap(planTarget).slice();
    return {
      plan: withSamples({ require, continuous, release, timeout, closeAfter, timing, targets }),
    };
  }
  return { problems: under("spec", problems).map(({ field, message }) => `${field}: ${message}`) };
}

/** For a wait in the caller's own process, whose targets are checked one by one and may be more. */
export function readSettings(
  raw: unknown,
): { settings: Omit<Plan, "targets"> } | { problems: FieldError[] } {
  const parsed = settingsSchema.safeParse(raw);
  const problems = parsed.success
    ? durationProblems(parsed.data)
    : worded(specSchema, raw, parsed.error.issues);
  return parsed.success && problems.length === 0
    ? { settings: planSettings(parsed.data) }
    : { problems };
}

export function targetProblems(raw: unknown): FieldError[] {
  const parsed = targetSchema.safeParse(raw);
  return parsed.success
    ? [...exactlyOne(parsed.data, TARGET_TYPE_NAMES), ...typeProblems(parsed.data)]
    : worded(targetSchema, raw, parsed.error.issues);
}

export function planSettings(spec: Settings): Omit<Plan, "targets"> {
  return {
    require: spec.require,
    continuous: spec.mode === "Continuous",
    timeout: parseDuration(spec.timeout),
    release: spec.release,
    closeAfter: parseDuration(spec.closeAfter ?? DEFAULTS.closeAfter),
    timing: {
      interval: parseDuration(spec.interval),
      initialWait: parseDuration(spec.initialWait),
      successThreshold: spec.successThreshold,
      stableFor: parseDuration(spec.stableFor),
    },
  };
}

export function planTarget(
  target: Partial<Record<TargetTypeName, unknown>> & Pick<PlannedTarget, "name" | OwnTiming>,
): PlannedTarget[] {
  return TARGET_TYPE_NAMES.filter(typeName => target[typeName]).map(typeName => ({
    name: target.name,
    typeName,
    type: TARGET_TYPES[typeName] as TargetType<unknown, unknown>,
    spec: target[typeName],
    // A Job that has completed stays so, and the request's soak would only delay the verdict.
    stableFor: target.stableFor ?? (typeName === "job" ? "0s" : undefined),
    successThreshold: target.successThreshold ?? (typeName === "job" ? 1 : undefined),
    failureThreshold: target.failureThreshold,
  }));
}

/** Keeps each spec as it was written, and gives those who only check the plan a valid one. */
export function withSamples(plan: Plan): Plan {
  if (!plan.release) return plan;
  const targets = plan.targets.map(target => ({
    ...target,
    spec: sampleOf(target.type, target.spec),
    written: target.spec,
  }));
  return { ...plan, targets };
}

export function timingOf(
  { stableFor, successThreshold, failureThreshold }: Pick<PlannedTarget, OwnTiming>,
  timing: Timing,
): Timing {
  if ((stableFor ?? successThreshold ?? failureThreshold) === undefined) return timing;
  return {
    ...timing,
    stableFor: stableFor === undefined ? timing.stableFor : parseDuration(stableFor),
    successThreshold: successThreshold ?? timing.successThreshold,
    failureThreshold,
  };
}

function specProblems(spec: ValidSpec): FieldError[] {
  return [
    ...requestProblems(spec, spec.targets),
    ...spec.targets.flatMap((target, index) =>
      under(`targets[${index}]`, typeProblems(target, spec.release)),
    ),
  ];
}

/** All but what each target type finds. The targets may be of any shape. */
export function requestProblems(
  settings: Settings,
  targets: unknown[],
  typeNames: string[] = TARGET_TYPE_NAMES,
): FieldError[] {
  const names = sum(
    targets.map(target =>
      at(target, "resource", "name") ? 1 : listAt(target, "resource", "names").length,
    ),
  );
  const labels = targets.map(target => textAt(target, "name"));
  return [
    ...durationProblems(settings),
    ...under("release", settings.release ? releaseProblems(settings.release) : []),
    ...(settings.mode === "Continuous" ? continuousProblems(settings, targets) : []),
    ...problemIf(names > MOST_NAMES, "targets", `${names} names is over the limit of 1000 in all`),
    ...targets.flatMap((target, index) => {
      const taken = labels[index] && labels.indexOf(labels[index]) < index;
      return under(`targets[${index}]`, [
        ...problemIf(taken, "name", "must be unique among the targets"),
        ...syntaxProblems("stableFor", () => parseDuration(textAt(target, "stableFor") ?? "0s")),
        ...thresholdProblems(target),
        ...(isRecord(target) ? exactlyOne(target, typeNames) : []),
      ]);
    }),
  ];
}

function thresholdProblems(target: unknown): FieldError[] {
  if (at(target, "failureThreshold") === undefined || !isRecord(target)) return [];
  return problemIf(
    !planTarget(target).some(({ type, spec }) => type.hasAlarm?.(spec)),
    "failureThreshold",
    "has nothing to count: it needs prometheus, or resource or http with failOn; add failOn, or remove it",
  );
}

function typeProblems(target: ValidTarget, release?: ReleaseSpec): FieldError[] {
  return planTarget(target).flatMap(({ typeName, type, spec }) =>
    under(typeName, problemsWith(type, spec, release !== undefined)),
  );
}

function continuousProblems(
  { ttlSecondsAfterFinished, release }: Settings,
  targets: unknown[],
): FieldError[] {
  const message = "does not go with mode: Continuous; remove one of them";
  return [
    ...problemIf(ttlSecondsAfterFinished !== undefined, "ttlSecondsAfterFinished", message),
    ...targets.flatMap((target, index) => [
      ...problemIf(at(target, "file", "copyFrom"), `targets[${index}].file.copyFrom`, message),
      ...problemIf(
        at(target, "job") && !release,
        `targets[${index}].job`,
        "runs once for each release, so with mode: Continuous it needs spec.release",
      ),
    ]),
  ];
}

function durationProblems(spec: Settings): FieldError[] {
  const fields = ["timeout", "interval", "initialWait", "stableFor", "closeAfter"] as const;
  const read = (field: (typeof fields)[number]): number =>
    parseDuration(spec[field] ?? DEFAULTS[field]);
  const unreadable = fields.flatMap(field => syntaxProblems(field, () => read(field)));
  if (unreadable.length > 0) return unreadable;
  return [
    ...(["timeout", "closeAfter"] as const).flatMap(field =>
      problemIf(read(field) > LONGEST_TIMEOUT, field, "is over the limit of 365d (365 days)"),
    ),
    ...problemIf(
      read("closeAfter") > 0 && spec.mode !== "Continuous",
      "closeAfter",
      "needs mode: Continuous; add that, or remove it",
    ),
    ...problemIf(read("interval") < SHORTEST_INTERVAL, "interval", "is under the limit of 1s"),
  ];
}
