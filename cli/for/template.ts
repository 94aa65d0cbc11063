// kubectl's JSONPath templates: text, with paths, quoted text and ranges in braces. Pure.
import { isRecord } from "../../capabilities/base/json";
import { evaluate } from "../../capabilities/expr/jsonpath/evaluate";
import { parseJsonPath } from "../../capabilities/expr/jsonpath/parse";

type Template = (value: unknown) => string;

const BRACES = /(\{(?:"(?:\\.|[^"\\])*"|[^}"])*\})/;

export function parseTemplate(source: string): Template {
  /** The pieces of the whole, and then those of each range that is open. */
  const open: Template[][] = [[]];
  for (const [index, part] of source.split(BRACES).entries()) {
    const pieces = open.at(-1)!;
    const [, over] = /^\{\s*range\s(.*)\}$/s.exec(part) ?? [];
    if (index % 2 === 0) pieces.push(text(part));
    else if (over !== undefined) {
      const [find, body] = [finder(over), [] as Template[]];
      pieces.push(value => find(value).map(joined(body)).join(""));
      open.push(body);
    } else if (!/^\{\s*end\s*\}$/.test(part)) pieces.push(action(part.slice(1, -1)));
    else if (open.length > 1) open.pop();
    else throw new Error("an {end} has no {range}");
  }
  if (open.length > 1) throw new Error("a {range} has no {end}");
  return joined(open[0]!);
}

function joined(pieces: Template[]): Template {
  return value => pieces.map(piece => piece(value)).join("");
}

function text(part: string): Template {
  if (part.includes("{")) throw new Error('a "{" is not closed');
  return () => part;
}

function action(inside: string): Template {
  if (/^\s*"/.test(inside)) {
    const literal = String(JSON.parse(inside));
    return () => literal;
  }
  const find = finder(inside);
  return value => find(value).map(shown).join(" ");
}

function finder(source: string): (value: unknown) => unknown[] {
  // "@" and "$" stand for the current value.
  const rest = source.trim().replace(/^[@$]/, "");
  if (source.trim() && (rest === "" || rest === ".")) return value => [value];
  const path = parseJsonPath(`{${rest}}`);
  return value => evaluate(path, value, () => undefined);
}

/** Go writes the keys of a map in order. */
function shown(value: unknown): string {
  if (typeof value === "string") return value;
  return JSON.stringify(value, (_, each: unknown) =>
    isRecord(each)
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each,
  );
}
