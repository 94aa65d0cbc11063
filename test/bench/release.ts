import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT, tempDir } from "../harness/processes";

export const RELEASE = "cb4120e";

/** Builds the release from git's history, once, with its own dependencies. */
export function releaseBundle(): string {
  const cache = join(ROOT, ".tools", `release-${RELEASE}`);
  const bundle = join(cache, "waitrequest.mjs");
  if (existsSync(bundle)) return bundle;
  console.log(`Building ${RELEASE}. To do without it, pass --beside none.`);
  const { path, remove } = tempDir();
  const archive = join(path, "source.tar");
  execFileSync("git", ["archive", "--output", archive, RELEASE], { cwd: ROOT });
  execFileSync("tar", ["-xf", archive], { cwd: path });
  execFileSync("make", ["build"], { cwd: path, stdio: "inherit" });
  cpSync(join(path, "dist"), cache, { recursive: true });
  remove();
  return bundle;
}
