// Lays waits out for a terminal of a given size. Pure.
import { plainText } from "../../capabilities/base/text";
import { NOT_STARTED } from "../../capabilities/engine/run-status";
import { detailsOf } from "./findings";
import { isBlocking, type Standing } from "./standing";
import { noteOf, type Summary } from "./summary";
import { paint, wrap, type Style } from "./terminal";

export interface Canvas {
  columns: number;
  rows: number;
  colour: boolean;
  /** The mark of whatever is still pending. */
  spinner: string;
}

/** Lines that stay together. When room is short, the lowest ranks are kept. */
interface Block {
  lines: string[];
  rank: number;
  /** How many things it stands for, if not one. */
  count?: number;
}

/** How much is said of one wait. */
interface Detail {
  now: number;
  /** How many blockers get lines, and how many names or causes go under one. */
  blockers: number;
  names: number;
  /** Whether the targets that do not block get lines. */
  others: boolean;
}

const RANK = { failed: 0, pending: 1, notStarted: 2, met: 3 };
/** With less room than this beside the names, messages are not aligned. */
const NARROWEST_MESSAGE = 40;
const [FEW, MANY] = [3, 50];

/** It never has more lines than the canvas has rows. */
export function frame(summaries: Summary[], canvas: Canvas, now: number): string[] {
  const detail = { now, blockers: canvas.rows, names: FEW, others: true };
  const waits = summaries.map(summary => blocksOf(summary, canvas, detail));
  const blocks = waits.flat();
  const whole = linesOf(blocks);
  if (whole.length <= canvas.rows) return whole;

  const countOf = (some: Block[]): number => some.reduce((sum, { count = 1 }) => sum + count, 0);
  let room = Math.max(1, canvas.rows - more(countOf(blocks), 0, canvas).length);
  const kept = new Map<Block, string[]>();
  // Each wait's heading comes with its worst blocker, before any wait gets a second one.
  const turns = waits.flatMap((blocks, place) =>
    blocks.map((block, turn) => ({
      block,
      order: block.rank * 1e12 + Math.max(turn, 1) * 1e6 + place,
    })),
  );
  for (const { block } of turns.toSorted((a, b) => a.order - b.order)) {
    if (room === 0 || (block.lines.length > room && kept.size >= 2)) break;
    kept.set(block, shorten(block.lines, room));
    room = Math.max(0, room - block.lines.length);
  }
  const hidden = countOf(blocks.filter(block => !kept.has(block)));
  const rest = hidden > 0 ? more(hidden, 0, canvas) : [];
  return [...blocks.flatMap(block => kept.get(block) ?? []), ...rest].slice(0, canvas.rows);
}

/**
 * What stays on the screen. No line of it is cut. What does not block is listed only if all fits in
 * `metWithin` rows. If the blockers alone do not fit, the order is turned, so that the least scroll away.
 */
export function lastFrame(
  summaries: Summary[],
  canvas: Canvas,
  now: number,
  metWithin: number,
): string[] {
  const draw = (names: number, others: boolean): Block[][] =>
    summaries.map(each => blocksOf(each, canvas, { now, blockers: 4 * MANY, names, others }));
  const tries = [
    [MANY, true, metWithin],
    [MANY, false, canvas.rows],
    [FEW, false, canvas.rows],
  ] as const;
  for (const [names, others, rows] of tries) {
    const lines = linesOf(draw(names, others).flat());
    if (lines.length <= rows) return lines;
  }
  const worstFirst = draw(FEW, false).sort(([a], [b]) => a!.rank - b!.rank);
  return linesOf(worstFirst.flat().reverse());
}

function linesOf(blocks: Block[]): string[] {
  return blocks.flatMap(({ lines }) => lines);
}

/** Drops the middle, because a message ends with its root cause. */
function shorten(lines: string[], room: number): string[] {
  if (lines.length <= room) return lines;
  return room < 3 ? lines.slice(-room) : [lines[0]!, "    …", ...lines.slice(2 - room)];
}

