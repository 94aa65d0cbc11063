// Checks that apply other checks to parts of a status.
import { at, isRecord, listAt } from "../../../base/json";
import { pending, type Result } from "../../result";
import { all, check, type Check } from "./check";

/** Judges a part of an object as if it were the status. Pass `metadata` if its generations are the object's. */
export function judgePart(
  name: string,
  status: unknown,
  test: Check,
  metadata?: unknown,
): Result | undefined {
  const result = test({ metadata, status });
  return result && { ...result, message: `${name}: ${result.message}` };
}

/** Judges the part of the status at `key` as if it were the status. */
export function within(key: string, inner: Check): Check {
  return check(`(in status.${key}: ${inner.says})`, object =>
    judgePart(`status.${key}`, at(object, "status", key), inner, at(object, "metadata")),
  );
}

/** As `each`, but an empty list is accepted. */
export function eachIfAny(path: string, ...checks: Check[]): Check {
  const inner = all(...checks);
  return check(`(each of ${path}, if any: ${inner.says})`, object =>
    listAt(object, ...path.split("."))
      .map((part, index) => judgePart(`${path}[${index}]`, part, inner, at(object, "metadata")))
      .find(Boolean),
  );
}

/**
 * The list has entries, and each one satisfies `checks`. An entry is judged as if it were the
 * status.
 */
export function each(path: string, ...checks: Check[]): Check {
  const entries = eachIfAny(path, ...checks);
  return check(`(each of ${path}: ${all(...checks).says})`, object =>
    listAt(object, ...path.split(".")).length === 0
      ? pending("NotReady", `${path} is empty`)
      : entries(object),
  );
}

export function entriesAt(object: unknown, path: string): [string, unknown][] {
  const found = at(object, ...path.split("."));
  return isRecord(found) ? Object.entries(found) : [];
}

/** As `eachIfAny`, for a map. */
export function eachValue(path: string, ...checks: Check[]): Check {
  const inner = all(...checks);
  return check(`(each of ${path}, if any: ${inner.says})`, object =>
    entriesAt(object, path)
      .map(([key, part]) => judgePart(`${path}.${key}`, part, inner))
      .find(Boolean),
  );
}

export function hasEntries(path: string): Check {
  return check(`${path} is not empty`, each(path));
}
