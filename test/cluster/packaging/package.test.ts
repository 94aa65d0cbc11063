import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, expect, it } from "vitest";
import {
  deployment,
  freePort,
  privateCluster,
  ROOT,
  run,
  startOperator,
  tempDir,
  tool,
} from "../../harness";

const cluster = await privateCluster();
const dir = tempDir();
afterAll(dir.remove);
const app = join(dir.path, "app");
const bin = join(app, "node_modules/.bin");
const PATH = [bin, dirname(process.execPath), process.env.PATH].join(delimiter);
const env = { PATH, HOME: dir.path, KUBECONFIG: cluster.kubeconfig };
const manifest = (root: string) => JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const within = (folder: string, script: string, ...args: string[]) =>
  run("sh", ["-c", `cd "$0" && ${script}`, folder, ...args], { env, timeout: 0 });

// Packs a copy that has no dist/, and installs it offline in a project that has nothing else.
beforeAll(async () => {
  const source = join(dir.path, "source");
  const parts = ["package.json", ".gitignore", "build.mjs", "tsconfig.json", "pepr.ts", "index.ts"];
  for (const part of [...parts, "cli", "library", "capabilities", "crds"]) {
    cpSync(join(ROOT, part), join(source, part), { recursive: true });
  }
  symlinkSync(join(ROOT, "node_modules"), join(source, "node_modules"));
  mkdirSync(app);
  writeFileSync(join(app, "package.json"), "{}");
  const npm = "npm --offline --no-update-notifier --no-audit --loglevel=error";
  const script = `tarball=$PWD/$(${npm} pack --silent) && cd "$1" && ${npm} install "$tarball"`;
  const installed = await within(source, script, app);
  if (installed.code !== 0) throw new Error(installed.stderr);
}, 400_000);

it("installs as one package of a few megabytes", () => {
  const modules = join(app, "node_modules");
  const files = readdirSync(modules, { recursive: true }) as string[];
  expect(files.filter(file => file.endsWith("package.json"))).toEqual(["waitrequest/package.json"]);
  const home = files.filter(file => file.startsWith("waitrequest/"));
  expect(home.reduce((sum, file) => sum + statSync(join(modules, file)).size, 0)).toBeLessThan(
    12e6,
  );
});

it("runs as a kubectl plugin", async () => {
  const { stdout } = await run(tool("kubectl"), ["waitrequest", "--version"], { env });
  expect(stdout.split("\n")[0]).toBe(manifest(ROOT).version);
});

const LARGE = { ws: "WS_ERR_INVALID_OPCODE", pepr: "pepr-system", aws: "x-amz-date" };

it("loads neither the operator nor a client that the wait does not need", async () => {
  // V8's coverage names every script that ran.
  const NODE_V8_COVERAGE = join(dir.path, "coverage");
  const options = { env: { ...env, NODE_V8_COVERAGE } };
  const result = await run(join(bin, "waitrequest"), ["for", "ns/default"], options);
  expect(result).toMatchObject({ code: 0 });
  const report = readFileSync(join(NODE_V8_COVERAGE, readdirSync(NODE_V8_COVERAGE)[0]), "utf8");
  const loaded = JSON.parse(report)
    .result.filter(({ url }) => url.startsWith("file:"))
    .map(({ url }) => readFileSync(new URL(url), "utf8"))
    .join("");
  expect(loaded).toContain("apidiscovery.k8s.io");
  expect(Object.keys(LARGE).filter(name => loaded.includes(LARGE[name]))).toEqual([]);
});

it("takes an example to its verdict with nothing but the tarball", async () => {
  await startOperator(cluster, { bundle: join(bin, "waitrequest") });
  const args = ["wait", "-f", "examples/deployment-deleted.yaml"];
  expect(await run(join(bin, "waitrequest"), args, { env })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("deployment-deleted: Succeeded"),
    stderr: "",
  });
});

it("gives import, require and a minified ES bundle the same library", async () => {
  const use = `
    const { phase } = await waitFor({ targets: [{ resource: { kind: "ns", name: "default" } }] });
    const refused = await waitFor({}).catch(error => error instanceof WaitError);
    console.log(phase, refused, judge({ apiVersion: "v1", kind: "ConfigMap" }).state);`;
  const names = "{ judge, waitFor, WaitError }";
  writeFileSync(join(app, "a.mjs"), `import ${names} from "waitrequest"; ${use}`);
  writeFileSync(
    join(app, "b.cjs"),
    `const ${names} = require("waitrequest"); (async () => { ${use} })()`,
  );
  const outfile = join(dir.path, "c.mjs");
  const entryPoints = [join(app, "a.mjs")];
  buildSync({ entryPoints, outfile, bundle: true, minify: true, platform: "node", format: "esm" });
  for (const file of [...entryPoints, join(app, "b.cjs"), outfile]) {
    const result = await run(process.execPath, [file], { env });
    expect(result, file).toEqual({ code: 0, stdout: "Succeeded true Met\n", stderr: "" });
  }
});

