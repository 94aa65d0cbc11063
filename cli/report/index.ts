import { appendFile } from "node:fs/promises";
import { errorText, plainText } from "../../capabilities/base/text";
import type { KubeClient } from "../../capabilities/kube/client";
import type { Display, Moment } from "./display";
import { annotations, stepSummary } from "./github";
import { inert } from "./inert";
import { jsonDisplay } from "./json-display";
import { blockingLogs } from "./logs";
import type { ReportFlags } from "./options";
import { plainDisplay } from "./plain-display";
import { Stopwatch } from "./stopwatch";
import { summarize } from "./summary";
import { verdictOf, type Ending } from "./verdict";
import type { Wait } from "./wait";
import { toStderr, toStdout, type Write } from "./write";

export type { Ending };

/** All that `wait` and `for` print. */
export interface Reporter {
  /** A remark from before the wait, such as what was applied or skipped. */
  note(text: string): Promise<void>;
  /** Called on each change, and at least every `TICK`. */
  show(waits: Wait[]): void;
  /** Resolves once the last of the output is written. */
  close(waits: Wait[], ending: Ending): Promise<void>;
}

export const TICK = 100;

/** `client` is for --logs. */
export function reporter(flags: ReportFlags, client?: KubeClient): Reporter {
  const { quiet = false } = flags;
  const json = flags.output === "json";
  const inActions = process.env.GITHUB_ACTIONS === "true";
  const ownsStdout = (flags.output ?? "text") === "text";
  const aside = ownsStdout ? toStdout : toStderr;
  const live = ownsStdout && !inActions && canRedraw();
  const display = live
    ? loadedLater(async () => (await import("./live-display")).liveDisplay(quiet))
    : json
      ? jsonDisplay(toStdout, toStderr)
      : plainDisplay(aside, quiet);
  const stopwatch = new Stopwatch(Date.now());
  const momentOf = (waits: Wait[], now = Date.now()): Moment => ({
    waits,
    now,
    times: stopwatch.read(waits, now),
  });
  return {
    note: text => aside(quiet ? [] : [inert(plainText(text))]),
    show(waits) {
      const moment = momentOf(waits);
      if (!quiet) display.show(moment);
    },
    async close(waits, ending) {
      const moment = momentOf(waits);
      // These come first, so that the verdict stays last.
      if (inActions) await tellActions(moment, ending, aside);
      const wantsLogs = flags.logs && ["Failed", "TimedOut"].includes(verdictOf(waits, ending));
      const logs = wantsLogs && client ? await blockingLogs(waits, client) : [];
      await display.close(moment, ending, logs.map(inert));
      if (ending.error) await toStderr([inert(`error: ${plainText(ending.error)}`)]);
    },
  };
}

/** A terminal with no size, as under `docker run -t` in CI, has nobody watching it. */
function canRedraw(): boolean {
  const { isTTY, columns, rows } = process.stdout;
  return isTTY && process.env.TERM !== "dumb" && columns >= 10 && rows >= 3;
}

/** Loads a display when it is first needed. Frames until then are dropped: another comes each tick. */
function loadedLater(load: () => Promise<Display>): Display {
  let loading: Promise<Display> | undefined;
  let display: Display | undefined;
  const open = (): Promise<Display> => (loading ??= load().then(loaded => (display = loaded)));
  return {
    show: moment => (display ? display.show(moment) : void open()),
    close: async (...last) => (await open()).close(...last),
  };
}

async function tellActions(moment: Moment, ending: Ending, write: Write): Promise<void> {
  const { waits, now, times } = moment;
  const summaries = summarize(waits, now, times);
  await write(annotations(summaries, ending, now));
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (!file) return;
  await appendFile(file, stepSummary(summaries, ending, now)).catch(error =>
    toStderr([inert(plainText(`warning: cannot write GITHUB_STEP_SUMMARY: ${errorText(error)}`))]),
  );
}
