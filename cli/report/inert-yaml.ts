import {
  Document,
  visit,
  type CreateNodeOptions,
  type SchemaOptions,
  type ToStringOptions,
} from "yaml";
import { inert, inertQuoted } from "./inert";

type Options = CreateNodeOptions & SchemaOptions & ToStringOptions;

/** YAML that holds no CI command, and parses to the value unchanged. */
export function inertYaml(value: unknown, options: Options): string {
  // kubectl reads YAML 1.1, in which a bare `yes` or `010` is not text.
  const document = new Document(value, { ...options, version: "1.1" });
  visit(document, {
    Scalar(_, scalar) {
      const { value } = scalar;
      if (typeof value === "string" && inert(value) !== value) scalar.type = "QUOTE_DOUBLE";
    },
  });
  const oneLineEach = { lineWidth: 0, doubleQuotedMinMultiLineLength: Infinity };
  return inertQuoted(document.toString({ ...options, ...oneLineEach }));
}
