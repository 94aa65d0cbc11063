import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, expect, it } from "vitest";
import { bundle as built } from "../../harness/fixtures";
import { run, tempDir } from "../../harness/processes";

const dir = tempDir();
afterAll(dir.remove);
const bundle = await built();

function start(input: string | Buffer, args: string[]) {
  const child = spawn(process.execPath, [bundle, "judge", ...args], { env: { HOME: dir.path } });
  // On bad usage it exits without reading.
  child.stdin.on("error", () => {}).end(input);
  return child;
}

async function judge(input: string | Buffer, ...args: string[]) {
  const child = start(input, args.includes("-f") ? args : ["-f", "-", ...args]);
  const [stdout, stderr] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { code: child.exitCode, stdout, stderr };
}

async function verdicts(input: string | Buffer, ...args: string[]) {
  const { stdout, stderr } = await judge(input, "-o", "json", ...args);
  expect(stderr).toBe("");
  return stdout
    .trimEnd()
    .split("\n")
    .map(line => JSON.parse(line));
}

const pod = (name: string, phase: string) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name },
  status: { phase },
});
const pods = [pod('é"}', "Running"), pod("b", "Pending")];
const json = (value: unknown) => JSON.stringify(value);
const yaml = pods
  .map(
    ({ metadata, status }) =>
      `apiVersion: v1\nkind: Pod\nmetadata:\n  name: ${metadata.name}\nstatus:\n  phase: ${status.phase}\n`,
  )
  .join("---\n");
const running = ["--for", "cel=status.phase == 'Running'"];
const utf16 = (source: string) => Buffer.from(source, "utf16le");
const bare = pods.map(({ metadata, status }) => ({ metadata, status }));

it.concurrent.each([
  ["YAML documents", yaml],
  ["a BOM and CRLF", `\uFEFF${yaml.replaceAll("\n", "\r\n")}`],
  ["UTF-16 from PowerShell", utf16(`\uFEFF${yaml}`)],
  ["big-endian UTF-16", utf16(`\uFEFF${yaml}`).swap16()],
  ["comments and empty documents", `# saved\n---\n---\n${yaml}---\n# end\n`],
  ["JSON lines", pods.map(json).join("\n")],
  ["indented JSON from jq", pods.map(it => JSON.stringify(it, null, "\t")).join("\n")],
  ["JSON documents", pods.map(json).join("\n---\n")],
  ["a JSON array", json(pods)],
  ["a List", json({ apiVersion: "v1", kind: "List", items: pods })],
  ["a PodList whose items have no kind", json({ apiVersion: "v1", kind: "PodList", items: bare })],
])("gives one line for each object, in order, from %s", async (_, input) => {
  expect(await verdicts(input, ...running)).toMatchObject([
    { kind: "Pod", name: 'é"}', state: "Met", reason: "TestMet" },
    { kind: "Pod", name: "b", state: "Pending", message: "status.phase == 'Running' is false" },
  ]);
});

it("reads scalars, anchors and repeated keys as kubectl does", async () => {
  const input =
    "base: &base {a: True, b: yes, c: 2024-05-01, d: 0644, e: 1:30, f: e5, .: 1}\n" +
    "spec: {<<: *base, g: 1, g: 2}";
  const wanted =
    "{'a': true, 'b': true, 'c': '2024-05-01', 'd': 420, 'e': '1:30', 'f': 'e5', '.': 1, 'g': 2}";
  expect((await judge(input, "--for", `cel=spec == ${wanted}`)).code).toBe(0);
});

it("exits with 0 only if every object of every file is Met", async () => {
  const file = join(dir.path, "pod.json");
  writeFileSync(file, json(pod("a", "Running")));
  expect(await judge("", "-f", file, ...running)).toEqual({
    code: 0,
    stdout: "Met      Pod/a: status.phase == 'Running' is true (TestMet)\n",
    stderr: "",
  });
  expect((await judge(yaml, "-f", "-", "-f", file, ...running)).code).toBe(1);
});

it("fails an object on any --fail-on test", async () => {
  const failOn = ["--fail-on", "jsonpath={.status.phase}=Pending", "--fail-on", "cel=false"];
  expect(await verdicts(yaml, ...running, ...failOn)).toMatchObject([
    { state: "Met" },
    { state: "Failed" },
  ]);
});

it("gives a verdict on oddly shaped objects", async () => {
  const odd = [null, 7, {}, { kind: 1, metadata: [] }, { ...pod("a", ""), status: "x" }];
  const states = (await verdicts(json(odd))).map(({ state }) => state);
  expect(states).toEqual(odd.map(() => "Pending"));
});

it("judges a named object whose kind ends in List as one object", async () => {
  const input = json({ kind: "AllowList", metadata: { name: "office" }, items: [{}, {}] });
  expect(await verdicts(input)).toMatchObject([{ kind: "AllowList", name: "office" }]);
});

it("keeps control characters away from the terminal", async () => {
  const { stdout } = await judge(json(pod("a\u001b[2J\nb", "Running")), ...running);
  expect(stdout).toContain("Pod/a [2J b:");
});

const tenfold = (level: number) => `a${level + 1}: &a${level + 1} [${`*a${level},`.repeat(10)}]`;
const bomb = ["a0: &a0 x", ...[0, 1, 2, 3, 4, 5, 6, 7, 8].map(tenfold)].join("\n");

