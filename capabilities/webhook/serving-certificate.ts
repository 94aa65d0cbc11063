import { PEPR_NAMESPACE } from "../api/pepr-store";
import { sleep, systemClock } from "../base/clock";
import { errorText } from "../base/text";
import type { Cluster } from "../kube/cluster";
import { hasCode } from "../kube/errors";
import type { Subscription } from "../kube/informer/subscription";
import { pathOf } from "../kube/objects";
import { log } from "../telemetry/log";
import { CaBundle } from "./ca-bundle";
import { issueCertificate } from "./certificates";
import { authorWebhookOf, INSTALLED_WEBHOOK, WEBHOOK_CONFIGURATIONS } from "./configuration";
import { GATE_CONFIGURATIONS, GATE_LABEL } from "./gate-configuration";
import { needsRenewal, secretData, toServe, usableCertificates, type Certificate } from "./renewal";

const SECRET = "waitrequest-webhook-tls";
const SECRETS = {
  resource: { group: "", version: "v1", plural: "secrets" },
  namespace: PEPR_NAMESPACE,
};
const HOST = `waitrequest-admission.${PEPR_NAMESPACE}.svc`;
const TICK = 1_000;
const NO_GATE = `MutatingWebhookConfiguration ${INSTALLED_WEBHOOK} does not exist, so no pod labelled ${GATE_LABEL} gets its gate: upgrade the chart`;

/**
 * Issues and renews the webhook's certificate. Replicas agree through one Secret, where the first
 * write wins. A new certificate joins the old one in the caBundle before anyone serves it.
 */
export class WebhookCertificate {
  readonly #cluster: Cluster;
  readonly #lifetime: number;
  readonly #secret: Subscription;
  readonly #validating: CaBundle;
  readonly #author: CaBundle;
  readonly #gate?: CaBundle;
  #trustedSince = new Map<string, number>();
  #serving?: Certificate;
  #problem?: string;
  #gateWasMissing?: boolean;

  constructor(cluster: Cluster, lifetime: number, { podGates }: { podGates: boolean }) {
    this.#cluster = cluster;
    this.#lifetime = lifetime;
    this.#secret = cluster.informers.subscribeByName(SECRETS, SECRET, () => undefined).keepSynced();
    this.#validating = new CaBundle(cluster, WEBHOOK_CONFIGURATIONS);
    this.#author = new CaBundle(cluster, GATE_CONFIGURATIONS, authorWebhookOf(INSTALLED_WEBHOOK));
    if (podGates) this.#gate = new CaBundle(cluster, GATE_CONFIGURATIONS);
  }

  get serving(): Certificate | undefined {
    return this.#serving;
  }

  isWebhookPath(path: string): boolean {
    return this.#validating.paths.includes(path);
  }

  /** Why the API server could not call this replica, if it could not. */
  get notReadyReason(): string | undefined {
    if (this.#serving && this.#trustedSince.has(this.#serving.cert)) return undefined;
    const unread = this.#bundles().find(({ subscription }) => subscription.error);
    const cause = this.#problem ?? this.#secret.error ?? unread?.subscription.error;
    return `no certificate is in the caBundle of ${INSTALLED_WEBHOOK} yet${cause ? `: ${errorText(cause)}` : ""}`;
  }

  /** Runs for the life of the process. `serve` is called for the first certificate and each change. */
  async maintain(serve: (certificate: Certificate) => void): Promise<never> {
    for (; ; await sleep(systemClock, TICK)) {
      const problem = await this.#sync().then(() => undefined, errorText);
      if (problem && problem !== this.#problem)
        log.warn({ error: problem }, "cannot maintain the certificate");
      this.#problem = problem;
      if (this.#gate?.isMissing && !this.#gateWasMissing) log.warn(NO_GATE);
      this.#gateWasMissing = this.#gate?.isMissing;
      const next = this.#choose(Date.now());
      if (!next || next.cert === this.#serving?.cert) continue;
      serve((this.#serving = next));
      log.info({ expires: new Date(next.expires).toISOString() }, "serving a certificate");
    }
  }

  #certificates(): Certificate[] {
    return usableCertificates(this.#secret.objects.get(SECRET), HOST, Date.now());
  }

  /** Requests are still checked after a mutating webhook has been deleted. */
  #bundles(): CaBundle[] {
    const mutating = [this.#author, ...(this.#gate ? [this.#gate] : [])];
    return [this.#validating, ...mutating.filter(each => !each.isMissing)];
  }

  #choose(now: number): Certificate | undefined {
    const certificates = this.#certificates();
    const trusted = certificates.filter(({ cert }) =>
      this.#bundles().every(each => each.trusts(cert)),
    );
    this.#trustedSince = new Map(
      trusted.map(({ cert }) => [cert, this.#trustedSince.get(cert) ?? now]),
    );
    return toServe(certificates, this.#trustedSince, now);
  }

  async #sync(): Promise<void> {
    const renew = (): boolean => needsRenewal(this.#certificates(), this.#lifetime, Date.now());
    const bundle = (): string =>
      this.#certificates()
        .map(({ cert }) => cert)
        .join("");
    const outdated = (): CaBundle[] => this.#bundles().filter(each => each.differsFrom(bundle()));
    if (this.#secret.hasRead && !renew() && outdated().length === 0) return;
    // In this order, so that a lagging replica cannot publish an older bundle over a newer one.
    await Promise.all(this.#bundles().map(({ subscription }) => subscription.read()));
    await this.#secret.read();
    if (renew()) await this.#renew();
    else await Promise.all(outdated().map(each => each.publish(bundle()).catch(unlessOvertaken)));
  }

  async #renew(): Promise<void> {
    const [stored, [previous]] = [this.#secret.objects.get(SECRET), this.#certificates()];
    const issued = await issueCertificate(HOST, this.#lifetime);
    const body = {
      apiVersion: "v1",
      kind: "Secret",
      type: "kubernetes.io/tls",
      metadata: { name: SECRET },
      ...stored,
      data: secretData(previous ? [issued, previous] : [issued]),
    };
    const path = pathOf(SECRETS, stored && SECRET);
    await this.#cluster.client
      .call({ method: stored ? "PUT" : "POST", path, body })
      .then(() => log.info("issued a certificate"), unlessOvertaken);
  }
}

/** The other replica wrote first, which is as good. */
function unlessOvertaken(error: unknown): void {
  if (!hasCode(error, 409)) throw error;
}
