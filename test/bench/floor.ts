// The floor is the least that any operator could do: a watch event in, and one field written to a
// kind with no schema. Run as a program, this file is that relay.
import { fileURLToPath } from "node:url";
import { Api, ref, type Metadata } from "../harness/api";

export const RELAY = fileURLToPath(import.meta.url);
/** The relay follows the Deployments of this namespace. */
export const RELAYED = "floor";

const GROUP = "floor.example.com";

export const result = (metadata?: Metadata) => ref(`${GROUP}/v1`, "Result", metadata);

export const FLOOR_CRD = {
  ...ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", { name: `results.${GROUP}` }),
  spec: {
    group: GROUP,
    scope: "Namespaced",
    names: { kind: "Result", plural: "results" },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: {
          openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
        },
      },
    ],
  },
};

export async function createResult(api: Api, metadata: Metadata) {
  const created = await api.create({ ...result(metadata), spec: { name: metadata.name } });
  return api.patchStatus(created, { phase: "Waiting" });
}

if (process.argv[1] === RELAY) {
  const api = new Api(JSON.parse(process.env.CONNECTION));
  await api.list(result(), { limit: "1" });
  await api.watch(ref("apps/v1", "Deployment", { namespace: RELAYED }), ({ object }) => {
    if (object.status?.availableReplicas)
      void api.patchStatus(result(object.metadata), { phase: "Succeeded" });
  });
  console.log("relaying");
}
