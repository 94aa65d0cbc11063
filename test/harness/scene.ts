import { ref } from "./api";
import { atMost } from "./at-most";
import type { Cluster } from "./cluster";
import { eventually } from "./eventually";
import { startLocalWait } from "./local-wait";
import { createRequest, waitRequest } from "./requests";

/** The two ways to run a request. A scenario that is run with both must agree. */
export const RUNNERS = ["the operator", "waitrequest for"];

/** The API server gives the webhook 10 s, however many creates it has been sent at once. */
const creating = atMost(8);

/** A fresh namespace, with shorthands for what most tests do in one. */
export async function sceneOn(
  cluster: Cluster,
  runner = RUNNERS[0],
  kubeconfig = cluster.kubeconfig,
) {
  const { api } = cluster;
  const namespace = await cluster.namespace();
  const wait = (targets: object | object[], rest: object = {}) => {
    const spec = { targets: [targets].flat(), interval: "1s", ...rest };
    if (runner === RUNNERS[0]) return creating(() => createRequest(api, namespace, spec));
    return startLocalWait({ dir: cluster.dir, kubeconfig }, waitRequest(namespace, spec));
  };
  const core = (kind: string, name: string, rest: object = {}) => ({
    ...ref("v1", kind, { namespace, name }),
    ...rest,
  });
  return {
    namespace,
    wait,
    core,
    waitFor: (resource: object, spec?: object) => wait({ resource }, spec),
    /** Installs a kind in a group of this namespace's own, and creates an object named `one`. */
    async custom(kind: string, { schema = ANY_FIELD, subresources = { status: {} } } = {}) {
      const group = `${namespace}.example.com`;
      const plural = `${kind.toLowerCase()}s`;
      const version = { name: "v1", served: true, storage: true, subresources };
      const crd = await api.apply({
        ...ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", {
          name: `${plural}.${group}`,
        }),
        spec: {
          group,
          scope: "Namespaced",
          names: { kind, plural },
          versions: [{ ...version, schema: { openAPIV3Schema: schema } }],
        },
      });
      const one = ref(`${group}/v1`, kind, { namespace, name: "one" });
      await eventually(() => api.create({ ...one, spec: {} }));
      return { crd, one, target: { kind: `${kind}.${group}`, name: "one" } };
    },
  };
}

const ANY_FIELD: object = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
