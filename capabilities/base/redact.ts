// Keeps credentials out of text that another program wrote. It may repeat what it was given.
import { uniq } from "ramda";

export const REDACTED = "[redacted]";

/** Anything shorter is part of too many words, and the gaps would give it away. */
const SHORTEST = 4;

/** How the name of a flag, a variable, a header or a parameter ends, if its value is a credential. */
const NAME =
  "(?:pass(?:word|wd|phrase)?|pwd|secret|token|(?:api|access|account|private|secret|subscription)[-_]?key|auth(?:orization)?|credentials?|cookie|sig(?:nature)?)";
const VALUE = `(?:"([^"]*)"|'([^']*)'|([^\\s&;"']+))`;

const IS_NAME = new RegExp(`${NAME}$`, "i");
const ASSIGNMENT = new RegExp(`^[\\w.-]*?${NAME}=(.+)$`, "is");
const IN_ANY_TEXT = [
  /:\/\/(?:[^\s/:]*:)?([^\s/]+)@/g,
  new RegExp(`${NAME}=${VALUE}`, "gi"),
  /\b(?:Bearer|Basic) ([\w.~+/=-]{12,})/g,
];
const IN_A_COMMAND = [
  new RegExp(`\\s--?[\\w-]{0,40}?${NAME} +(?!-)${VALUE}`, "gi"),
  new RegExp(`${NAME}"?: *(?:(?:Bearer|Basic|token) +)?${VALUE}`, "gi"),
  /\s(?:-u *|--user[= ])["']?[^\s:]*:([^\s"']+)/g,
];
/** These clients take a password under a letter that means something else to others. */
const BY_PROGRAM: [program: RegExp, flag: RegExp][] = [
  [/mysql|mariadb/, new RegExp(`\\s-p${VALUE}`, "g")],
  [/mongo|sshpass|\blogin\b/, new RegExp(`\\s-p *${VALUE}`, "g")],
  [/sqlcmd/, new RegExp(`\\s-P *${VALUE}`, "g")],
  [/(redis|valkey)-cli/, new RegExp(`\\s-a +${VALUE}`, "g")],
];

export function isCredentialName(name: string): boolean {
  // The shell keeps its directories in these two.
  return IS_NAME.test(name) && !/^(OLD)?PWD$/.test(name);
}

/** Removes each of `secrets`, in any case, and also where it is encoded for a header, a URL or JSON. */
export function redact(text: string, secrets: (string | undefined)[]): string {
  const forms = uniq(secrets.flatMap(secret => formsOf(secret?.trim() ?? "")))
    .filter(form => form.length <= text.length)
    .sort((a, b) => b.length - a.length)
    .map(form => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return forms.length > 0 ? text.replace(new RegExp(forms.join("|"), "gi"), REDACTED) : text;
}

function formsOf(secret: string): string[] {
  if (secret.length < SHORTEST || /^(true|false|none)$/i.test(secret)) return [];
  const bytes = Buffer.from(secret);
  return [
    secret,
    bytes.toString("base64").replace(/=+$/, ""),
    bytes.toString("base64url"),
    encodeURIComponent(bytes.toString()),
    new URLSearchParams({ "": secret }).toString().slice(1),
    process.getBuiltinModule("node:querystring").unescape(secret),
    JSON.stringify(secret).slice(1, -1),
  ];
}

/** Removes what looks like a credential, and those that the command `words` was given. */
export function withoutCredentials(
  text: string,
  words: string[] = [],
  env: NodeJS.ProcessEnv = {},
): string {
  const line = words.join(" ");
  const flags = BY_PROGRAM.filter(([program]) => program.test(line)).map(([, flag]) => flag);
  return redact(text, [
    ...valuesIn(text, IN_ANY_TEXT),
    ...valuesIn(line, [...IN_ANY_TEXT, ...IN_A_COMMAND, ...flags]),
    // A word of its own may hold spaces.
    ...words.map((word, index) => {
      const before = words[index - 1] ?? "";
      return /^-[\w-]+$/.test(before) && IS_NAME.test(before) ? word : ASSIGNMENT.exec(word)?.[1];
    }),
    ...Object.entries(env).flatMap(([name, value = ""]) =>
      isCredentialName(name) ? [value] : valuesIn(value, IN_ANY_TEXT),
    ),
  ]);
}

function valuesIn(text: string, patterns: RegExp[]): (string | undefined)[] {
  return patterns.flatMap(pattern => [...text.matchAll(pattern)].flatMap(match => match.slice(1)));
}

/** For errors, so it need not parse. Its user and its query can hold a password or a token. */
export function urlLabel(url: string): string {
  // This "@" ends a password with a "?" in it, or stands in a query. Either side may be secret.
  if (/[?#].*@/s.test(url)) return url.replace(/(?<=\/\/).*/s, "...");
  return url.replace(/\/\/.*@/s, "//").replace(/[?#].*/s, "");
}
