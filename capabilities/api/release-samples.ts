// A target that uses `$(release)` is checked with a sample in its place.
import { isRecord } from "../base/json";
import { RELEASE, SAMPLE_RELEASE } from "../expr/release";
import { problemIf, under } from "../targets/shared/fields";
import type { FieldError, TargetType } from "../targets/target";

type AnyType = TargetType<unknown, unknown>;

const MISPLACED = `${RELEASE} is not filled in here. It may stand in a JSONPath test's value, an object's name, a selector's value, a URL's path or query, and as plain text in a quoted PromQL label value; in CEL, write release, without quotes`;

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

export function unsampled(text: string): string {
  return text.split(SAMPLE_RELEASE).join(RELEASE);
}
