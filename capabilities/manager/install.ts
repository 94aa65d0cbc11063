import { GenericKind, K8s } from "kubernetes-fluent-client";
import { waitRequestCrd } from "../api/crd";
import { PEPR_NAMESPACE, PEPR_STORE_CRD } from "../api/pepr-store";
import { APPLY_PATCH, type Caller } from "../kube/client";
import { ignoreNotFound } from "../kube/errors";
import { pathOf, type KubeObject } from "../kube/objects";

const NAMESPACE = { group: "", version: "v1", kind: "Namespace" };
const CRD = { group: "apiextensions.k8s.io", version: "v1", kind: "CustomResourceDefinition" };
const CRDS = { resource: { ...CRD, plural: "customresourcedefinitions" } };

/** Helm adopts an object only if it names the release, here the one in docs/install.md. */
const ADOPTABLE = {
  labels: { "app.kubernetes.io/managed-by": "Helm" },
  annotations: {
    "meta.helm.sh/release-name": "waitrequest",
    "meta.helm.sh/release-namespace": PEPR_NAMESPACE,
    "helm.sh/resource-policy": "keep",
  },
};

/** What a chart would install, for an operator that runs outside the cluster. */
export async function installPrerequisites(client: Caller): Promise<void> {
  await Promise.all([
    K8s(GenericKind, { kindOverride: NAMESPACE }).Apply({ metadata: { name: PEPR_NAMESPACE } }),
    K8s(GenericKind, { kindOverride: CRD }).Apply(PEPR_STORE_CRD, { force: true }),
    applyRequestCrd(client),
  ]);
}

/**
 * Helm 4 refuses to change a field that another manager has applied, so this applies as Helm.
 * Labels and annotations that are there stay, and with them a release that owns the CRD already.
 */
async function applyRequestCrd(client: Caller): Promise<void> {
  const crd = waitRequestCrd() as KubeObject;
  const { name } = crd.metadata;
  const path = pathOf(CRDS, name);
  const present = await client.call<KubeObject>({ path }).catch(ignoreNotFound);
  const metadata = {
    name,
    labels: { ...ADOPTABLE.labels, ...present?.metadata.labels },
    annotations: { ...ADOPTABLE.annotations, ...present?.metadata.annotations },
  };
  await client.call({
    method: "PATCH",
    path,
    query: { fieldManager: "helm", force: "true" },
    contentType: APPLY_PATCH,
    body: { ...crd, metadata },
  });
}
