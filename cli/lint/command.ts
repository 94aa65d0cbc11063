import type { Command } from "commander";
import { inputOptions, onlyFiles, rulesOption } from "../input/options";
import type { LintFlags } from "./run";

export function addLintCommand(program: Command): void {
  const command = program
    .command("lint")
    .description("check WaitRequests in files as admission would, without a cluster")
    .usage("[options] -f FILE|DIR... | -k DIR | --rules FILE")
    .allowExcessArguments()
    .addOption(rulesOption(", to check"))
    .addHelpText("after", "\nExits with 0 if nothing is wrong, and with 3 otherwise.")
    .action(async (flags: LintFlags) => {
      if (!flags.rules || flags.filename || command.args.length > 0) onlyFiles(command, flags);
      const { runLint } = await import("./run");
      process.exitCode = await runLint(flags);
    });
  for (const option of inputOptions()) command.addOption(option);
}
