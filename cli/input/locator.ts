// Where each field of a document is. It costs a second parse, so it is made only when it is asked for.
import { once } from "ramda";
import { isMap, isNode, isSeq, LineCounter } from "yaml";
import type { Path } from "../../capabilities/api/field-path";
import { yamlDocuments } from "../../capabilities/expr/yaml";

export interface Repeat {
  path: Path;
  line: number;
}

/** Finds fields in the text of one value. It holds on to the text, and not to the value. */
export interface Locator {
  /** The line of the field, or else of the nearest one around it. */
  lineOf(path: Path): number | undefined;
  /** The keys that are given twice under `path`, of which the last has won. */
  repeats(path: Path): Repeat[];
}

interface Place {
  offset: number;
  children: Map<string | number, Place>;
  /** The keys that are given again, with their offsets. */
  again: [key: string, offset: number][];
}

/** The keys of a map that are given again, with their offsets. */
export function repeatedKeys(node: unknown): { key: string; offset: number }[] {
  return placeOf(node, offsetOf(node), 1).again.map(([key, offset]) => ({ key, offset }));
}

const offsetOf = (node: unknown): number => (isNode(node) && node.range?.[0]) || 0;

function placeOf(node: unknown, offset: number, depth = Infinity): Place {
  const place: Place = { offset, children: new Map(), again: [] };
  if (depth === 0) return place;
  if (isSeq(node)) {
    node.items.forEach((item, at) =>
      place.children.set(at, placeOf(item, offsetOf(item), depth - 1)),
    );
  }
  for (const { key, value } of isMap(node) ? node.items : []) {
    const name = String(key);
    if (place.children.has(name) && !name.includes("<<")) place.again.push([name, offsetOf(key)]);
    place.children.set(name, placeOf(value, offsetOf(key), depth - 1));
  }
  return place;
}

export function locator(text: string, linesBefore: number): Locator {
  const parsed = once(() => outlineOf(text));
  const lineAt = (offset: number): number => linesBefore + parsed()!.lines.linePos(offset).line;
  function repeatsIn(place: Place, path: Path): Repeat[] {
    return [
      ...place.again.map(([key, offset]) => ({ path: [...path, key], line: lineAt(offset) })),
      ...[...place.children].flatMap(([step, child]) => repeatsIn(child, [...path, step])),
    ];
  }
  /** The places on the way, as far as they exist. */
  function along(path: Path): Place[] {
    const places = [parsed()?.root];
    for (const step of path) places.push(places.at(-1)?.children.get(step));
    return places.filter(place => place !== undefined);
  }
  return {
    lineOf(path) {
      const place = along(path).at(-1);
      return place && lineAt(place.offset);
    },
    repeats(path) {
      const place = along(path)[path.length];
      return place ? repeatsIn(place, []) : [];
    },
  };
}

function outlineOf(text: string): { root: Place; lines: LineCounter } | undefined {
  try {
    const [document] = yamlDocuments(text);
    const lines = new LineCounter();
    for (const { index } of text.matchAll(/^/gm)) {
      if (index === 0 || text[index - 1] === "\n") lines.addNewLine(index);
    }
    return { root: placeOf(document?.contents, offsetOf(document?.contents)), lines };
  } catch {
    // JSON may be longer than YAML's limit. Its problems are told without a line.
    return undefined;
  }
}
