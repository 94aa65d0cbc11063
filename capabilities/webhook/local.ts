import { PEPR_NAMESPACE } from "../api/pepr-store";
import { WAIT_REQUESTS } from "../api/wait-request";
import { errorText } from "../base/text";
import { APPLY_PATCH, type Caller } from "../kube/client";
import { pathOf } from "../kube/objects";
import { Fatal, retryForever } from "../kube/retry-forever";
import { exitOn, log } from "../telemetry/log";
import { NOT_RECORDED } from "./author";
import {
  authorConfiguration,
  authorWebhookOf,
  CANARY,
  LOCAL_WEBHOOK,
  WEBHOOK_CONFIGURATIONS,
  WEBHOOK_NAME,
  webhookConfiguration,
} from "./configuration";
import { GATE_CONFIGURATIONS, GATE_LABEL } from "./gate-configuration";
import {
  apply,
  refuseLabelledPods,
  registerLocalGate,
  remove,
  removeLocalGate,
} from "./local-gate";

/** Long enough for the API server to drop an earlier run's registration. */
const REACH_LIMIT = 20_000;

const AUTHOR_PATH = pathOf(GATE_CONFIGURATIONS, authorWebhookOf(LOCAL_WEBHOOK));
const NO_AUTHORS = "authors will not be recorded, so their rights are checked at admission only";

const GATE_STAYS =
  `MutatingWebhookConfiguration ${LOCAL_WEBHOOK} stays: new pods labelled ${GATE_LABEL} are refused ` +
  "until an operator runs again, or you run: waitrequest release-gates -A";

export interface LocalOptions {
  /** Where Pepr serves this kind of webhook. */
  url(kind: "validate" | "mutate" | "author"): string;
  cert: string;
  podGates: boolean;
  authors: { recording: boolean };
}

/** The webhooks of an operator that runs outside the cluster. */
export class LocalWebhook {
  #registering?: Promise<void>;
  #gates = false;

  constructor(
    private readonly client: Caller,
    private readonly options: LocalOptions,
  ) {}

  register(): Promise<void> {
    this.#registering ??= this.#register()
      .catch(exitOn)
      .finally(() => (this.#registering = undefined));
    return this.#registering;
  }

  /** Were the gate's webhook removed on exit, labelled pods would start unchecked during a restart. */
  warnOfLeftover(): void {
    if (this.#gates) log.warn(GATE_STAYS);
  }

  async #register(): Promise<void> {
    const { client, options } = this;
    const caBundle = Buffer.from(options.cert).toString("base64");
    const recorder = authorConfiguration(LOCAL_WEBHOOK, { url: options.url("author"), caBundle });
    await retryForever("register the webhook for authors", async () => {
      options.authors.recording = await apply(client, AUTHOR_PATH, recorder, NO_AUTHORS);
    });
    await register(client, { url: options.url("validate"), caBundle });
    await retryForever("register the webhook for pod gates", async () => {
      if (!options.podGates) return refuseLabelledPods(client, false);
      this.#gates = await registerLocalGate(client, { url: options.url("mutate"), caBundle });
    });
  }
}

/** Points the API server at this process, and resolves once a dry run shows that it gets here. */
async function register(client: Caller, clientConfig: object): Promise<void> {
  let failingSince: number | undefined;
  await retryForever("register the webhook", async () => {
    await client.call({
      method: "PATCH",
      path: pathOf(WEBHOOK_CONFIGURATIONS, LOCAL_WEBHOOK),
      query: { force: "true" },
      contentType: APPLY_PATCH,
      body: webhookConfiguration(LOCAL_WEBHOOK, clientConfig),
    });
    const answer = await sendCanary(client);
    if (answer.includes(`"${WEBHOOK_NAME}" denied`) && !answer.includes(NOT_RECORDED)) return;
    failingSince = answer.includes("failed calling webhook")
      ? (failingSince ?? performance.now())
      : undefined;
    if (performance.now() - (failingSince ?? Infinity) < REACH_LIMIT) throw new Error(answer);
    await removeLocalWebhook(client);
    throw new Fatal(
      `the API server cannot reach this host's loopback. Install the chart, or see --trust-all-authors`,
    );
  });
}

/** A registration that nothing answers would refuse every request, and every labelled pod. */
export async function removeLocalWebhook(client: Caller): Promise<void> {
  await remove(client, pathOf(WEBHOOK_CONFIGURATIONS, LOCAL_WEBHOOK));
  await remove(client, AUTHOR_PATH);
  await removeLocalGate(client);
}

function sendCanary(client: Caller): Promise<string> {
  const path = pathOf({ resource: WAIT_REQUESTS, namespace: PEPR_NAMESPACE });
  return client
    .call({ method: "POST", path, query: { dryRun: "All" }, body: CANARY, timeout: 15_000 })
    .then(() => "the webhook has not been called yet", errorText);
}
