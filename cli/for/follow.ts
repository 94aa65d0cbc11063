import { timingOf } from "../../capabilities/api/plan";
import { plainText } from "../../capabilities/base/text";
import { inNamespace } from "../../capabilities/engine/here";
import type { Running } from "../../capabilities/engine/release-run";
import { runHere } from "../../capabilities/engine/run-here";
import { endedAs, type RunStatus } from "../../capabilities/engine/run-status";
import { mustHold } from "../../capabilities/engine/streak";
import { Release } from "../../capabilities/readiness/release";
import { Leftovers } from "../../capabilities/targets/job/leftovers";
import type { Scope } from "../../capabilities/targets/target";
import { EXIT } from "../exit-codes";
import { TICK, type Reporter } from "../report";
import { withCauses } from "../report/causes";
import { inert } from "../report/inert";
import type { Wait } from "../report/wait";
import { beforeSignalExit } from "../signals";
import type { Planned } from "./plans";

const WALK_LIMIT = 1_500;

/** Runs the plans side by side until all have succeeded or one cannot. Resolves with the exit code. */
export function followRuns(
  planned: Planned[],
  scope: Scope & Pick<Wait, "place">,
  report: Reporter,
): Promise<number> {
  return new Promise(resolve => {
    const verdict = { phase: "Cancelled", message: "spec.cancel is set" } as const;
    const { reason, ...unrun } = endedAs(verdict, undefined, Date.now());
    const waits = planned.map(
      ({ name, namespace = scope.namespace, specs, whereabouts, plan, cancelled }): Wait => ({
        name,
        namespace,
        specs,
        whereabouts,
        place: scope.place,
        holds: plan.targets.some(target => mustHold(timingOf(target, plan.timing))),
        stage: cancelled ? "Cancelled" : "Waiting",
        status: cancelled ? unrun : {},
      }),
    );
    /** What each run has said since the last report. A burst of changes is shown once. */
    const news = new Map<number, RunStatus>();
    const succeeded = new Set<number>();
    const runs: Running[] = [];
    const timer = setInterval(review, TICK);
    const leftovers = new Leftovers(scope.cluster.clock, message =>
      console.error(inert(`warning: ${plainText(message)}`)),
    );
    beforeSignalExit(() => (stop(), leftovers.isEmpty ? undefined : leftovers.removeAll()));

    function stop(): void {
      clearInterval(timer);
      for (const run of runs) run.close();
    }

    function review(): void {
      for (const [index, status] of news)
        waits[index] = updated(waits[index]!, status, runs[index]!);
      news.clear();
      const code = exitCodeOf(waits);
      if (code === undefined) return report.show([...waits]);
      stop();
      resolve(finish(code));
    }

    async function finish(code: number): Promise<number> {
      try {
        await report.close(await explained(waits, scope, code), { code });
        return code;
      } finally {
        await leftovers.removeAll();
      }
    }

    if (waits.some(({ stage }) => stage === "Cancelled")) return review();
    for (const [index, { plan, manifests, cluster = scope.cluster }] of planned.entries()) {
      const { namespace } = waits[index]!;
      const release = manifests && new Release(manifests, namespace, Date.now());
      runs[index] = runHere(
        inNamespace(plan, namespace),
        { ...scope, cluster, namespace, release, leftovers },
        status => {
          news.set(index, status);
          if (status.phase === "Waiting") return;
          // A review takes in every wait, so only a verdict that ends the command gets its own.
          if (status.phase !== "Succeeded" || succeeded.add(index).size === planned.length)
            review();
        },
      );
    }
  });
}

/** A timeout gives the walk a moment, but a failure does not, so it is finished here. */
async function explained(waits: Wait[], scope: Scope, code: number): Promise<Wait[]> {
  if (code !== EXIT.notMet) return waits;
  return (await withCauses(waits, scope, WALK_LIMIT)).waits;
}

function updated(wait: Wait, { reason, targets, ...status }: RunStatus, run: Running): Wait {
  const progress = `${targets.filter(({ state }) => state === "Met").length}/${targets.length}`;
  const shown = targets.map(({ memory, ...target }) => target);
  return {
    ...wait,
    stage: status.phase,
    status: { ...status, progress, targets: shown },
    blockers: run.blockers,
    counts: run.counts,
    causes: run.causes,
  };
}

function exitCodeOf(waits: Wait[]): number | undefined {
  const stages = waits.map(({ stage }) => stage);
  if (stages.includes("Failed") || stages.includes("Cancelled")) return EXIT.notMet;
  if (stages.includes("TimedOut")) return EXIT.timedOut;
  return stages.includes("Waiting") ? undefined : EXIT.met;
}
