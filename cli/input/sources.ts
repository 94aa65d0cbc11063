// The texts that -f and -k name.
import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { textAt } from "../../capabilities/base/json";
import { nearest } from "../../capabilities/base/nearest";
import { urlLabel } from "../../capabilities/base/redact";
import { errorText } from "../../capabilities/base/text";
import { readText } from "./bytes";
import { MANIFEST_FILE, type InputFlags } from "./options";

export interface Source {
  /** What errors call it. */
  name: string;
  read(): Promise<string>;
}

/** One value of -f or -k. */
export interface Input {
  name: string;
  sources(): Promise<Source[]>;
}

export function inputsOf({ filename = [], recursive = false, kustomize }: InputFlags): Input[] {
  const inputs = filename.map((name): Input => {
    if (name === "-")
      return single({ name: "standard input", read: () => readText(process.stdin) });
    return { name: shown(name), sources: () => sourcesAt(name, recursive) };
  });
  if (kustomize === undefined) return inputs;
  const read = async (): Promise<string> => (await import("./kustomize")).kustomize(kustomize);
  return [...inputs, single({ name: `the output of -k ${shown(kustomize)}`, read })];
}

function shown(path: string): string {
  return path.includes("://") ? urlLabel(path) : path;
}

function single(source: Source): Input {
  return { name: source.name, sources: async () => [source] };
}

async function sourcesAt(path: string, recursive: boolean): Promise<Source[]> {
  const files = (await isDirectory(path)) ? await filesIn(path, recursive) : [path];
  if (files.length === 0) {
    const fix = recursive ? "" : ": add -R to read the directories under it";
    throw new Error(`it holds no .yaml, .yml or .json file${fix}`);
  }
  return files.map(name => ({
    name: shown(name),
    read: () => readText(createReadStream(name)).catch(why(name)),
  }));
}

async function isDirectory(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
}

/** In kubectl's order: by bytes, a directory's files in its place. Links to directories are not followed. */
async function filesIn(directory: string, recursive: boolean): Promise<string[]> {
  const entries = await readdir(directory, { withFileTypes: true }).catch(why(directory));
  entries.sort((a, b) => Buffer.compare(Buffer.from(a.name), Buffer.from(b.name)));
  const files: string[][] = [];
  for (const entry of entries) {
    const path = join(directory, entry.name);
    if (entry.isDirectory()) files.push(recursive ? await filesIn(path, true) : []);
    else if (MANIFEST_FILE.test(entry.name)) files.push([path]);
  }
  return files.flat();
}

function why(path: string): (error: unknown) => Promise<never> {
  return async error => {
    const code = textAt(error, "code");
    const denied = code === "EACCES" ? `there is no permission to read ${path}` : errorText(error);
    throw new Error(code === "ENOENT" ? await absence(path) : denied, { cause: error });
  };
}

async function absence(path: string): Promise<string> {
  if (/^https?:\/\//.test(path)) return "-f does not fetch URLs: pipe it from curl into -f -";
  const beside = await readdir(dirname(path)).catch(() => []);
  const meant = nearest(
    basename(path),
    beside.filter(name => name !== basename(path)),
  );
  return `there is no such file${meant ? `; did you mean ${join(dirname(path), meant)}?` : ""}`;
}
