// An ending as GitHub Actions shows it: error annotations, and Markdown for the step summary. Pure.
import { plainText } from "../../capabilities/base/text";
import { inert } from "./inert";
import { briefDetailsOf, detailsOf, type Finding } from "./findings";
import { isBlocking, type Standing } from "./standing";
import { about, noteOf, type Summary } from "./summary";
import { culprits, isToBlame, verdictOf, type Ending } from "./verdict";

/** GitHub shows ten error annotations for a step, and drops the rest. */
const MOST_ANNOTATIONS = 10;
/** GitHub refuses a summary of over 1 MiB. */
const MOST_SUMMARY_BYTES = 256 * 1024;
/** Of the blockers of one wait, of its other targets, and of the names under a blocker. */
const MOST_LISTED = 50;
const MARKS = { Met: "✅", Pending: "⏳", Failed: "❌" };

interface Annotation {
  title: string;
  message: string;
}

/** Workflow commands, one for each blocker. */
export function annotations(summaries: Summary[], ending: Ending, now: number): string[] {
  if (verdictOf(summaries, ending) === "Succeeded") return [];
  const all = [
    ...(ending.error ? [{ title: "waitrequest", message: plainText(ending.error) }] : []),
    ...culprits(summaries).flatMap(summary => blockersOf(summary, now)),
  ];
  return all.slice(0, MOST_ANNOTATIONS).map(({ title, message }) => {
    // The log shows only the message, so it repeats the title.
    const data = escape(inert(`${title}: ${message}`), /[%\r\n]/g);
    return `::error title=${escape(inert(title), /[%\r\n:,]/g)}::${data}`;
  });
}

function blockersOf(summary: Summary, now: number): Annotation[] {
  const { name, stage, message, trouble, findings } = summary;
  const blamed = findings.filter(({ state }) => isToBlame(stage, state));
  const annotation = (item: Standing, details: string[] = []): Annotation => ({
    title: about(name, `${plainText(item.name)} is ${item.state}`),
    message: [plainText(item.message), ...details].join("\n"),
  });
  const own = { title: about(name, stage), message: trouble ?? message ?? "no status yet" };
  const first = blamed.slice(0, MOST_ANNOTATIONS);
  return [
    ...(trouble || blamed.length === 0 ? [own] : []),
    // Different troubles come first, so that many of one kind do not use up the ten.
    ...first.map(each => annotation(each, briefDetailsOf(each, now))),
    ...first.flatMap(({ alike }) => alike.slice(0, MOST_ANNOTATIONS).map(each => annotation(each))),
  ];
}

function escape(text: string, special: RegExp): string {
  return text.replace(special, encodeURIComponent);
}

export function stepSummary(summaries: Summary[], ending: Ending, now: number): string {
  const verdict = verdictOf(summaries, ending);
  const blamed = new Set(culprits(summaries));
  const sections = [...blamed, ...summaries.filter(each => !blamed.has(each))].map(each =>
    section(each, now),
  );
  let room = MOST_SUMMARY_BYTES;
  const kept = sections.filter(text => (room -= Buffer.byteLength(text)) >= 0);
  const parts = [
    `### ${verdict === "Succeeded" ? MARKS.Met : MARKS.Failed} waitrequest: ${verdict}`,
    ...(ending.error ? [code(plainText(ending.error))] : []),
    ...kept,
    ...(kept.length < sections.length ? [`and ${sections.length - kept.length} more`] : []),
  ];
  // The file may already end in the middle of a paragraph.
  return `\n\n${parts.join("\n\n")}\n\n`;
}

function section(summary: Summary, now: number): string {
  const { name, stage, met, clock, age, place, targets, findings } = summary;
  const state = [stage, met, clock, age].filter(Boolean).join(", ");
  const blocker = (finding: Finding): string =>
    [line(finding), ...detailsOf(finding, MOST_LISTED, now).map(text => `  - ${code(text)}`)].join(
      "\n",
    );
  const others = [...targets.entries()].filter(([, target]) => !isBlocking(target));
  const list = [
    ...listed(findings, blocker),
    ...listed(others, ([at, target]) => line(target, summary.took(at))),
  ];
  const notes = [noteOf(summary), stage !== "Succeeded" && place].map(note => note && code(note));
  return [code(about(name, state)), ...notes, list.join("\n")].filter(Boolean).join("\n\n");
}

function listed<T>(items: T[], textOf: (item: T) => string): string[] {
  const rest = items.length - MOST_LISTED;
  return [...items.slice(0, MOST_LISTED).map(textOf), ...(rest > 0 ? [`- and ${rest} more`] : [])];
}

function line({ state, name, message }: Standing, took?: string): string {
  const text = `- ${MARKS[state]} ${code(plainText(name))}: ${code(plainText(message))}`;
  return took ? `${text} (took ${took})` : text;
}

/** In a code span nothing is markup, a link or a mention. Only a run of backticks as long as its own ends it. */
function code(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map(run => run.length));
  const fence = "`".repeat(longest + 1);
  return `${fence} ${text} ${fence}`;
}
