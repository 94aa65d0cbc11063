// Some test files sleep through real timers and others keep a core busy, so no fixed number suits.
import { availableParallelism, cpus } from "node:os";

/** So many files run whatever the load. */
export const FEWEST_FILES = 4;
/** Sleeping files can wake together, and on two cores more than these could miss their timers. */
export const MOST_FILES = 6;
/** Long enough to show the load of the file that began last. */
const WINDOW = 2_000;
/** Counts on two cores at most, since a container sees more than its quota lets it use. */
const SPARE_BELOW = 0.75 * Math.min(2, availableParallelism());

/** Lets files begin in the order in which they asked. */
export class Turns {
  private readonly waiting = new Set<() => void>();
  private readonly running = new Set<() => void>();

  /** Calls `begin` when its turn has come. Returns a function that gives the turn up. */
  ask(begin: () => void): () => void {
    this.waiting.add(begin);
    this.fill();
    return () => {
      this.waiting.delete(begin);
      this.running.delete(begin);
      this.fill();
    };
  }

  oneMore(): void {
    const [begin] = this.waiting;
    if (!begin) return;
    this.waiting.delete(begin);
    this.running.add(begin);
    begin();
  }

  private fill(): void {
    if (this.running.size < FEWEST_FILES) this.oneMore();
  }
}

/** Leaves out what runs under `nice`, as lint does. */
const busyTime = () => cpus().reduce((sum, { times }) => sum + times.user + times.sys, 0);

/** Calls `act` after each window in which the machine had CPU to spare. Returns what stops it. */
export function whenIdle(act: () => void): () => void {
  let last = { at: performance.now(), busy: busyTime() };
  const timer = setInterval(() => {
    const now = { at: performance.now(), busy: busyTime() };
    if ((now.busy - last.busy) / (now.at - last.at) < SPARE_BELOW) act();
    last = now;
  }, WINDOW);
  return () => clearInterval(timer);
}
