import { basename } from "node:path";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** These take about a minute or more, mostly on real timers. Started last, they would run on alone. */
const LONGEST = [
  "faults-watches",
  "simulation",
  "faults-outage",
  "argocd",
  "evidence",
  "leadership",
  "gate-evidence",
  "faults-writes",
  "model",
  "release",
  "package",
  "argocd-verdicts",
  "neighbours",
  "stored-heavy",
  "manifests",
];

function rank({ moduleId, project }: TestSpecification): number {
  if (project.name === "unit") return LONGEST.length + 1;
  const index = LONGEST.indexOf(basename(moduleId, ".test.ts"));
  return index < 0 ? LONGEST.length : index;
}

/** Those files, then the other cluster tests, then the unit tests, which fill the gaps at the end. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}
