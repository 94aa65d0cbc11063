import { KubeConfig } from "@kubernetes/client-node";
import { PeprModule } from "pepr";
import { admissionCapability } from "./capabilities/admission";
import { RequestCache } from "./capabilities/api/request-cache";
import { WAIT_REQUESTS } from "./capabilities/api/wait-request";
import { issueCertificate } from "./capabilities/cluster/certificates";
import { ApiClient } from "./capabilities/cluster/client";
import { connect } from "./capabilities/cluster/cluster";
import { currentVersion } from "./capabilities/cluster/list-watch";
import { parseDuration } from "./capabilities/lang/duration";
import { Reconciler } from "./capabilities/reconcile/reconciler";
import { installPrerequisites } from "./capabilities/runtime/install";
import {
  confirmWebhook,
  registerLocalWebhook,
  removeLocalWebhook,
} from "./capabilities/runtime/local-webhook";
import { portOf, startPepr } from "./capabilities/runtime/pepr-server";
import { PEPR_STORES } from "./capabilities/runtime/pepr-store";
import { persist } from "./capabilities/runtime/persist";
import { stopOnSignal } from "./capabilities/runtime/shutdown";
import { log } from "./capabilities/telemetry/log";
import { watchCapability } from "./capabilities/watch";
import packageJson from "./package.json";

export interface Settings {
  trustAllAuthors: boolean;
  allowLoopback: boolean;
}

/** Wires the parts and starts the Pepr module. Pepr's environment must be set before this loads. */
export async function startOperator(settings: Settings): Promise<void> {
  const config = new KubeConfig();
  config.loadFromDefault();
  const client = new ApiClient(config);
  const requests = new RequestCache(client);
  const reconciler = new Reconciler(
    { cluster: connect(client), allowLoopback: settings.allowLoopback },
    requests,
  );
  stopOnSignal(() => reconciler.finish());

  await persist("install the CRDs", installPrerequisites);
  const tls = await issueCertificate("127.0.0.1", parseDuration("3650d"));
  const server = await persist("start Pepr", async () => {
    await currentVersion(client, { resource: WAIT_REQUESTS });
    await currentVersion(client, PEPR_STORES);
    const capabilities = [watchCapability(requests), admissionCapability()];
    const module = new PeprModule(packageJson, capabilities, { deferStart: true });
    return startPepr(module, { host: "127.0.0.1", port: 0 }, tls);
  });

  if (settings.trustAllAuthors) {
    log.warn(
      "running without the webhook: a bad spec is not refused when applied, but ends as Failed",
    );
    await persist("remove the webhook", () => removeLocalWebhook(client));
  } else {
    const url = `https://127.0.0.1:${portOf(server)}/validate/${process.env.PEPR_API_PATH}`;
    await persist("register the webhook", () => registerLocalWebhook(client, url, tls.cert));
    await persist("reach the webhook", () => confirmWebhook(client));
  }
  reconciler.start();
  log.info({ version: packageJson.version }, "operator ready");
}
