// Finds its way around a zod schema.
import * as z from "zod";

/** Without `optional` and `default`. */
export function bare(schema: z.ZodType): z.ZodType {
  const wraps = schema instanceof z.ZodOptional || schema instanceof z.ZodDefault;
  return wraps ? bare(schema.unwrap() as z.ZodType) : schema;
}

/** Empty unless it is an object with fixed fields. */
export function fieldsOf(schema: z.ZodType | undefined): Map<string, z.ZodType> {
  const inner = schema && bare(schema);
  return new Map(inner instanceof z.ZodObject ? Object.entries<z.ZodType>(inner.shape) : []);
}

export function childOf(schema: z.ZodType | undefined, step: PropertyKey): z.ZodType | undefined {
  const inner = schema && bare(schema);
  if (inner instanceof z.ZodArray) return inner.element as z.ZodType;
  if (inner instanceof z.ZodRecord) return inner.valueType as z.ZodType;
  return fieldsOf(inner).get(String(step));
}

export function schemaAt(root: z.ZodType, path: readonly PropertyKey[]): z.ZodType | undefined {
  return path.reduce(childOf, root as z.ZodType | undefined);
}
