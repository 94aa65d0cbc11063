// The JSON Schema for editors and kubeconform. Draft 7, with patterns that both Go and JavaScript read.
import * as z from "zod";
import { listAt, textAt } from "../base/json";
import { DURATION_PATTERN } from "../expr/duration";
import { exactlyOneRule } from "../targets/shared/fields";
import { FURTHER_RULES, isSet, type Schema } from "./json-schema-rules";
import { manifestSchema } from "./manifest";

export function waitRequestJsonSchema(): Schema {
  const loose = z.toJSONSchema(manifestSchema, { target: "draft-7", io: "input" }) as Schema;
  return { title: "WaitRequest", ...tighten(loose, []) };
}

/** `path` has the names of fields, and `[]` for the items of a list. */
function tighten(loose: Schema, path: string[]): Schema {
  const entries = Object.entries(loose).filter(([key]) => !key.startsWith("x-kubernetes-"));
  const schema: Schema = Object.fromEntries(entries);
  // Without JavaScript's u flag, which not every validator sets, \p{L} means something else.
  if (textAt(schema, "pattern")?.includes("\\p{")) delete schema.pattern;
  if (schema.properties) Object.assign(schema, closed(schema, path));
  if (schema.items) schema.items = tighten(schema.items as Schema, [...path, "[]"]);
  const allOf = listAt(loose, "x-kubernetes-validations").flatMap(translated);
  const key = path.join(".").replace("spec.targets.[].", "").replaceAll(".[]", "[]");
  const further = FURTHER_RULES.filter(([where]) => where.test(key)).map(([, rule]) => rule);
  return allOf.length + further.length > 0 ? { ...schema, allOf: [...allOf, ...further] } : schema;
}

function closed(schema: Schema, path: string[]): Schema {
  const required = listAt(schema, "required");
  const properties = Object.entries(schema.properties as Record<string, Schema>).map(
    ([name, loose]) => {
      const field = tighten(loose, [...path, name]);
      return [name, required.includes(name) ? field : orEmpty(field)];
    },
  );
  return { properties: Object.fromEntries(properties), additionalProperties: false };
}

/** The API server drops an optional field that is left empty, as templates often leave one. */
function orEmpty(schema: Schema): Schema {
  const { type, enum: choices, anyOf, allOf } = schema;
  return {
    ...schema,
    ...(type !== undefined && { type: [type, "null"].flat() }),
    ...(Array.isArray(choices) && { enum: [...choices, null] }),
    ...(Array.isArray(anyOf) && { anyOf: [...anyOf, { type: "null" }] }),
    ...(Array.isArray(allOf) &&
      type !== "string" && { allOf: [{ if: { type: "null" }, else: { allOf } }] }),
  };
}

/** The CRD's CEL rules that have an equivalent here. */
function translated(validation: unknown): Schema[] {
  const rule = textAt(validation, "rule") ?? "";
  if (rule.includes(DURATION_PATTERN)) return [{ pattern: DURATION_PATTERN }];
  const fields = [...rule.matchAll(/has\(self\.(\w+)\)/g)].map(([, field]) => field!);
  return rule === exactlyOneRule(fields)[0] ? [{ oneOf: fields.map(field => isSet(field)) }] : [];
}
