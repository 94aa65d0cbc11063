import { at, listAt, textAt } from "../base/json";
import { compileCel } from "../expr/cel";
import { parseFailTest, parseFieldTest, parseGoal } from "../expr/goal";

export interface Expression {
  /** Relative to the spec, like `targets[0].resource.failOn[1]`. */
  field: string;
  text: string;
  /** Parses it as its target will, which warms the parser's cache. Throws SyntaxProblem. */
  compile(): unknown;
}

const PLACES: [type: string, field: string, parse: (text: string) => unknown][] = [
  ["resource", "when", parseFieldTest],
  ["resource", "for", parseGoal],
  ["resource", "failOn", parseFailTest],
  ["http", "cel", compileCel],
  ["http", "failOn", compileCel],
  ["postgres", "cel", compileCel],
  ["mysql", "cel", compileCel],
  ["redis", "cel", compileCel],
];

/** For a run to hold on to, since the parsers' caches are weak. */
export function compiledTests(plan: { targets: { typeName: string; spec: unknown }[] }): unknown[] {
  const targets = plan.targets.map(({ typeName, spec }) => ({ [typeName]: spec }));
  return expressionsOf({ targets }).map(({ compile }) => compile());
}

/** Every test in a spec, which need not be valid. */
export function expressionsOf(spec: unknown): Expression[] {
  const found: Expression[] = [];
  for (const [index, target] of listAt(spec, "targets").entries()) {
    for (const [type, name, parse] of PLACES) {
      if (at(target, type, name) === undefined) continue;
      const add = (text: unknown, suffix: string): void => {
        if (typeof text !== "string") return;
        const field = `targets[${index}].${type}.${name}${suffix}`;
        found.push({ field, text, compile: () => parse(text) });
      };
      add(textAt(target, type, name), "");
      listAt(target, type, name).forEach((text, place) => add(text, `[${place}]`));
    }
  }
  return found;
}
