import fs from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { parseAllDocuments } from "yaml";
import { checkEmbeddable, lackOfSupport } from "../../../packaging/nodejs";
import { engines, version } from "../../../package.json";
import { privateCluster, ROOT, run, startDaemon, tempDir, tool } from "../../harness";
import { TOOLS } from "../../harness/processes";

const cluster = await privateCluster();
const dir = tempDir();
afterAll(dir.remove);
const source = join(dir.path, "source");
const STEM = `waitrequest-${version}`;
const EXECUTABLE = `${STEM}-linux-${process.arch}`;
const IMAGE = "registry.example.com/team/waitrequest:1";
const released = (name: string) => join(source, "release", name);
const read = (name: string) => fs.readFileSync(released(name), "utf8");

function isEmbeddable(node: string) {
  try {
    checkEmbeddable(node);
    return true;
  } catch {
    return false;
  }
}

// Under NODEJS=24 this process is conda-forge's Node.js, and the machine's own is later on the PATH.
const node = [process.execPath, ...process.env.PATH!.split(delimiter).map(at => join(at, "node"))]
  .filter(path => fs.existsSync(path))
  .find(isEmbeddable);

/** Runs a script in the copy of the checkout, with `first` at the front of the PATH. */
function inSource(script: string, first = dirname(node ?? process.execPath)) {
  const PATH = [first, process.env.PATH].join(delimiter);
  const { NODE_LICENSE } = process.env;
  const quiet = { npm_config_offline: "true", npm_config_update_notifier: "false" };
  const env = { PATH, HOME: dir.path, KUBEBUILDER_ASSETS: TOOLS, NODE_LICENSE, ...quiet };
  return run("sh", ["-ec", `cd "$0"; ${script}`, source], { env, timeout: 170_000 });
}

async function outputOf(script: string) {
  const { code, stdout, stderr } = await inSource(script);
  expect(code, stderr).toBe(0);
  return stdout;
}

// With `-o deps`, make cannot reinstall the node_modules that the copy shares.
const MAKE_RELEASE = `make -s -o deps release IMG=${IMAGE}`;

beforeAll(() => {
  const skipped = /^(\.git|\.tools|\.cluster|node_modules|dist|release|docs|examples)$/;
  for (const name of fs.readdirSync(ROOT).filter(name => !skipped.test(name))) {
    fs.cpSync(join(ROOT, name), join(source, name), { recursive: true });
  }
  fs.symlinkSync(join(ROOT, "node_modules"), join(source, "node_modules"));
});

it("stops `pepr build`, says what to run, and leaves nothing to pack", async () => {
  expect(await inSource("npx pepr build")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Run "make build"'),
  });
  expect(await outputOf("mkdir -p dist; ls -A dist")).toBe("");
});

it("refuses a Node.js that is not self-contained", async () => {
  const bin = join(dir.path, "shared-node");
  fs.mkdirSync(bin);
  // What ldd says of conda-forge's Node.js, in part.
  const lines = ["libnode.so.137 => /opt/lib/libnode.so.137 (0x1)", "libc.so.6 => /lib/libc (0x2)"];
  const script = `#!/bin/sh\n${lines.map(line => `echo '\t${line}'\n`).join("")}`;
  fs.writeFileSync(join(bin, "ldd"), script, { mode: 0o755 });
  const { code, stderr } = await inSource(MAKE_RELEASE, bin);
  expect(code).not.toBe(0);
  expect(stderr).toMatch(/is not self-contained.* needs libnode\.so\.137\.\n.*nodejs\.org/);
  expect(fs.existsSync(released(""))).toBe(false);
});

it.each([
  ["20.20.2", "2026-04-30", undefined],
  ["20.20.2", "2026-05-01", expect.stringContaining("end of life on 2026-04-30")],
  ["24.11.0", "2026-12-31", undefined],
  ["24.11.0", "2028-05-01", expect.stringContaining("end of life")],
  ["25.1.0", "2026-12-31", expect.stringContaining("no long-term line")],
])("L13: knows whether Node.js %s is supported on %s", (version, day, expected) => {
  expect(lackOfSupport(version, Date.parse(day))).toEqual(expected);
});

it("L13: `engines` starts no line before it could trust an intermediate CA", () => {
  const types = fs.readFileSync(join(ROOT, "node_modules/@types/node/tls.d.ts"), "utf8");
  const since = /@since (.*)\s+\*\/\s+allowPartialTrustChain/.exec(types)[1];
  for (const [, major, minor] of since.matchAll(/v(\d+)\.(\d+)/g)) {
    const floor = new RegExp(`\\b${major}\\.(\\d+)`).exec(engines.node)[1];
    expect(Number(floor), `Node.js ${major}`).toBeGreaterThanOrEqual(Number(minor));
  }
  expect.assertions(2);
});

