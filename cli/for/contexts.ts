// `--contexts A,B`: the line's objects in each of those clusters, as targets of one run.
import type { PlannedTarget } from "../../capabilities/api/plan";
import { systemClock } from "../../capabilities/base/clock";
import { errorText, fewOf } from "../../capabilities/base/text";
import { connect, type Cluster } from "../../capabilities/kube/cluster";
import { Release } from "../../capabilities/readiness/release";
import { resource } from "../../capabilities/targets/resource";
import type { ResourceSpec } from "../../capabilities/targets/resource/schema";
import type { Scope } from "../../capabilities/targets/target";
import { loadConnection } from "../connect";
import type { Wait, Whereabouts } from "../report/wait";
import type { ForFlags } from "./flags";
import type { Planned } from "./plans";

export interface Contexts {
  clusters: Cluster[];
  /** For the run itself, whose probes need no cluster. */
  scope: Scope & Pick<Wait, "place">;
  spread(planned: Planned[]): Planned[];
}

/** It signs in to none, so a plugin that hangs holds up only its own context's targets. */
export function openContexts(names: string[], flags: ForFlags): Contexts {
  const contexts = names.map(name => open(name, flags));
  const cluster = `the contexts are ${fewOf(names).replaceAll("; ", ", ")}`;
  const place = { cluster, namespaceGiven: flags.namespace !== undefined };
  return {
    clusters: contexts.map(each => each.cluster),
    scope: { ...contexts[0]!, place, allowLoopback: true },
    spread: planned =>
      planned.flatMap(each =>
        each.manifests ? lineIn(each, contexts) : contexts.map(one => requestIn(each, one)),
      ),
  };
}

function open(name: string, flags: ForFlags): Whereabouts {
  try {
    const { client, namespace } = loadConnection({ ...flags, context: name });
    return { namespace, cluster: { ...connect(client, systemClock, { mayGet: true }), name } };
  } catch (error) {
    const why = errorText(error).replace("pass --context with one of", "it has");
    throw new Error(`--contexts ${name}: ${why}`, { cause: error });
  }
}

/** A request in a file runs once in each context, as each cluster's operator would run it. */
function requestIn(request: Planned, { cluster, namespace: usual }: Whereabouts): Planned {
  const { name, namespace = usual, specs } = request;
  const whereabouts = specs.map(() => ({ cluster, namespace }));
  return { ...request, name: `${name}@${cluster.name}`, namespace, cluster, whereabouts };
}

function lineIn(own: Planned, contexts: Whereabouts[]): Planned {
  const releases = contexts.map(it => new Release(own.manifests!, it.namespace, Date.now()));
  const all = own.plan.targets.flatMap(
    (target, index): { target: PlannedTarget; spec: object; where?: Whereabouts }[] => {
      if (target.typeName !== "resource") return [{ target, spec: own.specs[index]! }];
      return contexts.map((where, at) => {
        const spec = { ...(target.spec as ResourceSpec), context: where.cluster.name };
        const scope = { ...where, release: releases[at] };
        return { target: targetIn(target, spec, scope), spec: { resource: spec }, where };
      });
    },
  );
  return {
    ...own,
    plan: { ...own.plan, targets: all.map(({ target }) => target) },
    specs: all.map(({ spec }) => spec),
    whereabouts: all.map(({ where }) => where),
  };
}

function targetIn(
  target: PlannedTarget,
  spec: ResourceSpec,
  there: Whereabouts & Pick<Scope, "release">,
): PlannedTarget {
  const type: typeof resource = {
    ...resource,
    watch: (each, scope) => resource.watch(each, { ...scope, ...there }),
  };
  const placed = { namespace: there.namespace, ...spec };
  return { ...target, type: type as PlannedTarget["type"], spec: placed };
}