it.concurrent.each([
  ["no input", "", [], "standard input: it holds no objects"],
  ["an empty List", "kind: List\nitems: []", [], "holds no objects"],
  ["a table from kubectl get", "NAME  READY\nweb   1/1", [], "kubectl get -o yaml"],
  ["JSON that was cut short", `${json(pods[0])}\n{"kind":`, [], "not valid YAML or JSON"],
  ["objects joined without ---", yaml.replace("---\n", ""), [], "line 7: apiVersion is given"],
  ["an anchor inside itself", "a: &a {b: *a}", [], "contains itself"],
  ["anchors that multiply", bomb, [], "alias count"],
  ["UTF-16 with no BOM", utf16(yaml), [], "save it as UTF-8"],
  ["a missing file", "", ["-f", join(dir.path, "absent")], "absent: there is no such file"],
  ["a bad test", yaml, ["--for", "cel=1 +"], "--for: bad CEL"],
  ["two goals", yaml, ["--for", "ready", "--for", "create"], "--for: give it once"],
  ["a bad failure test", yaml, ["--fail-on", "ready"], "--fail-on:"],
  ["an unknown format", yaml, ["-o", "xml"], "text, json"],
])("exits with 3 for %s", async (_, input, args, advice) => {
  expect(await judge(input, ...args)).toEqual({
    code: 3,
    stdout: "",
    stderr: expect.stringContaining(advice),
  });
});

const many = json(Array.from({ length: 20_000 }, (_, place) => pod(`pod-${place}`, "Running")));

it("writes all of a large output to a pipe", async () => {
  expect(await verdicts(many, ...running)).toHaveLength(20_000);
});

it("stays quiet, and keeps its exit code, when the reader leaves early", async () => {
  const child = start(many, ["-f", "-", ...running]);
  child.stdout.once("data", () => child.stdout.destroy());
  const [stderr] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect({ stderr, code: child.exitCode }).toEqual({ stderr: "", code: 0 });
});

it("gives every object a whole budget, however many there are", async () => {
  const costly = Array(60).fill({ n: Array(2000).fill(1) });
  expect((await judge(json(costly), "--for", "cel=self.n.all(x, x == 1)")).code).toBe(0);
});

const crd = (ready: string) => ({
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: {
    name: "certificates.cert-manager.io",
    annotations: { "waitrequest.dev/ready": ready },
  },
  spec: { group: "cert-manager.io", names: { kind: "Certificate" } },
});
const certificate = {
  apiVersion: "cert-manager.io/v1",
  kind: "Certificate",
  metadata: { name: "shop" },
  status: { state: "Serving" },
};

it("lets a CRD among its input outrank the table, and judges that CRD too", async () => {
  const input = JSON.stringify([certificate, crd('cel=status.state == "Serving"')]);
  expect(await verdicts(input)).toMatchObject([
    { state: "Met" },
    { kind: "CustomResourceDefinition" },
  ]);
});

it("takes rules files beside CRDs, and refuses a kind that two of them name", async () => {
  const [example, crds] = ["examples/rules/rules.yaml", join(dir.path, "crds.json")];
  writeFileSync(crds, JSON.stringify(crd('cel=status.state == "Serving"')));
  const files = ["-f", "-", "-f", "examples/rules/database.yaml", "--explain"];
  const rules = ["--rules", example, "--rules", crds];
  expect(await verdicts(JSON.stringify(certificate), ...files, ...rules)).toMatchObject([
    { state: "Met" },
    { message: "shards are still moving", rule: `${example}: Database.example.com` },
  ]);
  expect(await judge("{}", ...rules, "--rules", example)).toMatchObject({
    code: 3,
    stdout: "",
    stderr: expect.stringMatching(/line 4: .*has a rule already in examples/),
  });
});

it("has lint check a rules file by itself", async () => {
  const lint = (file: string) => run(process.execPath, [bundle, "lint", "--rules", file]);
  expect(await lint("examples/rules/rules.yaml")).toMatchObject({ code: 0 });
  const bad = join(dir.path, "bad.yaml");
  writeFileSync(bad, "rules:\n  - kinds: A.example.com\n    checks: [{ cel: a ==, message: b }]");
  expect(await lint(bad)).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/bad.yaml: line 3: .*bad CEL/),
  });
});

it("gives no verdict on a CRD from --rules, and names one whose rule does not parse", async () => {
  const rules = join(dir.path, "rules.json");
  writeFileSync(rules, JSON.stringify(crd("Serving")));
  expect(await verdicts(JSON.stringify(certificate), "--rules", rules)).toMatchObject([
    { reason: "InvalidRule", message: expect.stringContaining("CRD certificates.cert-manager.io") },
  ]);
  writeFileSync(rules, JSON.stringify(certificate));
  expect(await judge("{}", "--rules", rules)).toMatchObject({ code: 3, stdout: "" });
});

it.each([
  [
    certificate,
    [],
    /rule: cert-manager: Certificate.*, from cert-manager\/.* \(evidence: \w+\)\n +held by: Ready/,
  ],
  [
    { ...certificate, apiVersion: "example.com/v1" },
    [],
    /rule: the generic rule\n +held by: a sign/,
  ],
  [pod("a", "Pending"), [], /rule: the built-in rule for Pod\n +held by: Ready/],
  [certificate, ["--when", "jsonpath={.spec.new}"], /when\[0\].*\n.*\n +held by: when/],
  [certificate, ["--fail-on", "jsonpath={.status.state}"], /held by: failOn/],
])("explains which rule and check held case %#", async (object, flags, shown) => {
  expect((await judge(JSON.stringify(object), "--explain", ...flags)).stdout).toMatch(shown);
});
