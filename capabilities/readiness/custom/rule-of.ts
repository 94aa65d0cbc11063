import { isCustom, kindOf } from "../identity";
import type { RuleContext } from "../rule";
import { customRule } from ".";
import type { Rule } from "./rule-set";

export type RuleSource = Pick<RuleContext, "userRules">;

export function userRuleOf(object: unknown, { userRules }: RuleSource): Rule | undefined {
  return userRules && isCustom(object) ? userRules(kindOf(object)) : undefined;
}

/** The user's rule for an object, or else its project's. One of a built-in kind loads no rules. */
export function ruleOf(object: unknown, source: RuleSource = {}): Rule | undefined {
  return isCustom(object) ? (userRuleOf(object, source) ?? customRule(kindOf(object))) : undefined;
}
