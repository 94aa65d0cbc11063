// Exits 0 if node_modules holds what the lockfile asks for. File times cannot tell: git resets them.
import { existsSync, readFileSync } from "node:fs";

// npm writes this record last, so an interrupted install has none.
const RECORD = "node_modules/.package-lock.json";
if (!existsSync(RECORD)) process.exit(1);

const packages = file => JSON.parse(readFileSync(file, "utf8")).packages;
const { "": root, ...wanted } = packages("package-lock.json");
const installed = packages(RECORD);
const matches = ([path, { version, optional }]) =>
  path in installed ? installed[path].version === version : optional;
const surplus = Object.keys(installed).some(path => !(path in wanted));

process.exit(Object.entries(wanted).every(matches) && !surplus ? 0 : 1);
