import * as z from "zod";

export const PHASES = ["Waiting", "Succeeded", "Failed", "TimedOut", "Cancelled"] as const;
export type Phase = (typeof PHASES)[number];

function time(description: string): z.ZodString {
  return z.string().meta({ description, format: "date-time" });
}

function generation(description: string): z.ZodNumber {
  return z.int().meta({ description, format: "int64" });
}

const conditionSchema = z.object({
  type: z.string().describe("Ready, Reconciling or Stalled."),
  status: z.enum(["True", "False", "Unknown"]).describe("Whether the condition holds."),
  reason: z.string().describe("The phase, Overridden or InvalidSpec."),
  message: z.string().describe("The same as status.message."),
  observedGeneration: generation("The generation that this condition is about."),
  lastTransitionTime: time("When this condition's status last changed."),
});

const targetStatusSchema = z.object({
  name: z.string().describe("The target's name."),
  state: z.enum(["Pending", "Met", "Failed"]).describe("How the target stands."),
  reason: z.string().describe("Why, in CamelCase."),
  message: z.string().describe("Why, in words."),
  since: time("When its state last changed.").optional(),
  members: z.int().optional().describe("How many objects a set has, while it is met."),
  memory: z.string().optional().describe("The operator's notes. Their content may change."),
  strikes: z
    .string()
    .optional()
    .describe("The operator's count for failureThreshold. Its form may change."),
});

export const statusSchema = z
  .object({
    // Without the default, Helm and Flux would pass a request that no operator has seen.
    observedGeneration: generation("The generation that this status is about.").default(-1),
    phase: z.enum(PHASES).optional().describe("Waiting, or the verdict."),
    conditions: z
      .array(conditionSchema)
      .optional()
      .meta({
        description: "Ready is true on Succeeded, Reconciling on Waiting, and Stalled otherwise.",
        "x-kubernetes-list-type": "map",
        "x-kubernetes-list-map-keys": ["type"],
      }),
    startTime: time("When this run began.").optional(),
    deadline: time("When this run times out.").optional(),
    completionTime: time("When the verdict was reached.").optional(),
    validUntil: time(
      "When an override ends, or a Continuous success expires unless the operator renews it. A success that is past it, or a Continuous one with none, counts as Waiting.",
    ).optional(),
    unmetSince: time(
      "Since when the targets have been unmet, while closeAfter keeps it Succeeded.",
    ).optional(),
    release: z.string().optional().describe("The release that this status is about."),
    blockedSince: time(
      "While it is Waiting, Failed or TimedOut: when this run began, or when it last left Succeeded if it is Continuous or has release.from.",
    ).optional(),
    progress: z.string().optional().describe("Targets met, like 2/3."),
    message: z.string().optional().describe("What blocks, down to the root cause."),
    specHash: z
      .string()
      .optional()
      .describe("Identifies the spec, apart from cancel, override and the TTL."),
    cacheID: z
      .string()
      .optional()
      .describe("Identifies this write. The label waitrequest.dev/cacheID follows it."),
    targets: z.array(targetStatusSchema).optional().describe("Each target, in spec order."),
  })
  .meta({
    description: "How the wait stands.",
    default: { observedGeneration: -1 },
    // Only the operator writes status. Tracking managedFields per field made each write a fifth
    // slower.
    "x-kubernetes-map-type": "atomic",
  });

export type Status = z.infer<typeof statusSchema>;
export type Condition = z.infer<typeof conditionSchema>;
export type TargetStatus = z.infer<typeof targetStatusSchema>;
