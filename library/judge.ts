import * as z from "zod";
import { at, isRecord } from "../capabilities/base/json";
import { crdsAmong, judgementOf, parseTests } from "../capabilities/readiness/judgement";
import { problemIf } from "../capabilities/targets/shared/fields";
import type * as Api from "./api";
import { checked, refuse, rulesOption } from "./checked";
import { readRules } from "./rules";

const optionsSchema = z.object({
  for: z.string().optional(),
  when: z.array(z.string()).optional(),
  failOn: z.array(z.string()).optional(),
  rules: rulesOption,
  explain: z.boolean().optional(),
} satisfies Record<keyof Api.JudgeOptions, z.ZodType>);

export const judge: typeof Api.judge = (object, options) => {
  const { rules = [], explain, ...texts } = checked("options", optionsSchema, options ?? {});
  const list = typeof rules === "string" ? [] : asJson(rules);
  const given = crdsAmong(list);
  const message = "must be a CustomResourceDefinition, or a rule with kinds and checks";
  refuse([
    ...problemIf(!isRecord(object), "object", "must be one Kubernetes object"),
    ...list.flatMap((rule, index) =>
      problemIf(
        at(rule, "apiVersion") && crdsAmong([rule]).length === 0,
        `options.rules[${index}]`,
        message,
      ),
    ),
  ]);
  const tests = parseTests(texts, field => `options.${field}`);
  const idle = "says what ready means, so it has no effect with another options.for";
  const hasRules = typeof rules === "string" || list.length > given.length;
  const userRules = hasRules ? readRules(rules) : undefined;
  const unused = !hasRules && given.length > 0 && tests.goal.type !== "ready";
  refuse(problemIf(unused, "options.rules", idle));
  const crds = new Map(given);
  return asJson(judgementOf(asJson(object), { ...tests, userRules }, { crds, explained: explain }));
};

/** Kubernetes clients turn times into Dates, and leave absent fields as undefined. */
function asJson<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}
