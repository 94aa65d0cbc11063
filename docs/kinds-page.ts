import { BUILT_INS } from "../capabilities/readiness/built-ins";
import { sourceOf } from "../capabilities/readiness/custom/evidence";
import { keysOf } from "../capabilities/readiness/custom/kind-keys";
import { projects } from "../capabilities/readiness/custom/projects";
import { compileRule, type Project, type Rule } from "../capabilities/readiness/custom/rule-set";
import { literal, table } from "./markdown";

const INTRO = `<!-- Generated from capabilities/readiness by \`make generate\`. Do not edit. -->

# Kinds

What \`for: ready\` means for each kind. [Custom kinds](custom-kinds.md) explains the checks that all
of them share, and the rule for a kind that is not listed.

A bare name, such as Ready, is a condition that must be True. Each rule states its evidence:

| Level | Means |
| --- | --- |
| run | Tested against the running controller |
| controller | Read from the code that writes the status, at the source's path and commit |
| docs | The controller is not public, or was not read. The source is only a pointer |
`;

function textTable(head: string[], rows: string[][]): string {
  return table(
    head,
    rows.map(row => row.map(literal)),
  );
}

/** `A, B (group)`. */
function kindsCell(keys: string[]): string {
  const group = keys[0]!.split(".").slice(1).join(".");
  return keys.map(key => key.split(".")[0]).join(", ") + (group && ` (${group})`);
}

function ruleRow(rule: Rule): string[] {
  const says = [...rule.stamps, ...rule.checks].map(check => check.says).join("; ");
  const waives = rule.waives.length > 0 ? `. Waives ${rule.waives.join(", ")}` : "";
  const ready = (says || "It exists") + waives;
  return [kindsCell(keysOf(rule)), ready, rule.evidence!.level, sourceOf(rule.evidence!)];
}

function section(project: Project): string {
  const rows = project.rules.map(rule => ruleRow(compileRule(rule, project)));
  return `## ${project.project}\n\n${textTable(["Kinds", "Ready", "Evidence", "Source"], rows)}\n`;
}

export function kindsPage(): string {
  const builtIn = BUILT_INS.map(({ kinds, ready, fails = "" }) => [kindsCell(kinds), ready, fails]);
  const sorted = projects().toSorted((a, b) => a.project!.localeCompare(b.project!, "en"));
  return [
    INTRO,
    `## Kubernetes\n\n${textTable(["Kinds", "Ready", "Fails"], builtIn)}\n`,
    ...sorted.map(section),
  ].join("\n");
}