it("as one script, exits with 13 and not 0 if its run never settles", async () => {
  const script = join(dir.path, "script.cjs");
  await outputOf(`node build.mjs --script ${script}`);
  const input = JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" } });
  const judge = (...options: string[]) =>
    run(process.execPath, [...options, script, "judge", "-f", "-"], { input });
  expect(await judge()).toMatchObject({ code: 0, stderr: "" });
  // This input never ends, and holds nothing open that would keep Node.js running.
  const stall = join(dir.path, "stall.cjs");
  const stdin = 'new (require("node:stream").PassThrough)()';
  fs.writeFileSync(stall, `Object.defineProperty(process, "stdin", { value: ${stdin} });`);
  expect(await judge("--require", stall)).toEqual({ code: 13, stdout: "", stderr: "" });
});

it("finds the commit in a checkout and in its archive, and does without one", async () => {
  const output = await outputOf(`
    show() { node -e 'import("./cli/bundle/commit.mjs").then(m => console.log(m.commit()))'; }
    mkdir -p ../tiny/cli/bundle; cp .gitattributes ../tiny; cp cli/bundle/commit.mjs ../tiny/cli/bundle
    cd ../tiny; show
    git init -q; git add .; git -c user.name=t -c user.email=t@example.com commit -qm t
    git rev-parse HEAD; show
    mkdir archive; git archive HEAD | tar -xC archive; (cd archive; show)
    mkdir copy; cp -r cli copy; (cd copy; show)
    echo >>.gitattributes; show`);
  const [none, head, ...rest] = output.trimEnd().split("\n");
  expect([none, ...rest]).toEqual(["unknown", head, head, "unknown", `${head}-dirty`]);
});

it.skipIf(!node && !process.env.CI)("L13: refuses a Node.js past its end of life", async () => {
  const in2096 = "NODE_OPTIONS='--import=data:text/javascript,Date.now=()=>4e12'";
  const { code, stderr } = await inSource(`${in2096} ${MAKE_RELEASE}`);
  expect(code).not.toBe(0);
  expect(stderr).toMatch(/cannot become the executable.\n.*ALLOW_UNSUPPORTED_NODE=1/);
  expect(fs.existsSync(released(""))).toBe(false);
});

