// YAML's syntax tree takes 50 times its text, and `kubectl get -A -o yaml` writes one List of many MiB.
import { at } from "../../capabilities/base/json";
import { parseYaml } from "../../capabilities/expr/yaml";

const LARGE = 2 ** 20;

/**
 * A large List as pieces that add up to the start of `text`: its head, then each item as a list of
 * one. Undefined for anything else, and if an item might refer to another's anchor.
 */
export function listPieces(text: string): string[] | undefined {
  const start = text.length > LARGE && /^items:\n(?=( *)- )/m.exec(text);
  if (!start || /[-:[,] +&[\w-]+\s|\n(---|\.\.\.)\s/.test(text)) return undefined;
  const head = text.slice(0, start.index + start[0].length);
  const rest = text.slice(head.length);
  const end = rest.search(/\n[^\s#-]|$/) + 1;
  try {
    const around = parseYaml(head + rest.slice(end));
    if (at(around, "kind") !== "List" || at(around, "items") !== null) return undefined;
  } catch {
    // The whole text has the same fault, at its true line.
    return undefined;
  }
  return [head, ...rest.slice(0, end).split(RegExp(`(?<=\n)(?=${start[1]}- )`))];
}
