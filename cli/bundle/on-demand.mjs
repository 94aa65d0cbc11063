// An esbuild plugin that keeps large modules out of a run that does not use them.
import { realpathSync } from "node:fs";
import { resolve } from "node:path";

/** Modules that run at the first call of one of these functions. The build refuses other imports. */
const AT_FIRST_CALL = {
  "capabilities/expr/cel/index.ts": ["compileCel"],
  "capabilities/readiness/custom/index.ts": ["customRule"],
  "library/rules/index.ts": ["readRules"],
};

/** All that the transport uses of undici, whose index also runs fetch, WebSocket, caches and mocks. */
const TRANSPORT = "capabilities/kube/transport.ts";
const PLAIN_UNDICI = `
  import BarePool from "undici/lib/dispatcher/pool.js";
  import request from "undici/lib/api/api-request.js";
  export class Pool extends BarePool { request = request; }
  export { default as buildConnector } from "undici/lib/core/connect.js";`;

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
    build.onResolve({ filter: /^undici$/ }, ({ importer }) =>
      importer === realpathSync(TRANSPORT) ? standIn("undici", PLAIN_UNDICI) : undefined,
    );
  },
};
