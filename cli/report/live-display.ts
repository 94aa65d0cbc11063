import { createLogUpdate } from "log-update";
import type { Display } from "./display";
import { frame, lastFrame, type Canvas } from "./frame";
import { inert } from "./inert";
import { summarize } from "./summary";
import { toStdout } from "./write";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const [HIDE_CURSOR, SHOW_CURSOR] = ["\x1b[?25l", "\x1b[?25h"];
const [STOP_WRAPPING, WRAP] = ["\x1b[?7l", "\x1b[?7h"];
const FRAME = 100;

/**
 * Between frames the cursor rests on the frame's first row. A terminal that narrows rewraps the
 * frame onto more rows than log-update knows of, so counting up from its end would leave some behind.
 */
export function liveDisplay(quiet: boolean): Display {
  const { stdout } = process;
  // Left to log-update, the cursor would be switched through standard error, which may be a file.
  const update = createLogUpdate(stdout, { showCursor: true });
  let drawn: string[] = [];
  const canvas = (): Canvas => ({
    columns: stdout.columns,
    // The cursor takes a row.
    rows: stdout.rows - 1,
    colour: !process.env.NO_COLOR,
    spinner: SPINNER.charAt(Math.floor(Date.now() / FRAME) % SPINNER.length),
  });
  const erase = (): void => {
    stdout.cursorTo(0);
    stdout.clearScreenDown();
  };
  stdout.write(HIDE_CURSOR);
  process.once("exit", () => {
    // After a signal the frame stays, without the ^C that was echoed over it.
    if (drawn.length > 0) erase();
    stdout.write(drawn.map(line => `${line}\n`).join("") + SHOW_CURSOR);
  });
  return {
    show({ waits, now, times }) {
      stdout.cork();
      // Node learns of a resize late. A line that wrapped meanwhile would take more rows than
      // `drawn.length`, so wrapping is off while drawing.
      stdout.write(STOP_WRAPPING + "\n".repeat(drawn.length));
      drawn = frame(summarize(waits, now, times), canvas(), now).map(inert);
      update(drawn.join("\n"));
      erase();
      stdout.moveCursor(0, -drawn.length);
      stdout.write(WRAP);
      stdout.uncork();
    },
    close({ waits, now, times }, { error }, logs) {
      erase();
      drawn = [];
      // An error follows, and then a prompt, which often has two rows.
      const rows = stdout.rows - 2 - Math.ceil((error ? error.length + 7 : 0) / stdout.columns);
      const screen = { ...canvas(), rows, spinner: "·" };
      const metWithin = quiet ? 0 : rows - logs.length;
      const lines = lastFrame(summarize(waits, now, times), screen, now, metWithin);
      return toStdout([...logs, ...lines.map(inert)]);
    },
  };
}
