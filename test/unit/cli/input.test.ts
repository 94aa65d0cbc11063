import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, it, vi } from "vitest";
import { manifestSchema } from "../../../capabilities/api/manifest";
import { readSpec } from "../../../capabilities/api/plan";
import { prune } from "../../../capabilities/api/unknown-fields";
import { NO_CLUSTER } from "../../../capabilities/engine/here";
import { followRuns } from "../../../cli/for/follow";
import { parseDocuments } from "../../../cli/input/documents";
import { readManifests } from "../../../cli/input/manifests";
import { bundle as built } from "../../harness/fixtures";
import { tempDir, tool, TOOLS } from "../../harness/processes";
import { HEAD, spec } from "./bad-requests";

const dir = tempDir();
afterAll(dir.remove);
const bundle = await built();

function write(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir.path, name)), { recursive: true });
    writeFileSync(join(dir.path, name), text, { mode: 0o755 });
  }
}

function run(line: string, env = {}) {
  const options = {
    cwd: dir.path,
    env: { PATH: TOOLS, ...env },
    maxBuffer: 1e8,
  };
  let child;
  const done = new Promise<{ code: number; output: string }>(resolve => {
    child = execFile(process.execPath, [bundle, ...line.split(" ")], options, (_, out, err) =>
      resolve({ code: child.exitCode, output: out + err }),
    );
  });
  return Object.assign(done, { child });
}

const config = (name: string) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;
const judged = async (line: string, env = {}) =>
  (await run(`judge ${line}`, env)).output.match(/(?<=ConfigMap\/)[\w-]+/g);

write({
  "k8s/b.yml": config("b"),
  "k8s/Z.json": JSON.stringify(parseDocuments(config("z"))[0].value),
  "k8s/a.yaml": config("a"),
  "k8s/aa/c.yaml": config("c"),
  "k8s/empty.yaml": "# nothing\n",
  "k8s/README.md": "Not: [yaml",
  "blank/empty.yaml": "",
  "nested/in/a.yaml": config("a"),
  "overlay/kustomization.yaml": "namePrefix: prod-\nresources: [a.yaml]\n",
  "overlay/a.yaml": config("a"),
  "broken/kustomization.yaml": "resources: [absent.yaml]\n",
  "requests/1.yaml": "a: [",
  "requests/2.yaml": `${config("a")}---\n${spec("runId: 42")}`,
  "requests/values.yaml": "replicas: 1",
  "good.yaml": spec(""),
  "huge.yaml": "",
  "only/kustomize": `#!/bin/sh\nprintf '${config("%s")}' "$1"\n`,
  "slow/kubectl": "#!/bin/sh\n/bin/sleep 600 &\necho $! > pid.tmp; /bin/mv pid.tmp pid; wait\n",
});
truncateSync(join(dir.path, "huge.yaml"), 64 * 2 ** 20 + 1);

it.concurrent.each([
  ["-f k8s", ["z", "a", "b"]],
  ["-R -f k8s", ["z", "a", "c", "b"]],
  ["-f k8s/a.yaml k8s/b.yml k8s/Z.json", ["a", "b", "z"]],
  ["-k overlay", ["prod-a"]],
])("reads %s", async (line, names) => {
  expect(await judged(line)).toEqual(names);
});

it.concurrent("falls back on kustomize build", async () => {
  expect(await judged("-k overlay", { PATH: join(dir.path, "only") })).toEqual(["build"]);
  expect((await run("judge -k overlay", { PATH: dir.path })).output).toContain("install one");
});

it.concurrent("takes a shell's files from among the other words of for", async () => {
  const { output } = await run("for -f k8s/a.yaml k8s/b.yml cm/c.yaml http://x --print-request");
  for (const wanted of [/\ba\b/, /\bb\b/, /c\.yaml/, /http:\/\/x/]) expect(output).toMatch(wanted);
});

