import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { parseAllDocuments } from "yaml";
import { at, isRecord } from "../../base/json";
import { errorText, quote } from "../../base/text";
import { Entry } from "./entry";

type Section = "cluster" | "user" | "context";

export type Merged = Record<Section, Map<string, Entry>> & { current?: string };

/** The first file to name something wins, whole. Only a file named by `explicit` has to exist. */
export function mergeFiles(explicit: string | undefined, env: NodeJS.ProcessEnv): Merged {
  const listed = env.KUBECONFIG || join(env.HOME || homedir(), ".kube", "config");
  const files = explicit ? [explicit] : listed.split(delimiter).filter(file => existsSync(file));
  const merged: Merged = { cluster: new Map(), user: new Map(), context: new Map() };
  for (const file of files) {
    const root = new Entry(read(file), `${file}: `, resolve(file));
    merged.current ??= root.text("current-context");
    for (const section of ["cluster", "user", "context"] as const) {
      add(merged[section], root, section);
    }
  }
  return merged;
}

function add(known: Map<string, Entry>, root: Entry, section: Section): void {
  for (const item of root.list(`${section}s`)) {
    const name = String(at(item, "name") ?? "");
    const label = `${root.label}${section} ${quote(name)}: `;
    if (!known.has(name)) known.set(name, new Entry(at(item, section) ?? {}, label, root.file));
  }
}

function read(file: string): unknown {
  try {
    const [document] = parseAllDocuments(readFileSync(file, "utf8"), {
      merge: true,
      uniqueKeys: false,
    });
    // The parser's own message quotes the file, tokens and all.
    const error = document?.errors[0];
    if (error) throw new Error(`line ${error.linePos?.[0].line} is not valid YAML`);
    const config: unknown = document?.toJS() ?? {};
    if (!isRecord(config)) throw new Error("it must be a map of clusters, users and contexts");
    return config;
  } catch (error) {
    // A bare password that starts with * reads as an alias, which the parser quotes too.
    const why = errorText(error).replace(
      /(?<=^Unresolved alias).*/s,
      ": put a value that starts with * in quotes",
    );
    throw new Error(`cannot read the kubeconfig ${file}: ${why}`);
  }
}
