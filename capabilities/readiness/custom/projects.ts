// Reads ../projects/ when the source is run as it is. A bundle has no such folder, so
// cli/bundle/project-rules.mjs puts what this would read in the place of this file.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { once } from "ramda";
import { parse } from "yaml";
import type { Code } from "./compile";
import type { RulesFile } from "./format";
import type { Project } from "./rule-set";

const ROOT = new URL("../projects/", import.meta.url);
const having = (file: string): string[] =>
  readdirSync(ROOT).filter(folder => existsSync(new URL(`${folder}/${file}`, ROOT)));

const load = async (folder: string): Promise<[string, Code]> => [
  folder,
  (await import(`../projects/${folder}/checks.ts`)) as Code,
];
const code = new Map(await Promise.all(having("checks.ts").map(load)));

/** The files are not checked here, but by the tests. */
export const projects = once((): (Project & { folder: string })[] =>
  having("rules.yaml").map(folder => {
    const text = readFileSync(new URL(`${folder}/rules.yaml`, ROOT), "utf8");
    return { ...(parse(text, { merge: true }) as RulesFile), folder, code: code.get(folder) };
  }),
);
