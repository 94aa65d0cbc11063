// Which credential plugins may run, by kubectl's preferences file.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join, normalize, sep } from "node:path";
import { decode } from "../../base/decode";
import { at, textAt } from "../../base/json";
import { errorText, plainText, quote } from "../../base/text";
import { valueOf, yamlDocuments } from "../../expr/yaml";
import { Entry } from "./entry";
import { readBounded } from "./read-file";

const GROUP = "kubectl.config.k8s.io";
const POLICY = "credentialPluginPolicy";
const ALLOWLIST = "credentialPluginAllowlist";

/** The environment with `--kuberc` in it, which outranks KUBERC. Throws if that file is no good. */
export function withKuberc(flag: string | undefined, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  if (!flag) return env;
  if (isOff(env)) throw new Error("--kuberc does not go with KUBERC=off or KUBECTL_KUBERC=false");
  allowedBy(read(flag));
  return { ...env, KUBERC: flag };
}

/** The program to run for a plugin's command. Throws if the policy forbids it. */
export function permitted(command: string, env: NodeJS.ProcessEnv): string {
  const preference = preferenceOf(env);
  const allowed = allowedBy(preference);
  if (!allowed) return command;
  // The path is what runs, since the kubeconfig may give the plugin another PATH than ours.
  const path = locate(command, env);
  if (path && allowed.some(entry => locate(entry, env) === path)) return path;
  const why =
    allowed.length === 0
      ? `${POLICY} is DenyAll`
      : `${ALLOWLIST} ${path ? `does not have ${path}` : "takes only a program that is installed"}`;
  throw new Error(`the plugin ${command} is not allowed: ${preference.label}${why}`);
}

function isOff(env: NodeJS.ProcessEnv): boolean {
  return env.KUBERC === "off" || env.KUBECTL_KUBERC?.toLowerCase() === "false";
}

function preferenceOf(env: NodeJS.ProcessEnv): Entry {
  if (isOff(env)) return new Entry();
  if (env.KUBERC) return read(env.KUBERC);
  const file = join(env.HOME || homedir(), ".kube", "kuberc");
  try {
    return existsSync(file) ? read(file) : new Entry();
  } catch (error) {
    // kubectl, too, goes on without a file that nobody named.
    console.error(`warning: ${plainText(errorText(error))}`);
    return new Entry();
  }
}

/** The first document of a version that kubectl knows. Only v1beta1 has a policy. */
function read(file: string): Entry {
  try {
    const text = decode(readBounded(file));
    const documents = [...yamlDocuments(text)];
    if (documents.length === 0) return new Entry();
    for (const document of documents.filter(({ errors }) => errors.length === 0)) {
      const fields = valueOf(document, text);
      if (at(fields, "kind") !== "Preference") continue;
      if (at(fields, "apiVersion") === `${GROUP}/v1beta1`) return new Entry(fields, `${file}: `);
      if (at(fields, "apiVersion") === `${GROUP}/v1alpha1`) return new Entry();
    }
    throw new Error(`it holds no valid Preference of ${GROUP}/v1beta1`);
  } catch (error) {
    throw new Error(`cannot read the kuberc ${file}: ${errorText(error)}`);
  }
}

/** The commands that may run, or undefined for all. */
function allowedBy(preference: Entry): string[] | undefined {
  const policy = preference.text(POLICY) ?? "AllowAll";
  if (!["AllowAll", "DenyAll", "Allowlist"].includes(policy)) {
    throw preference.problem(POLICY, `is ${quote(policy)}: use AllowAll, DenyAll or Allowlist`);
  }
  if (policy !== "Allowlist") {
    if (at(preference.fields, ALLOWLIST)) {
      throw preference.problem(ALLOWLIST, `needs ${POLICY}: Allowlist`);
    }
    return policy === "DenyAll" ? [] : undefined;
  }
  const entries = preference.list(ALLOWLIST);
  if (entries.length === 0)
    throw preference.problem(ALLOWLIST, "is empty: fill it, or use DenyAll");
  return entries.map((entry, index) => {
    // kubectl 1.35 calls it `name`.
    const [command, name] = [textAt(entry, "command"), textAt(entry, "name")];
    const given = command || name;
    if (given && given === normalize(given) && given === (name || given)) return given;
    throw preference.problem(`${ALLOWLIST}[${index}]`, "needs one command: a name or a plain path");
  });
}

/** As Go finds a program: links are not followed, and the working directory is not searched. */
function locate(command: string, env: NodeJS.ProcessEnv): string | undefined {
  const folders = (env.PATH ?? "").split(delimiter).filter(folder => isAbsolute(folder));
  const places = command.includes(sep) ? [command] : folders.map(folder => join(folder, command));
  return places.find(place => {
    try {
      accessSync(place, constants.X_OK);
      return statSync(place).isFile();
    } catch {
      return false;
    }
  });
}
