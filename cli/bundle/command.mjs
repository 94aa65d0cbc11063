import { basename, dirname } from "node:path";
import { commit } from "./commit.mjs";
import { bundle } from "./esbuild.mjs";

const define = () => ({ "process.env.WAITREQUEST_COMMIT": JSON.stringify(commit()) });

export const chunksFolder = outfile => outfile.replace(/(\.mjs)?$/, ".chunks");

/** Split at each `import()`, because Node.js scans all of a file before it runs any of it. */
export function commandFiles(outfile) {
  return bundle({
    entryPoints: { [basename(outfile, ".mjs")]: "cli/main.ts" },
    outdir: dirname(outfile),
    outExtension: { ".js": ".mjs" },
    chunkNames: `${basename(chunksFolder(outfile))}/[name]-[hash]`,
    format: "esm",
    splitting: true,
    define: define(),
    // An ES module has no `require`, which the CommonJS packages use for Node's own modules.
    banner: {
      js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);',
    },
  });
}

/** The command as one CommonJS script, which is all that a single executable can embed. */
export function scriptFiles(outfile) {
  return bundle({
    entryPoints: ["cli/main.ts"],
    outfile,
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { ...define(), "import.meta.url": "__filename" },
    // An executable's own `require` prints a warning when a package tries an optional dependency.
    banner: { js: '"use strict";require = require("node:module").createRequire(__filename);' },
  });
}
