// The candidates that come from the kubeconfig or the cluster.
import { WAIT_REQUESTS } from "../../capabilities/api/wait-request";
import { systemClock } from "../../capabilities/base/clock";
import { ApiClient } from "../../capabilities/kube/client";
import { Discovery } from "../../capabilities/kube/discovery";
import { isBuiltIn, qualifiedName } from "../../capabilities/kube/kinds";
import { loadKubeconfig } from "../../capabilities/kube/kubeconfig";
import { mergeFiles } from "../../capabilities/kube/kubeconfig/files";
import { pathOf, type Collection, type KubeObject } from "../../capabilities/kube/objects";
import type { Cursor } from "./cursor";

const METADATA_ONLY =
  "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json";
const MOST_NAMES = "2000";

export function inKubeconfig(section: "context" | "cluster" | "user", { flags }: Cursor): string[] {
  return [...mergeFiles(flags.kubeconfig, process.env)[section].keys()];
}

/** The list so far, with each context that it lacks. */
export function contexts(cursor: Cursor): string[] {
  const before = cursor.typed.split(",").slice(0, -1);
  const rest = inKubeconfig("context", cursor).filter(name => !before.includes(name));
  return rest.map(name => [...before, name].join(","));
}

export function namespaces(cursor: Cursor): Promise<string[]> {
  const resource = { group: "", version: "v1", plural: "namespaces" };
  return namesIn(open(cursor).client, { resource });
}

export async function requests(cursor: Cursor): Promise<string[]> {
  const { client, namespace } = open(cursor);
  const names = await namesIn(client, { resource: WAIT_REQUESTS, namespace });
  return names.filter(name => !cursor.operands.includes(name));
}

/** As kubectl takes them: `KIND`, `KIND NAME...` or `KIND/NAME...`. */
export async function objects(cursor: Cursor): Promise<string[]> {
  const { typed, operands } = cursor;
  if (typed.includes(":")) return [];
  const { client, namespace } = open(cursor);
  const prefix = typed.slice(0, typed.indexOf("/") + 1);
  const kind = prefix.slice(0, -1) || operands.find(word => !word.includes("/"));
  const discovery = new Discovery(client, systemClock);
  const { candidates, catalog } = await discovery.resolve({ kind: kind ?? "" });
  if (!kind) {
    const watchable = catalog.resources.filter(each => each.watchable);
    return watchable.map(each => (isBuiltIn(each.group) ? each.plural : qualifiedName(each)));
  }
  const [resource] = candidates;
  if (!resource) return [];
  const names = await namesIn(client, { resource, ...(resource.namespaced && { namespace }) });
  return names.map(name => prefix + name).filter(word => !operands.includes(word));
}

function open({ flags: { asGroup, ...flags } }: Cursor): { client: ApiClient; namespace: string } {
  const config = loadKubeconfig({ ...flags, ...(asGroup && { asGroup: [asGroup] }) });
  const namespace = flags.namespace || config.namespace || "default";
  return { client: new ApiClient(config), namespace };
}

async function namesIn(client: ApiClient, collection: Collection): Promise<string[]> {
  const { items } = await client.call<{ items: KubeObject[] | null }>({
    path: pathOf(collection),
    query: { limit: MOST_NAMES },
    accept: METADATA_ONLY,
  });
  return (items ?? []).map(({ metadata }) => metadata.name);
}
