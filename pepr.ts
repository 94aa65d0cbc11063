import { PeprModule, type Capability } from "pepr";
import { admissionCapability } from "./capabilities/admission";
import { PEPR_STORES } from "./capabilities/api/pepr-store";
import { WAIT_REQUESTS } from "./capabilities/api/wait-request";
import { systemClock } from "./capabilities/base/clock";
import { RequestCache } from "./capabilities/controller/request-cache";
import { Shard } from "./capabilities/controller/shard";
import { amendMutation, gateCapability } from "./capabilities/gate";
import { ApiClient } from "./capabilities/kube/client";
import { connect } from "./capabilities/kube/cluster";
import type { Kubeconfig } from "./capabilities/kube/kubeconfig";
import { currentVersion } from "./capabilities/kube/list-watch";
import { retryForever } from "./capabilities/kube/retry-forever";
import { runAdmission } from "./capabilities/manager/admission-role";
import { serveHealth, type Health } from "./capabilities/manager/health";
import { memoryLimits } from "./capabilities/manager/memory-limits";
import { takeLargeReviews } from "./capabilities/manager/pepr-body";
import { PeprRelay } from "./capabilities/manager/pepr-relay";
import { startPepr } from "./capabilities/manager/pepr-server";
import type { Settings, Stage } from "./capabilities/manager/role";
import { runWatcher } from "./capabilities/manager/watcher-role";
import { log } from "./capabilities/telemetry/log";
import { watchCapability } from "./capabilities/watch";
import packageJson from "./package.json";

/** Wires the parts and starts the Pepr module. Pepr's environment must be set before this loads. */
export async function startOperator(settings: Settings, config: Kubeconfig): Promise<void> {
  const { role } = settings;
  log.info({ version: packageJson.version, role }, "starting");
  // A pod's HTTPS_PROXY is there for the clouds, and seldom leads to the pod's own API server.
  const client = new ApiClient(config.inPod ? { ...config, proxy: undefined } : config);
  const cluster = connect(client, systemClock);
  const shard = new Shard(settings.shard, settings.otherShards);
  const requests = new RequestCache(cluster, shard, memoryLimits(settings));
  const relay = new PeprRelay(client, shard.labelSelector);
  process.env.KUBECONFIG = await relay.listen();
  const health: Health = { live: [], ready: [] };
  const authors = { recording: true };

  // Pepr keeps only the bindings of its mode. Each try at booting needs capabilities of its own.
  const capabilities = (): [Capability, ...Capability[]] => [
    watchCapability(requests),
    admissionCapability(cluster, settings.trustedAuthors, authors),
    gateCapability(),
  ];
  const boot: Stage["boot"] = (listen, tls) =>
    retryForever("start Pepr", async () => {
      await currentVersion(cluster.client, PEPR_STORES);
      if (role !== "admission") await currentVersion(cluster.client, { resource: WAIT_REQUESTS });
      const all = capabilities();
      const module = new PeprModule(packageJson, all, {
        deferStart: true,
        afterHook: amendMutation,
      });
      const server = await startPepr(module, all[0], listen, tls);
      takeLargeReviews(server);
      health.live.push(() => !server.listening && "Pepr's server has closed");
      return server;
    }).then(server => server!);

  const stage = { settings, cluster, health, authors, boot };
  const running = role === "admission" ? runAdmission(stage) : runWatcher(stage, requests, relay);
  await Promise.all([running, serveHealth(health, settings.metricsAddress)]);
}
