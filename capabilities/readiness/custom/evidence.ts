import type { Evidence } from "./format";
import type { Rule } from "./rule-set";

/** `owner/repository/path@commit`, or as much of it as there is. */
export function sourceOf(evidence: Evidence): string {
  const commit = "commit" in evidence && evidence.commit?.slice(0, 10);
  const file = [evidence.repository, evidence.path].filter(Boolean).join("/");
  return commit ? `${file}@${commit}` : file;
}

export function describeRule({ project, kinds, evidence }: Rule): string {
  const source = evidence && sourceOf(evidence);
  return [
    project && `${project}: `,
    kinds,
    source && `, from ${source}`,
    evidence && ` (evidence: ${evidence.level})`,
  ].join("");
}
