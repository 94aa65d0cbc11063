import type { Verdict } from "../../verdict";

export interface Circumstances {
  /** False for a member of a live set. */
  named: boolean;
  ignoreGeneration: boolean;
}

/** Judges whether an object is usable. Pure, and safe on JSON of any shape. */
export type ReadyRule = (object: unknown, circumstances: Circumstances) => Verdict;
