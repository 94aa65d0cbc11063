import type { ListenOptions } from "node:net";
import { InvalidArgumentError, Option, type Command } from "commander";
import { errorText } from "../capabilities/base/text";
import { parseDuration } from "../capabilities/expr/duration";
import { configurePepr } from "../capabilities/manager/pepr-environment";
import type { Settings } from "../capabilities/manager/role";
import { rulesOption } from "./input/options";
import { refuseUnused } from "./unused-flags";
import { keepHeapSmall, keepParserUnoptimised } from "./v8-flags";

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error"];

type Flags = Omit<Settings, "allowLoopback" | "podGates" | "userRules"> & {
  rules?: string[];
  podGates?: boolean;
  allowLoopback?: boolean;
  logLevel: string;
  kubeconfig?: string;
  context?: string;
};

export function addOperatorCommand(program: Command): void {
  program
    .command("operator")
    .description("run the operator in the foreground against $KUBECONFIG")
    .option("--kubeconfig <file>", "default: $KUBECONFIG, then ~/.kube/config")
    .option("--context <name>", "the kubeconfig's context to use")
    .addOption(
      new Option(
        "--role <role>",
        "all installs the CRDs and a loopback webhook; the others are the chart's",
      )
        .choices(["all", "admission", "watcher"])
        .default("all"),
    )
    .option(
      "--trust-all-authors",
      "run without the webhook, for an API server that cannot reach loopback: " +
        "authors' rights are not checked, and a bad spec fails instead of being refused",
      false,
    )
    .addOption(
      new Option(
        "--trusted-authors <users>",
        "comma-separated GitOps controllers whose requests may read all that they can",
      )
        .argParser(text =>
          text
            .split(",")
            .map(name => name.trim())
            .filter(Boolean),
        )
        .default([], "none"),
    )
    .addOption(
      parsed(
        "--rights-interval <duration>",
        "between reviews of the rights of a request's author",
        parseRightsInterval,
        "10m",
      ),
    )
    .addOption(rulesOption())
    .option("--allow-loopback", "let probes dial this host's loopback (default with --role all)")
    .option("--no-allow-loopback", "refuse such probes")
    .option(
      "--pod-gates",
      "gate labelled pods, and remove waitrequest.dev/ scheduling gates (default with --role all)",
    )
    .option("--no-pod-gates", "gate no pods; with --role all, refuse those that ask for a gate")
    .option(
      "--shard <name>",
      "take only requests labelled waitrequest.dev/shard=<name>",
      parseShard,
    )
    .addOption(
      new Option(
        "--other-shards <names>",
        "comma-separated shards that the default watcher leaves alone",
      )
        .argParser(text => text.split(",").filter(Boolean).map(parseShard))
        .default([], "none")
        .conflicts("shard"),
    )
    .addOption(
      parsed(
        "--metrics-address <host:port>",
        "serves /metrics, /livez and /readyz",
        parseAddress,
        "127.0.0.1:0",
      ),
    )
    .option("--metrics-per-request", "serve a series for each of the 1,000 oldest blocked requests")
    .addOption(
      parsed(
        "--webhook-address <host:port>",
        "where --role admission listens",
        parseAddress,
        ":3000",
      ),
    )
    .addOption(
      parsed(
        "--certificate-lifetime <duration>",
        "of the webhook's certificates",
        parseLifetime,
        "365d",
      ),
    )
    .option(
      "--cache-memory <quantity>",
      "what all requests together may hold, like 512Mi (default: from the memory limit)",
      parseMemory,
    )
    .option(
      "--namespace-memory <quantity>",
      "what one namespace's requests may hold (default: a third of --cache-memory)",
      parseMemory,
    )
    .addOption(
      new Option("--log-level <level>", "trace adds Pepr's own lines")
        .choices(LOG_LEVELS)
        .env("LOG_LEVEL")
        .default("info"),
    )
    .action(async (flags: Flags, command: Command) => {
      refuseOtherRoles(flags, command);
      const rules = flags.rules && (await (await import("./input/rules")).readRules(flags));
      const { loadKubeconfig } = await import("../capabilities/kube/kubeconfig");
      // Pepr is given a KUBECONFIG of its own, which a credential plugin must not inherit.
      const config = loadKubeconfig(flags, { ...process.env });
      configurePepr(flags);
      keepHeapSmall();
      keepParserUnoptimised();
      const { startOperator } = await import("../pepr");
      const local = flags.role === "all";
      const settings = { allowLoopback: local, podGates: local, ...flags };
      await startOperator({ ...settings, userRules: rules?.userRules }, config);
    });
}

function refuseOtherRoles(flags: Flags, command: Command): void {
  const serves = flags.role === "admission";
  const watcher = serves && "has no effect with --role admission: give it to the watcher";
  const admission = !serves && "goes only with --role admission";
  const given = Object.fromEntries(
    Object.entries(flags).filter(([field]) => command.getOptionValueSource(field) === "cli"),
  ) as Flags;
  refuseUnused(given, {
    ...{ role: false, kubeconfig: false, context: false, logLevel: false },
    ...{ metricsAddress: false, podGates: false, trustedAuthors: false },
    ...{ webhookAddress: admission, certificateLifetime: admission },
    ...{ trustAllAuthors: watcher, allowLoopback: watcher, shard: watcher, otherShards: watcher },
    ...{ cacheMemory: watcher, namespaceMemory: watcher, rightsInterval: watcher, rules: watcher },
    metricsPerRequest: watcher,
  });
}

function parseRightsInterval(text: string): number {
  const interval = parseDuration(text);
  if (interval < 1_000 || interval > parseDuration("1h")) throw new Error("must be from 1s to 1h");
  return interval;
}

function parsed<T>(
  flag: string,
  description: string,
  parse: (text: string) => T,
  fallback: string,
): Option {
  const strictly = (text: string): T => {
    try {
      return parse(text);
    } catch (error) {
      throw new InvalidArgumentError(errorText(error));
    }
  };
  return new Option(flag, description).argParser(strictly).default(parse(fallback), fallback);
}

function parseAddress(text: string): ListenOptions {
  const [, host, port] = /^\[?(.*?)\]?:(\d{1,5})$/.exec(text) ?? [];
  if (!(Number(port) < 65_536))
    throw new Error("Write it like 127.0.0.1:8080, or :8080 for every interface.");
  return { host: host || undefined, port: Number(port) };
}

function parseMemory(text: string): number {
  const [, amount, prefix = "", binary] = /^(\d+(?:\.\d+)?)(?:([kKMGT])(i)?)?$/.exec(text) ?? [];
  const bytes =
    Number(amount) * (binary ? 1024 : 1000) ** " KMGT".indexOf(prefix.toUpperCase() || " ");
  if (bytes >= 2 ** 20) return Math.floor(bytes);
  throw new InvalidArgumentError("Write it like 256Mi or 1.5Gi. It must be at least 1Mi.");
}

function parseShard(name: string): string {
  if (/^[a-z0-9]([-a-z0-9]{0,38}[a-z0-9])?$/.test(name)) return name;
  throw new InvalidArgumentError(
    "A shard's name is up to 40 lower-case letters, digits and dashes.",
  );
}

function parseLifetime(text: string): number {
  const lifetime = parseDuration(text);
  // Its last third must leave time to publish the next certificate.
  if (lifetime < 30_000 || lifetime > parseDuration("3650d"))
    throw new Error("It must be from 30s to 3650d.");
  return lifetime;
}
