// What is noted while one expression runs. The library hands its functions no context of ours.
import type { Spend } from "../budget";

export interface Evaluation {
  spend: Spend;
  /** Every whole number of the subject is known to be an int. */
  typed?: boolean;
  /** The first error that was not just an absent field. The library may report another. */
  fault?: string;
  /** Loops that have taken an item and have not ended well. */
  unfinished: Set<bigint>;
  /** A loop took some items, and then dropped them over one that lacks a field. */
  dropped?: boolean;
  /** A division has dropped a remainder since the last comparison. */
  truncated?: boolean;
  /** Some call has given NaN. */
  nan?: boolean;
  /** A timestamp was written with an offset from UTC. */
  offset?: boolean;
  /** Integers of the subject that JSON.parse may have rounded. */
  rounded: Set<unknown>;
}

export function newEvaluation(spend: Spend): Evaluation {
  return { spend, unfinished: new Set(), rounded: new Set() };
}

/** Evaluation is synchronous, so one variable is enough. */
let running: Evaluation | undefined;

export function current(): Evaluation {
  return running ?? newEvaluation(() => {});
}

export function during<Result>(evaluation: Evaluation, work: () => Result): Result {
  const [outer, { stackTraceLimit }] = [running, Error];
  running = evaluation;
  // A missing field is an Error in CEL, and its stack would cost more than all the rest.
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    running = outer;
    Error.stackTraceLimit = stackTraceLimit;
  }
}
