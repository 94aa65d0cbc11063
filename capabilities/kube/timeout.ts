import { wideAbortController } from "../base/abort";
import type { Clock } from "../base/clock";
import { formatDuration } from "../expr/duration";
import { LookError } from "./errors";

interface Options {
  clock: Clock;
  signal?: AbortSignal;
  reason?: () => Error | undefined;
  /** Asked at the limit. True gives the work as long again. */
  goesOn?: () => boolean;
}

/** Settles by `limit` whatever `work` does, and tells it to stop through its signal. */
export function withTimeout<T>(
  work: (signal: AbortSignal) => Promise<T>,
  limit: number,
  { clock, signal: outer, reason, goesOn }: Options,
): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    outer?.throwIfAborted();
    const control = wideAbortController();
    const stop = (cause: unknown): void => {
      tidy();
      reject(cause as Error);
      control.abort(cause);
    };
    const follow = (): void => stop(outer?.reason);
    const tidy = (): void => {
      clock.cancel(timer);
      outer?.removeEventListener("abort", follow);
    };
    const expire = (): void => {
      if (goesOn?.()) return void (timer = clock.after(limit, expire));
      stop(
        reason?.() ?? new LookError("LookTimedOut", `no answer within ${formatDuration(limit)}`),
      );
    };
    let timer = clock.after(limit, expire);
    outer?.addEventListener("abort", follow);
    void (async () => work(control.signal))().then(resolve, reject).finally(tidy);
  });
}
