// Writes the schema as TypeScript, so that the package's types do not need zod.
import * as z from "zod";
import { statusSchema } from "../capabilities/api/status";
import { localSpecSchema } from "./spec";

interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
}

const localStatusSchema = statusSchema
  .omit({ specHash: true, cacheID: true })
  .required()
  .extend({ completionTime: statusSchema.shape.completionTime });

export function schemaTypes(): string {
  const spec = z.toJSONSchema(localSpecSchema, { io: "input" }) as Schema;
  const status = z.toJSONSchema(localStatusSchema) as Schema;
  const { conditions, targets } = status.properties!;
  delete targets!.items!.properties!.memory;
  const named = new Map<Schema, [name: string, isInput: boolean]>([
    [spec, ["WaitSpec", true]],
    [spec.properties!.targets!.items!, ["Target", true]],
    [status, ["WaitStatus", false]],
    [targets!.items!, ["TargetStatus", false]],
    [conditions!.items!, ["Condition", false]],
  ]);

  function typeOf(schema: Schema, isInput: boolean, indent: string): string {
    const inner = (part: Schema): string => typeOf(part, isInput, indent);
    const { type = "unknown", items, anyOf, additionalProperties: values } = schema;
    if (named.has(schema)) return named.get(schema)![0];
    if (schema.enum) return schema.enum.map(value => JSON.stringify(value)).join(" | ");
    if (anyOf) return anyOf.map(inner).join(" | ");
    if (items) return `${isInput ? "ReadonlyArray" : "Array"}<${inner(items)}>`;
    if (type !== "object") return [type].flat().join(" | ").replace("integer", "number");
    if (schema.properties) return bodyOf(schema, isInput, indent);
    return `Record<string, ${typeof values === "object" ? inner(values) : "unknown"}>`;
  }

  function bodyOf(schema: Schema, isInput: boolean, outer: string): string {
    const indent = `${outer}  `;
    const lines = Object.entries(schema.properties!).flatMap(([name, field]) => {
      const optional = !schema.required?.includes(name);
      const type = typeOf(field, isInput, indent) + (optional && isInput ? " | undefined" : "");
      return [...commentOn(field, isInput), `${name}${optional ? "?" : ""}: ${type};`];
    });
    // A loose object, such as a manifest, takes other fields too.
    if (typeof schema.additionalProperties === "object") lines.push("[field: string]: unknown;");
    return `{\n${lines.map(line => `${indent}${line}\n`).join("")}${outer}}`;
  }

  const interfaces = [...named].map(
    ([schema, [name, isInput]]) => `export interface ${name} ${bodyOf(schema, isInput, "")}\n`,
  );
  return ["// Generated from the schema by `make generate`. Do not edit.\n", ...interfaces].join(
    "\n",
  );
}

function commentOn({ description, default: fallback }: Schema, isInput: boolean): string[] {
  const more = isInput && fallback !== undefined ? ` Default: ${JSON.stringify(fallback)}.` : "";
  return description ? [`/** ${description.replaceAll("*/", "*\\/")}${more} */`] : [];
}
