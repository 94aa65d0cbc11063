import type { Verdict } from "../expr/field-test";
import type { RuleSet } from "./custom/rule-set";
import type { KindDefinition } from "./definition";
import type { Related } from "./related";
import type { Release } from "./release";
import type { Result } from "./result";

export interface TestResult {
  verdict: Verdict;
  /** As the result of a goal: Met if the test holds, and else Pending. */
  result: Result;
}

export interface RuleContext {
  /** False for a member of a live set. */
  named: boolean;
  ignoreGeneration: boolean;
  definition?: KindDefinition;
  /** They outrank `definition` and the projects' rules. */
  userRules?: RuleSet;
  related?: Related;
  release?: Release;
}

/** Judges whether an object is usable. Pure, and safe on JSON of any shape. */
export type ReadyRule = (object: unknown, context: RuleContext) => Result;