it.concurrent.each([
  ["lint", "needs -f FILE or -k DIR"],
  ["lint good.yaml", "put -f before it"],
  ["lint -f blank", "blank: it holds no objects"],
  ["lint -f nested", "add -R"],
  ["lint -f good.yml", "did you mean good.yaml?"],
  ["lint -f huge.yaml", "over the limit of 64 MiB"],
  ["lint -k broken", "absent.yaml"],
  ["for -f overlay", "for a kustomization, use -k"],
  ["for -f requests/2.yaml", "requests/2.yaml: line 11: spec.runId: must be text"],
])("exits with 3 for %s", async (line, advice) => {
  expect(await run(line)).toEqual({ code: 3, output: expect.stringContaining(advice) });
});

it.concurrent("lints past an unreadable file, and ignores what is not a request", async () => {
  expect(await run("lint -f requests")).toEqual({
    code: 3,
    output: expect.stringMatching(
      /^requests\/1.yaml: line .*\nrequests\/2.yaml: line 11: .*\n.*: 2 problems.\n$/,
    ),
  });
  expect(await run("lint -f good.yaml -f k8s")).toEqual({
    code: 0,
    output: "Checked 1 WaitRequest: no problems.\n",
  });
});

it.concurrent(
  "leaves nothing of a kustomize build running after SIGTERM",
  async ({ onTestFinished }) => {
    const running = run("lint -k overlay", { PATH: join(dir.path, "slow") });
    onTestFinished(() => void running.child.kill());
    const patiently = { timeout: 20_000 };
    const pid = await vi.waitFor(
      () => readFileSync(join(dir.path, "pid"), "utf8").trim(),
      patiently,
    );
    running.child.kill("SIGTERM");
    expect((await running).code).toBe(143);
    const stat = `/proc/${pid}/stat`;
    const ended = () => !existsSync(stat) || readFileSync(stat, "utf8").includes(") Z ");
    await vi.waitFor(() => expect(ended()).toBe(true), patiently);
  },
);

it.concurrent(
  "judges one List of 6 MB in a heap that could not parse it whole",
  async () => {
    const data = Array.from({ length: 100 }, (_, key) => `    key-${key}: some value\n`).join("");
    const item = `- apiVersion: v1\n  kind: ConfigMap\n  metadata:\n    name: a\n  data:\n${data}`;
    write({ "list.yaml": `kind: List\nitems:\n${item.repeat(2_550)}` });
    const env = { NODE_OPTIONS: "--max-old-space-size=96" };
    expect(await judged("-f list.yaml", env)).toHaveLength(2_550);
  },
  180_000,
);

it("drops what the cluster set from saved objects", async () => {
  const stamps = "uid: a, resourceVersion: '1', generation: 2, managedFields: []";
  const saved = HEAD.replace("gate", `gate, ${stamps}, labels: {waitrequest.dev/cacheID: a}`);
  write({ "saved.yaml": `${saved}spec: {}\nstatus: {phase: Failed}\n---\n${HEAD}spec: {}` });
  const [first, second] = await readManifests({ filename: [join(dir.path, "saved.yaml")] });
  expect(first.body).toEqual(second.body);
});

const levels = (first: string, next: (previous: string) => string, count: number) =>
  Array.from({ length: count }, (_, n) => `a${n}: &a${n} ${n ? next(`*a${n - 1}`) : first}`).join(
    "\n",
  );

