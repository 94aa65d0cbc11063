import { wideAbortController } from "./abort";

/** One call with several waiters. It is aborted only when the last of them has left. */
export class SharedCall<T> {
  readonly #control = wideAbortController();
  readonly reply: Promise<T>;
  settled = false;
  #waiters = 0;

  constructor(call: (signal: AbortSignal) => Promise<T>) {
    this.reply = call(this.#control.signal).finally(() => (this.settled = true));
  }

  get abandoned(): boolean {
    return this.#control.signal.aborted;
  }

  join(signal?: AbortSignal): Promise<T> {
    this.#waiters++;
    if (!signal) return this.reply;
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        if (--this.#waiters === 0 && !this.settled) this.#control.abort(signal.reason);
        reject(signal.reason as Error);
      };
      void this.reply
        .then(resolve, reject)
        .finally(() => signal.removeEventListener("abort", leave));
      if (signal.aborted) leave();
      else signal.addEventListener("abort", leave, { once: true });
    });
  }
}

/**
 * Shares one call between many callers, but never one that began before they asked:
 * callers who arrive during a call share the next.
 */
export function coalesce<T>(
  call: (signal: AbortSignal) => Promise<T>,
): (signal?: AbortSignal) => Promise<T> {
  let running: Promise<unknown> = Promise.resolve();
  let next: SharedCall<T> | undefined;
  return signal => {
    if (!next || next.abandoned) {
      next = new SharedCall(async shared => {
        await running;
        shared.throwIfAborted();
        next = undefined;
        return call(shared);
      });
      // Without its value, which could be large.
      running = next.reply.then(
        () => undefined,
        () => undefined,
      );
    }
    return next.join(signal);
  };
}
