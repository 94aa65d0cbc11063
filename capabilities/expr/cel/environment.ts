// The functions that an expression can call. Each call is charged to the step budget.
import {
  celEnv,
  celError,
  celFunc,
  celList,
  CelScalar,
  celType,
  listType,
  type CelEnv,
  type CelList,
  type CelValue,
} from "@bufbuild/cel";
import { access, isAbsence } from "./access";
import { payForCall } from "./cost";
import { current } from "./evaluation";
import { numberProblem, numbers, RATIO } from "./numbers";
import { text } from "./text";
import { time } from "./time";

const { DYN, INT } = CelScalar;
const LIST = listType(DYN);

/** instrument.ts has charged for these, with the nodes that they stand for. */
const PREPAID = new Set(["@field", "@has", "@bool", "@took", "@ended"]);

const growing = new WeakMap<CelList, CelValue[]>();

/** In place, since only `map` and `filter` can reach the list that they are building. */
function append(more: CelList, list: CelList): CelList {
  const items = growing.get(list) ?? [...list];
  const grown = growing.has(list) ? list : celList(items);
  growing.set(grown, items);
  items.push(...more);
  return grown;
}

const plain = celEnv({
  funcs: [
    ...text,
    ...numbers,
    ...time,
    ...access,
    // The library's `+` links lists instead of copying them, which makes each later read slower.
    celFunc("_+_", [LIST, LIST], LIST, (left, right) => [...left, ...right]),
    // Put in by instrument.ts. No expression can spell these names.
    celFunc("@append", [LIST, LIST], LIST, append),
    celFunc("@turn", [INT, DYN], DYN, (steps, goOn) => {
      current().spend(Number(steps));
      return goOn;
    }),
  ],
});

type Group = ReturnType<CelEnv["funcs"]["find"]>;

/** A compiled expression holds a group for each call in it. */
const meteredGroups = new Map<string, Group>();

/**
 * Charges outside `group.call`, which would turn OverBudget into a CEL error that `||` and `exists`
 * can ignore.
 */
function findMetered(name: string): Group {
  const group = plain.funcs.find(name === RATIO ? "_/_" : name);
  if (!group || meteredGroups.has(name)) return meteredGroups.get(name);
  const call: typeof group.call = (id, target, args) => {
    const evaluation = current();
    const { spend } = evaluation;
    const operands = target === undefined ? args : [target, ...args];
    const prepaid = PREPAID.has(name);
    if (!prepaid) payForCall(name, operands, spend);
    const problem = prepaid ? undefined : numberProblem(name, operands);
    const found = problem ? celError(problem) : group.call(id, target, args);
    const result = found === undefined ? noOverload(name, operands) : found;
    if (Number.isNaN(result)) evaluation.nan = true;
    if (result instanceof Error && !isAbsence(result)) evaluation.fault ??= result.message;
    // An error costs more than a value. Even `spend(0)` throws if the call used up the budget.
    spend(result instanceof Error && !prepaid ? 20 : 0);
    return result;
  };
  meteredGroups.set(name, Object.create(group, { call: { value: call } }) as Group);
  return meteredGroups.get(name);
}

function noOverload(name: string, operands: CelValue[]): ReturnType<typeof celError> {
  const types = operands.map(operand => celType(operand).name).join(", ");
  return celError(`no matching overload for ${name.replace(/[_@]/g, "")} on (${types})`);
}

export const environment = Object.create(plain, {
  funcs: { value: Object.create(plain.funcs, { find: { value: findMetered } }) },
}) as CelEnv;
