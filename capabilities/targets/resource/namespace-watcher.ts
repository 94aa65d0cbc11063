import type { Cluster } from "../../kube/cluster";
import type { Subscription } from "../../kube/informer/subscription";
import { METADATA } from "../../kube/informer/transform";
import { withTimeout } from "../../kube/timeout";

const NAMESPACES = {
  resource: { group: "", version: "v1", plural: "namespaces", kind: "Namespace" },
  transform: METADATA,
};
/** It only adds to a message, so it may not hold a verdict up for long. */
const LIMIT = 1_000;

/** Tells whether a namespace is missing. One that is misspelt looks just like one that is empty. */
export class NamespaceWatcher {
  readonly #cluster: Cluster;
  readonly #name: string;
  readonly #subscription: Subscription;
  readonly #changed: () => void;
  #missing = false;

  constructor(cluster: Cluster, name: string, changed: () => void) {
    this.#cluster = cluster;
    this.#name = name;
    this.#changed = changed;
    this.#subscription = cluster.informers.subscribe(NAMESPACES, { name }, () => {
      if (!this.#missing || this.#subscription.objects.size === 0) return;
      this.close();
      changed();
    });
  }

  get note(): string | undefined {
    return this.#missing ? `namespace ${this.#name} does not exist` : undefined;
  }

  /** Reads it once, and goes on watching only if it is missing. A slow answer is reported later. */
  async start(signal: AbortSignal): Promise<void> {
    const read = this.#read();
    await withTimeout(() => read, LIMIT, { clock: this.#cluster.clock, signal }).catch(() => {
      void read.then(() => this.#missing && this.#changed());
    });
  }

  async #read(): Promise<void> {
    const subscription = this.#subscription;
    await subscription.read().catch(() => undefined);
    this.#missing = subscription.hasRead && subscription.objects.size === 0;
    if (this.#missing) subscription.keepSynced();
    else this.close();
  }

  close(): void {
    this.#missing = false;
    this.#subscription.close();
  }
}