it.each([
  [
    "aliases of an empty list",
    levels("[]", it => `[${`${it},`.repeat(10)}]`, 14),
    /limit of 16 MiB/,
  ],
  [
    "aliases of long text",
    `a: &a ${"x".repeat(1e5)}\nb:\n${"- *a\n".repeat(200)}`,
    /limit of 16 MiB/,
  ],
  [
    "merges",
    levels("{a: 1}", it => `{<<: ${it}, ${it.slice(1)}: ${"x".repeat(500)}}`, 500),
    /lower the alias count/,
  ],
  ["deep nesting", "a: " + "[".repeat(1e5), /nested too deeply/],
  [
    "a comment in JSON",
    '{\n  "a": "http://b", // why\n  "c": 1\n}',
    /line 2: JSON has no comments/,
  ],
  ["a comment above JSON", '/* why */\n{"a": 1}', /line 1: JSON has no comments/],
  ["S8: deep JSON", "[".repeat(1e5) + "]".repeat(1e5), /nested too deeply/],
  ["S8: deep block YAML", "- ".repeat(1e5), /nested too deeply/],
  ["S8: 9 MiB of objects", "{}\n".repeat(3 * 2 ** 20), /limit of 200,000 objects/],
  ["S8: an array of them", `[${"{},".repeat(3 * 2 ** 20)}{}]`, /limit of 3 million/],
  ["a bare password", "a: 1\nb: *hunter2", /^line 2: (?!.*hunter2).*in quotes/],
  ["a missing quote", 'a:\n  b: "x\n  c: 1\n  d: "y"\n', /^line 2: /],
  ["a quote that is open at the end of a document", 'a: "x\n---\nb: y"\n', /^line 1: /],
  ["a bracket that is open at the end of a document", "a: [x,\n---\nb: y]\n", /^line 2: /],
  ["a fault after unindented text", 'a:\n  b: "x\ny"\n  c: *d\n', /^line 4: /],
  ["a fault after Helm's progress", "Pulled: a/b:1\nDigest: sha256:0f\n---\na: *b", /^line 4: /],
  ["a tab", "a:\n  b: 1\n\tc: 2", /line 3: .*spaces, not tabs/],
  ["a bare star", "a: 1\nnamespace: *\n", /line 2: .*put the value in quotes/],
  ["a colon in a test", "for: cel=a ? b : c\n", /line 1: .*put the value in quotes/],
  ["a template", "{{- if .Values.a }}\na: 1\n{{- end }}", /render it first/],
])("refuses %s", (_, text, said) => {
  expect(() => parseDocuments(text)).toThrow(said);
});

it.each([
  ["[1_000, 1_000.5, _1.5, v1_0.5]", [1000, 1000.5, "_1.5", "v1_0.5"]],
  [
    "[yes, Off, n, 'on', 010, 0o10, 0x1F, 1e3, ~]",
    [true, false, false, "on", 8, 8, 31, 1000, null],
  ],
  ["[2026-01-01, 1:30, ., e2, 1.2.3, !x y]", ["2026-01-01", "1:30", ".", "e2", "1.2.3", "y"]],
  [
    "[&a {p: 1, q: 1}, {q: 2, <<: *a}]",
    [
      { p: 1, q: 1 },
      { p: 1, q: 2 },
    ],
  ],
])("reads %s as kubectl does", (text, value) => {
  expect(parseDocuments(text)[0].value).toEqual(value);
});

const DIGEST = `Digest: sha256:${"0f".repeat(32)}\n`;
const UNDERSCORE = `r.example/a:1_b contains an underscore.

OCI artifact references (e.g. tags) do not support the plus sign (+). To support
storing semantic versions, Helm adopts the convention of changing plus (+) to
an underscore (_) in chart version tags when pushing to a registry and back to
a plus (+) when pulling from a registry.
`;

it.each([
  `Pulled: r.example:5000/a:1.0.0\n${DIGEST}`,
  `Pulled: r.example/a:1_b\n${DIGEST}${UNDERSCORE}`,
  "Saving 1 charts\nDownloading a from repo oci://r.example\nDeleting outdated charts\n",
])("W8: skips Helm's progress, also between two charts: %j", progress => {
  const chart = (name: string) => `---\n${config(name)}data:\n  log: |\n    ${DIGEST}`;
  const values = (text: string) => parseDocuments(text).map(({ value }) => value);
  expect(values(progress + chart("a") + progress + chart("b"))).toEqual(
    values(chart("a") + chart("b")),
  );
  expect(values(progress + config("a"))).toEqual(values(config("a")));
});

