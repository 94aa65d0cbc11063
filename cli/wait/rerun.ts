import { requestPath, type WaitRequest } from "../../capabilities/api/wait-request";
import type { KubeClient } from "../../capabilities/kube/client";
import { refusalText } from "./refusal";

/** Not the manager that applies the files, or the next apply would remove what this one sets. */
const MANAGER = { fieldManager: "waitrequest-rerun" };
/** Admission webhooks may take 30 s. */
export const WRITE_TIMEOUT = 35_000;
const MOST_TRIES = 5;

/** Starts a new run, and returns the request at its generation. For `keep`, see `spec.rerun`. */
export async function rerun(
  client: KubeClient,
  request: WaitRequest,
  keep: number[] = [],
): Promise<WaitRequest> {
  const { name, uid } = request.metadata;
  const patch = (spec: object): Promise<WaitRequest> =>
    client
      .call<WaitRequest>({
        method: "PATCH",
        path: requestPath(request),
        ...{ query: MANAGER, body: { metadata: { uid }, spec }, timeout: WRITE_TIMEOUT },
      })
      .catch((cause: unknown) => {
        throw new Error(`${name}: cannot start a new run: ${refusalText(cause)}`, { cause });
      });
  let after = request.metadata.generation;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const next = await patch({ rerun: { after, keep: keep.length > 0 ? keep : null } });
    if (next.metadata.generation === after + 1 && next.spec.rerun?.after === after) return next;
    if (next.metadata.generation === after) {
      throw new Error(`${name}: cannot start a new run: the CRD has no spec.rerun, so upgrade it`);
    }
    after = next.metadata.generation;
  }
  throw new Error(`${name}: cannot start a new run: something else keeps editing the request`);
}
