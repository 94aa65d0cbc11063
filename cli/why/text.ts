// Root causes as trees of text. Pure.
import { groupBy } from "ramda";
import { plainText } from "../../capabilities/base/text";
import { formatDuration } from "../../capabilities/expr/duration";
import { isRequest, type Cause } from "../../capabilities/readiness/causes/cause";
import { MOST_ALIKE } from "../report/alike";
import { paint, wrap } from "../report/terminal";
import { labelOf, type Branch, type Tree } from "./trees";

export interface Page {
  /** Both are Infinity for a file or a CI log. */
  columns: number;
  rows: number;
  colour: boolean;
  now: number;
}

/** Of the text of a branch, however deep it stands. */
const NARROWEST = 20;
const UNITS = [86_400_000, 3_600_000, 60_000, 1000];

/** `logs` has the lines that go under each of the first trees. */
export function textOf(trees: Tree[], logs: string[][], page: Page): string[] {
  const sections = trees.map((tree, index) => [
    ...headingOf(tree, page),
    ...branchLines(tree.blocks, "  ", page),
    ...(logs[index] ?? []).map(line => `  ${line}`),
  ]);
  const lines = sections.flatMap((section, index) => (index > 0 ? ["", ...section] : section));
  // The prompt takes a row.
  if (lines.length < page.rows || !trees[0]) return lines;
  const which = trees.length > 1 ? `The widest of ${trees.length} root causes` : "The root cause";
  return [...lines, "", `${which}, again:`, ...headingOf(trees[0], page)];
}

/** A request that has ended keeps what its target said at the time, so its phase comes first. */
export function messageOf({ object, message, path }: Cause): string {
  const phase = path.at(-1)!.message;
  const isKnown = !isRequest(object) || message.includes(phase) || phase === "not started";
  return plainText(isKnown ? message : `${phase}; ${message}`);
}

/** Never cut, since its end often names the fix. */
function headingOf({ cause, count }: Tree, page: Page): string[] {
  const label = paint("bold", plainText(labelOf(cause.object)), page);
  const name = count > 1 ? `${label} and ${count - 1} more` : label;
  const message =
    paint("red", messageOf(cause).replace(/(?<!\.)\.$/, ""), page) + ageOf(cause, page.now);
  if (wrap(`${name}  ${message}`, page.columns).length === 1) return [`${name}  ${message}`];
  return [...wrap(name, page.columns), ...wrap(message, page.columns - 2).map(line => `  ${line}`)];
}

function ageOf({ since = "" }: Cause, now: number): string {
  const age = now - Date.parse(since);
  const unit = UNITS.find(each => age >= each);
  return unit ? `, for ${formatDuration(age - (age % unit))}` : "";
}

function branchLines(branches: Branch[], indent: string, page: Page): string[] {
  const kinds = Object.values(groupBy(({ object }) => ` ${object.kind}`, branches)) as Branch[][];
  const rows = kinds.flatMap(same =>
    same.length > MOST_ALIKE
      ? [{ text: folded(same), blocks: [] }]
      : same.map(branch => ({ text: rowOf(branch, page), blocks: branch.blocks })),
  );
  return rows.flatMap(({ text, blocks }, index) => {
    const [mark, rail] = index === rows.length - 1 ? ["└ ", "  "] : ["├ ", "│ "];
    const lines = wrap(text, Math.max(NARROWEST, page.columns - indent.length - mark.length));
    return [
      ...lines.map((line, at) => indent + (at === 0 ? mark : rail) + line),
      ...branchLines(blocks, `${indent}${rail}  `, page),
    ];
  });
}

function rowOf({ object, message }: Branch, page: Page): string {
  // The rest of an Application's or a pod's message is about the cause, which stands above it.
  const state = /^(?:status\.health\.status is |(?=Unschedulable:))(\w+)/.exec(message)?.[1];
  return `${plainText(labelOf(object))}  ${paint("dim", plainText(state ?? message, 120), page)}`;
}

/** Like `31 WaitRequests in 31 namespaces, which hold 2 pods`. */
function folded(branches: Branch[]): string {
  const objects = branches.map(({ object }) => object);
  const namespaces = new Set(objects.flatMap(({ namespace }) => namespace ?? []));
  const [only] = namespaces;
  const place = namespaces.size > 1 ? ` in ${namespaces.size} namespaces` : only && ` in ${only}`;
  const all = new Set(branches);
  for (const { blocks } of all) for (const each of blocks) all.add(each);
  const held = countsOf([...all].slice(branches.length));
  return plainText(`${countsOf(branches)}${place ?? ""}${held && `, which hold ${held}`}`);
}

function countsOf(branches: Branch[]): string {
  const counts = new Map<string, number>();
  for (const { object } of branches) counts.set(object.kind, (counts.get(object.kind) ?? 0) + 1);
  const parts = [...counts].map(([kind, count]) => counted(count, kind === "Pod" ? "pod" : kind));
  return parts.length > 1 ? `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}` : parts.join("");
}

export function counted(count: number, noun: string): string {
  if (count === 1) return `1 ${noun}`;
  return `${count} ${noun.replace(/(?<=[^aeiou])y$/, "ie").replace(/(ss|x|ch|sh)$/, "$1e")}s`;
}
