// How a release's text gets into a spec. Each place has a function that keeps it text.
import { map } from "ramda";
import type * as z from "zod";
import type { labelSelector } from "./selector-schema";
import { SyntaxProblem } from "./syntax";

type LabelSelector = z.infer<typeof labelSelector>;

export const RELEASE = "$(release)";
/** Stands in for the release while a spec is checked. It fits every place, and is as long as `RELEASE`. */
export const SAMPLE_RELEASE = "00release0";

const MOST_CHARACTERS = 1_024;

/** Comments, raw strings, other strings, selected fields, and names. Only the last can be a variable. */
const CEL_TOKENS =
  /\/\/[^\n\r]*|[bB]?[rR][bB]?("""|'''|"|')[^]*?\1|("""|'''|"|')(?:\\[^]|[^\\])*?\2|\.(?:\s|\/\/[^\n\r]*[\n\r])*\w+|\w+/g;

/** Why this text cannot be a release, if it cannot. */
export function releaseProblem(text: string): string | undefined {
  if (text.trim() === "") return "is empty";
  if (text.length > MOST_CHARACTERS) return `is over the limit of ${MOST_CHARACTERS} characters`;
  return /[\p{Cc}\p{Cs}]/u.test(text.trim()) ? "is not one line of text" : undefined;
}

/** For a place that has no syntax, and is checked afterwards, like a name. */
export function textWithRelease(text: string, release: string): string {
  return text.split(RELEASE).join(release);
}

/** In its values, which are checked afterwards. */
export function selectorWithRelease(
  selector: LabelSelector | undefined,
  release: string,
): LabelSelector | undefined {
  const value = (text: string): string => textWithRelease(text, release);
  return (
    selector && {
      matchLabels: selector.matchLabels && map(value, selector.matchLabels),
      matchExpressions: selector.matchExpressions?.map(each => ({
        ...each,
        values: each.values?.map(value),
      })),
    }
  );
}

/** In its values. A backslash escapes `\`, `,` and `=` there, so none may stand just before the release. */
export function fieldSelectorWithRelease(
  text: string | undefined,
  release: string,
): string | undefined {
  const escaped = release.replace(/[\\,=]/g, "\\$&");
  return text?.replace(/=(?:\\.|[^\\,])*/gs, value =>
    value.replace(/\\.|\$\(release\)/gs, it => (it === RELEASE ? escaped : it)),
  );
}

/** The variable `release` becomes a string, so a message shows what was compared. */
export function celWithRelease(source: string, release: string): string;
export function celWithRelease(source: string | undefined, release: string): string | undefined;
export function celWithRelease(source: string | undefined, release: string): string | undefined {
  return source?.replace(CEL_TOKENS, it => (it === "release" ? JSON.stringify(release) : it));
}

/** In the path and the query only. Throws SyntaxProblem. */
export function urlWithRelease(text: string, release: string): string {
  if (!text.includes(RELEASE) || !URL.canParse(text)) return text;
  const url = new URL(text);
  const encoded = encodeURIComponent(release);
  const path = textWithRelease(url.pathname, encoded);
  url.pathname = path;
  // No escape keeps "." or ".." from being resolved.
  if (url.pathname !== path) throw new SyntaxProblem("it would lead to another path of the URL");
  url.search = textWithRelease(url.search, encoded);
  return url.href;
}
