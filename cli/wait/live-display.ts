import { createLogUpdate } from "log-update";
import wrapAnsi from "wrap-ansi";
import { print } from "../print";
import { frame, type Canvas } from "./frame";
import type { Display } from "./summary";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const [HIDE_CURSOR, SHOW_CURSOR] = ["\x1b[?25l", "\x1b[?25h"];
export const TICK = 100;

/** A terminal with no size, as under `docker run -t` in CI, has nobody watching it. */
export function canRedraw({ isTTY, columns, rows }: NodeJS.WriteStream = process.stdout): boolean {
  return isTTY && process.env.TERM !== "dumb" && columns >= 10 && rows >= 3;
}

export function liveDisplay(): Display {
  const { stdout } = process;
  // Left to log-update, the cursor would be switched through standard error, which may be a file.
  const update = createLogUpdate(stdout, { showCursor: true });
  let drawn: string[] = [];
  const canvas = (): Canvas => ({
    columns: stdout.columns,
    // The cursor takes a row.
    rows: stdout.rows - 1,
    colour: !process.env.NO_COLOR,
    spinner: SPINNER.charAt(Math.floor(Date.now() / TICK) % SPINNER.length),
  });
  stdout.write(HIDE_CURSOR);
  process.once("exit", () => stdout.write(SHOW_CURSOR));
  // A terminal that narrows rewraps the frame, onto more rows than log-update knows of.
  stdout.on("resize", () => {
    if (drawn.length === 0) return;
    const options = { hard: true, wordWrap: false, trim: false };
    const rows = wrapAnsi(drawn.join("\n"), stdout.columns, options).split("\n").length;
    update.clear();
    stdout.moveCursor(0, drawn.length - rows);
    stdout.clearScreenDown();
    drawn = [];
  });
  return {
    show(summaries) {
      drawn = frame(summaries, canvas());
      update(drawn.join("\n"));
    },
    close(summaries) {
      update.clear();
      drawn = [];
      // The last frame is never redrawn, so it may scroll.
      return print(frame(summaries, { ...canvas(), rows: Infinity, spinner: "·" }));
    },
  };
}
