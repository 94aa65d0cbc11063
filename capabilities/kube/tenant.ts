import { LookError } from "./errors";

/** Of the total, the part that is kept for tenants that hold little, and what counts as little. */
const RESERVE = 0.1;
const LITTLE = 2 ** 20;

const SETTINGS = {
  perTenant:
    "this namespace's requests; wait on less, or raise the chart's watcher.namespaceMemory (--namespace-memory)",
  total:
    "all requests together; wait on less, or raise the chart's watcher.resources.limits.memory (--cache-memory)",
};

/** In bytes: what all tenants may hold, what one may, and what they do. */
export interface MemoryPool {
  total: number;
  perTenant: number;
  held: number;
}

export type Budget = "cpu" | "memory" | "writes";

/** Who pays for memory. In the operator, that is a namespace's requests together. */
export class Tenant {
  held = 0;

  /** With no arguments it has no cap, as for a wait in the caller's process. */
  constructor(
    private readonly pool: MemoryPool = { total: Infinity, perTenant: Infinity, held: 0 },
    readonly onThrottled?: (budget: Budget) => void,
  ) {}

  /** The share that is in use of its own limit or of the total, whichever is greater. */
  get fullness(): number {
    return Math.max(this.held / this.pool.perTenant, this.pool.held / this.pool.total);
  }

  /** Charges `bytes` if they fit, or else says why not. `what` is like "its objects need". */
  take(bytes: number, what: string, needed = bytes): LookError | undefined {
    const limit = bytes > 0 && this.#limitAgainst(bytes);
    if (!limit) return void this.add(bytes);
    this.onThrottled?.("memory");
    const room = `what is left of the ${Math.round(this.pool[limit] / 2 ** 20)} MiB`;
    const message = `${what} at least ${roughSize(needed)}, which does not fit in ${room} for ${SETTINGS[limit]}`;
    return new LookError("TooLarge", message);
  }

  /** Charges what cannot be refused, or with a negative number gives it back. */
  add(bytes: number): void {
    const { pool } = this;
    // What one tenant holds beyond its limit must not leave the others without room.
    pool.held += Math.min(this.held + bytes, pool.perTenant) - Math.min(this.held, pool.perTenant);
    this.held += bytes;
  }

  #limitAgainst(bytes: number): keyof typeof SETTINGS | undefined {
    const { total, perTenant, held } = this.pool;
    if (this.held + bytes > perTenant) return "perTenant";
    // Several tenants that each fill their share must not shut the small ones out.
    const open = this.held + bytes <= LITTLE ? total : total * (1 - RESERVE);
    return held + bytes > open ? "total" : undefined;
  }
}

export function isTooLarge(error: unknown): boolean {
  return error instanceof LookError && error.reason === "TooLarge";
}

/** For how long judging may wait for its turn before the target says so, and stops counting as met. */
export const JUDGING_PATIENCE = 2_000;

export function throttled({ onThrottled }: Tenant): LookError {
  const why = onThrottled
    ? "this namespace's requests need more than their share of the operator's CPU; " +
      "use fewer or simpler tests, or narrower selectors"
    : "this process is short of CPU";
  return new LookError("Throttled", `judging it is delayed: ${why}`);
}

/** Rounded down to a power of two, so that a set that changes a little does not rewrite status. */
function roughSize(bytes: number): string {
  const size = 2 ** Math.floor(Math.log2(Math.max(bytes, 2 ** 10)));
  return size < 2 ** 20 ? `${size / 2 ** 10} KiB` : `${size / 2 ** 20} MiB`;
}
