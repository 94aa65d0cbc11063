import { spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { sep } from "node:path";
import { isatty } from "node:tty";
import { tryCatch } from "ramda";
import { systemClock as clock } from "../../base/clock";
import { at, textAt } from "../../base/json";
import { wasNotFound } from "../../base/programs";
import { errorText } from "../../base/text";
import { parseYaml } from "../../expr/yaml";
import { readText } from "../client";
import { withTimeout } from "../timeout";
import type { Entry } from "./entry";
import { permitted } from "./kuberc";
import type { Proof } from "../credentials";

/** Long enough for a plugin that sends its user to a browser. */
const SIGN_IN = 120_000;
const MOST_OUTPUT = 1024 * 1024;
const EXTENSION = "client.authentication.k8s.io/exec";

/** Runs a credential plugin once. Its standard error is ours, so that its prompts are seen. */
export async function runPlugin(
  exec: Entry,
  cluster: Entry,
  env: NodeJS.ProcessEnv,
  signal?: AbortSignal,
): Promise<Proof> {
  const name = exec.text("command");
  if (!name) throw exec.problem("command", "is missing");
  const interactive = isInteractive(exec);
  const spec = {
    interactive,
    cluster: exec.flag("provideClusterInfo") ? about(cluster) : undefined,
  };
  const info = { kind: "ExecCredential", apiVersion: exec.text("apiVersion"), spec };
  const own = exec.list("env").map(each => [at(each, "name"), String(at(each, "value") ?? "")]);
  const command = permitted(name.includes(sep) ? exec.path("command")! : name, env);
  const args = exec.list("args").map(String);
  const options: SpawnOptions = {
    env: { ...env, ...Object.fromEntries(own), KUBERNETES_EXEC_INFO: JSON.stringify(info) },
    stdio: [interactive ? "inherit" : "ignore", "pipe", "inherit"],
    // A group of its own can be killed whole, but cannot prompt on the terminal.
    detached: !hasTerminal(),
  };
  try {
    return proofOf(await outputOf(command, args, options, signal));
  } catch (error) {
    const hint = exec.text("installHint") ?? "install it, or correct the kubeconfig";
    const missing = wasNotFound(name, error);
    const why = textAt(error, "code") ? `failed: ${errorText(error)}` : errorText(error);
    throw new Error(`the plugin ${name} ${missing ? `was not found: ${hint}` : why}`);
  }
}

function isInteractive(exec: Entry): boolean {
  const mode = exec.text("interactiveMode");
  if (mode === "Always" && !isatty(0)) {
    throw exec.problem("interactiveMode", "is Always, but standard input is not a terminal");
  }
  return mode !== "Never" && isatty(0);
}

function about(cluster: Entry): object {
  const extension = cluster.list("extensions").find(each => at(each, "name") === EXTENSION);
  return {
    server: cluster.text("server"),
    "tls-server-name": cluster.text("tls-server-name"),
    "insecure-skip-tls-verify": cluster.flag("insecure-skip-tls-verify") || undefined,
    "certificate-authority-data": cluster.contents("certificate-authority")?.toString("base64"),
    "proxy-url": cluster.text("proxy-url"),
    "disable-compression": cluster.flag("disable-compression") || undefined,
    config: at(extension, "extension") ?? null,
  };
}

function hasTerminal(): boolean {
  try {
    closeSync(openSync("/dev/tty", "r"));
    return true;
  } catch {
    return process.platform === "win32";
  }
}

/** `spawn`'s own timeout and signal would end only the plugin, and not what it has started. */
async function outputOf(
  command: string,
  args: string[],
  options: SpawnOptions,
  signal?: AbortSignal,
): Promise<string> {
  signal?.throwIfAborted();
  const child = spawn(command, args, options);
  const kill = (): void => {
    try {
      if (child.pid) process.kill(options.detached ? -child.pid : child.pid, "SIGKILL");
    } catch {
      // It has ended already.
    }
  };
  const giveUp = (error: unknown): never => {
    kill();
    child.stdout!.destroy();
    throw signal?.aborted ? new Error("was stopped") : error;
  };
  const printed = readText(child.stdout!, MOST_OUTPUT).then(
    text => text ?? Promise.reject(new Error("printed more than 1 MiB")),
  );
  const end = Promise.all([printed, once(child, "close")]);
  const reason = (): Error => new Error(`did not answer in ${SIGN_IN / 1000}s`);
  process.once("exit", kill);
  const [output] = await withTimeout(() => end, SIGN_IN, { clock, signal, reason })
    .catch(giveUp)
    .finally(() => process.off("exit", kill));
  if (child.exitCode !== 0) throw new Error(`exited with ${child.exitCode ?? child.signalCode}`);
  return output;
}

function proofOf(output: string): Proof {
  const status = at(tryCatch(parseYaml, () => undefined)(output), "status");
  const [token, cert, key] = ["token", "clientCertificateData", "clientKeyData"].map(
    field => textAt(status, field) || undefined,
  );
  if (!token && !(cert && key)) {
    throw new Error("printed no ExecCredential with a token, or a certificate and its key");
  }
  const expires = Date.parse(textAt(status, "expirationTimestamp") ?? "") || undefined;
  return { authorization: token && `Bearer ${token}`, cert, key, expires };
}