/** The heading, and then the rest, worst first. */
function blocksOf(summary: Summary, canvas: Canvas, detail: Detail): Block[] {
  const { stage, targets, findings } = summary;
  const rank = { Waiting: RANK.pending, Succeeded: RANK.met }[stage as string] ?? RANK.failed;
  const still = stage === "Waiting" ? canvas : { ...canvas, spinner: "·" };
  // Under `Any`, what is not met has blocked nothing.
  const blockers = stage === "Succeeded" && !detail.others ? [] : findings;
  const others = [...targets.entries()]
    .filter(([, target]) => detail.others && !isBlocking(target))
    .sort(([, a], [, b]) => rankOf(a) - rankOf(b));
  const items = [
    ...blockers.slice(0, detail.blockers).map(finding => ({
      item: finding,
      text: plainText(finding.message),
      details: detailsOf(finding, detail.names, detail.now),
    })),
    ...others.slice(0, canvas.rows).map(([at, item]) => {
      const took = summary.took(at);
      const text = plainText(item.message) + (took ? ` (took ${took})` : "");
      return { item, text: paint("dim", text, canvas), details: [] };
    }),
  ];
  const width = widthOf(
    items.map(({ item }) => plainText(item.name)),
    canvas,
  );
  const count = blockers.length + others.length - items.length;
  return [
    { lines: heading(summary, canvas), rank },
    ...items.map(({ item, text, details }) => ({
      lines: [
        ...itemLines(item, text, width, still),
        ...details.flatMap(line => hang("    ", 6, line, canvas)),
      ],
      rank: Math.max(rank, rankOf(item)),
    })),
    ...(count > 0 ? [{ lines: more(count, 2, canvas), rank: RANK.met, count }] : []),
  ];
}

/** Of a column of names, unless the messages cannot be aligned beside it. */
function widthOf(names: string[], { columns }: Canvas): number | undefined {
  const width = Math.max(0, ...names.map(name => name.length));
  // Aligning by `name.length` works only for ASCII, where each character is one column wide.
  const fits = columns - width - 6 >= NARROWEST_MESSAGE && names.every(n => /^[ -~]*$/.test(n));
  return fits ? width : undefined;
}

function more(count: number, indent: number, canvas: Canvas): string[] {
  return hang(" ".repeat(indent), indent, paint("dim", `… and ${count} more`, canvas), canvas);
}

function rankOf({ state, reason }: Standing): number {
  if (state === "Pending") return reason === NOT_STARTED ? RANK.notStarted : RANK.pending;
  return state === "Met" ? RANK.met : RANK.failed;
}

function heading(summary: Summary, canvas: Canvas): string[] {
  const { name, stage, met, clock, age, place } = summary;
  const [mark, style] = markOf(stage, canvas);
  const title = (name ? `${paint("bold", name, canvas)}  ` : "") + paint(style, stage, canvas);
  const details = [met, clock].filter(Boolean).join(", ");
  const fits = wrap(`${mark} ${title}  ${details}`, canvas.columns).length === 1;
  const text = details ? `${title}${fits ? "  " : "\n"}${paint("dim", details, canvas)}` : title;
  return [
    ...hang(`${paint(style, mark, canvas)} `, 2, text, canvas),
    ...[age, noteOf(summary), stage !== "Succeeded" && place].flatMap(each =>
      each ? hang("  ", 2, paint("yellow", each, canvas), canvas) : [],
    ),
  ];
}

function itemLines(
  item: Standing,
  text: string,
  width: number | undefined,
  canvas: Canvas,
): string[] {
  const [mark, style] =
    item.reason === NOT_STARTED ? ["·", "cyan" as const] : markOf(item.state, canvas);
  const [lead, name] = [`  ${paint(style, mark, canvas)} `, plainText(item.name)];
  return width === undefined
    ? hang(lead, 6, `${name}  ${text}`, canvas)
    : hang(`${lead}${name.padEnd(width)}  `, width + 6, text, canvas);
}

function markOf(state: Summary["stage"] | Standing["state"], canvas: Canvas): [string, Style] {
  if (state === "Succeeded" || state === "Met") return ["✓", "green"];
  return state === "Waiting" || state === "Pending" ? [canvas.spinner, "cyan"] : ["✗", "red"];
}

/** `text` wrapped beside `lead`, which is at most `indent` columns wide. */
function hang(lead: string, indent: number, text: string, { columns }: Canvas): string[] {
  return wrap(text, columns - indent).map((line, at) => (at ? " ".repeat(indent) : lead) + line);
}
