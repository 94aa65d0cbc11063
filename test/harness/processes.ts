import { execFile, spawn, type ChildProcess } from "node:child_process";
import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once, type EventEmitter } from "node:events";
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { atMost } from "./at-most";
import { eventually, Hopeless } from "./eventually";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const { KUBERNETES } = process.env;
export const TOOLS = join(ROOT, KUBERNETES ? `.tools/bin-${KUBERNETES}` : ".tools/bin");

export function tool(name: string): string {
  const path = join(TOOLS, name);
  if (!existsSync(path)) throw new Error(`${path} is missing: run "make tools test-tools"`);
  return path;
}

/** Whether a socket that was told to listen could. */
function listens(socket: EventEmitter): Promise<boolean> {
  return once(socket, "listening").then(
    () => true,
    (error: NodeJS.ErrnoException) => (error.code === "EADDRINUSE" ? false : Promise.reject(error)),
  );
}

/**
 * A TCP port that is this process's until it ends, whether anything listens there or not. The UDP
 * port of the same number is held as a lock, so no other worker or run is given it. It is below the
 * ephemeral range, where no outgoing connection can take it.
 */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(10_000, 32_000);
    const lock = createSocket("udp4").unref();
    const server = createServer();
    if (
      (await listens(lock.bind(port, "127.0.0.1"))) &&
      (await listens(server.listen(port, "127.0.0.1")))
    ) {
      await once(server.close(), "close");
      return port;
    }
    lock.close();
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

const starting = atMost(4);

/**
 * Lets four Node.js programs load at once. Each takes a core for half a second, so dozens together
 * would starve one another and every other test. One has loaded when it prints, ends, or is 1 s old.
 */
export function paced<T extends ChildProcess>(start: () => T): Promise<T> {
  return new Promise((resolve, reject) => {
    starting(() => {
      const child = start();
      resolve(child);
      return new Promise(loaded => {
        child.stdout?.once("data", loaded);
        child.once("close", loaded);
        setTimeout(loaded, 1_000).unref();
      });
    }).catch(reject);
  });
}

/** Runs a program to its end. A non-zero exit is a result; failing to run or end is an error. */
export function run(
  command: string,
  args: string[],
  { input, env, timeout = 120_000 }: RunOptions = {},
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const options = { env, timeout, cwd: ROOT, maxBuffer: 64 << 20 };
    const start = () => {
      const child = execFile(command, args, options, (error, stdout, stderr) => {
        const code = error ? error.code : 0;
        if (typeof code === "number") resolve({ code, stdout, stderr });
        else reject(error);
      });
      // A program may exit without reading its input.
      child.stdin?.on("error", () => {}).end(input);
      return child;
    };
    if (command === process.execPath) paced(start).catch(reject);
    else start();
  });
}
