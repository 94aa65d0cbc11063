import { overrideRefusal } from "../../capabilities/api/override";
import { planTarget, type Plan, type PlannedTarget } from "../../capabilities/api/plan";
import { at, listAt, textAt } from "../../capabilities/base/json";
import type { Cluster } from "../../capabilities/kube/cluster";
import { command } from "../../capabilities/targets/command";
import { under } from "../../capabilities/targets/shared/fields";
import type { Manifest } from "../input/manifests";
import { refusal } from "../input/problems";
import { planOf } from "../input/requests";
import type { Wait } from "../report/wait";
import { checkSettings } from "./check";
import type { Line, Target } from "./wait-line";

/** One run of the engine. */
export interface Planned {
  name?: string;
  /** Default: the connection's. */
  namespace?: string;
  cluster?: Cluster;
  whereabouts?: Wait["whereabouts"];
  plan: Plan;
  specs: object[];
  cancelled?: boolean;
  /** Set for the line's own run. A request means here what it means to the operator. */
  manifests?: unknown[];
}

export function plansOf({ settings, targets, requests, manifests = [] }: Line): Planned[] {
  const own = {
    plan: { ...checkSettings(settings), targets: targets.flatMap(plannedTarget) },
    specs: targets,
    manifests: manifests.map(({ body }) => body),
  };
  const fromFiles = requests.map(request => ({
    name: request.name ?? textAt(request.body, "metadata", "generateName"),
    namespace: request.namespace,
    plan: localPlanOf(request),
    specs: listAt(request.body, "spec", "targets") as object[],
    cancelled: at(request.body, "spec", "cancel") === true,
  }));
  return [...(targets.length > 0 ? [own] : []), ...fromFiles];
}

function localPlanOf(request: Manifest): Plan {
  const plan = planOf(request);
  const problems = under(
    "spec",
    overrideRefusal({ override: at(request.body, "spec", "override") }),
  );
  if (problems.length > 0) throw refusal(request.origin, problems);
  return plan;
}

function plannedTarget(target: Target): PlannedTarget[] {
  if (!target.command) return planTarget(target);
  return [{ typeName: "command", type: command as PlannedTarget["type"], spec: target.command }];
}
