// Hooks and objects with generateName: they may never be created, or be deleted once they have run.
import { textAt } from "../../capabilities/base/json";
import { errorText } from "../../capabilities/base/text";
import type { Cluster } from "../../capabilities/kube/cluster";
import { hasCode } from "../../capabilities/kube/errors";
import { groupOf } from "../../capabilities/kube/kinds";
import { list } from "../../capabilities/kube/list-watch";
import { pathOf, type Collection } from "../../capabilities/kube/objects";
import type { Manifest } from "../input/manifests";

/** The names under which each was found. It has no entry if its kind is not served. */
export type Sightings = ReadonlyMap<Manifest, string[]>;

export async function lookFor(
  manifests: Manifest[],
  { cluster, namespace }: { cluster: Cluster; namespace: string },
): Promise<Sightings> {
  const sightings = new Map<Manifest, string[]>();
  const look = async (manifest: Manifest): Promise<void> => {
    const { name, label } = manifest;
    const names = await namesOf(manifest, cluster, namespace).catch((error: unknown) => {
      if (!name) throw new Error(`${label}: cannot tell whether it exists: ${errorText(error)}`);
      // After any other error the wait looks again, and says what is wrong.
      return hasCode(error, 404) ? [] : [name];
    });
    if (names) sightings.set(manifest, names);
  };
  await Promise.all(manifests.map(look));
  return sightings;
}

async function namesOf(
  manifest: Manifest,
  { client, discovery }: Cluster,
  fallback: string,
): Promise<string[] | undefined> {
  const { name, apiVersion, namespace = fallback } = manifest;
  const { candidates, catalog } = await discovery.resolve(manifest);
  const [resource] = candidates;
  if (!resource && catalog.unavailable.includes(groupOf(apiVersion)))
    throw new Error("its API is unavailable");
  if (!resource) return undefined;
  const from = { resource, namespace: resource.namespaced ? namespace : undefined };
  if (!name) return newest(manifest, from, client);
  await client.call({ path: pathOf(from, name) });
  return [name];
}

/** Earlier releases leave theirs behind. Creation times are in seconds, so several can be the newest. */
async function newest(
  { body }: Manifest,
  from: Collection,
  client: Cluster["client"],
): Promise<string[]> {
  const prefix = textAt(body, "metadata", "generateName");
  const items = await list(client, from, {
    keep: object => textAt(object, "metadata", "generateName") === prefix,
  });
  const latest = items
    .map(({ metadata }) => metadata.creationTimestamp)
    .sort()
    .at(-1);
  return items.flatMap(({ metadata }) =>
    metadata.creationTimestamp === latest ? metadata.name : [],
  );
}

/** For `--contexts`, which asks no cluster before the wait. Each hook is waited for wherever it exists. */
export function assumed(hooks: Manifest[]): Sightings {
  const unnamed = hooks.find(({ name }) => !name);
  if (unnamed) {
    const fix = `leave it out with --skip ${unnamed.kind}/PREFIX, or wait for it by a label`;
    throw new Error(`${unnamed.label}: --contexts cannot wait for a generated name; ${fix}`);
  }
  return new Map(hooks.map(hook => [hook, [hook.name!]]));
}
