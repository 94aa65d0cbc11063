// What every rule gets unless it waives it: success needs a status, with only values that the rule
// lists, and nothing that contradicts it. They only hold back an object that its checks pass.
import { isEmpty } from "ramda";
import { at, textAt } from "../../base/json";
import { conditionsOf, describeCondition, type Condition } from "../../expr/conditions";
import { pending } from "../result";
import { all, check, describeField, type Check } from "./checks";
import { compileChecks, listOf, stateOf, type Code } from "./compile";
import { contradiction, isUnsettled, type Excuses } from "./contradictions";
import type { CheckData, Leaf, RuleData } from "./format";
import { vetoes } from "./vetoes";

/** A condition in one status, or in any, with one of `reasons`, or with any. */
interface ConditionUse {
  type: string;
  status?: string;
  reasons: string[];
  good: boolean;
}

interface FieldUse {
  path: string;
  values: unknown[];
  good: boolean;
}

/** What a check says of conditions: that they are good, or that they are bad. */
export function conditionUses(leaf: Leaf): ConditionUse[] {
  const reasons = "reasons" in leaf ? listOf(leaf.reasons) : [];
  const uses = (good: boolean, ...verbs: string[]): ConditionUse[] =>
    verbs
      .flatMap(verb => listOf(at(leaf, verb) as string[] | undefined))
      .map(stateOf)
      .map(([type, status]) => ({ type, status, reasons, good }));
  return "reasonIs" in leaf
    ? [{ type: leaf.reasonIs, reasons, good: true }]
    : [
        ...uses(true, "is", "isIfPresent", "isFirstOf"),
        ...uses(false, "isNot", "heldBy", "failsOn"),
      ];
}

/** What a check says of the values of a field in the status. */
export function fieldUses(leaf: Leaf): FieldUse[] {
  const values = "in" in leaf ? listOf(leaf.in) : [];
  const uses = (good: boolean, ...verbs: string[]): FieldUse[] =>
    verbs
      .flatMap(verb => textAt(leaf, verb) ?? [])
      .filter(path => path.startsWith("status.") && values.length > 0)
      .map(path => ({ path, values, good }));
  return [
    ...uses(true, "field", "fieldIfSet", "ends"),
    ...uses(false, "fieldNot", "failsAt", "pausedBy"),
  ];
}

function leavesOf(checks: CheckData[], code: Code): Leaf[] {
  const leaves: Leaf[] = [];
  compileChecks(checks, code, leaf => {
    leaves.push(leaf);
    return all();
  });
  return leaves;
}

/** A waiver of a field also covers all that is below it. */
export function waivesField(waived: string[], path: string): boolean {
  return waived.some(
    key => key.startsWith("status.") && `${path}.`.replaceAll("[", ".").startsWith(`${key}.`),
  );
}

/** A value is excused if the rule lists it as good, or waives its condition or field. */
function excusesOf(leaves: Leaf[], waived: string[]): Excuses {
  const conditions = leaves.flatMap(conditionUses).filter(({ good }) => good);
  const fields = leaves.flatMap(fieldUses).filter(({ good }) => good);
  return {
    condition: ({ type, status, reason = "" }) =>
      waived.includes(`condition=${type}`) ||
      conditions.some(
        use =>
          use.type === type &&
          (use.status ?? status) === status &&
          (use.reasons.length === 0 || use.reasons.includes(reason)),
      ),
    field: (path, value) =>
      waivesField(waived, path) ||
      fields.some(use => use.path === path && use.values.includes(value)),
  };
}

/** A check that lists bad values has passed. That does not make the value which it saw good. */
function onlyListed(leaf: Leaf, excuses: Excuses): Check {
  const conditions = conditionUses(leaf).filter(({ good }) => !good);
  const fields = fieldUses(leaf).filter(({ good }) => !good);
  const doubtful = (found: Condition): boolean =>
    conditions.some(({ type, status }) => {
      const told = found.status === "True" || found.status === "False";
      return type === found.type && (!told || found.status === status);
    }) && !excuses.condition(found);
  return check("", object => {
    const condition = conditionsOf(object).find(doubtful);
    if (condition) return pending("NotReady", describeCondition(condition));
    const field = fields.find(({ path }) => {
      const value = textAt(object, ...path.split("."));
      return isUnsettled(value) && !excuses.field(path, value);
    });
    return field && pending("NotReady", describeField(object, field.path));
  });
}

const hasStatus = check("it has a status", object =>
  isEmpty(at(object, "status") ?? {})
    ? pending("NotReady", "it has no status yet: its controller has not reported on it")
    : undefined,
);

export function defaultsOf({ checks, waives = {} }: RuleData, code: Code): Check[] {
  const waived = Object.keys(waives);
  const excuses = excusesOf(leavesOf(checks, code), waived);
  const uncontradicted = waives.contradictions
    ? all()
    : check("nothing in its status contradicts it", object => contradiction(object, excuses));
  if (checks.length === 0) return [uncontradicted];
  const listed = all(...compileChecks(checks, code, leaf => onlyListed(leaf, excuses)));
  return [
    ...vetoes(waived),
    waives.status ? all() : hasStatus,
    check("what it reads has a value that the rule lists", listed),
    uncontradicted,
  ];
}
