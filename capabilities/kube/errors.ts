import { textAt } from "../base/json";

/** Why something could not be seen. Its message goes into status, so it must be safe to show. */
export class LookError extends Error {
  constructor(
    readonly reason: string,
    message: string,
    /** Milliseconds that the other side asked us to stay away. */
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}

/** A reply from the API server that is not a success. */
export class ApiError extends LookError {
  constructor(
    readonly code: number,
    body: unknown,
    retryAfter?: number,
  ) {
    const reason = textAt(body, "reason") ?? "";
    super(
      /^[A-Z][A-Za-z]{0,62}$/.test(reason) ? reason : "ApiError",
      textAt(body, "message") ?? `the API server answered HTTP ${code}`,
      retryAfter,
    );
  }
}

export class ReplyTooLarge extends LookError {
  constructor(what: string, limit: number) {
    super("ApiError", `the API server sent too much: ${what} is over ${limit / 2 ** 20} MiB`);
  }
}

export function hasCode(error: unknown, ...codes: number[]): boolean {
  return error instanceof ApiError && codes.includes(error.code);
}

/** For `catch`. It throws any other error again. */
export function ignoreNotFound(error: unknown): undefined {
  if (!hasCode(error, 404)) throw error;
}

export function retryAfterOf(error: unknown): number {
  return (error instanceof LookError && error.retryAfter) || 0;
}

/** A maintenance page asks for hours, and may be gone in a minute. */
const LONGEST_RETRY_AFTER = 60_000;

/** Reads a Retry-After header, in seconds or as a date, into milliseconds, up to a minute. */
export function parseRetryAfter(header: unknown, now: number = Date.now()): number | undefined {
  if (typeof header !== "string") return undefined;
  const wait = /^\s*\d+\s*$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now;
  return wait > 0 ? Math.min(wait, LONGEST_RETRY_AFTER) : undefined;
}
