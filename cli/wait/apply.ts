import type { WaitRequest } from "../../capabilities/api/wait-request";
import { sleep, systemClock } from "../../capabilities/base/clock";
import { at, textAt } from "../../capabilities/base/json";
import { errorText, quote } from "../../capabilities/base/text";
import { APPLY_PATCH, type ApiClient } from "../../capabilities/kube/client";
import { Discovery } from "../../capabilities/kube/discovery";
import { ApiError, hasCode } from "../../capabilities/kube/errors";
import { groupOf, type APIResource } from "../../capabilities/kube/kinds";
import { pathOf, type KubeObject } from "../../capabilities/kube/objects";
import { versionOf } from "../../capabilities/kube/version";
import { isRequest, type Manifest } from "../input/manifests";
import { NO_CRD, readRequest } from "./find";
import { isMissing, noSuchNamespace } from "./namespaces";
import { takenOver } from "./ownership";
import { refusalText } from "./refusal";
import { WRITE_TIMEOUT } from "./rerun";

/** Not the operator's, or applying would remove the label that it owns. */
const WRITE = { fieldManager: "waitrequest-cli", fieldValidation: "Strict" };
const NEW_KIND = { tries: 60, interval: 500 };
const MOST_CONFLICTS = 5;

export interface Destination {
  client: ApiClient;
  namespace: string;
  /** The namespace came from -n, so no object may name another. */
  insist: boolean;
  note(text: string): Promise<void>;
}

interface Placed extends Manifest {
  resource: APIResource;
}

export interface AppliedRequest {
  /** As it was before anything was applied. */
  before?: WaitRequest;
  after: WaitRequest;
  /** Applies it once more. */
  again(): Promise<WaitRequest>;
}

export interface Applied {
  requests: AppliedRequest[];
  /** The other objects, if they were created or changed. */
  written: KubeObject[];
}

/** Has the API server check every object, then applies them in order. */
export async function applyAll(manifests: Manifest[], to: Destination): Promise<Applied> {
  const discovery = new Discovery(to.client, systemClock);
  const checked = await placeAll(manifests, discovery, to);
  const earlier = new Map<Manifest, KubeObject | undefined>();
  for (const [manifest, placed] of checked) {
    earlier.set(manifest, await check(to.client, placed, manifests).catch(blame(placed)));
  }
  for (const [manifest, { name, namespace = "" }] of checked) {
    if (!isRequest(manifest)) continue;
    const found = name ? await readRequest(to.client, namespace, name) : undefined;
    earlier.set(manifest, found?.request);
  }
  const applied: Applied = { requests: [], written: [] };
  for (const manifest of manifests) {
    const placed = checked.get(manifest) ?? (await placeOnceServed(manifest, discovery, to));
    const apply = <T extends KubeObject>(): Promise<T> =>
      write<T>(to.client, placed).catch(blame(placed));
    const before = earlier.get(manifest);
    await takeOver(to.client, placed, before).catch(blame(placed));
    const after = await apply();
    const verb = manifest.name ? "applied" : "created";
    await to.note(`${manifest.kind}/${after.metadata.name} ${verb}`);
    if (isRequest(manifest))
      applied.requests.push({ before, after, again: apply } as AppliedRequest);
    else if (wasChanged(before, after)) applied.written.push(after);
  }
  return applied;
}

/** As `kubectl apply --server-side` does, but first, so that no run begins on a half-applied spec. */
async function takeOver(client: ApiClient, placed: Placed, seen?: KubeObject): Promise<void> {
  const fieldsOf = (object: KubeObject): unknown =>
    takenOver(object, WRITE.fieldManager, isRequest(placed));
  if (!placed.name || (seen ? !fieldsOf(seen) : isRequest(placed))) return;
  for (let conflicts = 0; ; conflicts++) {
    // A dry run shows the owners, and needs no right to `get`.
    const object = await write(client, placed, "All");
    const managedFields = fieldsOf(object);
    if (!managedFields) return;
    const body = { metadata: { resourceVersion: versionOf(object), managedFields } };
    const call = { path: pathOf(placed, placed.name), body, query: WRITE, timeout: WRITE_TIMEOUT };
    try {
      return await client.call({ ...call, method: "PATCH" });
    } catch (error) {
      if (!hasCode(error, 409) || conflicts === MOST_CONFLICTS) throw error;
    }
  }
}

/** A dry run answers with the stored UID and resourceVersion. A status write moves the latter too. */
function wasChanged(dryRun: KubeObject | undefined, stored: KubeObject): boolean {
  return dryRun?.metadata.uid !== stored.metadata.uid || versionOf(dryRun) !== versionOf(stored);
}

/** Leaves out the objects whose CRD is among the manifests, and not yet served. */
async function placeAll(
  manifests: Manifest[],
  discovery: Discovery,
  to: Destination,
): Promise<Map<Manifest, Placed>> {
  const all = new Map<Manifest, Placed>();
  for (const manifest of manifests) {
    const placed = await place(manifest, discovery, to);
    if (placed) all.set(manifest, placed);
    else await checkUnserved(manifest, manifests, to);
  }
  refuseRepeats([...all.values()]);
  return all;
}

