import { map } from "ramda";
import * as z from "zod";
import { DURATION_PATTERN } from "../expr/duration";
import { TARGET_TYPE_NAMES, TARGET_TYPES, type TargetTypeName } from "../targets/registry";
import { releaseSchema } from "../targets/release/schema";
import { exactlyOneRule, rules } from "../targets/shared/fields";
import { overrideSchema } from "./override";

export const MOST_TARGETS = 32;

export const DEFAULTS = {
  require: "All",
  timeout: "10m",
  interval: "5s",
  initialWait: "0s",
  successThreshold: 1,
  stableFor: "0s",
  mode: "Once",
  closeAfter: "0s",
  cancel: false,
} as const;

const DURATION_FORM = "must be a duration with a unit, such as 90s, 5m, 1h30m or 2d";

// Typed int-or-string so that `timeout: 30` gets DURATION_FORM as its error, not a bare type error.
function duration(fallback: string, description: string): z.ZodDefault<z.ZodString> {
  return z
    .string(DURATION_FORM)
    .max(64)
    .default(fallback)
    .meta({
      description,
      "x-kubernetes-int-or-string": true,
      ...rules([`type(self) == string && self.matches('${DURATION_PATTERN}')`, DURATION_FORM]),
    });
}

type TargetFields = {
  [Name in TargetTypeName]: z.ZodOptional<(typeof TARGET_TYPES)[Name]["schema"]>;
};

// No defaults in here: under server-side apply, Argo CD would report them as drift for ever.
export const targetSchema = z
  .object({
    name: z
      .string()
      .min(1)
      .max(253)
      .optional()
      .describe("A unique name to show in status. Default: like Deployment/api."),
    stableFor: z
      .string(DURATION_FORM)
      .max(64)
      .optional()
      .describe("In place of spec.stableFor, for this target."),
    successThreshold: z
      .int32()
      .min(1)
      .optional()
      .describe("In place of spec.successThreshold, for this target."),
    failureThreshold: z
      .int32()
      .min(1)
      .optional()
      .describe(
        "Fails the target after this many looks in a row, at least interval apart, that saw a value out of range or met failOn. Without it, prometheus never fails, and failOn fails at once.",
      ),
    ...(map(type => type.schema.optional(), TARGET_TYPES) as TargetFields),
  })
  .meta(rules(exactlyOneRule(TARGET_TYPE_NAMES)));

export const specSchema = z
  .object({
    targets: z
      .array(targetSchema)
      .min(1)
      .max(MOST_TARGETS)
      .describe("What to wait for. Each has an optional name and exactly one target type."),
    require: z
      .enum(["All", "Any", "InOrder"])
      .default(DEFAULTS.require)
      .describe(
        "All: met at the same time. Any: one is met. InOrder: each is judged only once the one before is met.",
      ),
    timeout: duration(
      DEFAULTS.timeout,
      "One deadline for the request, from status.startTime. 0s looks once. At most 365d.",
    ),
    interval: duration(
      DEFAULTS.interval,
      "Time between looks, at least 1s. A change to a watched object causes a look at once.",
    ),
    initialWait: duration(
      DEFAULTS.initialWait,
      "Pause between a first look that was not met and the second.",
    ),
    successThreshold: z
      .int32()
      .min(1)
      .default(DEFAULTS.successThreshold)
      .describe("Consecutive met looks, at least interval apart, before a target counts as met."),
    stableFor: duration(DEFAULTS.stableFor, "How long a target must stay met. A flap resets it."),
    mode: z
      .enum(["Once", "Continuous"])
      .default(DEFAULTS.mode)
      .describe(
        "Once: the verdict is final for this spec. Continuous: it keeps following the targets.",
      ),
    release: releaseSchema.optional(),
    // With a default in the CRD, an earlier operator would hash every stored spec anew during an upgrade.
    closeAfter: z.string(DURATION_FORM).max(64).optional().meta({
      description:
        "Continuous only: stays Succeeded until its targets have been unmet for this long. A failure closes it at once. Default: 0s.",
      "x-kubernetes-int-or-string": true,
    }),
    runId: z
      .string()
      .max(1024)
      .optional()
      .describe(
        "Free text. Changing it, like any change but cancel, override or the TTL, starts a new run.",
      ),
    rerun: z
      .object({
        after: z.int32().min(1).describe("A run for this generation, or an earlier one, is over."),
        keep: z
          .array(z.int32().min(0))
          .max(MOST_TARGETS)
          .optional()
          .describe("Indexes of the targets that keep what they remember, such as a Job's result."),
      })
      .optional()
      .describe("Set by waitrequest wait to start a new run. Leave it out of manifests."),
    override: overrideSchema.optional(),
    cancel: z
      .boolean()
      .default(DEFAULTS.cancel)
      .describe("Ends a running wait as Cancelled. Clearing it starts that wait again."),
    ttlSecondsAfterFinished: z
      .int32()
      .min(0)
      .optional()
      .describe(
        "Deletes the request this long after its verdict. Default: never. Not with Continuous.",
      ),
  })
  .describe("What to wait for, and for how long.");

/** A spec as it is stored. Only `readSpec` says whether it is valid. */
export type Spec = z.input<typeof specSchema>;
