import { execFile, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { eventually, Hopeless } from "./eventually";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const { KUBERNETES } = process.env;
export const TOOLS = join(ROOT, KUBERNETES ? `.tools/bin-${KUBERNETES}` : ".tools/bin");

export function tool(name: string): string {
  const path = join(TOOLS, name);
  if (!existsSync(path)) throw new Error(`${path} is missing: run "make tools test-tools"`);
  return path;
}

/** Picks below the ephemeral range, where no outgoing connection can take the port meanwhile. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(10_000, 32_000);
    const free = await new Promise<boolean>((resolve, reject) => {
      const server = createServer();
      server.once("error", (error: NodeJS.ErrnoException) =>
        error.code === "EADDRINUSE" ? resolve(false) : reject(error),
      );
      server.listen(port, "127.0.0.1", () => server.close(() => resolve(true)));
    });
    if (free) return port;
  }
}

/** Runs `script` when this process ends, even by SIGKILL: only that closes the shell's input. */
function afterOurDeath(script: string, argument: string): () => void {
  const guard = spawn("/bin/sh", ["-c", `read -r _; ${script}`, "guard", argument], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  guard.unref();
  (guard.stdin as Socket).unref();
  return () => void guard.kill("SIGKILL");
}

export function tempDir(): { path: string; remove(): void } {
  const path = mkdtempSync(join(tmpdir(), "waitrequest-"));
  // The pause lets the other guards kill whatever still writes there.
  const cancel = afterOurDeath('sleep 1; chmod -R u+rwX "$1"; rm -rf "$1"', path);
  return {
    path,
    remove() {
      rmSync(path, { recursive: true, force: true });
      cancel();
    },
  };
}

export function tail(file: string, lines = 30): string {
  return readFileSync(file, "utf8").trimEnd().split("\n").slice(-lines).join("\n");
}

export type Exit = { code: number | null; signal: NodeJS.Signals | null };

export interface Daemon {
  pid: number;
  exited: Promise<Exit>;
  running(): boolean;
  /** SIGTERM, then SIGKILL if that has not worked after 15 s. */
  stop(): Promise<Exit>;
  kill(): Promise<Exit>;
  /** Like `eventually`, but gives up if the process exits, and shows its log on failure. */
  until(check: () => unknown): Promise<void>;
}

/** Starts a long-running program that cannot outlive this process. */
export function startDaemon(
  command: string,
  args: string[],
  {
    logFile,
    ...options
  }: { logFile: string; env?: NodeJS.ProcessEnv; cwd?: string; uid?: number; gid?: number },
): Daemon {
  const log = openSync(logFile, "a");
  // Detached, so that Ctrl-C reaches only us and we stop things in order.
  const child = spawn(command, args, { ...options, detached: true, stdio: ["ignore", log, log] });
  closeSync(log);
  const pid = child.pid;
  if (pid === undefined) {
    child.once("error", () => {});
    throw new Error(`Could not start ${command}`);
  }
  const cancel = afterOurDeath('kill -9 "$1"', String(pid));
  const exited = new Promise<Exit>(resolve =>
    child.once("exit", (code, signal) => {
      cancel();
      resolve({ code, signal });
    }),
  );
  const running = () => child.exitCode === null && child.signalCode === null;
  const kill = () => (child.kill("SIGKILL"), exited);
  return {
    pid,
    exited,
    running,
    kill,
    stop() {
      child.kill("SIGTERM");
      const timer = setTimeout(kill, 15_000);
      return exited.finally(() => clearTimeout(timer));
    },
    async until(check) {
      const whileRunning = () => {
        if (!running()) throw new Hopeless(`it exited with ${child.exitCode ?? child.signalCode}`);
        return check();
      };
      await eventually(whileRunning, { timeout: 120_000 }).catch((error: Error) => {
        throw new Error(`${command}: ${error.message}\n${tail(logFile)}`);
      });
    },
  };
}

export type Flags = Record<string, string | number | boolean>;

/** Starts one of the control plane's programs, with its log in `dir`. */
export function launch(dir: string, program: string, flags: Flags): Daemon {
  const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  // Only Go's own settings are passed on, which keeps proxy and ETCD_* settings out.
  const env = { GOGC: process.env.GOGC, GOMEMLIMIT: process.env.GOMEMLIMIT };
  return startDaemon(tool(program), args, { logFile: join(dir, `${program}.log`), env });
}

export type Result = { code: number; stdout: string; stderr: string };
export type RunOptions = { input?: string; env?: NodeJS.ProcessEnv; timeout?: number };

/** Runs a program to its end. A non-zero exit is a result; failing to run or end is an error. */
export function run(
  command: string,
  args: string[],
  { input, env, timeout = 120_000 }: RunOptions = {},
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const options = { env, timeout, cwd: ROOT, maxBuffer: 64 << 20 };
    const child = execFile(command, args, options, (error, stdout, stderr) => {
      const code = error ? error.code : 0;
      if (typeof code === "number") resolve({ code, stdout, stderr });
      else reject(error);
    });
    // A program may exit without reading its input.
    child.stdin?.on("error", () => {}).end(input);
  });
}
