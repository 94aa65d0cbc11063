import { join } from "node:path";
import { build } from "esbuild";
import { projectRules } from "../../cli/bundle/project-rules.mjs";

/** A bundle starts and plays faster than the source. `outdir` needs a node_modules in or above it. */
export async function bundlePlayer(root: string, outdir: string): Promise<string> {
  await build({
    plugins: [projectRules],
    entryPoints: [join(root, "test/simulation/player.ts")],
    outdir,
    outExtension: { ".js": ".mjs" },
    ...{ bundle: true, splitting: true, platform: "node", format: "esm", packages: "external" },
  });
  return join(outdir, "player.mjs");
}
