import { InvalidArgumentError, Option, type Command } from "commander";
import { errorText } from "../capabilities/base/text";
import { parseDuration } from "../capabilities/expr/duration";
import type { Overrides } from "../capabilities/kube/kubeconfig";

export interface ClusterFlags extends Overrides {
  namespace?: string;
  /** Milliseconds. 0 is the default. */
  requestTimeout?: number;
  cacheDir?: string;
  disableCompression?: boolean;
}

const PLAIN_OVERRIDES = [
  "--kuberc <file>",
  "--cluster <name>",
  "--user <name>",
  "--token <token>",
  "--username <name>",
  "--password <password>",
  "--as <user>",
  "--as-uid <uid>",
  "--certificate-authority <file>",
  "--client-certificate <file>",
  "--client-key <file>",
  "--tls-server-name <name>",
  "--insecure-skip-tls-verify",
  // Nothing is cached on disk or compressed, so these change nothing.
  "--cache-dir <directory>",
  "--disable-compression",
];

/** kubectl reads `-n=shop` as `-n shop`. */
export const withoutEquals = (value: string): string => value.replace(/^=/, "");

export function clusterOptions(): Option[] {
  return [
    new Option("-n, --namespace <name>", "default: the context's, or the pod's").argParser(
      withoutEquals,
    ),
    new Option("--context <name>", "the kubeconfig's context to use"),
    new Option(
      "--kubeconfig <file>",
      "default: $KUBECONFIG, then ~/.kube/config; kubectl's --server, --token, --as and the like work too",
    ),
    ...overrideOptions().map(option => option.hideHelp()),
  ];
}

function overrideOptions(): Option[] {
  return [
    ...PLAIN_OVERRIDES.map(flags => new Option(flags)),
    new Option("-s, --server <url>").argParser(withoutEquals),
    new Option("--as-group <group>").argParser((group, earlier?: string[]) => [
      ...(earlier ?? []),
      group,
    ]),
    new Option("--request-timeout <duration>").argParser(requestTimeout),
    // Commander has no switch that takes a value only after `=`.
    ...[true, false].map(value =>
      new Option(`--insecure-skip-tls-verify=${value}`).implies({ insecureSkipTlsVerify: value }),
    ),
  ];
}

/** For kubectl, a bare number is seconds. */
function requestTimeout(text: string): number {
  try {
    return Math.min(parseDuration(/^\d+$/.test(text) ? `${text}s` : text), 2 ** 31 - 1);
  } catch (error) {
    throw new InvalidArgumentError(errorText(error));
  }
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
