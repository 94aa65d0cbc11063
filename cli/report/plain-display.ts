// Scripts grep these lines. Say anything new on a line of its own, before the verdict.
import { fewOf, plainText } from "../../capabilities/base/text";
import type { Display } from "./display";
import { detailsOf, type Finding } from "./findings";
import { inert } from "./inert";
import { changeLine, WaitLog } from "./wait-log";
import { about, summarize, type Summary } from "./summary";
import { isToBlame } from "./verdict";
import type { Write } from "./write";

/** A log that is silent for this long says that it still waits. Some CI systems end a silent job. */
const [FIRST_SILENCE, LATER_SILENCE] = [30_000, 60_000];
/** Of the waits that say so. */
const MOST_ALIVE = 5;
/** How far back from the end of a log a reader sees. */
const IN_VIEW = 20;
const MOST_BLOCKERS = 50;

/** For logs and pipes: a line for each change that a reader can act on. */
export function plainDisplay(write: Write, quiet = false): Display {
  const logs: WaitLog[] = [];
  let inView: string[] = [];
  let written = Promise.resolve();
  let silence: { since: number; limit: number } | undefined;
  const say = (lines: string[]): void => {
    inView = [...inView, ...lines].slice(-IN_VIEW);
    if (lines.length > 0) written = write(lines.map(inert));
  };
  const logOf = (index: number): WaitLog => (logs[index] ??= new WaitLog());
  const named = ({ name }: Summary, lines: string[]): string[] =>
    lines.map(line => about(name, line));
  return {
    show({ waits, now, times }) {
      const summaries = summarize(waits, now, times);
      const lines = summaries.flatMap((summary, index) => {
        const changes = logOf(index).changes(summary, now, false);
        const standing = logOf(index).hasProgress(summary, changes) ? standingOf(summary) : [];
        return named(summary, [...changes.flat(), ...standing]);
      });
      if (lines.length > 0 || !silence) silence = { since: now, limit: FIRST_SILENCE };
      else if (Math.abs(now - silence.since) >= silence.limit) {
        silence = { since: now, limit: LATER_SILENCE };
        const waiting = summaries.filter(({ stage }) => stage === "Waiting").slice(0, MOST_ALIVE);
        lines.push(...waiting.map(each => about(each.name, verdictLine(each))));
      }
      say(lines);
    },
    close({ waits, now, times }, _, containerLogs) {
      const summaries = summarize(waits, now, times);
      const changes = summaries.map((each, at) =>
        quiet ? [] : logOf(at).changes(each, now, true),
      );
      const all = [...inView, ...summaries.flatMap((each, at) => named(each, changes[at]!.flat()))];
      const seen = new Set(containerLogs.length > 0 ? [] : all.slice(-IN_VIEW).map(unindented));
      const parts = summaries.map((summary, at) => {
        const failed = summary.stage !== "Succeeded";
        const recap = recapOf(summary, seen, now);
        const standing = failed || logOf(at).hasProgress(summary, []) ? standingOf(summary) : [];
        const news = changes[at]!.filter(([first]) => !recap.includes(first!)).flat();
        return { failed, news: named(summary, news), end: named(summary, [...recap, ...standing]) };
      });
      const worstLast = parts.toSorted((a, b) => Number(a.failed) - Number(b.failed));
      say([
        ...parts.flatMap(({ news }) => news),
        ...containerLogs,
        ...worstLast.flatMap(({ end }) => end),
      ]);
      return written;
    },
  };
}

function unindented(line: string): string {
  return line.replace(/(^|: ) +/, "$1");
}

function blamedIn({ stage, findings }: Summary): Finding[] {
  return findings.filter(({ state }) => isToBlame(stage, state));
}

/** What blocked, unless the end of the log already shows all of it. */
function recapOf(summary: Summary, seen: Set<string>, now: number): string[] {
  const blamed = blamedIn(summary);
  const shown = blamed.slice(0, MOST_BLOCKERS);
  if (shown.every(each => seen.has(about(summary.name, changeLine(each))))) return [];
  return [
    ...shown.flatMap(each => [
      changeLine(each),
      ...detailsOf(each, 10, now).map(line => `  ${line}`),
    ]),
    ...(blamed.length > shown.length
      ? [`and ${blamed.length - shown.length} more are not met`]
      : []),
    ...(summary.place && shown.length > 0 ? [summary.place] : []),
  ];
}

function standingOf(summary: Summary): string[] {
  const { age, stage, trouble } = summary;
  const lines =
    stage === "Succeeded" ? [trouble, verdictLine(summary)] : [verdictLine(summary), trouble];
  return [age, ...lines].filter(line => line !== undefined);
}

function verdictLine(summary: Summary): string {
  const { stage, met, clock } = summary;
  const details = [met, clock].filter(Boolean).join(", ");
  const cause = ["Waiting", "Succeeded"].includes(stage) ? undefined : whatBlocked(summary);
  return `${stage}${details && ` (${details})`}${cause ? `: ${cause}` : ""}`;
}

/** In brief, since the lines before it have the causes in full. */
function whatBlocked(summary: Summary): string | undefined {
  const blamed = summary.local ? blamedIn(summary) : [];
  if (blamed.length === 0) return summary.message;
  const briefs = blamed.slice(0, 3).map(({ name, message, alike, causes: [worst] }) => {
    const others = alike.length > 0 ? ` and ${alike.length} more` : "";
    const reason = worst && worst.path.length > 1 && !message.includes(worst.reason);
    return `${name}${others}: ${message}${reason ? ` (${worst.reason})` : ""}`;
  });
  return plainText(fewOf(briefs, blamed.length));
}
