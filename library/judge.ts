import * as z from "zod";
import { isRecord } from "../capabilities/base/json";
import { crdsAmong, judgementOf, parseTests } from "../capabilities/readiness/judgement";
import { problemIf } from "../capabilities/targets/shared/fields";
import type * as Api from "./api";
import { checked, refuse } from "./checked";

const optionsSchema = z.object({
  for: z.string().optional(),
  when: z.array(z.string()).optional(),
  failOn: z.array(z.string()).optional(),
  rules: z.array(z.unknown()).optional(),
  explain: z.boolean().optional(),
} satisfies Record<keyof Api.JudgeOptions, z.ZodType>);

export const judge: typeof Api.judge = (object, options) => {
  const { rules = [], explain, ...texts } = checked("options", optionsSchema, options ?? {});
  const message = "must be a CustomResourceDefinition, with its apiVersion and kind";
  refuse([
    ...problemIf(!isRecord(object), "object", "must be one Kubernetes object"),
    ...rules.flatMap((rule, index) =>
      problemIf(crdsAmong([rule]).length === 0, `options.rules[${index}]`, message),
    ),
  ]);
  const tests = parseTests(texts, field => `options.${field}`);
  const idle = "says what ready means, so it has no effect with another options.for";
  refuse(problemIf(rules.length > 0 && tests.goal.type !== "ready", "options.rules", idle));
  const crds = new Map(crdsAmong(asJson(rules)));
  return asJson(judgementOf(asJson(object), tests, { crds, explained: explain }));
};

/** Kubernetes clients turn times into Dates, and leave absent fields as undefined. */
function asJson<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}
