// The library is one CommonJS file, so `import` and `require` get the same WaitError.
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { bundle } from "./esbuild.mjs";

/** These keep state on `globalThis`, where it would meet that of the host's own copies. */
const USE_GLOBALS =
  /(zod.v4.core.(core|registries)|undici.lib.global|lambda-invoke-store.dist-\w+.invoke-store)\.js$/;

const ownGlobals = {
  name: "own-globals",
  setup(build) {
    build.onLoad({ filter: USE_GLOBALS }, ({ path }) => ({
      contents: `const globalThis = {};${readFileSync(path, "utf8")}`,
    }));
  },
};

const COMMON = {
  format: "cjs",
  supported: { "dynamic-import": false },
  // On Node.js 20 the AWS SDK warns of its own plans. Function.prototype does nothing when called.
  define: { "process.emitWarning": "Function.prototype", "import.meta.url": "process.execPath" },
};

/**
 * Pepr keeps a module in a Secret, and refuses one over 768 KiB gzipped. So these large clients go
 * in a second file, which is read from the installed package.
 */
const isApart = ({ path, importer }) => path !== "undici" || importer.endsWith("oidc.ts");
const CLIENTS = /^(mysql2|@azure|undici$)/;

/** Adds the names of the packages that it leaves out to `names`. */
function setApart(names, file) {
  const contents = name => `try {
    module.exports = require("waitrequest/dist/${file}")["${name}"]();
  } catch (cause) {
    const message = "this needs the same version of waitrequest installed beside the bundle";
    throw Object.assign(new Error(message, { cause }), { name: "ClientNotBundled" });
  }`;
  return {
    name: "set-apart",
    setup(build) {
      build.onResolve({ filter: CLIENTS }, from => {
        if (!isApart(from)) return undefined;
        names.add(from.path);
        return { path: from.path, namespace: "apart" };
      });
      build.onLoad({ filter: /./, namespace: "apart" }, ({ path }) => ({
        contents: contents(path),
      }));
    },
  };
}

export async function libraryFiles(outfile) {
  const clientsFile = outfile.replace(/cjs$/, "clients.cjs");
  const names = new Set();
  const library = await bundle({
    ...COMMON,
    entryPoints: ["index.ts"],
    outfile,
    plugins: [setApart(names, basename(clientsFile)), ownGlobals],
    external: ["waitrequest"],
    // A host's bundler leaves a parameter alone. So it takes in no client, and may write an ES module.
    banner: { js: '"use strict";(require => {' },
    footer: {
      js: `})(process.getBuiltinModule("node:module").createRequire(
        typeof __filename === "string" && process.getBuiltinModule("node:path").resolve(__filename) ||
        process.argv[1] || process.execPath));`,
    },
  });
  const loaders = [...names].sort().map(name => `exports["${name}"] = () => require("${name}");`);
  const clients = await bundle({
    ...COMMON,
    stdin: { contents: loaders.join("\n"), resolveDir: resolve() },
    outfile: clientsFile,
    plugins: [ownGlobals],
  });
  const types = ["api", "schema"].map(name => readFileSync(`library/${name}.d.ts`, "utf8"));
  return {
    ...library,
    ...clients,
    [outfile.replace(/cjs$/, "d.cts")]: types.join("\n").replace(/^import .*\n/m, ""),
  };
}
