import type { parse } from "@bufbuild/cel";

export type Expr = ReturnType<typeof parse>["expr"];
export type Call = Extract<Expr["exprKind"], { case: "callExpr" }>["value"];
export type Loop = Extract<Expr["exprKind"], { case: "comprehensionExpr" }>["value"];

export function childrenOf(expr: Expr): Expr[] {
  return slots(expr).filter(child => child !== undefined);
}

function slots({ exprKind: { case: kind, value } }: Expr): (Expr | undefined)[] {
  switch (kind) {
    case "selectExpr":
      return [value.operand];
    case "callExpr":
      return [value.target, ...value.args];
    case "listExpr":
      return value.elements;
    case "structExpr":
      return value.entries.flatMap(({ keyKind, value }) => [
        keyKind.case === "mapKey" ? keyKind.value : undefined,
        value,
      ]);
    case "comprehensionExpr":
      return [value.iterRange, value.accuInit, value.loopCondition, value.loopStep, value.result];
    default:
      return [];
  }
}

export function nameOf(expr: Expr | undefined): string | undefined {
  return expr?.exprKind.case === "identExpr" ? expr.exprKind.value.name : undefined;
}

export function literalText(expr: Expr | undefined): string | undefined {
  if (expr?.exprKind.case !== "constExpr") return undefined;
  const { constantKind } = expr.exprKind.value;
  return constantKind.case === "stringValue" ? constantKind.value : undefined;
}

export function callOf(expr: Expr | undefined): Call | undefined {
  return expr?.exprKind.case === "callExpr" ? expr.exprKind.value : undefined;
}
