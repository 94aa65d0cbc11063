import type { Command } from "commander";
import { clusterOptions } from "../cluster-flags";
import type { ReleaseFlags } from "./flags";

export function addReleaseGatesCommand(program: Command): void {
  const command = program
    .command("release-gates")
    .description("let gated pods start without a verdict, for when the operator is gone")
    .option("-A, --all-namespaces", "in every namespace, and delete the webhook that gates pods")
    .option("--dry-run", "say what would change, and change nothing")
    .addHelpText("after", "\nExits with 0 if all was released, 1 if not, and 3 on any other error.")
    .action(async (flags: ReleaseFlags) => {
      if (flags.allNamespaces && flags.namespace) throw new Error("give -A or -n, not both");
      const { releaseGates } = await import("./run");
      process.exitCode = await releaseGates(flags);
    });
  for (const option of clusterOptions()) command.addOption(option);
}
