import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

export type Script = (response: ServerResponse) => void;
export type EksCall = { path: string; keyId?: string; at: number; closed: boolean };

export const reply =
  (status: number, body: unknown, headers: object = {}): Script =>
  response =>
    response
      .writeHead(status, { "content-type": "application/json", ...headers })
      .end(typeof body === "string" ? body : JSON.stringify(body));

export const refusal = (status: number, type: string, headers: object = {}): Script =>
  reply(status, { message: "text of the body" }, { "x-amzn-errortype": type, ...headers });

export const NOT_FOUND = refusal(404, "ResourceNotFoundException");

/** A scripted stand-in for the EKS API on loopback. A path with no script is not found. */
export async function startEks() {
  const scripts = new Map<string, Script[]>();
  const record: EksCall[] = [];
  const server = createServer((incoming, response) => {
    const keyId = /Credential=([^/]+)/.exec(incoming.headers.authorization ?? "")?.[1];
    const call = { path: incoming.url, keyId, at: Date.now(), closed: false };
    record.push(call);
    response.on("close", () => (call.closed = true));
    const steps = scripts.get(call.path) ?? [NOT_FOUND];
    (steps.length > 1 ? steps.shift() : steps[0])(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Each call takes the next step, and the last one repeats. */
    script: (path: string, ...steps: Script[]) => void scripts.set(path, steps),
    calls: (path: string) => record.filter(call => call.path.startsWith(path)),
    stop: () => server.close().closeAllConnections(),
  };
}
