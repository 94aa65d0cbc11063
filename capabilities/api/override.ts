// `spec.override` opens a gate by hand, for a limited time.
import * as z from "zod";
import { textAt } from "../base/json";
import { problemIf } from "../targets/shared/fields";
import type { FieldError } from "../targets/target";
import type { Status } from "./status";

/** The reason of the conditions, and of the Event. */
export const OVERRIDDEN = "Overridden";
/** Who set `spec.override`. Admission records it; see webhook/author.ts. */
export const OVERRIDER_ANNOTATION = "waitrequest.dev/overriddenBy";
export const LONGEST_OVERRIDE = 24 * 3_600_000;
export const LONGEST_REASON = 256;
/** `until` comes from the clock of whoever set it, which may be ahead of ours. */
export const CLOCK_SKEW = 20_000;

export const overrideSchema = z
  .object({
    until: z
      .string()
      .max(64)
      .meta({ description: "When it ends, at most 24 hours ahead.", format: "date-time" }),
    reason: z.string().min(1).max(LONGEST_REASON).describe("Why, for the message and the Event."),
  })
  .describe(
    "Set by waitrequest override: the request is Succeeded whatever its targets say. Leave it out of manifests.",
  );

/** In epoch milliseconds, or NaN without an override. The spec may be of any shape. */
export function overrideEnd(spec: unknown): number {
  return Date.parse(textAt(spec, "override", "until") ?? "");
}

export function isOverridden(status: Status | undefined): boolean {
  return status?.conditions?.[0]?.reason === OVERRIDDEN;
}

/** For a request that no operator will run. Fields are relative to the spec. */
export function overrideRefusal(spec: { override?: unknown }): FieldError[] {
  return problemIf(
    spec.override,
    "override",
    "is only for a request that an operator runs, and this wait would ignore it; remove it",
  );
}
