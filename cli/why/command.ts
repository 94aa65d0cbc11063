import { Option, type Command } from "commander";
import { clusterOptions, withoutEquals } from "../cluster-flags";
import { inputOptions, once, rulesOption, skipOption, takeFileWords } from "../input/options";
import type { WhyFlags } from "./flags";

const HELP = `
Examples:
  waitrequest why -A
  waitrequest why deploy/api --logs
  waitrequest why application/shop -n argocd
  helm get manifest shop | waitrequest why -f -

Exit codes:
  0  nothing blocks
  1  something blocks
  3  bad usage or input, or nothing was found and something could not be read`;

export function addWhyCommand(program: Command): void {
  const command = program
    .command("why")
    .description("say what is not ready, and what is at the bottom of it")
    .usage("[options] [KIND/NAME... | KIND NAME... | KIND -l SELECTOR]")
    .argument("[WHAT...]", "objects as for kubectl get (default: all that runs in the namespace)")
    .option(
      "-l, --selector <selector>",
      "the objects with these labels",
      (text, earlier?: string) => once(withoutEquals(text), earlier),
    )
    .option("-A, --all-namespaces", "in every namespace, and the nodes")
    .addOption(rulesOption())
    .option("--logs", "show the last lines of each container that is a root cause")
    .addOption(
      new Option("-o, --output <format>", "json: one document of causes").choices(["text", "json"]),
    )
    .addHelpText("after", HELP)
    .action(async (words: string[], flags: WhyFlags) => {
      const { runWhy } = await import("./run");
      // A call that was given up must not delay the exit.
      process.exit(await runWhy(takeFileWords(words, flags), flags));
    });
  for (const option of [...inputOptions(), skipOption(), ...clusterOptions()])
    command.addOption(option);
}
