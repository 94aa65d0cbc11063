// The likely cause of a YAML syntax error, and its fix.
const FIXES: [inLine: RegExp, fix: string][] = [
  [/^[ -]*\t/, "indent with spaces, not tabs"],
  [/^\s*\/\//, "a comment starts with #"],
  [/\{\{/, "if this is a template, render it first"],
  [/^(<{7}|={7}|>{7})/, "resolve the merge conflict"],
  [/^\s*```/, "remove the Markdown fence"],
  [/\u00a0/, "replace its no-break spaces with plain ones"],
  [/^[^:]*: +([*!@%`]|[^"'{[\s].*: )/, "put the value in quotes"],
];

/** `noticed` counts lines from 0. */
export function syntaxProblem(
  text: string,
  noticed: number,
  kind: string,
  format = "YAML",
): string {
  const lines = text.split("\n", noticed + 2);
  // The parser often notices a fault a line away from it.
  const found = [noticed, noticed - 1, noticed + 1].flatMap(line =>
    FIXES.filter(([inLine]) => inLine.test(lines[line] ?? "")).map(([, fix]) => ({ line, fix })),
  );
  const usual = "check the indentation, colons, commas, quotes and brackets here and just above";
  const { line, fix } = found[0] ?? { line: noticed, fix: usual };
  return `line ${line + 1}: not valid ${format} (${kind}): ${fix}`;
}
