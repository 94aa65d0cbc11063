// The objects that -f and -k ask about: those that `for` would wait on.
import { plainText } from "../../capabilities/base/text";
import type { Cluster } from "../../capabilities/kube/cluster";
import type { ResourceSpec } from "../../capabilities/targets/resource/schema";
import { sortManifests, toLookFor } from "../for/from-manifests";
import { lookFor } from "../for/hooks";
import type { Manifest } from "../input/manifests";
import { inert } from "../report/inert";
import { toStderr } from "../report/write";

export { readManifests } from "../input/manifests";

export async function specsIn(
  manifests: Manifest[],
  scope: { cluster: Cluster; namespace: string },
): Promise<ResourceSpec[]> {
  const sightings = await lookFor(toLookFor(manifests, {}), scope);
  const { objects, requests, notes } = sortManifests(manifests, {}, {}, sightings);
  const unnamed = requests.filter(({ name }) => !name);
  notes.push(...unnamed.map(({ label }) => `${label} is skipped: it has no name`));
  const specs = [
    ...objects.map(({ spec }) => spec),
    ...requests.flatMap(({ kind, apiVersion, namespace, name }) =>
      name ? { kind, apiVersion, namespace, name } : [],
    ),
  ];
  if (specs.length === 0) throw new Error(`the manifests leave nothing to explain: ${notes[0]}`);
  await toStderr(notes.map(note => inert(plainText(note))));
  return specs;
}
