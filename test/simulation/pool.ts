// Seeds are played in other processes, since only from outside can one that spins be stopped.
import { fork, type ChildProcess } from "node:child_process";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";

/** A seed takes some tens of milliseconds. */
const PATIENCE = 20_000;

export interface Played {
  seed: number;
  problems: string[];
  features: string[];
}

interface Options {
  processes?: number;
  /** The path of a JavaScript file to run in place of `player.ts`. */
  player?: string;
  patience?: number;
  trace?: "events" | "calls";
}

/** Plays the seeds, until `take` returns false. A seed that hangs, or ends its process, has a problem. */
export async function playSeeds(
  seeds: number[],
  { processes = availableParallelism(), patience = PATIENCE, ...options }: Options,
  take: (played: Played) => boolean,
): Promise<void> {
  let next = 0;
  async function work(): Promise<void> {
    let child: ChildProcess | undefined;
    try {
      while (next < seeds.length) {
        const seed = seeds[next++];
        child ??= await start(options);
        child.send(seed);
        const outcome = await reply<Omit<Played, "seed">>(child, patience).catch((error: Error) => {
          child.kill("SIGKILL");
          child = undefined;
          return { problems: [error.message], features: [] };
        });
        if (!take({ seed, ...outcome })) next = seeds.length;
      }
    } finally {
      child?.kill("SIGKILL");
    }
  }
  await Promise.all(Array.from({ length: Math.min(processes, seeds.length) }, work));
}

async function start({ player, trace }: Options): Promise<ChildProcess> {
  const path = player ?? fileURLToPath(new URL("player.ts", import.meta.url));
  const child = fork(path, trace ? [trace] : [], {
    // A seed that allocates without end must not take the machine's memory.
    execArgv: ["--max-old-space-size=1024", ...(player ? [] : ["--import", "tsx"])],
    env: { ...process.env, LOG_LEVEL: "silent" },
  });
  await reply(child).catch((error: Error) => {
    throw new Error(`the simulation does not load: ${error.message}`);
  });
  return child;
}

function reply<T>(child: ChildProcess, patience?: number): Promise<T> {
  let timer: NodeJS.Timeout;
  return new Promise<T>((resolve, reject) => {
    child.once("message", message => resolve(message as T));
    child.once("exit", (code, signal) =>
      reject(new Error(`its process ended (${signal ?? code})`)),
    );
    const hangs = () => reject(new Error(`it hangs: no end after ${patience / 1000} s`));
    if (patience) timer = setTimeout(hangs, patience);
  }).finally(() => {
    clearTimeout(timer);
    child.removeAllListeners("message").removeAllListeners("exit");
  });
}

export function describeFailure(seed: number, problems: string[]): string {
  const lines = [`Seed ${seed} fails:`, ...problems, `Replay it with: make simulate SEED=${seed}`];
  return lines.join("\n  ");
}
