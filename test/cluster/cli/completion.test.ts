import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import {
  ApiProxy,
  bundle,
  createRequest,
  deployment,
  eventually,
  ROOT,
  run,
  sharedCluster,
  tempDir,
  tool,
} from "../../harness";

const [cluster, command] = await Promise.all([sharedCluster(), bundle()]);
const home = tempDir();
afterAll(home.remove);

// As npm installs them.
const bin = join(home.path, "bin");
mkdirSync(bin);
for (const name of Object.keys(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).bin)) {
  symlinkSync(command, join(bin, name));
}
const namespace = await cluster.namespace("complete");
await cluster.api.create(deployment(namespace, "api"));
const spec = { targets: [{ resource: { kind: "Deployment", name: "api" } }], cancel: true };
await createRequest(cluster.api, namespace, spec, { name: "gate" });

const config = JSON.parse(readFileSync(cluster.kubeconfig, "utf8"));
for (const name of ["arn:aws:eks:prod", "odd $(name)"]) {
  config.contexts.push({ name, context: { ...config.contexts[0].context, namespace } });
}
const env = {
  HOME: home.path,
  KUBECONFIG: join(home.path, "kubeconfig"),
  PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter),
  TERM: "dumb",
};
writeFileSync(env.KUBECONFIG, JSON.stringify(config));

const ask = (words: string[], more = {}) =>
  run(process.execPath, [command, "__complete", ...words], { env: { ...env, ...more } });
const values = (stdout: string) =>
  stdout
    .trimEnd()
    .split("\n")
    .map(line => line.split("\t")[0]);
// A busy machine can outlast the time that a key press waits for the cluster.
const soon = (check: () => Promise<unknown>) => eventually(check, { timeout: 45_000 });

describe.concurrent("the answers", () => {
  it.each([
    ["w", ["wait", "why", ":4"]],
    ["_", [":4"]],
    ["completion ", ["bash", "zsh", "fish", ":4"]],
    ["wait --fr", ["--fresh", ":4"]],
    ["override --e", ["--end", ":4"]],
    [`override -n${namespace} `, ["gate", ":4"]],
    ["wait -f ", [":0"]],
    ["for -k ", [":16"]],
    ["for --cacert ", [":0"]],
    ["for --body", ["--body-contains", ":4"]],
    ["for -- ", [":0"]],
    ["wait --timeout ", [":4"]],
    ["--context odd wait -o=j", ["json", ":4"]],
    ["--context=arn:aws:eks:prod wait ", ["gate", ":4"]],
    [`wait -n${namespace} gate `, [":4"]],
    [`wait -n ${namespace.slice(0, -1)}`, [namespace, ":4"]],
    ["why --l", ["--logs", ":4"]],
    ["why -o ", ["text", "json", ":4"]],
    [`why -n ${namespace} deploy/`, ["deploy/api", ":4"]],
    ["for deploym", ["deployments", ":4"]],
    [`for -n ${namespace} --skip deploy/`, ["deploy/api", ":4"]],
    [`for -n ${namespace} deploy `, ["api", ":4"]],
  ])("completes %j", (line, expected) =>
    soon(async () => expect(values((await ask(line.split(" "))).stdout)).toEqual(expected)),
  );

  it("offers nothing, and says nothing, when the cluster is away or there is no kubeconfig", async () => {
    const proxy = await ApiProxy.start(cluster);
    proxy.down();
    try {
      for (const KUBECONFIG of [proxy.kubeconfig, join(home.path, "none")]) {
        const answer = await ask(["for", "deploy/"], { KUBECONFIG });
        expect(answer).toEqual({ code: 0, stdout: ":4\n", stderr: "" });
      }
    } finally {
      await proxy.stop();
    }
  });

  it("reach kubectl", () =>
    soon(async () => {
      const line = ["__complete", "waitrequest", "for", "-n", namespace, "deploy/"];
      const { stdout } = await run(tool("kubectl"), line, { env });
      expect(values(stdout)).toEqual(["deploy/api", ":4"]);
    }));
});

/** Types the line, a tab and a return at a real prompt. The line is then printed, and not run. */
const AT_A_PROMPT = `
zmodload zsh/zpty
zpty shell "$1"
zpty -w shell "$2; echo REA''DY"
zpty -r shell seen '*READY*'
zpty -w shell "$3"$'\\t\\C-a'"printf '<%s>' "$'\\C-e'"; echo DO''NE"
zpty -r shell seen '*DONE*'
zpty -d shell
print -r -- $seen`;

async function typeInto(shell: string, setUp: string, line: string) {
  const args = ["-fc", AT_A_PROMPT, "zsh", shell, setUp, line];
  const { stdout } = await run(tool("zsh"), args, { env, timeout: 30_000 });
  return [...stdout.matchAll(/<([^<>%]*)>(?=<|DONE)/g)].at(-1)?.[1];
}

const SHELLS = {
  bash: (line: string) => typeInto("bash --norc -i", "source <(waitrequest completion bash)", line),
  zsh: (line: string) =>
    typeInto(
      `${tool("zsh")} -f -i`,
      "bindkey -e; autoload -U compinit; compinit -u -D; source <(waitrequest completion zsh)",
      line,
    ),
  async fish(line: string) {
    const script = "waitrequest completion fish | source; complete -C $argv[1]";
    const { stdout } = await run(tool("fish"), ["--no-config", "-c", script, line], { env });
    return values(stdout).join();
  },
};

// Zsh also gives bash its terminal.
describe.concurrent.each(Object.entries(SHELLS))("%s", (_, complete) => {
  it.each([
    ["wa", "wait"],
    ["wait --output=j", "--output=json"],
    ["wait -f package-l", "package-lock.json"],
    ["for -k capab", "capabilities/"],
    ["wait --context arn:aws:e", "arn:aws:eks:prod"],
    ["wait --context od", "odd $(name)"],
    [`wait -n ${namespace} `, "gate"],
  ])("completes %j", (line, word) =>
    soon(async () =>
      // Zsh takes the slash back when the next key ends the word.
      expect([word, word.replace(/\/$/, "")]).toContain(await complete(`waitrequest ${line}`)),
    ),
  );
});
