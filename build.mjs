import { build } from "esbuild";

await build({
  entryPoints: ["cli/main.ts"],
  outfile: process.argv[2] ?? "dist/waitrequest.mjs",
  bundle: true,
  platform: "node",
  target: "node20",
  format: "esm",
  // Pepr and the fluent client look kinds up by class name.
  keepNames: true,
  minifyWhitespace: true,
  legalComments: "external",
  // Bundled CommonJS dependencies still require Node's own modules.
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
  logLevel: "warning",
});
