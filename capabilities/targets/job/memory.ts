import { parseJson, textAt } from "../../base/json";
import type { Result } from "../../readiness/result";

/**
 * What a job target keeps in `status.targets[].memory`. Later releases must read it. It is stored
 * before the Job is created, so a run that has none has no Job.
 */
export interface JobMemory {
  /** The Job's name. */
  job: string;
  /** When it was decided to create it, in epoch milliseconds. */
  at: number;
  /** Set once it is known to have been created. */
  uid?: string;
  /** How it ended. */
  result?: Result;
}

export function readJobMemory(text: string | undefined): JobMemory | undefined {
  // Other targets' memory can be large.
  const memory = text?.startsWith('{"job":') ? parseJson(text) : undefined;
  return textAt(memory, "job") ? (memory as JobMemory) : undefined;
}
