import { getClient, type PathUncheckedResponse } from "@azure-rest/core-client";
import { isRestError } from "@azure/core-rest-pipeline";
import { isRecord, listAt, textAt } from "../../base/json";
import { redact } from "../../base/redact";
import { LookError, parseRetryAfter } from "../../kube/errors";
import type { Account } from "./account";
import { stateOf, type Answer } from "./judge";
import { forgetToken } from "./tokens";
import { httpClientOn, ONE_ATTEMPT, type Route } from "./transport";

const COMPUTE = "/subscriptions/{subscription}/resourceGroups/{group}/providers/Microsoft.Compute";
const VM = "virtualMachines/{name}/instanceView";
const INSTANCE = "virtualMachineScaleSets/{set}/virtualMachines/{id}/instanceView";

const REFUSALS: Record<string, string> = {
  401: "Unauthorized",
  403: "Forbidden",
  429: "Throttled",
};

type Reply = Pick<PathUncheckedResponse, "status" | "headers"> & { body?: unknown };

export async function readInstanceView(
  [subscription, group, name]: [subscription: string, group: string, name: string],
  account: Account,
  token: string,
  route: Route,
): Promise<Answer> {
  const client = getClient(account.endpoint, { ...ONE_ATTEMPT, httpClient: httpClientOn(route) });
  const get = async (resource: ReturnType<typeof client.pathUnchecked>): Promise<Reply> => {
    const call = resource.get({
      headers: { authorization: `Bearer ${token}` },
      queryParameters: { "api-version": account.apiVersion },
    });
    const reply: Reply = await call.then(undefined, (error: unknown) => {
      // A body that is not the JSON it claims to be still has a status and a Retry-After.
      if (!isRestError(error) || !error.response) throw error;
      return { status: String(error.response.status), headers: error.response.headers.toJSON() };
    });
    if (reply.status === "401") forgetToken(account, token);
    return reply;
  };
  const secrets = [...Object.values(account.keys), token];
  const answer = answerOf(
    await get(client.pathUnchecked(`${COMPUTE}/${VM}`, subscription, group, name)),
    VM,
    secrets,
  );
  const instance = "missing" in answer && answer.missing === "VM" && instanceNamed(name);
  if (!instance) return answer;
  const reply = await get(
    client.pathUnchecked(`${COMPUTE}/${INSTANCE}`, subscription, group, ...instance),
  );
  // ARM answers 400 for an id that has left its set, and for a flexible set, whose members are VMs.
  const code = textAt(reply.body, "error", "code") ?? "";
  const gone = reply.status === "404" || ["InvalidParameter", "BadRequest"].includes(code);
  return gone ? answer : answerOf(reply, INSTANCE, secrets);
}

/**
 * ARM keeps the instances of a uniform scale set under that set. Such a one is named `SET_ID`, and
 * its host name ends in that id as six digits of base 36.
 */
function instanceNamed(name: string): [set: string, id: string] | undefined {
  const [, set, id] = /^(.+)_(\d+)$/.exec(name) ?? [];
  if (set && id) return [set, id];
  const [, prefix, digits] = /^(.*vmss)(0[0-9a-z]{5})$/i.exec(name) ?? [];
  return prefix && digits ? [prefix, String(parseInt(digits, 36))] : undefined;
}

function hintFor(status: string, path: string): string {
  if (status === "401") return "; check the tenant and AZURE_TOKEN_AUDIENCE";
  const action = `Microsoft.Compute/${path.replace(/\{\w+\}\//g, "")}/read`;
  return status === "403" ? `; it needs ${action}` : "";
}

function answerOf({ status, headers, body }: Reply, path: string, secrets: string[]): Answer {
  if (status === "200") {
    if (!isRecord(body)) throw new LookError("BadReply", "Azure's reply was not an instance view");
    const state = stateOf(listAt(body, "statuses").map(each => textAt(each, "code") ?? ""));
    return { ...state, failure: state.failure && redact(state.failure, secrets) };
  }
  const code = textAt(body, "error", "code") ?? "";
  // Any other 404 may be a wrong subscription, endpoint or proxy, and proves no absence.
  if (status === "404" && code === "ResourceNotFound") return { missing: "VM" };
  if (status === "404" && code === "ResourceGroupNotFound") return { missing: "resource group" };
  const named = /^[A-Za-z]{1,80}$/.test(code) ? ` (${redact(code, secrets)})` : "";
  throw new LookError(
    REFUSALS[status] ?? "AzureError",
    `Azure answered HTTP ${status}${named}${hintFor(status, path)}`,
    parseRetryAfter(headers["retry-after"]),
  );
}
