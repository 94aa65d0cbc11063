import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { wasNotFound } from "../../capabilities/base/programs";
import { REDACTED, withoutCredentials } from "../../capabilities/base/redact";
import { readText } from "./bytes";

const BUILDERS = [
  ["kubectl", "kustomize"],
  ["kustomize", "build"],
] as const;

/** Where kustomize's errors quote a generator's literals, a patch, or a piece of an object. */
const QUOTED = [
  /(?<=literal sources? |patch from |invalid utf8 bytes|invalid map key: |in object ).+/gs,
  /(?<=unknown anchor ').*(?=')|(?<=!!\w+ `).*(?=`)|(?<=map\[).+(?=\])/g,
];

/** What the kustomization builds. */
export async function kustomize(directory: string): Promise<string> {
  // Otherwise the builder would take it for a flag.
  const target = directory.startsWith("-") ? `./${directory}` : directory;
  for (const [program, verb] of BUILDERS) {
    try {
      return await outputOf(program, [verb, target]);
    } catch (error) {
      if (!wasNotFound(program, error)) throw error;
    }
  }
  throw new Error("neither kubectl nor kustomize is on the PATH: install one, or use -f");
}

async function outputOf(program: string, args: string[]): Promise<string> {
  // In a process group of its own, so that the git or helm which it starts can be stopped too.
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], detached: true });
  await once(child, "spawn");
  const stop = (): void => {
    try {
      process.kill(process.platform === "win32" ? child.pid! : -child.pid!, "SIGKILL");
    } catch {
      // All of them have ended already.
    }
  };
  process.on("exit", stop);
  try {
    const [output, errors] = await Promise.all([
      readText(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    if (child.exitCode === 0) return output;
    // Warnings about deprecated fields come first, and would push the error out of the message.
    const said = errors.replace(/^# Warning:.*$/gm, "").trim();
    const why = withoutCredentials(
      QUOTED.reduce((rest, quoted) => rest.replace(quoted, REDACTED), said),
      args,
    );
    throw new Error(`${program} ${args[0]} failed: ${why || (child.signalCode ?? child.exitCode)}`);
  } finally {
    process.off("exit", stop);
    stop();
  }
}
