// Reading fields and items. The library takes null for absence, and gives one error both for an
// absent field and for a value that can have no fields. A failOn passes only on the first.
import {
  celError,
  celFunc,
  CelScalar,
  celType,
  isCelList,
  isCelMap,
  isCelUint,
  mapType,
  type CelValue,
} from "@bufbuild/cel";
import { clip } from "../../base/text";
import { current } from "./evaluation";

const { BOOL, DOUBLE, DYN, INT, STRING, UINT } = CelScalar;

export function isAbsence({ message }: Error): boolean {
  return /^(field not found|nothing is at)/.test(message);
}

function field(container: CelValue, name: string): CelValue {
  if (container !== null && !isCelMap(container)) {
    throw celError(`a value of type ${celType(container).name} has no field ${clip(name)}`);
  }
  const found = container?.get(name);
  if (found === undefined) throw celError(`field not found: ${clip(name)}`);
  return found;
}

function has(container: CelValue, name: string): boolean {
  if (isCelList(container)) throw celError(`a value of type list has no field ${clip(name)}`);
  return isCelMap(container) && container.get(name) !== undefined;
}

function index(container: CelValue, key: CelValue): CelValue {
  const plain = isCelUint(key) ? key.value : key;
  if (typeof plain === "string") return field(container, plain);
  if (typeof plain === "object") throw celError("an index must be a number or a string");
  const found = isCelMap(container) ? container.get(plain) : item(container, plain);
  if (found === undefined) throw celError(`nothing is at [${plain}]`);
  return found;
}

function item(list: CelValue, place: bigint | number | boolean): CelValue | undefined {
  if (list === null) return undefined;
  if (!isCelList(list)) throw celError(`a value of type ${celType(list).name} has no items`);
  if (typeof place === "boolean" || place < 0 || !Number.isInteger(Number(place))) {
    throw celError("the index of a list must be a whole number from 0");
  }
  return list.get(Number(place));
}

function range(items: CelValue, loop: bigint): CelValue {
  if (current().unfinished.delete(loop)) current().dropped = true;
  if (isCelList(items) || isCelMap(items)) return items;
  if (items === null) throw celError("field not found: the list is null");
  throw celError(`a value of type ${celType(items).name} has no items`);
}

/** Those that start with "@" are put in by instrument.ts. No expression can spell such a name. */
export const access = [
  ...[STRING, INT, UINT, DOUBLE, BOOL].map(type =>
    celFunc("@in", [type, mapType(DYN, DYN)], BOOL, (key, map) => map.get(key) !== undefined),
  ),
  celFunc("@field", [DYN, STRING], DYN, field),
  celFunc("@has", [DYN, STRING], BOOL, has),
  celFunc("@index", [DYN, DYN], DYN, index),
  celFunc("@range", [DYN, INT], DYN, range),
  celFunc("@took", [DYN, INT], DYN, (taken, loop) => {
    if (taken !== false) current().unfinished.add(loop);
    return taken;
  }),
  celFunc("@ended", [DYN, INT], DYN, (result, loop) => {
    current().unfinished.delete(loop);
    return result;
  }),
  celFunc("@bool", [DYN], DYN, value => {
    if (typeof value === "boolean") return value;
    throw celError(`a value of type ${celType(value).name} is not true or false`);
  }),
  celFunc("@key", [DYN], DYN, key => {
    if (typeof key !== "number" && !isCelUint(key)) return key;
    throw celError("the key of a map must be text, an int or a bool");
  }),
];
