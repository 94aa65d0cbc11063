// Makes a single executable application of the command and the running Node.js.
import { chmodSync, copyFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { outputOf } from "./output-of";

/** postject flips this string in the binary, which tells Node.js that it carries a script. */
const FUSE = "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2";

export function writeExecutable(executable: string, work: string): void {
  const main = "waitrequest.cjs";
  const config = { main, output: "sea.blob", disableExperimentalSEAWarning: true };
  outputOf(process.execPath, ["build.mjs", "--script", join(work, main)]);
  writeFileSync(join(work, "sea.json"), JSON.stringify(config));
  // From within the folder, since the script's path is kept in the executable.
  outputOf(process.execPath, ["--experimental-sea-config", "sea.json"], { cwd: work });

  copyFileSync(process.execPath, executable);
  chmodSync(executable, 0o755);
  const postject = createRequire(import.meta.url).resolve("postject/dist/cli.js");
  const blob = ["NODE_SEA_BLOB", join(work, config.output)];
  outputOf(process.execPath, [postject, executable, ...blob, "--sentinel-fuse", FUSE]);
}
