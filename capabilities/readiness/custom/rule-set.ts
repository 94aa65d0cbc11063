import { once } from "ramda";
import type { Check } from "./checks";
import { compileChecks, type Code } from "./compile";
import { defaultsOf } from "./defaults";
import type { Evidence, RuleData, RulesFile } from "./format";
import { keysCovering, keysOf } from "./kind-keys";

/** A rules file, with the functions that it names. */
export interface Project extends RulesFile {
  code?: Code;
}

/** What `ready` means for some kinds. */
export interface Rule {
  project?: string;
  kinds: string;
  evidence?: Evidence;
  /** They run first, and also hold back a `for` or `failOn` test that reads the status. */
  stamps: Check[];
  /** The first that objects gives the result. None: the kind is plain data. */
  checks: Check[];
  /** They hold back what the checks pass. */
  defaults: Check[];
  waives: string[];
}

/** Finds the most specific rule for `Kind.group`. Case does not matter, as in kubectl. */
export type RuleSet = (kind: string) => Rule | undefined;

export function compileRule(data: RuleData, { project, code = {} }: Project): Rule {
  return {
    project,
    kinds: data.kinds,
    evidence: data.evidence,
    stamps: compileChecks(data.stamps ?? [], code),
    checks: compileChecks(data.checks, code),
    defaults: defaultsOf(data, code),
    waives: Object.keys(data.waives ?? {}),
  };
}

/** A rule is compiled at its first use, so that only one with `cel` loads CEL. */
export function ruleSet(projects: Project[]): RuleSet {
  const rules = new Map(
    projects.flatMap(project =>
      project.rules.flatMap(data => {
        const rule = once(() => compileRule(data, project));
        return keysOf(data).map(key => [key.toLowerCase(), rule] as const);
      }),
    ),
  );
  return kind =>
    keysCovering(kind.toLowerCase())
      .map(key => rules.get(key))
      .find(Boolean)?.();
}
