// Turns the checks of a rules file into functions.
import { SyntaxProblem } from "../../expr/syntax";
import * as make from "./checks";
import type { Check, Predicate } from "./checks";
import type { CheckData, Leaf, Leaves, TestData } from "./format";
import * as COMMON from "./named";

/** The functions that `named` can name, beside the common ones. */
export type Code = Record<string, Check | Predicate>;

export const listOf = <Item>(items: Item | Item[] | undefined): Item[] =>
  items === undefined ? [] : ([items].flat() as Item[]);

/** `Ready=False`, or `Stalled` for `Stalled=True`. */
export function stateOf(text: string): [type: string, status: string] {
  const [type = "", status = "True"] = text.split("=");
  return [type, status.replace(/^(true|false|unknown)$/, w => w[0]!.toUpperCase() + w.slice(1))];
}

function withReasons(inner: Check, types: string[], reasons?: string | string[]): Check {
  if (!reasons) return inner;
  const each = types.map(type => make.reasonIs(type, ...listOf(reasons)));
  return make.check(`${inner.says} (${make.either(listOf(reasons))})`, make.all(inner, ...each));
}

const LEAVES: { [Verb in keyof Leaves]: (data: Leaves[Verb], code: Code) => Check } = {
  is: data => withReasons(make.is(...listOf(data.is)), listOf(data.is), data.reasons),
  isIfPresent: ({ isIfPresent: types, reasons }) =>
    withReasons(make.isIfPresent(...listOf(types)), listOf(types), reasons),
  isFirstOf: data => make.isFirstOf(...data.isFirstOf),
  isNot: data => make.isNot(...listOf(data.isNot)),
  reasonIs: data => make.reasonIs(data.reasonIs, ...listOf(data.reasons)),
  heldBy: data => make.heldBy(...stateOf(data.heldBy), ...listOf(data.reasons)),
  failsOn: data => make.failsOn(...stateOf(data.failsOn), ...listOf(data.reasons)),
  field: data => make.field(data.field, ...listOf(data.in)),
  fieldIfSet: data => make.fieldIfSet(data.fieldIfSet, ...listOf(data.in)),
  fieldNot: data => make.fieldNot(data.fieldNot, ...listOf(data.in)),
  failsAt: data => make.failsAt(data.failsAt, ...listOf(data.in)),
  ends: data => make.ends(data.ends, listOf(data.in), listOf(data.fails)),
  same: ({ same: [path, other] }) => make.same(path!, other!),
  sameIfSet: ({ sameIfSet: [path, other] }) => make.sameIfSet(path!, other!),
  hasEntries: data => make.hasEntries(data.hasEntries),
  counts: data => make.counts(data.wanted, ...listOf(data.counts)),
  countsIfSet: data => make.countsIfSet(data.wanted, data.countsIfSet),
  atLeast: data => make.atLeast(data.atLeast, data.wanted),
  totals: data => make.totals(data.of, data.key, data.totals, data.unset),
  observedAt: data => make.observedAt(data.observedAt),
  handled: data => make.handled(data.handled, data.at),
  noRequest: data => make.noRequest(data.noRequest, ...listOf(data.in)),
  pausedBy: data => make.pausedBy(data.pausedBy, ...listOf(data.in)),
  pausedByAnnotation: data => make.pausedByAnnotation(data.pausedByAnnotation, data.value),
  pausedByLabel: data => make.pausedByLabel(data.pausedByLabel, data.value),
  reportedElsewhere: data => make.reportedElsewhere(data.reportedElsewhere),
  cel: data => make.cel(data.cel, data.message),
  named: (data, code) => named(data.named, "check", code) as Check,
};

export class UnknownName extends SyntaxProblem {
  constructor(
    readonly wanted: string,
    sort: string,
    known: string[],
  ) {
    super(`no ${sort} has that name: use one of ${known.join(", ")}`);
  }
}

function named(name: string, sort: "check" | "test", code: Code): Check | Predicate {
  const known = Object.entries({ ...COMMON, ...code }).filter(
    ([, each]) => "isTest" in each === (sort === "test"),
  );
  const found = known.find(([key]) => key === name);
  if (found) return found[1];
  throw new UnknownName(
    name,
    sort,
    known.map(([key]) => key),
  );
}

export function compileLeaf(leaf: Leaf, code: Code): Check {
  const verb = Object.keys(leaf).find(key => Object.hasOwn(LEAVES, key)) as keyof Leaves;
  return LEAVES[verb](leaf as never, code);
}

function compileTest(data: TestData, code: Code): Predicate {
  const inner = (each: TestData): Predicate => compileTest(each, code);
  if ("has" in data) return make.has(data.has, ...listOf(data.in));
  if ("shows" in data) return make.shows(...stateOf(data.shows), ...listOf(data.reasons));
  if ("publishes" in data) return make.publishes(data.publishes);
  if ("annotated" in data) return make.annotated(data.annotated, data.value);
  if ("anyOf" in data) return make.anyOf(...data.anyOf.map(inner));
  if ("allOf" in data) return make.allOf(...data.allOf.map(inner));
  if ("not" in data) return make.not(inner(data.not));
  return named(data.named, "test", code) as Predicate;
}

/** `onLeaf` can put another check in the place of each leaf, under the same branches and parts. */
export function compileChecks(
  checks: CheckData[],
  code: Code,
  onLeaf: (leaf: Leaf, code: Code) => Check = compileLeaf,
): Check[] {
  const inner = (list: CheckData[] = []): Check => make.all(...compileChecks(list, code, onLeaf));
  return checks.map(data => {
    if ("all" in data) return inner(data.all);
    if ("when" in data) {
      return make.when(
        compileTest(data.when, code),
        inner(data.then),
        data.else && inner(data.else),
      );
    }
    if ("explained" in data) return make.explained(inner(data.checks), ...listOf(data.explained));
    if ("within" in data) return make.within(data.within, inner(data.checks));
    if ("each" in data) return make.each(data.each, inner(data.checks));
    if ("eachIfAny" in data) return make.eachIfAny(data.eachIfAny, inner(data.checks));
    if ("eachValue" in data) return make.eachValue(data.eachValue, inner(data.checks));
    return onLeaf(data, code);
  });
}
