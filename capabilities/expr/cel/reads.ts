import type { Read } from "../read";
import { callOf, childrenOf, literalText, nameOf, type Call, type Expr, type Loop } from "./tree";

/** The part of the object that each variable stands for. */
type Scope = ReadonlyMap<string, Read | undefined>;

/** Each of `fields` is a variable that is short for that field of `self`. */
export function readsIn(expr: Expr, fields: readonly string[]): Read[] {
  const roots = fields.map((field): [string, Read] => [field, { path: [field] }]);
  return walk(expr, new Map([["self", { path: [] }], ...roots]));
}

function walk(expr: Expr, scope: Scope): Read[] {
  const place = placeOf(expr, scope);
  if (place) return [place];
  if (expr.exprKind.case === "comprehensionExpr") return walkLoop(expr.exprKind.value, scope);
  const counted = callOf(expr)?.function === "size";
  return childrenOf(expr).flatMap(child => {
    const whole = counted ? placeOf(child, scope) : undefined;
    return whole ? [{ ...whole, types: [] }] : walk(child, scope);
  });
}

/** For a chain like `self.a["b"][0].c`. */
function placeOf(expr: Expr | undefined, scope: Scope): Read | undefined {
  if (expr?.exprKind.case === "selectExpr") {
    const { operand, field, testOnly } = expr.exprKind.value;
    const place = below(placeOf(operand, scope), field);
    // has() looks at no value.
    return place && testOnly ? { ...place, types: [] } : place;
  }
  const call = callOf(expr);
  if (call?.function !== "_[_]") return scope.get(nameOf(expr) ?? "");
  const [container, key] = call.args;
  if (key?.exprKind.case !== "constExpr") return undefined;
  return below(placeOf(container, scope), literalText(key));
}

function below(place: Read | undefined, field: string | undefined): Read | undefined {
  return place && field !== undefined ? { ...place, path: [...place.path, field] } : place;
}

function walkLoop(loop: Loop, scope: Scope): Read[] {
  const range = placeOf(loop.iterRange, scope);
  const types = range?.path.at(-1) === "conditions" ? typesThatCount(loop) : undefined;
  const item = range && { ...range, types: types ?? range.types };
  const inside = walk(loop.loopStep!, new Map(scope).set(loop.iterVar, item));
  return [...(range ? [{ ...range, types: [] }] : walk(loop.iterRange!, scope)), ...inside];
}

/** `all` passes over an item for which its predicate is true, and other macros where it is false. */
function typesThatCount({ loopStep, iterVar }: Loop): string[] | undefined {
  const { function: name, args = [] } = callOf(loopStep) ?? {};
  if (name === "_?_:_") return typesGiving(true, args[0], iterVar);
  if (name !== "_||_" && name !== "_&&_") return undefined;
  return typesGiving(name === "_||_", args[1], iterVar);
}

/** The only values of `item.type` for which `expr` can be `result`. Undefined: any. */
function typesGiving(result: boolean, expr: Expr | undefined, item: string): string[] | undefined {
  const call = callOf(expr);
  if (!call) return undefined;
  if (call.function === "!_") return typesGiving(!result, call.args[0], item);
  if (call.function !== "_&&_" && call.function !== "_||_") return compared(result, call, item);
  const each = call.args.map(operand => typesGiving(result, operand, item));
  if (result === (call.function === "_&&_")) return each.find(Boolean);
  return allKnown(each)?.flat();
}

function compared(result: boolean, call: Call, item: string): string[] | undefined {
  const others = call.args.filter(operand => !isTypeOf(item, operand));
  if (others.length !== 1 || call.args.length !== 2) return undefined;
  if (call.function === (result ? "_==_" : "_!=_")) return allKnown(others.map(literalText));
  const { case: kind, value } = others[0]!.exprKind;
  const listed = result && call.function === "@in" && kind === "listExpr";
  return listed ? allKnown(value.elements.map(literalText)) : undefined;
}

function isTypeOf(item: string, expr: Expr): boolean {
  const place = placeOf(expr, new Map([[item, { path: [] }]]));
  return place?.path.length === 1 && place.path[0] === "type" && !place.types;
}

function allKnown<Item>(items: (Item | undefined)[]): Item[] | undefined {
  return items.every(item => item !== undefined) ? items : undefined;
}
