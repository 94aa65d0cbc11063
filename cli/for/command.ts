import { InvalidArgumentError, Option, type Command } from "commander";
import { clusterOptions, withoutEquals } from "../cluster-flags";
import { inputOptions, once, rulesOption, skipOption, takeFileWords } from "../input/options";
import { reportOptions } from "../report/options";
import type { ForFlags } from "./flags";
import { outputFormat } from "./output";

const HELP = `
Examples:
  waitrequest for deploy/api job/migrate http://localhost:8080/healthz --timeout 5m
  waitrequest for pod -l app=web --for=condition=Ready
  waitrequest for -f k8s/ --fail-on stuck --logs
  waitrequest for deploy/api --contexts eu-west,us-east
  waitrequest for https://api.test/health --cacert ca.pem -H "X-Api-Key: $KEY" --body-contains UP
  waitrequest for postgres://app@localhost/shop --query 'SELECT 1 FROM orders LIMIT 1'
  waitrequest for tcp://localhost:6443 -- systemctl is-active k3s-agent

A database password comes from the URL, or from PGPASSWORD, MYSQL_PWD or REDISCLI_AUTH.

Exit codes:
  0  Succeeded
  1  Failed
  2  TimedOut
  3  bad usage or input`;

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** A `kubectl wait` line may have these. Each is taken only with the value that says what we do anyway. */
function kubectlOptions(): Option[] {
  const only = (flags: string, taken: string | undefined, why: string): Option =>
    new Option(flags).argParser(value => {
      if (withoutEquals(value) !== taken) throw new InvalidArgumentError(why);
    });
  return [
    only("--template <text>", undefined, "Write -o jsonpath=TEMPLATE."),
    only("--allow-missing-template-keys [bool]", "true", "A missing key always prints nothing."),
    only("-v, --v <level>", "0", "There are no log levels: -o json prints each change."),
    new Option("--show-managed-fields"),
    ...[true, false].map(value =>
      new Option(`--show-managed-fields=${value}`).implies(
        value ? { showManagedFields: true } : {},
      ),
    ),
  ];
}

function onceOrEmpty(text: string, earlier?: string): string {
  return text === "" && earlier === undefined ? text : once(text, earlier);
}

function names(text: string, earlier: string[] = []): string[] {
  const all = text.split(",").map(name => name.trim());
  if (all.includes("")) throw new InvalidArgumentError("Write contexts' names, like eu,us.");
  return [...new Set([...earlier, ...all])];
}

function whole(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number.");
}

export function addForCommand(program: Command): void {
  const command = program
    .command("for")
    .description("wait for objects, endpoints or a command, with nothing installed in the cluster")
    .usage("[options] [KIND/NAME... | KIND NAME... | KIND -l SELECTOR | URL...] [-- COMMAND...]")
    .argument(
      "[WHAT...]",
      "objects as for kubectl wait, and http, https, tcp, tls, dns, grpc, grpcs, postgres, mysql or redis URLs",
    )
    .option(
      "-l, --selector <selector>",
      "the objects with these labels",
      (text, earlier?: string) => once(withoutEquals(text), earlier),
    )
    .option("--field-selector <selector>", "the objects with these fields", once)
    .option("--all", "every object of the kind")
    .option("-A, --all-namespaces", "in every namespace")
    .option("--contexts <names>", "like eu,us: the same objects in each of these contexts", names)
    .option("--applied", "with -f or -k: an object counts once the cluster holds its manifest")
    .addOption(skipOption())
    .option(
      "--for <test>",
      "ready (default), available, create, delete, condition=, jsonpath= or cel=; repeatable",
      collect,
    )
    .option("--when <test>", "which version of an object is meant; repeatable", collect)
    .option("--fail-on <test>", "what fails an object at once; repeatable", collect)
    .option("--min-count <count>", "fewer matches than this is Pending (default: 1)", whole)
    .option("--at-least <count>", "how many of a set must be met, like 2 or 80% (default: all)")
    .option("--ignore-generation", "trust a status whose observedGeneration is behind")
    .addOption(rulesOption())
    .option(
      "--query <sql>",
      "for postgres and mysql URLs: a statement that must return a row",
      once,
    )
    .option("--key <key>", "for redis URLs: a key that must exist", once)
    .option(
      "--cel <test>",
      "a test over a database's rows or INFO, or else an HTTP JSON body",
      once,
    )
    .option(
      "--status <codes>",
      "for HTTP URLs: like 200,401 (default: any 2xx); repeatable",
      collect,
    )
    .option(
      "-H, --header <header>",
      "for HTTP URLs: 'Name: value' to send; repeatable",
      (text, earlier?: string[]) => collect(withoutEquals(text), earlier),
    )
    .option("--body-contains <text>", "for HTTP URLs: text that the body must hold", once)
    .option(
      "--expect <text>",
      "for tcp and tls URLs: text that the reply must hold; '' takes any connection",
      onceOrEmpty,
    )
    .option("--cacert <file>", "for URLs with TLS: the only certificates to trust, as PEM", once)
    .option("--insecure", "for URLs with TLS: accept any certificate")
    .addOption(new Option("--require <how>", "All (the default), Any or InOrder"))
    .option("--timeout <duration>", "0 looks once (default: 10m)")
    .option("--interval <duration>", "time between looks (default: 5s)")
    .option("--initial-wait <duration>", "pause after a first look that was not met")
    .option("--stable-for <duration>", "how long each target must stay met")
    .option("--success-threshold <count>", "met looks in a row that a target needs", whole)
    .option("--print-request", "print the equivalent WaitRequest, and exit")
    .addHelpText("after", HELP)
    .action(async (words: string[], flags: ForFlags) => {
      const { runFor } = await import("./run");
      // Commander drops the `--`, and leaves what follows it at the end.
      const dashes = process.argv.indexOf("--", 2);
      const program = dashes < 0 ? undefined : process.argv.slice(dashes + 1);
      const what = words.slice(0, words.length - (program?.length ?? 0));
      // A call in flight must not delay the exit.
      process.exit(await runFor(takeFileWords(what, flags), program, flags));
    });
  for (const option of [...inputOptions(), ...reportOptions(), ...clusterOptions()]) {
    if (option.long === "--output") {
      option.choices(["text", "json", "name", "yaml", "jsonpath="]).argParser(outputFormat);
      option.description += "; name, yaml, jsonpath=: the objects, on success";
    }
    command.addOption(option);
  }
  for (const option of kubectlOptions()) command.addOption(option.hideHelp());
}
