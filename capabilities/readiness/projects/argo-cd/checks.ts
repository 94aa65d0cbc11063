// An Application has no observedGeneration, and no status subresource: every status write moves its
// generation. What ties the status to the spec is the copy of the spec in status.sync.comparedTo.
import { equals, isEmpty, mapObjIndexed, reject, union } from "ramda";
import { at, isRecord, listAt, textAt } from "../../../base/json";
import { causeOf, conditionsOf } from "../../../expr/conditions";
import { check, describeField, has } from "../../custom/checks";
import { pending, type Result } from "../../result";

/** Deeper than any real Helm values. It bounds the recursion. */
const MAX_DEPTH = 64;

/**
 * A value as Argo CD writes it back. Go leaves out empty fields. Helm's valuesObject is kept as it
 * is, except that the status is written with a merge patch, which cannot carry a null.
 */
function written(value: unknown, raw = false, depth = MAX_DEPTH): unknown {
  if (depth === 0) return undefined;
  if (Array.isArray(value)) return value.map(item => written(item, raw, depth - 1));
  if (!isRecord(value)) return value;
  return reject(
    child => child === null || child === undefined || (!raw && (child === false || isEmpty(child))),
    mapObjIndexed((child, key) => written(child, raw || key === "valuesObject", depth - 1), value),
  );
}

/** The path of the first difference. Values are left out of messages: parameters can be secret. */
function firstDifference(a: unknown, b: unknown, path: string): string | undefined {
  if (isRecord(a) && isRecord(b)) {
    return union(Object.keys(a), Object.keys(b))
      .map(key => firstDifference(at(a, key), at(b, key), `${path}.${key}`))
      .find(Boolean);
  }
  if (Array.isArray(a) && Array.isArray(b) && a.length === b.length) {
    return a
      .map((item, index) => firstDifference(item, b[index], `${path}[${index}]`))
      .find(Boolean);
  }
  return equals(a, b) ? undefined : path;
}

function difference(a: unknown, b: unknown, path: string): string | undefined {
  return firstDifference(written(a), written(b), path);
}

/** For a spec, a comparison or a sync result. A list of sources overrides the single one. */
function sourcesIn(holder: unknown): unknown[] {
  const many = listAt(holder, "sources");
  if (many.length > 0) return many;
  return textAt(holder, "source", "repoURL") ? [at(holder, "source")] : [];
}

function revisionsIn(holder: unknown): unknown[] {
  const many = listAt(holder, "revisions");
  return many.length > 0 ? many : [textAt(holder, "revision")].filter(Boolean);
}

function editedSource(spec: unknown, compared: unknown): string | undefined {
  const [seen, hydrator] = [sourcesIn(compared), at(spec, "sourceHydrator")];
  if (seen.length === 0) return undefined;
  if (isRecord(hydrator)) {
    const source = {
      repoURL: at(hydrator, "syncSource", "repoURL") || at(hydrator, "drySource", "repoURL"),
      path: at(hydrator, "syncSource", "path"),
      targetRevision: at(hydrator, "syncSource", "targetBranch"),
    };
    return difference([source], seen, "spec.sourceHydrator") && "spec.sourceHydrator";
  }
  return listAt(spec, "sources").length === 0 && seen.length === 1
    ? difference(at(spec, "source"), seen[0], "spec.source")
    : difference(sourcesIn(spec), seen, "spec.sources");
}

function editedDestination(spec: unknown, compared: unknown): string | undefined {
  const [wanted, seen] = [spec, compared].map(holder => written(at(holder, "destination") ?? {}));
  if (isEmpty(seen)) return undefined;
  // Some releases add the server that they found for a name, or the name for a server.
  const keys = ["namespace", ...["server", "name"].filter(key => at(wanted, key))];
  const key = keys.find(key => at(wanted, key) !== at(seen, key));
  return key && `spec.destination.${key}`;
}

function editedIgnores(object: unknown, compared: unknown): string | undefined {
  const seen = listAt(compared, "ignoreDifferences");
  // Releases before 2.8 record neither of these.
  if (seen.length === 0 && !has("status.controllerNamespace")(object)) return undefined;
  return difference(listAt(object, "spec", "ignoreDifferences"), seen, "spec.ignoreDifferences");
}

/** Argo CD compares nothing for a spec that it refuses, and leaves the old comparison in place. */
function refused(object: unknown): boolean {
  return (
    has("status.sync.status", "Unknown")(object) &&
    conditionsOf(object).some(({ type }) => ["InvalidSpecError", "UnknownError"].includes(type))
  );
}

function notCompared(what: string | undefined): Result | undefined {
  return what ? pending("StaleStatus", `status is out of date: ${what}`) : undefined;
}

