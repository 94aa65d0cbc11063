import { WAIT_REQUESTS } from "../api/wait-request";
import { APPLY_PATCH, FIELD_MANAGER, type ApiClient } from "../cluster/client";
import { hasCode } from "../cluster/errors";
import { pathOf } from "../cluster/objects";
import { errorText } from "../lang/text";
import { PEPR_NAMESPACE } from "./pepr-store";
import { CANARY, WEBHOOK_CONFIGURATIONS, WEBHOOK_NAME, webhookConfiguration } from "./webhook";

export const LOCAL_WEBHOOK = "waitrequest-local";

export async function registerLocalWebhook(
  client: ApiClient,
  url: string,
  cert: string,
): Promise<void> {
  await client.call({
    method: "PATCH",
    path: pathOf(WEBHOOK_CONFIGURATIONS, LOCAL_WEBHOOK),
    query: { ...FIELD_MANAGER, force: "true" },
    contentType: APPLY_PATCH,
    body: webhookConfiguration(LOCAL_WEBHOOK, {
      url,
      caBundle: Buffer.from(cert).toString("base64"),
    }),
  });
}

/** An earlier run's registration would refuse every request, since nothing answers it. */
export async function removeLocalWebhook(client: ApiClient): Promise<void> {
  await client
    .call({ method: "DELETE", path: pathOf(WEBHOOK_CONFIGURATIONS, LOCAL_WEBHOOK) })
    .catch((error: unknown) => (hasCode(error, 403, 404) ? undefined : Promise.reject(error)));
}

/** Throws until a dry run shows that the API server reaches the webhook. */
export async function confirmWebhook(client: ApiClient): Promise<void> {
  const path = pathOf({ resource: WAIT_REQUESTS, namespace: PEPR_NAMESPACE });
  const answer = await client
    .call({ method: "POST", path, query: { dryRun: "All" }, body: CANARY })
    .then(() => "it has not been called yet", errorText);
  if (answer.includes(`"${WEBHOOK_NAME}" denied`)) return;
  throw new Error(`${answer}. If the API server cannot reach loopback, see --trust-all-authors`);
}
