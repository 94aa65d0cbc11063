// Text to JSON values, read as kubectl reads it.
import { YAMLException } from "js-yaml";
import { once } from "ramda";
import type { Path } from "../../capabilities/api/field-path";
import { aliasGuard } from "./aliases";
import { Outline, type Repeat } from "./outline";
import { loadYaml } from "./yaml";

/** Finds fields in the text of one value. It holds on to the text, and not to the value. */
export interface Locator {
  lineOf(path: Path): number | undefined;
  /** The keys that are given twice under `path`, of which the last has won. */
  repeats(path: Path): Repeat[];
}

export interface Document {
  /** Null if the document is empty. */
  value: unknown;
  locator: Locator;
}

const DEEPEST_REPEAT = 10;

export function parseDocuments(text: string): Document[] {
  return jsonDocuments(text) ?? yamlDocuments(text);
}

/** Objects or arrays one after another, as jq writes them. Undefined for anything else. */
function jsonDocuments(text: string): Document[] | undefined {
  if (!/^\s*[{[]/.test(text)) return undefined;
  const documents: Document[] = [];
  let [start, linesBefore] = [0, 0];
  try {
    for (const end of valueEnds(text)) {
      const piece = text.slice(start, end);
      documents.push({
        value: JSON.parse(piece),
        locator: locator(outlineOf(piece), 0, linesBefore),
      });
      [start, linesBefore] = [end, linesBefore + breaksIn(piece)];
    }
  } catch {
    // YAML can start with a bracket too, and its errors have line numbers.
    return undefined;
  }
  return text.slice(start).trim() === "" ? documents : undefined;
}

function* valueEnds(text: string): Generator<number> {
  let depth = 0;
  for (const { 0: token, index } of unquoted(text, /\\.|["{}[\]]/g)) {
    if (token === "{" || token === "[") depth++;
    if ((token === "}" || token === "]") && --depth === 0) yield index + 1;
  }
}

/** The matches outside JSON's strings. `tokens` must also match quotes and escapes. */
function* unquoted(text: string, tokens: RegExp): Generator<RegExpExecArray> {
  let quoted = false;
  for (const match of text.matchAll(tokens)) {
    if (match[0] === '"') quoted = !quoted;
    else if (!quoted) yield match;
  }
}

/** YAML would take a comment in JSON for part of a key or a value. */
function refuseJsonComment(text: string): void {
  if (!/^\s*(\/[/*]|[{[][\s{[]*("|\/[/*]))/.test(text)) return;
  for (const { 0: token, index } of unquoted(text, /\\.|"|(?<![:/])\/[/*]/g)) {
    if (!token.startsWith("/")) continue;
    const line = breaksIn(text.slice(0, index)) + 1;
    throw new Error(
      `line ${line}: JSON has no comments: remove this ${token} comment, or use YAML`,
    );
  }
}

function yamlDocuments(text: string): Document[] {
  refuseJsonComment(text);
  const outline = outlineOf(text);
  try {
    return yamlValues(text).map((value, index) => ({ value, locator: locator(outline, index) }));
  } catch (error) {
    if (error instanceof RangeError) throw new Error("it is nested too deeply", { cause: error });
    throw error instanceof YAMLException ? new Error(syntaxProblem(text, error)) : error;
  }
}

function yamlValues(text: string): unknown[] {
  const load = (lastKeyWins: boolean): unknown[] =>
    loadYaml(text, { lastKeyWins, listener: text.includes("&") ? aliasGuard() : undefined });
  try {
    return load(false);
  } catch (error) {
    if (!(error instanceof YAMLException && error.reason.startsWith("duplicated"))) throw error;
  }
  const values = load(true);
  // Two objects with no `---` between them parse as one, and the first would be lost without a word.
  const outline = new Outline(text);
  const [joined] = values.flatMap((_, index) => outline.repeats([index], 0));
  if (!joined) return values;
  throw new Error(`line ${joined.line}: ${joined.path[0]} is given twice: put --- between objects`);
}

const FIXES: [inLine: RegExp, fix: string][] = [
  [/^[ -]*\t/, "indent with spaces, not tabs"],
  [/^\s*\/\//, "a comment starts with #"],
  [/\{\{/, "if this is a template, render it first"],
  [/^(<{7}|={7}|>{7})/, "resolve the merge conflict"],
  [/^\s*```/, "remove the Markdown fence"],
  [/\u00a0/, "replace its no-break spaces with plain ones"],
  [/^[^:]*: +([*!@%`]|[^"'{[\s].*: )/, "put the value in quotes"],
];

function syntaxProblem(text: string, { reason, mark }: YAMLException): string {
  const lines = text.split("\n", mark.line + 1);
  // The parser often notices a fault only on the line after it.
  const found = [mark.line, mark.line - 1].flatMap(line =>
    FIXES.filter(([inLine]) => inLine.test(lines[line] ?? "")).map(([, fix]) => ({ line, fix })),
  );
  const usual = "check the indentation, colons, commas, quotes and brackets here and just above";
  const { line, fix } = found[0] ?? { line: mark.line, fix: usual };
  // A bare password that starts with * or ! reads as an alias or a tag, which the parser quotes.
  const kind = reason.replace(/ ?(["!]|: ).*/s, "");
  return `line ${line + 1}: not valid YAML or JSON (${kind}): ${fix}`;
}

function outlineOf(text: string): () => Outline | undefined {
  return once(() => {
    try {
      return new Outline(text);
    } catch {
      // JSON that is not also YAML has its errors told without a line.
      return undefined;
    }
  });
}

function locator(outline: () => Outline | undefined, index: number, linesBefore = 0): Locator {
  return {
    lineOf(path) {
      const line = outline()?.lineOf([index, ...path]);
      return line && line + linesBefore;
    },
    repeats: path =>
      (outline()?.repeats([index, ...path], DEEPEST_REPEAT) ?? []).map(repeat => ({
        ...repeat,
        line: repeat.line + linesBefore,
      })),
  };
}

function breaksIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
