// JSON as CEL values, converted only where an expression looks.
import { celList, celMap, type CelInput, type CelValue } from "@bufbuild/cel";
import { at } from "../../base/json";
import type { Spend } from "../budget";
import { WholeDouble } from "../doubles";
import type { Evaluation } from "./evaluation";

type Convert = (json: unknown) => CelValue;

/** One for each evaluation, so that nothing converted outlives it. */
export function converter({ spend, rounded }: Evaluation): Convert {
  const converted = new Map<object, CelValue>();
  const convert: Convert = json => {
    if (typeof json === "number") return numberOf(json, rounded);
    if (typeof json === "string" || typeof json === "boolean") return json;
    if (typeof json !== "object" || json === null) return null;
    if (json instanceof WholeDouble) return json.value;
    let value = converted.get(json);
    if (!value) {
      spend(4);
      value = Array.isArray(json) ? lazyList(json, convert) : lazyMap(json, convert, spend);
      converted.set(json, value);
    }
    return value;
  };
  return convert;
}

function numberOf(value: number, rounded: Set<unknown>): bigint | number {
  if (!Number.isInteger(value) || Math.abs(value) > 2 ** 63) return value;
  // JSON.parse rounds the largest int64 up.
  const whole = value === 2 ** 63 ? 2n ** 63n - 1n : BigInt(value);
  if (!Number.isSafeInteger(value)) rounded.add(whole);
  return whole;
}

function lazyList(items: unknown[], convert: Convert): CelValue {
  const view = new Proxy(items, {
    get: (_, key): unknown =>
      key in Array.prototype ? Reflect.get(items, key) : convert(Reflect.get(items, key)),
  });
  return celList(view as CelInput[]);
}

function lazyMap(record: object, convert: Convert, spend: Spend): CelValue {
  let whole: Map<string, CelValue> | undefined;
  const all = (): Map<string, CelValue> => {
    if (whole) return whole;
    const keys = Object.keys(record);
    spend(keys.length * 3);
    return (whole = new Map(keys.map(key => [key, convert(at(record, key))])));
  };
  return celMap(new LazyMap(record, convert, all));
}

/** Reads one key without touching the others. */
class LazyMap implements ReadonlyMap<string, CelValue> {
  constructor(
    private readonly record: object,
    private readonly convert: Convert,
    private readonly all: () => Map<string, CelValue>,
  ) {}

  get(key: unknown): CelValue | undefined {
    const found = typeof key === "string" ? at(this.record, key) : undefined;
    return found === undefined ? undefined : this.convert(found);
  }
  has(key: unknown): boolean {
    return this.get(key) !== undefined;
  }
  get size(): number {
    return this.all().size;
  }
  keys(): MapIterator<string> {
    return this.all().keys();
  }
  values(): MapIterator<CelValue> {
    return this.all().values();
  }
  entries(): MapIterator<[string, CelValue]> {
    return this.all().entries();
  }
  forEach(visit: (value: CelValue, key: string, map: Map<string, CelValue>) => void): void {
    this.all().forEach(visit);
  }
  [Symbol.iterator](): MapIterator<[string, CelValue]> {
    return this.entries();
  }
}