it.concurrent("reads YAML that is looser than the standard as kubectl does", async () => {
  const specs = [
    '  a: "one\ntwo\n\n  three"\n  b: |\n    "text\n  c: 1',
    "  a: 'it''\ns ''so''\n# no comment\n' # one\n  b: 'x'",
    '  a: "ends in \\"\nand \\\non"\n  "b": >\n   folded\n   text',
    '  a: [one,\ntwo\nwords, "x\ny", {k:\nv}, # why\n]\n  b:\n  - [1,\n2]\n  - |\n    [',
    '  a: {\n"k": [\n]\n}\n  b: plain\n    "more\n  c: []\n  d: {}',
    '  a: &x !!seq [1,\n2]\n  b: *x\n  c:\n    "alone\nhere"',
    `  a: "it\\'s \\\\'"#why\n  b: [1]#why\n  c: ["\\'"]`,
    "  a: 1\n  a: 2\nspec:\n  b: {c: 1, c: 2}\napiVersion: v1",
  ];
  const text = specs.map((each, n) => `${config(`c${n}`)}spec:\n${each}\n`).join("---\n");
  write({ "loose.yaml": text });
  const line = ["patch", "--local", "-f", "loose.yaml", "--type=merge", "-p={}", "-o=json"];
  const { stdout } = await promisify(execFile)(tool("kubectl"), line, {
    cwd: dir.path,
    env: { KUBECONFIG: "/dev/null" },
  });
  const values = (each: string) => parseDocuments(each).map(({ value }) => value);
  expect(values(text)).toHaveLength(specs.length);
  expect(values(text)).toEqual(values(stdout));
});

it("names the line in a large List, which is read item by item", () => {
  const item = `- kind: A\n  text: ${"x".repeat(2 ** 19)}\n`;
  const list = (last: string) => `apiVersion: v1\nitems:\n${item.repeat(3)}${last}\nkind: List\n`;
  expect(parseDocuments(list("- a: 1\n  b: 2"))[3].locator.lineOf([0, "b"])).toBe(10);
  expect(() => parseDocuments(list("- a: *b"))).toThrow(/^line 9: /);
});

it("S7: goes over an object's keys as often for 3,000 unknown fields as for 10", () => {
  const passes = (length: number) => {
    let count = 0;
    const fields = Object.fromEntries(Array.from({ length }, (_, n) => [`field${n}`, 1]));
    const ownKeys = target => (count++, Reflect.ownKeys(target));
    const { unknown } = prune(manifestSchema, { spec: new Proxy(fields, { ownKeys }) });
    expect(unknown).toHaveLength(length);
    return count;
  };
  expect(passes(3_000)).toBe(passes(10));
});

it("S7: does not report on all requests at each verdict", async () => {
  const specs = [{ time: { after: "2020-01-01T00:00:00Z" } }];
  const { plan } = readSpec({ targets: specs });
  const planned = Array.from({ length: 500 }, (_, n) => ({ name: `r${n}`, plan, specs }));
  let shown = 0;
  const report = { note: async () => {}, show: () => void shown++, close: async () => {} };
  expect(await followRuns(planned, { cluster: NO_CLUSTER, namespace: "a" }, report)).toBe(0);
  expect(shown).toBeLessThan(100);
});

const deployment = (generation: unknown, replicas: unknown, observedGeneration: unknown) => ({
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "api", generation },
  spec: { replicas },
  status: { observedGeneration, replicas: 1, updatedReplicas: 1, availableReplicas: 1 },
});

it.concurrent("never takes a count of the wrong type for Met", async () => {
  const none = { ...deployment(1, 0, 1), status: { observedGeneration: 1, replicas: "2" } };
  const odd = [deployment(1, "3", 1), deployment("2", 1, 1), deployment(1, [3], 1), none];
  write({ "odd.json": JSON.stringify([deployment(1, 1, 1), ...odd]) });
  const { output } = await run("judge -f odd.json");
  expect(output.match(/\w+(?=\)$)/gm)).toEqual(["Ready", ...odd.map(() => "WrongType")]);
});
