import { LookError } from "../cluster/errors";
import { formatDuration } from "../lang/duration";

export const LOOK_LIMIT = 10_000;

/** Settles by `limit` whatever `observe` does, and tells it to stop through its signal. */
export function cutOff<T>(
  observe: (signal: AbortSignal) => Promise<T>,
  limit: number,
  control: AbortController,
): Promise<T> {
  const { signal } = control;
  return new Promise<T>((resolve, reject) => {
    signal.throwIfAborted();
    const message = `no answer within ${formatDuration(limit)}`;
    const timer = setTimeout(() => control.abort(new LookError("LookTimedOut", message)), limit);
    signal.addEventListener("abort", () => {
      clearTimeout(timer);
      reject(signal.reason as Error);
    });
    void observe(signal)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}
