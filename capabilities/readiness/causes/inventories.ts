// From an Argo CD Application or a Flux object down to what it applied. Each object is judged by
// itself: since 3.0, Argo CD no longer stores their health.
import { uniqBy } from "ramda";
import { at, listAt, textAt } from "../../base/json";
import { conditionOf } from "../../expr/conditions";
import { BUILT_IN_RULES } from "../built-ins";
import { exists } from "../filled-in";
import { kindOf, nameOf, namespaceOf } from "../identity";
import type { Cause } from "./cause";
import { ownFault } from "./own-fault";
import { belowPart, MOST_PARTS, WORKLOADS } from "./owners";
import { WEIGHT } from "./pod";
import type { Visit } from "./world";

const WITH_PODS = [...WORKLOADS, "Job.batch"];
/** They hold nothing up, and are bulky or secret. */
const NEVER_READ = /^(Secret|ConfigMap|Namespace)$|\.(rbac\.authorization|apiextensions)\.k8s\.io$/;
const SOURCES = "source.toolkit.fluxcd.io";
/** The reasons of Ready with which Flux stops short of applying a revision. */
const AWAITS_OTHERS = ["DependencyNotReady", "SourceNotReady", "ArtifactFailed"];
const CANNOT_APPLY = ["AccessDenied", "BuildFailed", "ValuesError", "ReconciliationFailed"];

interface Entry {
  kind: string;
  namespace?: string;
  name: string;
  /** Its controller has yet to update it, so its trouble may be mended already. */
  outdated?: boolean;
  /** That update is held up by something else, such as a slow hook. */
  held?: boolean;
  /** Argo CD says that it is not healthy. */
  suspect?: boolean;
}

export function belowApplication(visit: Visit): Cause[] {
  const { object } = visit;
  if (!isInCluster(at(object, "spec", "destination"))) return [];
  const operation = at(object, "status", "operationState");
  const synced = listAt(operation, "syncResult", "resources");
  const isSyncing = textAt(operation, "phase") === "Running";
  // While a sync waits for a wave, what it has applied can still be listed as OutOfSync.
  const applied = new Set(isSyncing ? synced.map(each => keyOf(entryOf(each))) : []);
  const hooks = synced.filter(
    each => at(each, "hookType") && at(each, "hookPhase") !== "Succeeded",
  );
  const resources = listAt(object, "status", "resources").filter(
    each => !at(each, "hook") && !at(each, "requiresPruning"),
  );
  const entries = [...hooks, ...resources].map(each => {
    const entry = entryOf(each);
    const outdated = at(each, "status") === "OutOfSync" && !applied.has(keyOf(entry));
    return { ...entry, outdated, held: isSyncing };
  });
  const below = belowEntries(visit, entries);
  const isRefused = synced.some(
    each => at(each, "status") === "SyncFailed" && !at(each, "hookType"),
  );
  return isRefused ? [...below, visit.here(ownFault(visit))] : below;
}

function isInCluster(destination: unknown): boolean {
  const server = textAt(destination, "server");
  if (!server) return (textAt(destination, "name") ?? "in-cluster") === "in-cluster";
  return /^https:\/\/kubernetes\.default\.svc(\.cluster\.local)?(:443)?\/?$/.test(server);
}

function entryOf(resource: unknown): Entry {
  return {
    kind: [textAt(resource, "kind"), textAt(resource, "group")].filter(Boolean).join("."),
    namespace: textAt(resource, "namespace"),
    name: textAt(resource, "name") ?? "",
    suspect: (textAt(resource, "health", "status") ?? "Healthy") !== "Healthy",
  };
}

function keyOf({ kind, namespace, name }: Entry): string {
  return `${kind} ${namespace} ${name}`;
}

export function isFlux(object: unknown): boolean {
  return kindOf(object).endsWith(".toolkit.fluxcd.io");
}

export function belowFlux(visit: Visit): Cause[] {
  const { object, result } = visit;
  if (result.reason === "Suspended" || at(object, "spec", "suspend") === true) return [];
  const reason = conditionOf(object, "Ready")?.reason ?? "";
  const held = [...AWAITS_OTHERS, ...CANNOT_APPLY].includes(reason);
  const outdated = held || !hasApplied(object);
  const below = belowEntries(
    visit,
    appliedBy(visit).map(entry => ({ ...entry, outdated, held })),
  );
  if (CANNOT_APPLY.includes(reason))
    return [visit.here({ ...ownFault(visit), passing: false, weight: WEIGHT.stuck }), ...below];
  if (below.length > 0 && !held) return below;
  const before = prerequisites(object).flatMap(entry => belowPrerequisite(visit, entry));
  return [...(before.length > 0 ? before : [visit.here(ownFault(visit))]), ...below];
}

/** Until Flux has come to its health checks or has given up, it may not have applied this spec. */
function hasApplied(object: unknown): boolean {
  const generation = at(object, "metadata", "generation");
  return Object.entries({ Ready: "False", Healthy: "Unknown" }).some(([type, wanted]) => {
    const { status, observedGeneration = generation } = conditionOf(object, type) ?? {};
    return status === wanted && observedGeneration === generation;
  });
}

function appliedBy(visit: Visit): Entry[] {
  // With a kubeConfig, it applies to another cluster.
  if (at(visit.object, "spec", "kubeConfig")) return [];
  const entries = listAt(visit.object, "status", "inventory", "entries").map(entry => {
    // NAMESPACE_NAME_GROUP_KIND, where a colon in a role's name is written as two underscores.
    const [namespace, ...rest] = (textAt(entry, "id") ?? "").split("_");
    const [group, kind] = rest.splice(-2);
    return entryOf({ kind, group, namespace, name: rest.join("_") });
  });
  return entries.length > 0 ? entries : releasedBy(visit);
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
    .slice(0, MOST_PARTS);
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
  const rank = ({ kind, suspect }: Entry): number =>
    suspect ? 0 : WITH_PODS.includes(kind) ? 1 : 2;
  return uniqBy(keyOf, entries)
    .filter(({ kind, name }) => kind && name && !NEVER_READ.test(kind))
    .filter(({ kind }) => BUILT_IN_RULES.get(kind)?.rule !== exists)
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, visit.world.mostParts ?? MOST_PARTS)
    .flatMap(({ kind, namespace, name, outdated, held }) =>
      (visit.read({ kind, namespace: namespace || undefined, query: { name }, named: true }) ?? [])
        .filter(each => kind !== "Service" || awaitsAddress(each))
        .flatMap(each => belowPart(visit, each))
        .map(cause =>
          outdated ? { ...cause, stuck: false, passing: held || cause.passing } : cause,
        ),
    );
}

/** Neither controller waits for a Service's endpoints. */
function awaitsAddress(service: unknown): boolean {
  const addresses = listAt(service, "status", "loadBalancer", "ingress");
  return at(service, "spec", "type") === "LoadBalancer" && addresses.length === 0;
}
