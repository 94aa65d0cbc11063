// Keeps a CI runner from taking text for a command. A runner also reads the output of a container
// that has none of its variables, so this does not depend on them.

/** The start of a command that is obeyed anywhere in a line. */
const ANYWHERE = new RegExp(
  [
    /##(?=\w*\[)/, // GitHub's ##[name], Azure's ##vso[name], ##teamcity[name], ##octopus[name]
    /section_(?=(?:start|end):\d)/, // GitLab
    /travis_(?=(?:fold|time):)/,
    /SPINNAKER_(?=PROPERTY_|CONFIG_JSON)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);

/** Obeyed at the start of a line: GitHub's `::name::`, and Buildkite's `--- group` and its kin. */
const LEADING = /^[^\S\r\n]*(?::(?=:)|([-+~^])(?=\1\1\s))/gm;

/** Breaks each command with a space. */
export function inert(text: string): string {
  return text.replace(LEADING, "$& ").replace(ANYWHERE, "$& ");
}

/** The same for text in JSON's quotes, where an escape breaks a command and keeps the value. */
export function inertQuoted(text: string): string {
  const escaped = (last: string): string => `\\u00${last.charCodeAt(0).toString(16)}`;
  return text.replace(ANYWHERE, start => start.slice(0, -1) + escaped(start.slice(-1)));
}

/** One line of JSON, which parses to the value unchanged. */
export function inertJson(value: object): string {
  return inertQuoted(JSON.stringify(value));
}
