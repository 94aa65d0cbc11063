import { isCustom, kindOf } from "../identity";
import { customRule } from ".";
import type { Rule } from "./rule-set";

/** The one place where an object's rule is looked up. One of a built-in kind loads no rules. */
export function ruleOf(object: unknown): Rule | undefined {
  return isCustom(object) ? customRule(kindOf(object)) : undefined;
}
