// The values of -o.
import { InvalidArgumentError } from "commander";
import { withoutEquals } from "../cluster-flags";
import type { ReportFlags } from "../report/options";

export function outputFormat(text: string): string {
  const format = withoutEquals(text);
  if (/^(text|json|name|yaml|jsonpath=.+)$/s.test(format)) return format;
  throw new InvalidArgumentError("Allowed choices are text, json, name, yaml, jsonpath=TEMPLATE.");
}

/** Standard output is then for the objects alone. */
export function printsObjects({ output = "text" }: ReportFlags): boolean {
  return output !== "text" && output !== "json";
}
