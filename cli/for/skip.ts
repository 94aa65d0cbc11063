// Which manifests --skip names. Their kinds need not be served, so the manifests are asked first.
import { uniqBy } from "ramda";
import { textAt } from "../../capabilities/base/json";
import { quote } from "../../capabilities/base/text";
import {
  groupOf,
  isBuiltIn,
  nearestKind,
  qualifiedName,
  resolveKind,
  type APIResource,
} from "../../capabilities/kube/kinds";
import type { Manifest } from "../input/manifests";
import { versionsOf } from "../lint/kinds";

/** Of the built-in kinds that manifests hold. */
const SHORT_NAMES: Record<string, string[]> = {
  ...{ ConfigMap: ["cm"], Endpoints: ["ep"], LimitRange: ["limits"], Namespace: ["ns"] },
  ...{ PersistentVolumeClaim: ["pvc"], PersistentVolume: ["pv"], StorageClass: ["sc"] },
  ...{ Pod: ["po"], ReplicationController: ["rc"], ResourceQuota: ["quota"] },
  ...{ ServiceAccount: ["sa"], Service: ["svc"], Ingress: ["ing"], NetworkPolicy: ["netpol"] },
  ...{ DaemonSet: ["ds"], Deployment: ["deploy"], ReplicaSet: ["rs"], StatefulSet: ["sts"] },
  ...{ HorizontalPodAutoscaler: ["hpa"], CronJob: ["cj"], PodDisruptionBudget: ["pdb"] },
  ...{ CustomResourceDefinition: ["crd", "crds"], PriorityClass: ["pc"] },
};

/** Marks what `words` name. `served` is asked only about a kind that the manifests do not explain. */
export async function markSkipped(
  manifests: Manifest[],
  words: string[],
  served?: (kind: string) => Promise<APIResource[]>,
): Promise<Manifest[]> {
  const catalog = { resources: resourcesIn(manifests), unavailable: [] };
  const skipped = new Map<Manifest, string>();
  for (const word of words.flatMap(each => each.split(","))) {
    const [, kind, name] = /^([^/]+)(?:\/([^/]+))?$/.exec(word) ?? [];
    if (!kind) refuse(word, "is not KIND or KIND/NAME");
    const known = resolveKind(catalog, { kind });
    const resource = only(word, known.length > 0 || !served ? known : await served(kind));
    const matches = manifests.filter(each => isOf(each, resource) && isNamed(each, name));
    if (matches.length === 0) {
      const meant = !resource && nearestKind(catalog, { kind });
      refuse(word, `matches nothing in the manifests${meant ? `; did you mean ${meant}?` : ""}`);
    }
    for (const match of matches) skipped.set(match, word);
  }
  return manifests.map(each => ({ ...each, skippedBy: skipped.get(each) }));
}

function only(word: string, found: APIResource[]): APIResource | undefined {
  if (found.length <= 1) return found[0];
  return refuse(word, `is ambiguous: use one of ${found.map(qualifiedName).join(", ")}`);
}

function isOf({ kind, apiVersion }: Manifest, resource: APIResource | undefined): boolean {
  return kind === resource?.kind && groupOf(apiVersion) === resource.group;
}

function isNamed({ name, body }: Manifest, wanted: string | undefined): boolean {
  return wanted === undefined || wanted === (name ?? textAt(body, "metadata", "generateName"));
}

/** The kinds of the manifests, under the names that a CRD among them gives, or else the usual ones. */
function resourcesIn(manifests: Manifest[]): APIResource[] {
  const defined = manifests.flatMap(({ kind, body }) =>
    kind === "CustomResourceDefinition" ? versionsOf(body) : [],
  );
  return uniqBy(({ apiVersion, kind }) => `${apiVersion} ${kind}`, manifests).map(manifest => {
    const { apiVersion, kind } = manifest;
    const [group, singular] = [groupOf(apiVersion), kind.toLowerCase()];
    return {
      ...{ group, kind, singular, namespaced: true, watchable: true, hasStatusSubresource: false },
      plural: `${singular.replace(/(?<=[^aeiou])y$/, "ie").replace(/(s|x|ch|sh)$/, "$1e")}s`,
      shortNames: (isBuiltIn(group) && Object.hasOwn(SHORT_NAMES, kind) && SHORT_NAMES[kind]) || [],
      ...defined.find(each => isOf(manifest, each)),
      version: apiVersion.slice(apiVersion.indexOf("/") + 1),
    };
  });
}

function refuse(word: string, why: string): never {
  throw new Error(`--skip ${quote(word)} ${why}`);
}
