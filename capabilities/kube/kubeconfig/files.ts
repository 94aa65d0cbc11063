import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { decode } from "../../base/decode";
import { at, isRecord } from "../../base/json";
import { errorText, quote } from "../../base/text";
import { parseYaml } from "../../expr/yaml";
import { Entry } from "./entry";
import { readBounded } from "./read-file";

export type Section = "cluster" | "user" | "context";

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
    const config = parseYaml(decode(readBounded(file))) ?? {};
    if (!isRecord(config)) throw new Error("it must be a map of clusters, users and contexts");
    return config;
  } catch (error) {
    throw new Error(`cannot read the kubeconfig ${file}: ${errorText(error)}`);
  }
}
