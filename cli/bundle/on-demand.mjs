// An esbuild plugin that keeps large modules out of a run that does not use them.
import { realpathSync } from "node:fs";
import { resolve } from "node:path";

/** Modules that run at the first call of one of these functions. The build refuses other imports. */
const AT_FIRST_CALL = {
  "capabilities/expr/cel/index.ts": ["compileCel"],
  "capabilities/readiness/custom/index.ts": ["customRule"],
};

/** What one file gets in place of an import that would load far more than it uses. */
const NARROWED = [
  {
    importer: "capabilities/kube/transport.ts",
    path: "undici",
    contents: `
      import Dispatcher from "undici/lib/dispatcher/dispatcher.js";
      import request from "undici/lib/api/api-request.js";
      Dispatcher.prototype.request = request;
      export { default as Pool } from "undici/lib/dispatcher/pool.js";
      export { default as buildConnector } from "undici/lib/core/connect.js";`,
  },
  {
    importer: "node_modules/undici/lib/dispatcher/client.js",
    path: "./client-h2.js",
    contents: `module.exports = (...all) => require("undici/lib/dispatcher/client-h2.js")(...all);`,
  },
];

/** esbuild runs a module that is only ever `require`d at the first such call. */
function forwarding(file, names) {
  const load = `require(${JSON.stringify(file)})`;
  return names.map(name => `export const ${name} = (...all) => ${load}.${name}(...all);`).join("");
}

export const onDemand = {
  name: "on-demand",
  setup(build) {
    const standIn = (path, contents) => ({ path, namespace: "stand-in", pluginData: contents });
    build.onLoad({ filter: /./, namespace: "stand-in" }, ({ pluginData }) => ({
      contents: pluginData,
      resolveDir: resolve(),
    }));
    for (const [file, names] of Object.entries(AT_FIRST_CALL)) {
      const filter = new RegExp(`^\\.(.*/(${file.split("/").at(-2)}|index|\\.\\.)|\\.)?$`);
      build.onResolve({ filter }, ({ resolveDir, path }) =>
        resolve(resolveDir, path.replace(/index$/, ""), "index.ts") === resolve(file)
          ? standIn(file, forwarding(resolve(file), names))
          : undefined,
      );
    }
    for (const { importer, path, contents } of NARROWED) {
      build.onResolve({ filter: new RegExp(`^${path}$`) }, from =>
        from.importer === realpathSync(importer)
          ? standIn(`${path} for ${importer}`, contents)
          : undefined,
      );
    }
    // Half of zod is its messages in other languages.
    build.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    }));
  },
};
