// What a test can read of an object, from its syntax tree. It may name too much, never too little.
import type { FieldTest } from "./goal";
import type { Filter, Step } from "./jsonpath/steps";
import type { Read } from "./read";

export function readsOf(test: FieldTest): Read[] {
  if (test.type === "cel") return test.program.reads;
  if (test.type === "jsonpath") return follow(test.path.steps, { path: [] });
  return [{ path: ["status", "conditions"], types: [test.condition] }];
}

export function pathsOf(test: FieldTest): string[][] {
  return [...new Map(readsOf(test).map(({ path }) => [JSON.stringify(path), path])).values()];
}

/** Whether one path leads to the other. */
export function overlaps({ path }: Read, other: string[]): boolean {
  return path.slice(0, other.length).every((field, index) => field === other[index]);
}

export function mayRead(test: FieldTest, ...path: string[]): boolean {
  return readsOf(test).some(read => overlaps(read, path));
}

/** Whether every value that it reads of the status is part of a condition. */
export function restsOnConditions(test: FieldTest): boolean {
  const reads = readsOf(test).filter(read => overlaps(read, ["status"]));
  const isCondition = ({ path }: Read): boolean => path.includes("conditions");
  const leadsOn = (read: Read): boolean =>
    read.types?.length === 0 && reads.some(it => isCondition(it) && overlaps(read, it.path));
  return reads.every(read => isCondition(read) || leadsOn(read));
}

function follow(steps: Step[], start: Read): Read[] {
  const reads: Read[] = [];
  let { path, types } = start;
  for (const step of steps) {
    if (step.type === "field") path = [...path, step.name];
    else if (step.type === "filter") {
      if (path.at(-1) === "conditions") types ??= typesKeptBy(step);
      const operands = [step.left, step.comparison?.right].filter(it => Array.isArray(it));
      reads.push(...operands.flatMap(operand => follow(operand, { path, types })));
    } else if (step.type !== "index" && step.type !== "slice") break;
  }
  return [{ path, types }, ...reads];
}

/** For `[?(@.type=="Ready")]`. */
function typesKeptBy({ left, comparison }: Filter): string[] | undefined {
  if (comparison?.operator !== "==") return undefined;
  const sides = [left, comparison.right];
  const [step, ...more] = sides.find(side => Array.isArray(side)) ?? [];
  const literal = sides.find(side => "kind" in side);
  const byType = step?.type === "field" && step.name === "type" && more.length === 0;
  return byType && literal?.kind === "text" ? [literal.value] : undefined;
}
