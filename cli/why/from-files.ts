// The objects that -f and -k ask about: those that `for` would wait on.
import { plainText } from "../../capabilities/base/text";
import type { Cluster } from "../../capabilities/kube/cluster";
import { Release } from "../../capabilities/readiness/release";
import type { ResourceSpec } from "../../capabilities/targets/resource/schema";
import { sortManifests, toLookFor } from "../for/from-manifests";
import { lookFor } from "../for/hooks";
import { markSkipped } from "../for/skip";
import { readManifests, type Manifest } from "../input/manifests";
import { inert } from "../report/inert";
import { toStderr } from "../report/write";
import type { WhyFlags } from "./flags";

interface Scope {
  cluster: Cluster;
  namespace: string;
}

/** Only the cluster can tell which hooks exist. */
export type Files = (scope: Scope) => Promise<{ specs: ResourceSpec[]; release: Release }>;

export async function readFiles(flags: WhyFlags): Promise<Files> {
  const manifests = await readManifests(flags);
  const bodies = manifests.map(({ body }) => body);
  return async scope => {
    const marked = await markSkipped(
      manifests,
      flags.skip ?? [],
      async kind => (await scope.cluster.discovery.resolve({ kind })).candidates,
    );
    const release = new Release(bodies, scope.namespace, Date.now());
    return { specs: await specsIn(marked, scope), release };
  };
}

async function specsIn(manifests: Manifest[], scope: Scope): Promise<ResourceSpec[]> {
  const sightings = await lookFor(toLookFor(manifests, {}), scope);
  const { objects, absent, requests, notes } = sortManifests(manifests, {}, {}, sightings);
  const unnamed = requests.filter(({ name }) => !name);
  notes.push(...unnamed.map(({ label }) => `${label} is skipped: it has no name`));
  const specs = [
    ...objects.map(({ spec }) => spec),
    // A hook that failed may have been removed by its TTL.
    ...absent.flatMap(({ spec }) => (spec.kind === "Job" ? spec : [])),
    ...requests.flatMap(({ kind, apiVersion, namespace, name }) =>
      name ? { kind, apiVersion, namespace, name } : [],
    ),
  ];
  if (specs.length === 0) throw new Error(`the manifests leave nothing to explain: ${notes[0]}`);
  await toStderr(notes.map(note => inert(plainText(note))));
  return specs;
}
