// Fields that the schema does not have. Only files are held to this: a stored request may have been
// written for a later release.
import * as z from "zod";
import { isRecord } from "../base/json";
import { nearest } from "../base/nearest";
import type { FieldError } from "../targets/target";
import { fieldOf, type Path } from "./field-path";
import { bare, childOf, fieldsOf, schemaAt } from "./shape";

/** What kubectl and other tools call our fields. */
const OTHER_NAMES = new Map([
  ["labelselector", "selector"],
  ["labels", "selector"],
  ["condition", "for"],
  ["timeoutseconds", "timeout"],
  ["periodseconds", "interval"],
  ["ttl", "ttlSecondsAfterFinished"],
]);

/** Fields that are left empty are dropped, as the API server drops them. */
export function prune(root: z.ZodType, raw: unknown): { pruned: unknown; unknown: FieldError[] } {
  const unknown: FieldError[] = [];
  function visit(schema: z.ZodType | undefined, value: unknown, path: Path): unknown {
    if (Array.isArray(value) && schema && bare(schema) instanceof z.ZodArray) {
      return value.map((item, index) => visit(childOf(schema, index), item, [...path, index]));
    }
    const fields = fieldsOf(schema);
    if (!isRecord(value) || fields.size === 0) return value;
    const kept = Object.entries(value).flatMap(([key, inner]) => {
      const here = [...path, key];
      if (fields.has(key))
        return inner === null ? [] : [[key, visit(fields.get(key), inner, here)]];
      unknown.push({ field: fieldOf(here), message: advice(root, { path, key, value }) });
      return [];
    });
    return Object.fromEntries(kept);
  }
  return { pruned: visit(root, raw, []), unknown };
}

interface Stray {
  path: Path;
  key: string;
  /** The object that holds it. */
  value: Record<string, unknown>;
}

function advice(root: z.ZodType, stray: Stray): string {
  const { path, key } = stray;
  const fields = [...fieldsOf(schemaAt(root, path)).keys()];
  const plain = key.toLowerCase().replace(/[-_]/g, "");
  const same = fields.find(field => [plain, OTHER_NAMES.get(plain)].includes(field.toLowerCase()));
  const meant = same ?? nearest(key, fields) ?? fields.find(it => it === OTHER_NAMES.get(plain));
  if (!meant && fields.includes("matchLabels"))
    return "is not a field; put labels under matchLabels";
  const home = same ? undefined : homeOf(root, stray, Boolean(meant));
  if (home)
    return `does not go here; move it ${home.length ? `under ${fieldOf(home)}` : "to the top"}`;
  return `is not a field; ${meant ? `did you mean ${meant}?` : `the fields here are ${fields.join(", ")}`}`;
}

/** A neighbour that has a field of this name: wrong indentation puts a field a level in or out. */
function homeOf(root: z.ZodType, { path, key, value }: Stray, close: boolean): Path | undefined {
  const fields = [...fieldsOf(schemaAt(root, path)).keys()];
  const inside = fields.filter(child => child in value).map(child => [...path, child]);
  const around = path.map((_, index) => path.slice(0, path.length - 1 - index));
  const absent = fields.flatMap(child => [
    [...path, child],
    [...path, child, 0],
  ]);
  const has = (place: Path): boolean => fieldsOf(schemaAt(root, place)).has(key);
  const far = close || path.length === 0 ? [] : absent.filter(has).slice(0, 1);
  return [...inside, ...around.filter(place => place.length > 0 || key === "spec"), ...far].find(
    has,
  );
}
