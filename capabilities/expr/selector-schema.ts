import * as z from "zod";
import { selectorProblems, type LabelSelector } from "./selector";

export const labelSelector = z.object({
  matchLabels: z
    .record(z.string(), z.string().max(63))
    .optional()
    .describe("Labels that an object must have, with these values."),
  matchExpressions: z
    .array(
      z.object({
        key: z.string().max(317).describe("The label's key."),
        operator: z
          .enum(["In", "NotIn", "Exists", "DoesNotExist"])
          .describe("How the label relates to the values."),
        values: z.array(z.string().max(63)).optional().describe("For In and NotIn."),
      }),
    )
    .optional()
    .describe("Further requirements, all of which must hold."),
});

/** A selector from a field of another object, if it is a valid one. */
export function readSelector(raw: unknown): LabelSelector | undefined {
  const selector = labelSelector.safeParse(raw).data;
  return selector && selectorProblems(selector).length === 0 ? selector : undefined;
}
