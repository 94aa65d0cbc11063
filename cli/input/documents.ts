// Text to JSON values, read as kubectl reads it.
import { bounded, breaksIn, valueOf, yamlDocuments, YamlError } from "../../capabilities/expr/yaml";
import { syntaxProblem } from "../../capabilities/expr/yaml-advice";
import { withoutHelmProgress } from "./helm-output";
import { locator, repeatedKeys, type Locator } from "./locator";
import { listPieces } from "./saved-list";

export interface Document {
  /** Null if the document is empty. */
  value: unknown;
  locator: Locator;
}

/** A cluster is meant for 150,000 pods. */
const MOST_OBJECTS = 200_000;
/** An empty one takes 2 bytes as text, and 60 in memory. */
const MOST_JSON_COLLECTIONS = 3_000_000;

export function checkCount(objects: number): void {
  if (objects > MOST_OBJECTS) throw new Error("it is over the limit of 200,000 objects: split it");
}

export function parseDocuments(text: string): Document[] {
  const documents: Document[] = [];
  let size = 0;
  for (const document of jsonDocuments(text) ?? yamlFile(withoutHelmProgress(text))) {
    ({ size } = bounded(document.value, text.length, size));
    checkCount(documents.push(document));
  }
  return documents;
}

/** Objects or arrays one after another, as jq writes them. Undefined for anything else. */
function jsonDocuments(text: string): Document[] | undefined {
  if (!/^\s*[{[]/.test(text)) return undefined;
  const documents: Document[] = [];
  let [start, linesBefore] = [0, 0];
  for (const end of valueEnds(text)) {
    const piece = text.slice(start, end);
    try {
      documents.push({ value: JSON.parse(piece), locator: locator(piece, linesBefore) });
    } catch {
      // YAML can start with a bracket too, and its errors have line numbers.
      return undefined;
    }
    checkCount(documents.length);
    [start, linesBefore] = [end, linesBefore + breaksIn(piece)];
  }
  return text.slice(start).trim() === "" ? documents : undefined;
}

function* valueEnds(text: string): Generator<number> {
  let [depth, opened] = [0, 0];
  for (const { 0: token, index } of unquoted(text, /\\.|["{}[\]]/g)) {
    if (token === "{" || token === "[") [depth, opened] = [depth + 1, opened + 1];
    if (opened > MOST_JSON_COLLECTIONS) {
      throw new Error("it is over the limit of 3 million JSON objects and arrays: split it");
    }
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

function* yamlFile(text: string): Generator<Document> {
  refuseJsonComment(text);
  const [head = "", ...pieces] = listPieces(text) ?? ["", text];
  let linesBefore = breaksIn(head);
  for (const piece of pieces) {
    try {
      yield* yamlPiece(piece, linesBefore);
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      throw new Error(
        syntaxProblem(text, linesBefore + error.line - 1, error.kind, "YAML or JSON"),
      );
    }
    linesBefore += breaksIn(piece);
  }
}

function* yamlPiece(text: string, firstLine: number): Generator<Document> {
  let [start, linesBefore] = [0, firstLine];
  for (const document of yamlDocuments(text)) {
    const value = valueOf(document, text);
    // Two objects with no `---` between them parse as one, and the first would be lost without a word.
    const repeated = repeatedKeys(document.contents);
    const [joined] = repeated;
    if (joined && ["kind", "metadata"].every(name => repeated.some(({ key }) => key === name))) {
      const line = firstLine + breaksIn(text.slice(0, joined.offset)) + 1;
      throw new Error(`line ${line}: ${joined.key} is given twice: put --- between objects`);
    }
    const own = text.slice(start, document.range[2]);
    yield { value, locator: locator(own, linesBefore) };
    [start, linesBefore] = [document.range[2], linesBefore + breaksIn(own)];
  }
}
