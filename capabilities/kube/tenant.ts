import { ByteBudget, type ByteAccount, type Shortage } from "../base/byte-budget";
import { LookError } from "./errors";

/** Who pays for memory. In the operator, that is a namespace's requests together. */
export interface Tenant {
  bytes: ByteAccount;
  /** Called when its judging is put off for having held the thread. Only the operator has one. */
  onThrottled?(): void;
}

/** For the operator's own reads, and for a wait in the caller's process. */
export function unlimitedTenant(): Tenant {
  return { bytes: new ByteBudget().account() };
}

const SETTINGS = {
  perTenant: ["this namespace's requests", "watcher.namespaceMemory", "--namespace-memory"],
  total: ["all requests together", "watcher.resources.limits.memory", "--cache-memory"],
};

/** `what` is like "its objects need", and `needed` the least that it is known to. */
export function tooLarge(what: string, needed: number, { limit, bytes }: Shortage): LookError {
  const [who, value, flag] = SETTINGS[limit];
  return new LookError(
    "TooLarge",
    `${what} at least ${roughSize(needed)}, which does not fit in what is left of the ` +
      `${Math.round(bytes / 2 ** 20)} MiB for ${who}; wait on less, or raise the chart's ${value} (${flag})`,
  );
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
