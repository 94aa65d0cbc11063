import { randomBytes } from "node:crypto";
import { at, listAt, textAt } from "../base/json";
import { JSON_PATCH } from "../kube/client";
import type { Cluster } from "../kube/cluster";
import type { Subscription } from "../kube/informer/subscription";
import { pathOf, type Collection } from "../kube/objects";
import { INSTALLED_WEBHOOK } from "./configuration";

/** The certificates that one of the chart's webhook configurations trusts, and its paths. */
export class CaBundle {
  readonly subscription: Subscription;

  constructor(
    private readonly cluster: Cluster,
    private readonly configurations: Collection,
    private readonly name: string = INSTALLED_WEBHOOK,
  ) {
    this.subscription = cluster.informers
      .subscribeByName(configurations, name, () => undefined)
      .keepSynced();
  }

  get isMissing(): boolean {
    return this.subscription.hasRead && this.#bundles().length === 0;
  }

  trusts(cert: string): boolean {
    return this.#bundles()[0]?.includes(cert) ?? false;
  }

  differsFrom(bundle: string): boolean {
    return this.#bundles().some(present => present !== bundle) || this.#pathless().length > 0;
  }

  /** Where the API server calls its webhooks. */
  get paths(): (string | undefined)[] {
    return this.#clients().map(
      client =>
        textAt(client, "service", "path") ?? URL.parse(textAt(client, "url") ?? "")?.pathname,
    );
  }

  /** Fails with 409 if the configuration has changed since it was read. */
  async publish(bundle: string): Promise<void> {
    const value = Buffer.from(bundle).toString("base64");
    const version = this.subscription.objects.get(this.name)?.metadata.resourceVersion;
    const body = [
      { op: "replace", path: "/metadata/resourceVersion", value: version },
      ...this.#bundles().map((_, index) => ({
        op: "add",
        path: `/webhooks/${index}/clientConfig/caBundle`,
        value,
      })),
      ...this.#pathless().map(index => ({
        op: "add",
        path: `/webhooks/${index}/clientConfig/service/path`,
        value: `/validate/${randomBytes(16).toString("hex")}`,
      })),
    ];
    await this.cluster.client.call({
      method: "PATCH",
      path: pathOf(this.configurations, this.name),
      contentType: JSON_PATCH,
      body,
    });
  }

  #clients(): unknown[] {
    const webhooks = listAt(this.subscription.objects.get(this.name), "webhooks");
    return webhooks.map(webhook => at(webhook, "clientConfig"));
  }

  /** The chart leaves out a path that must be secret, since the API server shows no credential. */
  #pathless(): number[] {
    return this.paths.flatMap((path, index) => (path === undefined ? index : []));
  }

  #bundles(): string[] {
    return this.#clients().map(client =>
      Buffer.from(textAt(client, "caBundle") ?? "", "base64").toString(),
    );
  }
}
