// Specs that are valid, but almost surely not what their author meant.
import { at } from "../base/json";
import { nearest } from "../base/nearest";
import { formatDuration } from "../expr/duration";
import { parseFailTest, parseFieldTest, parseGoal } from "../expr/goal";
import { pathsOf } from "../expr/reads";
import { unknownField, type KindSchema } from "../kube/openapi";
import { inlineCredentials, type CallSpec } from "../targets/http/schema";
import { namesOf, type ResourceSpec } from "../targets/resource/schema";
import { problemIf, under } from "../targets/shared/fields";
import type { FieldError } from "../targets/target";
import { timingOf, type Plan } from "./plan";

const MOST_FIELDS_SHOWN = 12;

/** The schema of a target's kind, where that is known. */
export type SchemaOf = (spec: ResourceSpec) => KindSchema | undefined;

export function resourceSpecs({ targets }: Plan): (ResourceSpec | undefined)[] {
  return targets.map(({ typeName, spec }) =>
    typeName === "resource" ? (spec as ResourceSpec) : undefined,
  );
}

/** It looks no further once it has found `enough`, since each suggestion is a search. */
export function warningsOf(plan: Plan, schemaOf: SchemaOf, enough = Infinity): FieldError[] {
  const ofTargets: FieldError[] = [];
  for (const [index, spec] of resourceSpecs(plan).entries()) {
    const found = spec ? resourceWarnings(spec, schemaOf(spec), enough - ofTargets.length) : [];
    ofTargets.push(...under(`targets[${index}].resource`, found));
  }
  return under("spec", [...timingWarnings(plan), ...ownTimingWarnings(plan), ...ofTargets]);
}

/** For a request that is stored or committed. A command line is neither. */
export function credentialWarnings({ targets }: Plan): FieldError[] {
  return targets.flatMap(({ typeName, spec }, index) =>
    typeName === "http" || typeName === "prometheus"
      ? under(`spec.targets[${index}].${typeName}`, inlineCredentials(spec as CallSpec))
      : [],
  );
}

/** Of the fields that a target sets for itself. */
export function ownTimingWarnings(plan: Plan): FieldError[] {
  return plan.targets.flatMap((target, index) => {
    const warnings = timingWarnings({ ...plan, timing: timingOf(target, plan.timing) });
    return under(
      `targets[${index}]`,
      warnings.filter(({ field }) => at(target, field) !== undefined),
    );
  });
}

export function timingWarnings({
  timeout,
  timing,
  continuous,
}: Omit<Plan, "targets">): FieldError[] {
  const { stableFor, successThreshold, interval } = timing;
  const outcome = continuous ? "it times out before it can succeed" : "it can never succeed";
  const tooLong = (span: number, field: string, what: string): FieldError[] =>
    problemIf(
      span > 0 && span >= timeout,
      field,
      `${what} ${formatDuration(span)}, not below the timeout of ${formatDuration(timeout)}, so ${outcome}; raise timeout`,
    );
  return [
    ...tooLong(stableFor, "stableFor", "is"),
    ...tooLong((successThreshold - 1) * interval, "successThreshold", "takes"),
  ];
}

export function resourceWarnings(
  spec: ResourceSpec,
  schema: KindSchema | undefined,
  enough = Infinity,
): FieldError[] {
  const seen = new Set<string>();
  const single = namesOf(spec)?.length === 1 && spec.atLeast !== undefined;
  return [
    ...problemIf(
      single,
      "atLeast",
      "counts objects, not replicas, and one is named; remove it, or select the pods",
    ),
    ...(schema ? fieldsRead(spec) : []).flatMap(({ field, path }) => {
      const unknown = unknownField(schema!, path);
      if (!unknown || seen.size >= enough || seen.has(`${field} ${unknown.path}`)) return [];
      seen.add(`${field} ${unknown.path}`);
      const known = unknown.known.slice(0, MOST_FIELDS_SHOWN).join(", ");
      const more = unknown.known.length > MOST_FIELDS_SHOWN ? " and more" : "";
      const meant = nearest(unknown.path.split(".").at(-1)!, unknown.known);
      return {
        field,
        message: `${spec.kind} has no field ${unknown.path}; there it has ${known}${more}${meant ? `; did you mean ${meant}?` : ""}`,
      };
    }),
  ];
}

/** Each path that one of the target's tests reads, with the field that holds that test. */
export function fieldsRead(spec: ResourceSpec): { field: string; path: string[] }[] {
  const tests = [
    ...(spec.when ?? []).map((text, index) => ({
      field: `when[${index}]`,
      test: parseFieldTest(text),
    })),
    { field: "for", test: parseGoal(spec.for ?? "ready") },
    ...(spec.failOn ?? []).map((text, index) => ({
      field: `failOn[${index}]`,
      test: parseFailTest(text),
    })),
  ];
  return tests.flatMap(({ field, test }) =>
    "text" in test ? pathsOf(test).map(path => ({ field, path })) : [],
  );
}