describe.skipIf(!node && !process.env.CI)("make release", () => {
  const bin = join(dir.path, "bin");
  const env = { PATH: bin, HOME: dir.path, KUBECONFIG: cluster.kubeconfig };
  const waitrequest = (args: string[], input?: string) =>
    run(join(bin, "waitrequest"), args, { env, input });
  let commit: string;

  beforeAll(async () => {
    if (!node) throw new Error("No Node.js on the PATH is self-contained. Add nodejs.org's.");
    commit = await outputOf(`
      git init -q; git -c user.name=t -c user.email=t@example.com commit -qm t --allow-empty
      git rev-parse HEAD`);
    // What `pepr build` left in a checkout before it was refused.
    await outputOf("mkdir -p dist; touch dist/pepr-waitrequest.cjs dist/pepr-waitrequest.cjs.map");
    // The tests also run on a Node.js that is past its end of life.
    await outputOf(`${MAKE_RELEASE} ALLOW_UNSUPPORTED_NODE=1`);
    fs.mkdirSync(bin);
    for (const name of ["waitrequest", "kubectl-waitrequest", "kubectl_complete-waitrequest"]) {
      fs.symlinkSync(released(EXECUTABLE), join(bin, name));
    }
  });

  it("writes the files, and a checksum of each", async () => {
    const files = [
      "THIRD-PARTY-NOTICES.txt",
      `${STEM}-install.yaml`,
      EXECUTABLE,
      `${STEM}-sbom.cdx.json`,
      `${STEM}-shared.yaml`,
      `${STEM}.tgz`,
      `waitrequest-chart-${version}.tgz`,
      "waitrequest.schema.json",
    ];
    expect(fs.readdirSync(released("")).sort()).toEqual(["SHA256SUMS", ...files]);
    const checked = await outputOf("cd release; sha256sum -c SHA256SUMS");
    expect(checked).toBe(files.map(file => `${file}: OK\n`).join(""));

    const packed = await outputOf(`tar -tzf release/${STEM}.tgz`);
    expect(packed).toContain("package/dist/waitrequest.mjs\n");
    expect(packed).not.toMatch(/dist\/pepr-|package\/release/);
    const chart = await run(tool("helm"), ["show", "chart", released(files[6])], { env });
    expect(chart.stdout).toContain(`version: ${version}\n`);
  });

  it("lists what is bundled, and gives the licence of each", () => {
    const { components } = JSON.parse(read(`${STEM}-sbom.cdx.json`));
    const names = components.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(["node", "pepr", "express", "@bufbuild/cel"]));
    // Pepr depends on these, but only its own command uses them.
    expect(names.filter(name => ["eslint", "ts-morph", "esbuild"].includes(name))).toEqual([]);
    expect(names.filter(name => name === "undici")).toHaveLength(1);

    const [, ...parts] = read("THIRD-PARTY-NOTICES.txt").split(/^={80}\n(.*)\n={80}\n/m);
    for (const [index, { name, version }] of components.entries()) {
      expect(parts[2 * index]).toContain(`${name === "node" ? "Node.js" : name} ${version}`);
      expect(parts[2 * index + 1], name).toMatch(/warrant|as is/i);
    }
  });

  it("gives its version and commit, as a kubectl plugin too", async () => {
    const expected = { code: 0, stdout: `${version}\ncommit ${commit}`, stderr: "" };
    expect(await waitrequest(["--version"])).toEqual(expected);
    expect(await run(tool("kubectl"), ["waitrequest", "--version"], { env })).toEqual(expected);
    const completed = await run(join(bin, "kubectl_complete-waitrequest"), ["jud"], { env });
    expect(completed.stdout).toMatch(/^judge\t/);
  });

  it("runs `for` with a CEL test, with no node on the PATH", async () => {
    const result = await waitrequest(["for", "ns/default", "--for=cel=status.phase == 'Active'"]);
    expect(result).toMatchObject({ code: 0, stderr: "" });
  });

  it("runs `judge` on a custom kind", async () => {
    const input = JSON.stringify({
      apiVersion: "keda.sh/v1alpha1",
      kind: "ScaledObject",
      metadata: { name: "worker", annotations: { "autoscaling.keda.sh/paused": "true" } },
      status: { conditions: [{ type: "Ready", status: "True" }] },
    });
    expect(await waitrequest(["judge", "-f", "-", "--explain"], input)).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/paused[^]*KEDA/),
      stderr: "",
    });
  });

  it("has two YAML files that install on an empty cluster", async () => {
    const file = `${STEM}-install.yaml`;
    await cluster.kubectl(["apply", "-f", released(`${STEM}-shared.yaml`), "-f", released(file)]);
    const images = "-o=jsonpath={.items[*].spec.template.spec.containers[*].image}";
    expect(await cluster.kubectl(["get", "deploy", "-A", images])).toBe(`${IMAGE} ${IMAGE}`);
    const ids = (text: string) =>
      parseAllDocuments(text)
        .map(each => `${each.get("kind")}/${each.getIn(["metadata", "name"])}`)
        .sort();
    expect(ids(read(file))).toEqual(ids(await cluster.kubectl(["kustomize", "manifests"])));
  });

  it("runs `operator`, and `wait` against it", async ({ onTestFinished }) => {
    // No pod runs here, so the installed webhooks would lead nowhere.
    const webhooks = "validatingwebhookconfigurations,mutatingwebhookconfigurations";
    await cluster.kubectl(["delete", webhooks, "--all"]);
    const logFile = join(dir.path, "operator.log");
    const operator = startDaemon(join(bin, "waitrequest"), ["operator"], { logFile, env });
    onTestFinished(async () => void (await operator.kill()));
    await operator.until(() => fs.readFileSync(logFile, "utf8").includes("operator ready"));
    expect(await waitrequest(["wait", "-f", "examples/deployment-deleted.yaml"])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("deployment-deleted: Succeeded"),
      stderr: "",
    });
  });

  it("L9: deleting the install YAML removes the operator, and nothing that is shared", async () => {
    await cluster.kubectl(["-n", "pepr-system", "create", "configmap", "other-module"]);
    const file = released(`${STEM}-install.yaml`);
    await cluster.kubectl(["delete", "--ignore-not-found", "--wait=false", "-f", file]);
    expect(await cluster.kubectl(["get", "deploy", "-A", "-o=name"])).toBe("");
    const deleted = "-o=jsonpath={..deletionTimestamp}";
    expect(await cluster.kubectl(["get", "-f", released(`${STEM}-shared.yaml`), deleted])).toBe("");
    await cluster.kubectl(["-n", "pepr-system", "get", "configmap", "other-module"]);
    await cluster.kubectl(["get", "waitrequest", "deployment-deleted"]);
  });
});
