import { once } from "ramda";
import { projects } from "./projects";
import { ruleSet, type Rule } from "./rule-set";

const own = once(() => ruleSet(projects()));

/** The most specific of the projects' rules for `Kind.group`. */
export function customRule(kind: string): Rule | undefined {
  return own()(kind);
}
