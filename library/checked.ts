import * as z from "zod";
import { prune } from "../capabilities/api/unknown-fields";
import { worded } from "../capabilities/api/wording";
import { under } from "../capabilities/targets/shared/fields";
import type { FieldError } from "../capabilities/targets/target";

export const rulesOption = z
  .custom<
    string | unknown[]
  >(value => typeof value === "string" || Array.isArray(value), "must be a list of rules, or the text of a rules file")
  .optional();

/** Checks an argument as `lint` checks a file, so a misspelt field is an error in JavaScript too. */
export function checked<Value>(name: string, schema: z.ZodType<Value>, raw: unknown): Value {
  const { pruned, unknown } = prune(schema, raw);
  const { data, error } = schema.safeParse(pruned);
  refuse(under(name, [...unknown, ...worded(schema, pruned, error?.issues ?? [])]));
  return data!;
}

export function refuse(problems: FieldError[]): void {
  if (problems.length === 0) return;
  throw new TypeError(problems.map(({ field, message }) => `${field}: ${message}`).join("; "));
}