it("reads a large client from the installed package, and says so if that is not there", async () => {
  const entry = join(app, "mysql.mjs");
  writeFileSync(
    entry,
    `import { waitFor } from "waitrequest";
     const spec = { targets: [{ mysql: { address: "127.0.0.1:${await freePort()}" } }] };
     const onProgress = ({ targets: [{ reason, message }] }) =>
       /Looking|TimedOut/.test(reason) || (console.log(message), process.exit());
     await waitFor(spec, { onProgress });`,
  );
  const outfile = join(dir.path, "mysql.mjs");
  buildSync({ entryPoints: [entry], outfile, bundle: true, platform: "node", format: "esm" });
  expect((await run(process.execPath, [entry], { env })).stdout).toContain("refused");
  expect((await run(process.execPath, [outfile], { env })).stdout).toContain("ClientNotBundled");
});

const CONSUMER = `
  import { judge, waitFor, WaitError, type WaitSpec, type WaitStatus } from "waitrequest";
  const spec = {
    targets: [
      { resource: { kind: "deploy", selector: { matchLabels: { app: "api" } }, atLeast: "80%" } },
      { file: { pod: "app", path: "/f", copyFrom: { localPath: "f" } } },
      { command: ["true"] },
    ],
    require: "InOrder",
  } as const satisfies WaitSpec;
  export const waiting: Promise<WaitStatus | string> = waitFor(spec, {
    onProgress: status => status.targets[0]?.message.length,
  }).catch(error => (error instanceof WaitError ? error.status.phase : ""));
  export const met: boolean = judge({}, { for: "ready" }).state === "Met";
  // @ts-expect-error
  waitFor({ targets: [{ resource: { kind: "deploy", nmae: "api" } }] });
  // @ts-expect-error
  waitFor({ targets: [], require: "Some" });
  // @ts-expect-error
  waitFor(spec, { namspace: "shop" });
  // @ts-expect-error
  waitFor(spec).then(status => status.phase === "Done");`;

it.each([
  ["nodenext", "nodenext", "use.mts use.cts"],
  ["esnext", "bundler", "use.ts"],
])("has types that need no others, with %s and %s", async (module, resolution, files) => {
  for (const file of files.split(" ")) writeFileSync(join(app, file), CONSUMER);
  const flags = `--module ${module} --moduleResolution ${resolution} --target es2020 --lib es2020`;
  const strict = "--strict --exactOptionalPropertyTypes --noEmit";
  const tsc = join(ROOT, "node_modules/.bin/tsc");
  expect(await within(app, `"$1" ${strict} ${flags} ${files}`, tsc)).toMatchObject({
    code: 0,
    stdout: "",
  });
});

it("works in the bundle that pepr build makes of the example module", async () => {
  const module = join(dir.path, "module");
  cpSync(join(ROOT, "examples/library/pepr-module"), module, { recursive: true });
  const modules = join(module, "node_modules");
  cpSync(join(app, "node_modules/waitrequest"), join(modules, "waitrequest"), { recursive: true });
  for (const name of [".bin", "@types", "pepr"]) {
    symlinkSync(join(ROOT, "node_modules", name), join(modules, name));
  }
  const built = await within(module, "node_modules/.bin/pepr build");
  expect(built.code, built.stdout + built.stderr).toBe(0);
  expect(readdirSync(join(module, "dist"))).toContain("pepr-module-wait-for-deployments.yaml");

  const namespace = await cluster.namespace();
  const api = await cluster.api.create(deployment(namespace, "api", { spec: { replicas: 0 } }));
  const patch = JSON.stringify({ status: { observedGeneration: api.metadata.generation } });
  const status = ["--subresource=status", "--type=merge", `--patch=${patch}`];
  await cluster.kubectl(["patch", "-n", namespace, "deploy/api", ...status]);
  // In build mode a module starts no server, and sends its capabilities to its parent.
  const call = `process.send = () => {};
    require("./dist/pepr-wait-for-deployments.js")
      .deploymentsReady("${namespace}").then(({ phase }) => console.log(phase));`;
  const script = 'rm -r node_modules/waitrequest && PEPR_MODE=build node -e "$1"';
  expect(await within(module, script, call)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Succeeded\n"),
  });
}, 300_000);
