// Puts a release into the label values of a PromQL query. Nothing else of the query is parsed.
import { RELEASE, textWithRelease } from "./release";

/** Comments, the three kinds of string, operators, and any other character. */
const TOKENS = /#[^\r\n]*|`[^`]*`?|"(?:\\[^]|[^"\\])*"?|'(?:\\[^]|[^'\\])*'?|[=!<>][=~]?|\S/g;
/** An escape that is cut short takes the `$` with it, since the release would complete it. */
const IN_A_STRING = /\\(?:x\w?|u\w{0,3}|U\w{0,7}|\d{1,2})\$|\\[^]|\$\(release\)/g;
/** Likewise for the parts of an RE2 pattern in which text is not just text: quotes, escapes, classes, counts and flags. */
const IN_A_PATTERN =
  /\\Q[^]*?(?:\\E|$)|\\[xpP\d]\{?\w*\$?|\\[^]|\[\^?\]?(?:\[:\^?\w+:\]|\\[^]|[^\]])*\]?|(?:\{[\d,]*|\(\?[\w<-]*)\$|\$\(release\)/g;

/** Fills in `$(release)` where it is text in a matcher's value, and leaves it anywhere else. */
export function promqlWithRelease(query: string, release: string): string {
  let [previous, inSelector] = ["", false];
  return query.replace(TOKENS, token => {
    if (token.startsWith("#")) return token;
    const operator = previous;
    previous = token;
    if (token === "{" || token === "}") inSelector = token === "{";
    const isValue = inSelector && ["=", "!=", "=~", "!~"].includes(operator);
    return (isValue && token.includes(RELEASE) && filled(token, release, operator)) || token;
  });
}

/** Undefined if the release would not be text there. */
function filled(literal: string, release: string, operator: string): string | undefined {
  const [quote = "", text] = [literal[0], literal.slice(1, -1)];
  if (!literal.endsWith(quote)) return undefined;
  // A raw string has no way to hold a backquote.
  if (quote === "`") return filled(JSON.stringify(text), release, operator);
  if (!standsAlone(text, IN_A_STRING)) return undefined;
  const escaped = (value: string): string =>
    value.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`);
  if (!operator.endsWith("~")) return textWithRelease(literal, escaped(release));
  if (!standsAlone(text.replaceAll("\\\\", "\\"), IN_A_PATTERN)) return undefined;
  const pattern = escaped(release.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  // Without the group, a quantifier would be about its last character.
  return literal.replace(/\$\(release\)([*+?{]?)/g, (_, quantifier: string) =>
    quantifier ? `(?:${pattern})${quantifier}` : pattern,
  );
}

/** Whether each `$(release)` is a token of its own. */
function standsAlone(text: string, tokens: RegExp): boolean {
  const alone = text.match(tokens)?.filter(token => token === RELEASE) ?? [];
  return alone.length === text.split(RELEASE).length - 1;
}
