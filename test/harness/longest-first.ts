import { BaseSequencer, type TestSpecification } from "vitest/node";

/** The files that spend most of their time on real timers, longest first. */
const SLEEPING = [
  "manager/leadership",
  "gitops/argocd-story",
  "kube/faults-watches",
  "manager/faults-outage",
  "manager/stalls",
  "engine/held-open",
  "readiness/walk",
  "cli/output",
  "cli/wait-fresh",
  "status/faults-writes",
  "controller/pod-gates",
  "targets/resource-sets",
  "targets/job",
  "gitops/helm",
  "controller/restart",
  "readiness/cases",
  "engine/evidence",
  "engine/gate-evidence",
  "engine/deadlines",
];

/** The files that keep a core busy for about a minute or more, longest first. */
const COMPUTING = [
  "simulation/simulation",
  "controller/neighbours",
  "gitops/helm-install",
  "manifests/manifests",
  "packaging/release",
  "targets/leaks",
  "cli/why",
  "packaging/package",
  "controller/model",
  "gitops/flux",
  "cli/kubectl-lines",
  "kube/cache",
];

function rank({ moduleId, project }: TestSpecification): number {
  if (project.name === "unit") return 2 * SLEEPING.length + 1;
  const placeIn = (list: string[]) => list.findIndex(name => moduleId.endsWith(`/${name}.test.ts`));
  if (placeIn(COMPUTING) >= 0) return 2 * placeIn(COMPUTING);
  if (placeIn(SLEEPING) >= 0) return 2 * placeIn(SLEEPING) + 1;
  return 2 * SLEEPING.length;
}

/**
 * Takes from the two lists in turn, so that a file which sleeps runs beside one which computes.
 * Then come the other cluster tests, and then the unit tests, which fill the gaps at the end.
 */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}
