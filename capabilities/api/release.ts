// A plan whose targets use `$(release)`: how it is checked, and what it becomes for one release.
import { isRecord } from "../base/json";
import { quote } from "../base/text";
import { RELEASE, SAMPLE_RELEASE } from "../expr/release";
import { SyntaxProblem } from "../expr/syntax";
import { pending } from "../readiness/result";
import { releaseSource } from "../targets/release";
import { problemIf, under } from "../targets/shared/fields";
import type { FieldError, PolledType, TargetType } from "../targets/target";
import type { Plan, PlannedTarget } from "./plan";
import { worded } from "./wording";

type AnyType = TargetType<unknown, unknown>;

const MISPLACED = `${RELEASE} is not filled in here. It may stand in a JSONPath test's value, an object's name, a selector's value, and a URL's path or query; in CEL, write release, without quotes`;

/** `type.problems`, for a spec that may use the release if there is one. */
export function problemsWith(type: AnyType, spec: unknown, hasRelease: boolean): FieldError[] {
  if (!hasRelease) return type.problems(spec);
  const sample = sampleOf(type, spec);
  const left = misplaced(sample);
  if (left.length > 0) return left;
  return type.problems(sample).map(each => ({ ...each, message: unsampled(each.message) }));
}

export function sampleOf<Spec>(type: Pick<AnyType, "withRelease">, spec: Spec): Spec {
  return (type.withRelease?.(spec, SAMPLE_RELEASE) as Spec | undefined) ?? spec;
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

/** Where the release comes from, if it is not given. */
export function sourceOf({ release }: Pick<Plan, "release">): PlannedTarget | undefined {
  return (
    release?.from && { typeName: "release", type: releaseSource as AnyType, spec: release.from }
  );
}

/** The plan of the run for one release. A target that the release does not fit stays Pending. */
export function planFor(plan: Plan, release: string): Plan {
  const targets = plan.targets.map(({ written, ...target }): PlannedTarget => {
    const { spec, problem } = filled(target.type, written, release);
    if (!problem) return { ...target, spec };
    const result = pending("UnfitRelease", `release ${quote(release)} does not fit: ${problem}`);
    const type: PolledType<unknown, unknown> = {
      schema: target.type.schema,
      label: () => nameOf(target),
      problems: () => [],
      access: () => [],
      observe: () => Promise.resolve(),
      judge: () => result,
    };
    return { ...target, typeName: "release", type };
  });
  return { ...plan, release: undefined, targets };
}

/** Without a release, it has `$(release)` in that place. */
export function nameOf({ name, type, spec }: PlannedTarget): string {
  return name ?? unsampled(type.label(spec));
}

function filled(
  type: AnyType,
  written: unknown,
  release: string,
): { spec?: unknown; problem?: string } {
  if (!type.withRelease) return { spec: written };
  try {
    const spec = type.withRelease(written, release);
    const { error } = type.schema.safeParse(spec);
    const [first] = error ? worded(type.schema, spec, error.issues) : type.problems(spec);
    return { spec, problem: first && `${first.field}: ${first.message}` };
  } catch (error) {
    if (!(error instanceof SyntaxProblem)) throw error;
    return { problem: error.message };
  }
}

/** Left as text, it would never match, which for `delete` or `failOn` is a false success. */
function misplaced(value: unknown): FieldError[] {
  if (typeof value === "string") return problemIf(value.includes(RELEASE), "", MISPLACED);
  if (!isRecord(value) && !Array.isArray(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    under(Array.isArray(value) ? `[${key}]` : key, misplaced(inner)).map(each => ({
      ...each,
      field: each.field.replace(".[", "["),
    })),
  );
}

function unsampled(text: string): string {
  return text.split(SAMPLE_RELEASE).join(RELEASE);
}
