import { statSync, type Stats } from "node:fs";
import { InvalidArgumentError, Option, type Command } from "commander";
import { withoutEquals } from "../cluster-flags";

export interface InputFlags {
  filename?: string[];
  recursive?: boolean;
  kustomize?: string;
}

export const MANIFEST_FILE = /\.(ya?ml|json)$/;

export function inputOptions(): Option[] {
  return [
    new Option(
      "-f, --filename <file>",
      "YAML or JSON: a file, a directory, or - for stdin; repeatable",
    ).argParser((file: string, earlier: string[] = []) => [...earlier, withoutEquals(file)]),
    new Option("-R, --recursive", "read the directories under a directory too"),
    new Option("-k, --kustomize <dir>", "the output of this kustomization").argParser(
      (text: string, earlier?: string) => once(withoutEquals(text), earlier),
    ),
  ];
}

export function skipOption(): Option {
  return new Option(
    "--skip <kind[/name]>",
    "with -f or -k: leave these objects out; repeatable",
  ).argParser((word: string, earlier: string[] = []) => [...earlier, word]);
}

export function rulesOption(more = ""): Option {
  return new Option(
    "--rules <file>",
    `your own rules for what ready means for custom kinds${more}; repeatable`,
  ).argParser((file: string, earlier: string[] = []) => [...earlier, once(file)]);
}

/** For a flag that says what to wait for. To drop one of two values, or an unset variable, would pass too early. */
export function once(value: string, earlier?: string): string {
  if (earlier !== undefined) throw new InvalidArgumentError("Give this flag only once.");
  if (value === "") throw new InvalidArgumentError("It is empty.");
  return value;
}

/**
 * A shell turns `-f *.yaml` into one value and some words. This moves those words, which are the
 * names of existing files, into `flags.filename`, and returns the others.
 */
export function takeFileWords(words: string[], flags: InputFlags): string[] {
  if (flags.recursive && !flags.filename) throw new Error("-R goes only with -f DIR");
  if (!flags.filename) return words;
  const files = new Set(words.filter(word => MANIFEST_FILE.test(word) && statOf(word)?.isFile()));
  // `k8s/base` could be a kind and a name too, so this is not guessed.
  const folder = words.find(word => word.includes("/") && statOf(word)?.isDirectory());
  if (folder)
    throw new Error(`${folder} is a directory: put -f before it, or write its kind another way`);
  flags.filename = [...flags.filename, ...files];
  return words.filter(word => !files.has(word));
}

/** For a command that takes nothing but -f and -k. */
export function onlyFiles(command: Command, flags: InputFlags): void {
  const [stray] = takeFileWords(command.args, flags);
  if (stray !== undefined) throw new Error(`to read ${stray}, put -f before it`);
  if (!flags.filename && flags.kustomize === undefined) {
    throw new Error(`${command.name()} needs -f FILE or -k DIR`);
  }
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
