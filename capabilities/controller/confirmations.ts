import type { Clock } from "../base/clock";

/** A request that the API server has shown reaches this process within moments, unless it has gone. */
const ARRIVAL = 10_000;

/**
 * When the looks behind a request's success were asked for, at the earliest. Infinity for a verdict
 * that is final, -Infinity while there have been none, and undefined if it is not Succeeded.
 */
export type ConfirmedAt = number | undefined;

export interface Confirmable {
  /** Sees to it that looks are asked for at or after `moment`, and tells how things stand now. */
  confirm(moment: number): ConfirmedAt;
}

/** Whoever acts on a request's success waits here for a live look at its targets. */
export class Confirmations {
  /** By UID. */
  readonly #waiters = new Map<string, Set<() => void>>();

  constructor(
    private readonly clock: Clock,
    private readonly find: (uid: string) => Confirmable | undefined,
  ) {}

  /** Resolves with `moment` or later, or with undefined. Looks that hang end the success, and so this. */
  after(uid: string, moment: number, signal?: AbortSignal): Promise<ConfirmedAt> {
    const waiters = this.#waiters.get(uid) ?? new Set();
    this.#waiters.set(uid, waiters);
    return new Promise(resolve => {
      const settle = (at: ConfirmedAt): void => {
        if (at !== undefined && at < moment) return;
        this.clock.cancel(timer);
        signal?.removeEventListener("abort", leave);
        if (waiters.delete(check) && waiters.size === 0) this.#waiters.delete(uid);
        resolve(at);
      };
      const check = (): void => settle(this.find(uid)?.confirm(moment));
      const leave = (): void => settle(undefined);
      const timer = this.clock.after(ARRIVAL, check);
      signal?.addEventListener("abort", leave);
      waiters.add(check);
      if (signal?.aborted) leave();
      else if (this.find(uid)) check();
    });
  }

  /** To be called after each reconcile, and when a request is no longer followed. */
  review(uid: string): void {
    for (const check of this.#waiters.get(uid) ?? []) check();
  }
}
