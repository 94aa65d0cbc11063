import type { Call, KubeClient } from "../../../capabilities/kube/client";
import { hasCode } from "../../../capabilities/kube/errors";
import { pathOf } from "../../../capabilities/kube/objects";
import type { Container } from "../../../capabilities/readiness/causes/container";

const PODS = { group: "", version: "v1", plural: "pods" };
export const MOST_LINES = 20;
const MOST_BYTES = 256 * 1024;

/** Reads logs. Each is bounded in size, and a refusal names the right. */
export class Reader {
  constructor(
    readonly client: KubeClient,
    readonly signal: AbortSignal,
  ) {}

  async log({ namespace, pod, name, run }: Container): Promise<string> {
    const from = { resource: PODS, namespace };
    const call: Call = {
      path: `${pathOf(from, pod)}/log`,
      accept: "*/*",
      query: {
        container: name,
        previous: run === "previous" ? "true" : undefined,
        tailLines: String(MOST_LINES),
        limitBytes: String(MOST_BYTES),
      },
    };
    const body = await this.client.stream(call, this.signal).catch(error => {
      if (!hasCode(error, 403)) throw error;
      throw new Error(`--logs needs the right to get pods/log in namespace ${namespace}`);
    });
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of body) {
      chunks.push(chunk);
      if ((size += chunk.length) >= MOST_BYTES) break;
    }
    return Buffer.concat(chunks, Math.min(size, MOST_BYTES)).toString();
  }
}
