/** Resolves once the lines are written. A reader that has left, as `head` does, is no error. */
export function print(lines: string[], end = "\n"): Promise<void> {
  // The callback gets the error too, but an event with no listener would crash.
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", () => {});
  return new Promise((resolve, reject) => {
    process.stdout.write(lines.join("\n") + end, error => {
      if (error && (error as NodeJS.ErrnoException).code !== "EPIPE") reject(error);
      else resolve();
    });
  });
}
