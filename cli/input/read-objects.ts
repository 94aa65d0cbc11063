import type { Path } from "../../capabilities/api/field-path";
import { at, isRecord, listAt, textAt } from "../../capabilities/base/json";
import { errorText } from "../../capabilities/base/text";
import { checkCount, parseDocuments, type Document } from "./documents";
import type { Locator } from "./locator";
import type { InputFlags } from "./options";
import { inputsOf, type Input } from "./sources";

/** Where an object was read. */
export interface Origin {
  source: string;
  locator: Locator;
  /** Its place in the document, if that is a list. */
  path: Path;
}

export interface Found {
  /** An item of a list can be any JSON value. */
  value: unknown;
  origin: Origin;
}

type Refuse = (problem: string) => void;

function stop(problem: string): never {
  throw new Error(problem);
}

/**
 * The objects that the flags name, in order and with lists opened. Each -f and -k must give at least
 * one. If `refuse` returns, the other files are still read.
 */
export async function readObjects(flags: InputFlags, refuse: Refuse = stop): Promise<Found[]> {
  const found: Found[][] = [];
  for (const input of inputsOf(flags)) found.push(await objectsOf(input, refuse));
  return found.flat();
}

async function objectsOf(input: Input, refuse: Refuse): Promise<Found[]> {
  let refused = false;
  const blame = (name: string) => (error: unknown) => {
    refused = true;
    refuse(`${name}: ${errorText(error)}`);
    return [];
  };
  const files: Found[][] = [];
  for (const { name, read } of await input.sources().catch(blame(input.name))) {
    const parse = (text: string): Found[] => parseObjects(text, name);
    files.push(await read().then(parse).catch(blame(name)));
  }
  const found = files.flat();
  if (found.length === 0 && !refused) refuse(`${input.name}: it holds no objects`);
  return found;
}

export function parseObjects(text: string, source: string): Found[] {
  const found = parseDocuments(text).flatMap((each, index) => objectsIn(each, index, source));
  checkCount(found.length);
  return found;
}

function objectsIn({ value, locator }: Document, index: number, source: string): Found[] {
  if (value === null || value === undefined) return [];
  const origin = { source, locator, path: [] };
  if (Array.isArray(value)) {
    checkCount(value.length);
    return value.flatMap((item, at) => opened(item, within(origin, at)));
  }
  if (isRecord(value)) return opened(value, origin);
  throw new Error(`document ${index + 1} is not an object: save it with kubectl get -o yaml`);
}

function within(origin: Origin, ...steps: Path): Origin {
  return { ...origin, path: [...origin.path, ...steps] };
}

function opened(value: unknown, origin: Origin): Found[] {
  if (!isList(value)) return [{ value, origin }];
  checkCount(listAt(value, "items").length);
  // The API server leaves the kind off the items of a PodList.
  const kind = textAt(value, "kind")?.slice(0, -"List".length);
  const implied = kind ? { apiVersion: at(value, "apiVersion"), kind } : {};
  return listAt(value, "items").flatMap((item, index) =>
    opened(isRecord(item) ? { ...implied, ...item } : item, within(origin, "items", index)),
  );
}

/** A custom kind can end in List and have items, but then it has a name. */
function isList(value: unknown): boolean {
  const kind = textAt(value, "kind") ?? "";
  const items = at(value, "items");
  if (!Array.isArray(items) && items !== null) return false;
  return kind === "List" || (kind.endsWith("List") && !textAt(value, "metadata", "name"));
}
