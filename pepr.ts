import { KubeConfig } from "@kubernetes/client-node";
import { PeprModule, type Capability } from "pepr";
import { admissionCapability } from "./capabilities/admission";
import { RequestCache } from "./capabilities/api/request-cache";
import { Shard } from "./capabilities/api/shard";
import { WAIT_REQUESTS } from "./capabilities/api/wait-request";
import { ApiClient } from "./capabilities/cluster/client";
import { connect } from "./capabilities/cluster/cluster";
import { currentVersion } from "./capabilities/cluster/list-watch";
import { runAdmission } from "./capabilities/runtime/admission-role";
import { serveHealth, type Health } from "./capabilities/runtime/health";
import { startPepr } from "./capabilities/runtime/pepr-server";
import { PEPR_STORES } from "./capabilities/runtime/pepr-store";
import { persist } from "./capabilities/runtime/persist";
import type { Settings, Stage } from "./capabilities/runtime/role";
import { runWatcher } from "./capabilities/runtime/watcher-role";
import { log } from "./capabilities/telemetry/log";
import { watchCapability } from "./capabilities/watch";
import packageJson from "./package.json";

/** Wires the parts and starts the Pepr module. Pepr's environment must be set before this loads. */
export async function startOperator(settings: Settings): Promise<void> {
  const { role } = settings;
  log.info({ version: packageJson.version, role }, "starting");
  const config = new KubeConfig();
  config.loadFromDefault();
  const cluster = connect(new ApiClient(config));
  const requests = new RequestCache(
    cluster.client,
    new Shard(settings.shard, settings.otherShards),
  );
  const health: Health = { live: [], ready: [] };

  // Pepr keeps only the bindings of its mode. Each try at booting needs capabilities of its own.
  const capabilities = (): Capability[] => [
    watchCapability(requests),
    admissionCapability(cluster),
  ];
  const boot: Stage["boot"] = (listen, tls) =>
    persist("start Pepr", async () => {
      await currentVersion(cluster.client, PEPR_STORES);
      if (role !== "admission") await currentVersion(cluster.client, { resource: WAIT_REQUESTS });
      const module = new PeprModule(packageJson, capabilities(), { deferStart: true });
      const server = await startPepr(module, listen, tls);
      health.live.push(() => !server.listening && "Pepr's server has closed");
      return server;
    });

  const stage = { settings, cluster, health, boot };
  const running = role === "admission" ? runAdmission(stage) : runWatcher(stage, requests);
  await Promise.all([running, serveHealth(health, settings.metricsAddress)]);
}
