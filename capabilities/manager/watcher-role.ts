import type { AddressInfo } from "node:net";
import type { RequestCache } from "../controller/request-cache";
import type { Rights } from "../engine/target-access";
import { parseDuration } from "../expr/duration";
import { retryForever } from "../kube/retry-forever";
import { SharedReviews } from "../kube/shared-reviews";
import type { MemoryPool } from "../kube/tenant";
import { log } from "../telemetry/log";
import { gauge, labelledGauge, registry } from "../telemetry/metrics";
import { issueCertificate } from "../webhook/certificates";
import { INSTALLED_WEBHOOK, LOCAL_WEBHOOK } from "../webhook/configuration";
import { WebhookGuard } from "../webhook/guard";
import { LocalWebhook, removeLocalWebhook } from "../webhook/local";
import { refuseLabelledPods, removeLocalPolicy } from "../webhook/local-gate";
import { reportBlocked } from "./blocked-metrics";
import { IDENTITY } from "./identity";
import { installPrerequisites } from "./install";
import { Manager } from "./manager";
import type { PeprRelay } from "./pepr-relay";
import type { Stage } from "./role";
import { stopOnSignal } from "./shutdown";

const WITHOUT_WEBHOOK =
  "running without the webhook: anyone who can write a request can use all of the operator's rights, " +
  "and a bad spec is not refused when applied, but ends as Failed. " +
  "Nothing checks that Argo CD has the health check";

/** Acts on requests. With the role `all`, it also serves the webhook on loopback. */
export async function runWatcher(
  stage: Stage,
  requests: RequestCache,
  relay: PeprRelay,
): Promise<void> {
  const { settings, cluster, health, authors, boot } = stage;
  const local = settings.role === "all";
  const webhook: { guard?: WebhookGuard; local?: LocalWebhook } = {};
  const manager = new Manager({
    ...{ ...settings, cluster, requests, identity: IDENTITY },
    rights: rightsOf(stage),
    restartBinding: () => relay.restartWatches(),
    blocker: () => webhook.guard?.notReadyReason,
    onBlocked: () => void webhook.local?.register(),
    async onStartedLeading(term) {
      const removeLocal = (): Promise<unknown> =>
        retryForever(
          "remove the local webhook",
          async () => {
            await removeLocalWebhook(cluster.client);
            if (local) await refuseLabelledPods(cluster.client, settings.podGates);
            else await removeLocalPolicy(cluster.client);
          },
          term,
        );
      if (local && !webhook.guard) await removeLocal();
      // This replica leads, so no local operator does, and the guard has seen the chart's webhook.
      else if (!local && !settings.shard) void removeLocal();
      // Whoever registered it before may be gone. Of several shards, the default one serves it.
      else if (!settings.shard) await webhook.local?.register();
    },
  });
  relay.onWatchEnded = () => manager.watchEnded();
  health.ready.push(() => manager.notReadyReason);
  report(stage, manager, requests.memory!);
  // A standby holds the same requests, and must not report them a second time.
  if (settings.metricsPerRequest)
    reportBlocked(() => (manager.controller.active ? [...requests.held.values()] : []));
  stopOnSignal(() => {
    webhook.local?.warnOfLeftover();
    return manager.stop();
  });

  if (local) await retryForever("install the CRDs", () => installPrerequisites(cluster.client));
  // Pepr always serves HTTPS. Only the role `all` has a use for it, and none beyond this host.
  const tls = await issueCertificate("127.0.0.1", parseDuration("3650d"));
  const server = await boot({ host: "127.0.0.1", port: 0 }, tls);
  const { port } = server.address() as AddressInfo;
  const url = (kind: string): string =>
    `https://127.0.0.1:${port}/${kind}/${process.env.PEPR_API_PATH}`;
  const { podGates } = settings;
  if (local)
    webhook.local = new LocalWebhook(cluster.client, { url, cert: tls.cert, podGates, authors });
  const name = local ? LOCAL_WEBHOOK : INSTALLED_WEBHOOK;
  if (settings.trustAllAuthors) log.warn(WITHOUT_WEBHOOK);
  else webhook.guard = new WebhookGuard(cluster.informers, name, () => manager.review());
  manager.start();
}

function rightsOf({ settings, cluster }: Stage): Rights | undefined {
  if (settings.trustAllAuthors) return undefined;
  const reviews = new SharedReviews(cluster.client, cluster.clock, settings.rightsInterval);
  return { reviews, trustedAuthors: settings.trustedAuthors };
}

function report({ cluster, settings }: Stage, manager: Manager, memory: MemoryPool): void {
  const { controller } = manager;
  if (settings.shard) registry.setDefaultLabels({ shard: settings.shard });
  gauge("active", "1 while this replica acts on requests", () => Number(controller.active));
  gauge("queue_depth", "Requests that are due a reconcile", () => controller.queue.depth);
  gauge("open_watches", "Shared watches", () => cluster.informers.open.size);
  gauge("held_bytes", "Estimated memory that requests and their objects hold", () => memory.held);
  gauge("held_bytes_limit", "What all requests together may hold", () => memory.total);
  gauge("namespace_bytes_limit", "What one namespace's requests may hold", () => memory.perTenant);
  labelledGauge("requests", "Requests that this replica acts on", ["phase"], () =>
    controller.phases.map(([phase, count]) => [{ phase }, count]),
  );
  labelledGauge("stalled", "1 while waits cannot end, for this reason", ["reason"], () =>
    Object.entries(manager.stalls).map(([reason, text]) => [{ reason }, text ? 1 : 0]),
  );
}
