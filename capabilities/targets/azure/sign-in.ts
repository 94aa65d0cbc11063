import type { HttpClient, PipelineResponse } from "@azure/core-rest-pipeline";
import {
  ClientSecretCredential,
  WorkloadIdentityCredential,
  type AccessToken,
  type TokenCredential,
} from "@azure/identity";
import { textAt } from "../../base/json";
import { LookError, parseRetryAfter } from "../../kube/errors";
import { withTimeout } from "../../kube/timeout";
import type { Account } from "./account";
import { httpClientOn, ONE_ATTEMPT, type Route } from "./transport";

const TOKEN_LIMIT = 8_000;

// The library has no option to ignore these. They would move every account's sign-in to another
// host, and one value makes it ask the metadata address.
delete process.env.AZURE_REGIONAL_AUTHORITY_NAME;
delete process.env.MSAL_FORCE_REGION;

/** Each attempt has a credential of its own, since a hung one blocks all later calls on it. */
export async function signIn(account: Account, route: Route): Promise<AccessToken> {
  // The library gives every failure one name and quotes the reply, so the cause is noted here.
  let cause: LookError | undefined;
  const attempt = async (signal: AbortSignal): Promise<AccessToken> => {
    const transport = httpClientOn({ ...route, signal });
    const sendRequest: HttpClient["sendRequest"] = async sent => {
      try {
        const reply = await transport.sendRequest(sent);
        cause = reply.status === 200 ? undefined : refusalOf(reply);
        return reply;
      } catch (error) {
        if (error instanceof LookError) cause = error;
        throw error;
      }
    };
    const token = await credentialOf(account, { sendRequest }).getToken(account.tokenScope);
    if (!token) throw new Error("no token");
    return token;
  };
  try {
    return await withTimeout(attempt, TOKEN_LIMIT, route);
  } catch (error) {
    const { reason, message, retryAfter } =
      error instanceof LookError ? error : (cause ?? unexplained(account));
    throw new LookError(reason, `could not get an Azure token: ${message}`, retryAfter);
  }
}

function credentialOf(account: Account, httpClient: HttpClient): TokenCredential {
  const { AZURE_TENANT_ID: tenantId, AZURE_CLIENT_ID: clientId } = account.keys;
  const { proof } = account;
  const options = {
    ...ONE_ATTEMPT,
    httpClient,
    authorityHost: account.authority,
    disableInstanceDiscovery: !account.instanceDiscovery,
  };
  return "clientSecret" in proof
    ? new ClientSecretCredential(tenantId, clientId, proof.clientSecret, options)
    : new WorkloadIdentityCredential({
        ...options,
        tenantId,
        clientId,
        tokenFilePath: proof.tokenFile,
      });
}

function refusalOf({ status, headers, bodyAsText }: PipelineResponse): LookError {
  const code = /^(AADSTS|MSIS)\d{4,9}\b/.exec(descriptionOf(bodyAsText ?? ""))?.[0];
  const refused = status === 400 || status === 401;
  const hint = refused ? "; check the tenant, the client id, its secret and the audience" : "";
  return new LookError(
    status === 429 ? "Throttled" : "SignInFailed",
    `the authority answered HTTP ${status}${code ? ` (${code})` : ""}${hint}`,
    parseRetryAfter(headers.get("retry-after")),
  );
}

function descriptionOf(body: string): string {
  try {
    return textAt(JSON.parse(body), "error_description") ?? "";
  } catch {
    return "";
  }
}

function unexplained({ proof }: Account): LookError {
  const file = "tokenFile" in proof ? "AZURE_FEDERATED_TOKEN_FILE is unreadable or empty, or " : "";
  return new LookError("SignInFailed", `${file}the authority's reply was not usable`);
}
