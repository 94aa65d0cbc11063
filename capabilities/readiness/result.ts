import { LookError } from "../kube/errors";

export type State = "Met" | "Pending" | "Failed";

export interface Result {
  state: State;
  /** CamelCase. */
  reason: string;
  /** No clock and no attempt counter: a wait where nothing changes must write nothing. */
  message: string;
  /** How many objects a set that is met has. */
  members?: number;
  /**
   * For `failureThreshold`. True: a value is out of range, or `failOn` holds. False: it is not met, but
   * was seen to be clear of that. Unset: that could not be told.
   */
  alarm?: boolean;
}

export function met(reason: string, message: string): Result {
  return { state: "Met", reason, message };
}

export function pending(reason: string, message: string): Result {
  return { state: "Pending", reason, message };
}

export function failed(reason: string, message: string): Result {
  return { state: "Failed", reason, message };
}

/** An error is never success and never absence. */
export function couldNotLook(error: unknown): Result {
  if (error instanceof LookError) return pending(error.reason, error.message);
  // Nobody vouched for this text, and a library's errors can quote a body or a credential.
  return pending(
    "LookFailed",
    `the check failed (${error instanceof Error ? error.name : "unknown error"})`,
  );
}

export function needsOtherObjects(what: string): Result {
  return pending("NeedsOtherObjects", `this rule needs other objects: ${what}`);
}

export function withNote(result: Result, note: string | undefined | false): Result {
  return note ? { ...result, message: `${result.message}; ${note}` } : result;
}
