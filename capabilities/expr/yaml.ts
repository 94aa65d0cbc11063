// YAML as kubectl reads it. An error names the line, and quotes nothing: the text may hold secrets.
import { Composer, isAlias, Parser, Schema, visit } from "yaml";
import type { CST, Document, ScalarTag } from "yaml";
import { lexemesOf } from "./yaml-lexemes";

const MOST_DEPTH = 200;
/** Of one document, whose syntax tree takes about 200 bytes for each. A line has about 8. */
const MOST_TOKENS = 2_000_000;
/** Of one document. The library searches them all for each alias. */
const MOST_ALIASES = 10_000;

/** kubectl takes YAML 1.1's `yes`, `010` and `1_000`, but leaves dates, `1:30`, `.` and `e2` as text. */
const SCALARS = (new Schema({ schema: "yaml-1.1" }).tags as ScalarTag[])
  .filter(({ tag, format }) => /:(bool|int|float)$/.test(tag) && format !== "TIME")
  .map(tag =>
    tag.tag.endsWith("bool")
      ? tag
      : { ...tag, test: RegExp(`^(?=[-+]?\\.?\\d)${tag.test!.source}`) },
  );

const OPTIONS = {
  schema: "core",
  customTags: (core: unknown[]) => [...SCALARS, ...core] as ScalarTag[],
  resolveKnownTags: false,
  merge: true,
  uniqueKeys: false,
  logLevel: "error",
} as const;

export class YamlError extends Error {
  constructor(
    /** From 1. */
    readonly line: number,
    /** Like "bad indent". */
    readonly kind: string,
  ) {
    super(`line ${line} is not valid YAML`);
  }
}

export function breaksIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** One at a time, so that a long file's syntax trees are not all in memory. They may have errors. */
export function yamlDocuments(text: string): Iterable<Document.Parsed> {
  return new Composer(OPTIONS).compose(tokensOf(text));
}

function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  let [tokens, aliases] = [0, 0];
  for (const lexeme of lexemesOf(text)) {
    for (const finished of parser.next(lexeme)) {
      if (finished.type === "document") [tokens, aliases] = [0, 0];
      yield finished;
    }
    if (parser.stack.length > MOST_DEPTH) throw tooDeep();
    if (++tokens > MOST_TOKENS) {
      throw new Error(
        "a document is over the limit of 2 million YAML tokens: split it, or use JSON",
      );
    }
    if (/^[*&]/.test(lexeme) && ++aliases > MOST_ALIASES) throw tooManyAliases();
  }
  yield* parser.end();
}

/** The value of a document of `text`. */
export function valueOf(document: Document.Parsed, text: string): unknown {
  const fault = (offset: number, kind: string): Error =>
    new YamlError(breaksIn(text.slice(0, offset)) + 1, kind);
  // kubectl needs no space before a comment that follows a quote or a bracket.
  const error = document.errors.find(
    ({ code, pos }) =>
      code !== "MISSING_CHAR" || !/^["'\]}]#/.test(text.slice(pos[0] - 1, pos[0] + 1)),
  );
  if (error) throw fault(error.pos[0], error.code.toLowerCase().replaceAll("_", " "));
  try {
    return document.toJS({ maxAliasCount: MOST_ALIASES });
  } catch (cause) {
    const stray = strayAlias(document);
    if (stray !== undefined) throw fault(stray, "an alias with no anchor");
    if (cause instanceof ReferenceError || cause instanceof RangeError) throw tooManyAliases();
    throw fault(document.range[0], "a merge of something other than a map");
  }
}

/** The offset of the first alias that has no anchor, such as a bare password that starts with `*`. */
function strayAlias(document: Document.Parsed): number | undefined {
  const anchors = new Set<string | undefined>();
  let offset: number | undefined;
  visit(document, {
    Node(_, node) {
      if (!isAlias(node)) anchors.add(node.anchor);
      else if (!anchors.has(node.source)) offset ??= node.range?.[0];
    },
  });
  return offset;
}

/** The first document's value, or undefined if there is none. */
export function parseYaml(text: string): unknown {
  const [document] = yamlDocuments(text);
  return document && bounded(valueOf(document, text), text.length).value;
}

/** What aliases may add to a file. */
const MOST_ADDED = 16 * 2 ** 20;

/**
 * Refuses a value that later code could not walk: one too deep, or far larger than the `length` of
 * its text. `size` is about its length as JSON, and counts on from `before`.
 */
export function bounded(
  value: unknown,
  length: number,
  before = 0,
): { value: unknown; size: number } {
  let size = before;
  function walk(each: unknown, depth: number): void {
    size += 1 + (typeof each === "string" ? each.length : 0);
    if (size > length + MOST_ADDED) {
      throw new Error("its aliases expand to over the limit of 16 MiB: lower the alias count");
    }
    if (typeof each !== "object" || each === null) return;
    if (depth > MOST_DEPTH) throw tooDeep(", or an anchor contains itself");
    if (Array.isArray(each)) return each.forEach(item => walk(item, depth + 1));
    for (const [key, inner] of Object.entries(each)) {
      size += key.length;
      walk(inner, depth + 1);
    }
  }
  walk(value, 1);
  return { value, size };
}

function tooDeep(or = ""): Error {
  return new Error(`it is nested too deeply, over the limit of ${MOST_DEPTH} levels${or}`);
}

function tooManyAliases(): Error {
  return new Error("a document is over the limit of 10,000 aliases: lower the alias count");
}
