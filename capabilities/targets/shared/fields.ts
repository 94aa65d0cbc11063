import * as z from "zod";
import { SyntaxProblem } from "../../expr/syntax";
import type { FieldError } from "../target";

/** Schema pieces that several target types share. */

export const namespaceName = z
  .string()
  .max(63)
  .regex(/^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/);

/** The name of a Secret, a ConfigMap or a pod. */
export const subdomainName = z
  .string()
  .max(253)
  .regex(/^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$/);

/** A rule for the API server to check, so that it holds even without the webhook. */
export function rules(...checks: [rule: string, message: string][]): Record<string, unknown> {
  return { "x-kubernetes-validations": checks.map(([rule, message]) => ({ rule, message })) };
}

export function exactlyOneRule(fields: string[]): [string, string] {
  const count = fields.map(field => `(has(self.${field}) ? 1 : 0)`).join(" + ");
  return [`${count} == 1`, `set exactly one of ${fields.join(", ")}`];
}

export function exactlyOne(spec: object, fields: string[]): FieldError[] {
  const set = Object.entries(spec).filter(([key, v]) => fields.includes(key) && v !== undefined);
  return problemIf(set.length !== 1, "", exactlyOneRule(fields)[1]);
}

export function problemIf(wrong: unknown, field: string, message: string): FieldError[] {
  return wrong ? [{ field, message }] : [];
}

export function syntaxProblems(field: string, parse: () => unknown): FieldError[] {
  try {
    parse();
    return [];
  } catch (error) {
    if (error instanceof SyntaxProblem) return [{ field, message: error.message }];
    throw error;
  }
}

export function under(parent: string, problems: FieldError[]): FieldError[] {
  return problems.map(({ field, message }) => ({
    field: field ? `${parent}.${field}` : parent,
    message,
  }));
}
