// What is wrong with one project's folder, as lines of text.
import { readFileSync } from "node:fs";
import { equals } from "ramda";
import { ruleOf } from "../../../capabilities/readiness/custom/rule-of";
import { parseRules } from "../../../capabilities/readiness/custom/rules-file";
import { fileOf, judge, type Fixture } from "./fixtures";
import { mutationsOf } from "./mutations";

export function formatFaults({ folder, project, rules, code = {} }): string[] {
  const parsed = parseRules(readFileSync(fileOf(folder, "rules.yaml"), "utf8"), { code });
  const named = JSON.stringify(rules);
  return [
    !project && "it has no project",
    !equals(parsed.rules, rules) && "quote yes, no, on, off and 010: YAML versions differ on them",
    ...rules.map(({ kinds, evidence }) => !evidence?.path && `${kinds}: its evidence has no path`),
    ...Object.keys(code).map(
      name => !named.includes(`"named":"${name}"`) && `no rule names ${name} of checks.ts`,
    ),
  ].filter(Boolean);
}

export function verdictFaults(fixtures: Fixture[]): string[] {
  return fixtures.flatMap(({ why, object, related, state, says }) => {
    if (state !== "Met" && !says) return `${object.kind}, ${why}: add says`;
    const got = judge(object, related);
    if (got.state === state && got.message.includes(says ?? "")) return [];
    return `${object.kind}, ${why}: wanted ${state} (${says ?? ""}), got ${got.state} (${got.message})`;
  });
}

const healthyOf = (rule, fixtures: Fixture[]) =>
  fixtures.filter(({ sort, object }) => sort === "healthy" && ruleOf(object)?.kinds === rule.kinds);

const withChecks = rules => rules.filter(({ checks }) => checks.length > 0);

export function coverageFaults({ project, rules }, fixtures: Fixture[]): string[] {
  const own = fixtures.filter(({ object }) => ruleOf(object)?.project === project);
  return ["healthy", ...(withChecks(rules).length > 0 ? ["stale", "broken"] : [])]
    .filter(sort => !own.some(fixture => fixture.sort === sort))
    .map(sort => `it has no ${sort} fixture`);
}

export function mutationFaults({ rules, code = {} }, fixtures: Fixture[]): string[] {
  return withChecks(rules).flatMap(rule => {
    const healthy = healthyOf(rule, fixtures);
    // Such a kind is never Met.
    if (rule.checks.some(check => check.reportedElsewhere)) return [];
    if (healthy.length === 0) return `${rule.kinds}: it has no healthy fixture`;
    return healthy.flatMap(({ object, related }) =>
      mutationsOf(rule, code, object)
        .filter(mutation => judge(mutation.object, related).state === "Met")
        .map(
          ({ what, waivers }) =>
            `${object.kind}: Met with ${what}; hold it, or waive ${waivers[0]}`,
        ),
    );
  });
}
