// The objects that -f and -k ask about: those that `for` would wait on.
import { plainText } from "../../capabilities/base/text";
import type { Cluster } from "../../capabilities/kube/cluster";
import { Release } from "../../capabilities/readiness/release";
import type { ResourceSpec } from "../../capabilities/targets/resource/schema";
import { sortManifests, toLookFor } from "../for/from-manifests";
import { lookFor } from "../for/hooks";
import { readManifests, type Manifest } from "../input/manifests";
import type { InputFlags } from "../input/options";
import { inert } from "../report/inert";
import { toStderr } from "../report/write";

interface Scope {
  cluster: Cluster;
  namespace: string;
}

/** Only the cluster can tell which hooks exist. */
export type Files = (scope: Scope) => Promise<{ specs: ResourceSpec[]; release: Release }>;

export async function readFiles(flags: InputFlags): Promise<Files> {
  const manifests = await readManifests(flags);
  const bodies = manifests.map(({ body }) => body);
  return async scope => ({
    specs: await specsIn(manifests, scope),
    release: new Release(bodies, scope.namespace, Date.now()),
  });
}

async function specsIn(manifests: Manifest[], scope: Scope): Promise<ResourceSpec[]> {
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
