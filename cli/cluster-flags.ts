import { Option, type Command } from "commander";

export interface ClusterFlags {
  namespace?: string;
  context?: string;
  kubeconfig?: string;
}

/** kubectl reads `-n=shop` as `-n shop`. */
export const withoutEquals = (value: string): string => value.replace(/^=/, "");

export function clusterOptions(): Option[] {
  return [
    new Option("-n, --namespace <name>", "default: the context's, or the pod's").argParser(
      withoutEquals,
    ),
    new Option("--context <name>", "the kubeconfig's context to use"),
    new Option("--kubeconfig <file>", "default: $KUBECONFIG, then ~/.kube/config"),
  ];
}

/** Takes the flags before or after a subcommand, and hands each to one that declares it. */
export function shareClusterFlags(program: Command): void {
  const options = clusterOptions();
  for (const option of options) program.addOption(option);
  program.hook("preAction", (_, command) => {
    for (const option of options) {
      const value: unknown = program.getOptionValue(option.attributeName());
      if (value === undefined) continue;
      if (!command.options.some(({ long }) => long === option.long)) {
        throw new Error(`${command.name()} does not take ${option.long}`);
      }
      command.setOptionValue(option.attributeName(), value);
    }
  });
}
