// Everything that is wrong with a WaitRequest in a file. `readSpec` stops sooner, which suits admission.
import { omit, uniqBy } from "ramda";
import type { z } from "zod";
import { at, isRecord, listAt } from "../base/json";
import { TARGET_TYPE_NAMES, TARGET_TYPES } from "../targets/registry";
import type { ResourceSpec } from "../targets/resource/schema";
import { under } from "../targets/shared/fields";
import type { FieldError, TargetType } from "../targets/target";
import { pathOfField } from "./field-path";
import { sizeProblems } from "./limits";
import { manifestSchema, metadataProblems, metadataSchema } from "./manifest";
import { readSettings, readSpec, requestProblems, type Plan } from "./plan";
import { problemsWith, sampleOf } from "./release-samples";
import { selfReferences } from "./self-reference";
import { fieldsOf } from "./shape";
import { specSchema } from "./spec";
import { prune } from "./unknown-fields";
import { worded } from "./wording";

export interface Review {
  /** Set if there are no problems. */
  plan?: Plan;
  /** Fields are relative to the object. */
  problems: FieldError[];
  /** As far as they are valid, so that they can be checked further. */
  settings?: Omit<Plan, "targets">;
  resources: (ResourceSpec | undefined)[];
}

export function review(manifest: unknown): Review {
  const oversized = sizeProblems(at(manifest, "spec"));
  if (oversized.length > 0) return { problems: oversized, resources: [] };
  const { pruned, unknown } = prune(manifestSchema, manifest);
  const spec = at(pruned, "spec");
  const ofSchema = worded(
    manifestSchema,
    pruned,
    manifestSchema.safeParse(pruned).error?.issues ?? [],
  );
  const metadata = validPart(metadataSchema, at(pruned, "metadata"));
  const targets = listAt(spec, "targets");
  const found = [
    ...ofSchema,
    ...under("metadata", metadata ? metadataProblems(metadata.value) : []),
    ...selfReferences(spec, at(pruned, "metadata")),
    ...under("spec", isRecord(spec) ? furtherProblems(spec, targets) : []),
  ];
  const problems = [...unknown, ...uniqBy(({ field, message }) => field + message, found)];
  const read = problems.length === 0 ? readSpec(spec) : undefined;
  if (read && "problems" in read) problems.push(...read.problems.map(asFieldError));
  return {
    plan: read && "plan" in read ? read.plan : undefined,
    problems,
    settings: settingsOf(spec, problems),
    resources: targets.map((target, index) => {
      const resource = resourceOf(target, index, problems);
      return resource && at(spec, "release") ? sampleOf(TARGET_TYPES.resource, resource) : resource;
    }),
  };
}

function asFieldError(problem: string): FieldError {
  const [field = "", ...rest] = problem.split(": ");
  return { field, message: rest.join(": ") };
}

/** The fields that the schema takes. Undefined if it cannot do without one of the others. */
function validPart<Value>(
  schema: z.ZodType<Value>,
  raw: unknown,
): { value: Value; dropped: string[] } | undefined {
  if (!isRecord(raw)) return undefined;
  const issues = schema.safeParse(raw).error?.issues ?? [];
  const faulty = issues.map(({ path }) => String(path[0]));
  // Text in a wrong form still lets the other fields be checked.
  const needed = faulty.filter(field => !fieldsOf(schema).get(field)?.safeParse(undefined).success);
  const usable = issues.every(
    ({ path, code }) => !needed.includes(String(path[0])) || code === "invalid_format",
  );
  const dropped = faulty.filter(field => !needed.includes(field));
  return usable ? { value: omit(dropped, raw) as Value, dropped } : undefined;
}

function furtherProblems(spec: Record<string, unknown>, targets: unknown[]): FieldError[] {
  const settingsSchema = specSchema.omit({ targets: true });
  const settings = settingsSchema.parse(validPart(settingsSchema, spec)?.value);
  return [
    ...requestProblems(settings, targets),
    ...targets.flatMap((target, index) =>
      TARGET_TYPE_NAMES.flatMap(name =>
        under(
          `targets[${index}].${name}`,
          typeProblems(TARGET_TYPES[name], at(target, name), "release" in spec),
        ),
      ),
    ),
  ];
}

function typeProblems(named: unknown, raw: unknown, hasRelease: boolean): FieldError[] {
  const type = named as TargetType<unknown, unknown>;
  const part = validPart(type.schema, raw);
  if (!part) return [];
  // What follows only from dropping a field is not the author's fault.
  return problemsWith(type, part.value, hasRelease).filter(
    ({ message }) => !part.dropped.some(field => new RegExp(`\\b${field}\\b`).test(message)),
  );
}

function faultyUnder(parent: string, problems: FieldError[]): string[] {
  return problems
    .filter(({ field }) => field.startsWith(`${parent}.`))
    .map(({ field }) => String(pathOfField(field.slice(parent.length + 1))[0]));
}

function settingsOf(spec: unknown, problems: FieldError[]): Review["settings"] {
  const faulty = faultyUnder("spec", problems);
  if (!isRecord(spec) || faulty.includes("timeout") || faulty.includes("interval"))
    return undefined;
  const read = readSettings(omit(faulty, spec));
  return "settings" in read ? read.settings : undefined;
}

function resourceOf(
  target: unknown,
  index: number,
  problems: FieldError[],
): ResourceSpec | undefined {
  const raw = at(target, "resource");
  const faulty = faultyUnder(`spec.targets[${index}].resource`, problems);
  return isRecord(raw) ? TARGET_TYPES.resource.schema.safeParse(omit(faulty, raw)).data : undefined;
}
