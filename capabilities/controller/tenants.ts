import { LRUCache } from "lru-cache";
import { ByteBudget, type ByteLimits } from "../base/byte-budget";
import { chargedTo, type Cluster } from "../kube/cluster";
import { log } from "../telemetry/log";
import { throttlings } from "../telemetry/metrics";

/** Throttling is counted once a second at most, and logged once a minute, for each namespace. */
const COUNT_EVERY = 1_000;
const LOG_EVERY = 60_000;

/** Gives each namespace its cap on memory, and reports those that are held back. */
export class Tenants {
  readonly bytes: ByteBudget;
  readonly #cluster: Cluster;
  readonly #reported = new LRUCache<string, { counted: number; logged: number }>({ max: 1_000 });

  constructor(cluster: Cluster, { memory }: { memory?: ByteLimits } = {}) {
    this.#cluster = cluster;
    this.bytes = new ByteBudget(memory);
  }

  /** The cluster as that namespace's runs use it, with a new account. */
  open(namespace: string): Cluster {
    const bytes = this.bytes.account(() => this.throttled(namespace, "memory"));
    const onThrottled = (): void => this.throttled(namespace, "cpu");
    return chargedTo({ bytes, onThrottled }, this.#cluster);
  }

  /** Reports that something of the namespace's was put off or refused. It is cheap to call often. */
  throttled(namespace: string, budget: "cpu" | "memory" | "writes"): void {
    const [key, now] = [`${namespace} ${budget}`, this.#cluster.clock.now()];
    const last = this.#reported.get(key) ?? { counted: -Infinity, logged: -Infinity };
    if (now - last.counted < COUNT_EVERY) return;
    this.#reported.set(key, last);
    last.counted = now;
    throttlings.inc({ budget });
    if (now - last.logged < LOG_EVERY) return;
    last.logged = now;
    log.warn({ namespace, budget }, "a namespace is over its share, and is throttled");
  }
}
