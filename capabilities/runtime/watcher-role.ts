import type { RequestCache } from "../api/request-cache";
import { issueCertificate } from "../cluster/certificates";
import { parseDuration } from "../lang/duration";
import { Reconciler } from "../reconcile/reconciler";
import { log } from "../telemetry/log";
import { gauge, phaseGauge } from "../telemetry/metrics";
import { Duty } from "./duty";
import { installPrerequisites } from "./install";
import { registerLocalWebhook, removeLocalWebhook } from "./local-webhook";
import { portOf } from "./pepr-server";
import { persist } from "./persist";
import type { Stage } from "./role";
import { exitOn, stopOnSignal } from "./shutdown";
import { INSTALLED_WEBHOOK, LOCAL_WEBHOOK } from "./webhook";
import { WebhookGuard } from "./webhook-guard";

const WITHOUT_WEBHOOK =
  "running without the webhook: anyone who can write a request can use all of the operator's rights, " +
  "and a bad spec is not refused when applied, but ends as Failed";

/** Acts on requests. With the role `all`, it also serves the webhook on loopback. */
export async function runWatcher(stage: Stage, requests: RequestCache): Promise<void> {
  const { settings, cluster, health, boot } = stage;
  const local = settings.role === "all";
  const reconciler = new Reconciler({ ...settings, cluster }, requests);
  const duty = new Duty(reconciler);
  health.ready.push(() => duty.obstacle);
  gauge("active", "1 while this replica acts on requests", () => Number(duty.active));
  gauge("queue_depth", "Requests that are due a pass", () => reconciler.queueDepth);
  gauge("open_watches", "Shared watches on targets", () => cluster.caches.openWatches);
  phaseGauge(() => reconciler.phases());
  stopOnSignal(() => duty.end());

  if (local) await persist("install the CRDs", installPrerequisites);
  // Pepr always serves HTTPS. Only the role `all` has a use for it, and none beyond this host.
  const tls = await issueCertificate("127.0.0.1", parseDuration("3650d"));
  const server = await boot({ host: "127.0.0.1", port: 0 }, tls);

  if (settings.trustAllAuthors) {
    log.warn(WITHOUT_WEBHOOK);
    if (local) await persist("remove the webhook", () => removeLocalWebhook(cluster.client));
    return duty.begin(() => undefined);
  }
  const url = `https://127.0.0.1:${portOf(server)}/validate/${process.env.PEPR_API_PATH}`;
  let registering: Promise<void> | undefined;
  const register = (): Promise<void> =>
    (registering ??= registerLocalWebhook(cluster.client, url, tls.cert)
      .catch(exitOn)
      .finally(() => {
        registering = undefined;
        duty.review();
      }));
  if (local) await register();
  const guard = new WebhookGuard(cluster.caches, local ? LOCAL_WEBHOOK : INSTALLED_WEBHOOK, () => {
    duty.review();
    if (local && guard.obstacle) void register();
  });
  duty.begin(() => guard.obstacle);
}
