// @bufbuild/cel has no step counter, so calls that charge steps are inserted into the syntax tree.
// Others tell an absent field from a fault: see access.ts.
import { RATIO } from "./numbers";
import { callOf, childrenOf, literalText, nameOf, type Call, type Expr, type Loop } from "./tree";

/** Steps to evaluate a node once, allowing for the error that reading a missing field creates. */
const STEPS: Record<string, number> = { selectExpr: 5, identExpr: 3, structExpr: 4, constExpr: 3 };

/**
 * Changes the tree in place. Returns the steps to evaluate it once, apart from loop iterations,
 * which `@turn` charges.
 */
export function instrument(expr: Expr): number {
  const { case: kind = "", value } = expr.exprKind;
  // Before its operands are rewritten.
  markRatio(expr);
  const children = childrenOf(expr).map(instrument);
  const steps = children.reduce((sum, it) => sum + it, STEPS[kind] ?? 1);
  if (kind === "callExpr") redirect(value as Call);
  if (expr.exprKind.case === "selectExpr") {
    const { operand, field, testOnly } = expr.exprKind.value;
    const name = constant({ case: "stringValue", value: field });
    expr.exprKind = call(testOnly ? "@has" : "@field", operand!, name).exprKind;
  }
  if (expr.exprKind.case === "structExpr") {
    for (const { keyKind } of expr.exprKind.value.entries) {
      if (keyKind.case === "mapKey") keyKind.value = call("@key", keyKind.value);
    }
  }
  if (expr.exprKind.case !== "comprehensionExpr") return steps;
  const [, , condition = 0, body = 0] = children;
  instrumentLoop(expr.exprKind.value, integer(expr.id), condition + body);
  return steps - condition - body;
}

function markRatio(expr: Expr): void {
  const node = callOf(expr);
  if (node?.function === "_/_" && node.args.every(isData)) node.function = RATIO;
}

/** Whether only the data decides its type: no literal, int() or size() says that it is an int. */
function isData(expr: Expr): boolean {
  const node = callOf(expr);
  if (!node) return ["selectExpr", "identExpr"].includes(expr.exprKind.case ?? "");
  // The other branch is usually a default, as in `has(self.n) ? self.n : 0`.
  if (node.function === "_?_:_") return node.args.slice(1).some(isData);
  return (
    node.function === "_[_]" || (/^(_[-+*/]_|-_)$/.test(node.function) && node.args.every(isData))
  );
}

function instrumentLoop(loop: Loop, id: Expr, stepsPerTurn: number): void {
  loop.iterRange = call("@range", loop.iterRange!, id);
  loop.loopCondition = call("@turn", integer(stepsPerTurn), loop.loopCondition!);
  const step = callOf(loop.loopStep)!;
  // `exists` and `all` go on past an item that lacks a field. The others lose what they took.
  if (step.function === "_||_" || step.function === "_&&_") return;
  step.args[0] = call("@took", step.args[0]!, id);
  loop.result = call("@ended", loop.result!, id);
}

function redirect(node: Call): void {
  const [left, right] = node.args;
  switch (node.function) {
    case "_[_]":
      node.function = literalText(right) === undefined ? "@index" : "@field";
      return;
    case "_&&_":
    case "_||_":
      node.args = node.args.map(operand => call("@bool", operand));
      return;
    case "_?_:_":
      node.args[0] = call("@bool", left!);
      return;
    case "_+_":
      if (nameOf(left) !== "@result" || right?.exprKind.case !== "listExpr") return;
      // The item comes first, so that it is evaluated even once the list has become an error.
      Object.assign(node, { function: "@append", args: [right, left] });
  }
}

function node(exprKind: Expr["exprKind"]): Expr {
  return { $typeName: "cel.expr.Expr", id: 0n, exprKind };
}

function call(name: string, ...args: Expr[]): Expr {
  const value: Call = { $typeName: "cel.expr.Expr.Call", function: name, args };
  return node({ case: "callExpr", value });
}

function integer(value: number | bigint): Expr {
  return constant({ case: "int64Value", value: BigInt(value) });
}

type Constant = Extract<Expr["exprKind"], { case: "constExpr" }>["value"];

function constant(constantKind: Constant["constantKind"]): Expr {
  return node({ case: "constExpr", value: { $typeName: "cel.expr.Constant", constantKind } });
}
