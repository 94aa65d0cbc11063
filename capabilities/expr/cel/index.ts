import { celError, celType, isCelError, plan, type CelResult, type CelValue } from "@bufbuild/cel";
import { at } from "../../base/json";
import { clip } from "../../base/text";
import { WeakCache } from "../../base/weak-cache";
import { OVER_BUDGET, withinBudget } from "../budget";
import type { Read } from "../read";
import { isAbsence } from "./access";
import { parseChecked } from "./check";
import { environment } from "./environment";
import { during, newEvaluation, type Evaluation } from "./evaluation";
import { instrument } from "./instrument";
import { readsIn } from "./reads";
import { converter } from "./values";

export type CelOutcome =
  | { type: "answer"; holds: boolean }
  /** `detail` can hold a value from the subject or the expression. `problem` never does. */
  | { type: "error"; problem: string; detail?: string }
  /** Nothing is wrong but that a field, or an item of a list, is not there. */
  | { type: "absent"; problem: string; detail: string }
  | { type: "cutOff"; problem: string };

export interface CelProgram {
  readonly source: string;
  readonly reads: Read[];
  /** Takes any JSON value. Never throws. `typed`: its whole numbers are known to be ints. */
  evaluate(self: unknown, options?: { typed?: boolean }): CelOutcome;
}

const programs = new WeakCache<CelProgram>();

/**
 * A test over `self`. Each of `fields` is a variable too, short for that field of `self`.
 * Throws SyntaxProblem.
 */
export function compileCel(source: string, fields: readonly string[] = []): CelProgram {
  return programs.obtain(`${fields.join()} ${source}`, () => compile(source, fields));
}

function compile(source: string, fields: readonly string[]): CelProgram {
  const expr = parseChecked(source, ["self", ...fields]);
  const reads = readsIn(expr, fields);
  instrument(expr);
  const run = plan(environment, expr);
  return {
    source,
    reads,
    evaluate: (self, options) =>
      withinBudget(spend => {
        const evaluation = { ...newEvaluation(spend), typed: options?.typed };
        const result = during(evaluation, () => run(variables(self, fields, evaluation)));
        return outcomeOf(result, evaluation);
      }) ?? { type: "cutOff", problem: OVER_BUDGET },
  };
}

function variables(
  self: unknown,
  fields: readonly string[],
  evaluation: Evaluation,
): Record<string, CelValue> {
  const convert = converter(evaluation);
  const bound = Object.create(null) as Record<string, CelResult>;
  bound.self = convert(self);
  for (const field of fields) {
    const value = at(self, field);
    // Left unbound, `!has(status.x)` would be true where `!has(self.status.x)` is an error.
    bound[field] = value === undefined ? celError(`field not found: ${field}`) : convert(value);
  }
  // The library accepts a CelError as the value of a variable, though its types do not say so.
  return bound as Record<string, CelValue>;
}

function outcomeOf(result: CelResult, { fault, dropped, unfinished }: Evaluation): CelOutcome {
  if (typeof result === "boolean") return { type: "answer", holds: result };
  if (!isCelError(result)) {
    return {
      type: "error",
      problem: `its result is of type ${celType(result).name}, not true or false`,
    };
  }
  const detail = clip(fault ?? result.message, 200);
  if (fault !== undefined || !isAbsence(result)) {
    return { type: "error", problem: "a value does not suit its use", detail };
  }
  const problem = "a field that it reads is not set";
  if (!dropped && unfinished.size === 0) return { type: "absent", problem, detail };
  const hint = "in some items of a list; test for it with has()";
  return { type: "error", problem: `${problem} ${hint}`, detail: `${detail}, ${hint}` };
}
