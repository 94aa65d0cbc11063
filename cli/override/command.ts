import { InvalidArgumentError, type Command } from "commander";
import { errorText } from "../../capabilities/base/text";
import { parseDuration } from "../../capabilities/expr/duration";
import { clusterOptions } from "../cluster-flags";
import type { OverrideFlags } from "./run";

const AFTER = `
Examples:
  waitrequest override platform --for 30m --reason "INC-42: ship the fix"
  waitrequest override platform --end

Exits with 0 once the operator has acted on it, and 3 on any error.`;

export function addOverrideCommand(program: Command): void {
  const command = program
    .command("override")
    .description("open a gate by hand, whatever its targets say")
    .usage("NAME (--for DURATION --reason TEXT | --end)")
    .argument("<NAME>", "the WaitRequest")
    .option("--for <duration>", "how long it stays open, 24h at most", duration)
    .option("--reason <text>", "why, for the request's message and its Event")
    .option("--end", "end the override now")
    .addHelpText("after", AFTER)
    .action(async (name: string, flags: OverrideFlags) => {
      const { runOverride } = await import("./run");
      await runOverride(name, flags);
    });
  for (const option of clusterOptions()) command.addOption(option);
}

function duration(text: string): number {
  try {
    return parseDuration(text);
  } catch (error) {
    throw new InvalidArgumentError(errorText(error));
  }
}
