import { isEmpty } from "ramda";
import { at } from "../base/json";
import { BUILT_IN_RULES } from "./built-ins";
import { applyRule, type Finding } from "./custom/apply";
import { describeRule } from "./custom/evidence";
import { ruleOf, userRuleOf } from "./custom/rule-of";
import type { Rule } from "./custom/rule-set";
import { staleFinding } from "./custom/stamps";
import { FAILED_ANNOTATION, READY_ANNOTATION } from "./definition";
import { stillThere } from "./deletion";
import { alarmResult, alarmTest, goalResult } from "./field-result";
import { exists } from "./filled-in";
import { generic } from "./generic";
import { isTerminating, kindOf } from "./identity";
import { failed, pending } from "./result";
import type { RuleContext } from "./rule";
import { withoutGeneration } from "./staleness";

/** A finding, and the rule that it came from. */
export interface Explanation extends Finding {
  rule: string;
}

/** Whether an object is usable, by the first rule that there is for its kind. */
export function judgeReady(object: unknown, context: RuleContext): Explanation {
  const subject = context.ignoreGeneration ? withoutGeneration(object) : object;
  const own = userRuleOf(object, context);
  const { rule, judge } = own ? byRule(own, context) : ruleFor(object, context);
  if (isTerminating(object))
    return { rule, result: stillThere(object), check: "not being deleted" };
  const stale = staleFinding(subject, context);
  if (stale) return { rule, ...stale };
  const alarm = own ? undefined : annotatedFailure(object, context);
  if (alarm?.result.state === "Failed") return { rule, ...alarm };
  const finding = judge(subject);
  return { rule, ...(alarm && finding.result.state === "Met" ? alarm : finding) };
}

interface Judge {
  rule: string;
  judge(subject: unknown): Finding;
}

function byRule(rule: Rule, { related }: RuleContext): Judge {
  return { rule: describeRule(rule), judge: subject => applyRule(rule, subject, related) };
}

function ruleFor(object: unknown, context: RuleContext): Judge {
  const { crd, ready, problem, statusless } = context.definition ?? {};
  const annotated = `the annotations of CRD ${crd}`;
  if (problem)
    return {
      rule: annotated,
      judge: () => ({ result: pending("InvalidRule", problem), check: "the rule parses" }),
    };
  if (ready) {
    const check = `${READY_ANNOTATION}: ${ready.text}`;
    return {
      rule: annotated,
      judge: () => ({ result: goalResult(object, ready, context), check }),
    };
  }
  const kind = kindOf(object);
  const builtIn = BUILT_IN_RULES.get(kind);
  if (builtIn) {
    const judge = (subject: unknown): Finding => ({
      result: builtIn.rule(subject, context),
      check: builtIn.ready,
    });
    return { rule: `the built-in rule for ${kind}`, judge };
  }
  if (statusless && isEmpty(at(object, "status") ?? {})) {
    return { rule: "its kind has no status", judge: () => ({ result: exists(object, context) }) };
  }
  const custom = ruleOf(object);
  return custom ? byRule(custom, context) : { rule: "the generic rule", judge: generic };
}

/** It outranks readiness, so one that cannot be checked holds the object back. */
function annotatedFailure(object: unknown, context: RuleContext): Finding | undefined {
  const { crd, failed: test } = context.definition ?? {};
  if (!test) return undefined;
  const result = alarmResult(
    alarmTest(object, test, context),
    `${FAILED_ANNOTATION} of CRD ${crd}`,
    why => failed("TerminalState", why),
  );
  return result && { result, check: `${FAILED_ANNOTATION}: ${test.text}` };
}