export const comparedToSpec = check("status.sync.comparedTo matches the spec", object => {
  const [spec, compared] = [at(object, "spec"), at(object, "status", "sync", "comparedTo")];
  if (!compared || refused(object)) return undefined;
  const path =
    editedSource(spec, compared) ??
    editedDestination(spec, compared) ??
    editedIgnores(object, compared);
  return notCompared(path && `${path} has changed since Argo CD last compared it`);
});

const running = has("status.operationState.phase", "Running", "Terminating");

const dryRun = has("status.operationState.operation.sync.dryRun", true);

/** Seconds from the end of an operation to the last full comparison. NaN if either is missing. */
function comparedAfter(object: unknown, operation: unknown): number {
  const compared = Date.parse(textAt(object, "status", "reconciledAt") ?? "");
  return (compared - Date.parse(textAt(operation, "finishedAt") ?? "")) / 1000;
}

function otherRevision(object: unknown, revisions: unknown[]): boolean {
  const compared = revisionsIn(at(object, "status", "sync"));
  return revisions.length > 0 && compared.length > 0 && !equals(revisions, compared);
}

// Argo CD writes the result of a sync first, and only then compares again. The revisions may differ
// for good: a later commit that changes no manifest is compared, but never synced.
export const comparedSinceSync = check("it was compared after its last sync", object => {
  if (running(object) || dryRun(object) || refused(object)) return undefined;
  if (at(object, "operation")) return notCompared("a sync is requested, and has not started");
  const operation = at(object, "status", "operationState");
  const synced = revisionsIn(at(operation, "syncResult"));
  const lead = comparedAfter(object, operation);
  if (lead > 0 || !(lead < 0 || otherRevision(object, synced))) return undefined;
  const to = synced.filter(revision => typeof revision === "string").join(", ");
  // The times count whole seconds, so a tie cannot tell the earlier commit from a later one.
  const tie = lead === 0 ? ", or did so in the same second; its next refresh will tell" : "";
  return notCompared(`Argo CD has not compared it since the last sync${to && `, to ${to}`}${tie}`);
});

export const hydratedSpec = check(
  "its last hydration is of this spec, and was compared",
  object => {
    const operation = at(object, "status", "sourceHydrator", "currentOperation");
    const [wanted, seen] = [at(object, "spec", "sourceHydrator"), at(operation, "sourceHydrator")];
    if (refused(object)) return undefined;
    const path = seen ? difference(wanted, seen, "spec.sourceHydrator") : undefined;
    if (path) return notCompared(`${path} has changed since the last hydration`);
    // With hydrateTo, the commit goes to a branch that something else has to merge.
    const commit = at(wanted, "hydrateTo") ? undefined : textAt(operation, "hydratedSHA");
    if (!commit || !otherRevision(object, [commit]) || comparedAfter(object, operation) > 0) {
      return undefined;
    }
    return notCompared(`Argo CD has not compared the hydrated commit ${commit}`);
  },
);

// These conditions have no status: one that is listed holds.
export const noError = check("no condition is an error", object => {
  const error = conditionsOf(object).find(({ type }) => type.endsWith("Error"));
  return error && pending("NotReady", causeOf({ reason: error.type, message: error.message }));
});

/**
 * After a revert, the Application is Synced with no new sync, so the failed one stays for good. A
 * failed PostSync hook is different: what it rejected was applied, and is still what runs.
 */
function superseded(object: unknown): boolean {
  const result = at(object, "status", "operationState", "syncResult");
  const rejected = listAt(result, "resources").some(
    resource =>
      [at(resource, "syncPhase"), at(resource, "hookType")].includes("PostSync") &&
      has("hookPhase", "Failed", "Error")(resource),
  );
  if (rejected) return false;
  const [tried, compared] = [result, at(object, "status", "sync", "comparedTo")].map(sourcesIn);
  const otherSource =
    !isEmpty(tried) && !isEmpty(compared) && difference(tried, compared, "source");
  return Boolean(otherSource) || otherRevision(object, revisionsIn(result));
}

// Not terminal: another commit or another sync can put it right.
export const lastSyncWorked = check("its last sync did not fail, unless superseded", object => {
  const path = "status.operationState.phase";
  if (!has(path, "Failed", "Error")(object) || dryRun(object) || superseded(object)) {
    return undefined;
  }
  return pending("NotReady", `the last sync failed: ${describeField(object, path)}`);
});

// This part of the spec is recorded by a sync, and not by a comparison.
export const namespaceSynced = check("managedNamespaceMetadata is synced", object => {
  const key = "managedNamespaceMetadata";
  const wanted = at(object, "spec", "syncPolicy", key);
  const synced = at(object, "status", "operationState", "syncResult", key);
  const path = wanted && synced ? difference(wanted, synced, `spec.syncPolicy.${key}`) : undefined;
  return path ? pending("NotReady", `${path} has changed since the last sync`) : undefined;
});

export const noSyncRequested = check("no sync is requested", object =>
  at(object, "operation") ? pending("NotReady", "a sync is requested") : undefined,
);
