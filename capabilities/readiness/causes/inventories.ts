// From an Argo CD Application or a Flux object down to what it applied. Each object is judged by
// itself: since 3.0, Argo CD no longer stores their health.
import { uniqBy } from "ramda";
import { at, listAt, textAt } from "../../base/json";
import { conditionOf } from "../../expr/conditions";
import { BUILT_IN_RULES } from "../built-ins";
import { exists } from "../filled-in";
import { kindOf, nameOf, namespaceOf } from "../identity";
import type { Cause } from "./cause";
import { belowPart, WORKLOADS } from "./owners";
import { WEIGHT } from "./pod";
import type { Visit } from "./world";

const MOST_ENTRIES = 200;
const WITH_PODS = [...WORKLOADS, "Job.batch"];
/** They hold nothing up, and are bulky or secret. */
const NEVER_READ = /^(Secret|ConfigMap|Namespace)$|\.(rbac\.authorization|apiextensions)\.k8s\.io$/;
const SOURCES = "source.toolkit.fluxcd.io";

interface Entry {
  kind: string;
  namespace?: string;
  name: string;
  /** What runs is about to be replaced, so its trouble may be mended already. */
  outdated?: boolean;
  /** The sync that replaces it is under way, and may be held by a slow hook or wave. */
  isNext?: boolean;
}

export function belowApplication(visit: Visit): Cause[] {
  const { object } = visit;
  const destination = at(object, "spec", "destination");
  const server = textAt(destination, "server");
  const isHere = server
    ? /^https:\/\/kubernetes\.default\.svc(\.cluster\.local)?(:443)?\/?$/.test(server)
    : textAt(destination, "name") === "in-cluster";
  if (!isHere) return [];
  const hooks = listAt(object, "status", "operationState", "syncResult", "resources").filter(
    each => at(each, "hookType") && textAt(each, "hookPhase") !== "Succeeded",
  );
  const resources = listAt(object, "status", "resources").filter(
    each => !at(each, "hook") && !at(each, "requiresPruning"),
  );
  const entries = [...hooks, ...resources].map(each => ({
    kind: [textAt(each, "kind"), textAt(each, "group")].filter(Boolean).join("."),
    namespace: textAt(each, "namespace"),
    name: textAt(each, "name") ?? "",
    outdated: textAt(each, "status") === "OutOfSync" && !wasApplied(object, each),
  }));
  const isSyncing = textAt(object, "status", "operationState", "phase") === "Running";
  return belowEntries(
    visit,
    entries.map(each => ({ ...each, isNext: each.outdated && isSyncing })),
  );
}

/** While a sync waits for a wave, what it has applied can still be listed as OutOfSync. */
function wasApplied(application: unknown, entry: unknown): boolean {
  const operation = at(application, "status", "operationState");
  if (textAt(operation, "phase") !== "Running") return false;
  return listAt(operation, "syncResult", "resources").some(each =>
    ["kind", "namespace", "name"].every(key => at(each, key) === at(entry, key)),
  );
}

export function isFlux(object: unknown): boolean {
  return kindOf(object).endsWith(".toolkit.fluxcd.io");
}

export function belowFlux(visit: Visit): Cause[] {
  const { object, result } = visit;
  if (result.reason === "Suspended" || at(object, "spec", "suspend") === true) return [];
  const before = prerequisites(object).flatMap(entry => belowPrerequisite(visit, entry));
  // With a kubeConfig, it applies to another cluster.
  if (before.length > 0 || at(object, "spec", "kubeConfig")) return before;
  // Until Flux has come to its health checks or has given up, it may not have applied this spec.
  const outdated = !["Ready", "Healthy"].some(type => {
    const { status, observedGeneration } = conditionOf(object, type) ?? {};
    const isCurrent = observedGeneration === at(object, "metadata", "generation");
    return isCurrent && status === (type === "Ready" ? "False" : "Unknown");
  });
  const entries = listAt(object, "status", "inventory", "entries").map(entry => {
    const [namespace, name = "", group, kind] = (textAt(entry, "id") ?? "").split("_");
    return { kind: [kind, group].filter(Boolean).join("."), namespace, name };
  });
  const applied = entries.length > 0 ? entries : releasedBy(visit);
  return belowEntries(
    visit,
    applied.map(entry => ({ ...entry, outdated })),
  );
}

/** Its source, its chart, and what it depends on. */
function prerequisites(object: unknown): Entry[] {
  const entry = (kind: string, reference: unknown): Entry => ({
    kind,
    namespace: textAt(reference, "namespace") ?? namespaceOf(object),
    name: textAt(reference, "name") ?? "",
  });
  const spec = at(object, "spec");
  const [namespace, name] = textAt(object, "status", "helmChart")?.split("/") ?? [];
  return [
    ...[at(spec, "sourceRef"), at(spec, "chartRef"), at(spec, "chart", "spec", "sourceRef")].map(
      source => entry(`${textAt(source, "kind")}.${SOURCES}`, source),
    ),
    entry(`HelmChart.${SOURCES}`, { namespace, name }),
    ...listAt(spec, "dependsOn").map(each => entry(kindOf(object), each)),
  ]
    .filter(each => each.name)
    .slice(0, MOST_ENTRIES);
}

function belowPrerequisite(visit: Visit, { kind, namespace, name }: Entry): Cause[] {
  const found = visit.read({ kind, namespace, query: { name }, named: true });
  if (found?.length !== 0) return found?.flatMap(each => belowPart(visit, each)) ?? [];
  const message = `${kind.split(".")[0]} ${namespace}/${name} does not exist`;
  return [visit.here({ reason: "NotFound", message, passing: false, weight: WEIGHT.broken })];
}

/** A HelmRelease may have no inventory, but Flux labels all that it installs. */
function releasedBy({ object, read }: Visit): Entry[] {
  if (kindOf(object) !== "HelmRelease.helm.toolkit.fluxcd.io") return [];
  const namespace = textAt(object, "spec", "targetNamespace") ?? namespaceOf(object);
  const matchLabels = {
    "helm.toolkit.fluxcd.io/name": nameOf(object),
    "helm.toolkit.fluxcd.io/namespace": namespaceOf(object) ?? "",
  };
  return WITH_PODS.flatMap(kind =>
    (read({ kind, namespace, query: { selector: { matchLabels } }, named: true }) ?? []).map(
      each => ({ kind, namespace, name: nameOf(each) }),
    ),
  );
}

function belowEntries(visit: Visit, entries: Entry[]): Cause[] {
  const rank = ({ kind }: Entry): number => Number(!WITH_PODS.includes(kind));
  return uniqBy(({ kind, namespace, name }) => `${kind} ${namespace} ${name}`, entries)
    .filter(({ kind, name }) => kind && name && !NEVER_READ.test(kind))
    .filter(({ kind }) => BUILT_IN_RULES.get(kind)?.rule !== exists)
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_ENTRIES)
    .flatMap(({ kind, namespace, name, outdated, isNext }) =>
      (visit.read({ kind, namespace: namespace || undefined, query: { name }, named: true }) ?? [])
        // Neither controller waits for a Service's endpoints.
        .filter(each => kind !== "Service" || textAt(each, "spec", "type") === "LoadBalancer")
        .flatMap(each => belowPart(visit, each))
        .map(cause =>
          outdated ? { ...cause, stuck: false, passing: isNext || cause.passing } : cause,
        ),
    );
}
