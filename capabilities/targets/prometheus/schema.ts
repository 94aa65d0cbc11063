import * as z from "zod";
import { callFields, callProblems } from "../http/schema";
import { problemIf } from "../shared/fields";
import type { FieldError } from "../target";

export const prometheusSchema = z
  .object({
    url: z
      .string()
      .max(2048)
      .describe(
        "The server, with its path prefix if it has one. A short host name is a Service in the request's namespace.",
      ),
    query: z.string().min(1).max(16_384).describe("An instant query, in PromQL."),
    min: z.number().optional().describe("The lowest value that is in range."),
    max: z.number().optional().describe("The highest value that is in range."),
    ...callFields,
  })
  .describe("Waits until a query gives at least one sample, and every sample is in range.");

export type PrometheusSpec = z.infer<typeof prometheusSchema>;

export function prometheusProblems(spec: PrometheusSpec): FieldError[] {
  const { url, query, min, max } = spec;
  const has = (name: string): boolean => URL.canParse(url) && new URL(url).searchParams.has(name);
  return [
    ...callProblems(spec, "http://prometheus.monitoring:9090"),
    ...problemIf(has("query"), "url", "must not have the parameter query; use the field query"),
    ...problemIf(has("time"), "url", "must not have the parameter time: each look is about now"),
    ...problemIf(query.trim() === "", "query", "is empty"),
    ...problemIf(min === undefined && max === undefined, "", "set min, max or both"),
    ...problemIf(
      (min ?? -Infinity) > (max ?? Infinity),
      "min",
      `is above max (${max}), so no value is in range`,
    ),
  ];
}
