const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

let lastWork: (() => Promise<void> | undefined) | undefined;

/** Makes `exit` listeners run, which restore the cursor and stop children. Process 1 of a pod would ignore these. */
export function exitOnSignals(): void {
  for (const [signal, code] of Object.entries(SIGNALS)) {
    process.on(signal, () => {
      const work = lastWork;
      // A second signal does not wait for it.
      lastWork = undefined;
      const done = work?.();
      if (done) void done.finally(() => process.exit(code));
      else process.exit(code);
    });
  }
}

/** `work` returns undefined if there is nothing to wait for. */
export function beforeSignalExit(work: () => Promise<void> | undefined): void {
  lastWork = work;
}
