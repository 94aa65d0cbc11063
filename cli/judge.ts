import { Option, type Command } from "commander";
import type { Goal } from "../capabilities/expr/goal";
import {
  crdsAmong,
  judgementOf,
  parseTests,
  type Judgement,
} from "../capabilities/readiness/judgement";
import { EXIT } from "./exit-codes";
import { flagOf } from "./for/flags";
import { inputOptions, onlyFiles, rulesOption, type InputFlags } from "./input/options";
import type { Rules } from "./input/rules";
import { print } from "./print";
import { inert, inertJson } from "./report/inert";
import { exitOnSignals } from "./signals";

interface Flags extends InputFlags {
  for?: string[];
  when?: string[];
  failOn?: string[];
  rules?: string[];
  explain?: boolean;
  output: "text" | "json";
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addJudgeCommand(program: Command): void {
  const command = program
    .command("judge")
    .description("judge saved objects with the operator's rules, without a cluster")
    .usage("[options] -f FILE|DIR... | -k DIR")
    .allowExcessArguments()
    .option("--for <test>", "what each object must meet (default: ready)", collect)
    .option("--when <test>", "which version of an object is meant; repeatable", collect)
    .option("--fail-on <test>", "what makes an object Failed; repeatable", collect)
    .addOption(rulesOption(", or CRDs whose annotations say it"))
    .option("--explain", "name the rule that judged each object, and the check that held it")
    .addOption(new Option("-o, --output <format>").choices(["text", "json"]).default("text"))
    .addHelpText("after", "\nExits with 0 if all are Met, 1 if not, and 3 for bad usage or input.")
    .action(async (flags: Flags) => {
      onlyFiles(command, flags);
      await judge(flags);
    });
  for (const option of inputOptions()) command.addOption(option);
}

async function judge(flags: Flags): Promise<void> {
  const [wanted = "ready", another] = flags.for ?? [];
  if (another !== undefined) throw new Error("--for: give it once; cel= can join tests with &&");
  const tests = parseTests({ ...flags, for: wanted }, flagOf);
  const { userRules, crds: given = [] } = flags.rules ? await rulesFor(flags, tests.goal) : {};
  // Only -k has a child to stop. Otherwise a signal ends even a long parse at once.
  if (flags.kustomize !== undefined) exitOnSignals();
  const objects = await read(flags);
  const crds = new Map([...crdsAmong(objects), ...given]);
  const lines = objects.map(object =>
    judgementOf(object, { ...tests, userRules }, { crds, explained: flags.explain }),
  );
  process.exitCode = lines.every(({ state }) => state === "Met") ? EXIT.met : EXIT.notMet;
  await print(lines.map(line => (flags.output === "json" ? inertJson(line) : inert(asText(line)))));
}

/** A rule's stamps also hold back a test of the status. An annotation is only about `ready`. */
async function rulesFor(flags: Flags, goal: Goal): Promise<Rules> {
  const idle = new Error("--rules says what ready means, so it has no effect with this --for");
  if (goal.type === "create" || goal.type === "delete") throw idle;
  const rules = await (await import("./input/rules")).readRules(flags, { takesCrds: true });
  if (goal.type !== "ready" && !rules.userRules) throw idle;
  return rules;
}

async function read(flags: InputFlags): Promise<unknown[]> {
  const { readObjects } = await import("./input/read-objects");
  return (await readObjects(flags)).map(({ value }) => value);
}

function asText({ kind, namespace, name, state, reason, message, rule, check }: Judgement): string {
  const label = `${kind || "(no kind)"}/${name || "(no name)"}${namespace ? ` in ${namespace}` : ""}`;
  return [
    `${state.padEnd(7)}  ${label}: ${message} (${reason})`,
    ...(rule ? [`         rule: ${rule}`] : []),
    ...(check ? [`         held by: ${check}`] : []),
  ].join("\n");
}
