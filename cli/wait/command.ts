import { InvalidArgumentError, Option, type Command } from "commander";
import { errorText } from "../../capabilities/base/text";
import { parseDuration } from "../../capabilities/expr/duration";
import { releaseProblem } from "../../capabilities/expr/release";
import { clusterOptions } from "../cluster-flags";
import { inputOptions, takeFileWords } from "../input/options";
import { reportOptions } from "../report/options";
import type { WaitFlags } from "./run";

const EXIT_CODES = `
Exit codes:
  0  every request Succeeded
  1  one Failed, was Cancelled, or was deleted before its verdict
  2  one TimedOut, or --timeout passed
  3  bad usage, no connection, or no verdict from an operator`;

export function addWaitCommand(program: Command): void {
  const command = program
    .command("wait")
    .description("follow WaitRequests to their verdict")
    .usage("[options] NAME... | -f FILE")
    .argument("[NAME...]", "requests that exist already")
    .option("--fresh", "start a new run, whatever verdict is stored")
    .option("--release <text>", "accept only a verdict about this release", release)
    .option("--timeout <duration>", "stop following after this long; the requests go on", duration)
    .addOption(
      new Option("--max-outage <duration>", "how long to retry a lost API server")
        .argParser(duration)
        .default(duration("5m"), "5m"),
    )
    .addHelpText("after", EXIT_CODES)
    .action(async (words: string[], flags: WaitFlags) => {
      const names = takeFileWords(words, flags);
      if (names.length > 0 === Boolean(flags.filename ?? flags.kustomize)) {
        throw new Error("wait takes either the names of WaitRequests or -f FILE");
      }
      const { runWait } = await import("./run");
      // A call in flight must not delay the exit.
      process.exit(await runWait(names, flags));
    });
  for (const option of [...inputOptions(), ...reportOptions(), ...clusterOptions()])
    command.addOption(option);
}

function release(text: string): string {
  const problem = releaseProblem(text);
  if (problem) throw new InvalidArgumentError(`the release ${problem}`);
  return text.trim();
}

function duration(text: string): number {
  try {
    return parseDuration(text);
  } catch (error) {
    throw new InvalidArgumentError(errorText(error));
  }
}
