import type { Caller } from "../../kube/client";
import { hasCode } from "../../kube/errors";
import { isBuiltIn, qualifiedName, type Catalog } from "../../kube/kinds";
import { currentVersion, ONLY_METADATA, scan } from "../../kube/list-watch";
import { nameSelector, pathOf, type GroupVersionResource } from "../../kube/objects";
import { CRDS } from "./kind-watcher";

/** What became of a kind that was served. `unserved`: its objects may still be stored. */
export type Fate = "removed" | "unserved";

/** Undefined while nothing shows that the kind has stopped being served. */
export async function fateOf(
  client: Caller,
  resource: GroupVersionResource | undefined,
  catalog: Catalog,
  signal: AbortSignal,
): Promise<Fate | undefined> {
  if (!resource || catalog.unavailable.includes(resource.group)) return undefined;
  const name = qualifiedName(resource);
  if (catalog.resources.some(other => qualifiedName(other) === name)) return undefined;
  // Discovery is incomplete while an API server starts, so the old path must answer 404 too.
  if (await isFound(currentVersion(client, { resource }, signal))) return undefined;
  // A version that is turned off answers 404 as well. Only deleting a CRD deletes its objects.
  return isBuiltIn(resource.group) || (await hasCrd(client, name, signal)) ? "unserved" : "removed";
}

/** The operator may only list, and a user may have only `get`. */
async function hasCrd(client: Caller, name: string, signal: AbortSignal): Promise<boolean> {
  const collection = { resource: CRDS, fieldSelector: nameSelector(name) };
  let found = false;
  try {
    await scan(client, collection, { signal, metadataOnly: true, each: () => (found = true) });
    return found;
  } catch (error) {
    if (!hasCode(error, 403)) throw error;
    const call = client.call({ path: pathOf(collection, name), accept: ONLY_METADATA, signal });
    return isFound(call).catch(() => Promise.reject(error));
  }
}

async function isFound(call: Promise<unknown>): Promise<boolean> {
  try {
    await call;
    return true;
  } catch (error) {
    if (hasCode(error, 404)) return false;
    throw error;
  }
}
