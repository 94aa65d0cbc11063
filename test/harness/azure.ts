import { once } from "node:events";
import { writeFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { issueCertificate } from "../../capabilities/webhook/certificates";

export const SUBSCRIPTION = "00000000-0000-0000-0000-000000000000";

export interface AzureCall {
  url: URL;
  form: URLSearchParams;
  bearer?: string;
  at: number;
  closed: boolean;
}

export type Script = (response: ServerResponse, call: AzureCall) => void;

export const reply =
  (status: number, body: unknown, headers: object = {}): Script =>
  response =>
    response
      .writeHead(status, { "content-type": "application/json", ...headers })
      .end(typeof body === "string" ? body : JSON.stringify(body));

export const refusal = (status: number, code: string, headers?: object) =>
  reply(status, { error: { code, message: "text of the body" } }, headers);

export const view = (...codes: string[]) => reply(200, { statuses: codes.map(code => ({ code })) });

export const power = (state: string) => view("ProvisioningState/succeeded", `PowerState/${state}`);

export const hang: Script = () => undefined;

/** The token names the client, so a test can tell whose identity read a VM. */
export const grant: Script = (response, call) => {
  const token = { token_type: "Bearer", expires_in: 3600 };
  reply(200, { ...token, access_token: `token-of-${call.form.get("client_id")}` })(response, call);
};

const configuration: Script = (response, call) => {
  const base = `${call.url.origin}/${call.url.pathname.split("/")[1]}`;
  reply(200, {
    issuer: `${base}/v2.0`,
    authorization_endpoint: `${base}/oauth2/authorize`,
    token_endpoint: `${base}/oauth2/token`,
    jwks_uri: `${base}/keys`,
  })(response, call);
};

const vmPath = (group: string, name: string, parent = "") =>
  `/subscriptions/${SUBSCRIPTION}/resourceGroups/${group}/providers/Microsoft.Compute/${parent}virtualMachines/${name}/instanceView`;

function unscripted(path: string): Script {
  if (path.endsWith("/.well-known/openid-configuration")) return configuration;
  if (path.endsWith("/oauth2/token")) return grant;
  return refusal(404, path.endsWith("/instanceView") ? "ResourceNotFound" : "NoSuchPath");
}

/** A scripted stand-in for an authority and ARM, on loopback. Its certificate is put in `dir`. */
export async function startAzure(dir: string) {
  const pair = await issueCertificate("127.0.0.1", 3_600_000);
  const caFile = join(dir, "azure-ca.pem");
  writeFileSync(caFile, pair.cert);
  const scripts = new Map<string, Script[]>();
  const record: AzureCall[] = [];
  const server = createServer(pair, async (incoming, response) => {
    const call = {
      url: new URL(incoming.url, `https://${incoming.headers.host}`),
      form: new URLSearchParams(await text(incoming).catch(() => "")),
      bearer: incoming.headers.authorization?.replace("Bearer ", ""),
      at: Date.now(),
      closed: false,
    };
    record.push(call);
    response.on("close", () => (call.closed = true));
    const steps = scripts.get(call.url.pathname) ?? [unscripted(call.url.pathname)];
    (steps.length > 1 ? steps.shift() : steps[0])(response, call);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  /** Each call takes the next step, and the last one repeats. */
  const route = (path: string) => ({
    script: (...steps: Script[]) => void scripts.set(path, steps),
    calls: () => record.filter(call => call.url.pathname === path),
  });
  return {
    url: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    caFile,
    vm: (group: string, name: string) => route(vmPath(group, name)),
    instance: (group: string, set: string, id: number) =>
      route(vmPath(group, `${id}`, `virtualMachineScaleSets/${set}/`)),
    token: (tenant: string) => route(`/${tenant}/oauth2/token`),
    stop: () => server.close().closeAllConnections(),
  };
}
