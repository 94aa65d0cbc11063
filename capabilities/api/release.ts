// What a plan with `spec.release` becomes for one release.
import { quote } from "../base/text";
import { SyntaxProblem } from "../expr/syntax";
import { pending } from "../readiness/result";
import { releaseSource } from "../targets/release";
import type { PolledType, TargetType } from "../targets/target";
import type { Plan, PlannedTarget } from "./plan";
import { unsampled } from "./release-samples";
import { worded } from "./wording";

type AnyType = TargetType<unknown, unknown>;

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
