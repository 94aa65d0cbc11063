// Where the GitOps controllers say which revision they are working on. Pure.
import { at, listAt, textAt } from "../../base/json";

/** A sync is under way, and has not yet said of what. */
export const UNRESOLVED = Symbol("unresolved");

type Finder = (object: unknown) => string | typeof UNRESOLVED | undefined;

const artifact: Finder = object => textAt(object, "status", "artifact", "revision");

/** Flux notes a revision as attempted before it applies it, and as applied only after its health checks. */
const attempted: Finder = object =>
  textAt(object, "status", "lastAttemptedRevision") ??
  textAt(object, "status", "lastAppliedRevision");

const SOURCES = [
  "GitRepository",
  "OCIRepository",
  "Bucket",
  "HelmChart",
  "HelmRepository",
  "ExternalArtifact",
];

/** By kind and group. */
export const DEFAULT_FINDERS = new Map<string, Finder>([
  ["Application.argoproj.io", applicationRevision],
  ["Kustomization.kustomize.toolkit.fluxcd.io", attempted],
  ["HelmRelease.helm.toolkit.fluxcd.io", attempted],
  ["ImagePolicy.image.toolkit.fluxcd.io", object => textAt(object, "status", "latestRef", "tag")],
  ...SOURCES.map(kind => [`${kind}.source.toolkit.fluxcd.io`, artifact] as const),
]);

const SHORT_NAMES = /^(apps?|ks|hr|hc|ea|(git|oci|helm)repo|(img|image)pol)$/;

/** From its spelling alone, for where there is no cluster to ask. */
export function mayHaveDefault(kind: string): boolean {
  const [word = ""] = kind.toLowerCase().split(".");
  const singular = word.replace(/ies$/, "y").replace(/s$/, "");
  const kinds = [...DEFAULT_FINDERS.keys()];
  return SHORT_NAMES.test(word) || kinds.some(it => it.toLowerCase().startsWith(`${singular}.`));
}

/**
 * `status.sync.revision` is the newest commit that was compared, which may never be synced, and
 * stays so during a rollback. So the operation comes first, even one that failed: part of it is applied.
 */
function applicationRevision(app: unknown): ReturnType<Finder> {
  const state = at(app, "status", "operationState");
  const isRunning = ["Running", "Terminating"].includes(textAt(state, "phase") ?? "");
  const [asked, began] = [at(app, "operation", "sync"), at(state, "operation", "sync")];
  if (!isRunning && asked && !at(asked, "dryRun")) return askedRevision(app, asked);
  if (at(began, "dryRun")) return lastSynced(app);
  if (isRunning && beginsRetry(state)) return UNRESOLVED;
  const result = revisionOf(at(state, "syncResult"));
  return result ?? (isRunning ? askedRevision(app, began) : lastSynced(app));
}

/**
 * A retry with `refresh: true` takes the newest commit. Argo CD writes its state with a merge patch,
 * so the last attempt's revisions stay there while the first wave is applied. Only the message tells.
 */
function beginsRetry(state: unknown): boolean {
  const refreshes = at(state, "operation", "retry", "refresh") === true;
  return refreshes && (textAt(state, "message") ?? "").startsWith("Retrying operation");
}

/**
 * Argo CD applies a sync's first wave before it writes `syncResult`. Until then only the operation
 * tells, unless it names a branch, or nothing.
 */
function askedRevision(app: unknown, sync: unknown): ReturnType<Finder> {
  const revision = revisionOf(sync);
  if (revision && revision === revisionOf(at(app, "status", "sync"))) return revision;
  const sources = [at(app, "spec", "source"), ...listAt(app, "spec", "sources")];
  const moving = ["HEAD", ...sources.map(source => textAt(source, "targetRevision"))];
  return !revision || revision.split(",").some(it => moving.includes(it)) ? UNRESOLVED : revision;
}

/** An Application that found everything in place has never had a sync. */
function lastSynced(app: unknown): string | undefined {
  const compared = at(app, "status", "sync");
  const inPlace = (textAt(compared, "status") ?? "Synced") === "Synced";
  const last = revisionOf(listAt(app, "status", "history").at(-1));
  return last ?? (inPlace ? revisionOf(compared) : undefined);
}

/** Of several sources: each different revision, in their order. */
function revisionOf(holder: unknown): string | undefined {
  const several = listAt(holder, "revisions");
  const all = several.length > 0 ? several : [at(holder, "revision")];
  return all.every(it => typeof it === "string" && it) ? [...new Set(all)].join(",") : undefined;
}