async function checkUnserved(manifest: Manifest, all: Manifest[], to: Destination): Promise<void> {
  const crd = all.find(other => defines(other, manifest));
  if (!crd) throw unknownKind(manifest);
  const { namespace = to.namespace } = manifest;
  if (textAt(crd.body, "spec", "scope") === "Namespaced" && (await isMissing(to.client, namespace)))
    await requirePlanned(to.client, namespace, all).catch(blame(manifest));
}

/** For a namespace that does not exist: the files must create it. */
async function requirePlanned(
  client: ApiClient,
  namespace: string,
  all: Manifest[],
): Promise<void> {
  const planned = all.flatMap(({ kind, name }) => (kind === "Namespace" && name ? [name] : []));
  if (!planned.includes(namespace)) throw await noSuchNamespace(client, namespace, planned);
}

/** Undefined if the kind is not served. */
async function place(
  manifest: Manifest,
  discovery: Discovery,
  to: Destination,
): Promise<Placed | undefined> {
  const [resource] = (await discovery.resolve(manifest)).candidates;
  if (!resource) return undefined;
  if (!resource.namespaced) return { ...manifest, resource, namespace: undefined };
  const { label, namespace = to.namespace } = manifest;
  if (to.insist && namespace !== to.namespace) {
    const clash = `is in namespace ${quote(namespace)}, but -n says ${quote(to.namespace)}`;
    throw new Error(`${label} ${clash}: drop one of the two`);
  }
  return { ...manifest, resource, namespace };
}

async function placeOnceServed(
  manifest: Manifest,
  discovery: Discovery,
  to: Destination,
): Promise<Placed> {
  for (let tries = 0; tries < NEW_KIND.tries; tries++) {
    const placed = await place(manifest, discovery, to);
    if (placed) return placed;
    await sleep(systemClock, NEW_KIND.interval);
  }
  throw unknownKind(manifest);
}

function defines(crd: Manifest, { apiVersion, kind }: Manifest): boolean {
  return (
    crd.kind === "CustomResourceDefinition" &&
    textAt(crd.body, "spec", "group") === groupOf(apiVersion) &&
    textAt(crd.body, "spec", "names", "kind") === kind
  );
}

function unknownKind(manifest: Manifest): Error {
  const { label, kind, apiVersion } = manifest;
  const hint = isRequest(manifest) ? `. If that is spelled right, ${NO_CRD}` : "";
  return new Error(`${label}: the cluster serves no ${kind} in ${apiVersion}${hint}`);
}

function refuseRepeats(all: Placed[]): void {
  const seen = new Set<string>();
  for (const placed of all.filter(({ name }) => name)) {
    const path = pathOf(placed, placed.name);
    if (seen.has(path)) throw new Error(`${placed.label} is given twice: remove or rename one`);
    seen.add(path);
  }
}

/** A dry run. It excuses the lack of something that the files themselves create. */
async function check(
  client: ApiClient,
  placed: Placed,
  all: Manifest[],
): Promise<KubeObject | undefined> {
  try {
    return await write(client, placed, "All");
  } catch (error) {
    const lacks = (what = ""): boolean =>
      hasCode(error, 403, 404) && errorText(error).includes(`${what}" not found`);
    if (placed.namespace && lacks(`namespaces "${placed.namespace}`)) {
      await requirePlanned(client, placed.namespace, all);
      await checkElsewhere(client, placed);
    } else if (!all.some(({ name }) => lacks(`"${name}`))) throw error;
    return undefined;
  }
}

/** Validation needs a namespace that exists. Any other refusal there says nothing about ours. */
async function checkElsewhere(client: ApiClient, placed: Placed): Promise<void> {
  const metadata = { ...(at(placed.body, "metadata") as object), namespace: "default" };
  const moved = { ...placed, name: undefined, namespace: "default" };
  await write(client, { ...moved, body: { ...placed.body, metadata } }, "All").catch(error => {
    if (!(error instanceof ApiError) || hasCode(error, 400, 422)) throw error;
  });
}

function write<T extends KubeObject>(
  client: ApiClient,
  placed: Placed,
  dryRun?: "All",
): Promise<T> {
  const { name, body } = placed;
  const call = { path: pathOf(placed, name), body, timeout: WRITE_TIMEOUT };
  if (!name) return client.call({ ...call, method: "POST", query: { ...WRITE, dryRun } });
  // As with plain `kubectl apply`, the file wins over whoever set a field before.
  const query = { ...WRITE, dryRun, force: "true" };
  return client.call({ ...call, method: "PATCH", contentType: APPLY_PATCH, query });
}

function blame({ label }: Manifest): (error: unknown) => never {
  return error => {
    throw new Error(`${label}: ${refusalText(error)}`, { cause: error });
  };
}
