import { spawn } from "node:child_process";
import { textAt } from "../../base/json";
import { wasNotFound } from "../../base/programs";
import { withoutCredentials } from "../../base/redact";

export type Exit =
  | { code: number | null; signal: string | null; lastLine?: string }
  | { unstarted: string };

const KEPT_OUTPUT = 4_096;
/** How long the end of its output may take, if a process that has left its group holds the pipe. */
const LAST_OUTPUT = 200;
const UNSTARTED: Record<string, string> = {
  ENOENT: "there is no such program; it is run with no shell",
  EACCES: "there is no permission to run it",
};

/** The process groups that are running. */
const groups = new Set<number>();

function killAll(): void {
  for (const group of groups) kill(group);
}

function kill(group: number | undefined): void {
  if (group === undefined || !groups.delete(group)) return;
  if (groups.size === 0) process.off("exit", killAll);
  try {
    process.kill(process.platform === "win32" ? group : -group, "SIGKILL");
  } catch {
    // All of them have ended already.
  }
}

/** Runs it in a process group of its own, so that nothing it starts outlives the look. */
export function runCommand([program = "", ...args]: string[], signal: AbortSignal): Promise<Exit> {
  return new Promise(resolve => {
    const child = spawn(program, args, { stdio: ["ignore", "ignore", "pipe"], detached: true });
    if (child.pid !== undefined) {
      if (groups.size === 0) process.on("exit", killAll);
      groups.add(child.pid);
    }
    const stop = (): void => kill(child.pid);
    signal.addEventListener("abort", stop);
    let output = "";
    // With no file descriptor left there is no pipe, and the error follows as an event.
    child.stderr
      ?.setEncoding("utf8")
      .on("data", (text: string) => (output = (output + text).slice(-KEPT_OUTPUT)));
    child.once("error", error => {
      const code = wasNotFound(program, error) ? "ENOENT" : (textAt(error, "code") ?? "");
      resolve({ unstarted: UNSTARTED[code] ?? code });
    });
    child.once("exit", () => {
      stop();
      setTimeout(() => child.stderr?.destroy(), LAST_OUTPUT).unref();
    });
    child.once("close", (code, killedBy) => {
      signal.removeEventListener("abort", stop);
      const safe = withoutCredentials(output, [program, ...args], process.env);
      resolve({ code, signal: killedBy, lastLine: safe.trimEnd().split("\n").at(-1) });
    });
  });
}
