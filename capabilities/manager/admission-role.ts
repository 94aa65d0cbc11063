import type { IncomingMessage } from "node:http";
import type { Server } from "node:https";
import { sleep, systemClock } from "../base/clock";
import { log } from "../telemetry/log";
import { gauge } from "../telemetry/metrics";
import type { KeyPair } from "../webhook/certificates";
import { WebhookCertificate } from "../webhook/serving-certificate";
import type { Stage } from "./role";
import { stopOnSignal } from "./shutdown";

/** Time for the Service to stop sending calls to a pod that is going. */
const DRAIN = 5_000;
/** No secret, since the answer rests on the pod alone. */
const GATE_PATH = "/mutate/waitrequest";

/** Serves the webhook behind its Service. */
export async function runAdmission({ settings, cluster, health, boot }: Stage): Promise<void> {
  const certificate = new WebhookCertificate(cluster, settings.certificateLifetime, settings);
  const state: { server?: Server; stopping?: true } = {};
  health.ready.push(
    () => certificate.notReadyReason,
    () => !state.server && "Pepr has not started yet",
    () => state.stopping && "stopping",
  );
  gauge(
    "certificate_expiry_timestamp_seconds",
    "When the certificate being served expires",
    () => (certificate.serving?.expires ?? NaN) / 1000,
  );
  stopOnSignal(async () => {
    state.stopping = true;
    if (state.server) await drain(state.server);
  });

  const first = await new Promise<KeyPair>(resolve => {
    void certificate.maintain(pair =>
      state.server ? state.server.setSecureContext(pair) : resolve(pair),
    );
  });
  state.server = await boot(settings.webhookAddress, first);
  state.server.prependListener("request", (request: IncomingMessage) => {
    // Pepr answers only under its own random path, which differs between replicas.
    const [path = ""] = (request.url ?? "").split("?");
    if (certificate.isWebhookPath(path)) request.url = `/validate/${process.env.PEPR_API_PATH}`;
    else if (path === GATE_PATH) request.url = `/mutate/${process.env.PEPR_API_PATH}`;
  });
  state.server.setSecureContext(certificate.serving ?? first);
  log.info("operator ready");
}

/** Keeps answering, while asking callers not to come back on the same connection. */
async function drain(server: Server): Promise<void> {
  server.prependListener(
    "request",
    (_, response) => void response.setHeader("connection", "close"),
  );
  await sleep(systemClock, DRAIN);
  await new Promise(resolve => server.close(resolve));
}
