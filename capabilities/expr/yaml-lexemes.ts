// YAML 1.2 wants the later lines of quoted text, `[...]` and `{...}` indented under their key. kubectl
// does not, and charts render them so. The library asks for no indentation at the top of a document,
// so each such value is given to a lexer of its own.
import { CST, Lexer } from "yaml";

interface Lexeme {
  source: string;
  /** Undefined for plain and block text, which can start with any sign. */
  type: ReturnType<typeof CST.tokenType> | undefined;
  /** The offset after it. */
  end: number;
}

const MARKERS: unknown[] = ["doc-mode", "flow-error-end", "scalar"];
const DEPTHS: Record<string, number> = {
  "flow-map-start": 1,
  "flow-seq-start": 1,
  "flow-map-end": -1,
  "flow-seq-end": -1,
  "flow-error-end": -Infinity,
};

/** The lexemes of `text`, for the library's parser. */
export function* lexemesOf(text: string): Generator<string> {
  let lexemes = lexFrom(text, 0);
  /** Only the first collection of a line is lexed apart, or a long line would be read over and over. */
  let lineEnd = 0;
  for (let next = lexemes.next(); !next.done; next = lexemes.next()) {
    const first = next.value;
    const start = first.end - first.source.length;
    if (depthChange(first) === 1 && start >= lineEnd) {
      const end = yield* collectionAt(text, start);
      lineEnd = text.indexOf("\n", start) + 1 || Infinity;
      // On one line it may be a key, and then the lexer must go on knowing that line's indentation.
      if (end < lineEnd) skipTo(end, lexemes);
      else lexemes = lexFrom(text, end);
    } else {
      const whole = (mayBeCut(first, text) && quotedAt(text, start)) || first;
      yield* spelt(whole);
      if (whole.end !== first.end) lexemes = lexFrom(text, whole.end);
    }
  }
}

function depthChange({ type }: Lexeme): number {
  return DEPTHS[type ?? ""] ?? 0;
}

function skipTo(end: number, lexemes: Generator<Lexeme>): void {
  let next = lexemes.next();
  while (!next.done && next.value.end < end) next = lexemes.next();
}

function* lexFrom(text: string, start: number): Generator<Lexeme> {
  let [end, isText, inDocument] = [start, false, start > 0];
  for (const source of new Lexer().lex(text.slice(start))) {
    const type: Lexeme["type"] = isText ? undefined : CST.tokenType(source);
    isText = type === "scalar";
    if (!MARKERS.includes(type)) end += source.length;
    if (type === "doc-mode" && inDocument) inDocument = false;
    else yield { source, type, end };
  }
}

/** Returns the offset after it. */
function* collectionAt(text: string, start: number): Generator<string, number> {
  let depth = 0;
  for (const lexeme of lexFrom(text, start)) {
    // At the start of the text, the caller has had this one.
    if (lexeme.type === "doc-mode") continue;
    yield* spelt(lexeme);
    depth += depthChange(lexeme);
    if (depth <= 0) return lexeme.end;
  }
  return text.length;
}

function mayBeCut({ source, type, end }: Lexeme, text: string): boolean {
  if (!type?.endsWith("quoted-scalar") || !/[\r\n]/.test(text[end] ?? "")) return false;
  return source.length < 2 || source.at(-1) !== source[0] || /['\\]/.test(source.at(-2)!);
}

/** Undefined if it does not end a line. Then a quote is missing, and the first line is the one to name. */
function quotedAt(text: string, start: number): Lexeme | undefined {
  for (const lexeme of lexFrom(text, start)) {
    const { source, type, end } = lexeme;
    if (type === "doc-mode") continue;
    const endsLine = /^[ \t]*(#|\r?\n|$)/.test(text.slice(end));
    return endsLine && source.at(-1) === source[0] ? lexeme : undefined;
  }
  return undefined;
}

/** kubectl takes `\'` in double quotes for `'`. Spaces make up the length, so that no offset moves. */
function spelt({ source, type }: Lexeme): string[] {
  if (type !== "double-quoted-scalar" || !source.includes("\\'")) return [source];
  const plain = source.replace(/\\./gs, escape => (escape === "\\'" ? "'" : escape));
  return plain === source ? [source] : [plain, " ".repeat(source.length - plain.length)];
}
