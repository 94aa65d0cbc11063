// Answers in Cobra's protocol, which kubectl expects of a plugin: a line for each candidate, with a
// description after a tab, and then a colon and a directive.
import type { Command } from "commander";
import { sleep, systemClock } from "../../capabilities/base/clock";
import { plainText } from "../../capabilities/base/text";
import { cursorOf, type Cursor } from "./cursor";

const DIRECTIVE = { files: 0, words: 4, directories: 16 };
/** How long a key press waits for the cluster. */
const PATIENCE = 2_000;

type Names = typeof import("./names");
type Offer = "files" | "directories" | { value: string; description?: string }[];

export async function answer(program: Command, words: string[]): Promise<string[]> {
  const cursor = cursorOf(program, words);
  const offer = await offerFor(cursor);
  if (typeof offer === "string") return [`:${DIRECTIVE[offer]}`];
  const lines = offer
    .filter(({ value }) => value.startsWith(cursor.typed) && value === plainText(value))
    .map(({ value, description }) => (description ? `${value}\t${description}` : value));
  return [...new Set(lines), `:${DIRECTIVE.words}`];
}

async function offerFor(cursor: Cursor): Promise<Offer> {
  const { command, option, typed, operands } = cursor;
  if (cursor.afterDashes) return "files";
  if (option) return option.argChoices ? plain(option.argChoices) : valuesFor(option.flags, cursor);
  const help = command.createHelp();
  if (typed.startsWith("-")) {
    return help
      .visibleOptions(command)
      .flatMap(({ long, short, description }) =>
        [long, short].flatMap(value => (value ? [{ value, description }] : [])),
      );
  }
  if (command.commands.length > 0) {
    return help
      .visibleCommands(command)
      .map(each => ({ value: each.name(), description: each.description() }));
  }
  const choices = command.registeredArguments[operands.length]?.argChoices;
  if (choices) return plain(choices);
  return namesFor(cursor);
}

async function namesFor(cursor: Cursor): Promise<Offer> {
  const name = cursor.command.name();
  if (name === "wait" || (name === "override" && cursor.operands.length === 0))
    return fetched(names => names.requests(cursor));
  return ["for", "why"].includes(name) ? fetched(names => names.objects(cursor)) : [];
}

/** `usage` is like `-f, --filename <file>`. */
async function valuesFor(usage: string, cursor: Cursor): Promise<Offer> {
  if (/<(file|path)/i.test(usage)) return "files";
  if (/<dir/i.test(usage)) return "directories";
  if (usage.startsWith("--skip "))
    return fetched(names => names.objects({ ...cursor, operands: [] }));
  if (usage.includes("--namespace ")) return fetched(names => names.namespaces(cursor));
  if (usage.startsWith("--contexts ")) return fetched(names => names.contexts(cursor));
  const section = /--(context|cluster|user) /.exec(usage)?.[1] as "context" | undefined;
  return section ? fetched(names => names.inKubeconfig(section, cursor)) : [];
}

/** A prompt is no place for an error, so whatever fails or is slow offers nothing. */
async function fetched(ask: (names: Names) => Promise<string[]> | string[]): Promise<Offer> {
  const names = await import("./names");
  try {
    return plain(await Promise.race([ask(names), sleep(systemClock, PATIENCE).then(() => [])]));
  } catch {
    return [];
  }
}

function plain(values: readonly string[]): Offer {
  return values.map(value => ({ value }));
}
