import { appendFileSync } from "node:fs";
import { build } from "esbuild";
import { onDemand } from "./on-demand.mjs";
import { projectRules } from "./project-rules.mjs";

/** Runs esbuild with what all our bundles share. Returns the text of each file by its path. */
export async function bundle({ plugins = [], ...options }) {
  const { outputFiles, metafile } = await build({
    bundle: true,
    platform: "node",
    target: "node20",
    // The AWS SDK's ES modules can be split and shaken, and its CommonJS cannot.
    mainFields: ["module", "main"],
    // This renames classes, by which Pepr would look a kind up. So each binding names its kind.
    minify: true,
    legalComments: "eof",
    logLevel: "warning",
    write: false,
    metafile: true,
    plugins: [...plugins, onDemand, projectRules],
    ...options,
  });
  // `make release` lists the bundled packages from these.
  const { BUILD_METAFILES } = process.env;
  if (BUILD_METAFILES) appendFileSync(BUILD_METAFILES, `${JSON.stringify(metafile)}\n`);
  for (const { entryPoint } of options.splitting ? Object.values(metafile.outputs) : []) {
    if (metafile.inputs[entryPoint]?.format !== "cjs") continue;
    throw new Error(`import() of ${entryPoint} would lose its named exports: import it statically`);
  }
  return Object.fromEntries(outputFiles.map(({ path, text }) => [path, text]));
}
